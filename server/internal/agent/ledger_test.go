package agent

import (
	"log/slog"
	"testing"
	"time"

	"porchlight/server/internal/wire"
)

// meter is a System that only counts.
type meter struct {
	System
	usage []wire.UsageEntry
}

func (m *meter) TakeUsage() (taken []wire.UsageEntry) {
	taken, m.usage = m.usage, nil
	return taken
}

func meteredLedger(t *testing.T, now *time.Time) (*ledger, *meter) {
	system := new(meter)
	return openLedger(&Host{
		Log: slog.New(slog.DiscardHandler), StateDir: t.TempDir(),
		agent: &Agent{config: Config{System: system}}, clock: newClock(func() time.Time { return *now }, time.Time{}),
	}), system
}

func TestUsageCountedUnderAStaleClockIsRedated(t *testing.T) {
	now := time.Date(2026, 7, 1, 6, 30, 0, 0, time.UTC)
	ledger, system := meteredLedger(t, &now)
	system.usage = []wire.UsageEntry{{MAC: "a", Rx: 5}}
	ledger.collect()

	now = now.Add(time.Hour)
	truth := time.Date(2027, 1, 4, 13, 0, 0, 0, time.UTC)
	ledger.host.clock.set(truth)
	ledger.collect()
	if entry := ledger.takeDue().Entries[0]; entry.At != truth.Add(-time.Hour).Unix() || entry.Rx != 5 {
		t.Errorf("got %+v, dated %v", entry, time.Unix(entry.At, 0).UTC())
	}
}

func TestAnEndlessOutageKeepsTheNewestUsage(t *testing.T) {
	now := time.Now()
	ledger, system := meteredLedger(t, &now)
	const quarters = maxKeptEntries + 2*maxBatchEntries
	for i := range int64(quarters) {
		system.usage = append(system.usage, wire.UsageEntry{MAC: "a", At: (i + 1) * wire.UsageBucketSeconds, Rx: 1})
	}
	ledger.collect()
	ledger.save()
	kept := openLedger(ledger.host).batches
	last := kept[len(kept)-1].Batch.Entries
	if len(kept)*maxBatchEntries != maxKeptEntries || last[len(last)-1].At != quarters*wire.UsageBucketSeconds {
		t.Errorf("kept %d batches, ending at %d", len(kept), last[len(last)-1].At)
	}
}
