//go:build lab

package lab

import (
	"os"
	"testing"
)

func TestDevicesAreFoundHoweverTheyJoin(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	eventually(t, "the app shows the tablet's name and address", func() bool {
		tablet := h.listed(h.kid)
		return tablet.at("name").text() == "kids-tablet" && tablet.at("ip", "ip4").text() == h.kid.ipv4 && tablet.at("online").isTrue()
	})

	for _, hostname := range []string{"小明的手机", "phone-...", "\xff\xfe\x00"} {
		h.awaitListed(h.plugIn(hostname))
	}

	// It takes no lease, and has no IPv4 address at all.
	h.kid.ip("link set eth0 address 02:00:00:00:07:fe\naddr flush dev eth0 scope global\naddr add 2001:db8:7::fe/64 dev eth0")
	h.kid.seenAs(site6)
	h.awaitListed(&device{mac: "02:00:00:00:07:fe"})

	for _, item := range h.owner.get("/v1/device/list?id=" + h.routerID).list() {
		if mac := item.at("mac").text(); mac[:14] != "02:00:00:00:07" {
			t.Errorf("%s is listed, and is not on the home network", mac)
		}
	}
}

func TestTheOutsideReachesNeitherTheSetUpPageNorTheFilter(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	// As behind an ISP's own router, where the WAN has private addresses too.
	h.internet.ip("addr add 192.168.0.1/24 dev home\nroute add 192.168.7.0/24 via %s src 192.168.0.1", routerWAN4)
	h.router.ip("addr add 192.168.0.2/24 dev wan")
	for _, url := range []string{setupURL, "http://192.168.0.2:8321/", "http://" + routerWAN4 + ":5354/"} {
		if _, err := h.internet.get(url); !os.IsTimeout(err) {
			t.Errorf("%s from the outside: got %v, want silence", url, err)
		}
	}
}

func TestGuestsTakeTheGuestRulesFromTheirFirstPacket(t *testing.T) {
	t.Parallel()
	h := newHome(t, func(h *home) { h.agentFlags = []string{"--guest", "guests"} })
	var guests string
	for _, profile := range h.owner.get("/v1/profile/list?id=" + h.routerID).list() {
		if profile.at("role").text() == "guests" {
			guests = profile.at("id").text()
		}
	}
	h.pauseProfile(guests, untilResumed)

	// The interface comes after the agent has started, as it does when the guest network is switched on.
	visitor := &device{node: newNode(t), mac: "02:00:00:00:09:02"}
	h.router.cable("guests", visitor.node, "eth0")
	h.router.ip("addr add 192.168.9.1/24 dev guests")
	visitor.ip("link set eth0 address %s\naddr add 192.168.9.2/24 dev eth0\nroute add default via 192.168.9.1", visitor.mac)
	if visitor.seenAs(site4) != "" || !h.parent.hasInternet() {
		t.Error("pausing the guests did not pause the guests alone")
	}
	h.awaitListed(visitor)
	if profile := h.listed(visitor).at("profile").text(); profile != guests {
		t.Errorf("the visitor is in profile %q, not the guests'", profile)
	}

	h.pauseProfile(guests, resumed)
	if visitor.seenAs(site4) == "" || !visitor.resolves("192.168.9.1", "a.example") {
		t.Error("the visitor has no internet")
	}
	if _, err := visitor.get("http://192.168.9.1:8321/"); !os.IsTimeout(err) {
		t.Errorf("the set-up page, from the guest network: got %v, want silence", err)
	}
}
