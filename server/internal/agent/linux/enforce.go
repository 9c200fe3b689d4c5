package linux

import (
	"context"
	"errors"
	"net/netip"
	"reflect"
	"slices"

	"porchlight/server/internal/agent"
	"porchlight/server/internal/agent/dns"
	"porchlight/server/internal/agent/linux/firewall"
	"porchlight/server/internal/agent/linux/lan"
	"porchlight/server/internal/agent/linux/tunnel"
	"porchlight/server/internal/wire"
)

// ApplyRules implements agent.System.
func (s *System) ApplyRules(ctx context.Context, rules agent.Rules) error {
	missingLists := len(s.filter.Notices())
	if err := s.filter.SetRules(rules.Rules); err != nil {
		return err
	}
	if len(s.filter.Notices()) > missingLists {
		wake(s.listWanted)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.rules = &rules
	return s.enforce(ctx)
}

// ApplyVPN implements agent.System. It leaves a running tunnel alone if only the kill switch changed.
func (s *System) ApplyVPN(ctx context.Context, vpn wire.VPN) error {
	s.mu.Lock()
	running := s.vpn
	s.mu.Unlock()
	running.KillSwitch = vpn.KillSwitch
	redial := !reflect.DeepEqual(running, vpn)

	var next *tunnel.Tunnel
	var refusal error
	if redial && vpn.Enabled {
		next, refusal = tunnel.New(vpn, tunnel.Options{
			RunDir: s.options.RunDir, FallbackDNS: s.options.VPNFallbackDNS, Resolver: s.resolver(), Log: s.host.Log,
		})
		// At boot there is nothing to fall back on, and the kill switch must hold all the same.
		if refusal != nil && s.booted() {
			return refusal
		}
	}
	if redial {
		s.stopTunnel()
	}

	s.mu.Lock()
	defer s.mu.Unlock()
	s.vpn = vpn
	switch {
	case !vpn.Enabled:
		s.tunnel = tunnel.Report{}
	case refusal != nil:
		s.tunnel = tunnel.Report{Status: wire.VPNStatus{State: wire.TunnelDown, Provider: vpn.Provider, Error: agent.Sentence(refusal)}}
	case redial:
		s.tunnel = tunnel.Report{Status: wire.VPNStatus{State: wire.TunnelConnecting, Provider: vpn.Provider}}
		s.startTunnel(next)
	}
	return s.enforceTunnel(ctx)
}

func (s *System) booted() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.rules != nil
}

func (s *System) startTunnel(next *tunnel.Tunnel) {
	ctx, cancel := context.WithCancel(s.life)
	done := make(chan struct{})
	s.stopTunnel = func() {
		cancel()
		<-done
	}
	s.work.Go(func() {
		defer close(done)
		next.Run(ctx, func(report tunnel.Report) {
			s.mu.Lock()
			defer s.mu.Unlock()
			s.tunnel = report
			if err := s.enforceTunnel(ctx); err != nil {
				s.host.Log.Error("could not follow the VPN's change of state", "error", err)
			}
		})
	})
}

// steering reports whether VPN devices are kept from the WAN.
func (s *System) steering() bool {
	return s.vpn.Enabled && (s.vpn.KillSwitch || s.tunnel.Status.State == wire.TunnelUp)
}

func (s *System) enforceTunnel(ctx context.Context) error {
	defer s.host.Changed()
	if s.steering() {
		s.filter.SetTunnel(&dns.Upstream{Servers: s.tunnel.Resolvers, Dial: tunnel.Dial})
	} else {
		s.filter.SetTunnel(nil)
	}
	if s.vpn.Enabled {
		if err := firewall.EnsureRouting(); err != nil {
			return err
		}
	}
	if err := s.enforce(ctx); err != nil || s.vpn.Enabled {
		return err
	}
	return firewall.RemoveRouting()
}

// enforce brings the firewall up to date. The caller holds the lock.
func (s *System) enforce(ctx context.Context) error {
	if s.rules == nil {
		return nil
	}
	plan := s.plan()
	if err := s.table.Load(ctx, plan); err != nil {
		return err
	}
	before := s.inForce
	s.inForce = &plan
	var err error
	if before == nil {
		wake(s.rulesetChanged)
		err = s.catchDNS()
	} else {
		err = s.forgetReroutedFlows(*before, plan)
	}
	if err != nil {
		s.host.Log.Warn("connections that are already open may be slow to follow the new rules", "error", err)
	}
	return nil
}

func (s *System) plan() firewall.Plan {
	rules := s.rules
	filteredProfiles := map[string]bool{}
	for _, profile := range rules.Profiles {
		filteredProfiles[profile.ID] = dns.Filtered(profile)
	}
	plan := firewall.Plan{
		Home: s.options.LAN, Guest: s.options.Guest, Tunnel: TunnelInterface,
		DNSPort: s.options.DNSPort, SetupPort: s.options.SetupPort, DNSExempt: s.options.DNSExempt,
		Blocked:          firewall.Group{NewDevices: rules.Blocked.NewDevice, NewGuests: rules.Blocked.NewGuest},
		BlockedAddresses: s.network.Addresses(func(o lan.Owner) bool { return rules.Blocked.Covers(o.MAC, o.Guest) }),
		Tunnelled:        groupOf(rules.Rules, func(p wire.Policy) bool { return p.UseVPN && s.steering() }),
		Filtered:         groupOf(rules.Rules, func(p wire.Policy) bool { return filteredProfiles[p.Profile] }),
	}
	for _, device := range rules.Devices {
		plan.Known = append(plan.Known, device.MAC)
		if rules.Blocked.Devices[device.MAC] {
			plan.Blocked.MACs = append(plan.Blocked.MACs, device.MAC)
		}
	}
	return plan
}

func groupOf(rules wire.Rules, member func(wire.Policy) bool) firewall.Group {
	group := firewall.Group{NewDevices: member(rules.NewDevice), NewGuests: member(rules.NewGuest)}
	for _, device := range rules.Devices {
		if member(device.Policy) {
			group.MACs = append(group.MACs, device.MAC)
		}
	}
	return group
}

// forgetReroutedFlows makes the connections of a device that entered or left the tunnel fail at
// once, so that its apps open new ones. They would otherwise hang, on the old path's address.
func (s *System) forgetReroutedFlows(before, after firewall.Plan) error {
	if reflect.DeepEqual(before.Tunnelled, after.Tunnelled) {
		return nil
	}
	rerouted := map[netip.Addr]bool{}
	for _, address := range s.network.Addresses(func(o lan.Owner) bool { return tunnels(before, o) != tunnels(after, o) }) {
		rerouted[address] = true
	}
	if len(rerouted) == 0 {
		return nil
	}
	return firewall.ForgetFlows(func(from netip.Addr, _ uint16) bool { return rerouted[from] })
}

func tunnels(plan firewall.Plan, device lan.Owner) bool {
	switch {
	case slices.Contains(plan.Known, device.MAC):
		return slices.Contains(plan.Tunnelled.MACs, device.MAC)
	case device.Guest:
		return plan.Tunnelled.NewGuests
	default:
		return plan.Tunnelled.NewDevices
	}
}

// catchDNS sends all DNS to the filter, from this instant.
func (s *System) catchDNS() error {
	return errors.Join(firewall.Heartbeat(s.options.DNSPort), forgetDNSFlows())
}

// forgetDNSFlows catches the resolvers that keep one socket open, and so would never meet the redirect.
func forgetDNSFlows() error {
	return firewall.ForgetFlows(func(_ netip.Addr, port uint16) bool { return port == 53 })
}
