package openwrt

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"porchlight/server/internal/wire"
)

// steadyLooks outlasts the moment after a reload in which the old networks are still on the air.
const steadyLooks = 3

// radioStatus is one radio in netifd's answer. Its "up" alone does not mean that anything is on the air.
type radioStatus struct {
	Up         bool `json:"up"`
	Pending    bool `json:"pending"`
	GaveUp     bool `json:"retry_setup_failed"`
	Interfaces []struct {
		Name string `json:"ifname"`
	} `json:"interfaces"`
}

func (r *router) radioStatuses(ctx context.Context) (statuses map[string]radioStatus) {
	// netifd does not answer while it restarts, which reads as radios that are not up yet.
	_ = r.ubus(ctx, "network.wireless", "status", &statuses)
	return statuses
}

// awaitRadios returns once each radio whose settings changed broadcasts all its networks.
func (r *router) awaitRadios(ctx context.Context, before, after *config) error {
	began := time.Now()
	for _, radio := range after.ofKind("wifi-device") {
		networks := slices.DeleteFunc(accessPoints(after, radio), isDisabled)
		if isDisabled(radio) || len(networks) == 0 || len(partOf(before, radio).commandsTo(partOf(after, radio))) == 0 {
			continue
		}
		for steady := 0; steady < steadyLooks; {
			select {
			case <-ctx.Done():
				return ctx.Err()
			case <-time.After(r.pollEvery):
			}
			status := r.radioStatuses(ctx)[radio.name]
			if steady++; r.broadcasts(ctx, status, networks) {
				continue
			}
			if steady = 0; status.GaveUp || time.Since(began) > r.startLimitOf(radio) {
				band := strings.NewReplacer("2g", "2.4", "g", "").Replace(bandOf(radio))
				return fmt.Errorf("the %s GHz radio did not start with these settings, so the router went back to the old ones", band)
			}
		}
	}
	return nil
}

// startLimitOf allows for a radar check, during which some releases of hostapd say nothing. It takes a
// minute, or ten near weather radar.
func (r *router) startLimitOf(radio *section) time.Duration {
	switch channel := channelOf(radio); {
	case bandOf(radio) != "5g":
		return r.startLimit
	case channel >= 116 && channel <= 128:
		return 15 * r.startLimit
	}
	return 3 * r.startLimit
}

// partOf is the sections that concern one radio.
func partOf(wireless *config, radio *section) *config {
	return &config{sections: slices.DeleteFunc(slices.Clone(wireless.sections), func(s *section) bool {
		return s.name != radio.name && s.get("device") != radio.name
	})}
}

func (r *router) broadcasts(ctx context.Context, status radioStatus, networks []*section) bool {
	if !status.Up || status.Pending {
		return false
	}
	var onAir []string
	for _, iface := range status.Interfaces {
		var hostapd struct{ Status, SSID string }
		if iface.Name == "" || r.ubus(ctx, "hostapd."+iface.Name, "get_status", &hostapd) != nil {
			continue
		}
		switch hostapd.Status {
		case "DFS": // hostapd took the settings, and is listening for radar.
			return true
		case "ENABLED":
			onAir = append(onAir, hostapd.SSID)
		}
	}
	return !slices.ContainsFunc(networks, func(network *section) bool { return !slices.Contains(onAir, network.get("ssid")) })
}

// stations gives the band of each device on Wi-Fi, by MAC.
func (r *router) stations(ctx context.Context, wireless *config) map[string]wire.Band {
	found := map[string]wire.Band{}
	if len(wireless.sections) == 0 {
		return found
	}
	statuses := r.radioStatuses(ctx)
	for band, name := range bands {
		for _, radio := range radiosOf(wireless, name) {
			for _, iface := range statuses[radio.name].Interfaces {
				var hostapd struct{ Clients map[string]struct{} }
				_ = r.ubus(ctx, "hostapd."+iface.Name, "get_clients", &hostapd) // Only access points answer.
				for mac := range hostapd.Clients {
					found[strings.ToLower(mac)] = band
				}
			}
		}
	}
	return found
}
