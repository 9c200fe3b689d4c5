package lan

import (
	"net"
	"net/netip"
	"strings"
	"unicode"
	"unicode/utf8"
)

const maxHostnameBytes = 64

type lease struct {
	address  netip.Addr
	hostname string
}

// parseLeases reads dnsmasq's lease file: expiry, MAC, address, name and client id on each line.
// Any other line, such as those of DHCPv6, is passed over. So is the expiry, as dnsmasq removes
// what has expired, and its clock may be wrong.
func parseLeases(text string) map[string]lease {
	leases := map[string]lease{}
	for line := range strings.Lines(strings.TrimPrefix(text, "\ufeff")) {
		fields := strings.Fields(line)
		if len(fields) < 3 {
			continue
		}
		mac, badMAC := net.ParseMAC(fields[1])
		address, badAddress := netip.ParseAddr(fields[2])
		if badMAC != nil || len(mac) != 6 || badAddress != nil || !address.Is4() {
			continue
		}
		entry := lease{address: address}
		if len(fields) > 3 && fields[3] != "*" {
			entry.hostname = printable(fields[3])
		}
		leases[mac.String()] = entry
	}
	return leases
}

// printable keeps what can be shown of a name that a device chose for itself.
func printable(name string) string {
	name = strings.Map(func(r rune) rune {
		if r == utf8.RuneError || !unicode.IsPrint(r) {
			return -1
		}
		return r
	}, name)
	return strings.ToValidUTF8(name[:min(len(name), maxHostnameBytes)], "")
}
