// Package tunnel keeps one VPN tunnel dialled, and tells how it stands by what comes back through
// it: an interface looks up long after its far end has gone.
package tunnel

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/netip"
	"syscall"
	"time"

	"github.com/vishvananda/netlink"
	"golang.org/x/sys/unix"

	"porchlight/server/internal/agent"
	"porchlight/server/internal/agent/linux/firewall"
	"porchlight/server/internal/wire"
)

// Interface is the name of every tunnel, so that a firewall zone can be made for it beforehand.
const Interface = "porchlight0"

const (
	firstRedial = time.Second
	maxRedial   = 30 * time.Second
)

// Options is what a tunnel needs of the router.
type Options struct {
	// RunDir is a private directory in RAM.
	RunDir string
	// FallbackDNS is asked, through the tunnel, when the provider names no resolver.
	FallbackDNS []netip.Addr
	// Resolver finds the far end, by the WAN.
	Resolver *net.Resolver
	Log      *slog.Logger
}

// Report is how a tunnel stands. Resolvers is empty unless it is up.
type Report struct {
	Status    wire.VPNStatus
	Resolvers []netip.AddrPort
}

// link describes a tunnel whose far end has answered.
type link struct {
	endpoint             string
	addresses, resolvers []netip.Addr
}

// driver makes one attempt, which lasts until the tunnel fails or ctx ends, and leaves nothing behind.
type driver interface {
	run(ctx context.Context, events events) error
}

// events is how a driver tells of changes within an attempt.
type events struct {
	up   func(link) error
	down func(error)
}

// Tunnel is a checked configuration, ready to run.
type Tunnel struct {
	options  Options
	provider string
	driver   driver
}

// New refuses a configuration that could never work, and touches nothing.
func New(vpn wire.VPN, options Options) (*Tunnel, error) {
	t := &Tunnel{options: options, provider: vpn.Provider}
	var err error
	switch {
	case vpn.WireGuard != nil:
		t.driver, err = newWireGuard(*vpn.WireGuard, options)
	case vpn.OpenVPN != nil:
		t.driver, err = newOpenVPN(*vpn.OpenVPN, options)
	default:
		err = errors.New("no VPN has been set up")
	}
	return t, err
}

// Run dials, and dials again, until ctx ends.
func (t *Tunnel) Run(ctx context.Context, report func(Report)) {
	wait := firstRedial
	events := events{
		up: func(up link) error {
			if err := firewall.RouteInto(Interface, up.addresses); err != nil {
				return err
			}
			wait = firstRedial
			t.options.Log.Info("the VPN is up", "provider", t.provider)
			report(t.reportOf(up))
			return nil
		},
		down: func(err error) {
			t.options.Log.Warn("the VPN is down", "provider", t.provider, "error", err)
			report(Report{Status: wire.VPNStatus{State: wire.TunnelDown, Provider: t.provider, Error: agent.Sentence(err)}})
		},
	}
	for {
		err := RemoveInterface() // A killed agent leaves a kernel tunnel behind.
		if err == nil {
			err = t.driver.run(ctx, events)
		}
		if ctx.Err() != nil {
			return
		}
		events.down(err)
		if errors.Is(err, errPasswordRefused) {
			wait = max(wait, retryPasswordAfter)
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(wait):
			wait = min(2*wait, maxRedial)
		}
	}
}

func (t *Tunnel) reportOf(up link) Report {
	report := Report{
		Status:    wire.VPNStatus{State: wire.TunnelUp, Provider: t.provider, Endpoint: up.endpoint},
		Resolvers: up.usableResolvers(t.options),
	}
	for _, address := range up.addresses {
		if address.Is4() {
			report.Status.IPv4 = address.String()
		}
	}
	return report
}

// usableResolvers leaves out those of a family that the tunnel does not carry.
func (l link) usableResolvers(options Options) []netip.AddrPort {
	carries := map[int]bool{}
	for _, address := range l.addresses {
		carries[address.BitLen()] = true
	}
	var usable []netip.AddrPort
	for _, candidates := range [][]netip.Addr{l.resolvers, options.FallbackDNS} {
		for _, resolver := range candidates {
			if carries[resolver.BitLen()] {
				usable = append(usable, netip.AddrPortFrom(resolver, 53))
			}
		}
		if len(usable) > 0 {
			break
		}
	}
	return usable
}

// Dial connects to an IP address through the tunnel, or fails. It never uses the WAN.
func Dial(ctx context.Context, network, address string) (net.Conn, error) {
	return Dialer().DialContext(ctx, network, address)
}

// Dialer makes sockets that are tied to the tunnel.
func Dialer() *net.Dialer {
	return &net.Dialer{Control: func(_, _ string, socket syscall.RawConn) error {
		var failure error
		err := socket.Control(func(fd uintptr) {
			failure = errors.Join(
				unix.SetsockoptInt(int(fd), unix.SOL_SOCKET, unix.SO_MARK, firewall.Mark),
				unix.BindToDevice(int(fd), Interface),
			)
		})
		return errors.Join(err, failure)
	}}
}

// RemoveInterface deletes the tunnel's interface, if there is one.
func RemoveInterface() error {
	found, err := netlink.LinkByName(Interface)
	if errors.As(err, new(netlink.LinkNotFoundError)) {
		return nil
	}
	if err != nil {
		return err
	}
	return netlink.LinkDel(found)
}
