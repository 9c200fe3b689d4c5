package openwrt

import (
	"context"
	"os"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"porchlight/server/internal/agent"
	"porchlight/server/internal/agent/dns"
	"porchlight/server/internal/agent/linux"
	"porchlight/server/internal/agent/sim"
	"porchlight/server/internal/wire"
)

func TestOptionsComeFromUCI(t *testing.T) {
	got, err := newFake(t).complete(t.Context(), linux.Options{})
	want := linux.Options{
		LAN: []string{"br-lan"}, Guest: []string{guestBridge}, LeaseFile: "/tmp/home.leases",
		RunDir: RunDir, ListsDir: listsDir, DNSPort: linux.DefaultDNSPort,
	}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v: %v", got, err)
	}
}

type withOneDevice struct{ agent.System }

func (withOneDevice) Devices() []wire.SeenDevice {
	return []wire.SeenDevice{{MAC: "02:00:00:00:00:0a"}}
}

func TestTheAgentFitsInAndLeavesNoTrace(t *testing.T) {
	f, stateDir := newFake(t), t.TempDir()
	f.administer("set firewall.cfg01e63d.flow_offloading='1'", "delete wireless.radio0.disabled")
	before := f.saved()

	system := wrap(t.Context(), withOneDevice{sim.New(sim.Config{})}, f.router, testDNSPort)
	router, err := agent.New(agent.Config{ServerURL: "http://127.0.0.1:0", StateDir: stateDir, System: system})
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithTimeout(t.Context(), time.Minute)
	var running sync.WaitGroup
	running.Go(func() { _ = router.Run(ctx) })
	for !slices.Contains(system.Status().Notices, linux.OffloadingNotice) && ctx.Err() == nil {
		time.Sleep(time.Millisecond)
	}
	if ctx.Err() != nil {
		t.Error("the owner was not told about flow offloading")
	}
	stop()
	running.Wait()

	f.expectSaved(
		"firewall.cfg01e63d.flow_offloading", "0", "firewall.porchlight_tunnel.device", linux.TunnelInterface,
		"firewall.porchlight_lan_tunnel.src", "home", "firewall.porchlight_lan_dns.target", "ACCEPT",
	)
	system.look(t.Context())
	if hardware, radios, devices := system.Hardware(), system.Status().Radios, system.Devices(); hardware.Type != "openwrt" ||
		hardware.Model != "Example AX1800" || len(radios) != 2 || devices[0].Connection != string(wire.Band5) {
		t.Errorf("reported %+v, %+v, %+v", hardware, radios, devices)
	}

	f.apply(wire.WiFi{Guest: network("Visitors", 0)})
	if err := f.restore(t.Context(), stateDir); err != nil {
		t.Fatal(err)
	}
	f.expectUntouched(before)
}

func TestListsOutliveARebootWithFewFlashWrites(t *testing.T) {
	f, now := newFake(t), time.Now()
	working := dns.ListFile(f.path(listsDir), wire.ListAdult)
	download := func(letter string, later time.Duration) {
		if err := writeFile(working, []byte(strings.Repeat(letter, 64))); err != nil {
			t.Fatal(err)
		}
		if err := f.saveLists(now.Add(later)); err != nil {
			t.Fatal(err)
		}
	}
	afterReboot := func() string {
		if err := os.RemoveAll(f.path(RunDir)); err != nil || f.loadSavedLists() != nil {
			t.Fatal("could not reboot")
		}
		text, _ := os.ReadFile(working)
		return string(text[:min(len(text), 1)])
	}
	download("a", 0)
	download("b", resaveAfter-time.Hour)
	if got := afterReboot(); got != "a" {
		t.Errorf("within a week, the flash holds %q", got)
	}
	download("c", resaveAfter+time.Hour)
	if got := afterReboot(); got != "c" {
		t.Errorf("after a week, the flash holds %q", got)
	}

	saved := dns.ListFile(f.path(savedListsDir), wire.ListAdult)
	first, _ := os.Stat(saved)
	download("c", 3*resaveAfter)
	if second, _ := os.Stat(saved); !os.SameFile(first, second) {
		t.Error("an unchanged list was written again")
	}
}
