package lan

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"net/netip"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"
)

const leaseFile = "1799000000 02:00:00:00:00:01 192.168.1.21 小明的手机 01:02:00:00:00:00:01\n" +
	"0 02:00:00:00:00:02 192.168.1.22 phone-... *\n" +
	"1799000000 02:00:00:00:00:03 192.168.1.23 \xff\xfe\x00 *\n" +
	"1799000000 02:00:00:00:00:AB 192.168.1.24 * *\n" +
	"duid 00:01:00:01:2c:5e:11:22:02:00:00:00:00:01\n" +
	"1799000000 305419896 2001:db8::5 laptop 00:01:00:01\n" +
	"1799000000 02:00:00:00:00:05 192.168.1"

func TestEveryDeviceWithALeaseIsListedWhateverItsName(t *testing.T) {
	want := map[string]lease{
		"02:00:00:00:00:01": {netip.MustParseAddr("192.168.1.21"), "小明的手机"},
		"02:00:00:00:00:02": {netip.MustParseAddr("192.168.1.22"), "phone-..."},
		"02:00:00:00:00:03": {netip.MustParseAddr("192.168.1.23"), ""},
		"02:00:00:00:00:ab": {netip.MustParseAddr("192.168.1.24"), ""},
	}
	if got := parseLeases(leaseFile); !maps.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestLayoutAndJunkLinesChangeNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	for range 200 {
		want, text := map[string]lease{}, pick("", "\ufeff")
		for i := range random.IntN(20) {
			mac, entry := fmt.Sprintf("02:00:00:00:0a:%02x", i), lease{netip.AddrFrom4([4]byte{10, 0, 0, byte(i)}), pick("tv", "Zoë")}
			want[mac] = entry
			fields := []string{"0", pick(mac, strings.ToUpper(mac)), entry.address.String(), entry.hostname, "*"}
			text += strings.Join(fields, pick(" ", "\t", "  ")) + pick("\n", "\r\n", "\n\n", "\nnot a lease at all\n")
		}
		if got := parseLeases(text); !maps.Equal(got, want) {
			t.Fatalf("%q gave %v", text, got)
		}
	}
}

func FuzzParseLeases(f *testing.F) {
	f.Add(leaseFile)
	f.Add("0 02:00:00:00:00:01 10.0.0.1 " + strings.Repeat("家", 30))
	f.Fuzz(func(t *testing.T, text string) {
		for mac, entry := range parseLeases(text) {
			if len(mac) != 17 || !entry.address.Is4() || len(entry.hostname) > maxHostnameBytes ||
				!utf8.ValidString(entry.hostname) || strings.ContainsFunc(entry.hostname, unicode.IsControl) {
				t.Errorf("%q: %+v", mac, entry)
			}
		}
	})
}
