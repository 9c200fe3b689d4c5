package api_test

import (
	"net/http"
	"testing"
	"time"

	"porchlight/server/internal/agent/sim"
	"porchlight/server/internal/servertest"
	"porchlight/server/internal/wire"
)

func TestPollIsAnsweredFromItsTagUntilSomethingChanges(t *testing.T) {
	server := servertest.Start(t)
	// Just after a quarter of an hour, so that the tag does not turn by itself.
	server.SetClock(time.Now().Truncate(15 * time.Minute).Add(15 * time.Minute))
	home, stranger := server.NewHome(), server.NewHome()
	id := home.Router.ID
	var tag string
	poll := func(token string) int {
		request, _ := http.NewRequest(http.MethodGet, server.URL+"/v2/adapter/list", nil)
		request.Header.Set("Authorization", "Bearer "+token)
		request.Header.Set("If-None-Match", tag)
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			t.Fatal(err)
		}
		defer response.Body.Close()
		if token == home.Token && response.StatusCode == http.StatusOK {
			tag = response.Header.Get("Etag")
		}
		return response.StatusCode
	}
	settle := func() {
		home.WaitForSync()
		servertest.Eventually(t, "a 304", func() bool { return poll(home.Token) == http.StatusNotModified })
	}

	for _, step := range []struct {
		name   string
		change func()
	}{
		{"a new name", func() { home.Post("/v1/adapter/cfg/name", JSON{"id": id, "name": "Attic"}).OK() }},
		{"a router's setting", func() { home.Change("/v1/adapter/cfg/locale", JSON{"id": id, "timezone": "UTC"}) }},
		{"a server's setting", func() { home.Change("/v1/adapter/cfg/datacap", JSON{"id": id, "cap": 1024}) }},
		{"the same again at once", func() { home.Change("/v1/adapter/cfg/datacap", JSON{"id": id, "cap": 2048}) }},
		{"a new device", func() { home.Router.Join(sim.Device{MAC: "02:00:00:00:99:99"}) }},
		{"a new status", func() { home.Router.SetFirmware(wire.Firmware{ManualReboot: true}) }},
		{"going offline", func() { home.SetOnline(false) }},
		{"a second router", func() { home.Claim(server.StartRouter()) }},
		{"the clock", func() { server.Advance(15 * time.Minute) }},
	} {
		settle()
		step.change()
		servertest.Eventually(t, "the poll to show "+step.name, func() bool { return poll(home.Token) == http.StatusOK })
	}

	settle()
	if status := poll(stranger.Token); status != http.StatusOK {
		t.Errorf("another owner's poll with this tag answered %d", status)
	}
	home.Post("/v1/auth/logout", nil).OK()
	if status := poll(home.Token); status != http.StatusUnauthorized {
		t.Errorf("an ended session's poll answered %d", status)
	}
}
