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
	return s.longer(s.Profile(device.ProfileID), Hold{ByDevicePause, DevicePause.Get(s.home.Settings, device.ID)})
}

// Profile is Device for all the devices of a profile.
func (s Standing) Profile(id string) Hold {
	hold, known := s.profiles[id]
	if !known {
		if night, found := s.NextBedtime(id); found && !night.Start.After(s.now) {
			hold = Hold{ByBedtime, wire.Pause(night.End.Unix())}
		}
		hold = s.longer(hold, Hold{ByProfilePause, ProfilePause.Get(s.home.Settings, id)})
		s.profiles[id] = hold
	}
	return hold
}

func (s Standing) longer(current, other Hold) Hold {
	outlasts := other.Until < 0 || current.Until >= 0 && other.Until >= current.Until
	if outlasts && other.Until.ActiveAt(s.now.Unix()) {
		return other
	}
	return current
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
