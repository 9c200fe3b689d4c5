package dns

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"sync"
	"syscall"
	"time"
)

// retryPause keeps a socket that fails again and again from spinning.
const retryPause = 50 * time.Millisecond

// Listener is a UDP and a TCP socket on one port.
type Listener struct {
	udp    *net.UDPConn
	rawUDP syscall.RawConn
	tcp    *net.TCPListener
}

// Listen opens an address such as ":5354", which takes both IP families. Port 0 picks a free one.
func Listen(address string) (listener *Listener, err error) {
	// A port that the system picked for TCP can be taken for UDP.
	for range 10 {
		if listener, err = listen(address); !errors.Is(err, syscall.EADDRINUSE) {
			break
		}
	}
	if err != nil {
		return nil, fmt.Errorf("opening the DNS port: %w", err)
	}
	return listener, nil
}

func listen(address string) (*Listener, error) {
	tcp, err := net.Listen("tcp", address)
	if err != nil {
		return nil, err
	}
	l := &Listener{tcp: tcp.(*net.TCPListener)}
	bound := l.tcp.Addr().(*net.TCPAddr)
	if l.udp, l.rawUDP, err = listenUDP(&net.UDPAddr{IP: bound.IP, Port: bound.Port, Zone: bound.Zone}); err != nil {
		tcp.Close()
		return nil, err
	}
	return l, nil
}

// Port is the port that the Listener got.
func (l *Listener) Port() int { return l.tcp.Addr().(*net.TCPAddr).Port }

// Close frees the port.
func (l *Listener) Close() error { return errors.Join(l.udp.Close(), l.tcp.Close()) }

// Serve answers on a Listener until ctx ends, and then closes it.
func (f *Filter) Serve(ctx context.Context, l *Listener) {
	var running sync.WaitGroup
	running.Go(func() { f.serveUDP(ctx, l.rawUDP, &running) })
	running.Go(func() { f.serveTCP(ctx, l.tcp, &running) })
	<-ctx.Done()
	l.Close()
	running.Wait()
}

// allowance bounds work in progress, in all and for each address, so that one noisy device cannot
// use up the router's memory or the other devices' share.
type allowance struct {
	inAll, perAddress int

	mu    sync.Mutex
	total int
	held  map[netip.Addr]int
}

func newAllowance(inAll, perAddress int) *allowance {
	return &allowance{inAll: inAll, perAddress: perAddress, held: map[netip.Addr]int{}}
}

func (a *allowance) take(address netip.Addr) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.total >= a.inAll || a.held[address] >= a.perAddress {
		return false
	}
	a.total++
	a.held[address]++
	return true
}

func (a *allowance) release(address netip.Addr) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.total--
	if a.held[address]--; a.held[address] == 0 {
		delete(a.held, address)
	}
}
