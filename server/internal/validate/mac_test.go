package validate_test

import (
	"fmt"
	"math/rand/v2"
	"net"
	"testing"

	"porchlight/server/internal/validate"
)

func TestMACInEverySpelling(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		mac, octets := make(net.HardwareAddr, 6), make([]any, 6)
		for i := range mac {
			mac[i] = byte(random.UintN(256))
			octets[i] = mac[i]
		}
		for _, spelling := range []string{
			"%02x:%02x:%02x:%02x:%02x:%02x", "%02X-%02X-%02X-%02X-%02X-%02X", "%02x%02x.%02x%02x.%02x%02x", "%02X%02X%02X%02X%02X%02X",
			"%x:%x:%x:%x:%x:%x", "%02x%02x%02x-%02x%02x%02x", "\uFEFF %02x %02x %02x %02x %02x %02x\r\n", "%02x–%02x–%02x–%02x–%02x–%02x",
		} {
			text := fmt.Sprintf(spelling, octets...)
			if got, err := validate.MAC("mac", text); got != mac.String() {
				t.Fatalf("%q reads as %q, %v", text, got, err)
			}
		}
	}
}

func FuzzMAC(f *testing.F) {
	for _, text := range []string{"", "a4:83:e7:12:34:56", "a4:83:e7:12:34", "a4:83:e7:12:34:56:78:9a", "g4:83:e7:12:34:56"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		got, err := validate.MAC("mac", text)
		if parsed, _ := net.ParseMAC(got); err == nil && (len(parsed) != 6 || parsed.String() != got) {
			t.Fatalf("%q reads as %q", text, got)
		}
	})
}
