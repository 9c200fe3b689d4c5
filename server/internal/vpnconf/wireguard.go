package vpnconf

import (
	"crypto/ecdh"
	"encoding/base64"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"porchlight/server/internal/wire"
)

const (
	sectionInterface = "Interface"
	sectionPeer      = "Peer"
	maxAddresses     = 16
	maxAllowedIPs    = 2000
)

// wireGuardSetting is one entry of the allow-list.
type wireGuardSetting struct {
	section, name string
	// field is its name when it is entered by hand.
	field    string
	required bool
	// repeats is set for a list, whose lines add up.
	repeats bool
	read    func(into *wire.WireGuard, value string) error
}

var wireGuardSettings = []wireGuardSetting{
	{section: sectionInterface, name: "PrivateKey", field: "private_key", required: true,
		read: func(into *wire.WireGuard, value string) (err error) { into.PrivateKey, err = Key(value); return err }},
	{section: sectionInterface, name: "Address", field: "address", required: true, repeats: true,
		read: func(into *wire.WireGuard, value string) error {
			return addPrefixes(&into.Addresses, value, maxAddresses)
		}},
	{section: sectionInterface, name: "DNS", field: "dns", repeats: true, read: addResolvers},
	{section: sectionInterface, name: "MTU", field: "mtu", read: readMTU},
	{section: sectionPeer, name: "PublicKey", field: "public_key", required: true,
		read: func(into *wire.WireGuard, value string) (err error) { into.PublicKey, err = Key(value); return err }},
	{section: sectionPeer, name: "PresharedKey", field: "preshared_key",
		read: func(into *wire.WireGuard, value string) (err error) { into.PresharedKey, err = Key(value); return err }},
	{section: sectionPeer, name: "Endpoint", field: "endpoint", required: true,
		read: func(into *wire.WireGuard, value string) (err error) { into.Endpoint, err = Endpoint(value); return err }},
	{section: sectionPeer, name: "AllowedIPs", field: "allowed_ips", repeats: true,
		read: func(into *wire.WireGuard, value string) error {
			return addPrefixes(&into.AllowedIPs, value, maxAllowedIPs)
		}},
	{section: sectionPeer, name: "PersistentKeepalive", field: "keepalive", read: readKeepalive},
}

var (
	amneziaSetting = regexp.MustCompile(`(?i)^(jc|jmin|jmax|itime|[shij][1-5])$`)
	openVPNLine    = regexp.MustCompile(`(?im)^\s*(--)?(remote\s+[^=\s]|client\s*$|<ca>)`)
	wireGuardLine  = regexp.MustCompile(`(?im)^\W*\[(interface|peer)\]`)
)

// wireGuardReader collects settings from a file or a form.
type wireGuardReader struct {
	config  wire.WireGuard
	values  map[string]string
	section string
	peers   int
	ignored ignoredList
}

// ParseWireGuard reads a wg-quick file with one peer, and names the settings that it left out.
func ParseWireGuard(text string) (config wire.WireGuard, ignored []string, err error) {
	lines, err := linesOf(FieldConfig, text)
	switch {
	case err != nil:
		return config, nil, err
	case wireGuardLine.MatchString(strings.Join(lines, "\n")):
	case openVPNLine.MatchString(strings.Join(lines, "\n")):
		return config, nil, refuse(FieldConfig, "This is an OpenVPN file. Choose OpenVPN as the provider, or use a WireGuard .conf file")
	default:
		return config, nil, refuse(FieldConfig, "This is not a WireGuard file: it has no [Interface] section")
	}
	reader := wireGuardReader{values: map[string]string{}}
	for i, line := range lines {
		if err := reader.readLine(line, i+1); err != nil {
			return config, nil, refuse(FieldConfig, "Line %d: %v", i+1, err)
		}
	}
	if missing := reader.missing(); missing != nil {
		return config, nil, refuse(FieldConfig, "The file has no %s in its [%s] section", missing.name, missing.section)
	}
	return reader.config, reader.ignored, checkKeysDiffer(FieldConfig, reader.config)
}

// WireGuardByHand reads the fields private_key, address, public_key and endpoint, and the optional
// dns, mtu, preshared_key, allowed_ips and keepalive.
func WireGuardByHand(fields map[string]string) (wire.WireGuard, error) {
	reader := wireGuardReader{values: map[string]string{}}
	for _, setting := range wireGuardSettings {
		if err := reader.set(setting, strings.TrimSpace(fields[setting.field])); err != nil {
			return wire.WireGuard{}, refuse(setting.field, "%v", err)
		}
	}
	if missing := reader.missing(); missing != nil {
		return wire.WireGuard{}, refuse(missing.field, "This field is required")
	}
	return reader.config, checkKeysDiffer("public_key", reader.config)
}

