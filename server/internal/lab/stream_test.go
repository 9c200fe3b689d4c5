//go:build lab

package lab

import (
	"fmt"
	"maps"
	"net"
	"slices"
	"sync"
	"testing"
	"time"
)

const packetEvery = 10 * time.Millisecond

// stream is one-way traffic in which each packet carries the time at which it was sent. So a test
// can tell exactly what got through after an instant, however slow the machine.
type stream struct {
	name string

	mu sync.Mutex
	// newest is when the last packet to arrive was sent.
	newest time.Time
	// senders are the addresses from which packets arrived.
	senders map[string]bool
}

type streams []*stream

// allStreams runs TCP and UDP, up and down, in both families, and returns once all are flowing.
func (h *home) allStreams(d *device) (all streams) {
	h.t.Helper()
	for _, site := range sites {
		all = slices.Concat(all, h.tcpStreams(d, site), streams{h.udpUpload(d, site), h.udpDownload(d, site)})
	}
	all.awaitFlowing(h.t)
	return all
}

func newStream(kind string, d *device, site string) *stream {
	return &stream{name: fmt.Sprintf("%s between %s and %s", kind, d.mac, site), senders: map[string]bool{}}
}

func (h *home) connect(d *device, network string, to net.Addr) net.Conn {
	h.t.Helper()
	conn, err := d.dial(h.t.Context(), network, to.String())
	d.must(err)
	h.t.Cleanup(func() { conn.Close() })
	return conn
}

func (h *home) tcpStreams(d *device, site string) streams {
	h.t.Helper()
	listener := h.internet.listen(net.JoinHostPort(site, "0"))
	both := streams{newStream("TCP upload", d, site), newStream("TCP download", d, site)}
	for i, s := range both {
		near := h.connect(d, "tcp", listener.Addr())
		far, err := listener.Accept()
		d.must(err)
		h.t.Cleanup(func() { far.Close() })
		ends := []net.Conn{near, far}
		go sendStamps(h.t, ends[i].Write)
		go func() {
			for stamp := int64(0); ; s.arrived(stamp, ends[1-i].RemoteAddr()) {
				if _, err := fmt.Fscanln(ends[1-i], &stamp); err != nil {
					return
				}
			}
		}()
	}
	return both
}

func (h *home) udpUpload(d *device, site string) *stream {
	h.t.Helper()
	s, far := newStream("UDP upload", d, site), h.internet.listenUDP(net.JoinHostPort(site, "0"))
	go sendStamps(h.t, h.connect(d, "udp", far.LocalAddr()).Write)
	go s.receive(far)
	return s
}

// udpDownload is a stream that the device asks for once, and never acknowledges.
func (h *home) udpDownload(d *device, site string) *stream {
	h.t.Helper()
	s, far := newStream("UDP download", d, site), h.internet.listenUDP(net.JoinHostPort(site, "0"))
	near := h.connect(d, "udp", far.LocalAddr())
	_, err := near.Write([]byte("send"))
	d.must(err)
	d.must(far.SetReadDeadline(time.Now().Add(patience)))
	_, caller, err := far.ReadFrom(make([]byte, 16))
	d.must(err)
	go sendStamps(h.t, func(stamp []byte) (int, error) { return far.WriteTo(stamp, caller) })
	go s.receive(near.(net.PacketConn))
	return s
}

func sendStamps(t testing.TB, write func([]byte) (int, error)) {
	sendStampsEvery(t, packetEvery, write)
}

// sendStampsEvery carries on after a refusal, as a determined app would.
func sendStampsEvery(t testing.TB, pause time.Duration, write func([]byte) (int, error)) {
	for ctx := t.Context(); ctx.Err() == nil; time.Sleep(pause) {
		_, _ = write(fmt.Appendln(nil, time.Now().UnixNano()))
	}
}

func (s *stream) receive(conn net.PacketConn) {
	for packet := make([]byte, 64); ; {
		size, sender, err := conn.ReadFrom(packet)
		if err != nil {
			return
		}
		var stamp int64
		_, _ = fmt.Sscan(string(packet[:size]), &stamp)
		s.arrived(stamp, sender)
	}
}

func (s *stream) arrived(stamp int64, sender net.Addr) {
	host, _, _ := net.SplitHostPort(sender.String())
	s.mu.Lock()
	defer s.mu.Unlock()
	s.senders[host] = true
	if sent := time.Unix(0, stamp); sent.After(s.newest) {
		s.newest = sent
	}
}

func (s *stream) lastSent() time.Time {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.newest
}

func (s *stream) seenFrom() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Sorted(maps.Keys(s.senders))
}

func (all streams) awaitFlowing(t testing.TB) {
	t.Helper()
	all.awaitPast(t, time.Now())
}

func (all streams) awaitPast(t testing.TB, instant time.Time) {
	t.Helper()
	for _, s := range all {
		eventually(t, s.name+" flows", func() bool { return s.lastSent().After(instant) })
	}
}

// mustHaveStopped fails if anything sent from now on arrives, while the witnesses carry on.
func (all streams) mustHaveStopped(t testing.TB, witnesses streams) {
	t.Helper()
	all.mustHaveStoppedBy(t, time.Now(), witnesses)
}

func (all streams) mustHaveStoppedBy(t testing.TB, instant time.Time, witnesses streams) {
	t.Helper()
	witnesses.awaitPast(t, time.Now().Add(30*packetEvery))
	for _, s := range all {
		if late := s.lastSent().Sub(instant); late > 0 {
			t.Errorf("%s still flowed %v after it should have stopped", s.name, late)
		}
	}
}
