package protection_test

import (
	"testing"

	"porchlight/server/internal/api"
	"porchlight/server/internal/node"
	"porchlight/server/internal/plan"
	"porchlight/server/internal/routers"
	"porchlight/server/internal/servertest"
	"porchlight/server/internal/store"
	"porchlight/server/internal/wire"
)

type JSON = servertest.JSON

// The keys are those of RFC 7748.
const (
	privateKey    = "dwdtCnMYpX08FsFyUbJmRd9ML4frwJkqsXf7pR25LCo="
	serverKey     = "3p7bfXt9wbTTW2HC7OQ1Nz+DQ8hbeGdNrfx+FG+IK08="
	wireGuardFile = "[Interface]\nPrivateKey = " + privateKey + "\nAddress = 10.2.0.2\nPostUp = reboot\n" +
		"[Peer]\nPublicKey = " + serverKey + "\nEndpoint = vpn.example.com:51820\n"
	// The parser asks only that a certificate be well-formed DER.
	certificate = "-----BEGIN CERTIFICATE-----\nMAMCAQE=\n-----END CERTIFICATE-----\n"
)

func demoOffer(config *node.Config) {
	config.VPNGateways, config.StreamingLocations = "../demo/vpn-gateways.json", "../demo/streaming-locations.json"
}

type home struct {
	*servertest.Home
	server *servertest.Server
	t      *testing.T
}

func newHome(t *testing.T, configure ...func(*node.Config)) home {
	t.Parallel()
	server := servertest.Start(t, configure...)
	return home{Home: server.NewHome(), server: server, t: t}
}

func (h home) neighbour() home { return home{Home: h.server.NewHome(), server: h.server, t: h.t} }

func (h home) service(name string, on bool) JSON {
	return JSON{"id": h.Router.ID, "service": name, "state": on}
}

func (h home) switchOn(names ...string) {
	h.t.Helper()
	for _, name := range names {
		h.Change("/v1/adapter/cfg/service", h.service(name, true))
	}
}

func (h home) vpn(provider string, creds JSON) JSON {
	return JSON{"id": h.Router.ID, "provider": provider, "creds": creds}
}

func (h home) connect() {
	h.t.Helper()
	h.Change("/v1/adapter/cfg/vpn", h.vpn("wireguard", JSON{"config": wireGuardFile}))
}

func (h home) awaitTunnel(code int) api.VPNConnection {
	h.t.Helper()
	var status api.AdapterStatus
	servertest.Eventually(h.t, "the tunnel's status", func() bool { status = h.Adapter().Status; return status.VPN == code })
	return status.Connections[status.ActiveServer]
}

func (h home) policyOf(mac string) wire.Policy {
	for _, device := range h.Router.Applied().Rules.Devices {
		if device.MAC == mac {
			device.Profile = ""
			return device.Policy
		}
	}
	h.t.Fatalf("the router has no rule for %s", mac)
	return wire.Policy{}
}

// grant changes the plan of a home from newBilledHome.
func (h home) grant(permissions ...plan.Permission) {
	h.t.Helper()
	err := h.server.DB.Write(h.t.Context(), func(tx *store.Tx) error {
		router, err := routers.Lock(tx, h.Router.ID)
		if err != nil {
			return err
		}
		return h.server.Routers.SetPlan(tx, router, plan.Plan{Subscribed: len(permissions) > 0, Permissions: permissions})
	})
	if err != nil {
		h.t.Fatal(err)
	}
	h.WaitForSync()
}

// newBilledHome has every permission, on a server that enforces plans.
func newBilledHome(t *testing.T) home {
	t.Parallel()
	server := servertest.Start(t, demoOffer)
	server.Routers.Billing = true
	h := home{Home: server.NewHome(), server: server, t: t}
	h.grant(plan.Permissions...)
	return h
}