func (r *wireGuardReader) readLine(line string, number int) error {
	if comment := strings.IndexAny(line, "#;"); comment >= 0 {
		line = strings.TrimSpace(line[:comment])
	}
	name, value, isSetting := strings.Cut(line, "=")
	name, value = strings.TrimSpace(name), strings.TrimSpace(value)
	switch {
	case line == "":
		return nil
	case strings.HasPrefix(line, "["):
		return r.enter(strings.Trim(line, "[] \t"))
	case !isSetting:
		r.ignored.add("", number)
		return nil
	case amneziaSetting.MatchString(name):
		return fmt.Errorf("%s belongs to AmneziaWG, which is not WireGuard. Ask your provider for a standard WireGuard file", name)
	}
	for _, setting := range wireGuardSettings {
		if !strings.EqualFold(name, setting.name) {
			continue
		}
		if r.section != setting.section {
			return fmt.Errorf("%s belongs in the [%s] section", setting.name, setting.section)
		}
		return r.set(setting, value)
	}
	r.ignored.add(name, number)
	return nil
}

func (r *wireGuardReader) enter(section string) error {
	switch {
	case strings.EqualFold(section, sectionInterface):
		r.section = sectionInterface
	case strings.EqualFold(section, sectionPeer):
		r.section = sectionPeer
		r.peers++
	default:
		r.section = ""
	}
	if r.peers > 1 {
		return errors.New("this is a second [Peer]. The router connects to one VPN server, so keep only one")
	}
	return nil
}

func (r *wireGuardReader) set(setting wireGuardSetting, value string) error {
	if value = strings.Trim(value, `"'`); value == "" {
		return nil
	}
	if earlier, seen := r.values[setting.name]; seen && !setting.repeats && earlier != value {
		return fmt.Errorf("%s is given twice, with different values", setting.name)
	}
	r.values[setting.name] = value
	if err := setting.read(&r.config, value); err != nil {
		return fmt.Errorf("%s %w", setting.name, err)
	}
	return nil
}

func (r *wireGuardReader) missing() *wireGuardSetting {
	for _, setting := range wireGuardSettings {
		if setting.required && len(items(r.values[setting.name])) == 0 {
			return &setting
		}
	}
	return nil
}

// Key returns a WireGuard key in its usual form. Selecting one by a double click drops its "=".
func Key(text string) (string, error) {
	key, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(text, "="))
	if err != nil || len(key) != 32 {
		return "", errors.New("is not a WireGuard key, which has 44 characters and ends with =")
	}
	return base64.StdEncoding.EncodeToString(key), nil
}

// PublicKey returns the public half of a private key that Key has accepted.
func PublicKey(privateKey string) string {
	raw, _ := base64.StdEncoding.DecodeString(privateKey)
	key, err := ecdh.X25519().NewPrivateKey(raw)
	if err != nil {
		return ""
	}
	return base64.StdEncoding.EncodeToString(key.PublicKey().Bytes())
}

func checkKeysDiffer(field string, config wire.WireGuard) error {
	if config.PublicKey == config.PrivateKey || config.PublicKey == PublicKey(config.PrivateKey) {
		return refuse(field, "PublicKey is your own key. It must be the VPN server's public key")
	}
	return nil
}

// Endpoint returns a host and port in their usual form.
func Endpoint(text string) (string, error) {
	host, portText, err := net.SplitHostPort(text)
	port, isPort := numberIn(portText, 1, 65535)
	if err != nil || !isPort || !IsHost(host) {
		return "", errors.New("must be a host and a port, such as vpn.example.com:51820 or [2001:db8::1]:51820")
	}
	return net.JoinHostPort(strings.ToLower(host), strconv.Itoa(port)), nil
}

func items(list string) []string {
	return strings.FieldsFunc(list, func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
}

func addItem(list *[]string, item string, most int) error {
	if slices.Contains(*list, item) {
		return nil
	}
	if *list = append(*list, item); len(*list) > most {
		return fmt.Errorf("has more than %d values", most)
	}
	return nil
}

func addPrefixes(list *[]string, value string, most int) error {
	for _, item := range items(value) {
		prefix, err := netip.ParsePrefix(item)
		if address, notBare := netip.ParseAddr(item); notBare == nil && address.Zone() == "" {
			prefix, err = netip.PrefixFrom(address, address.BitLen()), nil
		}
		if err != nil {
			return errors.New("must be IP addresses, such as 10.2.0.2/32")
		}
		if err := addItem(list, prefix.String(), most); err != nil {
			return err
		}
	}
	return nil
}

// addResolvers passes over search domains, which wg-quick takes in the same list.
func addResolvers(into *wire.WireGuard, value string) error {
	for _, item := range items(value) {
		if !IsHost(item) {
			return errors.New("must be IP addresses, such as 10.2.0.1")
		}
		if address, err := netip.ParseAddr(item); err == nil {
			if err := addItem(&into.DNS, address.String(), maxAddresses); err != nil {
				return err
			}
		}
	}
	return nil
}

func readMTU(into *wire.WireGuard, value string) error {
	var ok bool
	if into.MTU, ok = numberIn(value, 576, 9000); !ok {
		return errors.New("must be a number from 576 to 9000")
	}
	return nil
}

func readKeepalive(into *wire.WireGuard, value string) error {
	var ok bool
	if into.Keepalive, ok = numberIn(value, 0, 65535); !ok && !strings.EqualFold(value, "off") {
		return errors.New("must be a number of seconds, or off")
	}
	return nil
}
