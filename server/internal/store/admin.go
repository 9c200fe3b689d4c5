package store

// The outcomes of an audited act. One stays AuditStarted if the server died in the middle of it.
const (
	AuditStarted = "started"
	AuditDone    = "done"
	AuditRefused = "refused"
)

// AuditEntry is one thing that an admin did. It holds names, not references, and so outlives what
// it speaks of.
type AuditEntry struct {
	// ID sorts by time.
	ID           string
	At           int64
	Admin        string
	Address      string
	Action       string
	AccountID    string
	AccountEmail string
	Detail       string
	Outcome      string
	Reason       string
}

// ServerValue is a value in JSON that concerns the whole installation.
type ServerValue struct {
	Name  string `gorm:"primaryKey"`
	Value string
}

// MailTemplate is the plain text of a bulk mail.
type MailTemplate struct {
	Name        string `gorm:"primaryKey" json:"name"`
	Subject     string `json:"subject"`
	Body        string `json:"body"`
	ButtonLabel string `json:"button_label"`
	ButtonURL   string `json:"button_url"`
}

// Mailing is a template on its way to many addresses.
type Mailing struct {
	ID string
	// Template is a copy, so that an edit never changes a mailing halfway.
	Template   MailTemplate `gorm:"serializer:json"`
	Newsletter bool
	Total      int64
	Sent       int64
	Failed     int64
	Skipped    int64
	LastError  string
	Created    int64
}

// MailingRecipient is an address that a mailing has yet to reach.
type MailingRecipient struct {
	MailingID string `gorm:"primaryKey"`
	Email     string `gorm:"primaryKey"`
	Attempts  int64
}
