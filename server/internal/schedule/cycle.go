package schedule

import "time"

const secondsPerDay = MinutesPerDay * 60

// Date is a day of the calendar, counted from 1970-01-01. It belongs to no zone.
type Date int64

// DateOf returns the day that an instant belongs to. Where clocks go back across midnight, the
// repeated time belongs to the new day, so that every day is one unbroken stretch.
func DateOf(instant time.Time, zone *time.Location) Date {
	date := civil(instant.In(zone).Date())
	if !instant.Before((date + 1).Start(zone)) {
		return date + 1
	}
	return date
}

func civil(year int, month time.Month, day int) Date {
	return Date(time.Date(year, month, day, 0, 0, 0, 0, time.UTC).Unix() / secondsPerDay)
}

// Start returns the first instant of the day in a zone.
func (d Date) Start(zone *time.Location) time.Time { return WallClock(d.utc(), 0, zone) }

// String writes the date as 2006-01-02.
func (d Date) String() string { return d.utc().Format(time.DateOnly) }

func (d Date) utc() time.Time { return time.Unix(int64(d)*secondsPerDay, 0).UTC() }

// HourStart returns when the hour on a zone's clocks began. A change of the clocks begins an hour.
func HourStart(instant time.Time, zone *time.Location) time.Time {
	local := instant.In(zone)
	_, offset := local.Zone()
	shift := time.Duration(offset) * time.Second
	start := local.Add(shift).Truncate(time.Hour).Add(-shift)
	if _, then := start.Zone(); then != offset {
		start, _ = local.ZoneBounds()
	}
	return start
}

// Cycle is one month of a data plan. End is the first day of the next.
type Cycle struct{ Start, End Date }

// CycleOf returns the cycle that holds a date, for a plan that starts on a day of the month. A month
// that is too short for that day starts on its last.
func CycleOf(date Date, startDay int) Cycle {
	year, month, _ := date.utc().Date()
	startIn := func(month time.Month) Date { return min(civil(year, month, startDay), civil(year, month+1, 0)) }
	if date < startIn(month) {
		month--
	}
	return Cycle{Start: startIn(month), End: startIn(month + 1)}
}
