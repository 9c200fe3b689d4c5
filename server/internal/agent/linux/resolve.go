package linux

import (
	"context"
	"math/rand/v2"
	"net"
	"net/netip"
	"slices"
	"sync/atomic"
	"time"

	"porchlight/server/internal/agent/dns"
)

const (
	listsEvery      = time.Hour
	listsRetryAfter = 30 * time.Second
)

// localResolver is what the C library asks when resolv.conf names nobody.
var localResolver = netip.MustParseAddrPort("127.0.0.1:53")

func (s *System) identify(ctx context.Context, address netip.Addr) (dns.Client, bool) {
	owner, onLAN := s.network.Identify(ctx, address)
	return dns.Client(owner), onLAN
}

// followResolvers points the filter at the router's own resolvers, which change with the WAN.
func (s *System) followResolvers() {
	servers, err := dns.SystemResolvers(s.options.ResolvConf)
	if err != nil {
		servers = []netip.AddrPort{localResolver}
	}
	if before := s.resolvers.Swap(&servers); before == nil || !slices.Equal(*before, servers) {
		s.filter.SetUpstream(dns.Upstream{Servers: servers})
	}
}

// resolver looks up the agent's own names, in turn at the servers that the filter uses.
func (s *System) resolver() *net.Resolver {
	var attempts atomic.Uint32
	return &net.Resolver{PreferGo: true, Dial: func(ctx context.Context, network, _ string) (net.Conn, error) {
		servers := *s.resolvers.Load()
		// A look-up sends two questions, for A and AAAA, before it tries again.
		server := servers[int((attempts.Add(1)-1)/2%uint32(len(servers)))]
		return new(net.Dialer).DialContext(ctx, network, server.String())
	}}
}

// Dial implements agent.System. The router's own traffic is never marked, so it takes the WAN
// whatever the kill switch does, and so do NTP and the tunnel itself.
func (s *System) Dial(ctx context.Context, network, address string) (net.Conn, error) {
	return (&net.Dialer{Resolver: s.resolver()}).DialContext(ctx, network, address)
}

func (s *System) keepListsFresh(ctx context.Context) {
	for retry := listsRetryAfter; s.host.AwaitServer(ctx) == nil; {
		wait := listsEvery
		// A notice means that a list is wanted, and the server may just be compiling it.
		if err := s.refreshLists(ctx); err != nil || len(s.filter.Notices()) > 0 {
			wait, retry = retry, min(2*retry, listsEvery)
		} else {
			retry = listsRetryAfter
		}
		select {
		case <-ctx.Done():
			return
		case <-s.listWanted:
			retry = listsRetryAfter
		case <-time.After(wait + rand.N(wait/10)):
		}
	}
}

func (s *System) refreshLists(ctx context.Context) error {
	defer s.host.Changed()
	url, token := s.host.Server()
	err := s.lists.Refresh(ctx, s.host.Client(), url, token)
	if err != nil && ctx.Err() == nil {
		s.host.Log.Warn("could not refresh the block lists; the last good ones stay", "error", err)
	}
	return err
}
