//go:build lab

package lab

import (
	"fmt"
	"math"
	"testing"
	"time"
)

const megabyte = 1_000_000

// usage is what the app's chart adds up to, in megabytes.
func (h *home) usage(d *device) (down, up float64) {
	h.t.Helper()
	path := fmt.Sprintf("/v1/device/usage?id=%s&resolution=Hourly&start=%d", d.id, time.Now().Add(-3*time.Hour).Unix())
	for _, hour := range h.owner.get(path).list() {
		down, up = down+hour.at("rx").number()/megabyte, up+hour.at("tx").number()/megabyte
	}
	return down, up
}

func (h *home) mustShowUsage(d *device, wantDown, wantUp float64) {
	h.t.Helper()
	var down, up float64
	eventually(h.t, "the usage arrives", func() bool {
		down, up = h.usage(d)
		return down >= wantDown && up >= wantUp
	})
	if down > 1.05*wantDown || up > 1.05*wantUp {
		h.t.Errorf("%s shows %.1f MB down and %.1f up, want %v and %v", d.mac, down, up, wantDown, wantUp)
	}
	h.t.Logf("%s: %.2f MB down for %v, %.2f up for %v", d.mac, down, wantDown, up, wantUp)
}

func TestUsageIsCountedOnceOnTheRightDeviceAcrossCrashesAndOutages(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	h.kid.download(site4, 60*megabyte)
	h.kid.download(site6, 40*megabyte)
	h.kid.upload(site6, 30*megabyte)
	h.parent.download(site4, 10*megabyte)
	h.parent.upload(site4, 20*megabyte)
	// An agent sends usage each minute, and whenever it connects.
	h.agent.kill()
	h.startAgent()
	h.mustShowUsage(h.kid, 100, 30)
	h.mustShowUsage(h.parent, 10, 20)

	h.server.stop()
	h.kid.download(site4, 20*megabyte)
	h.rebootRouter()
	h.kid.download(site6, 20*megabyte)
	h.startServer()
	h.mustShowUsage(h.kid, 140, 30)
	if down, _ := h.usage(h.parent); math.Round(down) != 10 {
		t.Errorf("the other device now shows %.1f MB", down)
	}
}
