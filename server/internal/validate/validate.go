// Package validate holds the rules for what people type. Each returns the value as it is stored, or
// a fault that names the field. The apps check the same rules with the same messages:
// shared/validation-cases.json holds both to them.
package validate

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"porchlight/server/internal/fault"
)

const (
	maxEmailBytes  = 254
	minPassword    = 8
	maxName        = 64
	maxSSIDBytes   = 32
	minWiFiKey     = 8
	maxWiFiKey     = 63
	nameIsTooLong  = "Ensure this value has at most 64 characters."
	ssidForbidden  = `?"$\[]+`
	ssidCannotLead = "!#;"
)

// The range of activation codes.
const (
	MinActivationCode = 10000
	MaxActivationCode = 65535
)

var (
	emailPattern   = regexp.MustCompile("^[a-z0-9.!#$%&'*+/=?^_`{|}~-]+@[a-z0-9-]+(\\.[a-z0-9-]+)+$")
	namePattern    = regexp.MustCompile(`^[\p{L}\p{M}\p{Nd} _'’-]+$`)
	wifiKeyPattern = regexp.MustCompile(`^[ -~]+$`)
	visible        = regexp.MustCompile(`[\p{L}\p{N}\p{P}\p{S}]`)
	fiveDigits     = regexp.MustCompile(`^\d{5}$`)
	codeFiller     = regexp.MustCompile(`[\s\p{Z}\p{Pd}\x{FEFF}]`)
)

// Trim removes surrounding space, and the byte-order mark that pasted text can bring.
func Trim(text string) string {
	return strings.TrimFunc(text, func(r rune) bool { return unicode.IsSpace(r) || r == '\uFEFF' })
}

// Code returns a typed code in upper case, without spaces or dashes.
func Code(text string) string { return strings.ToUpper(codeFiller.ReplaceAllString(text, "")) }

// Email returns an address in lower case.
func Email(field, text string) (string, error) {
	email := strings.ToLower(Trim(text))
	switch {
	case email == "":
		return "", fault.Field(field, "Email is required")
	case len(email) > maxEmailBytes || !emailPattern.MatchString(email):
		return "", fault.Field(field, "Enter a valid email address")
	}
	return email, nil
}

// Password checks an account's password, which is never trimmed.
func Password(field, password string) (string, error) {
	switch {
	case password == "":
		return "", fault.Field(field, "Password is required")
	case utf8.RuneCountInString(password) < minPassword:
		return "", fault.Field(field, "Password must be at least 8 characters")
	}
	return password, nil
}

// RouterName checks a router's name.
func RouterName(field, text string) (string, error) { return plainName(field, text, "Router name") }

// DeviceName checks a device's name.
func DeviceName(field, text string) (string, error) { return plainName(field, text, "Device name") }

func plainName(field, text, label string) (string, error) {
	name := Trim(text)
	switch {
	case !visible.MatchString(name):
		return "", fault.Field(field, "%s is required", label)
	case utf8.RuneCountInString(name) > maxName:
		return "", fault.Field(field, nameIsTooLong)
	case !namePattern.MatchString(name):
		return "", fault.Field(field, "Use only letters, numbers, spaces, apostrophes, - and _")
	}
	return name, nil
}

// ProfileName checks a profile's name.
func ProfileName(field, text string) (string, error) {
	name := Trim(text)
	switch {
	case !visible.MatchString(name):
		return "", fault.Field(field, "Profile Name is required.")
	case utf8.RuneCountInString(name) > maxName:
		return "", fault.Field(field, nameIsTooLong)
	case strings.ContainsFunc(name, unicode.IsControl):
		return "", fault.Field(field, "Use printable characters only")
	}
	return name, nil
}

// WiFiName checks a network's name. Radios count its length in bytes.
func WiFiName(field, text string) (string, error) {
	name := Trim(text)
	switch {
	case name == "":
		return "", fault.Field(field, "WiFi name is required")
	case utf8.RuneCountInString(name) < 2:
		return "", fault.Field(field, "WiFi name must be at least 2 characters")
	case len(name) > maxSSIDBytes:
		return "", fault.Field(field, "WiFi name must be at most 32 bytes")
	case strings.ContainsAny(name[:1], ssidCannotLead):
		return "", fault.Field(field, "WiFi name cannot start with !, # or ;")
	case strings.ContainsAny(name, ssidForbidden) || strings.ContainsFunc(name, unicode.IsControl):
		return "", fault.Field(field, `WiFi name cannot contain ? " $ \ [ ] or +`)
	}
	return name, nil
}

// WiFiPassword checks a network's key, which is never trimmed.
func WiFiPassword(field, key string) (string, error) {
	switch {
	case key == "":
		return "", fault.Field(field, "Password is required")
	case !wifiKeyPattern.MatchString(key):
		return "", fault.Field(field, "Password can only contain printable ASCII characters")
	case len(key) < minWiFiKey || len(key) > maxWiFiKey:
		return "", fault.Field(field, "Password must be at least 8 characters and less than 63")
	}
	return key, nil
}

// ActivationCode checks the code that a router shows.
func ActivationCode(field, text string) (string, error) {
	code := Code(text)
	number, _ := strconv.Atoi(code)
	if !fiveDigits.MatchString(code) || number < MinActivationCode || number > MaxActivationCode {
		return "", fault.Field(field, "The activation code is a number from 10000 to 65535")
	}
	return code, nil
}

// Label makes text that a machine chose, such as a DHCP host name, fit to store and show.
func Label(text string, maxRunes int) string {
	runes := []rune(Trim(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || r == utf8.RuneError {
			return -1
		}
		return r
	}, text)))
	return string(runes[:min(len(runes), maxRunes)])
}
