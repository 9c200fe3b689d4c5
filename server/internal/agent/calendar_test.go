package agent_test

import (
	"testing"
	"time"

	"porchlight/server/internal/schedule"
	"porchlight/server/internal/wire"
)

// bedtime puts the tablet and all new guests to bed at 20:00 on Mondays in Kolkata: 14:30 to 00:30 UTC.
func bedtime() wire.State {
	night := schedule.Weekly{Windows: []schedule.Window{{Day: time.Monday, Start: 20 * 60, End: 30 * 60}}}
	return wire.State{Claimed: true, Rules: wire.Rules{
		TimeZone: "Asia/Kolkata",
		Profiles: []wire.Profile{{ID: "kids", Blocked: night}, {ID: "household"}},
		Devices:  []wire.Device{{MAC: tablet, Policy: wire.Policy{Profile: "kids"}}},
		NewGuest: wire.Policy{Profile: "kids"}, NewDevice: wire.Policy{Profile: "household"},
	}}
}

func TestBedtimeStartsAndEndsWithTheServerGoneAcrossAReboot(t *testing.T) {
	t.Parallel()
	b := newBench(t, "2027-01-04T14:29:59Z")
	b.answer().put(1, bedtime())
	if b.router.Blocked(tablet) {
		t.Fatal("bedtime began a second early")
	}
	b.router.SetOffline(true)
	b.setClocks("2027-01-04T14:30:00Z")
	b.awaitBlocked(tablet, true)
	if b.router.Blocked(laptop) {
		t.Error("a new device of the household went to bed with the kids")
	}

	b.setClocks("2027-01-05T00:29:59Z")
	b.boot(offline)
	b.awaitBlocked(tablet, true)
	b.setClocks("2027-01-05T00:30:00Z")
	b.awaitBlocked(tablet, false)
}

func TestTimedPauseEndsByItself(t *testing.T) {
	t.Parallel()
	b := newBench(t, monday)
	b.answer().put(1, pausing(wire.Pause(instant(monday).Unix()+3600)))
	b.boot(offline)
	b.awaitBlocked(tablet, true)
	b.routerClock.Add(3600)
	b.awaitBlocked(tablet, false)
}

func TestAStaleClockGivesWayToTheDiskAndThenToTheServer(t *testing.T) {
	t.Parallel()
	b := newBench(t, "2027-01-04T15:00:00Z")
	b.answer().put(1, bedtime())

	// Pulling the plug at bedtime, with the router waking up at noon last summer, does not end it.
	b.routerClock.Store(instant("2026-07-01T06:30:00Z").Unix())
	b.boot(offline)
	b.awaitBlocked(tablet, true)

	b.serverClock.Store(instant("2027-01-05T08:00:00Z").Unix())
	b.router.SetOffline(false)
	b.awaitBlocked(tablet, false)
}
