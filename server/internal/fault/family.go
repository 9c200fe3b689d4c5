package fault

// Faults of devices and profiles.
var (
	NoSuchDevice      = define(3001, "noSuchDevice", Missing, "Device not found.")
	DeviceNameTaken   = define(3002, "deviceNameTaken", Conflict, "Another device already has that name.")
	DeviceStillOnline = define(3003, "deviceStillOnline", Conflict, "A device cannot be forgotten while it is online.")

	NoSuchProfile        = define(3101, "noSuchProfile", Missing, "Profile not found.")
	ProfileNameTaken     = define(3102, "profileNameTaken", Conflict, "Profile name already exists.")
	SystemProfileDeleted = define(3103, "systemProfileDeleted", Conflict, "A system profile cannot be deleted.")
	SystemProfileRenamed = define(3104, "systemProfileRenamed", Conflict, "A system profile cannot be renamed.")
	ProfileHasDevices    = define(3105, "profileHasDevices", Conflict, "A profile with devices cannot be deleted. Move them first.")
	TooManyProfiles      = define(3106, "tooManyProfiles", Conflict, "A router can have at most 100 profiles.")

	BedtimeNotEnabled = define(3201, "bedtimeNotEnabled", Conflict, "Bedtime is not enabled for this profile.")
	BedtimeNotSet     = define(3202, "bedtimeNotSet", Conflict, "No bedtime is set for tonight.")
	DelayOutOfBounds  = define(3203, "delayOutOfBounds", Invalid, "The delay is out of bounds: bedtime must start before 6:00 AM, and no earlier than the 6:00 AM before.")
)
