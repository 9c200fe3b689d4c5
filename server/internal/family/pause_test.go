package family_test

import (
	"net/http"
	"testing"
	"time"

	"porchlight/server/internal/fault"
	"porchlight/server/internal/plan"
	"porchlight/server/internal/routers"
	"porchlight/server/internal/store"
)

func TestTheLongestCauseIsNamedUntilEachRunsOut(t *testing.T) {
	h := newHousehold(t, "2027-01-04T20:00:00-05:00")
	h.Change(settingPath, h.ofKids(JSON{"internet-pause": 1800, "bedtime": true}))
	h.expectBlocked("profile")
	if left := h.Device(tablet).Blocked.MinutesLeft; left != 30 {
		t.Errorf("%d minutes are left", left)
	}
	h.Change("/v1/device/setting", h.pauseOf(tablet, 2*3600))
	h.expectBlocked("device")
	h.server.Advance(90 * time.Minute)
	h.expectBlocked("bedtime")
	if pause := h.settings().Pause; pause != 0 {
		t.Errorf("a pause that has run out reads as %d", pause)
	}
	h.Change(settingPath, h.ofKids(JSON{"internet-pause": -1}))
	h.expectBlocked("profile")
	h.server.Advance(12 * time.Hour)
	h.expectBlocked("profile")
	h.Change(settingPath, h.ofKids(JSON{"internet-pause": 0}))
	h.expectBlocked("")
}

func TestAPauseUntilMorningEndsAtSixInTheRoutersZone(t *testing.T) {
	h := newHousehold(t, "2027-03-13T05:00:00-05:00")
	for _, step := range [][2]string{
		{"2027-03-13T05:00:00-05:00", "2027-03-13T06:00:00-05:00"},
		{"2027-03-13T06:00:00-05:00", "2027-03-14T06:00:00-04:00"},
	} {
		h.setClock(step[0])
		h.Change("/v1/device/setting", h.pauseOf(tablet, "morning"))
		h.Change(settingPath, h.ofKids(JSON{"internet-pause": "morning"}))
		if want := h.instant(step[1]).Unix(); int64(h.Device(tablet).Config.Pause.State) != want || int64(h.settings().Pause) != want {
			t.Errorf("from %s the pauses do not end at %s", step[0], step[1])
		}
	}
}

func TestBadSettingsAreRefused(t *testing.T) {
	h := newHousehold(t, mondayNoon)
	for _, bad := range []any{-2, 1.5, 1e18, "soon", true, JSON{}, []int{1}} {
		h.Post("/v1/device/setting", h.pauseOf(tablet, bad)).Invalid("setting", "A pause is")
		h.Post(settingPath, h.ofKids(JSON{"internet-pause": bad})).Invalid("internet-pause", "A pause is")
	}
	h.Post("/v1/device/setting", JSON{"id": h.Device(tablet).ID, "service": "vpn", "setting": 1}).Invalid("setting", "true or false")
	h.Post(settingPath, h.ofKids(JSON{"safe-search": true})).Invalid("setting", "safesearch")
	h.expectBlocked("")
}

func TestALapsedPlanLiftsPausesAndKeepsFilters(t *testing.T) {
	h := newHousehold(t, "2027-01-04T22:00:00-05:00")
	grant := func(granted plan.Plan) {
		err := h.server.DB.Write(t.Context(), func(tx *store.Tx) error {
			router, err := routers.Lock(tx, h.Router.ID)
			if err != nil {
				return err
			}
			h.server.Routers.Billing = true
			return h.server.Routers.SetPlan(tx, router, granted)
		})
		if err != nil {
			t.Fatal(err)
		}
		h.WaitForSync()
	}
	h.Change(settingPath, h.ofKids(JSON{"bedtime": true, "internet-pause": 60, "safesearch": true, "adult-block": true}))
	device := h.Device(tablet).ID

	grant(plan.Plan{})
	h.expectBlocked("")
	h.Change(settingPath, h.ofKids(JSON{"safesearch": false}))
	if applied := h.appliedToKids(); applied.SafeSearch || !applied.BlockAdult {
		t.Errorf("the router has %+v", applied)
	}
	for path, request := range map[string]JSON{
		settingPath: h.ofKids(JSON{"safesearch": true}), bedtimesPath: h.ofKids(JSON{"school": 1200}),
		delayPath: h.ofKids(JSON{"delay": 30}), "/v1/profile/cfg/name": h.ofKids(JSON{"name": "Teens"}),
		"/v1/profile/delete": h.ofKids(nil), "/v1/profile/create": {"id": h.Router.ID}, "/v1/device/assign": {"id": device},
	} {
		h.Post(path, request).Fails(http.StatusPaymentRequired, fault.PlanLacksProfiles)
	}
	for path, request := range map[string]JSON{
		"/v1/device/setting": h.pauseOf(tablet, -1), "/v1/device/name": {"id": device, "name": "Mine"}, "/v1/device/delete": {"id": device},
	} {
		h.Post(path, request).Fails(http.StatusPaymentRequired, fault.PlanLacksDevices)
	}

	grant(plan.Unlimited)
	h.expectBlocked("bedtime")
}
