//go:build lab

package lab

import (
	"fmt"
	"testing"
	"time"
)

// moveToNight gives the router a time zone in which it is now 23:00 or a little after.
func (h *home) moveToNight() {
	h.t.Helper()
	// These zones count hours west of Greenwich.
	west := (time.Now().UTC().Hour()-23+36)%24 - 12
	h.owner.post("/v1/adapter/cfg/locale", object{"id": h.routerID, "timezone": fmt.Sprintf("Etc/GMT%+d", west)})
}

func TestAProfilesPauseAndBedtimeStopItsDevices(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	kids := h.newProfile("Kids", h.kid)
	kid, parent := h.allStreams(h.kid), h.allStreams(h.parent)
	h.pauseProfile(kids, untilResumed)
	kid.mustHaveStopped(t, parent)
	h.pauseProfile(kids, resumed)
	kid.awaitFlowing(t)

	h.moveToNight()
	h.owner.post("/v1/profile/cfg/bedtimes", object{"id": kids, "enabled": true, "school": 20 * 60, "other": 20 * 60})
	eventually(t, "the app shows the bedtime", func() bool { return h.profile(kids).at("settings", "bedtime", "enabled").isTrue() })
	kid.mustHaveStopped(t, parent)

	// A device that the server has never heard of takes the household's rules from its first packet.
	h.pauseProfile(h.listed(h.parent).at("profile").text(), untilResumed)
	h.server.kill()
	h.rebootRouter()
	if !h.kid.isCutOff() {
		t.Error("a reboot ended bedtime")
	}
	if !h.plugIn("stranger").isCutOff() {
		t.Error("a new device got round the household's pause")
	}
}
