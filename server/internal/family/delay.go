package family

import (
	"context"

	"porchlight/server/internal/fault"
	"porchlight/server/internal/plan"
	"porchlight/server/internal/routers"
	"porchlight/server/internal/schedule"
	"porchlight/server/internal/settings"
)

// SetDelay makes tonight's bedtime some minutes later than usual, or earlier. 0 removes the delay.
func (s *Service) SetDelay(ctx context.Context, accountID, id string, minutes int) (routers.Change, error) {
	return s.moveBedtime(ctx, accountID, id, minutes, func(_ night, tonight Tonight) int {
		return tonight.Start - tonight.Delay + minutes
	})
}

// AddDelay moves tonight's bedtime by some minutes. Once it has started, they count from now.
func (s *Service) AddDelay(ctx context.Context, accountID, id string, minutes int) (routers.Change, error) {
	return s.moveBedtime(ctx, accountID, id, minutes, func(current night, tonight Tonight) int {
		if !tonight.Started || minutes <= 0 {
			return tonight.Start + minutes
		}
		return current.startAfter(minutes)
	})
}

func (s *Service) moveBedtime(
	ctx context.Context, accountID, id string, minutes int, newStart func(night, Tonight) int,
) (routers.Change, error) {
	return s.changeProfile(ctx, accountID, id, func(home *routers.Home) ([]settings.Edit, error) {
		if err := home.Plan.Require(plan.Profiles); err != nil {
			return nil, err
		}
		if !Bedtimes.Get(home.Settings, id).Enabled {
			return nil, fault.BedtimeNotEnabled
		}
		current := nightAt(s.Now(), home.Zone())
		tonight, found := current.bedtime(home.Settings, id)
		if !found {
			return nil, fault.BedtimeNotSet
		}
		start := newStart(current, tonight)
		if minutes < -schedule.MinutesPerDay || minutes > schedule.MinutesPerDay || start < morning || start >= nextMorning {
			return nil, fault.DelayOutOfBounds.For("delay")
		}
		delay := schedule.Shift{Date: current.date(), Minutes: tonight.Delay + start - tonight.Start}
		if delay.Minutes == 0 {
			return []settings.Edit{BedtimeDelay.Reset(id)}, nil
		}
		return []settings.Edit{BedtimeDelay.To(id, delay)}, nil
	})
}
