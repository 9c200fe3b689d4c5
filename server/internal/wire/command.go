package wire

// CommandKind is one of the few things that an agent does on request. It obeys nothing else.
type CommandKind string

// The commands.
const (
	// CommandCallHome sends the status, the devices and any usage at once.
	CommandCallHome CommandKind = "call-home"
	// CommandReboot restarts the router, after the Result is sent.
	CommandReboot CommandKind = "reboot"
	// CommandRestart restarts the agent alone, after the Result is sent.
	CommandRestart      CommandKind = "restart"
	CommandSpeedTest    CommandKind = "speed-test"
	CommandRefreshLists CommandKind = "refresh-lists"
	CommandCheckUpdate  CommandKind = "check-update"
)

// Command is answered by a Result with the same ID.
type Command struct {
	ID   string      `json:"id"`
	Kind CommandKind `json:"kind"`
	// ThroughVPN makes a speed test use the tunnel in place of the WAN.
	ThroughVPN bool `json:"through_vpn,omitempty"`
}

// Result answers a Command.
type Result struct {
	ID    string `json:"id"`
	Error string `json:"error,omitempty"`
	Speed *Speed `json:"speed,omitempty"`
}

// SpeedPath is what a speed test measures against: GET streams ?bytes=N, up to MaxSpeedBytes, and
// POST discards as much.
const SpeedPath = "/agent/speed"

// MaxSpeedBytes bounds one request of a speed test.
const MaxSpeedBytes = 256 << 20

// Speed is the outcome of a speed test.
type Speed struct {
	DownloadMbps float64 `json:"download_mbps"`
	UploadMbps   float64 `json:"upload_mbps"`
	PingMillis   float64 `json:"ping_ms"`
}
