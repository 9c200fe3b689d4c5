// Package vpnconf reads the WireGuard and OpenVPN files that VPN providers hand out. Such a file can
// run programs as root, so none is ever given to a program: it is read against an allow-list, and
// what passes is written afresh.
//
// No error and no list of ignored lines repeats a key or a password.
package vpnconf

import (
	"fmt"
	"net/netip"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// MaxBytes bounds a file. Providers' files reach about a fifth of it.
const MaxBytes = 50_000

// The fields that an Error can name, besides SideFiles and those of WireGuardByHand.
const (
	FieldConfig   = "config"
	FieldUsername = "username"
	FieldPassword = "password"
)

const maxIgnored = 40

// Error says why a configuration cannot work, in words for its owner.
type Error struct {
	// Field is the input to mend or to supply.
	Field   string
	Message string
}

func (e *Error) Error() string { return e.Message }

func refuse(field, format string, args ...any) error {
	return &Error{Field: field, Message: fmt.Sprintf(format, args...)}
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\ufeff", "")

// linesOf returns the trimmed lines of a text file.
func linesOf(field, text string) ([]string, error) {
	if len(text) > MaxBytes {
		return nil, refuse(field, "The file is larger than 50,000 bytes, so it is not a VPN configuration")
	}
	text = lineEnds.Replace(text)
	switch start := strings.ToLower(strings.TrimSpace(text)); {
	case start == "":
		return nil, refuse(field, "The file is empty")
	case strings.HasPrefix(start, "pk\x03\x04"):
		return nil, refuse(field, "This is a zip archive. Unpack it and choose one file from inside")
	case strings.HasPrefix(start, "<!doctype"), strings.HasPrefix(start, "<html"):
		return nil, refuse(field, "This is a web page. Sign in to your provider's site and download the file again")
	case strings.HasPrefix(start, `{\rtf`), strings.ContainsRune(start, 0):
		return nil, refuse(field, "This is not plain text. Use the file as your provider sent it, or save it as UTF-8 text")
	}
	lines := strings.Split(text, "\n")
	for i := range lines {
		lines[i] = strings.TrimSpace(lines[i])
	}
	return lines, nil
}

var settingName = regexp.MustCompile(`^[A-Za-z]{1,24}[0-9]{0,3}(-[a-z]{1,16}[0-9]{0,3}){0,5}$`)

// ignoredList names what was left out, once each and in the file's order.
type ignoredList []string

// add gives only the line of what does not look like a setting, as it may be a stray secret.
func (l *ignoredList) add(name string, line int) {
	if !settingName.MatchString(name) {
		name = fmt.Sprintf("line %d", line)
	}
	if len(*l) < maxIgnored && !slices.Contains(*l, name) {
		*l = append(*l, name)
	}
}

var hostName = regexp.MustCompile(`^\w[\w-]{0,62}(\.\w[\w-]{0,62})*\.?$`)

const maxHostLength = 200

// IsHost reports whether text is an IP address or a host name.
func IsHost(text string) bool {
	if address, err := netip.ParseAddr(text); err == nil {
		return address.Zone() == ""
	}
	onlyDigits := strings.Trim(text, "0123456789.") == ""
	return len(text) <= maxHostLength && hostName.MatchString(text) && !onlyDigits
}

func numberIn(text string, least, most int) (int, bool) {
	number, err := strconv.Atoi(text)
	return number, err == nil && least <= number && number <= most
}
