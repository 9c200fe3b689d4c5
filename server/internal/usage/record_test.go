package usage_test

import (
	"fmt"
	"testing"
	"time"

	"porchlight/server/internal/agent/sim"
	"porchlight/server/internal/logging"
	"porchlight/server/internal/routers"
	"porchlight/server/internal/servertest"
	"porchlight/server/internal/store"
	"porchlight/server/internal/wire"
)

// busyHome returns a home with a cap and some devices, and a batch in which each of them is active.
func busyHome(t testing.TB, server *servertest.Server, devices int) (*meter, []wire.UsageEntry) {
	var entries []wire.UsageEntry
	home := server.NewHome(func(config *sim.Config) {
		config.Devices = nil
		for i := range devices {
			mac := fmt.Sprintf("02:00:00:00:02:%02x", i)
			config.Devices = append(config.Devices, sim.Device{MAC: mac})
			entries = append(entries, wire.UsageEntry{MAC: mac, At: server.Now().Unix(), Rx: 1_000_000, Tx: 50_000, Ads: 2})
		}
	})
	home.Device(entries[0].MAC)
	m := &meter{Home: home, server: server, t: t}
	m.setCap(JSON{"cap": 1 << 29, "day": 1})
	m.report(entries...)
	return m, entries
}

func TestABatchIsAHandfulOfStatements(t *testing.T) {
	t.Parallel()
	server := servertest.Start(t)
	for _, devices := range []int{2, 100} {
		m, entries := busyHome(t, server, devices)
		statements := server.CountQueries(func() {
			err := server.DB.Write(logging.WithRequestID(t.Context(), "batch"), func(tx *store.Tx) error {
				router, err := routers.Lock(tx, m.Router.ID)
				if err != nil {
					return err
				}
				return server.Usage.Record(tx, router, &wire.UsageBatch{Series: "test", Number: 2, Entries: entries})
			})
			if err != nil {
				t.Fatal(err)
			}
		})
		if statements != 8 {
			t.Errorf("a batch of %d devices took %d statements, want 8", devices, statements)
		}
	}
}

// BenchmarkUsage runs on a home of 20 devices that were all busy in every hour of 60 days. The
// baseline is the least that any report costs: the router's lock and one small write.
func BenchmarkUsage(b *testing.B) {
	server := servertest.Start(b)
	server.SetClock(instant("2027-01-31T20:00:00Z"))
	m, entries := busyHome(b, server, 20)
	var past []wire.UsageEntry
	for hour := range 60 * 24 {
		for _, entry := range entries {
			entry.At -= int64(hour) * int64(time.Hour/time.Second)
			past = append(past, entry)
		}
	}
	m.report(past...)
	for _, run := range []struct {
		name string
		work func()
	}{
		{"write/baseline", func() {
			m.locked(func(tx *store.Tx, router *store.Router) error {
				return tx.Exec("UPDATE routers SET updated = updated + 1 WHERE id = ?", router.ID).Error
			})
		}},
		{"write/batch", func() { m.report(entries...) }},
		{"read/baseline", func() { m.Get("/v1/adapter/health?id=" + m.Router.ID).OK() }},
		{"read/30 days", func() { m.Get("/v1/adapter/usage?span=30&id=" + m.Router.ID).OK() }},
	} {
		b.Run(run.name, func(b *testing.B) {
			for b.Loop() {
				run.work()
			}
		})
	}
}
