package lan

import (
	"context"
	"maps"
	"net"
	"net/netip"
	"os"
	"slices"
	"time"

	"github.com/vishvananda/netlink"
	"golang.org/x/sys/unix"
)

const (
	surveyEvery = 20 * time.Second
	leasesEvery = time.Second
	// quietAfter is how long a device may be silent before it is asked whether it is there.
	quietAfter = time.Minute
	// clockTick is the unit in which the kernel gives a neighbour's age.
	clockTick = 10 * time.Millisecond
	// resolved are the states in which the kernel delivers to a neighbour's MAC.
	resolved = unix.NUD_REACHABLE | unix.NUD_STALE | unix.NUD_DELAY | unix.NUD_PROBE | unix.NUD_PERMANENT
)

// Watch follows the network until ctx ends.
func (n *Network) Watch(ctx context.Context) {
	for ctx.Err() == nil {
		n.follow(ctx)
		select {
		case <-ctx.Done():
		case <-time.After(time.Second):
		}
	}
}

// follow returns early if the kernel's events overflow.
func (n *Network) follow(ctx context.Context) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	events := make(chan netlink.NeighUpdate, 64)
	if err := netlink.NeighSubscribe(events, ctx.Done()); err != nil {
		return
	}
	n.Survey()
	survey, leases := time.NewTicker(surveyEvery), time.NewTicker(leasesEvery)
	defer survey.Stop()
	defer leases.Stop()
	for {
		select {
		case event, open := <-events:
			if !open {
				return
			}
			if event.Type == unix.RTM_NEWNEIGH && n.note(event.Neigh) {
				n.options.Changed()
			}
		case <-leases.C:
			// An interface may be made after the agent starts, as the guests' is.
			if moved := n.readSegments(); n.readLeases() || moved {
				n.Survey()
			}
		case <-survey.C:
			n.Survey()
		}
	}
}

// Survey reads everything afresh, and asks after those who have been quiet.
func (n *Network) Survey() {
	n.readSegments()
	n.readLeases()
	neighbours, _ := netlink.NeighList(0, netlink.FAMILY_ALL) // What an interrupted list misses, the next one has.
	for _, neighbour := range neighbours {
		n.note(neighbour)
	}
	for _, address := range n.forgetAndListQuiet() {
		nudge(address)
	}
	n.options.Changed()
}

// note reports whether the entry is news.
func (n *Network) note(entry netlink.Neigh) bool {
	address := scoped(entry.IP, entry.LinkIndex)
	if entry.State&resolved == 0 || len(entry.HardwareAddr) != 6 || entry.HardwareAddr[0]&1 != 0 || !address.IsValid() {
		return false
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	segment, onLAN := n.segments[entry.LinkIndex]
	if !onLAN {
		return false
	}
	now := time.Now()
	before, known := n.neighbours[address]
	after := neighbour{
		Owner:  Owner{MAC: entry.HardwareAddr.String(), Guest: segment.guest},
		seenAt: now.Add(-time.Duration(entry.Confirmed) * clockTick), listedAt: now,
	}
	if !known && len(n.neighbours) >= maxAddresses {
		delete(n.neighbours, slices.MinFunc(slices.Collect(maps.Keys(n.neighbours)), func(a, b netip.Addr) int {
			return n.neighbours[a].listedAt.Compare(n.neighbours[b].listedAt)
		}))
	}
	n.neighbours[address] = after
	if before.Owner != after.Owner {
		close(n.learnt)
		n.learnt = make(chan struct{})
		return true
	}
	return now.Sub(before.seenAt) >= onlineFor
}

// forgetAndListQuiet returns one address for each quiet device: its leased one, else its latest.
func (n *Network) forgetAndListQuiet() []netip.Addr {
	n.mu.Lock()
	defer n.mu.Unlock()
	maps.DeleteFunc(n.neighbours, func(_ netip.Addr, old neighbour) bool { return time.Since(old.listedAt) > rememberFor })
	seenAt, addresses := map[string]time.Time{}, map[string]netip.Addr{}
	for address, neighbour := range n.neighbours {
		if neighbour.seenAt.After(seenAt[neighbour.MAC]) {
			seenAt[neighbour.MAC], addresses[neighbour.MAC] = neighbour.seenAt, address
		}
	}
	for mac, lease := range n.leases {
		if _, onLAN := n.segmentOf(lease.address); onLAN {
			addresses[mac] = lease.address
		}
	}
	maps.DeleteFunc(addresses, func(mac string, _ netip.Addr) bool { return time.Since(seenAt[mac]) < quietAfter })
	return slices.Collect(maps.Values(addresses))
}

// readLeases reports whether the file changed.
func (n *Network) readLeases() bool {
	content, _ := os.ReadFile(n.options.LeaseFile) // With no leases, devices only lack their names.
	n.mu.Lock()
	defer n.mu.Unlock()
	if string(content) == n.leaseText {
		return false
	}
	n.leaseText = string(content)
	n.leases = parseLeases(n.leaseText)
	return true
}

// readSegments reports whether an interface or its addresses changed.
func (n *Network) readSegments() bool {
	interfaces, err := net.Interfaces()
	if err != nil {
		return false
	}
	segments := map[int]segment{}
	for _, link := range interfaces {
		guest := slices.Contains(n.options.Guest, link.Name)
		if !guest && !slices.Contains(n.options.Home, link.Name) {
			continue
		}
		addresses, err := link.Addrs()
		if err != nil {
			return false
		}
		found := segment{name: link.Name, mac: link.HardwareAddr.String(), guest: guest}
		for _, address := range addresses {
			if prefix, err := netip.ParsePrefix(address.String()); err == nil && !prefix.Addr().IsLinkLocalUnicast() {
				found.prefixes = append(found.prefixes, prefix)
			}
		}
		segments[link.Index] = found
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	same := maps.EqualFunc(segments, n.segments, func(a, b segment) bool { return slices.Equal(a.prefixes, b.prefixes) })
	n.segments = segments
	return !same
}
