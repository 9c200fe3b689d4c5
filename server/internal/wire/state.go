package wire

import "porchlight/server/internal/schedule"

// Section names a part of the State that is applied and confirmed apart from the others, so that a
// slow Wi-Fi change never delays a pause.
type Section string

// The sections of a State.
const (
	SectionRules  Section = "rules"
	SectionWiFi   Section = "wifi"
	SectionVPN    Section = "vpn"
	SectionSystem Section = "system"
)

// Sections lists every section.
var Sections = []Section{SectionRules, SectionWiFi, SectionVPN, SectionSystem}

// State is everything that a router should do. The server sends it whole, on every connection and
// after every change. The server is the authority: a revision may repeat with other content, or go
// back after a restore, and the agent still obeys.
type State struct {
	Claimed   bool              `json:"claimed"`
	Revisions map[Section]int64 `json:"revisions"`
	Rules     Rules             `json:"rules"`
	WiFi      WiFi              `json:"wifi"`
	VPN       VPN               `json:"vpn"`
	System    System            `json:"system"`
}

// Confirmation says that one section of a revision is in force. With Error set, the router refused
// it and still runs the last good one. The agent confirms every section after each connection, and
// then each section whose revision or content changed.
type Confirmation struct {
	Section  Section `json:"section"`
	Revision int64   `json:"revision"`
	// Error is shown to the owner, so it is a plain sentence with no secret in it.
	Error string `json:"error,omitempty"`
}

// Pause is 0 for none, PauseUntilResumed, or the epoch second at which it ends.
type Pause int64

// PauseUntilResumed is a pause with no end.
const PauseUntilResumed Pause = -1

// ActiveAt reports whether the pause holds at an epoch second.
func (p Pause) ActiveAt(now int64) bool { return p < 0 || int64(p) > now }

// Rules says who may reach the internet, and what is filtered for whom.
type Rules struct {
	// TimeZone is the IANA zone in which schedules are read. Empty means UTC.
	TimeZone string    `json:"time_zone"`
	Profiles []Profile `json:"profiles"`
	Devices  []Device  `json:"devices"`
	// NewDevice and NewGuest cover devices that the server has not heard of yet.
	NewDevice   Policy       `json:"new_device"`
	NewGuest    Policy       `json:"new_guest"`
	Relocations []Relocation `json:"relocations,omitempty"`
}

// Profile holds the rules that a group of devices shares.
type Profile struct {
	ID    string `json:"id"`
	Pause Pause  `json:"pause,omitempty"`
	// Blocked is when the profile has no internet, as at bedtime.
	Blocked         schedule.Weekly `json:"blocked,omitzero"`
	SafeSearch      bool            `json:"safe_search,omitempty"`
	RestrictYouTube bool            `json:"restrict_youtube,omitempty"`
	BlockAdult      bool            `json:"block_adult,omitempty"`
}

// Policy is what applies to one device. The server has already combined the router's switches with
// the device's own.
type Policy struct {
	Profile      string `json:"profile"`
	Pause        Pause  `json:"pause,omitempty"`
	BlockAds     bool   `json:"block_ads,omitempty"`
	BlockMalware bool   `json:"block_malware,omitempty"`
	// UseVPN sends the device through the tunnel whenever VPN.Enabled is set.
	UseVPN bool `json:"use_vpn,omitempty"`
}

// Device gives a Policy to a MAC address, written in lower case with colons.
type Device struct {
	MAC string `json:"mac"`
	Policy
}

// Relocation steers a streaming service's domains, and their subdomains, to another country. It
// has either Proxies or a Resolver.
type Relocation struct {
	Service string   `json:"service"`
	Domains []string `json:"domains"`
	// Proxies are the IP addresses of an SNI proxy, given out as the answer for those domains.
	Proxies []string `json:"proxies,omitempty"`
	// Resolver is the ip:port of a smart-DNS resolver, asked for those domains.
	Resolver string `json:"resolver,omitempty"`
}

// Band is a Wi-Fi frequency band.
type Band string

// The bands that an owner can configure.
const (
	Band5  Band = "5G"
	Band24 Band = "2.4G"
)

// WiFi holds the wireless networks. A nil network was never configured, and is left as it is.
type WiFi struct {
	// Country is the ISO 3166 code whose radio rules apply, or empty if unknown.
	Country string   `json:"country,omitempty"`
	Band5   *Network `json:"band_5,omitempty"`
	Band24  *Network `json:"band_24,omitempty"`
	Guest   *Network `json:"guest,omitempty"`
}

// Network is one wireless network. Channel 0 lets the router choose.
type Network struct {
	Enabled bool   `json:"enabled"`
	SSID    string `json:"ssid"`
	Key     string `json:"key"`
	Channel int    `json:"channel,omitempty"`
}

// VPN describes the tunnel. Confirming it means that the routing and the kill switch are in force
// and the tunnel is being dialled; whether it came up is told by Status.VPN.
type VPN struct {
	Enabled bool `json:"enabled"`
	// KillSwitch cuts VPN devices off while the tunnel is enabled and not up.
	KillSwitch bool   `json:"kill_switch,omitempty"`
	Provider   string `json:"provider,omitempty"`
	// At most one of these is set.
	WireGuard *WireGuard `json:"wireguard,omitempty"`
	OpenVPN   *OpenVPN   `json:"openvpn,omitempty"`
}

// WireGuard is a tunnel with one peer. Keys are base64, and Addresses and AllowedIPs are prefixes.
type WireGuard struct { //nolint:revive // The protocol's name, not a stutter.
	PrivateKey   string   `json:"private_key"`
	Addresses    []string `json:"addresses"`
	DNS          []string `json:"dns,omitempty"`
	MTU          int      `json:"mtu,omitempty"`
	PublicKey    string   `json:"public_key"`
	PresharedKey string   `json:"preshared_key,omitempty"`
	Endpoint     string   `json:"endpoint"`
	AllowedIPs   []string `json:"allowed_ips,omitempty"`
	Keepalive    int      `json:"keepalive,omitempty"`
}

// OpenVPN is a client configuration written by package vpnconf. The agent passes it through the
// same allow-list again before OpenVPN sees it.
type OpenVPN struct {
	Config   string `json:"config"`
	Username string `json:"username,omitempty"`
	Password string `json:"password,omitempty"`
}

// The release channels of the agent.
const (
	ChannelStable = "stable"
	ChannelBeta   = "beta"
)

// System holds the agent's own settings.
type System struct {
	Channel      string `json:"channel"`
	DebugLogging bool   `json:"debug_logging,omitempty"`
}
