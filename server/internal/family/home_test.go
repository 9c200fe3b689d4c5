package family_test

import (
	"maps"
	"testing"
	"time"

	"porchlight/server/internal/api"
	"porchlight/server/internal/servertest"
	"porchlight/server/internal/wire"
)

type JSON = servertest.JSON

var tablet, laptop = servertest.Tablet.MAC, servertest.Laptop.MAC

const (
	settingPath  = "/v1/profile/cfg/setting"
	bedtimesPath = "/v1/profile/cfg/bedtimes"
	delayPath    = "/v1/profile/cfg/bedtime-delay"
)

// household is a home in New York whose tablet is in the profile Kids.
type household struct {
	*servertest.Home
	server *servertest.Server
	t      *testing.T
	kids   string
}

func newHousehold(t *testing.T, now string) *household {
	t.Helper()
	t.Parallel()
	h := &household{server: servertest.Start(t), t: t}
	h.setClock(now)
	h.Home = h.server.NewHome()
	h.kids = h.NewProfile("Kids", tablet)
	return h
}

// mondayNoon is in New York.
const mondayNoon = "2027-01-04T12:00:00-05:00"

func (h *household) instant(text string) time.Time {
	h.t.Helper()
	parsed, err := time.Parse(time.RFC3339, text)
	if err != nil {
		h.t.Fatal(err)
	}
	return parsed
}

func (h *household) setClock(text string) { h.server.SetClock(h.instant(text)) }

// ofKids is a request about the profile.
func (h *household) ofKids(fields JSON) JSON {
	request := JSON{"id": h.kids}
	maps.Copy(request, fields)
	return request
}

func (h *household) pauseOf(mac string, setting any) JSON {
	return JSON{"id": h.Device(mac).ID, "service": "internet-pause", "setting": setting}
}

func (h *household) settings() api.ProfileSettings { return h.Profile(h.kids).Settings }

// expectBlocked checks the API's reason for the tablet, which is empty for none, and then the router.
func (h *household) expectBlocked(by string) {
	h.t.Helper()
	var got string
	if blocked := h.Device(tablet).Blocked; blocked != nil {
		got = string(blocked.By)
	}
	if got != by {
		h.t.Fatalf("at %v the tablet is blocked by %q, want %q", h.server.Now(), got, by)
	}
	servertest.Eventually(h.t, "the router to agree", func() bool { return h.Router.Blocked(tablet) == (by != "") })
	if h.Router.Blocked(laptop) {
		h.t.Fatal("the laptop is blocked too")
	}
}

func (h *household) expectWindow(start, end string) {
	h.t.Helper()
	window := h.settings().Bedtime.Window
	if window == nil || window.Start != h.instant(start).Unix() || window.End != h.instant(end).Unix() {
		h.t.Fatalf("the window is %+v, want %s to %s", window, start, end)
	}
}

func (h *household) appliedToKids() wire.Profile {
	h.t.Helper()
	for _, profile := range h.Router.Applied().Rules.Profiles {
		if profile.ID == h.kids {
			return profile
		}
	}
	h.t.Fatal("the router does not know the profile")
	return wire.Profile{}
}
