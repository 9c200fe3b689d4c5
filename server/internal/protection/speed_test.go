package protection_test

import (
	"bytes"
	"errors"
	"net/http"
	"testing"
	"time"

	"porchlight/server/internal/api"
	"porchlight/server/internal/fault"
	"porchlight/server/internal/servertest"
	"porchlight/server/internal/wire"
)

const speedPath = "/v1/adapter/speedtest"

func TestTheLastSpeedTestOfEachLineIsKept(t *testing.T) {
	h := newHome(t)
	test := func(line string) *servertest.Reply { return h.Post(speedPath, JSON{"id": h.Router.ID, "type": line}) }
	test("fibre").Invalid("type", "ISP or VPN")
	test("VPN").Fails(http.StatusConflict, fault.VPNNotConnected)
	h.connect()
	h.awaitTunnel(tunnelUp)
	test("ISP").OK()
	isp, vpn := servertest.As[api.SpeedTest](test("isp")), servertest.As[api.SpeedTest](test("VPN"))
	// The simulated tunnel is always slower than the simulated line.
	if kept := servertest.As[[]api.SpeedTest](h.Get(speedPath + "?id=" + h.Router.ID)); len(kept) != 2 || kept[0] != isp || kept[1] != vpn ||
		vpn.Download >= isp.Download || vpn.LastRun == 0 || vpn.Ping == 0 {
		t.Errorf("measured %+v and %+v, and kept %+v", isp, vpn, kept)
	}
	for range 7 {
		test("ISP").OK()
	}
	test("ISP").Fails(http.StatusTooManyRequests, fault.TooManyAttempts)
	h.SetOnline(false)
	test("ISP").Fails(http.StatusConflict, fault.SpeedTestNeedsOnline)
}

func TestRoutersMeasureAgainstTheServer(t *testing.T) {
	h := newHome(t)
	router := h.WithToken(h.server.Keys.Sign("router", h.Router.ID))
	if got := len(router.Get(wire.SpeedPath + "?bytes=3000001").OK().Body); got != 3_000_001 {
		t.Errorf("downloaded %d bytes", got)
	}
	router.Post(wire.SpeedPath+"?bytes=3000000", bytes.NewReader(make([]byte, 3_000_000))).OK()
	router.Post(wire.SpeedPath+"?bytes=11", bytes.NewReader(make([]byte, 10))).Invalid("bytes", "shorter")
	router.Get(wire.SpeedPath+"?bytes=999999999").Invalid("bytes", "up to")
	unclaimed := h.WithToken(h.server.Keys.Sign("router", h.server.StartRouter().ID))
	unclaimed.Get(wire.SpeedPath+"?bytes=1").Fails(http.StatusNotFound, fault.NoSuchRouter)

	spend := func() error { return h.server.Protection.SpendSpeedBytes(t.Context(), h.Router.ID, 7<<30) }
	if first, second := spend(), spend(); first != nil || !errors.Is(second, fault.TooManyAttempts) {
		t.Errorf("spending 14 GB in an hour gave %v, then %v", first, second)
	}
	if h.server.Advance(time.Hour); spend() != nil {
		t.Error("the budget did not return")
	}
}
