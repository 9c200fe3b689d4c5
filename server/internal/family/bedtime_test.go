package family_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"porchlight/server/internal/fault"
)

func TestBedtimeBlocksOnItsNightsAlone(t *testing.T) {
	h := newHousehold(t, "2027-01-04T05:00:00-05:00")
	first := h.settings().Bedtime
	if first.Enabled || !slices.Equal(first.SchoolNights, []bool{false, true, true, true, true, true, false}) {
		t.Fatalf("a new profile's bedtime is %+v", first)
	}
	if reply := h.Get("/v1/profile/list?id=" + h.kids); !strings.Contains(string(reply.Body), `"window":null`) {
		t.Fatal(reply)
	}
	h.Change(bedtimesPath, h.ofKids(JSON{
		"enabled": true, "school": 20 * 60, "other": -1, "school-nights": []bool{false, true, false, false, false, false, false},
	}))
	h.expectBlocked("")
	h.Post(delayPath, h.ofKids(JSON{"delay": 30})).Fails(http.StatusConflict, fault.BedtimeNotSet)

	for _, at := range []string{"2027-01-04T23:59:30-05:00", "2027-01-05T05:55:00-05:00"} {
		h.setClock(at)
		h.expectBlocked("bedtime")
		h.expectWindow("2027-01-04T20:00:00-05:00", "2027-01-05T06:00:00-05:00")
	}
	h.setClock("2027-01-05T06:00:00-05:00")
	h.expectBlocked("")
	h.expectWindow("2027-01-11T20:00:00-05:00", "2027-01-12T06:00:00-05:00")
}

func TestBedtimeFollowsTheRoutersZoneAndTheSmallHours(t *testing.T) {
	h := newHousehold(t, "2027-01-04T09:00:00Z")
	h.Change("/v1/adapter/cfg/locale", JSON{"id": h.Router.ID, "timezone": "Asia/Kolkata"})
	h.Change(settingPath, h.ofKids(JSON{"bedtime": true}))
	h.expectWindow("2027-01-04T15:30:00Z", "2027-01-05T00:30:00Z")
	for _, halfPastMidnight := range []int{30, 1470} {
		h.Change(bedtimesPath, h.ofKids(JSON{"school": halfPastMidnight}))
		h.expectWindow("2027-01-05T00:30:00+05:30", "2027-01-05T06:00:00+05:30")
		if bedtime := h.settings().Bedtime; bedtime.School != halfPastMidnight || bedtime.Other != 22*60 {
			t.Errorf("the bedtime is stored as %+v", bedtime)
		}
	}
}

func TestADelayLastsOneNight(t *testing.T) {
	h := newHousehold(t, mondayNoon)
	const morning = "2027-01-05T06:00:00-05:00"
	h.Change(bedtimesPath, h.ofKids(JSON{"enabled": true}))
	for _, step := range []struct {
		request JSON
		delay   int
		start   string
	}{
		{JSON{"delay": 30}, 30, "2027-01-04T21:30:00-05:00"},
		{JSON{"add": 30}, 60, "2027-01-04T22:00:00-05:00"},
		{JSON{"delay": 0}, 0, "2027-01-04T21:00:00-05:00"},
		{JSON{"add": -30}, -30, "2027-01-04T20:30:00-05:00"},
	} {
		h.Change(delayPath, h.ofKids(step.request))
		h.expectWindow(step.start, morning)
		if got := h.settings().BedtimeDelay; got != step.delay {
			t.Fatalf("after %v the delay is %d", step.request, got)
		}
	}

	h.setClock("2027-01-05T00:10:00-05:00")
	h.expectBlocked("bedtime")
	h.Change(delayPath, h.ofKids(JSON{"add": 30}))
	h.expectBlocked("")
	h.expectWindow("2027-01-05T00:40:00-05:00", morning)
	h.setClock("2027-01-05T00:40:00-05:00")
	h.expectBlocked("bedtime")

	h.setClock("2027-01-05T05:31:00-05:00")
	h.Post(delayPath, h.ofKids(JSON{"add": 30})).Invalid("delay", "6:00 AM")
	h.setClock(morning)
	h.expectWindow("2027-01-05T21:00:00-05:00", "2027-01-06T06:00:00-05:00")
	if got := h.settings().BedtimeDelay; got != 0 {
		t.Errorf("the next night has a delay of %d", got)
	}
}

