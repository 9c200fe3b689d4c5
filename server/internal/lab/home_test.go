//go:build lab

package lab

import (
	"flag"
	"fmt"
	"net"
	"net/netip"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// The lab's addresses, all from ranges kept for documentation or private use.
const (
	site4, site6       = "198.51.100.10", "2001:db8:5::10"
	serverAddress      = "198.51.100.20:8080"
	serverURL          = "http://" + serverAddress
	ispResolver        = "198.51.100.53"
	routerWAN4         = "203.0.113.2"
	routerLAN4         = "192.168.7.1"
	routerLAN6         = "2001:db8:7::1"
	setupURL           = "http://" + routerLAN4 + ":8321/"
	enrolmentKey       = "the-lab-enrolment-key"
	parallelHomes      = "6"
	gatewayOwnFirewall = `table inet gateway {
		chain forward {
			type filter hook forward priority 0
			ct state established,related accept
		}
		chain nat {
			type nat hook postrouting priority 100
			oifname "wan" meta nfproto ipv4 masquerade
		}
	}`
)

var sites = []string{site4, site6}

// The tests mostly wait, so more of them run at once than there are cores.
func TestMain(m *testing.M) {
	_ = flag.Set("test.parallel", parallelHomes)
	os.Exit(m.Run())
}

// home is one household, its router, and an internet of its own.
type home struct {
	t                testing.TB
	dir              string
	internet, router *node
	kid, parent      *device
	devices          int
	// isp is the resolver behind the router's dnsmasq.
	isp *resolver

	server, agent           *process
	serverFlags, agentFlags []string
	owner                   *owner
	routerID                string
}

// device is a machine on the home network.
type device struct {
	*node
	mac, ipv4, ipv6 string
	// id is the API's, once the server has heard of the device.
	id string
}

// newHome returns a claimed router with two devices. Each prepare may change the flags, or start
// something on the internet, before the server and the agent start.
func newHome(t testing.TB, prepare ...func(*home)) *home {
	t.Helper()
	h := newWiredHome(t)
	for _, step := range prepare {
		step(h)
	}
	h.startServer()
	h.startAgent()
	h.owner = signUp(h)
	h.claimRouter()
	h.awaitListed(h.kid)
	h.awaitListed(h.parent)
	return h
}

// newWiredHome is a working home network with no Porchlight in it.
func newWiredHome(t testing.TB) *home {
	t.Helper()
	h := &home{t: t, dir: t.TempDir(), internet: newNode(t), router: newNode(t)}
	h.router.cable("wan", h.internet, "home")
	h.internet.ip(`addr add 203.0.113.1/24 dev home
		addr add 2001:db8:ff::1/64 dev home
		route add 2001:db8:7::/48 via 2001:db8:ff::2
		addr add 198.51.100.0/24 dev lo
		addr add %s/128 dev lo`, site6)
	h.router.ip(`addr add %s/24 dev wan
		addr add 2001:db8:ff::2/64 dev wan
		route add default via 203.0.113.1
		route add default via 2001:db8:ff::1
		link add br-lan address 02:00:00:00:07:01 type bridge mcast_snooping 0
		addr add %s/24 dev br-lan
		addr add %s/64 dev br-lan
		link set br-lan up`, routerWAN4, routerLAN4, routerLAN6)
	h.router.sysctl("net/ipv4/ip_forward", "1")
	h.router.sysctl("net/ipv6/conf/all/forwarding", "1")
	h.router.sysctl("net/ipv4/conf/all/rp_filter", "1")
	h.router.run(gatewayOwnFirewall, "nft", "-f", "-")
	h.isp = startResolver(h.internet, ispResolver)
	startSite(h.internet)

	dnsmasq := h.router.start("dnsmasq", "--no-daemon", "--conf-file=/dev/null", "--no-resolv", "--no-hosts", "--no-ping",
		"--server="+ispResolver, "--interface=br-lan", "--dhcp-authoritative", "--dhcp-range=192.168.7.10,192.168.7.250",
		"--dhcp-leasefile="+h.path("leases"))
	eventually(t, "dnsmasq has started", func() bool { return strings.Contains(dnsmasq.log(), "using nameserver") })
	h.kid, h.parent = h.plugIn("kids-tablet"), h.plugIn("parents-laptop")
	return h
}

func (h *home) path(name string) string { return filepath.Join(h.dir, name) }

func (h *home) write(name, content string) string {
	h.t.Helper()
	h.router.must(os.WriteFile(h.path(name), []byte(content), 0o700))
	return h.path(name)
}

// plugIn adds a device, which takes a DHCP lease under a host name.
func (h *home) plugIn(hostname string) *device {
	h.t.Helper()
	h.devices++
	host := 10 + h.devices
	d := &device{
		node: newNode(h.t), mac: fmt.Sprintf("02:00:00:00:07:%02x", host),
		ipv4: fmt.Sprintf("192.168.7.%d", host), ipv6: fmt.Sprintf("2001:db8:7::%d", host),
	}
	port := fmt.Sprintf("port%d", host)
	h.router.cable(port, d.node, "eth0")
	h.router.ip("link set %s master br-lan", port)
	d.ip(`link set eth0 address %s
		addr add %s/24 dev eth0
		addr add %s/64 dev eth0
		route add default via %s
		route add default via %s`, d.mac, d.ipv4, d.ipv6, routerLAN4, routerLAN6)
	d.takeLease(h, hostname)
	return d
}

// takeLease sends the DHCPREQUEST with which a device asks to keep its address (RFC 2131).
func (d *device) takeLease(h *home, hostname string) {
	h.t.Helper()
	mac, _ := net.ParseMAC(d.mac)
	request := make([]byte, 236)
	copy(request, []byte{1, 1, 6})
	copy(request[12:], netip.MustParseAddr(d.ipv4).AsSlice())
	copy(request[28:], mac)
	request = slices.Concat(request, []byte{99, 130, 83, 99, 53, 1, 3, 12, byte(len(hostname))}, []byte(hostname), []byte{255})
	conn := d.listenUDP(d.ipv4 + ":68")
	defer conn.Close()
	eventually(h.t, "the device has a lease", func() bool {
		_, _ = conn.WriteTo(request, &net.UDPAddr{IP: net.ParseIP(routerLAN4), Port: 67})
		leases, _ := os.ReadFile(h.path("leases"))
		return strings.Contains(string(leases), d.mac)
	})
}

// binary finds one of the programs that `make build` makes.
func binary(t testing.TB, name string) string {
	t.Helper()
	path, _ := filepath.Abs(filepath.Join("..", "..", "..", "bin", name))
	if _, err := os.Stat(path); err != nil {
		t.Fatalf("run `make build` first: %v", err)
	}
	return path
}

func (h *home) startServer() {
	h.t.Helper()
	h.server = h.internet.start(binary(h.t, "porchlight"), slices.Concat([]string{
		"serve", "--listen", serverAddress, "--data", h.path("server"), "--public-url", serverURL, "--enrolment-key", enrolmentKey,
	}, h.serverFlags)...)
	eventually(h.t, "the server answers", func() bool {
		_, err := h.internet.get(serverURL + "/healthz")
		return err == nil
	})
}

func (h *home) startAgent() {
	h.t.Helper()
	h.agent = h.router.start(binary(h.t, "porchlight-agent"), slices.Concat([]string{
		"--server", serverURL, "--enrolment-key", enrolmentKey, "--system", "linux", "--lan", "br-lan",
		"--state-dir", h.path("agent"), "--run-dir", h.path("run"), "--lease-file", h.path("leases"),
		"--resolv-conf", h.write("resolv.conf", "nameserver 127.0.0.1\n"), "--vpn-fallback-dns", tunnelResolver,
		// A namespace has no power switch of its own.
		"--reboot-command", h.write("reboot", "#!/bin/sh\ntouch "+h.path("rebooted")+"\n"),
	}, h.agentFlags)...)
}

// rebootRouter loses all that a reboot does: the agent's memory, its table and its counters.
func (h *home) rebootRouter() {
	h.t.Helper()
	h.agent.stop()
	h.router.run("", "nft", "delete table inet porchlight")
	h.startAgent()
	h.awaitRules()
}

// awaitRules returns once a running agent has its table in force.
func (h *home) awaitRules() {
	h.t.Helper()
	eventually(h.t, "the agent's table is in force", func() bool {
		return strings.Contains(h.router.run("", "nft", "list ruleset"), "53 timeout")
	})
}
