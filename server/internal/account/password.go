package account

import (
	"context"
	"net/netip"
	"time"

	"porchlight/server/internal/fault"
	"porchlight/server/internal/limit"
	"porchlight/server/internal/store"
	"porchlight/server/internal/validate"
)

// The tight limit is for one address at one account, so a stranger cannot lock an owner out cheaply.
var (
	guessesAtAccountFromAddress = limit.Rule{Name: "password-pair", Most: 10, Window: 15 * time.Minute}
	guessesFromAddress          = limit.Rule{Name: "password-address", Most: 300, Window: 15 * time.Minute}
	guessesAtAccount            = limit.Rule{Name: "password-account", Most: 100, Window: 15 * time.Minute}
)

// Login starts a session for an email and a password.
func (s *Service) Login(ctx context.Context, from netip.Addr, email, password string) (*SignIn, error) {
	email, err := validate.Email("id", email)
	if err != nil {
		return nil, err
	}
	if password == "" {
		return nil, fault.Field("pwd", "Password is required")
	}
	found, err := byEmail(s.DB.Read(ctx), email)
	if err != nil {
		return nil, err
	}
	if found == nil {
		found = &store.Account{Email: email}
	}
	if err := s.guess(ctx, from, found, password, fault.InvalidLogin); err != nil {
		return nil, err
	}
	var signIn *SignIn
	err = s.DB.Write(ctx, func(tx *store.Tx) error {
		// A reset may have ended every session while the old password was being checked.
		current, err := store.One[store.Account](
			tx.Locked().Where("id = ? AND password_hash = ?", found.ID, found.PasswordHash), fault.InvalidLogin)
		if err == nil {
			signIn, err = s.StartSession(tx, current, "")
		}
		return err
	})
	return signIn, err
}

// CheckPassword has a signed-in caller prove who they are again. An account with no password passes.
func (s *Service) CheckPassword(ctx context.Context, caller Caller, field, password string) error {
	own, err := s.Get(ctx, caller.AccountID)
	if err != nil || own.PasswordHash == "" {
		return err
	}
	if password == "" {
		return fault.Field(field, "Password is required")
	}
	return s.guess(ctx, caller.Address, own, password, fault.WrongPassword.For(field))
}

// ChangePassword sets a new password and ends the account's other sessions.
func (s *Service) ChangePassword(ctx context.Context, caller Caller, old, replacement string) error {
	own, err := s.Get(ctx, caller.AccountID)
	if err != nil {
		return err
	}
	if own.PasswordHash == "" {
		return fault.NoPassword
	}
	if _, err := validate.Password("old", old); err != nil {
		return err
	}
	if old == replacement {
		return fault.Field("new", "New and old passwords should be different")
	}
	if err := s.guess(ctx, caller.Address, own, old, fault.WrongPassword.For("old")); err != nil {
		return err
	}
	return s.SetPassword(ctx, own, "new", replacement, caller.SessionID)
}

// SetPassword replaces a password without asking for the old one, and ends every session but keep.
func (s *Service) SetPassword(ctx context.Context, of *store.Account, field, password, keep string) error {
	hash, err := newPasswordHash(ctx, field, password)
	if err != nil {
		return err
	}
	return s.DB.Write(ctx, func(tx *store.Tx) error { return s.storePassword(tx, of, hash, keep) })
}

// Whoever knew the old password loses their sessions, and any link that they had asked for.
func (s *Service) storePassword(tx *store.Tx, of *store.Account, hash, keepSession string) error {
	of.PasswordHash, of.Updated = hash, s.Now().Unix()
	if err := tx.Select("password_hash", "updated").Updates(of).Error; err != nil {
		return err
	}
	err := tx.Where("(account_id = ? OR impersonator_id = ?) AND id <> ?", of.ID, of.ID, keepSession).
		Delete(&store.Session{}).Error
	if err != nil {
		return err
	}
	return dropLinks(tx, of)
}

func (s *Service) guess(ctx context.Context, from netip.Addr, at *store.Account, password string, wrong error) error {
	counters := []limit.Counter{
		guessesAtAccountFromAddress.For(at.Email + " " + limit.Network(from)),
		guessesFromAddress.From(from),
		guessesAtAccount.For(at.Email),
	}
	// Counted within the turn, so that a crowd of right passwords never fills a counter while it waits.
	return inTurn(ctx, func() error {
		if err := s.Limits.Take(ctx, counters...); err != nil {
			return err
		}
		right, err := passwordMatches(at.PasswordHash, password)
		if err != nil {
			return err
		}
		if !right {
			return wrong
		}
		return s.Limits.Refund(ctx, counters...)
	})
}
