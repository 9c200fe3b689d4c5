package protection_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"porchlight/server/internal/api"
	"porchlight/server/internal/fault"
	"porchlight/server/internal/servertest"
	"porchlight/server/internal/store"
	"porchlight/server/internal/wire"
)

const (
	vpnPath = "/v1/adapter/cfg/vpn"

	tunnelOff, tunnelUp, tunnelConnecting, tunnelDown = 0, 1, 2, 3
)

func TestAnUploadConnectsAndShowsItsRealState(t *testing.T) {
	h := newHome(t)
	reply := servertest.As[api.VPNChange](h.Post(vpnPath, h.vpn("wireguard", JSON{"config": wireGuardFile})))
	if !slices.Equal(reply.Ignored, []string{"PostUp"}) {
		t.Errorf("ignored is %q", reply.Ignored)
	}
	want := api.VPNConnection{Provider: "wireguard", Up: true, ConnectedTo: "vpn.example.com:51820"}
	if got, adapter := h.awaitTunnel(tunnelUp), h.Adapter(); got != want || adapter.IP.VPN.IPv4 != "10.2.0.2" ||
		!adapter.Services.VPN.State || adapter.Settings.VPN[0].Provider != "wireguard" {
		t.Errorf("the connection is %+v on %+v", got, adapter)
	}

	h.Router.FailTunnel("The VPN server stopped answering.")
	if got := h.awaitTunnel(tunnelDown); got.Up || got.Error != "The VPN server stopped answering." {
		t.Errorf("the connection is %+v", got)
	}
	h.connect() // A tunnel that is down can be set up anew.
	h.Change(servicePath, h.service("vpn", false))
	if h.awaitTunnel(tunnelOff); h.Router.Applied().VPN != (wire.VPN{}) {
		t.Error("a router whose VPN is off was sent its keys")
	}
	h.Router.FailTunnel("")
	h.switchOn("vpn")
	h.awaitTunnel(tunnelUp)

	h.Router.Stall(wire.SectionVPN, true)
	h.Post(vpnPath, h.vpn("wireguard", JSON{"config": strings.Replace(wireGuardFile, "vpn.", "other.", 1)})).OK()
	if code := h.Adapter().Status.VPN; code != tunnelConnecting {
		t.Errorf("the old tunnel's status %d stands for the new one", code)
	}
	h.Router.Stall(wire.SectionVPN, false)
}

func TestTheWorkingTunnelOutlastsABadOne(t *testing.T) {
	h := newHome(t)
	h.connect()
	h.Post(vpnPath, h.vpn("wireguard", JSON{"config": wireGuardFile + "Jc = 4"})).Invalid("creds.config", "AmneziaWG")
	h.Post(vpnPath, h.vpn("wireguard", JSON{"config": strings.Repeat("#", 50_001)})).Invalid("creds.config", "50,000 bytes")
	h.Post(vpnPath, h.vpn("wireguard", JSON{})).Invalid("creds.config", "empty")
	h.Post(vpnPath, h.vpn("openvpn", JSON{"config": "remote a.example\nca ca.crt"})).Invalid("creds.ca", "ca.crt")
	h.Post(vpnPath, h.vpn("openvpn", JSON{"config": "remote a.example\nca ca.crt", "ca": certificate})).Invalid("creds.username", "user name")
	h.Post(vpnPath, h.vpn("wireguard-manual", JSON{"private_key": "short"})).Invalid("creds.private_key", "44 characters")
	h.Post(vpnPath, h.vpn("openvpn-manual", JSON{"protocol": "udp\nup x"})).Invalid("creds.protocol", "one of udp, tcp")
	h.Post(vpnPath, h.vpn("phero", JSON{})).Invalid("provider", "one of wireguard")

	h.Router.RejectNext(wire.SectionVPN, "This router cannot run OpenVPN.")
	h.Rejection(vpnPath, h.vpn("openvpn-manual", JSON{"server": "a.example:1194", "username": "me", "password": "pw", "ca": certificate}))
	h.WaitForSync()
	if got := h.awaitTunnel(tunnelUp); got.Provider != "wireguard" || h.Router.Applied().VPN.WireGuard == nil || len(h.Adapter().Credentials) != 1 {
		t.Errorf("the connection is %+v", got)
	}
}

