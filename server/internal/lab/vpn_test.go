//go:build lab

package lab

import (
	"crypto/rand"
	"encoding/json"
	"io"
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"
)

func (h *home) configureVPN(provider string, creds object) {
	h.t.Helper()
	h.owner.post("/v1/adapter/cfg/vpn", object{"id": h.routerID, "provider": provider, "creds": creds})
}

// tunnel is the VPN connection as the app shows it.
func (h *home) tunnel() reply {
	h.t.Helper()
	status := h.adapter().at("status")
	return status.at("vpn_connections", status.at("active_server").text())
}

func (h *home) awaitTunnel(provider string) {
	h.t.Helper()
	eventually(h.t, "the app shows "+provider+" connected", func() bool {
		tunnel := h.tunnel()
		return tunnel.at("up").isTrue() && tunnel.at("provider").text() == provider
	})
}

func (h *home) awaitTunnelError(words string) {
	h.t.Helper()
	eventually(h.t, "the app says: "+words, func() bool {
		tunnel := h.tunnel()
		return !tunnel.at("up").isTrue() && strings.Contains(tunnel.at("error").text(), words)
	})
}

// tunnelOnlyTheKid connects a VPN, and keeps the parent's device out of it.
func (h *home) tunnelOnlyTheKid(provider string, creds object) {
	h.t.Helper()
	h.configureVPN(provider, creds)
	h.awaitTunnel(provider)
	h.switchDevice(h.kid, "vpn", true)
	h.switchDevice(h.parent, "vpn", false)
}

// mustBeSeenAs takes an empty address to mean that the site cannot be reached.
func (d *device) mustBeSeenAs(ipv4, ipv6 string) {
	d.t.Helper()
	if got4, got6 := d.seenAs(site4), d.seenAs(site6); got4 != ipv4 || got6 != ipv6 {
		d.t.Errorf("%s is seen as %q and %q, want %q and %q", d.mac, got4, got6, ipv4, ipv6)
	}
}

func (d *device) mustUseTheWAN() {
	d.t.Helper()
	d.mustBeSeenAs(routerWAN4, d.ipv6)
}

// whoResolves looks up new names, at the router and past it, and reports who heard of them.
func (p *providers) whoResolves(d *device) (isp, tunnel bool) {
	for _, server := range []string{routerLAN4, routerLAN6, ispResolver} {
		name := rand.Text() + ".example"
		d.resolves(server, name)
		isp, tunnel = isp || p.home.isp.wasAsked(name), tunnel || p.resolver.wasAsked(name)
	}
	return isp, tunnel
}

func (p *providers) mustResolve(d *device, wantISP, wantTunnel bool) {
	d.t.Helper()
	if isp, tunnel := p.whoResolves(d); isp != wantISP || tunnel != wantTunnel {
		d.t.Errorf("names of %s reached the ISP: %v, want %v; the tunnel: %v, want %v", d.mac, isp, wantISP, tunnel, wantTunnel)
	}
}

func (h *home) mustHaveRunNoScript() {
	h.t.Helper()
	if _, err := os.Stat(h.path("script-ran")); err == nil {
		h.t.Error("the router ran a script from a VPN file")
	}
}

func TestWireGuardCarriesOnlyItsDevicesAndTheirDNS(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	providers := newProviders(h)
	provider := providers.wireGuard(1)
	h.tunnelOnlyTheKid("wireguard", object{"config": provider.dualStackFile()})

	h.kid.mustBeSeenAs("10.66.1.2", "fd66:1::2")
	h.parent.mustUseTheWAN()
	providers.mustResolve(h.kid, false, true)
	providers.mustResolve(h.parent, true, false)
	for _, site := range sites {
		h.kid.download(site, 2<<20)
		h.kid.upload(site, 2<<20)
	}
	if _, err := h.kid.get(setupURL); err != nil {
		t.Errorf("a VPN device lost its own router: %v", err)
	}
	if _, err := h.internet.get("http://10.66.1.2:53/"); !os.IsTimeout(err) {
		t.Errorf("the provider called the router through the tunnel, and got %v", err)
	}

	kid, parent := h.allStreams(h.kid), h.allStreams(h.parent)
	h.pause(h.kid, untilResumed)
	kid.mustHaveStopped(t, parent)
	h.pause(h.kid, resumed)

	// A tunnel with no IPv6 must not leave IPv6 to the WAN.
	second := providers.wireGuard(2)
	h.configureVPN("wireguard", object{"config": second.file("10.66.2.2")})
	eventually(t, "the app shows the second tunnel", func() bool { return h.adapter().at("ip", "vpn", "ip4").text() == "10.66.2.2" })
	h.kid.mustBeSeenAs("10.66.2.2", "")

	h.switchService("vpn", false)
	h.kid.mustUseTheWAN()
	providers.mustResolve(h.kid, true, false)
	h.mustHaveRunNoScript()
}

