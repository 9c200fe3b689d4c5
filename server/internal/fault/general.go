package fault

// Faults of any call.
var (
	Unexpected      = define(1, "unexpected", Internal, "Something went wrong on our side. Please try again.")
	BadJSON         = define(2, "badJson", Malformed, "The request body is not valid JSON.")
	BadInput        = define(3, "badInput", Invalid, "")
	NoSuchRoute     = define(4, "noSuchRoute", Missing, "There is no such call.")
	NoSuchMethod    = define(5, "noSuchMethod", WrongMethod, "This call does not take that method.")
	BodyTooLarge    = define(6, "bodyTooLarge", TooLarge, "The request is larger than 1 MB.")
	TooManyAttempts = define(7, "tooManyAttempts", TooMany, "Too many attempts. Please wait a few minutes and try again.")
	NoSuchID        = define(8, "noSuchId", Missing, "That ID does not exist.")
	Busy            = define(9, "busy", Unavailable, "The server is busy. Please try again in a moment.")
	Outage          = define(11, "outage", Unavailable, "The server cannot use its database just now. Please try again shortly.")
	DatabaseVersion = define(10, "databaseVersion", Unavailable, "Database version check failed.")
)
