package protection

import (
	"cmp"
	"context"

	"porchlight/server/internal/fault"
	"porchlight/server/internal/plan"
	"porchlight/server/internal/routers"
	"porchlight/server/internal/settings"
	"porchlight/server/internal/store"
	"porchlight/server/internal/wire"
)

// Choice is the provider that a router uses. Only Porchlight VPN has a Country.
type Choice struct {
	Provider string `json:"provider"`
	Country  string `json:"country,omitempty"`
}

// choice is not Defined, as it is only ever set together with the credentials that it points to.
var choice = &settings.Key[Choice]{Spec: settings.Spec{Name: "vpn-provider", Section: wire.SectionVPN}}

// VPNSetUp is an owner's wish to use a provider.
type VPNSetUp struct {
	Provider string
	Country  string
	Form     map[string]string
	// UseSaved takes the credentials that are kept for the provider in place of new ones.
	UseSaved bool
}

// ConfigureVPN sets up a tunnel and switches it on. It returns the directives of an uploaded file
// that were left out. On any error, the tunnel that was running stays.
func (s *Service) ConfigureVPN(ctx context.Context, accountID, routerID string, setUp VPNSetUp) (routers.Change, []string, error) {
	home, err := s.Routers.Home(ctx, accountID, routerID)
	if err != nil {
		return routers.Change{}, nil, err
	}
	provider, err := s.usableProvider(home, setUp.Provider)
	if err != nil {
		return routers.Change{}, nil, err
	}
	if provider.ID == PorchlightVPN {
		change, err := s.usePorchlightVPN(ctx, routerID, provider, cmp.Or(setUp.Country, setUp.Form["country"]))
		return change, nil, err
	}
	form, err := provider.completed(setUp.Form)
	if err != nil {
		return routers.Change{}, nil, err
	}
	var kept credentials
	if setUp.UseSaved {
		if kept = provider.saved.Get(home.Settings, settings.TheRouter); kept.Server == "" {
			return routers.Change{}, nil, fault.Field("use_saved", "Nothing is saved for this provider")
		}
	}
	checked, ignored, err := provider.read(form, kept)
	if err != nil {
		return routers.Change{}, nil, asFault(err)
	}
	edits := append(switchTo(Choice{Provider: provider.ID}), provider.saved.To(settings.TheRouter, checked))
	change, err := s.Routers.Set(ctx, routerID, edits...)
	return change, ignored, err
}

func switchTo(chosen Choice) []settings.Edit {
	return []settings.Edit{VPN.To(settings.TheRouter, true), choice.To(settings.TheRouter, chosen)}
}

func (s *Service) usableProvider(home *routers.Home, id string) (Provider, error) {
	if err := home.Plan.Require(plan.VPN); err != nil {
		return Provider{}, err
	}
	provider, err := s.provider(id)
	switch {
	case err != nil:
		return provider, err
	case !provider.SupportedBy(home.Router):
		return provider, fault.ProviderUnsupported.Because("%s needs router software %s or newer.", provider.Group, provider.OldestAgent)
	case provider.ID == PorchlightVPN:
		return provider, home.Plan.Require(plan.PorchlightVPN)
	}
	return provider, nil
}

// ForgetVPN deletes a provider's credentials, and switches the VPN off if it was using them. It
// needs no plan.
func (s *Service) ForgetVPN(ctx context.Context, accountID, routerID, providerID string) (routers.Change, error) {
	if _, err := s.Routers.Managed(ctx, accountID, routerID); err != nil {
		return routers.Change{}, err
	}
	provider, err := s.provider(providerID)
	if err != nil || provider.saved == nil {
		return routers.Change{}, cmp.Or[error](err, fault.Field("provider", "Nothing is saved for this provider"))
	}
	return s.Routers.Change(ctx, routerID, func(_ *store.Tx, home *routers.Home) ([]settings.Edit, error) {
		edits := []settings.Edit{provider.saved.Reset(settings.TheRouter)}
		if choice.Get(home.Settings, settings.TheRouter).Provider == provider.ID {
			edits = append(edits, choice.Reset(settings.TheRouter))
		}
		return edits, nil
	})
}

// checkCanDial says why a router has no tunnel to switch on.
func (s *Service) checkCanDial(home *routers.Home) error {
	if err := home.Plan.Require(plan.VPN); err != nil {
		return err
	}
	switch chosen := s.ChoiceOf(home); chosen.Provider {
	case "":
		return fault.NoVPN
	case PorchlightVPN:
		return home.Plan.Require(plan.PorchlightVPN)
	}
	return nil
}

// ChoiceOf returns a router's provider, if it is still offered. A country that has lost its
// gateways gives way to the first gateway's.
func (s *Service) ChoiceOf(home *routers.Home) Choice {
	chosen := choice.Get(home.Settings, settings.TheRouter)
	switch {
	case chosen.Provider != PorchlightVPN:
	case len(s.Gateways) == 0:
		return Choice{}
	case len(s.gatewaysIn(chosen.Country)) == 0:
		chosen.Country = s.Gateways[0].Country
	}
	return chosen
}

// VPNEnabled reports whether a router should have a tunnel: its switch is on, and it has a provider
// that its plan allows.
func (s *Service) VPNEnabled(home *routers.Home) bool {
	return VPN.Get(home.Settings, settings.TheRouter) && s.checkCanDial(home) == nil
}

// SavedServers returns, for each provider that has credentials, the server that they are for.
func SavedServers(home *routers.Home) map[string]string {
	servers := map[string]string{}
	for _, provider := range ownProviders {
		if server := provider.saved.Get(home.Settings, settings.TheRouter).Server; server != "" {
			servers[provider.ID] = server
		}
	}
	return servers
}

// Tunnel returns how a router's tunnel stands. Its State is empty while the VPN is off.
func (s *Service) Tunnel(home *routers.Home) wire.VPNStatus {
	provider, reported := s.ChoiceOf(home).Provider, home.Router.Status.VPN
	switch {
	case !s.VPNEnabled(home):
		return wire.VPNStatus{}
	case !home.Router.Online():
		return wire.VPNStatus{State: wire.TunnelDown, Provider: provider, Error: "The router is offline."}
	case home.Router.Sync[wire.SectionVPN].Waiting() || reported.Provider != provider || reported.State == "":
		return wire.VPNStatus{State: wire.TunnelConnecting, Provider: provider}
	}
	return reported
}

// composeVPN sends no key and no kill switch to a router that is to have no tunnel.
func (s *Service) composeVPN(snapshot *routers.Snapshot, state *wire.State) error {
	if !s.VPNEnabled(&snapshot.Home) {
		return nil
	}
	values, chosen := snapshot.Settings, s.ChoiceOf(&snapshot.Home)
	state.VPN = wire.VPN{Enabled: true, KillSwitch: KillSwitch.Get(values, settings.TheRouter), Provider: chosen.Provider}
	provider, err := s.provider(chosen.Provider)
	if err != nil {
		return err
	}
	if provider.ID == PorchlightVPN {
		state.VPN.WireGuard, err = s.porchlightTunnel(snapshot, chosen.Country)
		return err
	}
	saved := provider.saved.Get(values, settings.TheRouter)
	state.VPN.WireGuard, state.VPN.OpenVPN = saved.WireGuard, saved.OpenVPN
	return nil
}
