package dns

import (
	"context"
	"net/netip"
	"sync"
	"time"

	"golang.org/x/sync/singleflight"

	"porchlight/server/internal/wire"
)

const (
	identifyTimeout = 2 * time.Second
	// identityLife is short because an address can pass to another device.
	identityLife = 5 * time.Second
	// maxAddresses allows each device its IPv4 address and several IPv6 ones.
	maxAddresses = 4 * wire.MaxDevices
)

// Client is the device behind an address. MAC is empty if it could not be learnt.
type Client struct {
	MAC   string
	Guest bool
}

// Counts is what was blocked for one device.
type Counts struct {
	Ads, Threats int64
}

type identity struct {
	Client
	onLAN   bool
	expires time.Time
}

// clients remembers who is behind each address, and what was blocked for them.
type clients struct {
	identify func(context.Context, netip.Addr) (Client, bool)
	flights  singleflight.Group

	mu        sync.Mutex
	byAddress map[netip.Addr]identity
	counts    map[string]*Counts
}

func (c *clients) known(address netip.Addr, now time.Time) (identity, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	who := c.byAddress[address]
	return who, now.Before(who.expires)
}

// find may block, while the system learns a new address.
func (c *clients) find(ctx context.Context, address netip.Addr, now func() time.Time) identity {
	if who, ok := c.known(address, now()); ok {
		return who
	}
	shared, _, _ := c.flights.Do(address.String(), func() (any, error) {
		ctx, cancel := context.WithTimeout(ctx, identifyTimeout)
		defer cancel()
		var who identity
		if who.Client, who.onLAN = c.identify(ctx, address); who.MAC != "" || !who.onLAN {
			who.expires = now().Add(identityLife)
			c.remember(address, who)
		}
		return who, nil
	})
	return shared.(identity)
}

func (c *clients) remember(address netip.Addr, who identity) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.byAddress) >= maxAddresses {
		clear(c.byAddress)
	}
	c.byAddress[address] = who
}

func (c *clients) countBlock(mac string, list wire.ListKind) {
	if mac == "" || list != wire.ListAds && list != wire.ListMalware {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	counts := c.counts[mac]
	if counts == nil {
		if len(c.counts) >= wire.MaxDevices {
			return
		}
		counts = new(Counts)
		c.counts[mac] = counts
	}
	if list == wire.ListAds {
		counts.Ads++
	} else {
		counts.Threats++
	}
}

// TakeCounts returns, by MAC, what was blocked since the last call.
func (f *Filter) TakeCounts() map[string]Counts {
	f.clients.mu.Lock()
	defer f.clients.mu.Unlock()
	taken := make(map[string]Counts, len(f.clients.counts))
	for mac, counts := range f.clients.counts {
		taken[mac] = *counts
	}
	clear(f.clients.counts)
	return taken
}
