package store

// Role marks the system profiles, which take new devices.
type Role string

// The roles. A profile that an owner made has none.
const (
	RoleHousehold Role = "household"
	RoleGuests    Role = "guests"
)

// Profile is a group of devices that shares rules.
type Profile struct {
	ID       string
	RouterID string
	Name     string
	// NameKey is Name with its case folded, which is unique within a router.
	NameKey string
	Icon    string
	Role    Role
	Created int64
	Updated int64
}

// Device is something that a router has seen on its LAN.
type Device struct {
	ID        string
	RouterID  string
	ProfileID string
	MAC       string `gorm:"column:mac"`
	// Name and Type are the owner's choice, and empty until they make one.
	Name       string
	Type       string
	Hostname   string
	IPv4       string `gorm:"column:ipv4"`
	Connection string
	Guest      bool
	Online     bool
	// PresenceSince is when the device last came or went.
	PresenceSince int64
	Discovered    int64
}
