package agent

import (
	"errors"
	"fmt"
	"net"
	"net/netip"
	"regexp"
	"strings"
	"time"
	"unicode"

	"porchlight/server/internal/schedule"
	"porchlight/server/internal/wire"
)

// The limits of a state, far above any home's.
const (
	maxProfiles          = 500
	maxWindowsPerProfile = 200
)

var (
	countryCode = regexp.MustCompile(`^([A-Z]{2})?$`)
	wifiKey     = regexp.MustCompile(`^[ -~]{8,63}$`)
	domainName  = regexp.MustCompile(`^[\w-]+(\.[\w-]+)*\.?$`)
)

func validateRules(rules wire.Rules) error {
	if len(rules.Devices) > wire.MaxDevices || len(rules.Profiles) > maxProfiles {
		return fmt.Errorf("a router takes at most %d devices and %d profiles", wire.MaxDevices, maxProfiles)
	}
	if _, err := time.LoadLocation(rules.TimeZone); err != nil {
		return fmt.Errorf("the router does not know the time zone %q", rules.TimeZone)
	}
	seen := make(map[string]bool, len(rules.Devices))
	for _, device := range rules.Devices {
		if mac, err := net.ParseMAC(device.MAC); err != nil || len(mac) != 6 || mac.String() != device.MAC {
			return fmt.Errorf("%q is not a MAC address in lower case with colons", device.MAC)
		}
		if seen[device.MAC] {
			return fmt.Errorf("the device %s is listed twice", device.MAC)
		}
		seen[device.MAC] = true
	}
	for _, profile := range rules.Profiles {
		if err := validateSchedule(profile.Blocked); err != nil {
			return err
		}
	}
	for _, relocation := range rules.Relocations {
		if err := validateRelocation(relocation); err != nil {
			return fmt.Errorf("the location for %s: %w", relocation.Service, err)
		}
	}
	return nil
}

func validateSchedule(weekly schedule.Weekly) error {
	if len(weekly.Windows) > maxWindowsPerProfile {
		return fmt.Errorf("a schedule takes at most %d windows", maxWindowsPerProfile)
	}
	for _, window := range weekly.Windows {
		if window.Day < time.Sunday || window.Day > time.Saturday ||
			window.Start < 0 || window.End < window.Start || window.End > 2*schedule.MinutesPerDay {
			return errors.New("a schedule has a window that is not a stretch of a day and the next")
		}
	}
	return nil
}

func validateRelocation(relocation wire.Relocation) error {
	for _, domain := range relocation.Domains {
		if !domainName.MatchString(domain) {
			return fmt.Errorf("%q is not a domain name", domain)
		}
	}
	for _, proxy := range relocation.Proxies {
		if _, err := netip.ParseAddr(proxy); err != nil {
			return fmt.Errorf("%q is not an IP address", proxy)
		}
	}
	if len(relocation.Proxies) == 0 {
		if _, err := netip.ParseAddrPort(relocation.Resolver); err != nil {
			return fmt.Errorf("%q is not a resolver's address and port", relocation.Resolver)
		}
	}
	return nil
}

func validateWiFi(wifi wire.WiFi) error {
	if !countryCode.MatchString(wifi.Country) {
		return fmt.Errorf("%q is not a country code", wifi.Country)
	}
	for _, network := range []*wire.Network{wifi.Band5, wifi.Band24, wifi.Guest} {
		if network == nil {
			continue
		}
		if len(network.SSID) > 32 || strings.ContainsFunc(network.SSID, unicode.IsControl) ||
			(network.Enabled && network.SSID == "") {
			return errors.New("a Wi-Fi name must be 1 to 32 bytes, with no control characters")
		}
		if (network.Enabled || network.Key != "") && !wifiKey.MatchString(network.Key) {
			return errors.New("a Wi-Fi password must be 8 to 63 plain letters, digits or symbols")
		}
	}
	return nil
}

func validateVPN(vpn wire.VPN) error {
	if vpn.WireGuard != nil && vpn.OpenVPN != nil {
		return errors.New("the VPN cannot be both WireGuard and OpenVPN")
	}
	return nil
}