func TestEntryByHand(t *testing.T) {
	h := newHome(t)
	h.Change(vpnPath, h.vpn("wireguard-manual", JSON{
		"private_key": privateKey, "public_key": serverKey, "address": "10.2.0.2", "endpoint": "192.0.2.1:51820", "mtu": "1280",
	}))
	if got := h.Router.Applied().VPN.WireGuard; got.PrivateKey != privateKey || got.MTU != 1280 || got.Endpoint != "192.0.2.1:51820" {
		t.Errorf("the router has %+v", got)
	}
	h.Change(vpnPath, h.vpn("openvpn-manual", JSON{
		"server": " a.example:443 ", "username": "me", "password": "pw", "ca": certificate, "protocol": "TCP", "auth": "sha512",
	}))
	applied := h.Router.Applied().VPN
	for _, line := range []string{"remote a.example 443 tcp\n", "auth SHA512\n", "remote-cert-tls server\n", certificate} {
		if applied.WireGuard != nil || !strings.Contains(applied.OpenVPN.Config, line) {
			t.Errorf("%q is not in %+v", line, applied.OpenVPN)
		}
	}
}

func TestSavedCredentialsAreUsedAgainButNeverShown(t *testing.T) {
	h := newHome(t)
	saved := func(provider string, creds JSON) JSON {
		request := h.vpn(provider, creds)
		request["use_saved"] = true
		return request
	}
	h.Post(vpnPath, saved("openvpn", JSON{})).Invalid("use_saved", "Nothing is saved")
	h.Change(vpnPath, h.vpn("openvpn", JSON{"config": "remote a.example\n<ca>\n" + certificate + "</ca>", "username": "account-7", "password": "mistyped"}))
	h.connect()
	h.Change(vpnPath, saved("openvpn", JSON{"password": "mended-password"}))
	if got := h.Router.Applied().VPN.OpenVPN; got.Username != "account-7" || got.Password != "mended-password" || !strings.Contains(got.Config, certificate) {
		t.Errorf("the router has %+v", got)
	}
	if got := h.Adapter().Credentials; got["openvpn"].Server != "a.example:1194" || got["wireguard"].Server != "vpn.example.com:51820" {
		t.Errorf("the credentials are listed as %+v", got)
	}

	var rows []store.Setting
	if err := h.server.DB.Read(t.Context()).Find(&rows).Error; err != nil {
		t.Fatal(err)
	}
	seen := fmt.Sprint(rows) + h.server.Log()
	for _, path := range []string{"/v2/adapter/list", "/v1/adapter/health", "/v1/adapter/cfg/vpn/services"} {
		seen += string(h.Get(path + "?id=" + h.Router.ID).OK().Body)
	}
	for _, secret := range []string{privateKey[:20], "account-7", "mended-password"} {
		if strings.Contains(seen, secret) {
			t.Errorf("%q is in a reply, the log or the database", secret)
		}
	}

	h.switchOn("vpn-killswitch")
	h.Change(vpnPath+"/forget", JSON{"id": h.Router.ID, "provider": "wireguard"})
	h.awaitTunnel(tunnelUp)
	h.Change(vpnPath+"/forget", JSON{"id": h.Router.ID, "provider": "openvpn"})
	if adapter := h.Adapter(); adapter.Services.VPN.State || len(adapter.Credentials) > 0 || h.Router.Applied().VPN != (wire.VPN{}) {
		t.Errorf("after forgetting, the adapter is %+v", adapter)
	}
}

func TestOldFirmwareIsNotOfferedAProvider(t *testing.T) {
	h := newHome(t)
	for version, want := range map[string]bool{"0.0.9": false, "0.1.0-beta.1": true, "0.10.0": true, "dev": true} {
		h.Router.SetFirmware(wire.Firmware{OS: wire.Image{Version: version}})
		servertest.Eventually(t, "the version", func() bool { return h.Adapter().Firmware.Images.OS.Version == version })
		if got := servertest.As[[]api.VPNProvider](h.Get(vpnPath + "/services?id=" + h.Router.ID))[0]; got.Supported != want {
			t.Errorf("%s: supported is %v", version, got.Supported)
		}
		if reply := h.Post(vpnPath, h.vpn("wireguard", JSON{"config": wireGuardFile})); want {
			reply.OK()
		} else {
			reply.Fails(http.StatusConflict, fault.ProviderUnsupported)
		}
	}
}
