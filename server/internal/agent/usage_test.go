package agent_test

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"porchlight/server/internal/wire"
)

func TestABatchIsSentUnchangedUntilItIsAcknowledged(t *testing.T) {
	t.Parallel()
	b := newBench(t, "2027-01-04T12:07:00Z")
	c := b.answer()
	b.router.AddUsage(wire.UsageEntry{MAC: tablet, Rx: 3_000_000_000, Ads: 2})
	first := c.usage()
	want := []wire.UsageEntry{{MAC: tablet, At: instant(monday).Unix(), Rx: 3_000_000_000, Ads: 2}}
	if !reflect.DeepEqual(first.Entries, want) {
		t.Fatalf("got %+v", first)
	}

	b.router.AddUsage(wire.UsageEntry{MAC: tablet, Rx: 400})
	c.hangUp()
	if again := b.answer().usage(); !reflect.DeepEqual(again, first) {
		t.Fatalf("after a reconnection: %+v", again)
	}

	b.boot()
	c = b.answer()
	b.router.AddUsage(wire.UsageEntry{MAC: tablet, Rx: 1000})
	var got []string
	for range 3 {
		batch := c.usage()
		got = append(got, fmt.Sprint(batch.Series == first.Series, batch.Number, batch.Entries[0].Rx))
		c.acknowledge(batch)
	}
	if fmt.Sprint(got) != "[true 1 3000000000 true 2 400 false 1 1000]" {
		t.Errorf("after a reboot: %v", got)
	}
	if left, _ := os.ReadDir(filepath.Join(b.stateDir, "usage")); len(left) > 0 {
		t.Errorf("acknowledged batches are still on disk: %v", left)
	}
}

func TestALongOutageArrivesWholeInMessagesThatFit(t *testing.T) {
	t.Parallel()
	b := newBench(t, monday)
	c := b.answer()
	const quarters, bytes = 9000, int64(1) << 40
	for i := range int64(quarters) {
		at := instant(monday).Unix() - i*wire.UsageBucketSeconds
		b.router.AddUsage(wire.UsageEntry{MAC: tablet, At: at, Rx: bytes, Tx: bytes, Ads: bytes, Threats: bytes})
	}
	var total int64
	for total < quarters*bytes {
		batch := c.usage()
		for _, entry := range batch.Entries {
			total += entry.Rx
		}
		c.acknowledge(batch)
	}
	if total != quarters*bytes {
		t.Errorf("got %d bytes", total)
	}
}
