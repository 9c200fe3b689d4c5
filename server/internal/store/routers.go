package store

import (
	"gorm.io/gorm"

	"porchlight/server/internal/plan"
	"porchlight/server/internal/wire"
)

// Router is an enrolled router, which the API calls an adapter.
type Router struct {
	ID        string
	PublicKey string
	// AccountID is nil until the router is claimed.
	AccountID *string
	Name      string
	MAC       string        `gorm:"column:mac"`
	Hardware  wire.Hardware `gorm:"serializer:json"`
	Status    wire.Status   `gorm:"serializer:json"`
	// Plan is what billing last granted. Read it through routers.Home, which knows if billing is on.
	Plan plan.Plan             `gorm:"serializer:json"`
	Sync map[wire.Section]Sync `gorm:"serializer:json"`
	// Behind is whether any section is Waiting, as a column that can be searched.
	Behind bool
	// NodeID is the node that holds the router's connection, and empty while it is offline.
	NodeID       string
	ConnectionID string
	// PresenceSince is when the router last connected or disconnected.
	PresenceSince int64
	// Address is its public address, and Network what the devices behind it share of that.
	Address        string
	Network        string
	ActivationCode *string
	CodeExpires    int64
	// FoundBy is the account that last entered the code, and so may claim the router.
	FoundBy string
	FoundAt int64
	Created int64
	Claimed int64
	Updated int64
}

// Online reports whether the router is connected.
func (r *Router) Online() bool { return r.NodeID != "" }

// Sync is how far the router has come with one section. A revision is the epoch second of its
// change, raised where needed to be higher than the last.
type Sync struct {
	Desired   int64 `json:"desired,omitempty"`
	Confirmed int64 `json:"confirmed,omitempty"`
	// Rejections are the last few, for callers that still wait on one.
	Rejections []Rejection `json:"rejections,omitempty"`
	// Rollback is the revision that undid the last rejection.
	Rollback int64 `json:"rollback,omitempty"`
	// Trouble is the last rejection's reason, until a later change succeeds.
	Trouble string `json:"trouble,omitempty"`
}

// Rejection covers the revisions above After, up to and including Through.
type Rejection struct {
	After   int64  `json:"after"`
	Through int64  `json:"through"`
	Reason  string `json:"reason"`
}

// Answered is the newest revision that the router has confirmed or rejected.
func (s Sync) Answered() int64 {
	if len(s.Rejections) == 0 {
		return s.Confirmed
	}
	return max(s.Confirmed, s.Rejections[len(s.Rejections)-1].Through)
}

// Waiting reports whether the router has yet to answer the newest revision.
func (s Sync) Waiting() bool { return s.Desired > s.Answered() }

// manages is the one place that decides who may touch a router. It is a condition on the table
// routers, given the SQL for an account's id.
func manages(accountID string) string { return "routers.account_id = " + accountID }

// ManagedBy narrows a query to the rows whose column names a router that the account manages.
func ManagedBy(accountID, column string) func(*gorm.DB) *gorm.DB {
	return func(query *gorm.DB) *gorm.DB {
		return query.Where(column+" IN (SELECT id FROM routers WHERE "+manages("?")+")", accountID)
	}
}

// Setting is a confirmed value of a router, profile or device. Package settings gives it a type.
type Setting struct {
	RouterID string `gorm:"primaryKey"`
	// SubjectID is a profile's or a device's id, and empty for the router itself.
	SubjectID string `gorm:"primaryKey"`
	Name      string `gorm:"primaryKey"`
	// Value is JSON, encrypted for a secret setting. Empty means the default.
	Value string
	// Since is the revision that set it.
	Since int64
}

// PendingSetting is a value that the router has not confirmed yet.
type PendingSetting struct {
	Setting
	Section wire.Section
}
