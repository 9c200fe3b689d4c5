package fault

// Faults of routers and their settings.
var (
	NoSuchRouter    = define(2001, "noSuchRouter", Missing, "Router not found.")
	RouterOffline   = define(2002, "routerOffline", Conflict, "Router offline, cannot change state.")
	RouterRejected  = define(2003, "routerRejected", Conflict, "")
	RouterSilent    = define(2004, "routerSilent", Conflict, "The router did not answer in time.")
	NoSuchRadio     = define(2005, "noSuchRadio", Conflict, "This router has no radio for that Wi-Fi network.")
	TooManyRouters  = define(2006, "tooManyRouters", Conflict, "An account can have at most 100 routers.")
	ServiceDisabled = define(2007, "serviceDisabled", Conflict, "Cannot change settings because service is disabled.")
	NeedsOnline     = define(2008, "needsOnline", Conflict, "The router must be online to do that.")
)

// What a router's plan does not include.
var (
	PlanLacksVPN           = define(2101, "planLacksVpn", PlanLimit, "Your plan does not include VPN and security.")
	PlanLacksPorchlightVPN = define(2102, "planLacksPorchlightVpn", PlanLimit, "Your plan does not include Porchlight VPN.")
	PlanLacksStreaming     = define(2103, "planLacksStreaming", PlanLimit, "Your plan does not include streaming relocation.")
	PlanLacksData          = define(2104, "planLacksData", PlanLimit, "Your plan does not include data usage.")
	PlanLacksDevices       = define(2105, "planLacksDevices", PlanLimit, "Your plan does not include device controls.")
	PlanLacksProfiles      = define(2106, "planLacksProfiles", PlanLimit, "Your plan does not include profiles.")
)
