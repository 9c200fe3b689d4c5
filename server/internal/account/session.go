package account

import (
	"context"
	"time"

	"github.com/golang-jwt/jwt/v5"

	"porchlight/server/internal/fault"
	"porchlight/server/internal/store"
)

const (
	tokenLife = time.Hour
	// An owner's session lives this long after its last renewal. The others cannot be prolonged.
	ownerIdleLife     = 30 * 24 * time.Hour
	adminLife         = 12 * time.Hour
	impersonationLife = time.Hour
)

// SignIn is a token and whom it is for.
type SignIn struct {
	Token        string
	Expires      int64
	Account      *store.Account
	Impersonated bool
}

type claims struct {
	jwt.RegisteredClaims
	SessionID  string `json:"sid"`
	Generation int64  `json:"gen"`
}

// StartSession signs an account in. impersonatorID is the admin who acts as it, or empty.
func (s *Service) StartSession(tx *store.Tx, of *store.Account, impersonatorID string) (*SignIn, error) {
	session := &store.Session{ID: store.NewID(), AccountID: of.ID, Generation: 1, Created: s.Now().Unix()}
	life := ownerIdleLife
	switch {
	case impersonatorID != "":
		life, session.ImpersonatorID = impersonationLife, &impersonatorID
	case of.Admin:
		life = adminLife
	}
	session.Expires = s.Now().Add(life).Unix()
	if err := tx.Create(session).Error; err != nil {
		return nil, err
	}
	return s.issue(of, session, session.Generation)
}

// Authenticate returns whom a token belongs to. The Address is left for the caller to fill.
func (s *Service) Authenticate(ctx context.Context, token string) (Caller, error) {
	claimed, err := s.parse(token)
	if err != nil {
		return Caller{}, err
	}
	if !claimed.ExpiresAt.After(s.Now()) {
		return Caller{}, fault.TokenExpired
	}
	var row struct {
		AccountID, Email, ImpersonatorID string
		Admin                            bool
		Generation                       int64
	}
	err = s.DB.Read(ctx).Raw(`SELECT account_id, email, admin, generation, COALESCE(impersonator_id, '') AS impersonator_id
		FROM sessions JOIN accounts ON accounts.id = account_id WHERE sessions.id = ? AND expires > ?`,
		claimed.SessionID, s.Now().Unix()).Scan(&row).Error
	if err != nil {
		return Caller{}, err
	}
	if row.AccountID == "" {
		return Caller{}, fault.SessionEnded
	}
	if claimed.Generation > row.Generation {
		err = s.DB.Exec(ctx, "UPDATE sessions SET generation = ? WHERE id = ? AND generation < ?",
			claimed.Generation, claimed.SessionID, claimed.Generation)
	}
	return Caller{
		AccountID: row.AccountID, Email: row.Email, Admin: row.Admin,
		SessionID: claimed.SessionID, ImpersonatorID: row.ImpersonatorID,
	}, err
}

// Renew exchanges a token, expired or not, for the next of its session. A token can be renewed
// again until its successor is used, so a reply lost on the way signs nobody out.
func (s *Service) Renew(ctx context.Context, token string) (*SignIn, error) {
	claimed, err := s.parse(token)
	if err != nil {
		return nil, err
	}
	var signIn *SignIn
	err = s.DB.Write(ctx, func(tx *store.Tx) error {
		session, err := store.One[store.Session](tx.Locked().Where("id = ? AND expires > ? AND generation <= ?",
			claimed.SessionID, s.Now().Unix(), claimed.Generation), fault.SessionEnded)
		if err != nil {
			return err
		}
		own, err := store.One[store.Account](tx.Where("id = ?", session.AccountID), fault.SessionEnded)
		if err != nil {
			return err
		}
		session.Generation = claimed.Generation
		if !own.Admin && session.ImpersonatorID == nil {
			session.Expires = s.Now().Add(ownerIdleLife).Unix()
		}
		if err := tx.Select("generation", "expires").Updates(session).Error; err != nil {
			return err
		}
		signIn, err = s.issue(own, session, claimed.Generation+1)
		return err
	})
	return signIn, err
}

// Logout ends the session of a token, expired or not, and an admin's impersonations with it.
func (s *Service) Logout(ctx context.Context, token string) error {
	claimed, err := s.parse(token)
	if err != nil {
		return err
	}
	return s.DB.Exec(ctx, `DELETE FROM sessions
		WHERE id = ? OR impersonator_id = (SELECT account_id FROM sessions WHERE id = ?)`, claimed.SessionID, claimed.SessionID)
}

// SessionOf returns the session that an unexpired token names, without asking whether it lives.
func (s *Service) SessionOf(token string) (id string, generation int64, valid bool) {
	claimed, err := s.verified.lookUp(token, s.parse)
	if err != nil {
		return "", 0, false
	}
	return claimed.SessionID, claimed.Generation, claimed.ExpiresAt.After(s.Now())
}

// Issued reports whether this installation signed a token, however long ago.
func (s *Service) Issued(token string) bool {
	_, err := s.parse(token)
	return err == nil
}

func (s *Service) issue(of *store.Account, session *store.Session, generation int64) (*SignIn, error) {
	expires := min(s.Now().Add(tokenLife).Unix(), session.Expires)
	token, err := jwt.NewWithClaims(jwt.SigningMethodHS256, claims{
		RegisteredClaims: jwt.RegisteredClaims{
			Subject:   of.ID,
			IssuedAt:  jwt.NewNumericDate(s.Now()),
			ExpiresAt: jwt.NewNumericDate(time.Unix(expires, 0)),
		},
		SessionID:  session.ID,
		Generation: generation,
	}).SignedString(s.signingKey())
	return &SignIn{Token: token, Expires: expires, Account: of, Impersonated: session.ImpersonatorID != nil}, err
}

// parse checks the signature and leaves the expiry to its callers.
func (s *Service) parse(token string) (*claims, error) {
	var claimed claims
	_, err := jwt.ParseWithClaims(token, &claimed, func(*jwt.Token) (any, error) { return s.signingKey(), nil },
		jwt.WithValidMethods([]string{jwt.SigningMethodHS256.Alg()}), jwt.WithoutClaimsValidation())
	if err != nil || claimed.ExpiresAt == nil {
		return nil, fault.SessionEnded
	}
	return &claimed, nil
}

func (s *Service) signingKey() []byte { return s.Keys.Derive("session", "") }
