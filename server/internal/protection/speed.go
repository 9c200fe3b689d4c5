package protection

import (
	"context"
	"sync"
	"time"

	"porchlight/server/internal/fault"
	"porchlight/server/internal/limit"
	"porchlight/server/internal/plan"
	"porchlight/server/internal/routers"
	"porchlight/server/internal/settings"
	"porchlight/server/internal/store"
	"porchlight/server/internal/wire"
)

// The lines that a speed test can measure.
const (
	LineISP = "ISP"
	LineVPN = "VPN"
)

const (
	speedTestWait = 50 * time.Second
	// speedBytesPerHour is enough for every allowed test on the fastest line.
	speedBytesPerHour = 12 << 30
)

var speedTests = limit.Rule{Name: "speed-test", Most: 10, Window: time.Hour}

// SpeedTest is the last measurement of one line.
type SpeedTest struct {
	Line string `json:"line"`
	At   int64  `json:"at"`
	wire.Speed
}

var lastSpeed = map[string]*settings.Key[SpeedTest]{
	LineISP: {Spec: settings.Spec{Name: "speed-isp"}},
	LineVPN: {Spec: settings.Spec{Name: "speed-vpn"}},
}

// SpeedTests returns the last result of each line that has been measured.
func (s *Service) SpeedTests(ctx context.Context, accountID, routerID string) ([]SpeedTest, error) {
	home, err := s.homeWith(ctx, accountID, routerID, plan.VPN)
	if err != nil {
		return nil, err
	}
	var results []SpeedTest
	for _, line := range []string{LineISP, LineVPN} {
		if result := lastSpeed[line].Get(home.Settings, settings.TheRouter); result.At != 0 {
			results = append(results, result)
		}
	}
	return results, nil
}

// TestSpeed has a router measure a line, and keeps the result even if its owner has stopped waiting.
func (s *Service) TestSpeed(ctx context.Context, accountID, routerID, line string) (SpeedTest, error) {
	home, err := s.homeWith(ctx, accountID, routerID, plan.VPN)
	switch {
	case err != nil:
		return SpeedTest{}, err
	case lastSpeed[line] == nil:
		return SpeedTest{}, fault.Field("type", "The type must be ISP or VPN")
	case !home.Router.Online():
		return SpeedTest{}, fault.SpeedTestNeedsOnline
	case line == LineVPN && s.Tunnel(home).State != wire.TunnelUp:
		return SpeedTest{}, fault.VPNNotConnected
	}
	if err := s.Limits.Take(ctx, speedTests.For(routerID)); err != nil {
		return SpeedTest{}, err
	}
	ctx = context.WithoutCancel(ctx)
	result, err := s.Routers.Command(ctx, home.Router, wire.Command{Kind: wire.CommandSpeedTest, ThroughVPN: line == LineVPN}, speedTestWait)
	if err != nil {
		return SpeedTest{}, err
	}
	if result.Speed == nil {
		return SpeedTest{}, fault.RouterRejected.Because("The router sent no measurement.")
	}
	test := SpeedTest{Line: line, At: s.Now().Unix(), Speed: *result.Speed}
	_, err = s.Routers.Set(ctx, routerID, lastSpeed[line].To(settings.TheRouter, test))
	return test, err
}

func (s *Service) homeWith(ctx context.Context, accountID, routerID string, permission plan.Permission) (*routers.Home, error) {
	home, err := s.Routers.Home(ctx, accountID, routerID)
	if err != nil {
		return nil, err
	}
	return home, home.Plan.Require(permission)
}

// speedBudget is in memory, and so for one node: a write to the database would be measured as ping.
type speedBudget struct {
	mu    sync.Mutex
	ends  time.Time
	spent map[string]int64
}

// SpendSpeedBytes counts one transfer of a router's speed test, or refuses it.
func (s *Service) SpendSpeedBytes(ctx context.Context, routerID string, bytes int64) error {
	_, err := store.One[store.Router](s.DB.Read(ctx).Select("id").Where("id = ? AND account_id IS NOT NULL", routerID), fault.NoSuchRouter)
	if err != nil {
		return err
	}
	budget, now := &s.speedBudget, s.Now()
	budget.mu.Lock()
	defer budget.mu.Unlock()
	if !now.Before(budget.ends) {
		budget.ends, budget.spent = now.Add(time.Hour), map[string]int64{}
	}
	if budget.spent[routerID]+bytes > speedBytesPerHour {
		return fault.TooManyAttempts.After(budget.ends.Sub(now))
	}
	budget.spent[routerID] += bytes
	return nil
}
