package protection

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"porchlight/server/internal/fault"
	"porchlight/server/internal/settings"
	"porchlight/server/internal/store"
	"porchlight/server/internal/vpnconf"
	"porchlight/server/internal/wire"
	"porchlight/server/internal/zones"
)

// PorchlightVPN is the id of the provider that is the operator's own gateways.
const PorchlightVPN = "phero"

// firstAgent is the oldest agent that runs WireGuard and OpenVPN.
const firstAgent = "0.1.0"

// Provider is one way to set up a tunnel. The app draws its form from this description.
type Provider struct {
	ID, Group, Name, Description string
	// OldestAgent is the first version of the agent that can run it.
	OldestAgent string
	Fields      []Field

	// saved keeps the owner's credentials. It is not Defined, so no list of settings can show them.
	saved *settings.Key[credentials]
	// read turns the form into credentials, and names what it left out.
	read func(form map[string]string, kept credentials) (credentials, []string, error)
}

// Field is one input of a provider's form.
type Field struct {
	Name, Prompt, Help, Placeholder string
	Optional                        bool
	// Advanced fields wait behind a switch, and Hidden ones until an error asks for them.
	Advanced, Hidden    bool
	Password, Multiline bool
	// Amendable fields can be changed in saved credentials.
	Amendable  bool
	Selections []Selection
	// Pattern lets the app find a slip before it is sent, and Message says what is wrong.
	Pattern, Message string
}

// Selection is one value that a field offers.
type Selection struct{ Value, Label string }

// credentials is a checked tunnel, and the server that it leads to.
type credentials struct {
	Server    string          `json:"server"`
	WireGuard *wire.WireGuard `json:"wireguard,omitempty"`
	OpenVPN   *wire.OpenVPN   `json:"openvpn,omitempty"`
}

func savedAs(name string) *settings.Key[credentials] {
	return &settings.Key[credentials]{Spec: settings.Spec{Name: name, Section: wire.SectionVPN, Secret: true}}
}

func keyField(field Field) Field {
	field.Pattern, field.Message = `^[A-Za-z0-9+/]{43}=?$`, "A WireGuard key has 44 characters and ends with ="
	return field
}

func sideFile(name, prompt string) Field {
	return Field{Name: name, Prompt: prompt, Optional: true, Hidden: true, Multiline: true}
}

func selectionsOf(values ...string) []Selection {
	selections := make([]Selection, len(values))
	for i, value := range values {
		selections[i] = Selection{Value: value, Label: strings.ToUpper(value)}
	}
	return selections
}

const accountHelp = "Many providers issue a separate user name and password for routers."

