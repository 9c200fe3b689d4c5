package schedule_test

import (
	"math/rand/v2"
	"testing"
	"time"

	"porchlight/server/internal/schedule"
	"porchlight/server/internal/zones"
)

const sixNextMorning = schedule.MinutesPerDay + 6*60

func nightly(start int) (weekly schedule.Weekly) {
	for day := range time.Weekday(7) {
		weekly.Windows = append(weekly.Windows, schedule.Window{Day: day, Start: start, End: sixNextMorning})
	}
	return weekly
}

func instant(t *testing.T, text string) time.Time {
	t.Helper()
	parsed, err := time.Parse(time.RFC3339, text)
	if err != nil {
		t.Fatal(err)
	}
	return parsed
}

func TestANightBelongsToItsEvening(t *testing.T) {
	mondayOnly := schedule.Weekly{Windows: []schedule.Window{{Day: time.Monday, Start: 20 * 60, End: sixNextMorning}}}
	for at, want := range map[string]bool{
		"2027-01-04T05:00:00Z": false, "2027-01-04T19:59:59Z": false, "2027-01-04T20:00:00Z": true,
		"2027-01-04T23:59:30Z": true, "2027-01-05T05:59:00Z": true, "2027-01-05T06:00:00Z": false,
		"2027-01-05T21:00:00Z": false,
	} {
		if got := mondayOnly.Covers(instant(t, at), time.UTC); got != want {
			t.Errorf("Monday night covers %s: %v", at, got)
		}
	}
}

func TestNightsOnWhichTheClocksChange(t *testing.T) {
	for _, row := range []struct {
		name, zone       string
		start            int
		now, from, until string
	}{
		{"a short night", "America/New_York", 21 * 60, "2027-03-13T17:00:00Z", "2027-03-14T02:00:00Z", "2027-03-14T10:00:00Z"},
		{"the night after", "America/New_York", 21 * 60, "2027-03-14T10:00:00Z", "2027-03-15T01:00:00Z", "2027-03-15T10:00:00Z"},
		{"a skipped time", "America/New_York", 26*60 + 30, "2027-03-13T17:00:00Z", "2027-03-14T07:00:00Z", "2027-03-14T10:00:00Z"},
		{"a long night", "America/New_York", 21 * 60, "2027-11-06T17:00:00Z", "2027-11-07T01:00:00Z", "2027-11-07T11:00:00Z"},
		{"a repeated time", "America/New_York", 25*60 + 30, "2027-11-06T17:00:00Z", "2027-11-07T05:30:00Z", "2027-11-07T11:00:00Z"},
		{"a skipped midnight", "America/Havana", 24 * 60, "2027-03-13T17:00:00Z", "2027-03-14T05:00:00Z", "2027-03-14T10:00:00Z"},
		{"a half-hour zone", "Asia/Kolkata", 21 * 60, "2027-01-04T09:00:00Z", "2027-01-04T15:30:00Z", "2027-01-05T00:30:00Z"},
	} {
		span, _ := nightly(row.start).Next(instant(t, row.now), zones.Location(row.zone))
		if !span.Start.Equal(instant(t, row.from)) || !span.End.Equal(instant(t, row.until)) {
			t.Errorf("%s runs from %v to %v", row.name, span.Start.UTC(), span.End.UTC())
		}
	}
}

func TestAShiftThatSwallowsTheOnlyNightLeavesNextWeeks(t *testing.T) {
	weekly := schedule.Weekly{
		Windows: []schedule.Window{{Day: time.Monday, Start: 20 * 60, End: sixNextMorning}},
		Shift:   schedule.Shift{Date: "2027-01-04", Minutes: 10 * 60},
	}
	if span, _ := weekly.Next(instant(t, "2026-12-29T12:00:00Z"), time.UTC); span.Date != "2027-01-11" {
		t.Errorf("the next night is that of %q", span.Date)
	}
	if _, found := (schedule.Weekly{}).Next(time.Now(), time.UTC); found {
		t.Error("an empty schedule has a next window")
	}
}

// The model watches a clock tick, and knows nothing of offsets: a window is open from when the clock
// first shows its start until it first shows its end.
func TestWeeklyAgreesWithWatchingTheClockInEveryZone(t *testing.T) {
	const tick = 15 * time.Minute
	random := rand.New(rand.NewPCG(2027, 3))
	for _, listed := range zones.All() {
		zone := zones.Location(listed.Name)
		for _, around := range clockChangesAndAnyDay(random, zone) {
			weekly := randomWeekly(random, around.In(zone))
			var highest time.Time
			for now := around.Add(-12 * time.Hour).Truncate(tick); now.Before(around.Add(24 * time.Hour)); now = now.Add(tick) {
				local := now.In(zone)
				reading := time.Date(local.Year(), local.Month(), local.Day(), local.Hour(), local.Minute(), 0, 0, time.UTC)
				if reading.After(highest) {
					highest = reading
				}
				if got, want := weekly.Covers(now, zone), openAt(weekly, highest); got != want {
					t.Fatalf("%s at %v: covered is %v, want %v, by %+v", listed.Name, local, got, want, weekly)
				}
				span, found := weekly.Next(now, zone)
				if !found || !span.End.After(now) || !weekly.Covers(span.Start, zone) ||
					span.Start.After(now) && weekly.Covers(span.Start.Add(-time.Second), zone) {
					t.Fatalf("%s at %v: the next window is %+v, by %+v", listed.Name, local, span, weekly)
				}
			}
		}
	}
}

func clockChangesAndAnyDay(random *rand.Rand, zone *time.Location) []time.Time {
	day := time.Date(2026, 1, 1+random.IntN(7*365), 0, 0, 0, 0, time.UTC)
	instants := []time.Time{day}
	for range 2 {
		if _, day = day.In(zone).ZoneBounds(); day.IsZero() {
			break
		}
		instants = append(instants, day)
	}
	return instants
}

// Clocks change in the small hours, so half of the windows start then.
func randomWeekly(random *rand.Rand, near time.Time) (weekly schedule.Weekly) {
	for day := range time.Weekday(7) {
		start := []int{6*60 + 15*random.IntN(96), 23*60 + 15*random.IntN(20)}[random.IntN(2)]
		if day == time.Wednesday || random.IntN(4) > 0 {
			weekly.Windows = append(weekly.Windows, schedule.Window{Day: day, Start: start, End: sixNextMorning})
		}
	}
	weekly.Shift = schedule.Shift{Date: near.AddDate(0, 0, -random.IntN(2)).Format(time.DateOnly), Minutes: 30 * random.IntN(5)}
	return weekly
}

func openAt(weekly schedule.Weekly, reading time.Time) bool {
	today := reading.Truncate(24 * time.Hour)
	for _, day := range []time.Time{today, today.AddDate(0, 0, -1)} {
		minutes, shift := int(reading.Sub(day).Minutes()), 0
		if day.Format(time.DateOnly) == weekly.Shift.Date {
			shift = weekly.Shift.Minutes
		}
		for _, window := range weekly.Windows {
			if window.Day == day.Weekday() && minutes >= window.Start+shift && minutes < window.End {
				return true
			}
		}
	}
	return false
}
