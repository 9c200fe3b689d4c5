package family

import (
	"time"

	"porchlight/server/internal/schedule"
	"porchlight/server/internal/settings"
)

const (
	// morning is when every bedtime ends, in minutes after midnight.
	morning     = 6 * 60
	nextMorning = schedule.MinutesPerDay + morning
)

// night runs from one morning to the next, and is seen from an instant within it.
type night struct {
	// evening is its date, at midnight UTC.
	evening      time.Time
	now, morning time.Time
}

func nightAt(now time.Time, zone *time.Location) night {
	now = now.In(zone)
	year, month, day := now.Date()
	evening := time.Date(year, month, day, 0, 0, 0, 0, time.UTC)
	if now.Before(schedule.WallClock(evening, morning, zone)) {
		evening = evening.AddDate(0, 0, -1)
	}
	return night{evening: evening, now: now, morning: schedule.WallClock(evening, nextMorning, zone)}
}

func (n night) date() string { return n.evening.Format(time.DateOnly) }

func (n night) bedtime(values settings.Values, profileID string) (Tonight, bool) {
	start, found := Bedtimes.Get(values, profileID).startOn(n.evening.Weekday())
	if !found {
		return Tonight{}, false
	}
	tonight := Tonight{Start: start}
	if shift := BedtimeDelay.Get(values, profileID); shift.Date == n.date() {
		tonight.Start, tonight.Delay = start+shift.Minutes, shift.Minutes
	}
	tonight.Started = !n.now.Before(schedule.WallClock(n.evening, tonight.Start, n.now.Location()))
	return tonight, true
}

// startAfter returns the start of a bedtime that is some minutes from now.
func (n night) startAfter(minutes int) int {
	then := n.now.Add(time.Duration(minutes) * time.Minute).Truncate(time.Minute)
	year, month, day := then.Date()
	start := int(time.Date(year, month, day, then.Hour(), then.Minute(), 0, 0, time.UTC).Sub(n.evening).Minutes())
	// A time that the clocks repeat is reached the first time, so go on to the end of the repeat.
	for start < nextMorning && schedule.WallClock(n.evening, start, then.Location()).Before(then) {
		start++
	}
	return start
}
