// Package dns is the router's DNS filter: it blocks listed names, enforces safe search, steers
// streaming services, and caches the rest, by each device's own rules.
//
// It works on raw packets. A question that needs no upstream is answered on the goroutine that read
// it, with no allocation. The names that devices ask for are never logged or stored.
package dns

import (
	"context"
	"log/slog"
	"net/netip"
	"sync"
	"time"

	"porchlight/server/internal/blocklist"
	"porchlight/server/internal/wire"
)

// Options configures a Filter.
type Options struct {
	// Identify finds the device behind an address, and may block until ctx ends. A link-local address
	// has its interface's index as the zone. Questions from outside the LAN get no reply.
	Identify func(ctx context.Context, address netip.Addr) (client Client, onLAN bool)
	Log      *slog.Logger
}

// Filter answers the LAN's DNS questions. Its methods are safe for concurrent use, and each setter is
// in force when it returns.
type Filter struct {
	log     *slog.Logger
	now     func() time.Time
	clients clients

	// mu is held for reading throughout a search of lists, so that a replaced one can be unmapped.
	mu          sync.RWMutex
	rules       ruleSet
	lists       map[wire.ListKind]blocklist.List
	wan, tunnel *route
}

// New returns a Filter with no rules, lists or upstream.
func New(options Options) *Filter {
	if options.Log == nil {
		options.Log = slog.Default()
	}
	return &Filter{
		log:     options.Log,
		now:     time.Now,
		clients: clients{identify: options.Identify, byAddress: map[netip.Addr]identity{}, counts: map[string]*Counts{}},
		lists:   map[wire.ListKind]blocklist.List{},
		wan:     newRoute(Upstream{}),
	}
}

// SetRules replaces the rules, or refuses them whole.
func (f *Filter) SetRules(rules wire.Rules) error {
	compiled, err := compileRules(rules)
	if err != nil {
		return err
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	f.rules = compiled
	return nil
}

// SetUpstream names the router's own resolver, and starts an empty cache for it.
func (f *Filter) SetUpstream(upstream Upstream) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.wan = newRoute(upstream)
}

// SetTunnel names the resolver for VPN devices, and starts an empty cache for it. With nil they use
// the router's own. With no servers their questions fail, and reach nobody.
func (f *Filter) SetTunnel(upstream *Upstream) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.tunnel = nil; upstream != nil {
		f.tunnel = newRoute(*upstream)
	}
}

func (f *Filter) setList(kind wire.ListKind, list blocklist.List) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.lists[kind] = list
}

// Notices tells the owner of each switch that is on but has no list to work from.
func (f *Filter) Notices() []string {
	f.mu.RLock()
	defer f.mu.RUnlock()
	var ads, malware, adult bool
	note := func(p policy) { ads, malware, adult = ads || p.ads, malware || p.malware, adult || p.adult }
	note(f.rules.newDevice)
	note(f.rules.newGuest)
	for _, p := range f.rules.byMAC {
		note(p)
	}
	var notices []string
	missing := func(wanted bool, kind wire.ListKind, what string) {
		if wanted && f.lists[kind].Len() == 0 {
			notices = append(notices, what+" are not being blocked, because the router does not have their block list yet.")
		}
	}
	missing(ads, wire.ListAds, "Ads")
	missing(malware, wire.ListMalware, "Malware and phishing sites")
	missing(adult, wire.ListAdult, "Adult sites")
	return notices
}
