package schedule_test

import (
	"math/rand/v2"
	"testing"
	"time"

	"porchlight/server/internal/schedule"
	"porchlight/server/internal/zones"
)

func TestCyclesOfDay31StartOnTheLastDayOfShortMonths(t *testing.T) {
	date := schedule.DateOf(time.Date(2026, 2, 10, 12, 0, 0, 0, time.UTC), time.UTC)
	for _, want := range []string{"2026-01-31", "2026-02-28", "2026-03-31", "2026-04-30"} {
		cycle := schedule.CycleOf(date, 31)
		if cycle.Start.String() != want {
			t.Fatalf("a cycle starts on %s, want %s", cycle.Start, want)
		}
		date = cycle.End
	}
}

// awkwardInstants returns random instants of 2026 to 2032, and instants around each change of the clocks.
func awkwardInstants(random *rand.Rand, zone *time.Location) []time.Time {
	first := time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)
	var instants []time.Time
	for range 30 {
		instants = append(instants, first.Add(time.Duration(random.Int64N(7*365*86400))*time.Second))
	}
	change := first
	for range 4 {
		if _, change = change.In(zone).ZoneBounds(); change.IsZero() {
			break
		}
		for quarter := -5; quarter <= 5; quarter++ {
			instants = append(instants, change.Add(time.Duration(quarter)*15*time.Minute))
		}
	}
	return instants
}

func TestCyclesTileTimeInEveryZone(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 31))
	for _, listed := range zones.All() {
		zone := zones.Location(listed.Name)
		for _, now := range awkwardInstants(random, zone) {
			day := 1 + random.IntN(31)
			cycle := schedule.CycleOf(schedule.DateOf(now, zone), day)
			start, end := cycle.Start.Start(zone), cycle.End.Start(zone)
			lastOfMonth := time.Date(start.Year(), start.Month()+1, 0, 0, 0, 0, 0, time.UTC).Day()
			for property, holds := range map[string]bool{
				"holds the instant":              !now.Before(start) && now.Before(end),
				"lasts 28 to 31 days":            cycle.End-cycle.Start >= 28 && cycle.End-cycle.Start <= 31,
				"starts on the chosen day":       start.Day() == min(day, lastOfMonth),
				"starts as that day does":        start.Add(-time.Second).Day() != start.Day(),
				"holds its own last second":      schedule.CycleOf(schedule.DateOf(end.Add(-time.Second), zone), day) == cycle,
				"ends where the next one starts": schedule.CycleOf(schedule.DateOf(end, zone), day).Start == cycle.End,
			} {
				if !holds {
					t.Fatalf("%s at %s, day %d: it is not true that %s to %s %s", listed.Name, now, day, start, end, property)
				}
			}
		}
	}
}

func TestHoursLieWithinDaysInEveryZone(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 60))
	for _, listed := range zones.All() {
		zone := zones.Location(listed.Name)
		for _, now := range awkwardInstants(random, zone) {
			start := schedule.HourStart(now, zone)
			midnight := schedule.DateOf(now, zone).Start(zone)
			for property, holds := range map[string]bool{
				"began within the last hour":    !start.After(now) && now.Sub(start) < time.Hour,
				"reads the same on the clock":   start.Hour() == now.In(zone).Hour(),
				"starts on a quarter hour":      start.Unix()%900 == 0,
				"is the start of itself":        schedule.HourStart(start, zone).Equal(start),
				"is on the same day":            schedule.DateOf(start, zone) == schedule.DateOf(now, zone),
				"has a day that starts an hour": schedule.HourStart(midnight, zone).Equal(midnight),
			} {
				if !holds {
					t.Fatalf("%s at %s: it is not true that the hour of %s %s", listed.Name, now, start, property)
				}
			}
		}
	}
}
