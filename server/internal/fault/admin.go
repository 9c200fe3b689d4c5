package fault

// Faults of the admin panel.
var (
	NoSuchAccount      = define(7001, "noSuchAccount", Missing, "No account has that email, id or MAC address.")
	RouterUnclaimed    = define(7002, "routerUnclaimed", Missing, "That router has enrolled, but nobody has claimed it.")
	NoSuchAdmin        = define(7003, "noSuchAdmin", Missing, "No admin has that email.")
	NeedsOffline       = define(7004, "needsOffline", Conflict, "Only an offline router can be deleted.")
	NoSuchTemplate     = define(7005, "noSuchTemplate", Missing, "There is no mail template of that name.")
	TemplateExists     = define(7006, "templateExists", Conflict, "A template of that name already exists.")
	NoSubscribers      = define(7007, "noSubscribers", Conflict, "The newsletter has no subscribers.")
	BadUnsubscribeLink = define(7008, "badUnsubscribeLink", Invalid, "This unsubscribe link is incomplete. Copy all of it from the email.")
)
