package family

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"porchlight/server/internal/fault"
	"porchlight/server/internal/oui"
	"porchlight/server/internal/store"
	"porchlight/server/internal/validate"
)

// DeviceType is a kind of device. Devices store its Name, so none is ever taken away.
type DeviceType struct {
	Name string
	// Icon is a name in the Lucide set.
	Icon string
	// words, in a host name, suggest this type. One of up to four letters must stand alone.
	words string
	// brands make little else that joins a network.
	brands []string
}

// DeviceTypes lists them in the order that they are offered.
var DeviceTypes = []DeviceType{
	{Name: "phone", Icon: "smartphone", words: "iphone phone pixel galaxy android oneplus redmi moto 手机", brands: []string{"OnePlus", "Oppo", "Vivo", "Motorola Mobility"}},
	{Name: "tablet", Icon: "tablet", words: "ipad pad tablet tab kindle galaxytab 平板"},
	{Name: "laptop", Icon: "laptop", words: "macbook mbp laptop chromebook pixelbook galaxybook thinkpad ideapad zenbook notebook surface xps", brands: []string{"Intel"}},
	{Name: "computer", Icon: "monitor", words: "imac macmini macstudio desktop pc workstation raspberrypi", brands: []string{"Dell", "Raspberry Pi", "ASRock"}},
	{Name: "tv", Icon: "tv", words: "tv appletv firetv androidtv smarttv webostv bravia roku chromecast firestick", brands: []string{"Roku", "Vizio"}},
	{Name: "console", Icon: "gamepad-2", words: "playstation ps3 ps4 ps5 xbox xboxone nintendo steamdeck quest", brands: []string{"Nintendo", "PlayStation", "Valve"}},
	{Name: "speaker", Icon: "speaker", words: "speaker sonos echo homepod soundbar nestmini googlehome", brands: []string{"Sonos", "Bose"}},
	{Name: "watch", Icon: "watch", words: "watch galaxywatch pixelwatch fitbit", brands: []string{"Fitbit", "Garmin"}},
	{Name: "printer", Icon: "printer", words: "printer laserjet officejet deskjet epson", brands: []string{"Brother", "Epson", "Lexmark"}},
	{Name: "camera", Icon: "cctv", words: "camera cam doorbell arlo", brands: []string{"Ring", "Arlo", "Hikvision", "Dahua"}},
	{Name: "thermostat", Icon: "thermometer", words: "thermostat ecobee tado", brands: []string{"ecobee"}},
	{Name: "light", Icon: "lightbulb", words: "light bulb lamp hue lifx wled", brands: []string{"Philips Hue", "LIFX"}},
	{Name: "smart-home", Icon: "plug", words: "plug esp shelly tasmota homeassistant", brands: []string{"Espressif", "Tuya", "Nest"}},
	{Name: "appliance", Icon: "washing-machine", words: "washer dryer fridge oven dishwasher vacuum roomba roborock", brands: []string{"iRobot"}},
	{Name: "storage", Icon: "hard-drive", words: "nas diskstation synology server", brands: []string{"Synology", "QNAP"}},
	{Name: "network", Icon: "router", words: "router extender repeater unifi", brands: []string{"Ubiquiti", "Netgear", "eero"}},
	{Name: "car", Icon: "car", words: "tesla", brands: []string{"Tesla"}},
	{Name: "other", Icon: "monitor-smartphone"},
}

const longestShortWord = 4

var (
	wordBreak    = regexp.MustCompile(`[^\p{L}\d]+`)
	lowerToUpper = regexp.MustCompile(`(\p{Ll}{2})(\p{Lu})`)
)

// TypeOf returns the type that the owner chose, or else a guess, which may be empty.
func TypeOf(device *store.Device) string {
	if device.Type != "" {
		return device.Type
	}
	if guess := cmp.Or(typeByName(device.Name), typeByName(device.Hostname)); guess != "" {
		return guess
	}
	brand := oui.Brand(device.MAC)
	for _, candidate := range DeviceTypes {
		if slices.Contains(candidate.brands, brand) {
			return candidate.Name
		}
	}
	return ""
}

// The longest word wins, so that a Galaxy Tab is not a phone.
func typeByName(name string) (guess string) {
	if name == "" {
		return ""
	}
	parts := wordBreak.Split(strings.ToLower(lowerToUpper.ReplaceAllString(name, "$1 $2")), -1)
	joined := strings.Join(parts, "")
	for _, part := range parts {
		parts = append(parts, strings.TrimRight(part, "0123456789"))
	}
	longest := 0
	for _, candidate := range DeviceTypes {
		for word := range strings.FieldsSeq(candidate.words) {
			if len(word) > longest && (slices.Contains(parts, word) || len(word) > longestShortWord && strings.Contains(joined, word)) {
				guess, longest = candidate.Name, len(word)
			}
		}
	}
	return guess
}

// NeedsIdentification reports whether the owner has yet to say what a device is.
func NeedsIdentification(device *store.Device) bool { return device.Name == "" && device.Type == "" }

func checkDeviceType(typed string) (string, error) {
	name := strings.ToLower(validate.Trim(typed))
	if !slices.ContainsFunc(DeviceTypes, func(known DeviceType) bool { return known.Name == name }) {
		return "", fault.Field("type", "Choose a type from /v1/device/types")
	}
	return name, nil
}
