package servertest

import (
	"encoding/base64"
	"strings"
)

const vpnUp, vpnDown = 1, 3

// StartVPN configures a WireGuard tunnel, and waits until it is up.
func (h *Home) StartVPN() {
	h.t.Helper()
	key := func(letter string) string {
		return base64.StdEncoding.EncodeToString([]byte(strings.Repeat(letter, 32)))
	}
	config := "[Interface]\nPrivateKey = " + key("a") + "\nAddress = 10.8.0.2/32\n" +
		"[Peer]\nPublicKey = " + key("b") + "\nAllowedIPs = 0.0.0.0/0\nEndpoint = vpn.example.com:51820\n"
	h.Change("/v1/adapter/cfg/vpn", JSON{"id": h.Router.ID, "provider": "wireguard", "creds": JSON{"config": config}})
	h.FailTunnel("")
}

// FailTunnel breaks the tunnel, or heals it for an empty reason, and waits until the API shows it.
func (h *Home) FailTunnel(reason string) {
	h.t.Helper()
	h.Router.FailTunnel(reason)
	Eventually(h.t, "the tunnel's status", func() bool {
		status := h.Adapter().Status.VPN
		return reason == "" && status == vpnUp || reason != "" && status == vpnDown
	})
}
