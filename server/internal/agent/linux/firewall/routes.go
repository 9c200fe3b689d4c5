package firewall

import (
	"errors"
	"fmt"
	"net"
	"net/netip"
	"os"

	"github.com/vishvananda/netlink"
	"golang.org/x/sys/unix"
)

const (
	routeTable = 7575
	// rulePriority comes before mwan3's and pbr's rules.
	rulePriority   = 900
	tunnelMetric   = 10
	backstopMetric = 4096
)

var families = []int{netlink.FAMILY_V4, netlink.FAMILY_V6}

// EnsureRouting sends marked packets to a table of their own. That table ends in "unreachable", so
// they cannot fall back to the WAN when the tunnel is gone or lacks their family.
func EnsureRouting() error {
	for _, family := range families {
		err := netlink.RouteReplace(backstop(family))
		if err == nil {
			err = netlink.RuleAdd(markRule(family))
		}
		if err != nil && !errors.Is(err, unix.EEXIST) && !lacksFamily(err) {
			return fmt.Errorf("the router could not set up routing for the VPN: %w", err)
		}
	}
	return nil
}

// RemoveRouting undoes EnsureRouting.
func RemoveRouting() error {
	var failures []error
	for _, family := range families {
		for _, err := range []error{netlink.RuleDel(markRule(family)), netlink.RouteDel(backstop(family))} {
			if !errors.Is(err, unix.ENOENT) && !errors.Is(err, unix.ESRCH) && !lacksFamily(err) {
				failures = append(failures, err)
			}
		}
	}
	return errors.Join(failures...)
}

// RouteInto sends marked packets into an interface, in each family in which it has an address. The
// routes go when the interface does.
func RouteInto(name string, addresses []netip.Addr) error {
	link, err := netlink.LinkByName(name)
	if err != nil {
		return err
	}
	// Strict reverse-path filtering would drop every reply, as it looks in the main table.
	if err := os.WriteFile("/proc/sys/net/ipv4/conf/"+name+"/rp_filter", []byte("2"), 0o644); err != nil {
		return err
	}
	for _, address := range addresses {
		route := defaultRoute(netlink.FAMILY_V6, tunnelMetric)
		if address.Is4() {
			route = defaultRoute(netlink.FAMILY_V4, tunnelMetric)
		}
		route.LinkIndex = link.Attrs().Index
		if err := netlink.RouteReplace(route); err != nil {
			return err
		}
	}
	return nil
}

func lacksFamily(err error) bool {
	return errors.Is(err, unix.EAFNOSUPPORT) || errors.Is(err, unix.EOPNOTSUPP)
}

func markRule(family int) *netlink.Rule {
	rule := netlink.NewRule()
	rule.Family, rule.Priority, rule.Table = family, rulePriority, routeTable
	rule.Mark, rule.Mask = Mark, new(uint32(Mark))
	return rule
}

func backstop(family int) *netlink.Route {
	route := defaultRoute(family, backstopMetric)
	route.Type = unix.RTN_UNREACHABLE
	return route
}

func defaultRoute(family, metric int) *netlink.Route {
	everywhere := &net.IPNet{IP: net.IPv6zero, Mask: net.CIDRMask(0, 128)}
	if family == netlink.FAMILY_V4 {
		everywhere = &net.IPNet{IP: net.IPv4zero, Mask: net.CIDRMask(0, 32)}
	}
	return &netlink.Route{Table: routeTable, Dst: everywhere, Priority: metric}
}

type flowFilter func(from netip.Addr, port uint16) bool

func (f flowFilter) MatchConntrackFlow(flow *netlink.ConntrackFlow) bool {
	from, _ := netip.AddrFromSlice(flow.Forward.SrcIP)
	return f(from.Unmap(), flow.Forward.DstPort)
}

// ForgetFlows makes the kernel decide afresh how to translate the flows that match, by who opened
// them and to which port.
func ForgetFlows(match func(from netip.Addr, port uint16) bool) error {
	var failures []error
	for _, family := range families {
		_, err := netlink.ConntrackDeleteFilters(netlink.ConntrackTable, netlink.InetFamily(family), flowFilter(match))
		failures = append(failures, err)
	}
	return errors.Join(failures...)
}
