package admin

import (
	"context"

	"porchlight/server/internal/fault"
	"porchlight/server/internal/routers"
	"porchlight/server/internal/settings"
	"porchlight/server/internal/store"
)

// DeleteRouter deletes an offline router with its subscription, devices, profiles and usage.
func (s *Service) DeleteRouter(ctx context.Context, act *Act, routerID string) error {
	if _, err := s.target(ctx, act, routerID); err != nil {
		return err
	}
	return s.withRouter(ctx, routerID, func(tx *store.Tx, router *store.Router) error {
		if router.Online() {
			return fault.NeedsOffline
		}
		return s.Routers.Remove(tx, router)
	})
}

// DeleteDevices forgets every device of a router.
func (s *Service) DeleteDevices(ctx context.Context, act *Act, routerID string) error {
	if _, err := s.target(ctx, act, routerID); err != nil {
		return err
	}
	return s.withRouter(ctx, routerID, s.Family.DeleteAllDevices)
}

// DeleteMember deletes a device, or a profile that its owner could delete too.
func (s *Service) DeleteMember(ctx context.Context, act *Act, id string) error {
	member, err := s.findSubject(ctx, act, id)
	if err != nil {
		return err
	}
	return s.withRouter(ctx, member.router.ID, func(tx *store.Tx, router *store.Router) error {
		if member.kind == settings.OfDevice {
			return s.Family.DeleteDevices(tx, router, id)
		}
		profile, err := store.One[store.Profile](tx.Where("id = ?", id), fault.NoSuchID)
		if err != nil {
			return err
		}
		return s.Family.DeleteProfile(tx, router, profile)
	})
}

func (s *Service) withRouter(ctx context.Context, id string, change routers.Hook) error {
	return s.DB.Write(ctx, func(tx *store.Tx) error {
		router, err := routers.Lock(tx, id)
		if err != nil {
			return err
		}
		return change(tx, router)
	})
}
