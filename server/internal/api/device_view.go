package api

import (
	"cmp"

	"porchlight/server/internal/family"
	"porchlight/server/internal/oui"
	"porchlight/server/internal/protection"
	"porchlight/server/internal/routers"
	"porchlight/server/internal/store"
	"porchlight/server/internal/wire"
)

// Device is something on a router's LAN.
type Device struct {
	ID                  string       `json:"id"`
	Name                string       `json:"name" doc:"The owner's name for it, else its own host name, else empty."`
	Hostname            string       `json:"hostname"`
	Type                string       `json:"type" doc:"The owner's choice, else a guess from its names and brand, else empty."`
	NeedsIdentification bool         `json:"needs_identification" doc:"The owner has given it neither a name nor a type."`
	Brand               string       `json:"brand" doc:"Who registered its MAC with the IEEE, or empty."`
	Profile             string       `json:"profile"`
	Adapter             string       `json:"adapter"`
	MAC                 string       `json:"mac"`
	RandomisedMAC       bool         `json:"randomised_mac" doc:"It made its MAC up, and is a new device if it makes up another."`
	IP                  Address      `json:"ip"`
	ExternalIP          Address      `json:"ext_ip"`
	Guest               bool         `json:"guest"`
	Connection          string       `json:"connection" doc:"wired, 5G, 2.4G, or empty if unknown."`
	Discovered          int64        `json:"discovered"`
	Online              bool         `json:"online"`
	OnlineSince         int64        `json:"online_since" doc:"When it last came or went."`
	LastSeen            int64        `json:"last_seen" doc:"0 while it is online."`
	Blocked             *Blocked     `json:"blocked,omitempty"`
	Config              DeviceConfig `json:"cfg"`
}

// Address is an IP address, or empty if unknown.
type Address struct {
	IPv4 string `json:"ip4"`
}

// Blocked says why a device or a profile has no internet now. Of several causes it names the one
// that lasts longest.
type Blocked struct {
	By    family.Cause `json:"by" enum:"device,profile,bedtime"`
	Until wire.Pause   `json:"until" doc:"When it ends, or -1 for until resumed."`
	// The server counts, so that a phone with a wrong clock still shows the right time.
	MinutesLeft int64 `json:"minutes_left,omitempty" doc:"Rounded up. Left out for until resumed."`
}

// DeviceConfig is a device's confirmed settings.
type DeviceConfig struct {
	Pause      PauseState `json:"internet-pause"`
	VPN        Switch     `json:"vpn" doc:"Counts only while the router's VPN and device-protection are on."`
	AdBlocking Switch     `json:"adblocking" doc:"Counts only while the router's ad blocking and device-protection are on."`
	Protection Switch     `json:"device-protection"`
}

// PauseState tells whether something is paused.
type PauseState struct {
	State wire.Pause `json:"state" doc:"0 for not paused, -1 for until resumed, or when the pause ends."`
	Since int64      `json:"since"`
}

func (a *API) deviceViews(home *routers.Home, devices []store.Device) []Device {
	standing := a.Family.StandingOf(home)
	return each(devices, func(device store.Device) Device {
		view := Device{
			ID: device.ID, Name: cmp.Or(device.Name, device.Hostname), Hostname: device.Hostname,
			Type: family.TypeOf(&device), NeedsIdentification: family.NeedsIdentification(&device),
			Brand: oui.Brand(device.MAC), MAC: device.MAC, RandomisedMAC: oui.Randomised(device.MAC),
			Profile: device.ProfileID, Adapter: device.RouterID,
			IP: Address{device.IPv4}, ExternalIP: Address{home.Router.Address},
			Guest: device.Guest, Connection: device.Connection,
			Discovered: device.Discovered, Online: device.Online, OnlineSince: device.PresenceSince,
			Blocked: blockedView(standing.Device(&device)), Config: a.deviceConfig(home, device.ID),
		}
		// Behind a router that is away, nothing is known to be online.
		if device.Online && !home.Router.Online() {
			view.Online, view.OnlineSince = false, home.Router.PresenceSince
		}
		if !view.Online {
			view.LastSeen = view.OnlineSince
		}
		return view
	})
}

func (a *API) deviceConfig(home *routers.Home, id string) DeviceConfig {
	return DeviceConfig{
		Pause: PauseState{
			State: a.runningPause(family.DevicePause.Get(home.Settings, id)),
			Since: family.DevicePause.Since(home.Settings, id),
		},
		VPN:        switchView(protection.DeviceVPN, home.Settings, id),
		AdBlocking: switchView(protection.DeviceAdBlocking, home.Settings, id),
		Protection: switchView(protection.DeviceProtection, home.Settings, id),
	}
}

// A pause that has run out reads as none, so a phone with a wrong clock cannot show it.
func (a *API) runningPause(pause wire.Pause) wire.Pause {
	if !pause.ActiveAt(a.Now().Unix()) {
		return 0
	}
	return pause
}

func blockedView(hold family.Hold) *Blocked {
	if hold.Cause == "" {
		return nil
	}
	return &Blocked{By: hold.Cause, Until: hold.Until, MinutesLeft: hold.MinutesLeft}
}
