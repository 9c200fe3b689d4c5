package family_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"porchlight/server/internal/api"
	"porchlight/server/internal/fault"
	"porchlight/server/internal/routers"
	"porchlight/server/internal/servertest"
	"porchlight/server/internal/wire"
)

func TestProfileNamesAndIcons(t *testing.T) {
	h := newHousehold(t, mondayNoon)
	create := func(fields JSON) *servertest.Reply {
		fields["id"] = h.Router.ID
		return h.Post("/v1/profile/create", fields)
	}
	zoe := servertest.As[api.Profile](create(JSON{"name": " Zoë <3 🦊\n", "icon": "cat"}))
	if zoe.Name != "Zoë <3 🦊" || zoe.Icon != "cat" || zoe.System {
		t.Errorf("created %+v", zoe)
	}
	for _, taken := range []string{"KIDS ", "household", "ZOE\u0308 <3 🦊"} {
		create(JSON{"name": taken}).Fails(http.StatusConflict, fault.ProfileNameTaken)
	}
	create(JSON{"name": " "}).Invalid("name", "Profile Name is required.")
	create(JSON{"name": strings.Repeat("家", 65)}).Invalid("name", "at most 64")
	create(JSON{"icon": "javascript:"}).Invalid("icon", "/v1/profile/icons")
	create(JSON{}).OK()
	create(JSON{}).OK()

	const edit = "/v1/profile/cfg/name"
	h.Post(edit, h.ofKids(JSON{"name": "zoë <3 🦊"})).Fails(http.StatusConflict, fault.ProfileNameTaken)
	h.Post(edit, h.ofKids(JSON{"name": "KIDS"})).OK()
	system := h.Device(laptop).Profile
	h.Post(edit, JSON{"id": system, "name": "Ours"}).Fails(http.StatusConflict, fault.SystemProfileRenamed)
	h.Post(edit, JSON{"id": system, "name": "Household", "icon": "tent"}).OK()

	var got []string
	for _, profile := range h.Profiles() {
		got = append(got, profile.Name+"/"+profile.Icon)
	}
	want := []string{"KIDS/user-round", "New profile/user-round", "New profile 2/user-round", "Zoë <3 🦊/cat", "Household/tent", "Guests/users"}
	if !slices.Equal(got, want) {
		t.Errorf("the profiles are %q", got)
	}
}

func TestOnlyAnEmptyProfileOfTheOwnersIsDeleted(t *testing.T) {
	h := newHousehold(t, mondayNoon)
	h.Post("/v1/profile/delete", JSON{"id": h.Device(laptop).Profile}).Fails(http.StatusConflict, fault.SystemProfileDeleted)
	h.Post("/v1/profile/delete", h.ofKids(nil)).Fails(http.StatusConflict, fault.ProfileHasDevices)
	h.Change("/v1/device/assign", JSON{"id": h.Device(tablet).ID})
	if h.Device(tablet).Profile != h.Device(laptop).Profile {
		t.Fatal("the tablet is not back in Household")
	}
	h.Post("/v1/profile/delete", h.ofKids(nil)).OK()
	h.Post(settingPath, h.ofKids(JSON{"safesearch": true})).Fails(http.StatusNotFound, fault.NoSuchProfile)
	h.WaitForSync()
	if left := h.Router.Applied().Rules.Profiles; len(left) != 2 {
		t.Errorf("the router has %+v", left)
	}
}

func TestAMoveShowsOnlyOnceTheRouterHasMadeIt(t *testing.T) {
	h := newHousehold(t, mondayNoon)
	teens := h.NewProfile("Teens")
	move := JSON{"id": h.Device(tablet).ID, "profile": teens}
	h.Change(settingPath, h.ofKids(JSON{"internet-pause": -1}))

	h.Router.RejectNext(wire.SectionRules, "the disk is full")
	if reason := h.Rejection("/v1/device/assign", move); !strings.Contains(reason, "disk is full") {
		t.Errorf("the owner is told %q", reason)
	}
	h.WaitForSync()
	h.expectBlocked("profile")

	h.Router.Stall(wire.SectionRules, true)
	change := servertest.As[api.Change](h.Post("/v1/device/assign", move))
	if change.Status != routers.Waiting || h.Device(tablet).Profile != h.kids {
		t.Fatalf("the move is %s, and shows already", change.Status)
	}
	h.Post("/v1/profile/delete", JSON{"id": teens}).Fails(http.StatusConflict, fault.ProfileHasDevices)
	h.Router.Stall(wire.SectionRules, false)
	h.Settle(change)
	h.expectBlocked("")
	if members := servertest.As[[]api.Device](h.Get("/v1/device/list?id=" + teens)); len(members) != 1 || members[0].MAC != tablet {
		t.Errorf("Teens has %+v", members)
	}
}

func TestADeviceCannotMoveToAnotherRoutersProfile(t *testing.T) {
	h := newHousehold(t, mondayNoon)
	for _, other := range []*servertest.Home{h.Claim(h.server.StartRouter()), h.server.NewHome()} {
		h.Post("/v1/device/assign", JSON{"id": h.Device(tablet).ID, "profile": other.NewProfile("Kids")}).
			Fails(http.StatusNotFound, fault.NoSuchProfile)
	}
}

func TestEachFilterReachesTheRouter(t *testing.T) {
	h := newHousehold(t, mondayNoon)
	for filter, want := range map[string][3]bool{
		"safesearch": {true, false, false}, "youtube-restricted": {false, true, false}, "adult-block": {false, false, true},
	} {
		h.Change(settingPath, h.ofKids(JSON{filter: true}))
		applied, shown := h.appliedToKids(), h.settings()
		if want != [3]bool{applied.SafeSearch, applied.RestrictYouTube, applied.BlockAdult} ||
			want != [3]bool{shown.SafeSearch, shown.RestrictYouTube, shown.BlockAdult} {
			t.Errorf("with %s the router has %+v, and the app %+v", filter, applied, shown)
		}
		h.Change(settingPath, h.ofKids(JSON{filter: false}))
	}
}

func TestAnOfflineRouterTakesNamesButNoRules(t *testing.T) {
	h := newHousehold(t, mondayNoon)
	h.Change(bedtimesPath, h.ofKids(JSON{"enabled": true}))
	device := h.Device(tablet).ID
	h.SetOnline(false)
	for path, request := range map[string]JSON{
		settingPath: h.ofKids(JSON{"safesearch": true}), bedtimesPath: h.ofKids(JSON{"school": 1200}), delayPath: h.ofKids(JSON{"delay": 30}),
		"/v1/device/assign": {"id": device}, "/v1/device/setting": h.pauseOf(tablet, -1), "/v1/device/delete": {"id": device},
	} {
		h.Post(path, request).Fails(http.StatusConflict, fault.RouterOffline)
	}
	h.Post("/v1/device/name", JSON{"id": device, "name": "Mine"}).OK()
	h.Post("/v1/profile/create", JSON{"id": h.Router.ID}).OK()
	if shown := h.Device(tablet); shown.Online || shown.LastSeen == 0 || shown.Name != "Mine" {
		t.Errorf("the tablet is %+v", shown)
	}
}
