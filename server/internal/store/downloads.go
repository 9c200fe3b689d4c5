package store

// ListSource is the last good download of one block list.
type ListSource struct {
	// ID is a hash of the list's location, which may hold a secret.
	ID       string
	Etag     string
	Checksum string
	Names    int64
	Fetched  int64
}

// ListContent is a ListSource in the format of package blocklist.
type ListContent struct {
	ID       string
	Compiled []byte
}

// AgentRelease is a published wire.Release.
type AgentRelease struct {
	SHA256     string `gorm:"primaryKey;column:sha256"`
	Version    string
	Arch       string
	Channel    string
	Size       int64
	Signature  []byte
	ReleaseKey string
}

// AgentProgram is an AgentRelease's executable.
type AgentProgram struct {
	SHA256  string `gorm:"primaryKey;column:sha256"`
	Content []byte
}
