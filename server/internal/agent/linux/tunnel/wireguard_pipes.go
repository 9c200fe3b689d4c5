package tunnel

import (
	"errors"
	"net"
	"net/netip"
	"os"
	"sync/atomic"
	"time"

	"golang.org/x/sys/unix"
	"golang.zx2c4.com/wireguard/conn"
	"golang.zx2c4.com/wireguard/device"
	"golang.zx2c4.com/wireguard/tun"
)

// The embedded WireGuard gives every packet a 64 KB buffer and queues thousands of them, which one
// download turns into 100 MB. So it is fed one packet at a time, through a window in each direction.
// The backlog then waits in the kernel, where a packet costs only its own size.
const (
	windowPackets = 32
	// windowStall is how long a full window waits before it takes its packets for dropped.
	windowStall       = 250 * time.Millisecond
	socketBufferBytes = 1 << 20
)

// window holds a token for each packet that is inside WireGuard.
type window chan struct{}

func (w window) enter() {
	select {
	case w <- struct{}{}:
		return
	default:
	}
	select {
	case w <- struct{}{}:
	case <-time.After(windowStall):
		w.leave(windowPackets)
	}
}

func (w window) leave(packets int) {
	for range packets {
		select {
		case <-w:
		default:
			return
		}
	}
}

// pipes returns the two ends of an embedded WireGuard: its interface, and its socket to one peer.
func pipes(mtu int, peer netip.AddrPort) (tun.Device, conn.Bind, error) {
	plain, err := openTUN(mtu)
	if err != nil {
		return nil, nil, err
	}
	outbound, inbound := make(window, windowPackets), make(window, windowPackets)
	return &pacedTUN{plain, outbound, inbound}, &peerSocket{peer: peer, outbound: outbound, inbound: inbound}, nil
}

// openTUN differs from tun.CreateTUN in asking for no offloads, which need 128 buffers at a time.
func openTUN(mtu int) (tun.Device, error) {
	request, err := unix.NewIfreq(Interface)
	if err != nil {
		return nil, err
	}
	request.SetUint16(unix.IFF_TUN | unix.IFF_NO_PI)
	fd, err := unix.Open("/dev/net/tun", unix.O_RDWR|unix.O_CLOEXEC|unix.O_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	if err := unix.IoctlIfreq(fd, unix.TUNSETIFF, request); err != nil {
		return nil, errors.Join(err, unix.Close(fd))
	}
	file := os.NewFile(uintptr(fd), "/dev/net/tun")
	opened, err := tun.CreateTUNFromFile(file, mtu)
	if err != nil {
		file.Close()
	}
	return opened, err
}

type pacedTUN struct {
	tun.Device
	outbound, inbound window
}

func (t *pacedTUN) Read(buffers [][]byte, sizes []int, offset int) (int, error) {
	packets, err := t.Device.Read(buffers, sizes, offset)
	if err == nil {
		t.outbound.enter()
	}
	return packets, err
}

func (t *pacedTUN) Write(buffers [][]byte, offset int) (int, error) {
	defer t.inbound.leave(len(buffers))
	return t.Device.Write(buffers, offset)
}

// peerSocket is a conn.Bind that hears only its peer, so that no stranger can fill its window.
type peerSocket struct {
	peer              netip.AddrPort
	outbound, inbound window
	socket            atomic.Pointer[net.UDPConn]
}

func (p *peerSocket) Open(uint16) ([]conn.ReceiveFunc, uint16, error) {
	socket, err := net.DialUDP("udp", nil, net.UDPAddrFromAddrPort(p.peer))
	if err != nil {
		return nil, 0, err
	}
	_ = socket.SetReadBuffer(socketBufferBytes) // The kernel's limit may be lower, and will do.
	p.socket.Store(socket)
	peer := &conn.StdNetEndpoint{AddrPort: p.peer}
	receive := func(buffers [][]byte, sizes []int, senders []conn.Endpoint) (int, error) {
		size, err := socket.Read(buffers[0])
		if errors.Is(err, net.ErrClosed) {
			return 0, err
		}
		// Any other error is an ICMP message, and WireGuard passes over the empty packet.
		if size > device.MessageKeepaliveSize && buffers[0][0] == device.MessageTransportType {
			p.inbound.enter()
		}
		sizes[0], senders[0] = size, peer
		return 1, nil
	}
	return []conn.ReceiveFunc{receive}, uint16(socket.LocalAddr().(*net.UDPAddr).Port), nil
}

func (p *peerSocket) Send(buffers [][]byte, _ conn.Endpoint) (err error) {
	defer p.outbound.leave(len(buffers))
	socket := p.socket.Load()
	if socket == nil {
		return net.ErrClosed
	}
	for _, packet := range buffers {
		_, err = socket.Write(packet)
	}
	return err
}

func (p *peerSocket) Close() error {
	if socket := p.socket.Swap(nil); socket != nil {
		return socket.Close()
	}
	return nil
}

func (p *peerSocket) ParseEndpoint(text string) (conn.Endpoint, error) {
	address, err := netip.ParseAddrPort(text)
	return &conn.StdNetEndpoint{AddrPort: address}, err
}

func (p *peerSocket) SetMark(uint32) error { return errors.ErrUnsupported }
func (p *peerSocket) BatchSize() int       { return 1 }
