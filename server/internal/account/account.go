// Package account is who someone is: sign-in, sessions, passwords and email addresses.
package account

import (
	"context"
	"errors"
	"net/netip"
	"time"

	"gorm.io/gorm"

	"porchlight/server/internal/fault"
	"porchlight/server/internal/limit"
	"porchlight/server/internal/notify"
	"porchlight/server/internal/secret"
	"porchlight/server/internal/store"
	"porchlight/server/internal/validate"
)

// Service holds the rules of accounts.
type Service struct {
	DB     *store.DB
	Keys   *secret.Keyring
	Limits limit.Limiter
	Mail   *notify.Mailer
	Now    func() time.Time
	// PublicURL is the base of every link. Nothing in a request ever is.
	PublicURL string

	verified verifiedTokens
}

// Caller is whoever makes a request. A visitor has only an Address.
type Caller struct {
	Address   netip.Addr
	AccountID string
	Email     string
	Admin     bool
	SessionID string
	// ImpersonatorID is the admin who acts as the account, if any.
	ImpersonatorID string
}

// Create makes an account without asking for its address to be confirmed, as an operator may.
func (s *Service) Create(ctx context.Context, email, password string, admin bool) (*store.Account, error) {
	email, err := validate.Email("email", email)
	if err != nil {
		return nil, err
	}
	hash, err := newPasswordHash(ctx, "password", password)
	if err != nil {
		return nil, err
	}
	created := s.newAccount(email)
	created.PasswordHash, created.Admin = hash, admin
	err = s.DB.Write(ctx, func(tx *store.Tx) error { return tx.Create(created).Error })
	if store.IsDuplicate(err) {
		return nil, fault.EmailTaken
	}
	return created, err
}

// Get returns an account.
func (s *Service) Get(ctx context.Context, id string) (*store.Account, error) {
	return store.One[store.Account](s.DB.Read(ctx).Where("id = ?", id), fault.NoSuchID)
}

// Prune deletes the sessions and links that have expired.
func (s *Service) Prune(ctx context.Context) error {
	now := s.Now().Unix()
	return errors.Join(
		s.DB.Exec(ctx, "DELETE FROM sessions WHERE expires <= ?", now),
		s.DB.Exec(ctx, "DELETE FROM verifications WHERE expires <= ?", now),
	)
}

func (s *Service) newAccount(email string) *store.Account {
	now := s.Now().Unix()
	return &store.Account{ID: store.NewID(), Email: email, Created: now, Updated: now}
}

// byEmail returns nil for an address with no account.
func byEmail(db *gorm.DB, email string) (*store.Account, error) {
	return store.One[store.Account](db.Where("email = ?", email), nil)
}
