package family

import (
	"time"

	"porchlight/server/internal/routers"
	"porchlight/server/internal/schedule"
	"porchlight/server/internal/store"
	"porchlight/server/internal/wire"
)

// Cause is why something has no internet.
type Cause string

// The causes.
const (
	ByDevicePause  Cause = "device"
	ByProfilePause Cause = "profile"
	ByBedtime      Cause = "bedtime"
)

// Hold is a lack of internet. Its zero value is none.
type Hold struct {
	Cause Cause
	Until wire.Pause
	// MinutesLeft is rounded up, and 0 for a pause with no end.
	MinutesLeft int64
}

// Standing tells who in a home has no internet at one instant.
type Standing struct {
	home *routers.Home
	now  time.Time
	// profiles spares each device the calendar arithmetic of its profile.
	profiles map[string]Hold
}

// StandingOf returns a home's standing now.
func (s *Service) StandingOf(home *routers.Home) Standing {
	return Standing{home: home, now: s.Now(), profiles: map[string]Hold{}}
}

// Device returns what holds a device back. Of several causes it names the one that lasts longest.
func (s Standing) Device(device *store.Device) Hold {
	return s.longer(s.Profile(device.ProfileID), ByDevicePause, DevicePause.Get(s.home.Settings, device.ID))
}

// Profile is Device for all the devices of a profile.
func (s Standing) Profile(id string) Hold {
	hold, known := s.profiles[id]
	if !known {
		if night, found := s.NextBedtime(id); found && !night.Start.After(s.now) {
			hold = s.longer(hold, ByBedtime, wire.Pause(night.End.Unix()))
		}
		hold = s.longer(hold, ByProfilePause, ProfilePause.Get(s.home.Settings, id))
		s.profiles[id] = hold
	}
	return hold
}

func (s Standing) longer(current Hold, cause Cause, until wire.Pause) Hold {
	switch {
	case until == wire.PauseUntilResumed:
		return Hold{Cause: cause, Until: until}
	case !until.ActiveAt(s.now.Unix()) || current.Until == wire.PauseUntilResumed || until < current.Until:
		return current
	}
	return Hold{Cause: cause, Until: until, MinutesLeft: (int64(until) - s.now.Unix() + 59) / 60}
}

// NextBedtime returns a profile's running bedtime, or else its next one.
func (s Standing) NextBedtime(profileID string) (schedule.Span, bool) {
	return nightsOf(s.home.Settings, profileID).Next(s.now, s.home.Zone())
}

// Tonight is the bedtime of the night that ends at the coming morning.
type Tonight struct {
	// Start counts Delay in, and is in minutes after the midnight before the evening.
	Start, Delay int
	Started      bool
}

// Tonight returns a profile's bedtime tonight, if it has one.
func (s Standing) Tonight(profileID string) (Tonight, bool) {
	return nightAt(s.now, s.home.Zone()).bedtime(s.home.Settings, profileID)
}
