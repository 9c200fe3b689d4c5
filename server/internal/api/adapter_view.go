package api

import (
	"porchlight/server/internal/plan"
	"porchlight/server/internal/routers"
	"porchlight/server/internal/settings"
	"porchlight/server/internal/store"
	"porchlight/server/internal/wire"
)

// Adapter is a router. Its settings are those that it has confirmed.
type Adapter struct {
	ID           string           `json:"id"`
	Name         string           `json:"name"`
	TimeZone     string           `json:"timezone"`
	Country      string           `json:"country"`
	Registered   int64            `json:"registered" doc:"When it was claimed."`
	Services     AdapterServices  `json:"services"`
	Settings     AdapterSettings  `json:"settings"`
	Status       AdapterStatus    `json:"status"`
	IP           AdapterAddresses `json:"ip"`
	Firmware     FirmwareStatus   `json:"fw_status"`
	Hardware     Hardware         `json:"hw"`
	HardwareType HardwareType     `json:"hw_type"`
	Logging      bool             `json:"admin_log_state" doc:"Support has switched the agent's debug log on."`
	Radios       []Radio          `json:"radios" doc:"Empty on a gateway with no Wi-Fi."`
	Notices      []string         `json:"notices" doc:"What the router wants its owner to know."`
	Sync         AdapterSync      `json:"sync"`
	Subscribed   bool             `json:"subscribed"`
	Permissions  Permissions      `json:"permissions"`
	DeviceCount  int              `json:"device_count"`

	Credentials map[string]SavedCredentials `json:"credentials" doc:"By VPN provider."`
}

// AdapterServices are a router's switches.
type AdapterServices struct {
	Online     Switch `json:"online"`
	VPN        Switch `json:"vpn"`
	KillSwitch Switch `json:"vpn-killswitch"`
	Malware    Switch `json:"malware"`
	AdBlocking Switch `json:"adblocking"`
	Relocation Switch `json:"streamrelocation"`
}

// AdapterSettings are a router's other settings.
type AdapterSettings struct {
	WiFi5  WiFiNetwork `json:"wifi" doc:"The primary network on 5 GHz."`
	WiFi24 WiFiNetwork `json:"wifi2" doc:"The primary network on 2.4 GHz."`
	Guest  WiFiNetwork `json:"guest"`

	DataCap DataCap     `json:"datacap"`
	VPN     []VPNChoice `json:"vpn" doc:"The provider in use, or none."`
}

// Switch is something on or off.
type Switch struct {
	State bool  `json:"state"`
	Since int64 `json:"since" doc:"When it last changed, or 0 for never."`
}

// WiFiNetwork is a wireless network. Its name is empty until it is first configured.
type WiFiNetwork struct {
	Enabled bool   `json:"enabled"`
	SSID    string `json:"ssid"`
	Key     string `json:"key"`
	Channel int    `json:"channel" doc:"0 when the router chooses."`
	Since   int64  `json:"since"`
}

// FirmwareStatus describes the running agent and the last good one.
type FirmwareStatus struct {
	Images         FirmwareImages `json:"fw"`
	ManualReboot   bool           `json:"manual_reboot"`
	ReleaseChannel string         `json:"release_channel"`
}

// FirmwareImages are the two copies of the agent.
type FirmwareImages struct {
	OS       FirmwareImage `json:"os"`
	Recovery FirmwareImage `json:"recovery"`
}

// FirmwareImage is one copy of the agent.
type FirmwareImage struct {
	Version string `json:"version"`
	Update  bool   `json:"update"`
	Percent int    `json:"pct" doc:"-1 when unknown or not updating."`
}

// Hardware describes the box.
type Hardware struct {
	MAC   string `json:"mac"`
	Type  string `json:"type"`
	Model string `json:"model"`
}

// HardwareType is the kind of box.
type HardwareType struct {
	Type        string `json:"type"`
	Name        string `json:"name"`
	Description string `json:"description" doc:"Its processor."`
}

// Radio lists the channels that a band may use.
type Radio struct {
	Band     wire.Band `json:"band" enum:"5G,2.4G"`
	Channels []Channel `json:"channels"`
}

// Channel is a Wi-Fi channel.
type Channel struct {
	Number int  `json:"number"`
	Radar  bool `json:"radar" doc:"The network is absent for a minute while the router listens for radar."`
}

