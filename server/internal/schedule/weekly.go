// Package schedule does the calendar arithmetic that the server and the agent must agree on:
// weekly windows such as bedtime, and monthly data cycles. All of it is wall-clock time in the
// router's zone.
package schedule

import (
	"time"
	_ "time/tzdata" // Routers have no zone database.
)

// MinutesPerDay is the length of a day on the wall clock.
const MinutesPerDay = 24 * 60

// Weekly is a set of windows that repeats every week.
type Weekly struct {
	Windows []Window `json:"windows,omitempty"`
	Shift   Shift    `json:"shift,omitzero"`
}

// Window is a stretch of one weekday. Start and End are minutes after that day's midnight, and may
// run into the next day: a night belongs to the evening that it starts on.
type Window struct {
	Day   time.Weekday `json:"day"`
	Start int          `json:"start"`
	End   int          `json:"end"`
}

// Shift moves the start of the windows of one date, written as 2006-01-02.
type Shift struct {
	Date    string `json:"date"`
	Minutes int    `json:"minutes"`
}

// Span is one occurrence of a Window. It includes Start and excludes End.
type Span struct {
	// Date is the day that the window belongs to, written as 2006-01-02.
	Date       string
	Start, End time.Time
}

// Next returns the occurrence that is running at now, or else the next one to start.
func (w Weekly) Next(now time.Time, zone *time.Location) (next Span, found bool) {
	year, month, today := now.In(zone).Date()
	// Two weeks, because a shift can swallow the only window of the first.
	for offset := -1; offset <= 14 && (!found || offset <= 1); offset++ {
		day := time.Date(year, month, today+offset, 0, 0, 0, 0, time.UTC)
		for _, window := range w.Windows {
			if window.Day != day.Weekday() {
				continue
			}
			span := w.occurrence(window, day, zone)
			usable := span.End.After(now) && span.End.After(span.Start)
			if usable && (!found || span.Start.Before(next.Start)) {
				next, found = span, true
			}
		}
	}
	return next, found
}

// Covers reports whether a window is running at now.
func (w Weekly) Covers(now time.Time, zone *time.Location) bool {
	span, found := w.Next(now, zone)
	return found && !span.Start.After(now)
}

func (w Weekly) occurrence(window Window, day time.Time, zone *time.Location) Span {
	date := day.Format(time.DateOnly)
	if w.Shift.Date == date {
		window.Start += w.Shift.Minutes
	}
	return Span{Date: date, Start: WallClock(day, window.Start, zone), End: WallClock(day, window.End, zone)}
}

// WallClock returns the instant at which clocks in zone first reach the given minutes after
// midnight of day's date. So a skipped time is reached when the clock jumps, and a repeated one the
// first time. time.Date promises neither.
func WallClock(day time.Time, minutes int, zone *time.Location) time.Time {
	year, month, date := day.Date()
	reading := time.Date(year, month, date, 0, minutes, 0, 0, time.UTC)
	offsetAt := func(t time.Time) time.Duration {
		_, seconds := t.In(zone).Zone()
		return time.Duration(seconds) * time.Second
	}
	before, after := offsetAt(reading.Add(-24*time.Hour)), offsetAt(reading.Add(24*time.Hour))
	for _, offset := range []time.Duration{before, after} {
		if instant := reading.Add(-offset); offsetAt(instant) == offset {
			return instant.In(zone)
		}
	}
	jump, _ := reading.Add(-before).In(zone).ZoneBounds()
	return jump
}
