package openwrt

import (
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"net"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"porchlight/server/internal/wire"
)

const testDNSPort = 5354

func network(ssid string, channel int) *wire.Network {
	return &wire.Network{Enabled: true, SSID: ssid, Key: "correct horse", Channel: channel}
}

func homeWiFi() wire.WiFi {
	return wire.WiFi{Country: "GB", Band5: network("Home", 44), Band24: network("Home slow", 0), Guest: network("Visitors", 0)}
}

func (f *fakeOpenWrt) apply(wifi wire.WiFi) {
	f.t.Helper()
	if err := f.applyWiFi(f.t.Context(), wifi, testDNSPort); err != nil {
		f.t.Fatal(err)
	}
}

func (f *fakeOpenWrt) expectRefusal(wifi wire.WiFi, cause string) {
	f.t.Helper()
	before := f.saved()
	f.commits = nil
	if err := f.applyWiFi(f.t.Context(), wifi, testDNSPort); err == nil || !strings.Contains(err.Error(), cause) {
		f.t.Errorf("got %v, want an error about %q", err, cause)
	}
	if f.expectUntouched(before); len(f.commits) > 0 {
		f.t.Errorf("wrote %v to flash", f.commits)
	}
}

func TestWiFiReachesTheRadiosUnchanged(t *testing.T) {
	f, wifi := newFake(t), homeWiFi()
	wifi.Band5.SSID, wifi.Band5.Key = "Bob's `net` | x", "abc;def'gh"
	wifi.Band24.SSID = `家 "$HOME" \ #1 `
	f.apply(wifi)
	f.expectSaved(
		"wireless.default_radio0.ssid", wifi.Band5.SSID, "wireless.default_radio0.key", wifi.Band5.Key,
		"wireless.default_radio0.encryption", "psk2", "wireless.radio0.channel", "44",
		"wireless.radio0.country", "GB", "wireless.radio0.disabled", "",
		"wireless.default_radio1.ssid", wifi.Band24.SSID, "wireless.radio1.channel", "auto",
	)

	f.commits, f.reloads = nil, nil
	f.apply(wifi)
	f.apply(wire.WiFi{})
	if len(f.commits)+len(f.reloads) > 0 {
		t.Errorf("with nothing to change, committed %v and reloaded %v", f.commits, f.reloads)
	}
}

func TestTheAdministratorsChoicesStay(t *testing.T) {
	f := newFake(t)
	f.administer("set wireless.default_radio0.encryption='sae-mixed'", "set wireless.default_radio1.network='iot'")
	f.apply(homeWiFi())
	f.expectSaved("wireless.default_radio0.encryption", "sae-mixed", "wireless.default_radio1.ssid", "OpenWrt", "wireless.home_radio1.ssid", "Home slow")
}

func TestGuestsAreIsolated(t *testing.T) {
	f := newFake(t)
	f.addresses = func() ([]net.Addr, error) {
		return []net.Addr{&net.IPNet{IP: net.IPv4(192, 168, 0, 7), Mask: net.CIDRMask(16, 32)}}, nil
	}
	f.apply(homeWiFi())
	f.expectSaved(
		"wireless.porchlight_guest_radio0.network", guestNetwork, "wireless.porchlight_guest_radio1.ssid", "Visitors",
		"wireless.porchlight_guest_radio0.isolate", "1", "wireless.porchlight_guest_radio1.bridge_isolate", "1",
		"network.porchlight_guest.ipaddr", "172.27.173.1", "dhcp.porchlight_guest.interface", guestNetwork,
		"firewall.porchlight_guest.input", "REJECT", "firewall.porchlight_guest.forward", "REJECT",
		"firewall.porchlight_guest_wan.dest", "outside", "firewall.porchlight_guest_dns.dest_port", "53' '5354",
	)
	if slices.ContainsFunc(f.saved(), func(line string) bool { return strings.HasSuffix(line, ".dest='home'") }) {
		t.Error("something is forwarded to the home zone")
	}
	if want := []string{"firewall", "network", "dnsmasq"}; !slices.Equal(f.reloads, want) {
		t.Errorf("reloaded %v, want %v", f.reloads, want)
	}

	f.apply(wire.WiFi{Guest: &wire.Network{}})
	if left := strings.Join(f.saved(), "\n"); strings.Contains(left, "guest") {
		t.Errorf("left behind:\n%s", left)
	}
}

func TestGuestsNeverSwitchOnTheOpenDefaultNetwork(t *testing.T) {
	f := newFake(t)
	f.expectRefusal(wire.WiFi{Guest: network("Visitors", 0)}, "home Wi-Fi on")
	f.apply(wire.WiFi{Band5: network("Home", 0), Guest: network("Visitors", 0)})
	f.expectSaved("wireless.radio1.disabled", "1", "wireless.porchlight_guest_radio1", "", "wireless.porchlight_guest_radio0", "wifi-iface")
}

