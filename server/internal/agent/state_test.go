package agent_test

import (
	"bytes"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"porchlight/server/internal/agent"
	"porchlight/server/internal/agent/sim"
	"porchlight/server/internal/schedule"
	"porchlight/server/internal/wire"
)

const monday = "2027-01-04T12:00:00Z"

func withWiFi(state wire.State, ssid string) wire.State {
	state.WiFi.Band5 = &wire.Network{Enabled: true, SSID: ssid, Key: "abc;def'gh"}
	return state
}

func TestAStalledOrRefusedWiFiChangeNeitherDelaysNorUndoesAPause(t *testing.T) {
	t.Parallel()
	b := newBench(t, monday)
	c := b.answer()
	c.put(1, withWiFi(pausing(0), "Bob's `net` | x"))

	b.router.Stall(wire.SectionWiFi, true)
	b.router.RejectNext(wire.SectionWiFi, "the radio did not start")
	next := withWiFi(pausing(wire.PauseUntilResumed), "Other")
	c.want(2, next)
	if refusal := c.confirmation(wire.SectionRules, 2); refusal != "" || !b.router.Blocked(tablet) {
		t.Fatalf("the pause was confirmed with %q, and is not in force", refusal)
	}
	b.router.Stall(wire.SectionWiFi, false)
	if refusal := c.confirmation(wire.SectionWiFi, 2); refusal != "The radio did not start." {
		t.Errorf("the reason is %q", refusal)
	}

	c.hangUp()
	c = b.answer()
	c.want(2, next)
	if c.confirmation(wire.SectionWiFi, 2) == "" {
		t.Error("a reconnection tried the refused change again")
	}
	if ssid := b.router.Applied().WiFi.Band5.SSID; ssid != "Bob's `net` | x" || !b.router.Blocked(tablet) {
		t.Errorf("after the refusal the name is %q, and blocked is %v", ssid, b.router.Blocked(tablet))
	}
	c.put(3, next)
}

func TestABadSectionIsRefusedWholeAndTheLastGoodOneStays(t *testing.T) {
	t.Parallel()
	b := newBench(t, monday)
	c := b.answer()
	c.put(1, withWiFi(pausing(wire.PauseUntilResumed), "Home"))
	good := b.router.Applied()

	window := func(w schedule.Window) wire.Rules {
		return wire.Rules{Profiles: []wire.Profile{{Blocked: schedule.Weekly{Windows: []schedule.Window{w}}}}}
	}
	for i, bad := range []struct {
		section wire.Section
		state   wire.State
		names   string
	}{
		{wire.SectionRules, wire.State{Rules: wire.Rules{TimeZone: "Mars/Olympus"}}, "Mars/Olympus"},
		{wire.SectionRules, wire.State{Rules: wire.Rules{Devices: []wire.Device{{MAC: laptop + " } accept"}}}}, "MAC address"},
		{wire.SectionRules, wire.State{Rules: wire.Rules{Devices: []wire.Device{{MAC: laptop}, {MAC: laptop}}}}, "twice"},
		{wire.SectionRules, wire.State{Rules: wire.Rules{Devices: make([]wire.Device, wire.MaxDevices+1)}}, "at most"},
		{wire.SectionRules, wire.State{Rules: window(schedule.Window{Day: 7, End: 60})}, "window"},
		{wire.SectionRules, wire.State{Rules: wire.Rules{Relocations: []wire.Relocation{{Proxies: []string{"proxy"}}}}}, "IP address"},
		{wire.SectionWiFi, withWiFi(wire.State{}, strings.Repeat("家", 11)), "32 bytes"},
		{wire.SectionWiFi, withWiFi(wire.State{}, "two\nlines"), "control characters"},
		{wire.SectionWiFi, wire.State{WiFi: wire.WiFi{Country: "JP", Band5: &wire.Network{Channel: 149}}}, "149"},
		{wire.SectionVPN, wire.State{VPN: wire.VPN{WireGuard: &wire.WireGuard{}, OpenVPN: &wire.OpenVPN{}}}, "both"},
	} {
		if bad.section != wire.SectionRules {
			bad.state.Rules = good.Rules
		}
		if bad.section != wire.SectionWiFi {
			bad.state.WiFi = good.WiFi
		}
		c.want(int64(2+i), bad.state)
		if refusal := c.confirmation(bad.section, int64(2+i)); !strings.Contains(refusal, bad.names) {
			t.Errorf("case %d: the refusal %q does not name %q", i, refusal, bad.names)
		}
		if !reflect.DeepEqual(b.router.Applied(), good) {
			t.Fatalf("case %d changed the router", i)
		}
	}

	for _, garbage := range []string{``, `{`, `[]`, `null`, `{"state":{"rules":{"devices":7}}}`, `{"from_the_future":{}}`, "\xff\xfe"} {
		if err := c.conn.Write(t.Context(), websocket.MessageBinary, []byte(garbage)); err != nil {
			t.Fatal(err)
		}
	}
	if result := c.command("rm -rf"); result.Error == "" || !reflect.DeepEqual(b.router.Applied(), good) {
		t.Errorf("garbage changed the router, or an unknown command was obeyed: %+v", result)
	}
}

