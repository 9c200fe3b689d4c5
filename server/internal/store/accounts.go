package store

// Account is an owner or an admin.
type Account struct {
	ID    string
	Email string
	// PasswordHash is empty until an account made by code sets a password.
	PasswordHash string
	Admin        bool
	Created      int64
	Updated      int64
}

// Session is one sign-in. Its tokens are JWTs that name it.
type Session struct {
	ID        string
	AccountID string
	// ImpersonatorID is the admin who acts as the account, if any.
	ImpersonatorID *string
	// Generation is that of the newest token that was used. Older ones cannot renew.
	Generation int64
	Created    int64
	Expires    int64
}

// Verification is an emailed link, and perhaps a code, that proves control of an address.
type Verification struct {
	LinkHash string `gorm:"primaryKey"`
	CodeHash string
	Email    string
	// AccountID is set when the link moves that account to Email, and nil when it signs in.
	AccountID *string
	Tries     int64
	Expires   int64
}
