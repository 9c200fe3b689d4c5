//go:build lab

package lab

import (
	"fmt"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"
)

func (h *home) signInAdmin() *owner {
	h.t.Helper()
	const email, password = "admin@example.com", "a long admin password"
	h.internet.run(password+"\n", binary(h.t, "porchlight"), "admin", "create", email, "--password-stdin", "--data", h.path("server"))
	admin := &owner{home: h, client: h.owner.client}
	admin.bearer = admin.get("/v1/client/config").at("app_key").text()
	admin.bearer = admin.post("/v1/auth/login", object{"id": email, "pwd": password}).at("token").text()
	return admin
}

func TestTheAdminsCommandsReachTheRouter(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	admin, router := h.signInAdmin(), object{"adapter": h.routerID}

	h.kid.download(site4, 5*megabyte)
	h.kid.upload(site4, 5*megabyte)
	calls := func() int { return strings.Count(h.agent.log(), "kind=call-home") }
	before := calls()
	admin.post("/v1/admin/callhome", router)
	eventually(t, "the router is told to call home", func() bool { return calls() > before })
	h.mustShowUsage(h.kid, 5, 5)

	admin.post("/v1/admin/adminstate", object{"adapter": h.routerID, "state_name": "admin_log_state", "state": true})
	eventually(t, "the agent logs in detail", func() bool { return strings.Contains(h.agent.log(), "level=DEBUG") })

	admin.post("/v1/admin/echo", object{"adapter": h.routerID, "message": object{"kind": "refresh-lists"}})
	if _, err := admin.try(http.MethodPost, "/v1/admin/echo", object{"adapter": h.routerID, "message": object{"kind": "shell"}}); err == nil {
		t.Error("a command that is not in the protocol was taken")
	}

	kid, parent := h.allStreams(h.kid), h.allStreams(h.parent)
	h.pause(h.kid, untilResumed)
	paused := time.Now()
	admin.post("/v1/admin/restart", router)
	eventually(t, "the agent has started again", func() bool {
		_, since, _ := strings.Cut(h.agent.log(), "kind=restart")
		return strings.Contains(since, "set-up page is listening") && strings.Contains(since, `msg="connected`)
	})
	kid.mustHaveStoppedBy(t, paused, parent)

	h.owner.post("/v1/adapter/reset", object{"id": h.routerID, "reboot": true})
	eventually(t, "the router reboots", func() bool {
		_, err := os.Stat(h.path("rebooted"))
		return err == nil
	})
}

func TestSpeedTestMeasuresTheLineOrTheTunnel(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	provider := newProviders(h).wireGuard(1)
	h.tunnelOnlyTheKid("wireguard", object{"config": provider.dualStackFile()})
	const down, up = 20, 4
	h.internet.run("", "tc", strings.Fields(fmt.Sprintf("qdisc add dev home root tbf rate %dmbit burst 16k latency 50ms", down))...)
	h.router.run("", "tc", strings.Fields(fmt.Sprintf("qdisc add dev wan root tbf rate %dmbit burst 16k latency 50ms", up))...)

	for _, kind := range []string{"ISP", "VPN"} {
		result := h.owner.post("/v1/adapter/speedtest", object{"id": h.routerID, "type": kind})
		gotDown, gotUp := result.at("download").number(), result.at("upload").number()
		t.Logf("%s: %v Mbit/s down and %v up, on a line of %d and %d", kind, gotDown, gotUp, down, up)
		// A busy machine may fall short of the line. Nothing can beat it.
		if gotDown <= 0 || gotDown > down || gotUp <= 0 || gotUp > up || result.at("ping").number() <= 0 {
			t.Errorf("%s: got %v", kind, result.value)
		}
		var peer string
		var received, sent int64
		_, err := fmt.Sscan(h.internet.run("", "wg", "show", provider.name, "transfer"), &peer, &received, &sent)
		if err != nil || (sent > 200_000) != (kind == "VPN") {
			t.Errorf("after the %s test the tunnel has carried %d bytes (%v)", kind, sent, err)
		}
	}
}
