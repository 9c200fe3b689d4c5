package dns

import (
	"bytes"
	"fmt"
	"net/netip"

	"porchlight/server/internal/blocklist"
	"porchlight/server/internal/wire"
)

// Filtered reports whether a profile has a content filter, which its devices must not get round.
func Filtered(profile wire.Profile) bool {
	return profile.SafeSearch || profile.RestrictYouTube || profile.BlockAdult
}

// policy is a device's own switches joined with its profile's.
type policy struct {
	ads, malware, adult bool
	safeSearch, youTube bool
	filtered, vpn       bool
}

// relocation has either proxies or a resolver.
type relocation struct {
	proxies  []netip.Addr
	resolver netip.AddrPort
}

// ruleSet is wire.Rules arranged for look-up.
type ruleSet struct {
	byMAC               map[string]policy
	newDevice, newGuest policy
	byDomain            map[string]*relocation
}

func compileRules(rules wire.Rules) (ruleSet, error) {
	profiles := map[string]wire.Profile{}
	for _, profile := range rules.Profiles {
		profiles[profile.ID] = profile
	}
	join := func(own wire.Policy) policy {
		profile := profiles[own.Profile]
		return policy{
			ads: own.BlockAds, malware: own.BlockMalware, vpn: own.UseVPN, filtered: Filtered(profile),
			adult: profile.BlockAdult, safeSearch: profile.SafeSearch, youTube: profile.RestrictYouTube,
		}
	}
	set := ruleSet{
		byMAC: map[string]policy{}, byDomain: map[string]*relocation{},
		newDevice: join(rules.NewDevice), newGuest: join(rules.NewGuest),
	}
	for _, device := range rules.Devices {
		set.byMAC[device.MAC] = join(device.Policy)
	}
	for _, wanted := range rules.Relocations {
		if err := set.addRelocation(wanted); err != nil {
			return ruleSet{}, fmt.Errorf("cannot relocate %s: %w", wanted.Service, err)
		}
	}
	return set, nil
}

func (s *ruleSet) addRelocation(wanted wire.Relocation) (err error) {
	var moved relocation
	for _, proxy := range wanted.Proxies {
		address, err := netip.ParseAddr(proxy)
		if err != nil {
			return fmt.Errorf("the proxy %q is not an IP address", proxy)
		}
		moved.proxies = append(moved.proxies, address.Unmap())
	}
	if len(moved.proxies) == 0 {
		if moved.resolver, err = netip.ParseAddrPort(wanted.Resolver); err != nil {
			return fmt.Errorf("it has no proxy, and the resolver %q is not an IP address and port", wanted.Resolver)
		}
	}
	for _, domain := range wanted.Domains {
		name, ok := blocklist.CleanName(domain)
		if !ok {
			return fmt.Errorf("%q is not a domain name", domain)
		}
		s.byDomain[name] = &moved
	}
	return nil
}

func (s *ruleSet) policyOf(client Client) policy {
	if known, ok := s.byMAC[client.MAC]; ok {
		return known
	}
	if client.Guest {
		return s.newGuest
	}
	return s.newDevice
}

// relocationOf finds the relocation of the longest domain that covers a name, or nil.
func (s *ruleSet) relocationOf(name []byte) *relocation {
	for more := len(s.byDomain) > 0; more; _, name, more = bytes.Cut(name, []byte{'.'}) {
		if moved := s.byDomain[string(name)]; moved != nil {
			return moved
		}
	}
	return nil
}
