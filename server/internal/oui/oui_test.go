package oui

import (
	"net"
	"testing"
)

func TestBrand(t *testing.T) {
	for mac, want := range map[string]string{
		"a4:83:e7:12:34:56": "Apple",
		"98:b6:e9:12:34:56": "Nintendo",
		"20:85:93:b1:23:45": "IOG Products",  // A 28-bit prefix.
		"70:b3:d5:71:91:23": "2M Technology", // A 36-bit prefix.
		"74:1a:e0:91:23:45": "",              // Listed as private.
		"a6:83:e7:12:34:56": "",
		"a4:83":             "",
		"":                  "",
	} {
		if got := Brand(mac); got != want {
			t.Errorf("Brand(%q) = %q, want %q", mac, got, want)
		}
	}
}

func TestRandomisedIsTheLocallyAdministeredBit(t *testing.T) {
	for first := range 256 {
		mac := net.HardwareAddr{byte(first), 1, 2, 3, 4, 5}.String()
		if Randomised(mac) != (first&0b10 != 0) {
			t.Errorf("Randomised(%q) = %v", mac, Randomised(mac))
		}
	}
}
