// Package family is the devices of a home, the profiles that group them, and their pauses.
package family

import (
	"time"

	"porchlight/server/internal/routers"
	"porchlight/server/internal/store"
	"porchlight/server/internal/wire"
)

// Service holds the rules of devices and profiles.
type Service struct {
	DB      *store.DB
	Routers *routers.Service
	Now     func() time.Time
	// OnNewDevice runs in the transaction that first records a device.
	OnNewDevice []func(*store.Tx, *store.Router, *store.Device) error
}

// Attach gives the service its part in every router's life.
func (s *Service) Attach() {
	on := &s.Routers.On
	on.Claimed = append(on.Claimed, s.createSystemProfiles)
	on.Devices = append(on.Devices, s.recordDevices)
	on.Compose = append(on.Compose, compose)
}

func compose(snapshot *routers.Snapshot, state *wire.State) error {
	rules := &state.Rules
	for _, profile := range snapshot.Profiles {
		rules.Profiles = append(rules.Profiles, wire.Profile{ID: profile.ID})
		switch profile.Role {
		case store.RoleHousehold:
			rules.NewDevice.Profile = profile.ID
		case store.RoleGuests:
			rules.NewGuest.Profile = profile.ID
		}
	}
	for _, device := range snapshot.Devices {
		rules.Devices = append(rules.Devices, wire.Device{
			MAC:    device.MAC,
			Policy: wire.Policy{Profile: device.ProfileID, Pause: DevicePause.Get(snapshot.Settings, device.ID)},
		})
	}
	return nil
}

func (s *Service) createSystemProfiles(tx *store.Tx, router *store.Router) error {
	now := s.Now().Unix()
	profiles := []store.Profile{
		{Name: "Household", NameKey: "household", Icon: "house", Role: store.RoleHousehold},
		{Name: "Guests", NameKey: "guests", Icon: "users", Role: store.RoleGuests},
	}
	for i := range profiles {
		profiles[i].ID, profiles[i].RouterID, profiles[i].Created, profiles[i].Updated = store.NewID(), router.ID, now, now
	}
	return tx.Create(profiles).Error
}
