package family

import (
	"context"

	"porchlight/server/internal/fault"
	"porchlight/server/internal/routers"
	"porchlight/server/internal/store"
)

// Devices returns the devices of a router or of a profile, and the home that they are in.
func (s *Service) Devices(ctx context.Context, accountID, id string) (*routers.Home, []store.Device, error) {
	profile, err := store.One[store.Profile](
		s.DB.Read(ctx).Scopes(store.ManagedBy(accountID, "router_id")).Where("id = ?", id), nil)
	if err != nil {
		return nil, nil, err
	}
	routerID, column := id, "router_id"
	if profile != nil {
		routerID, column = profile.RouterID, "profile_id"
	}
	home, err := s.Routers.Home(ctx, accountID, routerID)
	if err != nil {
		return nil, nil, err
	}
	var devices []store.Device
	err = s.DB.Read(ctx).Where(column+" = ?", id).Order("discovered, mac").Find(&devices).Error
	return home, devices, err
}

// Device returns a device that an account may touch.
func (s *Service) Device(ctx context.Context, accountID, id string) (*store.Device, error) {
	return store.One[store.Device](
		s.DB.Read(ctx).Scopes(store.ManagedBy(accountID, "router_id")).Where("id = ?", id), fault.NoSuchDevice)
}
