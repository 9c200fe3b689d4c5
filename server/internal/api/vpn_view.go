package api

import (
	"porchlight/server/internal/protection"
	"porchlight/server/internal/routers"
	"porchlight/server/internal/settings"
	"porchlight/server/internal/wire"
	"porchlight/server/internal/zones"
)

// AdapterStatus is how a router's tunnel stands.
type AdapterStatus struct {
	VPN          int                      `json:"vpn" doc:"0 off, 1 connected, 2 connecting, 3 down."`
	ActiveServer string                   `json:"active_server" doc:"The key of the connection in use. Empty while the VPN is off."`
	Connections  map[string]VPNConnection `json:"vpn_connections"`
}

// VPNConnection is one tunnel.
type VPNConnection struct {
	Provider    string `json:"provider"`
	Up          bool   `json:"up"`
	ConnectedTo string `json:"connected_to"`
	Error       string `json:"error" doc:"Why it is down."`
}

// AdapterAddresses are a router's own addresses.
type AdapterAddresses struct {
	VPN Address `json:"vpn" doc:"Its address inside the tunnel."`
}

// VPNChoice is the provider that a router uses.
type VPNChoice struct {
	Provider    string `json:"provider"`
	Country     string `json:"country" doc:"For Porchlight VPN."`
	CountryName string `json:"country_name"`
}

// SavedCredentials tells that a provider's credentials are kept. They are never given out.
type SavedCredentials struct {
	Server string `json:"server"`
}

var tunnelCodes = map[wire.TunnelState]int{wire.TunnelUp: 1, wire.TunnelConnecting: 2, wire.TunnelDown: 3}

// withProtection adds the security services and the tunnel to an adapter.
func (a *API) withProtection(home *routers.Home, view Adapter) Adapter {
	values, services := home.Settings, &view.Services
	services.VPN = Switch{State: a.Protection.VPNEnabled(home), Since: protection.VPN.Since(values, settings.TheRouter)}
	services.KillSwitch = switchView(protection.KillSwitch, values, settings.TheRouter)
	services.Malware = switchView(protection.Malware, values, settings.TheRouter)
	services.AdBlocking = switchView(protection.AdBlocking, values, settings.TheRouter)
	services.Relocation = switchView(protection.Relocation, values, settings.TheRouter)

	tunnel := a.Protection.Tunnel(home)
	view.IP.VPN.IPv4 = tunnel.IPv4
	view.Status = AdapterStatus{VPN: tunnelCodes[tunnel.State], ActiveServer: tunnel.Provider, Connections: map[string]VPNConnection{}}
	if tunnel.State != "" {
		view.Status.Connections[tunnel.Provider] = VPNConnection{
			Provider: tunnel.Provider, Up: tunnel.State == wire.TunnelUp, ConnectedTo: tunnel.Endpoint, Error: tunnel.Error,
		}
	}

	view.Settings.VPN, view.Credentials = []VPNChoice{}, map[string]SavedCredentials{}
	if chosen := a.Protection.ChoiceOf(home); chosen.Provider != "" {
		view.Settings.VPN = []VPNChoice{{Provider: chosen.Provider, Country: chosen.Country, CountryName: zones.CountryName(chosen.Country)}}
	}
	for provider, server := range protection.SavedServers(home) {
		view.Credentials[provider] = SavedCredentials{Server: server}
	}
	return view
}
