package api

import (
	"context"

	"porchlight/server/internal/family"
)

// DeviceSettingRequest changes one setting of a device.
type DeviceSettingRequest struct {
	ID      string `json:"id"`
	Service string `json:"service" enum:"internet-pause"`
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
		func(context.Context, call, none) ([]DeviceType, error) {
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

	post(a, "/v1/device/setting", Owner, "Change a setting of a device",
		func(ctx context.Context, c call, in DeviceSettingRequest) (Change, error) {
			length, err := family.ParsePauseLength("setting", in.Setting)
			if err != nil {
				return Change{}, err
			}
			return changeView(a.Family.PauseDevice(ctx, c.AccountID, in.ID, length))
		})

	post(a, "/v1/device/delete", Owner, "Forget a device that has left",
		func(ctx context.Context, c call, in DeleteRequest) (Result, error) {
			return acknowledge(a.Family.ForgetDevice(ctx, c.AccountID, in.ID))
		})
}
