package store

import "gorm.io/gorm"

// PhoneKind is which of Firebase's two kinds of address a phone gave.
type PhoneKind string

// The kinds.
const (
	RegistrationToken PhoneKind = "token"
	InstallationID    PhoneKind = "fid"
)

// Phone is where a session's pushes go.
type Phone struct {
	SessionID  string `gorm:"primaryKey"`
	Token      string
	Kind       PhoneKind
	Registered int64
}

// PhonesOf selects the phones on which an account is signed in at an epoch second.
func PhonesOf(accountID string, now int64) func(*gorm.DB) *gorm.DB {
	return func(query *gorm.DB) *gorm.DB {
		return query.Model(&Phone{}).Where("session_id IN (SELECT id FROM sessions WHERE account_id = ? AND expires > ?)", accountID, now)
	}
}
