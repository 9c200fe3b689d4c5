// Package sim is a simulated router: a System with no hardware, for the demo and for tests. The
// agent above it is the real one.
package sim

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/netip"
	"reflect"
	"runtime"
	"sync"
	"time"

	"porchlight/server/internal/agent"
	"porchlight/server/internal/wire"
)

// tickEvery is how often the simulation notices that its clock has moved.
const tickEvery = time.Second

// Config describes a simulated router. Every field is optional.
type Config struct {
	MAC     string
	Devices []Device
	// NoRadios makes it a wired gateway.
	NoRadios bool
	Now      func() time.Time
	// RebootTime is how long a reboot keeps it away, in real time.
	RebootTime time.Duration
}

// System is a simulated router. Its controls may be used at any time, from any goroutine.
type System struct {
	config Config
	work   sync.WaitGroup

	mu sync.Mutex
	// changed is closed and replaced on every change, for those who wait on one.
	changed chan struct{}
	host    *agent.Host
	upAt    time.Time

	rules    agent.Rules
	applied  wire.State
	rejects  map[wire.Section]string
	stalled  map[wire.Section]bool
	firmware wire.Firmware
	// updates counts changes of firmware, so that a timed update can tell that it was overtaken.
	updates     int
	tunnelFault string

	offline     bool
	connections map[*connection]bool

	devices   map[string]Device
	usage     []wire.UsageEntry
	countedAt time.Time
}

var _ agent.System = (*System)(nil)

// New makes a simulated router.
func New(config Config) *System {
	config.MAC = cmp.Or(config.MAC, "02:50:4c:00:00:01")
	if config.Now == nil {
		config.Now = time.Now
	}
	s := &System{
		config: config, changed: make(chan struct{}), countedAt: config.Now(),
		rejects: map[wire.Section]string{}, stalled: map[wire.Section]bool{},
		connections: map[*connection]bool{}, devices: map[string]Device{},
	}
	for _, device := range config.Devices {
		s.Join(device)
	}
	return s
}

// change runs edit under the lock, and tells the agent and any waiter.
func (s *System) change(edit func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	edit()
	close(s.changed)
	s.changed = make(chan struct{})
	if s.host != nil {
		s.host.Changed()
	}
}

// await returns once ready, which runs under the lock, is true.
func (s *System) await(ctx context.Context, ready func() bool) error {
	for {
		s.mu.Lock()
		done, changed := ready(), s.changed
		s.mu.Unlock()
		if done {
			return nil
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// Start waits out any reboot.
func (s *System) Start(ctx context.Context, host *agent.Host) error {
	s.mu.Lock()
	down := time.Until(s.upAt)
	s.mu.Unlock()
	select {
	case <-time.After(down):
	case <-ctx.Done():
		return ctx.Err()
	}
	s.change(func() { s.host, s.countedAt = host, s.config.Now() })
	s.work.Go(func() {
		for {
			select {
			case <-time.After(tickEvery):
				host.Changed()
			case <-ctx.Done():
				return
			}
		}
	})
	return nil
}

// Stop implements agent.System.
func (s *System) Stop() { s.work.Wait() }

// apply stores a value, unless a control holds the change up or refuses it.
func apply[T any](ctx context.Context, s *System, section wire.Section, current *T, next T, also func()) (err error) {
	same := func() bool { return reflect.DeepEqual(*current, next) }
	if err := s.await(ctx, func() bool { return same() || !s.stalled[section] }); err != nil {
		return err
	}
	s.change(func() {
		if reason, reject := s.rejects[section]; reject && !same() {
			delete(s.rejects, section)
			err = errors.New(reason)
			return
		}
		if also != nil {
			also()
		}
		*current = next
	})
	return err
}

// ApplyRules implements agent.System.
func (s *System) ApplyRules(ctx context.Context, rules agent.Rules) error {
	return apply(ctx, s, wire.SectionRules, &s.applied.Rules, rules.Rules, func() {
		s.countTraffic()
		s.rules = rules
	})
}

// ApplyWiFi refuses what real radios would.
func (s *System) ApplyWiFi(ctx context.Context, wifi wire.WiFi) error {
	if err := checkChannels(wifi, s.radios(wifi.Country)); err != nil {
		return err
	}
	return apply(ctx, s, wire.SectionWiFi, &s.applied.WiFi, wifi, nil)
}

// ApplyVPN implements agent.System.
func (s *System) ApplyVPN(ctx context.Context, vpn wire.VPN) error {
	return apply(ctx, s, wire.SectionVPN, &s.applied.VPN, vpn, s.countTraffic)
}

// ApplySystem implements agent.System.
func (s *System) ApplySystem(ctx context.Context, settings wire.System) error {
	return apply(ctx, s, wire.SectionSystem, &s.applied.System, settings, nil)
}

// Hardware implements agent.System.
func (s *System) Hardware() wire.Hardware {
	return wire.Hardware{MAC: s.config.MAC, Type: "simulator", Model: "Porchlight simulator", Arch: runtime.GOARCH}
}

// Status implements agent.System.
func (s *System) Status() wire.Status {
	s.mu.Lock()
	defer s.mu.Unlock()
	return wire.Status{Radios: s.radios(s.applied.WiFi.Country), Firmware: s.firmware, VPN: s.tunnel()}
}

// OnLAN takes any private address for the home network.
func (s *System) OnLAN(address netip.Addr) bool { return address.IsLoopback() || address.IsPrivate() }

// Do implements agent.System.
func (s *System) Do(ctx context.Context, command wire.Command) (*wire.Speed, error) {
	switch command.Kind {
	case wire.CommandSpeedTest:
		return s.speedTest(ctx, command.ThroughVPN)
	case wire.CommandReboot:
		s.Reboot()
	case wire.CommandRestart:
		s.change(func() { s.host.StartOver() })
	case wire.CommandRefreshLists, wire.CommandCheckUpdate:
		// A simulated router holds no lists and updates only when told to.
	default:
		return nil, fmt.Errorf("this router does not know the command %q", command.Kind)
	}
	return nil, nil
}

// Reboot takes the router away for Config.RebootTime. The agent then starts from its disk.
func (s *System) Reboot() {
	s.change(func() {
		s.upAt = time.Now().Add(s.config.RebootTime)
		s.firmware.ManualReboot = false
		if s.host != nil {
			s.host.StartOver()
		}
	})
}

// RejectNext refuses the next change to a section, for the reason given.
func (s *System) RejectNext(section wire.Section, reason string) {
	s.change(func() { s.rejects[section] = reason })
}

// Stall holds up changes to a section, or lets them go on.
func (s *System) Stall(section wire.Section, stalled bool) {
	s.change(func() { s.stalled[section] = stalled })
}

// Applied returns the four sections in force. A System never learns Claimed or Revisions.
func (s *System) Applied() wire.State {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.applied
}
