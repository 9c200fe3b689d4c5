package tunnel

import (
	"fmt"
	"net/netip"
	"strconv"
	"strings"

	"golang.zx2c4.com/wireguard/device"
)

type embeddedDevice struct{ *device.Device }

func (w *wireGuard) openEmbedded(endpoint netip.AddrPort) (wireGuardDevice, error) {
	inside, outside, err := pipes(w.mtu, endpoint)
	if err != nil {
		return nil, fmt.Errorf("it has neither WireGuard nor TUN in its kernel: %w", err)
	}
	embedded := embeddedDevice{device.NewDevice(inside, outside, device.NewLogger(device.LogLevelSilent, ""))}
	err = embedded.IpcSet(fmt.Sprintf(
		"private_key=%x\npublic_key=%x\npreshared_key=%x\nendpoint=%s\npersistent_keepalive_interval=%d\nallowed_ip=0.0.0.0/0\nallowed_ip=::/0\n",
		w.privateKey[:], w.peerKey[:], w.preshare[:], endpoint, int(w.keepalive.Seconds()),
	))
	if err == nil {
		err = embedded.Up()
	}
	if err != nil {
		embedded.close()
		return nil, err
	}
	return embedded, nil
}

func (d embeddedDevice) received() (bytes int64, shookHands bool, err error) {
	select {
	case <-d.Wait():
		return 0, false, errInterfaceRemoved
	default:
	}
	state, err := d.IpcGet()
	for line := range strings.Lines(state) {
		switch key, value, _ := strings.Cut(strings.TrimSpace(line), "="); key {
		case "rx_bytes":
			bytes, err = strconv.ParseInt(value, 10, 64)
		case "last_handshake_time_sec":
			shookHands = value != "0"
		}
	}
	return bytes, shookHands, err
}

func (d embeddedDevice) close() { d.Close() }
