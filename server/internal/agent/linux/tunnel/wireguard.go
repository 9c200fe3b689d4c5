package tunnel

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"strconv"
	"time"

	"github.com/vishvananda/netlink"
	"golang.org/x/sys/unix"
	"golang.zx2c4.com/wireguard/wgctrl/wgtypes"

	"porchlight/server/internal/wire"
)

const (
	defaultMTU       = 1420
	minIPv6MTU       = 1280
	defaultKeepalive = 25 * time.Second
	// probeAfter is how long a tunnel may be quiet before something is sent through it.
	probeAfter = 5 * time.Second
	// silenceLimit allows for probeAfter, and the ten seconds within which a peer must answer data.
	silenceLimit = 20 * time.Second
)

var errInterfaceRemoved = errors.New("its interface was removed")

// probe asks for the root's name servers, and so says nothing about the home.
var probe = []byte{0x50, 0x4c, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 1}

// wireGuardDevice is the kernel's WireGuard or the embedded one.
type wireGuardDevice interface {
	// received is the bytes that the peer has sent, and whether it ever completed a handshake.
	received() (bytes int64, shookHands bool, err error)
	close()
}

// wireGuard ignores the configuration's AllowedIPs: a VPN device sends everything through the tunnel.
type wireGuard struct {
	options                       Options
	privateKey, peerKey, preshare wgtypes.Key
	host                          string
	port                          uint16
	mtu                           int
	keepalive                     time.Duration
	link                          link
	attempts                      int
}

func newWireGuard(config wire.WireGuard, options Options) (*wireGuard, error) {
	w := &wireGuard{
		options: options, mtu: cmp.Or(config.MTU, defaultMTU), link: link{endpoint: config.Endpoint},
		keepalive: cmp.Or(time.Duration(config.Keepalive)*time.Second, defaultKeepalive),
	}
	var badPrivate, badPeer, badPreshared error
	w.privateKey, badPrivate = wgtypes.ParseKey(config.PrivateKey)
	w.peerKey, badPeer = wgtypes.ParseKey(config.PublicKey)
	if config.PresharedKey != "" {
		w.preshare, badPreshared = wgtypes.ParseKey(config.PresharedKey)
	}
	if errors.Join(badPrivate, badPeer, badPreshared) != nil {
		return nil, errors.New("a WireGuard key is not 32 bytes of base64")
	}
	host, portText, _ := net.SplitHostPort(config.Endpoint)
	port, err := strconv.ParseUint(portText, 10, 16)
	if err != nil {
		return nil, fmt.Errorf("the WireGuard endpoint %q is not a host and a port", config.Endpoint)
	}
	w.host, w.port = host, uint16(port)
	for _, text := range config.Addresses {
		prefix, err := netip.ParsePrefix(text)
		if err != nil {
			return nil, fmt.Errorf("the WireGuard address %q is not valid", text)
		}
		w.link.addresses = append(w.link.addresses, prefix.Addr())
	}
	if len(w.link.addresses) == 0 {
		return nil, errors.New("the WireGuard configuration has no address")
	}
	for _, text := range config.DNS {
		if resolver, err := netip.ParseAddr(text); err == nil { // Anything else is a search domain.
			w.link.resolvers = append(w.link.resolvers, resolver)
		}
	}
	return w, nil
}

func (w *wireGuard) run(ctx context.Context, events events) error {
	candidates, err := w.options.Resolver.LookupNetIP(ctx, "ip", w.host)
	if err != nil {
		return fmt.Errorf("the router could not find the VPN server %s", w.host)
	}
	endpoint := netip.AddrPortFrom(candidates[w.attempts%len(candidates)].Unmap(), w.port)
	w.attempts++

	device, err := w.openInKernel(endpoint)
	if errors.Is(err, unix.EOPNOTSUPP) {
		device, err = w.openEmbedded(endpoint)
	}
	if err != nil {
		return fmt.Errorf("the router could not start WireGuard: %w", err)
	}
	defer device.close()
	up, err := w.raise()
	if err != nil {
		return fmt.Errorf("the router could not use the VPN's address: %w", err)
	}
	return w.monitor(ctx, device, up, events)
}

// raise gives the interface single addresses, so that no provider's subnet can shadow the home's.
func (w *wireGuard) raise() (link, error) {
	device, err := netlink.LinkByName(Interface)
	if err != nil {
		return link{}, err
	}
	up := w.link
	up.addresses = nil
	for _, address := range w.link.addresses {
		if address.Is6() && w.mtu < minIPv6MTU {
			continue
		}
		err := netlink.AddrReplace(device, &netlink.Addr{IPNet: netlink.NewIPNet(address.AsSlice()), Flags: unix.IFA_F_NODAD})
		switch {
		case err == nil:
			up.addresses = append(up.addresses, address)
		case address.Is4():
			return link{}, err
		default:
			w.options.Log.Info("the VPN will carry no IPv6", "error", err)
		}
	}
	return up, netlink.LinkSetUp(device)
}

func (w *wireGuard) monitor(ctx context.Context, device wireGuardDevice, up link, events events) error {
	var total int64
	var probedAt time.Time
	heardAt, connected, resolvers := time.Now(), false, up.usableResolvers(w.options)
	for pause := 50 * time.Millisecond; ; pause = min(pause*3/2, time.Second) {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(pause):
		}
		bytes, shookHands, err := device.received()
		if err != nil {
			return fmt.Errorf("WireGuard stopped: %w", err)
		}
		if shookHands && bytes != total {
			total, heardAt = bytes, time.Now()
		}
		if shookHands && !connected {
			if err := events.up(up); err != nil {
				return err
			}
			connected = true
		}
		switch quiet := time.Since(heardAt); {
		case quiet > silenceLimit && connected:
			return errors.New("the VPN server stopped answering")
		case quiet > silenceLimit:
			return errors.New("the VPN server did not answer. Check its address and the keys")
		case quiet > probeAfter && time.Since(probedAt) > probeAfter/2 && len(resolvers) > 0:
			probedAt = time.Now()
			if conn, err := Dial(ctx, "udp", resolvers[0].String()); err == nil {
				_, _ = conn.Write(probe)
				conn.Close()
			}
		}
	}
}
