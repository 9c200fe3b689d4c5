package wire

// Status is what the router observes about itself. It is part of the Hello, and is sent again
// whenever it changes.
type Status struct {
	// Radios is empty on a gateway with no Wi-Fi.
	Radios   []Radio   `json:"radios,omitempty"`
	Firmware Firmware  `json:"firmware"`
	VPN      VPNStatus `json:"vpn,omitzero"`
	// Notices are plain sentences for the owner, such as that flow offloading was turned off.
	Notices []string `json:"notices,omitempty"`
}

// Radio lists the channels that one band may use in the router's country.
type Radio struct {
	Band     Band      `json:"band"`
	Channels []Channel `json:"channels"`
}

// Channel is a Wi-Fi channel. One that needs a radar check is silent for a minute when it starts.
type Channel struct {
	Number int  `json:"number"`
	Radar  bool `json:"radar,omitempty"`
}

// Firmware describes the running agent and the last good one.
type Firmware struct {
	OS       Image `json:"os"`
	Recovery Image `json:"recovery,omitzero"`
	// ManualReboot is set when the router needs its power cycled.
	ManualReboot bool `json:"manual_reboot,omitempty"`
}

// Image is one copy of the agent. Percent counts only while Updating, and is -1 when unknown.
type Image struct {
	Version  string `json:"version"`
	Updating bool   `json:"updating,omitempty"`
	Percent  int    `json:"percent,omitempty"`
}

// TunnelState is where the tunnel stands, judged from real handshakes. Empty means off.
type TunnelState string

// The states of an enabled tunnel.
const (
	TunnelConnecting TunnelState = "connecting"
	TunnelUp         TunnelState = "up"
	TunnelDown       TunnelState = "down"
)

// VPNStatus describes the tunnel. The agent sends the status of a new configuration before it
// confirms that configuration, so an old "up" is never taken for the new tunnel's.
type VPNStatus struct {
	State    TunnelState `json:"state,omitempty"`
	Provider string      `json:"provider,omitempty"`
	Endpoint string      `json:"endpoint,omitempty"`
	IPv4     string      `json:"ipv4,omitempty"`
	// Error is the reason that the tunnel is down, as a plain sentence.
	Error string `json:"error,omitempty"`
}

// DeviceReport lists the devices that the router sees now; any other is offline. It is sent after
// each connection and whenever it changes.
type DeviceReport struct {
	Devices []SeenDevice `json:"devices"`
}

// SeenDevice is a device on the LAN.
type SeenDevice struct {
	MAC      string `json:"mac"`
	Hostname string `json:"hostname,omitempty"`
	IPv4     string `json:"ipv4,omitempty"`
	Online   bool   `json:"online"`
	Guest    bool   `json:"guest,omitempty"`
	// Connection is "wired", a Band, or empty if unknown.
	Connection string `json:"connection,omitempty"`
}

// UsageBucketSeconds is the grain of usage. Every time zone's hours begin on a quarter of an hour.
const UsageBucketSeconds = 15 * 60

// UsageBatch is kept and sent again, unchanged and in order, until it is acknowledged. The server
// counts a Number once within a Series. An agent that may have lost its count starts a new Series,
// after the batches that it kept of the old one.
type UsageBatch struct {
	Series  string       `json:"series"`
	Number  int64        `json:"number"`
	Entries []UsageEntry `json:"entries"`
}

// UsageEntry is what one device added in one bucket. It holds counts only: no name leaves a router.
type UsageEntry struct {
	MAC string `json:"mac"`
	// At is the epoch second at which the bucket starts.
	At int64 `json:"at"`
	// Rx is bytes downloaded by the device, and Tx bytes uploaded.
	Rx      int64 `json:"rx,omitempty"`
	Tx      int64 `json:"tx,omitempty"`
	Ads     int64 `json:"ads,omitempty"`
	Threats int64 `json:"threats,omitempty"`
}

// UsageAck says that a batch is stored.
type UsageAck struct {
	Series string `json:"series"`
	Number int64  `json:"number"`
	// RestSeconds is how long to gather usage before making another batch. A busy server asks for longer.
	RestSeconds int64 `json:"rest_seconds,omitempty"`
}
