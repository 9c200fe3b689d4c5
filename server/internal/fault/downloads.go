package fault

// Faults of what routers download.
var (
	ListNotReady  = define(8000, "listNotReady", Unavailable, "The server has not downloaded this block list yet.")
	NoSuchList    = define(8001, "noSuchList", Missing, "There is no such block list.")
	NoSuchProgram = define(8002, "noSuchProgram", Missing, "No published release has that checksum.")
)
