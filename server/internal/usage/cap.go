package usage

import (
	"context"
	"time"

	"porchlight/server/internal/fault"
	"porchlight/server/internal/plan"
	"porchlight/server/internal/routers"
	"porchlight/server/internal/schedule"
	"porchlight/server/internal/settings"
	"porchlight/server/internal/store"
)

const (
	megabyte        = 1 << 20
	maxCapGigabytes = 1_000_000
)

// Cap is a monthly allowance. Passing it warns the owner, and never cuts the internet.
type Cap struct {
	// Megabytes is 0 for no cap.
	Megabytes int64 `json:"cap"`
	// Day is the day of the month on which a cycle starts.
	Day int `json:"day"`
}

// DataCap is a router's cap.
var DataCap = settings.Define(settings.Key[Cap]{
	Spec: settings.Spec{Name: "datacap", Plan: plan.Data}, Default: Cap{Day: 1}, Check: checkCap,
})

func checkCap(_ *store.Router, allowance Cap) (Cap, error) {
	switch {
	case allowance.Megabytes < 0 || allowance.Megabytes > maxCapGigabytes*1024:
		return Cap{}, fault.Field("cap", "The cap must be at most 1,000,000 GB, and not negative. 0 switches it off")
	case allowance.Day < 1 || allowance.Day > 31:
		return Cap{}, fault.Field("day", "The start day must be from 1 to 31")
	}
	return allowance, nil
}

// CapOf returns a home's cap and the cycle that it is in. A home with no cap has cycles too.
func CapOf(home *routers.Home, now time.Time) (Cap, schedule.Cycle) {
	allowance := DataCap.Get(home.Settings, settings.TheRouter)
	return allowance, schedule.CycleOf(schedule.DateOf(now, home.Zone()), allowance.Day)
}

// SetCap changes a router's cap. With no day, the cycle stays as it is.
func (s *Service) SetCap(ctx context.Context, accountID, id string, megabytes int64, day *int) (routers.Change, error) {
	if _, err := s.Routers.Managed(ctx, accountID, id); err != nil {
		return routers.Change{}, err
	}
	return s.Routers.Change(ctx, id, func(_ *store.Tx, home *routers.Home) ([]settings.Edit, error) {
		allowance := DataCap.Get(home.Settings, settings.TheRouter)
		if allowance.Megabytes = megabytes; day != nil {
			allowance.Day = *day
		}
		return []settings.Edit{DataCap.To(settings.TheRouter, allowance)}, nil
	})
}

// CapWarning says that a router has reached 80 or 100 percent of its cap.
type CapWarning struct {
	Percent  int
	CapBytes int64
	// Resets is when the next cycle starts, in the router's zone.
	Resets time.Time
}

// capMark is the highest threshold that a cycle's usage stood at when it was last looked at.
type capMark struct {
	Cycle   schedule.Date
	Percent int
}

// watchCap warns when the mark rises. Usage only grows, so each warning comes once a cycle, unless
// the owner raises the cap and then nears the new one.
func (s *Service) watchCap(tx *store.Tx, home *routers.Home) error {
	allowance, cycle := CapOf(home, s.Now())
	if allowance.Megabytes == 0 {
		return nil
	}
	id, limit := home.Router.ID, allowance.Megabytes*megabyte
	used, err := total(Subject{Home: home}.rows(tx.DB, Daily, int64(cycle.Start), int64(cycle.End)))
	if err != nil {
		return err
	}
	mark := capMark{Cycle: cycle.Start}
	for _, percent := range []int{80, 100} {
		if used.Bytes() >= limit*int64(percent)/100 {
			mark.Percent = percent
		}
	}
	before := capMark{Cycle: cycle.Start}
	err = tx.Raw("SELECT cycle, percent FROM cap_warnings WHERE router_id = ? AND cycle = ?", id, cycle.Start).Scan(&before).Error
	if err != nil || mark == before {
		return err
	}
	err = tx.Exec(`INSERT INTO cap_warnings (router_id, cycle, percent) VALUES (?, ?, ?)
		ON CONFLICT (router_id) DO UPDATE SET cycle = excluded.cycle, percent = excluded.percent`, id, mark.Cycle, mark.Percent).Error
	if err != nil || mark.Percent < before.Percent {
		return err
	}
	for _, hook := range s.OnCapWarning {
		if err := hook(tx, home.Router, CapWarning{mark.Percent, limit, cycle.End.Start(home.Zone())}); err != nil {
			return err
		}
	}
	return nil
}
