package family

import (
	"context"

	"porchlight/server/internal/fault"
	"porchlight/server/internal/plan"
	"porchlight/server/internal/routers"
	"porchlight/server/internal/settings"
	"porchlight/server/internal/store"
	"porchlight/server/internal/validate"
	"porchlight/server/internal/wire"
)

// Devices returns the devices of a router or of a profile, and the home that they are in.
func (s *Service) Devices(ctx context.Context, accountID, id string) (*routers.Home, []store.Device, error) {
	home, profile, err := s.routerOrProfile(ctx, accountID, id)
	if err != nil {
		return nil, nil, err
	}
	column := "router_id"
	if profile != nil {
		column = "profile_id"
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

// Identify gives a device a name, a type, or both; nil keeps one. They are the server's alone, so
// the router need not be online.
func (s *Service) Identify(ctx context.Context, accountID, id string, name, deviceType *string) error {
	device, err := s.Device(ctx, accountID, id)
	if err != nil {
		return err
	}
	if name == nil && deviceType == nil {
		return fault.Field("name", "Send a name, a type or both")
	}
	return s.edit(ctx, device.RouterID, plan.Devices, func(tx *store.Tx, _ *store.Router) (err error) {
		changes := map[string]any{}
		if name != nil {
			if changes["name"], err = freeDeviceName(tx, device, *name); err != nil {
				return err
			}
		}
		if deviceType != nil {
			if changes["type"], err = checkDeviceType(*deviceType); err != nil {
				return err
			}
		}
		return tx.Model(device).Updates(changes).Error
	})
}

// Only names that the owner gave must differ: any number of devices call themselves "iPhone".
func freeDeviceName(tx *store.Tx, device *store.Device, typed string) (string, error) {
	name, err := validate.DeviceName("name", typed)
	if err != nil {
		return "", err
	}
	var others []string
	err = tx.Model(&store.Device{}).Where("router_id = ? AND id <> ? AND name <> ''", device.RouterID, device.ID).
		Pluck("name", &others).Error
	key := nameKey(name)
	for _, other := range others {
		if nameKey(other) == key {
			return "", fault.DeviceNameTaken
		}
	}
	return name, err
}

// ForgetDevice deletes a device that has left. If it returns, it is a new one.
func (s *Service) ForgetDevice(ctx context.Context, accountID, id string) error {
	device, err := s.Device(ctx, accountID, id)
	if err != nil {
		return err
	}
	return s.edit(ctx, device.RouterID, plan.Devices, func(tx *store.Tx, router *store.Router) error {
		if !router.Online() {
			return fault.RouterOffline
		}
		if device.Online {
			return fault.DeviceStillOnline
		}
		return s.DeleteDevices(tx, router, id)
	})
}

// DeleteDevices deletes devices of a locked router, with their settings. It checks no ownership. One
// that is still on the LAN comes back as new with the router's next report.
func (s *Service) DeleteDevices(tx *store.Tx, router *store.Router, ids ...string) error {
	if len(ids) == 0 {
		return nil
	}
	if err := eraseDevices(tx, router.ID, ids); err != nil {
		return err
	}
	return s.Routers.Touch(tx, router, wire.SectionRules)
}

// DeleteAllDevices is DeleteDevices for every device of a locked router.
func (s *Service) DeleteAllDevices(tx *store.Tx, router *store.Router) error {
	var ids []string
	if err := tx.Model(&store.Device{}).Where("router_id = ?", router.ID).Pluck("id", &ids).Error; err != nil {
		return err
	}
	return s.DeleteDevices(tx, router, ids...)
}

func eraseDevices(tx *store.Tx, routerID string, ids []string) error {
	if err := settings.Forget(tx, routerID, ids...); err != nil {
		return err
	}
	return tx.Where("router_id = ? AND id IN ?", routerID, ids).Delete(&store.Device{}).Error
}