// AdapterSync tells how far the router has come with each section of its state.
type AdapterSync struct {
	Rules  SectionSync `json:"rules"`
	WiFi   SectionSync `json:"wifi"`
	VPN    SectionSync `json:"vpn"`
	System SectionSync `json:"system"`
}

// SectionSync is one section's progress.
type SectionSync struct {
	Waiting   bool   `json:"waiting" doc:"A change has yet to reach the router."`
	Rejection string `json:"rejection" doc:"Why the router refused the last change, until a later one succeeds."`
}

// Permissions is what a router's plan includes.
type Permissions struct {
	VPN           bool `json:"VPN"`
	PorchlightVPN bool `json:"PHERO_VPN"`
	Streaming     bool `json:"STREAMING_RELOCATION"`
	Data          bool `json:"DATA"`
	Devices       bool `json:"DEVICES"`
	Profiles      bool `json:"PROFILES"`
}

func (a *API) adapterView(summary routers.Summary) Adapter {
	router, values := summary.Router, summary.Settings
	return a.withProtection(&summary.Home, Adapter{
		ID:         router.ID,
		Name:       router.Name,
		TimeZone:   routers.TimeZone.Get(values, settings.TheRouter),
		Country:    routers.Country.Get(values, settings.TheRouter),
		Registered: router.Claimed,
		Services: AdapterServices{
			Online: Switch{State: router.Online(), Since: router.PresenceSince},
		},
		Settings: AdapterSettings{
			WiFi5:  networkView(routers.WiFi5, values),
			WiFi24: networkView(routers.WiFi24, values),
			Guest:  networkView(routers.GuestWiFi, values),

			DataCap: a.dataCapView(&summary.Home),
		},
		Firmware:     firmwareView(router.Status.Firmware, summary.ReleaseChannel()),
		Hardware:     Hardware{MAC: router.MAC, Type: router.Hardware.Type, Model: router.Hardware.Model},
		HardwareType: HardwareType{Type: router.Hardware.Type, Name: router.Hardware.Model, Description: router.Hardware.Arch},
		Logging:      routers.DebugLogging.Get(values, settings.TheRouter),
		Radios:       each(router.Status.Radios, radioView),
		Notices:      append([]string{}, router.Status.Notices...),
		Sync:         syncView(router),
		Subscribed:   summary.Plan.Subscribed,
		Permissions:  permissionsView(summary.Plan),
		DeviceCount:  summary.DeviceCount,
	})
}

func networkView(key *settings.Key[wire.Network], values settings.Values) WiFiNetwork {
	network := key.Get(values, settings.TheRouter)
	return WiFiNetwork{
		Enabled: network.Enabled, SSID: network.SSID, Key: network.Key, Channel: network.Channel,
		Since: key.Since(values, settings.TheRouter),
	}
}

func firmwareView(firmware wire.Firmware, channel string) FirmwareStatus {
	view := func(image wire.Image) FirmwareImage {
		if !image.Updating {
			image.Percent = -1
		}
		return FirmwareImage{Version: image.Version, Update: image.Updating, Percent: image.Percent}
	}
	return FirmwareStatus{
		Images:       FirmwareImages{OS: view(firmware.OS), Recovery: view(firmware.Recovery)},
		ManualReboot: firmware.ManualReboot, ReleaseChannel: channel,
	}
}

func radioView(radio wire.Radio) Radio {
	return Radio{Band: radio.Band, Channels: each(radio.Channels, func(channel wire.Channel) Channel { return Channel(channel) })}
}

func syncView(router *store.Router) AdapterSync {
	view := func(section wire.Section) SectionSync {
		return SectionSync{Waiting: router.Sync[section].Waiting(), Rejection: router.Sync[section].Trouble}
	}
	return AdapterSync{
		Rules: view(wire.SectionRules), WiFi: view(wire.SectionWiFi), VPN: view(wire.SectionVPN), System: view(wire.SectionSystem),
	}
}

func permissionsView(granted plan.Plan) Permissions {
	return Permissions{
		VPN: granted.Includes(plan.VPN), PorchlightVPN: granted.Includes(plan.PorchlightVPN),
		Streaming: granted.Includes(plan.Streaming), Data: granted.Includes(plan.Data),
		Devices: granted.Includes(plan.Devices), Profiles: granted.Includes(plan.Profiles),
	}
}
