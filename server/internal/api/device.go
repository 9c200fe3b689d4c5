package api

import (
	"cmp"
	"context"
	"math"

	"porchlight/server/internal/family"
	"porchlight/server/internal/fault"
	"porchlight/server/internal/routers"
	"porchlight/server/internal/store"
	"porchlight/server/internal/wire"
)

// Device is something on a router's LAN.
type Device struct {
	ID          string       `json:"id"`
	Name        string       `json:"name" doc:"The owner's name for it, else its own host name, else empty."`
	Type        string       `json:"type"`
	Profile     string       `json:"profile"`
	Adapter     string       `json:"adapter"`
	MAC         string       `json:"mac"`
	IP          Address      `json:"ip"`
	ExternalIP  Address      `json:"ext_ip"`
	Guest       bool         `json:"guest"`
	Connection  string       `json:"connection" doc:"wired, 5G, 2.4G, or empty if unknown."`
	Discovered  int64        `json:"discovered"`
	Online      bool         `json:"online"`
	OnlineSince int64        `json:"online_since" doc:"When it last came or went."`
	Config      DeviceConfig `json:"cfg"`
}

// Address is an IP address, or empty if unknown.
type Address struct {
	IPv4 string `json:"ip4"`
}

// DeviceConfig is a device's confirmed settings.
type DeviceConfig struct {
	Pause PauseState `json:"internet-pause"`
}

// PauseState tells whether something is paused.
type PauseState struct {
	State wire.Pause `json:"state" doc:"0 for not paused, -1 for until resumed, or when the pause ends."`
	Since int64      `json:"since"`
}

// DeviceSettingRequest changes one setting of a device.
type DeviceSettingRequest struct {
	ID      string `json:"id"`
	Service string `json:"service" enum:"internet-pause"`
	Setting any    `json:"setting" doc:"For internet-pause: -1 until resumed, 0 to resume, or seconds. For the rest, a boolean."`
}

func (a *API) deviceRoutes() {
	get(a, "/v1/device/list", Owner, "List the devices of a router or a profile",
		func(ctx context.Context, c call, in byID) ([]Device, error) {
			home, devices, err := a.Family.Devices(ctx, c.AccountID, in.ID)
			return each(devices, func(device store.Device) Device { return a.deviceView(home, device) }), err
		})

	post(a, "/v1/device/setting", Owner, "Change a setting of a device",
		func(ctx context.Context, c call, in DeviceSettingRequest) (Change, error) {
			seconds, isNumber := in.Setting.(float64)
			if !isNumber || seconds != math.Trunc(seconds) || math.Abs(seconds) > math.MaxInt32 {
				return Change{}, fault.Field("setting", "A pause is -1 (until resumed), 0 (resume) or a whole number of seconds")
			}
			return changeView(a.Family.PauseDevice(ctx, c.AccountID, in.ID, int64(seconds)))
		})
}

func (a *API) deviceView(home *routers.Home, device store.Device) Device {
	view := Device{
		ID: device.ID, Name: cmp.Or(device.Name, device.Hostname), Type: device.Type,
		Profile: device.ProfileID, Adapter: device.RouterID, MAC: device.MAC,
		IP: Address{device.IPv4}, ExternalIP: Address{home.Router.Address},
		Guest: device.Guest, Connection: device.Connection,
		Discovered: device.Discovered, Online: device.Online, OnlineSince: device.PresenceSince,
		Config: DeviceConfig{
			Pause: a.pauseView(family.DevicePause.Get(home.Settings, device.ID), family.DevicePause.Since(home.Settings, device.ID)),
		},
	}
	// Behind a router that is away, nothing is known to be online.
	if device.Online && !home.Router.Online() {
		view.Online, view.OnlineSince = false, home.Router.PresenceSince
	}
	return view
}

// A pause that has run out reads as none, so a phone with a wrong clock cannot show it.
func (a *API) pauseView(pause wire.Pause, since int64) PauseState {
	if !pause.ActiveAt(a.Now().Unix()) {
		pause = 0
	}
	return PauseState{State: pause, Since: since}
}
