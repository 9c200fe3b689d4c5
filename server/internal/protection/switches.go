package protection

import (
	"context"

	"porchlight/server/internal/family"
	"porchlight/server/internal/fault"
	"porchlight/server/internal/plan"
	"porchlight/server/internal/routers"
	"porchlight/server/internal/settings"
	"porchlight/server/internal/store"
	"porchlight/server/internal/wire"
)

// Switch is a setting that is on or off.
type Switch = settings.Key[bool]

// A router's switches. The filters outlive a lapsed plan, and the kill switch ends with it.
var (
	VPN        = routerSwitch(settings.Spec{Name: "vpn", Section: wire.SectionVPN, Plan: plan.VPN})
	KillSwitch = routerSwitch(settings.Spec{Name: "vpn-killswitch", Section: wire.SectionVPN, Plan: plan.VPN})
	Malware    = routerSwitch(settings.Spec{Name: "malware", Section: wire.SectionRules, Plan: plan.VPN, OutlivesPlan: true})
	AdBlocking = routerSwitch(settings.Spec{Name: "adblocking", Section: wire.SectionRules, Plan: plan.VPN, OutlivesPlan: true})
	Relocation = routerSwitch(settings.Spec{Name: "streamrelocation", Section: wire.SectionRules, Plan: plan.Streaming})
)

// A device's switches, which start on. Off, they exempt it from the router's: DeviceProtection from
// the VPN, ad blocking and malware blocking at once. Its profile's filters still apply.
var (
	DeviceVPN        = deviceSwitch("vpn")
	DeviceAdBlocking = deviceSwitch("adblocking")
	DeviceProtection = deviceSwitch("device-protection")
)

// follows gives the router's switch that each of a device's depends on.
var follows = map[*Switch]*Switch{DeviceVPN: VPN, DeviceAdBlocking: AdBlocking}

func routerSwitch(spec settings.Spec) *Switch { return settings.Define(Switch{Spec: spec}) }

// An exemption outlives the plan, as the filter that it exempts from does.
func deviceSwitch(name string) *Switch {
	return settings.Define(Switch{Default: true, Spec: settings.Spec{
		Name: name, Kind: settings.OfDevice, Section: wire.SectionRules, Plan: plan.Devices, OutlivesPlan: true,
	}})
}

func switchNamed(name string, switches ...*Switch) (*Switch, error) {
	for _, key := range switches {
		if key.Name == name {
			return key, nil
		}
	}
	return nil, fault.Field("service", "There is no such service")
}

// SetSwitch turns one of a router's services on or off.
func (s *Service) SetSwitch(ctx context.Context, accountID, routerID, service string, on bool) (routers.Change, error) {
	if _, err := s.Routers.Managed(ctx, accountID, routerID); err != nil {
		return routers.Change{}, err
	}
	key, err := switchNamed(service, VPN, KillSwitch, Malware, AdBlocking, Relocation)
	if err != nil {
		return routers.Change{}, err
	}
	return s.Routers.Change(ctx, routerID, func(_ *store.Tx, home *routers.Home) ([]settings.Edit, error) {
		edits := []settings.Edit{key.To(settings.TheRouter, on)}
		if key == VPN && on {
			return edits, s.checkCanDial(home)
		}
		return edits, nil
	})
}

// SetDeviceSwitch turns one of a device's switches on or off. An exemption can be made before the
// router's switch is on, so that a device that must not use the VPN never does.
func (s *Service) SetDeviceSwitch(ctx context.Context, accountID, deviceID, service string, on bool) (routers.Change, error) {
	device, err := s.Family.Device(ctx, accountID, deviceID)
	if err != nil {
		return routers.Change{}, err
	}
	key, err := switchNamed(service, DeviceVPN, DeviceAdBlocking, DeviceProtection)
	if err != nil {
		return routers.Change{}, err
	}
	return s.Routers.Change(ctx, device.RouterID, func(_ *store.Tx, home *routers.Home) ([]settings.Edit, error) {
		edit, values := key.To(device.ID, on), home.Settings
		if err := edit.AllowedBy(home.Plan); err != nil {
			return nil, err
		}
		if family.DevicePause.Get(values, device.ID).ActiveAt(s.Now().Unix()) {
			return nil, fault.SettingsPaused
		}
		if followed := follows[key]; on && followed != nil &&
			(!followed.Get(values, settings.TheRouter) || !DeviceProtection.Get(values, device.ID)) {
			return nil, fault.ServiceDisabled
		}
		return []settings.Edit{edit}, nil
	})
}

// composePolicies leaves the VPN's own switch out of UseVPN, so that turning it on is one change
// of one section.
func composePolicies(snapshot *routers.Snapshot, state *wire.State) error {
	values := snapshot.Settings
	ads, malware := AdBlocking.Get(values, settings.TheRouter), Malware.Get(values, settings.TheRouter)
	for _, policy := range []*wire.Policy{&state.Rules.NewDevice, &state.Rules.NewGuest} {
		policy.BlockAds, policy.BlockMalware, policy.UseVPN = ads, malware, true
	}
	for i, device := range snapshot.Devices {
		if policy := &state.Rules.Devices[i].Policy; DeviceProtection.Get(values, device.ID) {
			policy.BlockAds = ads && DeviceAdBlocking.Get(values, device.ID)
			policy.BlockMalware = malware
			policy.UseVPN = DeviceVPN.Get(values, device.ID)
		}
	}
	return nil
}
