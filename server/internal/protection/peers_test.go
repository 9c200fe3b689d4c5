package protection_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"porchlight/server/internal/api"
	"porchlight/server/internal/fault"
	"porchlight/server/internal/node"
	"porchlight/server/internal/plan"
	"porchlight/server/internal/servertest"
	"porchlight/server/internal/vpnconf"
	"porchlight/server/internal/wire"
)

const swissToken = "demo-token-of-the-ch-gateway"

func (h home) usePorchlightVPN(country string) *wire.WireGuard {
	h.t.Helper()
	h.Change(vpnPath, JSON{"id": h.Router.ID, "provider": "phero", "country": country})
	return h.Router.Applied().VPN.WireGuard
}

func (h home) peers() string { return string(h.WithToken(swissToken).Get("/v1/vpn/peers").OK().Body) }

func peerOf(tunnel *wire.WireGuard) string {
	return "[Peer]\nPublicKey = " + vpnconf.PublicKey(tunnel.PrivateKey) + "\nAllowedIPs = " + strings.Join(tunnel.Addresses, ", ") + "\n\n"
}

func TestEachRouterHasItsOwnKeyAndAddress(t *testing.T) {
	h := newHome(t, demoOffer)
	offered := servertest.As[[]api.VPNProvider](h.Get(vpnPath + "/services"))[0]
	if want := []api.VPNSelection{{Value: "US", Label: "United States"}, {Value: "CH", Label: "Switzerland"}}; offered.Provider != "phero" ||
		!slices.Equal(offered.Creds[0].Options.Selections, want) {
		t.Errorf("the first provider is %+v", offered)
	}
	h.Post(vpnPath, JSON{"id": h.Router.ID, "provider": "phero", "country": "FR"}).Invalid("creds.country", "one of US, CH")
	if got := h.usePorchlightVPN(""); got.Endpoint != "us.vpn.example:51820" || !slices.Equal(got.Addresses, []string{"10.77.0.2/32"}) {
		t.Errorf("with no country, the tunnel is %+v", got)
	}
	first, second := h.usePorchlightVPN(" ch"), h.neighbour().usePorchlightVPN("CH")
	if first.PrivateKey == second.PrivateKey || !slices.Equal(second.Addresses, []string{"10.78.0.3/32", "fd78::3/128"}) {
		t.Errorf("the tunnels are %+v and %+v", first, second)
	}
	if got := h.peers(); got != peerOf(first)+peerOf(second) {
		t.Errorf("the peers are\n%s", got)
	}
	for _, token := range []string{"", h.Token, swissToken + "x"} {
		h.WithToken(token).Get("/v1/vpn/peers").Fails(http.StatusUnauthorized, fault.NoSuchGateway)
	}
}

func TestOnlyEntitledRoutersArePeers(t *testing.T) {
	h := newBilledHome(t)
	tunnel := h.usePorchlightVPN("CH")
	h.switchOn("vpn-killswitch")

	h.grant(plan.VPN)
	if h.peers() != "" || h.Router.Applied().VPN != (wire.VPN{}) || h.Adapter().Services.VPN.State {
		t.Errorf("without the plan, the peers are %q and the router has %+v", h.peers(), h.Router.Applied().VPN)
	}
	h.Post(vpnPath, JSON{"id": h.Router.ID, "provider": "phero"}).Fails(http.StatusPaymentRequired, fault.PlanLacksPorchlightVPN)
	h.Post(servicePath, h.service("vpn", true)).Fails(http.StatusPaymentRequired, fault.PlanLacksPorchlightVPN)

	h.grant(plan.VPN, plan.PorchlightVPN)
	if h.peers() != peerOf(tunnel) || !h.Router.Applied().VPN.Enabled {
		t.Error("the tunnel did not come back with the plan")
	}
}

func TestAReplacedRouterLosesItsKey(t *testing.T) {
	h := newHome(t, demoOffer)
	old, successor := h.usePorchlightVPN("CH"), h.server.StartRouter()
	h.Get("/v2/adapter/find?code=" + successor.Agent.ActivationCode()).OK()
	h.Post("/v1/adapter/claim", JSON{"id": successor.ID, "oldid": h.Router.ID}).OK()
	servertest.Eventually(t, "the new router's tunnel", func() bool { return successor.Applied().VPN.Enabled })
	if tunnel := successor.Applied().VPN.WireGuard; tunnel.PrivateKey == old.PrivateKey || h.peers() != peerOf(tunnel) {
		t.Errorf("the peers are\n%s", h.peers())
	}
}

func TestAFullNetworkRefusesAndAFreedAddressIsReused(t *testing.T) {
	h := newHome(t, func(config *node.Config) {
		config.VPNGateways = "gateways.json"
		config.ReadOffer = func(string) ([]byte, error) {
			return []byte(`[{"country": "CH", "endpoint": "192.0.2.1:1", "public_key": "` + serverKey + `", "token": "` + swissToken +
				`", "networks": ["10.0.0.0/30"]}]`), nil
		}
	})
	h.usePorchlightVPN("")
	next := h.neighbour()
	next.Post(vpnPath, JSON{"id": next.Router.ID, "provider": "phero"}).Fails(http.StatusServiceUnavailable, fault.NoVPNAddress)
	if err := h.server.DB.Exec(t.Context(), "DELETE FROM routers WHERE id = ?", h.Router.ID); err != nil {
		t.Fatal(err)
	}
	if tunnel := next.usePorchlightVPN(""); tunnel.Addresses[0] != "10.0.0.2/32" || next.peers() != peerOf(tunnel) {
		t.Errorf("the tunnel is %+v", tunnel)
	}
}

func TestAWithdrawnOfferLeavesNobodyCutOff(t *testing.T) {
	h := newHome(t, demoOffer)
	h.usePorchlightVPN("CH")
	h.switchOn("vpn-killswitch", "streamrelocation")
	h.Change("/v1/streaming/cfg", JSON{"id": h.Router.ID + "-netflix", "country": "GB"})
	h.server.Config.ProtectionConfig = node.ProtectionConfig{}
	h.server.Restart()
	servertest.Eventually(t, "the tunnel and the relocation to end", func() bool {
		applied := h.Router.Applied()
		return applied.VPN == wire.VPN{} && len(applied.Rules.Relocations) == 0
	})
	if adapter := h.Adapter(); adapter.Services.VPN.State || len(adapter.Settings.VPN) > 0 {
		t.Errorf("the app still shows %+v", adapter.Settings.VPN)
	}
}
