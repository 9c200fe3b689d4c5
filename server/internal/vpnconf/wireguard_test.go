package vpnconf_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"porchlight/server/internal/vpnconf"
	"porchlight/server/internal/wire"
)

// The private key and its public half are Alice's from RFC 7748, and the server's key is Bob's.
const (
	privateKey   = "dwdtCnMYpX08FsFyUbJmRd9ML4frwJkqsXf7pR25LCo="
	ownPublicKey = "hSDwCYkwp1R0i33ctD73Wg2/Og0mOBr066SpjqqbTmo="
	serverKey    = "3p7bfXt9wbTTW2HC7OQ1Nz+DQ8hbeGdNrfx+FG+IK08="
	presharedKey = "AQIDBAUGBwgJCgsMDQ4PEBESExQVFhcYGRobHB0eHyA="

	wireGuardFile = `[Interface]
# Bouncing = 3
privatekey = ` + privateKey + `
Address = 10.2.0.2, fd00::2/64
Address = 10.2.0.2/32
DNS = 10.2.0.1, vpn.example
DNS=fd00::1
MTU = 1380 # mobile = smaller
PostUp = iptables -I OUTPUT ! -o %i -j REJECT; touch /tmp/ran
PreDown = iptables -D OUTPUT ! -o %i -j REJECT
PostUp = true
Table = off

[peer]
PublicKey = ` + serverKey + `
PresharedKey = ` + presharedKey + `
AllowedIPs = 0.0.0.0/0,::/0
Endpoint = VPN.example.com:51820
PersistentKeepalive = 21
`
)

var wireGuardTunnel = wire.WireGuard{
	PrivateKey: privateKey, Addresses: []string{"10.2.0.2/32", "fd00::2/64"}, DNS: []string{"10.2.0.1", "fd00::1"}, MTU: 1380,
	PublicKey: serverKey, PresharedKey: presharedKey, Endpoint: "vpn.example.com:51820",
	AllowedIPs: []string{"0.0.0.0/0", "::/0"}, Keepalive: 21,
}

func TestWireGuardFileHoweverItIsSaved(t *testing.T) {
	for name, resave := range resaved {
		config, ignored, err := vpnconf.ParseWireGuard(resave(wireGuardFile))
		if err != nil || !reflect.DeepEqual(config, wireGuardTunnel) || !slices.Equal(ignored, []string{"PostUp", "PreDown", "Table"}) {
			t.Errorf("%s: got %+v, %q, %v", name, config, ignored, err)
		}
	}
}

func TestWireGuardRefusals(t *testing.T) {
	with := func(old, replacement string) string { return strings.Replace(wireGuardFile, old, replacement, 1) }
	for cause, text := range map[string]string{
		"Jc belongs to AmneziaWG":         with("Table = off", "Jc = 4\nS1 = 0\nH1 = 1"),
		"This is an OpenVPN file":         "client\nremote vpn.example.com 1194\n",
		"zip archive":                     "PK\x03\x04\x14\x00",
		"web page":                        "<!DOCTYPE html><title>Sign in</title>",
		"not plain text":                  "[\x00I\x00n\x00",
		"larger than 50,000 bytes":        wireGuardFile + strings.Repeat("#", vpnconf.MaxBytes),
		"empty":                           " \r\n",
		"no [Interface] section":          "hello",
		"Line 3: PrivateKey is not a":     with(privateKey, "<insert your key>"),
		"no PrivateKey":                   with(privateKey, ""),
		"no Endpoint":                     with("Endpoint", "#"),
		"Endpoint must be a host and":     with(":51820", ""),
		"Address must be IP addresses":    with("10.2.0.2,", "10.2.0.256,"),
		"MTU must be":                     with("1380", "13"),
		"second [Peer]":                   wireGuardFile + "[Peer]\n",
		"Endpoint is given twice":         wireGuardFile + "Endpoint = other.example:1\n",
		"belongs in the [Peer] section":   with("[peer]", ""),
		"must be the VPN server's public": with(serverKey, ownPublicKey),
	} {
		_, _, err := vpnconf.ParseWireGuard(text)
		wantRefusal(t, err, vpnconf.FieldConfig, cause)
	}
}

