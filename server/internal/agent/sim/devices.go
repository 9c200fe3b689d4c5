package sim

import (
	"hash/crc32"
	"math/rand/v2"
	"strings"
	"time"

	"porchlight/server/internal/wire"
)

const (
	// A wandering device decides this often whether it is at home.
	wanderEvery = 5 * time.Minute
	// maxCatchUp stops a leap of the clock from becoming a flood of traffic.
	maxCatchUp = 5 * time.Minute
	// On average, a device meets one advert and one threat in this many bytes.
	bytesPerAd     = 4e6
	bytesPerThreat = 900e6
	uploadShare    = 0.12
)

// Device is a simulated phone, laptop or television.
type Device struct {
	MAC        string `json:"mac"`
	Hostname   string `json:"hostname"`
	IPv4       string `json:"ipv4"`
	Guest      bool   `json:"guest"`
	Connection string `json:"connection"`
	// Wanders makes it come and go. Otherwise it is always online.
	Wanders bool `json:"wanders"`
	// BytesPerSecond is its average traffic, while it is online and not blocked.
	BytesPerSecond int64 `json:"bytes_per_second"`
}

func (d Device) onlineAt(now time.Time) bool {
	spell := now.UTC().Truncate(wanderEvery).String()
	return !d.Wanders || crc32.ChecksumIEEE([]byte(spell+d.MAC))%3 != 0
}

// Join puts a device on the network, or changes one that is there.
func (s *System) Join(device Device) {
	device.MAC = strings.ToLower(device.MAC)
	s.change(func() {
		s.countTraffic()
		s.devices[device.MAC] = device
	})
}

// Leave takes a device off the network.
func (s *System) Leave(mac string) {
	s.change(func() {
		s.countTraffic()
		delete(s.devices, strings.ToLower(mac))
	})
}

// Blocked reports whether a pause, a bedtime or the kill switch cuts a device off.
func (s *System) Blocked(mac string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.blocked(strings.ToLower(mac))
}

func (s *System) blocked(mac string) bool {
	guest := s.devices[mac].Guest
	killed := s.applied.VPN.KillSwitch && s.tunnel().State == wire.TunnelDown && s.rules.PolicyFor(mac, guest).UseVPN
	return killed || s.rules.Blocked.Covers(mac, guest)
}

// Devices implements agent.System.
func (s *System) Devices() []wire.SeenDevice {
	s.mu.Lock()
	defer s.mu.Unlock()
	now := s.config.Now()
	seen := make([]wire.SeenDevice, 0, len(s.devices))
	for _, d := range s.devices {
		seen = append(seen, wire.SeenDevice{
			MAC: d.MAC, Hostname: d.Hostname, IPv4: d.IPv4, Online: d.onlineAt(now), Guest: d.Guest, Connection: d.Connection,
		})
	}
	return seen
}

// AddUsage reports usage at once. An entry with no At happened just now.
func (s *System) AddUsage(entry wire.UsageEntry) {
	entry.MAC = strings.ToLower(entry.MAC)
	s.change(func() {
		s.usage = append(s.usage, entry)
		if s.host != nil {
			s.host.UsageReady()
		}
	})
}

// TakeUsage implements agent.System.
func (s *System) TakeUsage() []wire.UsageEntry {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.countTraffic()
	taken := s.usage
	s.usage = nil
	return taken
}

// countTraffic books the time since the last count. It runs before anything that changes who is
// online or blocked.
func (s *System) countTraffic() {
	now := s.config.Now()
	seconds := min(now.Sub(s.countedAt), maxCatchUp).Seconds()
	s.countedAt = now
	for mac, device := range s.devices {
		bytes := float64(device.BytesPerSecond) * seconds * (0.5 + rand.Float64())
		if bytes < 1 || !device.onlineAt(now) || s.blocked(mac) {
			continue
		}
		entry := wire.UsageEntry{MAC: mac, Rx: int64(bytes * (1 - uploadShare)), Tx: int64(bytes * uploadShare)}
		policy := s.rules.PolicyFor(mac, device.Guest)
		if policy.BlockAds {
			entry.Ads = int64(bytes/bytesPerAd + rand.Float64())
		}
		if policy.BlockMalware {
			entry.Threats = int64(bytes/bytesPerThreat + rand.Float64())
		}
		s.usage = append(s.usage, entry)
	}
}
