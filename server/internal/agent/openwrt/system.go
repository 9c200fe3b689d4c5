// Package openwrt is the System for OpenWrt 22.03 and later. The Linux System enforces the rules;
// this package adds Wi-Fi and the guest network, and makes room beside fw4 and dnsmasq, all through UCI.
package openwrt

import (
	"cmp"
	"context"
	"os"
	"slices"
	"sync"
	"time"

	"porchlight/server/internal/agent"
	"porchlight/server/internal/agent/linux"
	"porchlight/server/internal/wire"
)

const (
	// StateDir is in flash; /var is not.
	StateDir = "/etc/porchlight-agent"
	// RunDir is in RAM.
	RunDir = "/var/run/porchlight-agent"

	lookEvery = 30 * time.Second
	// tidyEvery is how soon an edit of the firewall that shuts the agent out is put right.
	tidyEvery = time.Minute
)

// Detected reports whether this machine runs OpenWrt.
func Detected() bool {
	_, err := os.Stat("/etc/openwrt_release")
	return err == nil
}

// System is the Linux System with OpenWrt's additions.
type System struct {
	agent.System
	router  *router
	dnsPort int
	model   string
	host    *agent.Host
	working sync.WaitGroup

	mu       sync.Mutex
	radios   []wire.Radio
	stations map[string]wire.Band
	notices  []string
}

// New reads from UCI whatever the options leave empty.
func New(ctx context.Context, options linux.Options) (*System, error) {
	router := realRouter()
	options, err := router.complete(ctx, options)
	if err != nil {
		return nil, err
	}
	gateway, err := linux.New(options)
	if err != nil {
		return nil, err
	}
	return wrap(ctx, gateway, router, options.DNSPort), nil
}

func (r *router) complete(ctx context.Context, options linux.Options) (linux.Options, error) {
	s, err := r.readSettings(ctx)
	if err != nil {
		return options, err
	}
	if lan := s.network.find("lan"); len(options.LAN) == 0 && lan != nil {
		options.LAN = []string{cmp.Or(lan.get("device"), "br-lan")}
	}
	for _, dnsmasq := range s.dhcp.ofKind("dnsmasq") {
		options.LeaseFile = cmp.Or(options.LeaseFile, dnsmasq.get("leasefile"))
	}
	options.LeaseFile = cmp.Or(options.LeaseFile, "/tmp/dhcp.leases")
	options.Guest = append(options.Guest, guestBridge)
	options.DNSPort = cmp.Or(options.DNSPort, linux.DefaultDNSPort)
	options.RunDir, options.ListsDir = RunDir, listsDir
	return options, nil
}

func wrap(ctx context.Context, inner agent.System, router *router, dnsPort int) *System {
	var board struct{ Model string }
	_ = router.ubus(ctx, "system", "board", &board) // The model is only a label.
	s := &System{System: inner, router: router, dnsPort: dnsPort, model: board.Model}
	s.look(ctx)
	return s
}

// Start implements agent.System.
func (s *System) Start(ctx context.Context, host *agent.Host) error {
	s.host = host
	if err := s.router.loadSavedLists(); err != nil {
		host.Log.Warn("could not load the saved block lists", "error", err)
	}
	if err := s.System.Start(ctx, host); err != nil {
		return err
	}
	// Apart from the caller, so that a slow reload of fw4 does not hold the saved rules back.
	s.working.Go(func() { every(ctx, tidyEvery, func() { s.tidy(ctx) }) })
	s.working.Go(func() {
		every(ctx, lookEvery, func() {
			s.look(ctx)
			host.Changed()
		})
	})
	return nil
}

// Stop implements agent.System.
func (s *System) Stop() {
	s.working.Wait()
	s.System.Stop()
}

// ApplyWiFi returns once the radios broadcast the new networks, or are back on the old.
func (s *System) ApplyWiFi(ctx context.Context, wifi wire.WiFi) error {
	err := s.router.applyWiFi(ctx, wifi, s.dnsPort)
	s.look(ctx)
	return err
}

// Hardware implements agent.System.
func (s *System) Hardware() wire.Hardware {
	hardware := s.System.Hardware()
	hardware.Type, hardware.Model = "openwrt", cmp.Or(s.model, hardware.Model)
	return hardware
}

// Status implements agent.System.
func (s *System) Status() wire.Status {
	status := s.System.Status()
	s.mu.Lock()
	defer s.mu.Unlock()
	status.Radios, status.Notices = s.radios, slices.Concat(status.Notices, s.notices)
	slices.Sort(status.Notices)
	status.Notices = slices.Compact(status.Notices)
	return status
}

// Devices adds the band that each device on Wi-Fi uses.
func (s *System) Devices() []wire.SeenDevice {
	devices := slices.Clone(s.System.Devices())
	s.mu.Lock()
	defer s.mu.Unlock()
	for i, device := range devices {
		devices[i].Connection = cmp.Or(string(s.stations[device.MAC]), device.Connection)
	}
	return devices
}

// look reads the radios, whose channels follow the country, and who is on them.
func (s *System) look(ctx context.Context) {
	wireless, err := s.router.readConfig(ctx, "wireless")
	if err != nil {
		return
	}
	radios, stations := s.router.describeRadios(ctx, wireless), s.router.stations(ctx, wireless)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.radios, s.stations = radios, stations
}

func (s *System) tidy(ctx context.Context) {
	var notices []string
	if err := s.router.fitFirewall(ctx, s.host.StateDir, s.dnsPort); err != nil && ctx.Err() == nil {
		notices = append(notices, "The router's firewall could not be set up for Porchlight. "+agent.Sentence(err))
	} else if len(offloadingTurnedOff(s.host.StateDir)) > 0 {
		notices = append(notices, linux.OffloadingNotice)
	}
	if err := s.router.saveLists(time.Now()); err != nil {
		s.host.Log.Debug("could not save the block lists", "error", err)
		notices = append(notices, "The router has no room to keep its block lists. After a restart, they are missing until it reaches the server.")
	}
	s.mu.Lock()
	s.notices = notices
	s.mu.Unlock()
	s.host.Changed()
}

func every(ctx context.Context, interval time.Duration, work func()) {
	for ctx.Err() == nil {
		work()
		select {
		case <-ctx.Done():
		case <-time.After(interval):
		}
	}
}
