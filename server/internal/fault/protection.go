package fault

// Faults of the security services, the VPN and streaming relocation.
var (
	NoVPN                  = define(4001, "noVpn", Conflict, "Choose a VPN provider first.")
	ProviderUnsupported    = define(4002, "providerUnsupported", Conflict, "")
	NoVPNAddress           = define(4003, "noVpnAddress", Unavailable, "Porchlight VPN has no room for another router. Please contact support.")
	VPNNotConnected        = define(4004, "vpnNotConnected", Conflict, "The VPN is not connected.")
	SpeedTestNeedsOnline   = define(4005, "speedTestNeedsOnline", Conflict, "The router must be online to run a speed test.")
	NoSuchGateway          = define(4006, "noSuchGateway", Unauthenticated, "That is not the token of a VPN gateway.")
	SettingsPaused         = define(4007, "settingsPaused", Conflict, "A device's settings cannot be changed while its internet is paused.")
	NoSuchStreamingService = define(4101, "noSuchStreamingService", Missing, "Streaming service not found.")
	StreamingDisabled      = define(4102, "streamingDisabled", Conflict, "Streaming relocation is disabled.")
	BadStreamingConfig     = define(4103, "badStreamingConfig", Invalid, "Invalid streaming configuration.")
	BadStreamingType       = define(4104, "badStreamingType", Invalid, "Service type must be one of all, summary, portable, non-portable.")
)
