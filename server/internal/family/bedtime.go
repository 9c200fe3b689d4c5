package family

import (
	"context"
	"slices"
	"time"

	"porchlight/server/internal/fault"
	"porchlight/server/internal/plan"
	"porchlight/server/internal/routers"
	"porchlight/server/internal/schedule"
	"porchlight/server/internal/settings"
	"porchlight/server/internal/store"
)

const (
	noBedtime   = -1
	bedtimeStep = 5
	daysPerWeek = 7
)

// Bedtime is when a profile's internet stops each night. School and Other are minutes after
// midnight, or -1 for none on those nights. A time before 06:00 falls on the next day.
type Bedtime struct {
	Enabled bool `json:"enabled"`
	School  int  `json:"school"`
	Other   int  `json:"other"`
	// SchoolNights has one entry for each evening, Sunday's first.
	SchoolNights []bool `json:"school-nights"`
}

// A profile's weekly bedtime, and the delay of one night.
var (
	Bedtimes = settings.Define(settings.Key[Bedtime]{
		Spec: profileSpec("bedtime"), Check: checkBedtime,
		Default: Bedtime{School: 21 * 60, Other: 22 * 60, SchoolNights: []bool{false, true, true, true, true, true, false}},
	})
	BedtimeDelay = settings.Define(settings.Key[schedule.Shift]{Spec: profileSpec("bedtime-delay"), Check: checkDelay})
)

func checkBedtime(_ *store.Router, bedtime Bedtime) (_ Bedtime, err error) {
	if bedtime.School, err = checkTime("school", bedtime.School); err != nil {
		return bedtime, err
	}
	if bedtime.Other, err = checkTime("other", bedtime.Other); err != nil {
		return bedtime, err
	}
	switch {
	case len(bedtime.SchoolNights) != daysPerWeek:
		return bedtime, fault.Field("school-nights", "School nights are seven booleans, Sunday first")
	case !slices.Contains(bedtime.SchoolNights, true):
		return bedtime, fault.Field("school-nights", "Choose at least one school night")
	}
	return bedtime, nil
}

// The small hours may be written either way: 00:30 as 30 or as 1470.
func checkTime(field string, minutes int) (int, error) {
	if minutes < 0 {
		return noBedtime, nil
	}
	if minutes >= nextMorning || minutes%bedtimeStep != 0 {
		return 0, fault.Field(field, "A bedtime is minutes after midnight in steps of 5, before 6:00 AM the next day, or -1 for none")
	}
	return minutes, nil
}

func checkDelay(_ *store.Router, delay schedule.Shift) (schedule.Shift, error) {
	if _, err := time.Parse(time.DateOnly, delay.Date); err != nil && delay != (schedule.Shift{}) {
		return delay, fault.Field("date", "A delay's date is that of its evening, such as 2027-03-13")
	}
	if delay.Minutes <= -schedule.MinutesPerDay || delay.Minutes >= schedule.MinutesPerDay {
		return delay, fault.DelayOutOfBounds.For("delay")
	}
	return delay, nil
}

// startOn returns when an evening's bedtime starts, in minutes after that day began.
func (b Bedtime) startOn(evening time.Weekday) (start int, found bool) {
	start = b.Other
	if b.SchoolNights[evening] {
		start = b.School
	}
	if !b.Enabled || start < 0 {
		return 0, false
	}
	if start < morning {
		start += schedule.MinutesPerDay
	}
	return start, true
}

func nightsOf(values settings.Values, profileID string) (nights schedule.Weekly) {
	bedtime := Bedtimes.Get(values, profileID)
	for evening := range time.Weekday(daysPerWeek) {
		if start, found := bedtime.startOn(evening); found {
			nights.Windows = append(nights.Windows, schedule.Window{Day: evening, Start: start, End: nextMorning})
		}
	}
	nights.Shift = BedtimeDelay.Get(values, profileID)
	return nights
}

// BedtimeEdit changes the fields of a Bedtime that are not nil.
type BedtimeEdit struct {
	Enabled       *bool
	School, Other *int
	SchoolNights  []bool
}

func (e BedtimeEdit) on(bedtime Bedtime) Bedtime {
	if e.Enabled != nil {
		bedtime.Enabled = *e.Enabled
	}
	if e.School != nil {
		bedtime.School = *e.School
	}
	if e.Other != nil {
		bedtime.Other = *e.Other
	}
	if e.SchoolNights != nil {
		bedtime.SchoolNights = e.SchoolNights
	}
	return bedtime
}

// SetBedtime changes a profile's weekly bedtime. If that moves tonight's, its delay goes.
func (s *Service) SetBedtime(ctx context.Context, accountID, id string, edit BedtimeEdit) (routers.Change, error) {
	return s.changeProfile(ctx, accountID, id, func(home *routers.Home) ([]settings.Edit, error) {
		if err := home.Plan.Require(plan.Profiles); err != nil {
			return nil, err
		}
		edited, err := checkBedtime(home.Router, edit.on(Bedtimes.Get(home.Settings, id)))
		if err != nil {
			return nil, err
		}
		if edit.Enabled == nil && !edited.Enabled {
			return nil, fault.BedtimeNotEnabled
		}
		return s.bedtimeEdits(home, id, edit), nil
	})
}

func (s *Service) bedtimeEdits(home *routers.Home, id string, edit BedtimeEdit) []settings.Edit {
	before := Bedtimes.Get(home.Settings, id)
	after := edit.on(before)
	edits := []settings.Edit{Bedtimes.To(id, after)}
	evening := nightAt(s.Now(), home.Zone()).evening.Weekday()
	was, _ := before.startOn(evening)
	if is, _ := after.startOn(evening); is != was {
		edits = append(edits, BedtimeDelay.Reset(id))
	}
	return edits
}