func TestThirtyMoreMinutesWhileTheClocksChange(t *testing.T) {
	h := newHousehold(t, "2027-03-14T01:45:00-05:00")
	h.Change(bedtimesPath, h.ofKids(JSON{"enabled": true}))
	h.Change(delayPath, h.ofKids(JSON{"add": 30}))
	h.expectWindow("2027-03-14T03:15:00-04:00", "2027-03-14T06:00:00-04:00")

	h = &household{server: h.server, t: t}
	h.setClock("2027-11-07T01:45:00-04:00")
	h.Home = h.server.NewHome()
	h.kids = h.NewProfile("Kids", tablet)
	h.Change(bedtimesPath, h.ofKids(JSON{"enabled": true}))
	h.Change(delayPath, h.ofKids(JSON{"add": 30}))
	// No reading of the clock names the second 01:15, so the first after the repeat stands in.
	h.expectWindow("2027-11-07T02:00:00-05:00", "2027-11-07T06:00:00-05:00")
}

func TestADelayGoesWhenTonightsTimeChanges(t *testing.T) {
	h := newHousehold(t, mondayNoon)
	h.Change(bedtimesPath, h.ofKids(JSON{"enabled": true}))
	h.Change(delayPath, h.ofKids(JSON{"delay": 30}))
	h.Change(bedtimesPath, h.ofKids(JSON{"other": 23 * 60}))
	h.expectWindow("2027-01-04T21:30:00-05:00", "2027-01-05T06:00:00-05:00")
	h.Change(bedtimesPath, h.ofKids(JSON{"school": 20 * 60}))
	h.expectWindow("2027-01-04T20:00:00-05:00", "2027-01-05T06:00:00-05:00")
}

func TestBadBedtimesAreRefused(t *testing.T) {
	h := newHousehold(t, mondayNoon)
	h.Post(delayPath, h.ofKids(JSON{"delay": 30})).Fails(http.StatusConflict, fault.BedtimeNotEnabled)
	h.Post(bedtimesPath, h.ofKids(JSON{"school": 1200})).Fails(http.StatusConflict, fault.BedtimeNotEnabled)
	h.Change(bedtimesPath, h.ofKids(JSON{"enabled": true}))

	h.Post(bedtimesPath, h.ofKids(JSON{"school": 1800})).Invalid("school", "before 6:00 AM")
	h.Post(bedtimesPath, h.ofKids(JSON{"other": 1261})).Invalid("other", "steps of 5")
	h.Post(bedtimesPath, h.ofKids(JSON{"school-nights": make([]bool, 7)})).Invalid("school-nights", "at least one")
	for _, nights := range [][]bool{{}, {true}, make([]bool, 8)} {
		h.Post(bedtimesPath, h.ofKids(JSON{"school-nights": nights})).Invalid("school-nights", "seven")
	}
	for _, delay := range []int64{9 * 60, -15*60 - 1, 1<<63 - 1, -1 << 63} {
		h.Post(delayPath, h.ofKids(JSON{"delay": delay})).Invalid("delay", "")
	}
	h.Post(delayPath, h.ofKids(nil)).Invalid("delay", "either")
	h.Post(delayPath, h.ofKids(JSON{"delay": 30, "add": 30})).Invalid("delay", "either")
	h.expectWindow("2027-01-04T21:00:00-05:00", "2027-01-05T06:00:00-05:00")

	h.Change(delayPath, h.ofKids(JSON{"delay": 9*60 - 1}))
	h.expectWindow("2027-01-05T05:59:00-05:00", "2027-01-05T06:00:00-05:00")
}
