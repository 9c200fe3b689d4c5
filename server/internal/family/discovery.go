package family

import (
	"net"
	"net/netip"

	"porchlight/server/internal/store"
	"porchlight/server/internal/validate"
	"porchlight/server/internal/wire"
)

const maxHostnameRunes = 64

// recordDevices brings a router's devices in line with its report, writing only what differs.
func (s *Service) recordDevices(tx *store.Tx, router *store.Router, report *wire.DeviceReport) error {
	var known []store.Device
	if err := tx.Where("router_id = ?", router.ID).Find(&known).Error; err != nil {
		return err
	}
	seen := byMAC(report)
	for _, before := range known {
		device := s.observed(before, seen[before.MAC])
		delete(seen, before.MAC)
		if device == before {
			continue
		}
		if err := tx.Save(&device).Error; err != nil {
			return err
		}
	}
	if len(seen) == 0 {
		return nil
	}
	room, err := makeRoom(tx, router.ID, wire.MaxDevices-len(known), len(seen))
	if err != nil {
		return err
	}
	return s.addDevices(tx, router, seen, room)
}

func byMAC(report *wire.DeviceReport) map[string]*wire.SeenDevice {
	seen := map[string]*wire.SeenDevice{}
	for _, device := range report.Devices[:min(len(report.Devices), wire.MaxDevices)] {
		if mac, err := net.ParseMAC(device.MAC); err == nil && len(mac) == 6 {
			seen[mac.String()] = &device
		}
	}
	return seen
}

// observed returns a device as the router now sees it; nil is not at all. What the router no longer
// knows, such as a host name after its lease file is lost, stays.
func (s *Service) observed(device store.Device, seen *wire.SeenDevice) store.Device {
	if online := seen != nil && seen.Online; online != device.Online {
		device.Online, device.PresenceSince = online, s.Now().Unix()
	}
	if seen == nil {
		return device
	}
	if hostname := validate.Label(seen.Hostname, maxHostnameRunes); hostname != "" {
		device.Hostname = hostname
	}
	if address, err := netip.ParseAddr(seen.IPv4); err == nil && address.Is4() {
		device.IPv4 = address.String()
	}
	device.Guest, device.Connection = seen.Guest, validate.Label(seen.Connection, maxHostnameRunes)
	return device
}

func (s *Service) addDevices(tx *store.Tx, router *store.Router, seen map[string]*wire.SeenDevice, room int) error {
	var system []store.Profile
	if err := tx.Where("router_id = ? AND role <> ''", router.ID).Find(&system).Error; err != nil {
		return err
	}
	profileOf := map[bool]string{}
	for _, profile := range system {
		profileOf[profile.Role == store.RoleGuests] = profile.ID
	}
	now := s.Now().Unix()
	var added []store.Device
	for mac, sighting := range seen {
		if len(added) < room {
			added = append(added, s.observed(store.Device{
				ID: store.NewID(), RouterID: router.ID, ProfileID: profileOf[sighting.Guest], MAC: mac,
				Discovered: now, PresenceSince: now,
			}, sighting))
		}
	}
	if len(added) == 0 {
		return nil
	}
	if err := tx.Create(added).Error; err != nil {
		return err
	}
	for i := range added {
		for _, hook := range s.OnNewDevice {
			if err := hook(tx, router, &added[i]); err != nil {
				return err
			}
		}
	}
	return s.Routers.Touch(tx, router, wire.SectionRules)
}

// makeRoom returns how many devices can be added. Random addresses would fill any limit in time, so
// it forgets the longest-gone of the devices that the owner never touched.
func makeRoom(tx *store.Tx, routerID string, free, wanted int) (int, error) {
	if wanted <= free {
		return free, nil
	}
	var ids []string
	err := tx.Model(&store.Device{}).Where(`router_id = ? AND NOT online AND name = '' AND type = ''
		AND profile_id IN (SELECT id FROM profiles WHERE router_id = ? AND role <> '')
		AND id NOT IN (SELECT subject_id FROM settings WHERE router_id = ?)`, routerID, routerID, routerID).
		Order("presence_since").Limit(wanted-free).Pluck("id", &ids).Error
	if err != nil || len(ids) == 0 {
		return free, err
	}
	return free + len(ids), eraseDevices(tx, routerID, ids)
}