func TestFailedChangesAreRolledBack(t *testing.T) {
	f := newFake(t)
	f.apply(homeWiFi())
	wanted := homeWiFi()
	wanted.Band5, wanted.Guest.Enabled = network("Renamed", 149), false

	f.brokenChannel, f.givesUp = "149", true
	f.expectRefusal(wanted, "the 5 GHz radio did not start")
	f.givesUp, f.startLimit = false, 5*time.Millisecond
	f.expectRefusal(wanted, "the 5 GHz radio did not start")
	f.brokenChannel, f.ignoredOption, f.startLimit = "", "ssid", time.Minute
	f.expectRefusal(wanted, "did not take the new wireless settings")
	f.ignoredOption, wanted.Band5.Channel, f.reloads = "", 165, nil
	if f.expectRefusal(wanted, "channel 165"); len(f.reloads) > 0 {
		t.Error("a channel known to be wrong took the radios down")
	}

	wanted.Band5.Channel = 52
	f.apply(wanted)
	f.expectSaved("wireless.radio0.channel", "52")
}

func TestAKilledAgentsChangesAreUndone(t *testing.T) {
	f := newFake(t)
	before := f.saved()
	func() {
		defer func() { _ = recover() }()
		_ = f.change(t.Context(), func(s settings) error {
			return planBand(s.wireless, wire.Band5, network("Half done", 0), nil)
		}, func(_, _ settings) error { panic("killed") })
	}()
	if f.live("default_radio0", "ssid") != "Half done" {
		t.Fatal("the change was not under way")
	}
	f.apply(wire.WiFi{})
	f.expectUntouched(before)
}

func TestAStopDuringAChangeUndoesIt(t *testing.T) {
	f := newFake(t)
	before := f.saved()
	ctx, stop := context.WithCancel(t.Context())
	f.run = func(ctx context.Context, input, program string, arguments ...string) ([]byte, error) {
		if slices.Contains(arguments, "network.wireless") {
			stop()
		}
		return f.answer(ctx, input, program, arguments...)
	}
	if err := f.applyWiFi(ctx, homeWiFi(), testDNSPort); err == nil {
		t.Error("an interrupted change succeeded")
	}
	f.expectUntouched(before)
}

func TestUnsavedChangesAreNeitherLostNorCommitted(t *testing.T) {
	f := newFake(t)
	f.batch("set wireless.radio0.txpower='5'")
	if err := f.applyWiFi(t.Context(), homeWiFi(), testDNSPort); err == nil || !strings.Contains(err.Error(), "uci commit wireless") {
		t.Errorf("got %v", err)
	}
	if f.expectSaved("wireless.radio0.txpower", ""); valueIn(f.staged["wireless"], "wireless.radio0.txpower") != "5" {
		t.Error("the administrator's change was dropped")
	}
}

func TestOnlyChannelsThatWorkAreOffered(t *testing.T) {
	iw := testdata(t, "iw-phy.txt")
	for _, c := range []struct {
		band         wire.Band
		htmode, want string
	}{
		{wire.Band24, "HT40", "1 6 11"},
		{wire.Band5, "NOHT", "36 40 44 48 52r 56r 60r 64r 132r 136r 140r 149 153 157 161 165"},
		{wire.Band5, "HT40+", "36 40 44 48 52r 56r 60r 64r 132r 136r 149 153 157 161"},
		{wire.Band5, "VHT80", "36 40 44 48 52r 56r 60r 64r 149 153 157 161"},
		{wire.Band5, "EHT160", "36r 40r 44r 48r 52r 56r 60r 64r"},
	} {
		var got []string
		for _, channel := range usableChannels(c.band, allowedChannels(iw, c.band), c.htmode) {
			got = append(got, fmt.Sprint(channel.Number, map[bool]string{true: "r"}[channel.Radar]))
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s at %s: %v, want %s", c.band, c.htmode, got, c.want)
		}
	}
}

func TestARouterWithoutRadiosSaysSo(t *testing.T) {
	f := newFake(t)
	if err := os.Remove(f.path("/etc/config/wireless")); err != nil {
		t.Fatal(err)
	}
	f.apply(wire.WiFi{Country: "GB", Band5: network("From the old router", 0)})
	if radios := wrap(t.Context(), nil, f.router, testDNSPort).radios; len(radios) != 0 || len(f.commits) != 0 {
		t.Errorf("radios %v, commits %v", radios, f.commits)
	}
}

// checkQuoting relies on uci printing a value just as a batch takes it.
func checkQuoting(t *testing.T, value string) {
	line := strings.TrimPrefix(optionCommands("c.s.o", nil, []string{value})[0], "set ")
	parsed, err := parseShow("c", "c.s=kind\n"+line+"\nc.s.next='1'\n")
	if err != nil || !maps.EqualFunc(parsed.sections[0].options, options{"o": {value}, "next": {"1"}}, slices.Equal) {
		t.Fatalf("%q came back as %+v: %v", value, parsed, err)
	}
}

func TestAnyValueSurvivesQuoting(t *testing.T) {
	random, awkward := rand.New(rand.NewPCG(5, 6)), []rune("'\"\\ \n=.#;$家a")
	for range 2000 {
		value := make([]rune, random.IntN(12))
		for i := range value {
			value[i] = awkward[random.IntN(len(awkward))]
		}
		checkQuoting(t, string(value))
	}
}

func FuzzShow(f *testing.F) {
	f.Add("c.s=kind\nc.s.o='it'\\''s' 'two\nlines'\n")
	f.Fuzz(func(t *testing.T, text string) {
		_, _ = parseShow("c", text)
		checkQuoting(t, text)
	})
}
