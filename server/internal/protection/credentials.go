package protection

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net"
	"strings"

	"porchlight/server/internal/fault"
	"porchlight/server/internal/vpnconf"
	"porchlight/server/internal/wire"
)

// completed returns a form with each of its selections checked, or set to its default.
func (p Provider) completed(form map[string]string) (map[string]string, error) {
	filled := map[string]string{}
	maps.Copy(filled, form)
	for _, field := range p.Fields {
		if len(field.Selections) > 0 {
			var err error
			if filled[field.Name], err = field.selected(form[field.Name]); err != nil {
				return nil, err
			}
		}
	}
	return filled, nil
}

// asFault names the field of the request that a refusal of package vpnconf is about.
func asFault(err error) error {
	if refusal, ok := errors.AsType[*vpnconf.Error](err); ok {
		return fault.Field("creds."+refusal.Field, "%s", refusal.Message)
	}
	return err
}

func readWireGuardFile(form map[string]string, kept credentials) (credentials, []string, error) {
	if kept.WireGuard != nil {
		return kept, nil, nil
	}
	config, ignored, err := vpnconf.ParseWireGuard(form[vpnconf.FieldConfig])
	return credentials{Server: config.Endpoint, WireGuard: &config}, ignored, err
}

func readWireGuardForm(form map[string]string, kept credentials) (credentials, []string, error) {
	if kept.WireGuard != nil {
		return kept, nil, nil
	}
	config, err := vpnconf.WireGuardByHand(form)
	return credentials{Server: config.Endpoint, WireGuard: &config}, nil, err
}

// readOpenVPNFile lets a kept file take a new user name or password, so that a mistyped one is
// mended without finding the file again.
func readOpenVPNFile(form map[string]string, kept credentials) (credentials, []string, error) {
	upload := *cmp.Or(kept.OpenVPN, &wire.OpenVPN{Config: form[vpnconf.FieldConfig]})
	upload.Username = cmp.Or(form[vpnconf.FieldUsername], upload.Username)
	upload.Password = cmp.Or(form[vpnconf.FieldPassword], upload.Password)
	clean, ignored, err := vpnconf.ParseOpenVPN(upload, form)
	return credentials{Server: vpnconf.FirstRemote(clean), OpenVPN: &clean}, ignored, err
}

func readOpenVPNForm(form map[string]string, kept credentials) (credentials, []string, error) {
	if kept.OpenVPN != nil {
		return readOpenVPNFile(form, kept)
	}
	endpoint, err := vpnconf.Endpoint(strings.TrimSpace(form["server"]))
	if err != nil {
		return credentials{}, nil, fault.Field("creds.server", "Enter a server and a port, such as vpn.example.com:1194")
	}
	if strings.TrimSpace(form["ca"]) == "" {
		return credentials{}, nil, fault.Field("creds.ca", "The CA certificate is required")
	}
	host, port, _ := net.SplitHostPort(endpoint)
	config := fmt.Sprintf("remote %s %s %s\ncipher %s\nauth %s\nremote-cert-tls server\n",
		host, port, form["protocol"], form["cipher"], strings.ToUpper(form["auth"]))
	hasAuth, hasCrypt := strings.TrimSpace(form["tls-auth"]) != "", strings.TrimSpace(form["tls-crypt"]) != ""
	switch {
	case hasAuth && hasCrypt:
		return credentials{}, nil, fault.Field("creds.tls-crypt", "Give a TLS auth key or a TLS crypt key, not both")
	case hasAuth:
		config += "tls-auth side-file 1\n"
	case hasCrypt:
		config += "tls-crypt side-file\n"
	}
	return readOpenVPNFile(form, credentials{OpenVPN: &wire.OpenVPN{Config: config}})
}
