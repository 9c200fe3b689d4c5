package alerts

import (
	"time"

	"porchlight/server/internal/family"
	"porchlight/server/internal/notify"
	"porchlight/server/internal/routers"
	"porchlight/server/internal/store"
	"porchlight/server/internal/usage"
	"porchlight/server/internal/wire"
)

// settlingIn is how long after a claim a device is taken for one that was there all along. The owner
// is moving the household to the new Wi-Fi, and watching the app.
const settlingIn = time.Hour

// Attach has the service watch routers, devices and caps.
func (s *Service) Attach(devices *family.Service, meter *usage.Service) {
	on := &s.Routers.On
	on.Presence = append(on.Presence, s.presenceChanged)
	on.Replaced = append(on.Replaced, func(tx *store.Tx, router *store.Router, _ string) error { return s.presenceChanged(tx, router) })
	on.Status = append(on.Status, s.statusChanged)
	devices.OnNewDevice = append(devices.OnNewDevice, s.deviceJoined)
	meter.OnCapWarning = append(meter.OnCapWarning, func(tx *store.Tx, router *store.Router, warning usage.CapWarning) error {
		return s.tell(tx, router, DataCap, capPush(router, warning))
	})
}

func (s *Service) deviceJoined(tx *store.Tx, router *store.Router, device *store.Device) error {
	if time.Unix(device.Discovered, 0).Before(time.Unix(router.Claimed, 0).Add(settlingIn)) {
		return nil
	}
	return begin(tx, router, NewDevice, device.Discovered)
}

func (s *Service) presenceChanged(tx *store.Tx, router *store.Router) error {
	if router.Online() {
		return s.end(tx, router, Offline, backOnlinePush)
	}
	// A tunnel that fails with the connection is no news of its own.
	if err := untold(tx, router, VPN).Delete(&incident{}).Error; err != nil {
		return err
	}
	return begin(tx, router, Offline, router.PresenceSince)
}

func (s *Service) statusChanged(tx *store.Tx, router *store.Router, before wire.Status) error {
	switch state := router.Status.VPN.State; {
	case state == wire.TunnelDown, state == wire.TunnelConnecting && before.VPN.State == wire.TunnelUp:
		return begin(tx, router, VPN, s.Now().Unix())
	case state == before.VPN.State, state == wire.TunnelConnecting:
		return nil
	case state == wire.TunnelUp:
		return s.end(tx, router, VPN, vpnBackPush)
	}
	return tx.Delete(&incident{RouterID: router.ID, Topic: VPN}).Error
}

// end closes an incident, with a push if the owner had been told of it.
func (s *Service) end(tx *store.Tx, router *store.Router, topic Topic, word func(*routers.Home, time.Time, time.Time) notify.Push) error {
	var over incident
	err := tx.Raw("DELETE FROM incidents WHERE router_id = ? AND topic = ? RETURNING since, told", router.ID, topic).Scan(&over).Error
	if err != nil || !over.Told {
		return err
	}
	home, err := s.Routers.OwnSettings(tx.DB, router)
	if err != nil {
		return err
	}
	return s.tell(tx, router, topic, word(home, time.Unix(over.Since, 0), s.Now()))
}