func TestAStrayKeyIsNamedByItsLine(t *testing.T) {
	_, ignored, err := vpnconf.ParseWireGuard(privateKey + "\n" + wireGuardFile)
	if err != nil || ignored[0] != "line 1" {
		t.Errorf("got %q, %v", ignored, err)
	}
}

func TestWireGuardByHand(t *testing.T) {
	form := map[string]string{
		"private_key": " " + strings.TrimSuffix(privateKey, "="), "address": "10.2.0.2", "public_key": serverKey + "\n",
		"endpoint": "[2001:DB8::1]:51820",
	}
	want := wire.WireGuard{PrivateKey: privateKey, Addresses: []string{"10.2.0.2/32"}, PublicKey: serverKey, Endpoint: "[2001:db8::1]:51820"}
	if config, err := vpnconf.WireGuardByHand(form); err != nil || !reflect.DeepEqual(config, want) {
		t.Errorf("got %+v, %v", config, err)
	}
	form["dns"] = "10.2.0.1\nPostUp = reboot"
	_, err := vpnconf.WireGuardByHand(form)
	wantRefusal(t, err, "dns", "must be IP addresses")
	_, err = vpnconf.WireGuardByHand(map[string]string{"private_key": privateKey, "address": ","})
	wantRefusal(t, err, "address", "required")
}

func writeWireGuard(config wire.WireGuard, random *rand.Rand) string {
	section := func(lines ...string) string {
		random.Shuffle(len(lines), func(i, j int) { lines[i], lines[j] = lines[j], lines[i] })
		return strings.Join(lines, "\n") + "\n"
	}
	return "[Interface]\n" + section("PrivateKey = "+config.PrivateKey, "ADDRESS="+strings.Join(config.Addresses, " , "),
		"dns = "+strings.Join(config.DNS, ","), strings.TrimSuffix(fmt.Sprint("MTU = ", config.MTU), " 0"), "; a note") +
		"[Peer]\n" + section("PublicKey = "+config.PublicKey, "PresharedKey = "+config.PresharedKey, "Endpoint\t=\t"+config.Endpoint,
		"AllowedIPs = "+strings.Join(config.AllowedIPs, ", "), fmt.Sprint("PersistentKeepalive = ", config.Keepalive))
}

func TestWireGuardSettingsMayComeInAnyOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		want := wireGuardTunnel
		want.MTU, want.Keepalive = 576+random.IntN(8000), random.IntN(65536)
		want.Endpoint = fmt.Sprintf("192.0.2.%d:%d", random.IntN(256), 1+random.IntN(65535))
		text := writeWireGuard(want, random)
		if got, ignored, err := vpnconf.ParseWireGuard(text); err != nil || len(ignored) > 0 || !reflect.DeepEqual(got, want) {
			t.Fatalf("%s\ngave %+v, %q, %v", text, got, ignored, err)
		}
	}
}

func FuzzParseWireGuard(f *testing.F) {
	f.Add(wireGuardFile)
	f.Fuzz(func(t *testing.T, text string) {
		config, ignored, err := vpnconf.ParseWireGuard(text)
		if said := fmt.Sprint(ignored, err); strings.Contains(said, privateKey[:40]) {
			t.Fatalf("the private key is in %s", said)
		}
		if err != nil {
			return
		}
		again, _, err := vpnconf.ParseWireGuard(writeWireGuard(config, rand.New(rand.NewPCG(1, 2))))
		if err != nil || !reflect.DeepEqual(again, config) {
			t.Fatalf("%+v came back as %+v, %v", config, again, err)
		}
	})
}
