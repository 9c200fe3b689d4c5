package fault

// Faults of signing in and of accounts.
var (
	InvalidAppKey    = define(1001, "invalidAppKey", Unauthenticated, "Invalid API Key, access denied.")
	InvalidLogin     = define(1002, "invalidLogin", Unauthenticated, "You have entered invalid username or password.")
	TokenExpired     = define(1003, "tokenExpired", Unauthenticated, "Account token expired and must be refreshed.")
	SessionEnded     = define(1004, "sessionEnded", Unauthenticated, "Your session has expired. Please login again.")
	WrongRole        = define(1005, "wrongRole", Forbidden, "This account is not allowed to do that.")
	NotInPerson      = define(1006, "notInPerson", Forbidden, "Only the account's owner can do that, in person.")
	EmailTaken       = define(1007, "emailTaken", Conflict, "An account with that email already exists.")
	WrongPassword    = define(1008, "wrongPassword", Invalid, "The password is incorrect.")
	InvalidLink      = define(1009, "invalidLink", Invalid, "The link is either invalid or expired.")
	InvalidCode      = define(1010, "invalidCode", Invalid, "The code is either invalid or expired")
	NoPassword       = define(1011, "noPassword", Conflict, "This account has no password yet. Set one by the emailed link.")
	AdminUndeletable = define(1012, "adminUndeletable", Forbidden, "Admin accounts cannot be deleted.")
	AdminAsTarget    = define(1013, "adminAsTarget", Forbidden, "Admin accounts cannot be impersonated.")
	CodeUsedUp       = define(1014, "codeUsedUp", TooMany, "Too many wrong codes. Please ask for a new one.")
)
