package agent

import (
	"maps"
	"time"

	"porchlight/server/internal/wire"
)

// Rules is wire.Rules with the calendar worked out, so that a System needs no clock. The agent
// applies it again whenever a pause or a bedtime starts or ends.
type Rules struct {
	wire.Rules
	Blocked Blocked
}

// Blocked says who has no internet at one instant.
type Blocked struct {
	// Devices has an entry, true or false, for the MAC of every device in the rules.
	Devices             map[string]bool
	NewDevice, NewGuest bool
}

// Covers reports whether a device has no internet.
func (b Blocked) Covers(mac string, guest bool) bool {
	if blocked, known := b.Devices[mac]; known {
		return blocked
	}
	if guest {
		return b.NewGuest
	}
	return b.NewDevice
}

func (b Blocked) equal(other Blocked) bool {
	return b.NewDevice == other.NewDevice && b.NewGuest == other.NewGuest && maps.Equal(b.Devices, other.Devices)
}

// PolicyFor returns a device's own policy, or the one for newcomers.
func (r Rules) PolicyFor(mac string, guest bool) wire.Policy {
	for _, device := range r.Devices {
		if device.MAC == mac {
			return device.Policy
		}
	}
	if guest {
		return r.NewGuest
	}
	return r.NewDevice
}

// BlockedAt works out the pauses and bedtimes that hold at an instant.
func BlockedAt(rules wire.Rules, now time.Time, zone *time.Location) Blocked {
	profiles := make(map[string]bool, len(rules.Profiles))
	for _, profile := range rules.Profiles {
		profiles[profile.ID] = profile.Pause.ActiveAt(now.Unix()) || profile.Blocked.Covers(now, zone)
	}
	holds := func(policy wire.Policy) bool { return profiles[policy.Profile] || policy.Pause.ActiveAt(now.Unix()) }
	blocked := Blocked{
		Devices:   make(map[string]bool, len(rules.Devices)),
		NewDevice: holds(rules.NewDevice),
		NewGuest:  holds(rules.NewGuest),
	}
	for _, device := range rules.Devices {
		blocked.Devices[device.MAC] = holds(device.Policy)
	}
	return blocked
}
