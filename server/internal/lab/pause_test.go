//go:build lab

package lab

import (
	"net"
	"strings"
	"testing"
	"time"
)

func TestPauseStopsRunningStreamsBeforeTheAppShowsIt(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	kid, parent := h.allStreams(h.kid), h.allStreams(h.parent)

	h.pause(h.kid, untilResumed)
	kid.mustHaveStopped(t, parent)
	if !h.kid.isCutOff() {
		t.Error("a paused device opened a new connection")
	}
	printer := h.parent.listen(net.JoinHostPort(h.parent.ipv4, "631"))
	h.connect(h.kid, "tcp", printer.Addr())

	h.kid.ip("addr flush dev eth0 scope global\naddr add 192.168.7.99/24 dev eth0\naddr add 2001:db8:7::99/64 dev eth0\nroute add default via %s", routerLAN4)
	if !h.kid.isCutOff() {
		t.Error("new addresses got round the pause")
	}
	h.kid.ip("addr add %s/24 dev eth0\naddr add %s/64 dev eth0", h.kid.ipv4, h.kid.ipv6)

	h.pause(h.kid, resumed)
	if !h.kid.hasInternet() {
		t.Error("the device had no internet when the app showed it resumed")
	}
	kid.awaitFlowing(t)
}

func TestPauseStopsStreamsOlderThanTheAgent(t *testing.T) {
	t.Parallel()
	var kid streams
	h := newHome(t, func(h *home) { kid = h.allStreams(h.kid) })
	parent := h.allStreams(h.parent)
	kid.awaitFlowing(t)
	h.pause(h.kid, untilResumed)
	kid.mustHaveStopped(t, parent)
}

func TestRulesOutlastTheAgentTheTableAndTheServer(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	kid, parent := h.allStreams(h.kid), h.allStreams(h.parent)
	h.pause(h.kid, untilResumed)
	paused := time.Now()
	h.server.kill()

	h.agent.kill()
	kid.mustHaveStoppedBy(t, paused, parent)
	eventually(t, "the dead agent's heartbeat runs out", func() bool {
		return !strings.Contains(h.router.run("", "nft", "list ruleset"), "53 timeout")
	})
	h.startAgent()
	h.awaitRules()
	kid.mustHaveStoppedBy(t, paused, parent)

	for _, damage := range []string{"delete table inet porchlight", "flush table inet porchlight", "flush chain inet porchlight outbound"} {
		h.router.run("", "nft", damage)
		eventually(t, "the agent mends: "+damage, h.kid.isCutOff)
		kid.mustHaveStopped(t, parent)
	}

	h.rebootRouter()
	kid.mustHaveStopped(t, parent)
}

func TestTimedPauseEndsWithTheServerGoneAndARebootBetween(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	kid, parent := h.allStreams(h.kid), h.allStreams(h.parent)
	h.pause(h.kid, 12)
	ends := time.Unix(int64(h.listed(h.kid).at("cfg", "internet-pause", "state").number()), 0)
	kid.mustHaveStopped(t, parent)
	h.server.kill()
	h.rebootRouter()

	eventually(t, "the pause ends", h.kid.hasInternet)
	if early := time.Until(ends); early > 0 {
		t.Errorf("the pause ended %v early", early)
	}
}
