package family

import (
	"context"
	"math"
	"time"

	"porchlight/server/internal/fault"
	"porchlight/server/internal/plan"
	"porchlight/server/internal/routers"
	"porchlight/server/internal/settings"
	"porchlight/server/internal/store"
	"porchlight/server/internal/wire"
)

const (
	longestTimedPause = 366 * 24 * 60 * 60
	// The year 2100. An end that an admin typed in milliseconds is beyond it.
	latestPauseEnd = 4_102_444_800
)

// The pauses of one device, and of all the devices of a profile.
var (
	DevicePause = settings.Define(settings.Key[wire.Pause]{
		Spec:  settings.Spec{Name: "internet-pause", Kind: settings.OfDevice, Section: wire.SectionRules, Plan: plan.Devices},
		Check: checkPause,
	})
	ProfilePause = settings.Define(settings.Key[wire.Pause]{Spec: profileSpec("internet-pause"), Check: checkPause})
)

func checkPause(_ *store.Router, pause wire.Pause) (wire.Pause, error) {
	if pause < wire.PauseUntilResumed || pause > latestPauseEnd {
		return 0, fault.Field("state", "A pause is -1, 0 or the epoch second at which it ends")
	}
	return pause, nil
}

// PauseLength is how long a pause should last. Its zero value resumes.
type PauseLength struct {
	// Seconds is -1 for until resumed.
	Seconds      int64
	UntilMorning bool
}

// ParsePauseLength reads a value of a JSON request.
func ParsePauseLength(field string, value any) (PauseLength, error) {
	if value == "morning" {
		return PauseLength{UntilMorning: true}, nil
	}
	seconds, isNumber := value.(float64)
	if !isNumber || seconds != math.Trunc(seconds) || seconds < -1 || seconds > longestTimedPause {
		return PauseLength{}, fault.Field(field,
			`A pause is -1 (until resumed), 0 (resume), a whole number of seconds up to a year, or "morning"`)
	}
	return PauseLength{Seconds: int64(seconds)}, nil
}

func (l PauseLength) from(now time.Time, zone *time.Location) wire.Pause {
	switch {
	case l.UntilMorning:
		return wire.Pause(nightAt(now, zone).morning.Unix())
	case l.Seconds > 0:
		return wire.Pause(now.Unix() + l.Seconds)
	}
	return wire.Pause(l.Seconds)
}

// PauseDevice pauses or resumes a device.
func (s *Service) PauseDevice(ctx context.Context, accountID, id string, length PauseLength) (routers.Change, error) {
	device, err := s.Device(ctx, accountID, id)
	if err != nil {
		return routers.Change{}, err
	}
	return s.Routers.Change(ctx, device.RouterID, func(_ *store.Tx, home *routers.Home) ([]settings.Edit, error) {
		return []settings.Edit{DevicePause.To(device.ID, length.from(s.Now(), home.Zone()))}, nil
	})
}
