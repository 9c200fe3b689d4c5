package fault

// Faults of devices and profiles.
var (
	NoSuchDevice = define(3001, "noSuchDevice", Missing, "Device not found.")
)
