package validate

import (
	"encoding/hex"
	"net"
	"strings"
	"unicode"

	"porchlight/server/internal/fault"
)

const macBytes = 6

// MAC reads a hardware address in any usual spelling, and returns it in lower case with colons.
func MAC(field, text string) (string, error) {
	groups := strings.FieldsFunc(Trim(text), func(r rune) bool {
		return r == ':' || r == '.' || unicode.IsSpace(r) || unicode.Is(unicode.Pd, r)
	})
	if len(groups) == macBytes {
		// The arp command of macOS drops leading zeros.
		for i, group := range groups {
			if len(group) == 1 {
				groups[i] = "0" + group
			}
		}
	}
	mac, err := hex.DecodeString(strings.Join(groups, ""))
	if err != nil || len(mac) != macBytes {
		return "", fault.Field(field, "Enter a MAC address such as a4:83:e7:12:34:56")
	}
	return net.HardwareAddr(mac).String(), nil
}
