package tunnel

import (
	"errors"
	"io/fs"
	"net"
	"net/netip"

	"github.com/vishvananda/netlink"
	"golang.zx2c4.com/wireguard/wgctrl"
	"golang.zx2c4.com/wireguard/wgctrl/wgtypes"
)

type kernelDevice struct{ client *wgctrl.Client }

// openInKernel fails with EOPNOTSUPP on a kernel that has no WireGuard.
func (w *wireGuard) openInKernel(endpoint netip.AddrPort) (wireGuardDevice, error) {
	attributes := netlink.NewLinkAttrs()
	attributes.Name, attributes.MTU = Interface, w.mtu
	if err := netlink.LinkAdd(&netlink.Wireguard{LinkAttrs: attributes}); err != nil {
		return nil, err
	}
	client, err := wgctrl.New()
	if err != nil {
		return nil, errors.Join(err, RemoveInterface())
	}
	device := kernelDevice{client}
	err = client.ConfigureDevice(Interface, wgtypes.Config{
		PrivateKey: &w.privateKey,
		Peers: []wgtypes.PeerConfig{{
			PublicKey: w.peerKey, PresharedKey: &w.preshare,
			Endpoint: net.UDPAddrFromAddrPort(endpoint), PersistentKeepaliveInterval: &w.keepalive,
			AllowedIPs: []net.IPNet{{IP: net.IPv4zero, Mask: net.CIDRMask(0, 32)}, {IP: net.IPv6zero, Mask: net.CIDRMask(0, 128)}},
		}},
	})
	if err != nil {
		device.close()
		return nil, err
	}
	return device, nil
}

func (d kernelDevice) received() (int64, bool, error) {
	state, err := d.client.Device(Interface)
	if errors.Is(err, fs.ErrNotExist) {
		return 0, false, errInterfaceRemoved
	}
	if err != nil {
		return 0, false, err
	}
	if len(state.Peers) == 0 {
		return 0, false, errors.New("its peer was removed")
	}
	return state.Peers[0].ReceiveBytes, !state.Peers[0].LastHandshakeTime.IsZero(), nil
}

func (d kernelDevice) close() {
	d.client.Close()
	_ = RemoveInterface() // The next attempt tries again, and reports.
}
