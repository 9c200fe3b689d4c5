package api

import (
	"context"

	"porchlight/server/internal/family"
	"porchlight/server/internal/fault"
)

// DeviceSettingRequest changes one setting of a device.
type DeviceSettingRequest struct {
	ID      string `json:"id"`
	Service string `json:"service" enum:"internet-pause,vpn,adblocking,device-protection"`
	Setting any    `json:"setting" doc:"For internet-pause: -1 until resumed, 0 to resume, seconds, or \"morning\" for the next 06:00 in the router's zone. For the rest, a boolean."`
}

// IdentifyRequest names a device, gives it a type, or both.
type IdentifyRequest struct {
	ID   string  `json:"id"`
	Name *string `json:"name,omitempty"`
	Type *string `json:"type,omitempty" doc:"A name from /v1/device/types."`
}

// AssignRequest moves a device to a profile.
type AssignRequest struct {
	ID      string `json:"id"`
	Profile string `json:"profile,omitempty" doc:"Leave it out to send the device back to its system profile."`
}

// DeleteRequest names what to delete.
type DeleteRequest struct {
	ID string `json:"id"`
}

// DeviceType is a kind of device.
type DeviceType struct {
	Name string `json:"name"`
	Icon string `json:"icon" doc:"A name in the Lucide icon set."`
}

func (a *API) deviceRoutes() {
	get(a, "/v1/device/list", Owner, "List the devices of a router or a profile",
		func(ctx context.Context, c call, in byID) ([]Device, error) {
			home, devices, err := a.Family.Devices(ctx, c.AccountID, in.ID)
			return a.deviceViews(home, devices), err
		})

	get(a, "/v1/device/types", Owner, "List the types that a device can have",
		func(_ context.Context, c call, _ none) ([]DeviceType, error) {
			c.keepForADay()
			return each(family.DeviceTypes, func(known family.DeviceType) DeviceType {
				return DeviceType{Name: known.Name, Icon: known.Icon}
			}), nil
		})

	post(a, "/v1/device/name", Owner, "Name a device, or choose its type",
		func(ctx context.Context, c call, in IdentifyRequest) (Result, error) {
			return acknowledge(a.Family.Identify(ctx, c.AccountID, in.ID, in.Name, in.Type))
		})

	post(a, "/v1/device/assign", Owner, "Move a device to a profile",
		func(ctx context.Context, c call, in AssignRequest) (Change, error) {
			return changeView(a.Family.Assign(ctx, c.AccountID, in.ID, in.Profile))
		})

	post(a, "/v1/device/setting", Owner, "Change a setting of a device", a.setDevice)

	post(a, "/v1/device/delete", Owner, "Forget a device that has left",
		func(ctx context.Context, c call, in DeleteRequest) (Result, error) {
			return acknowledge(a.Family.ForgetDevice(ctx, c.AccountID, in.ID))
		})
}

func (a *API) setDevice(ctx context.Context, c call, in DeviceSettingRequest) (Change, error) {
	if in.Service == family.DevicePause.Name {
		length, err := family.ParsePauseLength("setting", in.Setting)
		if err != nil {
			return Change{}, err
		}
		return changeView(a.Family.PauseDevice(ctx, c.AccountID, in.ID, length))
	}
	on, isBoolean := in.Setting.(bool)
	if !isBoolean {
		return Change{}, fault.Field("setting", "The setting of %s is true or false", in.Service)
	}
	return changeView(a.Protection.SetDeviceSwitch(ctx, c.AccountID, in.ID, in.Service, on))
}
