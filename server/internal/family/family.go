// Package family is the devices of a home, the profiles that group them, and their pauses, bedtimes
// and content filters.
package family

import (
	"cmp"
	"context"
	"time"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"porchlight/server/internal/plan"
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
	on.RulesConfirmed = append(on.RulesConfirmed, completeMoves)
	on.Compose = append(on.Compose, compose)
}

func compose(snapshot *routers.Snapshot, state *wire.State) error {
	rules, values := &state.Rules, snapshot.Settings
	for _, profile := range snapshot.Profiles {
		rules.Profiles = append(rules.Profiles, wire.Profile{
			ID:              profile.ID,
			Pause:           ProfilePause.Get(values, profile.ID),
			Blocked:         nightsOf(values, profile.ID),
			SafeSearch:      SafeSearch.Get(values, profile.ID),
			RestrictYouTube: RestrictYouTube.Get(values, profile.ID),
			BlockAdult:      BlockAdult.Get(values, profile.ID),
		})
		switch profile.Role {
		case store.RoleHousehold:
			rules.NewDevice.Profile = profile.ID
		case store.RoleGuests:
			rules.NewGuest.Profile = profile.ID
		}
	}
	for _, device := range snapshot.Devices {
		rules.Devices = append(rules.Devices, wire.Device{
			MAC: device.MAC,
			Policy: wire.Policy{
				Profile: cmp.Or(move.Get(values, device.ID), device.ProfileID),
				Pause:   DevicePause.Get(values, device.ID),
			},
		})
	}
	return nil
}

// edit changes rows that the router does not have to confirm, with it locked and its plan checked.
func (s *Service) edit(ctx context.Context, routerID string, needs plan.Permission, change routers.Hook) error {
	return s.DB.Write(ctx, func(tx *store.Tx) error {
		router, err := routers.Lock(tx, routerID)
		if err != nil {
			return err
		}
		if err := s.Routers.PlanOf(router).Require(needs); err != nil {
			return err
		}
		return change(tx, router)
	})
}

// nameKey is the same for names that differ only in case, or in how their accents are encoded.
func nameKey(name string) string { return norm.NFC.String(cases.Fold().String(norm.NFD.String(name))) }
