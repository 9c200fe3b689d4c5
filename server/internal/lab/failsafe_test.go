//go:build lab

package lab

import (
	"net"
	"testing"

	"github.com/miekg/dns"
)

func TestADeadAgentLeavesDNSToOthersAndNoneToFilteredDevices(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	h.switchProfile(h.newProfile("Kids", h.kid), "safesearch", true)
	servers := []string{routerLAN4, routerLAN6, ispResolver}

	dot := h.internet.listen(net.JoinHostPort(ispResolver, "853")).Addr()
	h.connect(h.parent, "tcp", dot)
	if _, err := h.kid.dial(t.Context(), "tcp", dot.String()); err == nil {
		t.Error("a filtered device reached DNS over TLS")
	}

	h.agent.kill()
	for _, server := range servers {
		eventually(t, "an unfiltered device has DNS at "+server, func() bool { return h.parent.resolves(server, "a.example") })
		for _, network := range []string{"udp", "tcp"} {
			if answer, err := h.kid.ask(network, server, "www.google.com", dns.TypeA); err == nil {
				t.Errorf("a filtered device got DNS past the filter, by %s from %s: %v", network, server, answer)
			}
		}
	}

	h.startAgent()
	for _, server := range servers {
		eventually(t, "the filtered device has DNS again", func() bool { return h.kid.resolves(server, "b.example") })
	}
}
