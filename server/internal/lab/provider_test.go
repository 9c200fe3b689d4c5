//go:build lab

package lab

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"fmt"
	"net"
	"strings"
	"time"

	"golang.zx2c4.com/wireguard/wgctrl/wgtypes"
)

// vpnServer is where every provider listens, and vpnServerName its name.
const vpnServer, vpnServerName = "198.51.100.66", "vpn.example"

// providers is the part of the internet that sells VPNs. Provider n gives its client 10.66.n.2 and
// fd66:n::2, which the site then sees.
type providers struct {
	home     *home
	resolver *resolver
}

func newProviders(h *home) *providers {
	h.t.Helper()
	h.internet.ip("addr add %s/32 dev lo", tunnelResolver)
	h.internet.run(`table inet leaks {
		counter leaked {}
		chain watch {
			type filter hook prerouting priority 0
			iifname "home" ip daddr 10.66.0.0/16 counter name leaked drop
			iifname "home" ip saddr { 10.66.0.0/16, `+h.kid.ipv4+` } counter name leaked drop
		}
	}`, "nft", "-f", "-")
	h.isp.point(vpnServerName, vpnServer)
	return &providers{home: h, resolver: startResolver(h.internet, tunnelResolver)}
}

func (p *providers) mustHaveSeenNoLeak() {
	p.home.t.Helper()
	if counter := p.home.internet.run("", "nft", "list counter inet leaks leaked"); !strings.Contains(counter, "packets 0 ") {
		p.home.t.Errorf("a tunnel's packets crossed the WAN in the clear: %s", counter)
	}
}

func newKey() wgtypes.Key {
	key, _ := wgtypes.GeneratePrivateKey()
	return key
}

// wireGuardServer is the wireguard-go program, set up by wg(8).
type wireGuardServer struct {
	*process
	home                   *home
	number                 int
	name                   string
	key, client, preshared wgtypes.Key
}

func (p *providers) wireGuard(number int) *wireGuardServer {
	// The name is also that of a socket, which all namespaces share.
	w := &wireGuardServer{
		home: p.home, number: number, name: "lab" + rand.Text()[:10], key: newKey(), client: newKey(), preshared: newKey(),
	}
	w.start()
	return w
}

func (w *wireGuardServer) start() {
	h := w.home
	h.t.Helper()
	w.process = h.internet.start("wireguard-go", "--foreground", w.name)
	h.t.Cleanup(w.stop)
	eventually(h.t, "wireguard-go has started", func() bool {
		// Asking wg would not do: it deletes a socket that is not listening yet.
		control, err := net.Dial("unix", "/var/run/wireguard/"+w.name+".sock")
		return err == nil && control.Close() == nil
	})
	w.setPeers(fmt.Sprintf("[Peer]\nPublicKey = %s\nPresharedKey = %s\nAllowedIPs = 10.66.%d.2/32, fd66:%[3]d::2/128\n",
		w.client.PublicKey(), w.preshared, w.number))
	h.internet.ip("addr add 10.66.%d.1/24 dev %s\naddr add fd66:%[1]d::1/64 dev %[2]s\nlink set %[2]s up", w.number, w.name)
}

func (w *wireGuardServer) endpoint() string {
	return fmt.Sprintf("%s:%d", vpnServerName, 51820+w.number)
}

func (w *wireGuardServer) setPeers(peers string) {
	w.home.t.Helper()
	config := fmt.Sprintf("[Interface]\nPrivateKey = %s\nListenPort = %d\n%s", w.key, 51820+w.number, peers)
	w.home.internet.run("", "wg", "syncconf", w.name, w.home.write(w.name+".conf", config))
}

// file is what the provider hands its customer, with the addresses given.
func (w *wireGuardServer) file(addresses string) string {
	return fmt.Sprintf("[Interface]\r\nPrivateKey = %s\r\nAddress = %s\r\nDNS = %s\r\nPostUp = touch %s\r\n\r\n"+
		"[Peer]\r\nPublicKey = %s\r\nPresharedKey = %s\r\nAllowedIPs = 0.0.0.0/0, ::/0\r\nEndpoint = %s",
		w.client, addresses, tunnelResolver, w.home.path("script-ran"), w.key.PublicKey(), w.preshared, w.endpoint())
}

func (w *wireGuardServer) dualStackFile() string {
	return w.file(fmt.Sprintf("10.66.%d.2/32, fd66:%[1]d::2/128", w.number))
}

const openVPNUser, openVPNPassword = "customer", `pass "word" #1`

// openVPN starts a server that tries to take over the router's default route, and returns its file.
func (p *providers) openVPN(number int) (file string, server *process) {
	h := p.home
	h.t.Helper()
	certificate, key := selfSigned(h)
	check := h.write("check-password", fmt.Sprintf("#!/bin/sh\n[ \"$username\" = %s ] && [ \"$password\" = '%s' ]\n", openVPNUser, openVPNPassword))
	server = h.internet.start("openvpn", "--config", h.write("openvpn-server.conf", fmt.Sprintf(`local %s
		dev tun
		topology subnet
		server 10.66.%d.0 255.255.255.0
		server-ipv6 fd66:%[2]d::/112
		dh none
		keepalive 2 8
		duplicate-cn
		verify-client-cert none
		script-security 3
		auth-user-pass-verify %s via-env
		push "redirect-gateway def1 ipv6"
		push "dhcp-option DNS %s"
		ca %s
		cert %[5]s
		key %s
		`, vpnServer, number, check, tunnelResolver, h.write("server.crt", certificate), h.write("server.key", key))))
	eventually(h.t, "OpenVPN has started", func() bool { return strings.Contains(server.log(), "Initialization Sequence Completed") })
	return fmt.Sprintf("client\ndev tun\nproto udp\nremote %s 1194\nremote-cert-tls server\nauth-user-pass /etc/passwd\n"+
		"redirect-gateway def1\nscript-security 2\nup \"/usr/bin/touch %s\"\n<ca>\n%s</ca>\n", vpnServer, h.path("script-ran"), certificate), server
}

func selfSigned(h *home) (certificate, key string) {
	private, _ := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	template := &x509.Certificate{
		Subject: pkix.Name{CommonName: vpnServerName}, NotBefore: time.Now().Add(-time.Hour), NotAfter: time.Now().Add(time.Hour),
		IsCA: true, BasicConstraintsValid: true,
		KeyUsage: x509.KeyUsageCertSign | x509.KeyUsageDigitalSignature, ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth},
	}
	signed, err := x509.CreateCertificate(rand.Reader, template, template, private.Public(), private)
	h.internet.must(err)
	encoded, _ := x509.MarshalPKCS8PrivateKey(private)
	text := func(kind string, der []byte) string {
		return string(pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der}))
	}
	return text("CERTIFICATE", signed), text("PRIVATE KEY", encoded)
}
