// Package linux is the System of any Linux gateway that has nftables. It adds to the router's own
// firewall, DHCP server and resolver, and replaces none of them.
package linux

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"porchlight/server/internal/agent"
	"porchlight/server/internal/agent/dns"
	"porchlight/server/internal/agent/linux/firewall"
	"porchlight/server/internal/agent/linux/lan"
	"porchlight/server/internal/agent/linux/tunnel"
	"porchlight/server/internal/wire"
)

const (
	// TunnelInterface is the name of the VPN's interface.
	TunnelInterface = tunnel.Interface
	// DefaultDNSPort is where the filter listens. The firewall sends port 53 there.
	DefaultDNSPort = 5354

	defaultRunDir = "/var/run/porchlight-agent"
	// OffloadingNotice is what the owner is told when the agent has turned flow offloading off.
	OffloadingNotice = "Flow offloading was turned off, because offloaded traffic cannot be paused or counted."
)

var interfaceName = regexp.MustCompile(`^[\w.-]{1,15}$`)

// Options describes the gateway. Only LAN is required.
type Options struct {
	// LAN and Guest name the interfaces of the home and guest networks. They need not exist yet.
	LAN, Guest []string
	// LeaseFile is dnsmasq's, from which devices get their names.
	LeaseFile string
	// ResolvConf names the resolvers to which the filter passes questions on.
	ResolvConf string
	// RunDir is for files that need not outlast a reboot, and ListsDir for the block lists.
	RunDir, ListsDir   string
	DNSPort, SetupPort int
	// DNSExempt lists the MACs of resolvers on the LAN, whose own questions must not be caught.
	DNSExempt []string
	// VPNFallbackDNS is asked, through the tunnel, when the provider names no resolver.
	VPNFallbackDNS []netip.Addr
	// RebootCommand is a program that reboots the router.
	RebootCommand string
}

// System enforces the rules on real packets.
type System struct {
	options Options
	network *lan.Network
	host    *agent.Host
	filter  *dns.Filter
	lists   *dns.Lists
	// life lasts from Start until the agent stops.
	life context.Context
	work sync.WaitGroup
	// networkChanged and rulesetChanged wake the upkeep.
	networkChanged, rulesetChanged chan struct{}
	// listWanted is raised when a switch is turned on whose block list is missing.
	listWanted   chan struct{}
	resolvers    atomic.Pointer[[]netip.AddrPort]
	testingSpeed sync.Mutex
	// stopTunnel ends the running tunnel, and waits for it. Only ApplyVPN touches it.
	stopTunnel func()

	mu sync.Mutex
	// rules is nil until they are first applied. Till then the last agent's table is left in force.
	rules             *agent.Rules
	vpn               wire.VPN
	tunnel            tunnel.Report
	table             firewall.Table
	inForce           *firewall.Plan
	stoppedOffloading bool
}

var _ agent.System = (*System)(nil)

// New checks the options, and touches nothing.
func New(options Options) (*System, error) {
	options.LeaseFile = cmp.Or(options.LeaseFile, "/var/lib/misc/dnsmasq.leases")
	options.ResolvConf = cmp.Or(options.ResolvConf, "/etc/resolv.conf")
	options.RunDir = cmp.Or(options.RunDir, defaultRunDir)
	options.DNSPort = cmp.Or(options.DNSPort, DefaultDNSPort)
	options.RebootCommand = cmp.Or(options.RebootCommand, "reboot")
	if len(options.LAN) == 0 {
		return nil, errors.New("name the home network's interface, as in --lan br0")
	}
	for _, name := range slices.Concat(options.LAN, options.Guest) {
		if !interfaceName.MatchString(name) {
			return nil, fmt.Errorf("%q is not the name of a network interface", name)
		}
	}
	options.DNSExempt = slices.Clone(options.DNSExempt)
	for i, text := range options.DNSExempt {
		mac, err := net.ParseMAC(strings.TrimSpace(text))
		if err != nil || len(mac) != 6 {
			return nil, fmt.Errorf("%q is not a MAC address", text)
		}
		options.DNSExempt[i] = mac.String()
	}
	s := &System{
		options:        options,
		networkChanged: make(chan struct{}, 1), rulesetChanged: make(chan struct{}, 1), listWanted: make(chan struct{}, 1),
	}
	s.network = lan.New(lan.Options{
		Home: options.LAN, Guest: options.Guest, LeaseFile: options.LeaseFile,
		Changed: func() { wake(s.networkChanged) },
	})
	return s, nil
}

