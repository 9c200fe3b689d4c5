package usage_test

import (
	"slices"
	"testing"

	"porchlight/server/internal/api"
	"porchlight/server/internal/store"
	"porchlight/server/internal/usage"
	"porchlight/server/internal/wire"
)

const megabyte = 1 << 20

func (m *meter) setCap(fields JSON) {
	fields["id"] = m.Router.ID
	m.Change("/v1/adapter/cfg/datacap", fields)
}

func TestTheCapAndItsCycle(t *testing.T) {
	t.Parallel()
	m := newMeter(t, "2026-03-10T12:00:00Z", "America/New_York")
	m.SetOnline(false)
	m.setCap(JSON{"cap": 10240, "day": 31})
	want := api.DataCap{Cap: 10240, Day: 31, CycleStart: instant("2026-02-28T05:00:00Z").Unix(), CycleEnd: instant("2026-03-31T04:00:00Z").Unix()}
	if got := m.Adapter().Settings.DataCap; got != want {
		t.Errorf("the cap is %+v, want %+v", got, want)
	}
	const path = "/v1/adapter/cfg/datacap"
	m.Post(path, JSON{"id": m.Router.ID, "cap": -1, "day": 1}).Invalid("cap", "not negative")
	m.Post(path, JSON{"id": m.Router.ID, "cap": int64(1) << 50, "day": 1}).Invalid("cap", "at most")
	m.Post(path, JSON{"id": m.Router.ID, "cap": 1, "day": 32}).Invalid("day", "1 to 31")
	m.Post(path, JSON{"id": m.Router.ID, "cap": 1, "day": 0}).Invalid("day", "1 to 31")

	m.setCap(JSON{"cap": 0})
	if want.Cap = 0; m.Adapter().Settings.DataCap != want {
		t.Errorf("switched off, the cap is %+v", m.Adapter().Settings.DataCap)
	}
}

func TestTheCapWarnsOnceACycleAtEachThreshold(t *testing.T) {
	t.Parallel()
	m := newMeter(t, "2027-01-30T12:00:00Z", "UTC")
	var warned []int
	m.server.Usage.OnCapWarning = append(m.server.Usage.OnCapWarning, func(_ *store.Tx, _ *store.Router, warning usage.CapWarning) error {
		warned = append(warned, warning.Percent)
		return nil
	})
	use := func(megabytes int64, want ...int) {
		t.Helper()
		warned = nil
		m.report(wire.UsageEntry{MAC: tablet, At: m.server.Now().Unix(), Rx: megabytes*megabyte - 1, Tx: 1})
		if !slices.Equal(warned, want) {
			t.Fatalf("%d MB more warned of %v, want %v", megabytes, warned, want)
		}
	}
	m.setCap(JSON{"cap": 100, "day": 1})
	m.report(used(tablet, "2026-12-31T23:45:00Z", 500*megabyte))
	use(79)
	use(1, 80)
	use(19)
	m.setCap(JSON{"cap": 100, "day": 1})
	use(1, 100)
	use(10)

	m.setCap(JSON{"cap": 200})
	use(1)
	use(50, 80)

	m.server.SetClock(instant("2027-02-01T00:00:00Z"))
	use(300, 100)
	use(1)
}
