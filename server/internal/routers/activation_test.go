package routers_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"porchlight/server/internal/api"
	"porchlight/server/internal/fault"
	"porchlight/server/internal/servertest"
)

type JSON = servertest.JSON

const claim = "/v1/adapter/claim"

func find(c *servertest.Client, code string) []api.FoundAdapter {
	return servertest.As[[]api.FoundAdapter](c.Get("/v2/adapter/find?code=" + code))
}

func otherThan(code string) string {
	if code == "12345" {
		return "12346"
	}
	return "12345"
}

func TestActivation(t *testing.T) {
	server := servertest.Start(t)
	owner, router := server.Owner(), server.StartRouter()
	code := router.Agent.ActivationCode()

	owner.Get("/v2/adapter/find?code=99999").Invalid("code", "10000 to 65535")
	owner.Post(claim, JSON{"id": router.ID}).Fails(404, fault.NoSuchRouter)
	if found := find(owner, otherThan(code)); len(found) != 0 {
		t.Fatalf("a wrong code found %+v", found)
	}
	if found := find(owner, code[:2]+"-"+code[2:]); len(found) != 1 || found[0].ID != router.ID || !found[0].Online {
		t.Fatalf("found %+v", found)
	}
	adapter := servertest.As[api.Adapter](owner.Post(claim, JSON{"id": router.ID, "timezone": "Asia/Calcutta"}))
	if adapter.TimeZone != "Asia/Kolkata" || adapter.Country != "IN" || !adapter.Services.Online.State {
		t.Fatalf("claimed %+v", adapter)
	}
	servertest.Eventually(t, "the router to learn of its owner", func() bool {
		return router.Agent.ActivationCode() == "" && router.Applied().Rules.TimeZone == "Asia/Kolkata"
	})
	if found := find(server.Owner(), code); len(found) != 0 {
		t.Fatal("the code worked twice")
	}
}

func TestPhoneWithAnUnknownZoneCanActivate(t *testing.T) {
	server := servertest.Start(t)
	owner, router := server.Owner(), server.StartRouter()
	find(owner, router.Agent.ActivationCode())
	if adapter := servertest.As[api.Adapter](owner.Post(claim, JSON{"id": router.ID, "timezone": "GMT+05:30"})); adapter.TimeZone != "UTC" {
		t.Fatalf("the zone is %q", adapter.TimeZone)
	}
}

func TestCodeExpiresUntilTheSetUpPageIsOpened(t *testing.T) {
	server := servertest.Start(t)
	owner, router := server.Owner(), server.StartRouter()
	code := router.Agent.ActivationCode()
	find(owner, code)
	server.Advance(31 * time.Minute)
	owner.Post(claim, JSON{"id": router.ID}).Fails(404, fault.NoSuchRouter)
	if len(find(owner, code)) != 0 {
		t.Fatal("an expired code worked")
	}
	router.Agent.RequestCode()
	servertest.Eventually(t, "a new code", func() bool { return router.Agent.ActivationCode() != "" })
	owner.Claim(router)
}

func TestOfflineRouterIsFoundAndNotClaimed(t *testing.T) {
	server := servertest.Start(t)
	owner, router := server.Owner(), server.StartRouter()
	code := router.Agent.ActivationCode()
	router.SetOffline(true)
	servertest.Eventually(t, "the router to go offline", func() bool { return !find(owner, code)[0].Online })
	owner.Post(claim, JSON{"id": router.ID}).Fails(409, fault.NeedsOnline)
}

func TestCodeGuessingIsLimited(t *testing.T) {
	server := servertest.Start(t)
	router := server.StartRouter()
	code := router.Agent.ActivationCode()
	refused := func(c *servertest.Client) {
		t.Helper()
		c.Get("/v2/adapter/find?code="+code).Fails(429, fault.TooManyAttempts)
	}
	guesser := func(address string) *servertest.Client {
		c := server.Owner()
		c.Address = address
		for range 10 {
			find(c, otherThan(code))
		}
		return c
	}

	moved := guesser("203.0.113.1")
	moved.Address = "203.0.113.200"
	refused(moved)

	guesser("203.0.113.1")
	fresh := server.Owner()
	fresh.Address = "203.0.113.1"
	refused(fresh)

	for i := range 18 {
		guesser(fmt.Sprintf("203.0.113.%d", 10+i))
	}
	refused(server.Owner())
	atHome := server.Owner()
	atHome.Address = "127.0.0.1"
	atHome.Claim(router)
}

func TestNearbyRoutersRevealLittle(t *testing.T) {
	server := servertest.Start(t)
	home, spare := server.NewHome(), server.StartRouter()
	guest := server.Owner()
	if far := servertest.As[api.NearbyRouters](guest.Post("/v1/auth/chkrouters", nil)); len(far.Routers) != 0 {
		t.Fatalf("another network sees %+v", far)
	}
	guest.Address = "127.0.0.1"
	shown := guest.Post("/v1/auth/chkrouters", nil).OK().String() + guest.Get("/v2/adapter/find").OK().String()
	if !strings.Contains(shown, "o•••@example.com") || len(find(guest, "")) != 1 {
		t.Errorf("the network sees %s", shown)
	}
	for _, hidden := range []string{home.Email, home.Router.ID, spare.ID, spare.Agent.ActivationCode()} {
		if strings.Contains(shown, hidden) {
			t.Errorf("%q is revealed in %s", hidden, shown)
		}
	}
}

func TestReplacement(t *testing.T) {
	server := servertest.Start(t)
	old, stranger := server.NewHome(), server.NewHome()
	tablet := old.Device(servertest.Tablet.MAC)
	old.Post("/v1/adapter/cfg/name", JSON{"id": old.Router.ID, "name": "Hall"}).OK()
	old.Change("/v1/device/setting", JSON{"id": tablet.ID, "service": "internet-pause", "setting": -1})
	old.Change(wifi, JSON{"id": old.Router.ID, "band": "both", "ssid": "Hall", "key": "12345678"})

	home := &servertest.Home{Client: old.Client, Router: server.StartRouter()}
	find(home.Client, home.Router.Agent.ActivationCode())
	home.Post(claim, JSON{"id": home.Router.ID, "oldid": stranger.Router.ID}).Fails(404, fault.NoSuchRouter)
	home.Post(claim, JSON{"id": home.Router.ID, "oldid": old.Router.ID}).OK()
	home.WaitForSync()

	list := servertest.As[[]api.Adapter](home.Get("/v2/adapter/list"))
	if len(list) != 1 || list[0].ID != home.Router.ID || list[0].Name != "Hall" || list[0].TimeZone != "America/New_York" {
		t.Fatalf("the account has %+v", list)
	}
	if home.Device(tablet.MAC).ID != tablet.ID || !home.Router.Blocked(tablet.MAC) || home.Router.Applied().WiFi.Band5.SSID != "Hall" {
		t.Fatalf("the new router applies %+v", home.Router.Applied())
	}
	servertest.Eventually(t, "the old router to start afresh", func() bool {
		return old.Router.Agent.RouterID() != old.Router.ID && !old.Router.Blocked(tablet.MAC)
	})
}