func TestTheServerIsObeyedWhenARevisionRepeatsOrGoesBack(t *testing.T) {
	t.Parallel()
	b := newBench(t, monday)
	c := b.answer()
	c.put(9, pausing(wire.PauseUntilResumed))
	c.want(9, pausing(0))
	b.awaitBlocked(tablet, false)
	c.put(3, pausing(wire.PauseUntilResumed))
	if !b.router.Blocked(tablet) {
		t.Error("an earlier revision was confirmed and not applied")
	}
}

func TestATunnelsStatusComesBeforeItsConfirmation(t *testing.T) {
	t.Parallel()
	c := newBench(t, monday).answer()
	for revision, provider := range []string{"first", "second", "third"} {
		c.want(int64(revision), wire.State{VPN: wire.VPN{Enabled: true, Provider: provider, WireGuard: &wire.WireGuard{}}})
		reported := ""
		c.next(func(m wire.ToServer) bool {
			if m.Status != nil {
				reported = m.Status.VPN.Provider
			}
			return m.Confirmation != nil && m.Confirmation.Section == wire.SectionVPN
		})
		if reported != provider {
			t.Errorf("%s was confirmed under the status of %q", provider, reported)
		}
	}
}

func TestTheDiskIsWrittenOnlyWhenTheStateChanges(t *testing.T) {
	t.Parallel()
	b := newBench(t, monday)
	c := b.answer()
	c.put(1, withWiFi(pausing(wire.PauseUntilResumed), "Home"))
	before, err := os.Stat(filepath.Join(b.stateDir, "state.json"))
	if err != nil || before.Mode().Perm() != 0o600 {
		t.Fatalf("the state holds keys, and is %v, %v", before, err)
	}
	b.boot()
	again := b.answer()
	again.put(2, withWiFi(pausing(wire.PauseUntilResumed), "Home"))
	if after, _ := os.Stat(filepath.Join(b.stateDir, "state.json")); !os.SameFile(before, after) {
		t.Error("the same state was written again")
	}
	if !bytes.Equal(c.hello.PublicKey, again.hello.PublicKey) {
		t.Error("the router came back with another key")
	}
}

// This is the first released format, which every later agent must read.
func TestSavedStateOfFormatOneIsEnforcedWithNoServer(t *testing.T) {
	t.Parallel()
	b := newBench(t, monday)
	b.stop()
	saved := `{"format":1,"saved_at":1799000000,"state":{"rules":{"devices":[{"mac":"02:00:00:00:00:01","pause":-1}]}}}`
	if err := os.WriteFile(filepath.Join(b.stateDir, "state.json"), []byte(saved), 0o600); err != nil {
		t.Fatal(err)
	}
	b.boot(offline)
	b.awaitBlocked(tablet, true)
}

func TestDamagedStateIsReplacedButADamagedKeyIsNot(t *testing.T) {
	t.Parallel()
	b := newBench(t, monday)
	b.answer()
	b.stop()
	damage := func(name string) {
		if err := os.WriteFile(filepath.Join(b.stateDir, name), []byte(`{"format":1,"sta`), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	damage("state.json")
	b.boot()
	b.answer().put(1, pausing(wire.PauseUntilResumed))

	damage("identity.pem")
	_, err := agent.New(agent.Config{ServerURL: b.server.URL, StateDir: b.stateDir, System: sim.New(sim.Config{})})
	if err == nil || !strings.Contains(err.Error(), "identity.pem is damaged") {
		t.Errorf("got %v", err)
	}
}

func TestActivationCodeLivesHalfAnHourFromBootOrAVisit(t *testing.T) {
	t.Parallel()
	b := newBench(t, monday)
	asked := func(c *call) int64 {
		return c.next(func(m wire.ToServer) bool { return m.CodeRequest != nil }).CodeRequest.Seconds
	}
	c := b.answer()
	c.want(0, wire.State{})
	seconds := []int64{asked(c)}
	c.send(wire.ToRouter{Activation: &wire.Activation{Code: "ABCD2345", Seconds: 1800}})
	b.eventually("the code shows", func() bool { return b.agent.ActivationCode() == "ABCD2345" })

	b.setClocks("2027-01-04T12:20:00Z")
	c.hangUp()
	c = b.answer()
	c.want(0, wire.State{})
	seconds = append(seconds, asked(c))

	b.routerClock.Add(int64(wire.CodeLife / time.Second))
	if code := b.agent.ActivationCode(); code != "" {
		t.Errorf("the code %s outlived its time", code)
	}
	b.agent.RequestCode()
	if seconds = append(seconds, asked(c)); !slices.Equal(seconds, []int64{1800, 600, 1800}) {
		t.Errorf("after boot, a reconnection and a visit it asked for %v seconds", seconds)
	}
}

func TestRebootIsAnsweredBeforeTheRouterGoes(t *testing.T) {
	t.Parallel()
	b := newBench(t, monday)
	for _, kind := range []wire.CommandKind{wire.CommandReboot, wire.CommandRestart} {
		if result := b.answer().command(kind); result.Error != "" {
			t.Error(result.Error)
		}
	}
	c := b.answer()
	b.router.Update("2.0.0", 100*time.Millisecond)
	c.next(func(m wire.ToServer) bool { return m.Status != nil && m.Status.Firmware.OS.Updating })
	if firmware := b.answer().hello.Status.Firmware; firmware.OS != (wire.Image{Version: "2.0.0"}) || firmware.Recovery.Version != "1.2.3" {
		t.Errorf("after an update the firmware is %+v", firmware)
	}
}