var ownProviders = []Provider{
	{
		ID: "wireguard", Group: "WireGuard", Name: "WireGuard file", Description: "Upload or paste the .conf file from your provider.",
		OldestAgent: firstAgent, saved: savedAs("vpn-wireguard"), read: readWireGuardFile,
		Fields: []Field{{Name: vpnconf.FieldConfig, Prompt: "Configuration file", Placeholder: "[Interface]", Multiline: true}},
	},
	{
		ID: "wireguard-manual", Group: "WireGuard", Name: "WireGuard by hand", Description: "Type in the keys and addresses.",
		OldestAgent: firstAgent, saved: savedAs("vpn-wireguard-manual"), read: readWireGuardForm,
		Fields: []Field{
			{Name: "endpoint", Prompt: "Server and port", Placeholder: "vpn.example.com:51820",
				Pattern: `^\S+:\d{1,5}$`, Message: "Enter a server and a port, such as vpn.example.com:51820"},
			keyField(Field{Name: "public_key", Prompt: "Server's public key"}),
			keyField(Field{Name: "private_key", Prompt: "Your private key", Password: true}),
			{Name: "address", Prompt: "Your address in the VPN", Placeholder: "10.2.0.2/32", Pattern: `^[0-9A-Fa-f.:/, ]+$`},
			{Name: "dns", Prompt: "DNS servers", Placeholder: "10.2.0.1", Optional: true, Advanced: true},
			keyField(Field{Name: "preshared_key", Prompt: "Preshared key", Password: true, Optional: true, Advanced: true}),
			{Name: "mtu", Prompt: "MTU", Placeholder: "1420", Optional: true, Advanced: true, Pattern: `^\d{3,4}$`},
		},
	},
	{
		ID: "openvpn", Group: "OpenVPN", Name: "OpenVPN file", Description: "Upload or paste the .ovpn file from your provider.",
		OldestAgent: firstAgent, saved: savedAs("vpn-openvpn"), read: readOpenVPNFile,
		Fields: []Field{
			{Name: vpnconf.FieldConfig, Prompt: "Configuration file", Placeholder: "client", Multiline: true},
			{Name: vpnconf.FieldUsername, Prompt: "User name", Amendable: true, Help: accountHelp, Optional: true},
			{Name: vpnconf.FieldPassword, Prompt: "Password", Amendable: true, Password: true, Optional: true},
			sideFile("ca", "CA certificate"), sideFile("cert", "Client certificate"), sideFile("key", "Client key"),
			sideFile("tls-auth", "TLS auth key"), sideFile("tls-crypt", "TLS crypt key"), sideFile("tls-crypt-v2", "TLS crypt v2 key"),
		},
	},
	{
		ID: "openvpn-manual", Group: "OpenVPN", Name: "OpenVPN by hand", Description: "Type in the server and your account.",
		OldestAgent: firstAgent, saved: savedAs("vpn-openvpn-manual"), read: readOpenVPNForm,
		Fields: []Field{
			{Name: "server", Prompt: "Server and port", Placeholder: "vpn.example.com:1194",
				Pattern: `^\S+:\d{1,5}$`, Message: "Enter a server and a port, such as vpn.example.com:1194"},
			{Name: vpnconf.FieldUsername, Prompt: "User name", Amendable: true, Help: accountHelp},
			{Name: vpnconf.FieldPassword, Prompt: "Password", Amendable: true, Password: true},
			{Name: "ca", Prompt: "CA certificate", Placeholder: "-----BEGIN CERTIFICATE-----", Multiline: true},
			{Name: "protocol", Prompt: "Protocol", Optional: true, Advanced: true, Selections: selectionsOf("udp", "tcp")},
			{Name: "cipher", Prompt: "Cipher", Optional: true, Advanced: true,
				Selections: selectionsOf("aes-256-gcm", "aes-256-cbc", "aes-128-cbc")},
			{Name: "auth", Prompt: "Digest", Optional: true, Advanced: true, Selections: selectionsOf("sha1", "sha256", "sha512")},
			{Name: "tls-auth", Prompt: "TLS auth key", Optional: true, Advanced: true, Multiline: true},
			{Name: "tls-crypt", Prompt: "TLS crypt key", Optional: true, Advanced: true, Multiline: true},
		},
	},
}

// Providers lists the ways to set up a tunnel. Porchlight VPN is among them only with a gateway.
func (s *Service) Providers() []Provider {
	var countries []Selection
	for _, gateway := range s.Gateways {
		if country := (Selection{Value: gateway.Country, Label: zones.CountryName(gateway.Country)}); !slices.Contains(countries, country) {
			countries = append(countries, country)
		}
	}
	if len(countries) == 0 {
		return ownProviders
	}
	return append([]Provider{{
		ID: PorchlightVPN, Group: "Porchlight VPN", Name: "Porchlight VPN", Description: "Pick a country. There is nothing else to set up.",
		OldestAgent: firstAgent, Fields: []Field{{Name: "country", Prompt: "Country", Selections: countries}},
	}}, ownProviders...)
}

func (s *Service) provider(id string) (Provider, error) {
	var ids []string
	for _, provider := range s.Providers() {
		if strings.EqualFold(provider.ID, strings.TrimSpace(id)) {
			return provider, nil
		}
		ids = append(ids, provider.ID)
	}
	return Provider{}, fault.Field("provider", "The provider must be one of %s", strings.Join(ids, ", "))
}

// SupportedBy reports whether a router's agent is new enough. One built from source has no number,
// and is taken to be.
func (p Provider) SupportedBy(router *store.Router) bool {
	running, numbered := versionOf(router.Status.Firmware.OS.Version)
	oldest, _ := versionOf(p.OldestAgent)
	return !numbered || slices.Compare(running[:], oldest[:]) >= 0
}

func versionOf(text string) (parts [3]int, ok bool) {
	_, err := fmt.Sscanf(strings.TrimPrefix(text, "v"), "%d.%d.%d", &parts[0], &parts[1], &parts[2])
	return parts, err == nil
}

// selected returns a field's choice, or its first for none.
func (f Field) selected(value string) (string, error) {
	value = cmp.Or(strings.TrimSpace(value), f.Selections[0].Value)
	var values []string
	for _, selection := range f.Selections {
		if strings.EqualFold(selection.Value, value) {
			return selection.Value, nil
		}
		values = append(values, selection.Value)
	}
	return "", fault.Field("creds."+f.Name, "%s must be one of %s", f.Prompt, strings.Join(values, ", "))
}
