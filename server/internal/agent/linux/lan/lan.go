// Package lan knows who is on the home network. It believes the kernel's neighbour table, because
// that is what decides which device a packet is delivered to, and takes names from DHCP leases.
package lan

import (
	"context"
	"maps"
	"net"
	"net/netip"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/vishvananda/netlink"

	"porchlight/server/internal/wire"
)

const (
	// onlineFor outlasts a sleeping phone, which answers only now and then.
	onlineFor = 3 * time.Minute
	// rememberFor outlasts the kernel's own entry, so that a silent device stays blocked and known.
	rememberFor = time.Hour
	// maxAddresses allows each device its IPv4 address and several IPv6 ones.
	maxAddresses = 4 * wire.MaxDevices
)

// Owner is the device that holds an address.
type Owner struct {
	MAC   string
	Guest bool
}

type neighbour struct {
	Owner
	// seenAt is when it last answered, and listedAt when the kernel last had it in its table.
	seenAt, listedAt time.Time
}

// segment is one of the LAN's interfaces.
type segment struct {
	name     string
	mac      string
	guest    bool
	prefixes []netip.Prefix
}

// Options says where to look. Changed is called when a device or an address comes or goes.
type Options struct {
	Home, Guest []string
	LeaseFile   string
	Changed     func()
}

// Network is the LAN as last seen. It is safe for concurrent use.
type Network struct {
	options Options

	mu sync.Mutex
	// segments is keyed by interface index, which is also the zone of a link-local neighbour.
	segments   map[int]segment
	neighbours map[netip.Addr]neighbour
	leases     map[string]lease
	leaseText  string
	// learnt is closed and replaced whenever an address gets a new owner.
	learnt chan struct{}
}

// New returns a Network that knows nobody until Survey or Watch is called.
func New(options Options) *Network {
	return &Network{options: options, neighbours: map[netip.Addr]neighbour{}, learnt: make(chan struct{})}
}

// MAC is the router's own, on the home network.
func (n *Network) MAC() string {
	n.mu.Lock()
	defer n.mu.Unlock()
	for _, segment := range n.segments {
		if segment.name == n.options.Home[0] {
			return segment.mac
		}
	}
	return ""
}

// MissingInterfaces lists the home interfaces that the router does not have.
func (n *Network) MissingInterfaces() []string {
	n.mu.Lock()
	defer n.mu.Unlock()
	missing := slices.Clone(n.options.Home)
	for _, segment := range n.segments {
		missing = slices.DeleteFunc(missing, func(name string) bool { return name == segment.name })
	}
	return missing
}

// Devices lists everybody who holds a lease or has been heard from.
func (n *Network) Devices() []wire.SeenDevice {
	n.mu.Lock()
	defer n.mu.Unlock()
	byMAC := make(map[string]wire.SeenDevice, len(n.leases))
	for mac, lease := range n.leases {
		if segment, ok := n.segmentOf(lease.address); ok {
			byMAC[mac] = wire.SeenDevice{MAC: mac, Hostname: lease.hostname, IPv4: lease.address.String(), Guest: segment.guest}
		}
	}
	// In order, so that a device with several addresses is always shown with the same one.
	latest := map[string]time.Time{}
	for _, address := range slices.SortedFunc(maps.Keys(n.neighbours), netip.Addr.Compare) {
		neighbour := n.neighbours[address]
		mac, online := neighbour.MAC, time.Since(neighbour.seenAt) < onlineFor
		device := byMAC[mac]
		device.MAC = mac
		if neighbour.seenAt.After(latest[mac]) {
			latest[mac], device.Guest, device.Online = neighbour.seenAt, neighbour.Guest, online
		}
		if _, leased := n.leases[mac]; !leased && address.Is4() && (online || device.IPv4 == "") {
			device.IPv4 = address.String()
		}
		byMAC[mac] = device
	}
	return slices.Collect(maps.Values(byMAC))
}

// Addresses lists the routable addresses of the devices that match.
func (n *Network) Addresses(match func(Owner) bool) []netip.Addr {
	n.mu.Lock()
	defer n.mu.Unlock()
	var addresses []netip.Addr
	for address, neighbour := range n.neighbours {
		if !address.IsLinkLocalUnicast() && match(neighbour.Owner) {
			addresses = append(addresses, address)
		}
	}
	return addresses
}

// IsHome reports whether an address belongs to the home network, not the guests' or the outside.
func (n *Network) IsHome(address netip.Addr) bool {
	n.mu.Lock()
	defer n.mu.Unlock()
	segment, ok := n.segmentOf(address)
	return ok && !segment.guest
}

func (n *Network) segmentOf(address netip.Addr) (segment, bool) {
	for index, segment := range n.segments {
		if zone := address.Zone(); zone == segment.name || zone == strconv.Itoa(index) ||
			slices.ContainsFunc(segment.prefixes, func(prefix netip.Prefix) bool { return prefix.Contains(address) }) {
			return segment, true
		}
	}
	return segment{}, false
}

// Owner finds the device that packets for an address are handed to, as far as is known now. For a
// network behind another router, it is that router. The MAC is empty if it is not known yet.
func (n *Network) Owner(address netip.Addr) (owner Owner, onLAN bool) {
	owner, onLAN, _ = n.lookUp(n.nextHop(address))
	return owner, onLAN
}

// Identify is Owner, but asks the network, and waits for its answer until ctx ends.
func (n *Network) Identify(ctx context.Context, address netip.Addr) (owner Owner, onLAN bool) {
	address = n.nextHop(address)
	for asked := false; ; asked = true {
		owner, onLAN, learnt := n.lookUp(address)
		if owner.MAC != "" || !onLAN {
			return owner, onLAN
		}
		if !asked {
			nudge(address)
		}
		select {
		case <-learnt:
		case <-ctx.Done():
			return owner, true
		}
	}
}

func (n *Network) lookUp(address netip.Addr) (owner Owner, onLAN bool, learnt <-chan struct{}) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if neighbour, ok := n.neighbours[address]; ok {
		return neighbour.Owner, true, nil
	}
	segment, onLAN := n.segmentOf(address)
	return Owner{Guest: segment.guest}, onLAN, n.learnt
}

func (n *Network) nextHop(address netip.Addr) netip.Addr {
	address = address.Unmap()
	if _, onLAN, _ := n.lookUp(address); onLAN {
		return address
	}
	routes, err := netlink.RouteGet(address.AsSlice())
	if err != nil || len(routes) == 0 || routes[0].Gw == nil {
		return address
	}
	return scoped(routes[0].Gw, routes[0].LinkIndex)
}

func scoped(ip net.IP, interfaceIndex int) netip.Addr {
	address, _ := netip.AddrFromSlice(ip)
	if address = address.Unmap(); address.Is6() && address.IsLinkLocalUnicast() {
		return address.WithZone(strconv.Itoa(interfaceIndex))
	}
	return address
}

// nudge sends an empty packet to the discard port, which makes the kernel look for the address.
func nudge(address netip.Addr) {
	if conn, err := net.DialUDP("udp", nil, net.UDPAddrFromAddrPort(netip.AddrPortFrom(address, 9))); err == nil {
		_, _ = conn.Write(nil)
		conn.Close()
	}
}
