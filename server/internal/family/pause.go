package family

import (
	"context"

	"porchlight/server/internal/fault"
	"porchlight/server/internal/plan"
	"porchlight/server/internal/routers"
	"porchlight/server/internal/settings"
	"porchlight/server/internal/store"
	"porchlight/server/internal/wire"
)

const longestTimedPause = 366 * 24 * 60 * 60

// DevicePause cuts one device off.
var DevicePause = settings.Define(settings.Key[wire.Pause]{
	Spec:  settings.Spec{Name: "internet-pause", Kind: settings.OfDevice, Section: wire.SectionRules, Plan: plan.Devices},
	Check: checkPause,
})

func checkPause(_ *store.Router, pause wire.Pause) (wire.Pause, error) {
	if pause < wire.PauseUntilResumed {
		return 0, fault.Field("state", "A pause is -1, 0 or the epoch second at which it ends")
	}
	return pause, nil
}

// PauseDevice pauses a device for some seconds, or until resumed for -1. It resumes for 0.
func (s *Service) PauseDevice(ctx context.Context, accountID, id string, seconds int64) (routers.Change, error) {
	device, err := s.Device(ctx, accountID, id)
	if err != nil {
		return routers.Change{}, err
	}
	pause, err := s.pauseFor("setting", seconds)
	if err != nil {
		return routers.Change{}, err
	}
	return s.Routers.Set(ctx, device.RouterID, DevicePause.To(device.ID, pause))
}

func (s *Service) pauseFor(field string, seconds int64) (wire.Pause, error) {
	switch {
	case seconds < -1 || seconds > longestTimedPause:
		return 0, fault.Field(field, "A pause is -1 (until resumed), 0 (resume) or a number of seconds up to a year")
	case seconds > 0:
		return wire.Pause(s.Now().Unix() + seconds), nil
	}
	return wire.Pause(seconds), nil
}