func TestKillSwitchLeaksNothingWhileTheTunnelDiesRestartsAndChanges(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	providers := newProviders(h)
	first := providers.wireGuard(1)
	h.tunnelOnlyTheKid("wireguard", object{"config": first.dualStackFile()})
	h.switchService("vpn-killswitch", true)
	kid := streams{h.udpUpload(h.kid, site4), h.udpUpload(h.kid, site6)}
	kid.awaitFlowing(t)

	// Nobody waits for a probe's answer, and the router's ICMP complaint about it would take the WAN.
	eventually(t, "the quiet tunnel is probed", func() bool { return providers.resolver.wasAsked(".") })
	providers.mustResolve(h.kid, false, true)
	providers.mustHaveSeenNoLeak()

	first.stop()
	h.awaitTunnelError("answer")
	providers.mustResolve(h.kid, false, false)
	h.parent.mustUseTheWAN()
	first.start()
	h.awaitTunnel("wireguard")
	kid.awaitFlowing(t)

	h.router.ip("link del porchlight0")
	kid.awaitFlowing(t)
	h.router.ip("rule del priority 900")
	kid.awaitFlowing(t)

	file, _ := providers.openVPN(2)
	h.configureVPN("openvpn", object{"config": file, "username": openVPNUser, "password": openVPNPassword})
	h.awaitTunnel("openvpn")
	kid.awaitFlowing(t)

	h.agent.kill()
	eventually(t, "the tunnel goes with the agent", h.kid.isCutOff)
	providers.mustResolve(h.kid, false, false)
	h.server.kill()
	h.startAgent()
	kid.awaitFlowing(t)

	for _, s := range kid {
		senders := s.seenFrom()
		leaked := func(sender string) bool {
			return !strings.HasPrefix(sender, "10.66.") && !strings.HasPrefix(sender, "fd66:")
		}
		if len(senders) < 2 || slices.ContainsFunc(senders, leaked) {
			t.Errorf("%s arrived from %v, want both tunnels and nothing else", s.name, senders)
		}
	}
	providers.mustHaveSeenNoLeak()
}

func TestWithNoKillSwitchADeadTunnelGivesWayToTheWAN(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	providers := newProviders(h)
	provider := providers.wireGuard(1)
	h.tunnelOnlyTheKid("wireguard", object{"config": provider.dualStackFile()})
	h.switchService("vpn-killswitch", false)

	provider.stop()
	h.awaitTunnelError("answer")
	h.kid.mustUseTheWAN()
	providers.mustResolve(h.kid, true, false)

	h.switchService("vpn-killswitch", true)
	h.kid.mustBeSeenAs("", "")
	// A router with a stale clock gets the time, and reaches the server, while its devices wait.
	if h.router.seenAs(site4) != routerWAN4 {
		t.Error("the kill switch cut off the router itself")
	}
	h.rebootRouter()
	h.kid.mustBeSeenAs("", "")
	provider.start()
	eventually(t, "the router connects unaided", func() bool { return h.kid.seenAs(site4) == "10.66.1.2" })
}

func TestOpenVPNTakesOnlyItsDevicesAndExplainsAWrongPassword(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	providers := newProviders(h)
	file, server := providers.openVPN(1)
	h.configureVPN("openvpn", object{"config": file, "username": openVPNUser, "password": "not the password"})
	h.awaitTunnelError("user name or password")

	h.tunnelOnlyTheKid("openvpn", object{"config": file, "username": openVPNUser, "password": openVPNPassword})
	h.kid.mustBeSeenAs("10.66.1.2", "fd66:1::2")
	h.parent.mustUseTheWAN()
	providers.mustResolve(h.kid, false, true)
	h.kid.download(site4, 2<<20)
	h.mustHaveRunNoScript()

	server.kill()
	h.awaitTunnelError("answer")
	if strings.Contains(h.agent.log(), openVPNPassword) {
		t.Error("the agent logged the password")
	}
}

func TestPorchlightVPNGatewayAdmitsTheRouterFromThePeersEndpoint(t *testing.T) {
	t.Parallel()
	const token = "the-gateways-own-long-token"
	var providers *providers
	var gateway *wireGuardServer
	h := newHome(t, func(h *home) {
		providers = newProviders(h)
		gateway = providers.wireGuard(1)
		list, _ := json.Marshal([]object{{
			"country": "NL", "endpoint": gateway.endpoint(), "public_key": gateway.key.PublicKey().String(), "token": token,
			"networks": []string{"10.66.1.0/24", "fd66:1::/64"}, "dns": []string{tunnelResolver},
		}})
		h.serverFlags = []string{"--vpn-gateways", h.write("gateways.json", string(list))}
	})
	h.owner.post("/v1/adapter/cfg/vpn", object{"id": h.routerID, "provider": "phero", "country": "NL"})

	request, _ := http.NewRequest(http.MethodGet, serverURL+"/v1/vpn/peers", nil)
	request.Header.Set("Authorization", "Bearer "+token)
	response, err := h.internet.web().Do(request)
	h.internet.must(err)
	defer response.Body.Close()
	peers, err := io.ReadAll(response.Body)
	h.internet.must(err)
	gateway.setPeers(string(peers))

	h.awaitTunnel("phero")
	h.kid.mustBeSeenAs("10.66.1.2", "fd66:1::2")
	providers.mustResolve(h.kid, false, true)
}
