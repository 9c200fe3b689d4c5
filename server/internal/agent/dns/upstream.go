package dns

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"os"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/singleflight"
)

const (
	// askAgainAfter is how long a server has before the next one, or the same again, is asked too.
	askAgainAfter = 700 * time.Millisecond
	// upstreamTimeout ends before a stub resolver's usual five seconds do.
	upstreamTimeout = 4 * time.Second
	minAttempts     = 3
)

// Upstream is where the filter sends the questions that it does not answer itself.
type Upstream struct {
	Servers []netip.AddrPort
	// Dial opens a "udp" or "tcp" connection to a server. Nil takes the ordinary route.
	Dial func(ctx context.Context, network, address string) (net.Conn, error)
}

// SystemResolvers reads the servers that a resolv.conf file names.
func SystemResolvers(path string) ([]netip.AddrPort, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var servers []netip.AddrPort
	for line := range strings.Lines(string(text)) {
		if fields := strings.Fields(line); len(fields) >= 2 && fields[0] == "nameserver" {
			if address, err := netip.ParseAddr(fields[1]); err == nil {
				servers = append(servers, netip.AddrPortFrom(address, 53))
			}
		}
	}
	if len(servers) == 0 {
		return nil, fmt.Errorf("%s names no resolver", path)
	}
	return servers, nil
}

// route is an Upstream with its own cache, so that no answer crosses between the WAN and the tunnel.
type route struct {
	Upstream
	cache   cache
	flights singleflight.Group
	// preferred is the index of the server that answered last.
	preferred atomic.Int32
}

func newRoute(upstream Upstream) *route {
	if upstream.Dial == nil {
		upstream.Dial = new(net.Dialer).DialContext
	}
	return &route{Upstream: upstream}
}

// lookup is a question for an upstream. Nothing else of a client's packet is passed on: not its
// subnet, its cookie or its spelling.
type lookup struct {
	wireName                   []byte
	qtype                      uint16
	dnssecOK, checkingDisabled bool
	// resolver, if valid, is asked in place of the route's servers.
	resolver netip.AddrPort
}

// maxKeyBytes holds a name, a type, two flags and an address with its port.
const maxKeyBytes = maxNameBytes + 2 + 1 + 18

func (l *lookup) appendKey(key []byte) []byte {
	var flags byte
	if l.dnssecOK {
		flags |= 1
	}
	if l.checkingDisabled {
		flags |= 2
	}
	key = append(be.AppendUint16(appendLower(key, l.wireName), l.qtype), flags)
	if l.resolver.IsValid() {
		address := l.resolver.Addr().As16()
		key = be.AppendUint16(append(key, address[:]...), l.resolver.Port())
	}
	return key
}

func (l *lookup) packet() []byte {
	packet := make([]byte, headerBytes, headerBytes+len(l.wireName)+4+optBytes)
	_, _ = rand.Read(packet[:2])
	flags := uint16(flagRecursionDesired | flagAuthenticData)
	if l.checkingDisabled {
		flags |= flagCheckingDisabled
	}
	be.PutUint16(packet[2:], flags)
	be.PutUint16(packet[4:], 1)
	packet = be.AppendUint16(be.AppendUint16(appendLower(packet, l.wireName), l.qtype), classInternet)
	return appendOPT(packet, rcodeOK, l.dnssecOK)
}

func (r *route) cached(l *lookup, now time.Time) *response {
	var key [maxKeyBytes]byte
	return r.cache.get(l.appendKey(key[:0]), now)
}

// resolve asks the upstream, once for all the clients that want the same thing at the same time.
func (r *route) resolve(ctx context.Context, l *lookup, now func() time.Time) (*response, error) {
	key, packet, servers := string(l.appendKey(nil)), l.packet(), r.Servers
	if l.resolver.IsValid() && len(servers) > 0 {
		servers = []netip.AddrPort{l.resolver}
	}
	shared, err, _ := r.flights.Do(key, func() (any, error) {
		found, err := r.race(ctx, servers, packet, now)
		if err == nil && found.expires.After(now()) {
			r.cache.put(key, found)
		}
		return found, err
	})
	return shared.(*response), err
}

// race brings in another attempt whenever one fails or is slow, and takes the first good response.
func (r *route) race(ctx context.Context, servers []netip.AddrPort, packet []byte, now func() time.Time) (*response, error) {
	if len(servers) == 0 {
		return nil, errors.New("there is no resolver to ask")
	}
	ctx, cancel := context.WithTimeout(ctx, upstreamTimeout)
	defer cancel()

	type outcome struct {
		server int
		found  *response
		err    error
	}
	attempts, first := max(len(servers), minAttempts), int(r.preferred.Load())
	outcomes := make(chan outcome, attempts)
	for started, failed := 0, 0; ; {
		var slow <-chan time.Time
		if started < attempts {
			server := (first + started) % len(servers)
			go func() {
				found, err := r.ask(ctx, servers[server], packet, now)
				outcomes <- outcome{server, found, err}
			}()
			started++
			slow = time.After(askAgainAfter)
		}
		select {
		case <-slow:
		case result := <-outcomes:
			if result.err == nil && len(servers) > 1 {
				r.preferred.Store(int32(result.server))
			}
			if failed++; result.err == nil || failed == attempts {
				return result.found, result.err
			}
		}
	}
}

func (r *route) ask(ctx context.Context, server netip.AddrPort, packet []byte, now func() time.Time) (*response, error) {
	message, err := r.exchange(ctx, "udp", server, packet)
	if err == nil && (be.Uint16(message[2:])&flagTruncated != 0 || len(message) > maxUDPBytes) {
		message, err = r.exchange(ctx, "tcp", server, packet)
	}
	if err != nil {
		return nil, err
	}
	return parseResponse(message, len(packet)-optBytes, now())
}

// exchange opens a socket for each question, so that a forger must guess the port as well as the ID.
func (r *route) exchange(ctx context.Context, network string, server netip.AddrPort, packet []byte) ([]byte, error) {
	conn, err := r.Dial(ctx, network, server.String())
	if err != nil {
		return nil, err
	}
	defer conn.Close()
	defer context.AfterFunc(ctx, func() { conn.Close() })()

	write, read := writeDatagram, readDatagram
	if network == "tcp" {
		write, read = writeFrame, readFrame
	}
	if err := write(conn, packet); err != nil {
		return nil, err
	}
	for {
		if message, err := read(conn); err != nil || respondsTo(message, packet) {
			return message, err
		}
	}
}

func respondsTo(message, packet []byte) bool {
	nameEnd, end := len(packet)-optBytes-4, len(packet)-optBytes
	return len(message) >= end && be.Uint16(message) == be.Uint16(packet) &&
		be.Uint16(message[2:])&flagResponse != 0 && be.Uint16(message[4:]) == 1 &&
		bytes.Equal(appendLower(nil, message[headerBytes:nameEnd]), packet[headerBytes:nameEnd]) &&
		bytes.Equal(message[nameEnd:end], packet[nameEnd:end])
}

func writeDatagram(conn net.Conn, message []byte) error {
	_, err := conn.Write(message)
	return err
}

// readDatagram reads one byte more than was offered, to notice a server that sends more.
func readDatagram(conn net.Conn) ([]byte, error) {
	message := make([]byte, maxUDPBytes+1)
	n, err := conn.Read(message)
	return message[:n], err
}
