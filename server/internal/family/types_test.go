package family_test

import (
	"encoding/xml"
	"net/url"
	"strings"
	"testing"

	"porchlight/server/internal/family"
	"porchlight/server/internal/store"
)

func TestTypeIsGuessedFromNamesAndBrand(t *testing.T) {
	for hostname, want := range map[string]string{
		"iPhone": "phone", "Bobs-iPad": "tablet", "BobsiPad": "tablet", "iPad2": "tablet", "Galaxy-S24": "phone",
		"Galaxy-Tab-S9": "tablet", "Pixel-Watch": "watch", "Pixel-Tablet": "tablet", "Apple-TV": "tv", "SamsungTV": "tv",
		"Android-TV": "tv", "DESKTOP-7GH2K1": "computer", "PS5-812": "console", "小明的手机": "phone", "ESP_3A21F0": "smart-home",
		"Cameron": "", "Jonas": "", "Stable": "", "": "",
	} {
		if got := family.TypeOf(&store.Device{Hostname: hostname, MAC: "02:00:00:00:00:01"}); got != want {
			t.Errorf("%q is a %q, want %q", hostname, got, want)
		}
	}
	const nintendo = "98:b6:e9:00:00:01"
	for want, device := range map[string]store.Device{
		"console": {MAC: nintendo},
		"laptop":  {MAC: nintendo, Hostname: "laptop"},
		"speaker": {MAC: nintendo, Hostname: "laptop", Name: "Kitchen speaker"},
		"car":     {MAC: nintendo, Hostname: "laptop", Name: "Kitchen speaker", Type: "car"},
	} {
		if got := family.TypeOf(&device); got != want {
			t.Errorf("%+v is a %q, want %q", device, got, want)
		}
	}
}

func TestEveryIconIsAnSVGWithItsOwnName(t *testing.T) {
	seen := map[string]bool{}
	for _, icon := range family.Icons {
		var picture struct {
			XMLName xml.Name   `xml:"svg"`
			Shapes  []xml.Name `xml:",any"`
		}
		text, err := url.PathUnescape(strings.TrimPrefix(icon.URL, "data:image/svg+xml,"))
		if err == nil {
			err = xml.Unmarshal([]byte(text), &picture)
		}
		if err != nil || len(picture.Shapes) == 0 || seen[icon.Name] {
			t.Errorf("the icon %q has %d shapes, or is listed twice: %v", icon.Name, len(picture.Shapes), err)
		}
		seen[icon.Name] = true
	}
	if !seen["house"] || !seen["users"] || !seen["user-round"] {
		t.Error("a default icon is missing")
	}
}