func wake(sleeper chan<- struct{}) {
	select {
	case sleeper <- struct{}{}:
	default:
	}
}

// Start implements agent.System.
func (s *System) Start(ctx context.Context, host *agent.Host) error {
	if _, err := exec.LookPath("nft"); err != nil {
		return errors.New("the agent needs the nft program: install nftables")
	}
	if os.Geteuid() != 0 {
		return errors.New("the agent must run as root, to change the firewall")
	}
	listener, err := dns.Listen(fmt.Sprintf(":%d", s.options.DNSPort))
	if err != nil {
		return fmt.Errorf("%w (is another agent running?)", err)
	}
	s.life, s.host, s.stopTunnel = ctx, host, func() {}
	s.rules, s.inForce, s.vpn, s.tunnel = nil, nil, wire.VPN{}, tunnel.Report{}
	s.network.Survey()
	s.filter = dns.New(dns.Options{Identify: s.identify, Log: host.Log})
	s.lists = dns.NewLists(s.filter, cmp.Or(s.options.ListsDir, filepath.Join(host.StateDir, "lists")))
	s.resolvers.Store(nil)
	s.followResolvers()

	s.work.Go(func() { s.network.Watch(ctx) })
	s.work.Go(func() { s.keepUp(ctx, listener) })
	s.work.Go(func() { s.keepListsFresh(ctx) })
	s.work.Go(func() {
		if err := firewall.Watch(ctx, func() { wake(s.rulesetChanged) }); err != nil {
			host.Log.Warn("cannot watch the firewall; it will only be checked now and then", "error", err)
		}
	})
	return nil
}

// Stop implements agent.System.
func (s *System) Stop() { s.work.Wait() }

// Cleanup removes every rule, route, interface and passing file that an agent has left.
func Cleanup(ctx context.Context) error {
	return errors.Join(tunnel.RemoveInterface(), firewall.Remove(ctx), firewall.RemoveRouting(), forgetDNSFlows(), os.RemoveAll(defaultRunDir))
}

// ApplyWiFi does nothing: a plain gateway reports no radios, and so is offered no Wi-Fi settings.
func (s *System) ApplyWiFi(context.Context, wire.WiFi) error { return nil }

// ApplySystem does nothing: those settings are the agent's and the updater's.
func (s *System) ApplySystem(context.Context, wire.System) error { return nil }

// Hardware implements agent.System.
func (s *System) Hardware() wire.Hardware {
	hardware := wire.Hardware{MAC: s.network.MAC(), Type: "linux", Model: "Linux gateway", Arch: runtime.GOARCH}
	for _, path := range []string{"/sys/class/dmi/id/product_name", "/sys/firmware/devicetree/base/model"} {
		model, _ := os.ReadFile(path) // A board has one or the other.
		hardware.Model = cmp.Or(strings.Trim(string(model), "\x00\n "), hardware.Model)
	}
	return hardware
}

// Status implements agent.System.
func (s *System) Status() wire.Status {
	notices := s.filter.Notices()
	for _, name := range s.network.MissingInterfaces() {
		notices = append(notices, fmt.Sprintf("The router has no network interface called %s, so nothing on it is protected.", name))
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.stoppedOffloading {
		notices = append(notices, OffloadingNotice)
	}
	return wire.Status{VPN: s.tunnel.Status, Notices: notices}
}

// Devices implements agent.System.
func (s *System) Devices() []wire.SeenDevice { return s.network.Devices() }

// OnLAN implements agent.System.
func (s *System) OnLAN(address netip.Addr) bool {
	return address.IsLoopback() || s.network.IsHome(address)
}

// TakeUsage implements agent.System.
func (s *System) TakeUsage() []wire.UsageEntry {
	traffic, err := firewall.TakeTraffic()
	if err != nil {
		s.host.Log.Warn("could not read the traffic counters", "error", err)
	}
	var entries []wire.UsageEntry
	for mac, bytes := range traffic.SentByMAC {
		entries = append(entries, wire.UsageEntry{MAC: mac, Tx: bytes})
	}
	for address, bytes := range traffic.ReceivedByAddress {
		if owner, _ := s.network.Owner(address); owner.MAC != "" {
			entries = append(entries, wire.UsageEntry{MAC: owner.MAC, Rx: bytes})
		}
	}
	for mac, blocks := range s.filter.TakeCounts() {
		entries = append(entries, wire.UsageEntry{MAC: mac, Ads: blocks.Ads, Threats: blocks.Threats})
	}
	return entries
}
