package openwrt

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

// fakeOpenWrt answers as uci, ubus and iw do. A config is the lines that `uci -X show` prints. Like
// the real uci it checks no values, stages changes until a commit, and lets a batch succeed when its
// lines fail. Like netifd, it starts radios from the staged settings, and only on a reload.
type fakeOpenWrt struct {
	*router
	t *testing.T

	mu               sync.Mutex
	flash, staged    map[string][]string
	running          []string
	commits, reloads []string
	ignoredOption    string
	brokenChannel    string
	givesUp          bool
}

func newFake(t *testing.T) *fakeOpenWrt {
	f := &fakeOpenWrt{t: t, flash: map[string][]string{}}
	f.router = &router{root: t.TempDir(), run: f.answer, pollEvery: time.Millisecond, startLimit: time.Minute}
	f.addresses = func() ([]net.Addr, error) {
		return []net.Addr{&net.IPNet{IP: net.IPv4(192, 168, 1, 1), Mask: net.CIDRMask(24, 32)}}, nil
	}
	for line := range strings.Lines(testdata(t, "shipped.uci")) {
		name, _, _ := strings.Cut(line, ".")
		f.flash[name] = append(f.flash[name], strings.TrimSpace(line))
	}
	for name := range f.flash {
		if err := writeFile(f.path("/etc/config/"+name), nil); err != nil {
			t.Fatal(err)
		}
	}
	f.staged, f.running = maps.Clone(f.flash), f.flash["wireless"]
	return f
}

func testdata(t *testing.T, name string) string {
	text, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func (f *fakeOpenWrt) answer(ctx context.Context, input, program string, arguments ...string) ([]byte, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	call := strings.Join(append([]string{program}, arguments...), " ")
	last := arguments[len(arguments)-1]
	switch strings.TrimSuffix(call, " "+last) {
	case "uci -X show":
		return []byte(strings.Join(f.staged[last], "\n") + "\n"), nil
	case "uci changes":
		if !slices.Equal(f.staged[last], f.flash[last]) {
			return []byte("some change\n"), nil
		}
	case "uci commit":
		f.flash[last], f.commits = f.staged[last], append(f.commits, last)
	case "uci revert":
		f.staged[last] = f.flash[last]
	case "uci":
		f.batch(input)
	case "/etc/init.d/firewall", "/etc/init.d/dnsmasq":
		f.reloads = append(f.reloads, filepath.Base(program))
	case "ubus call network":
		f.running, f.reloads = f.staged["wireless"], append(f.reloads, "network")
	case "ubus call system":
		return []byte(`{"model": "Example AX1800", "release": {"version": "24.10.0"}}`), nil
	case "ubus call network.wireless":
		return f.wirelessStatus()
	case "iw":
		return []byte(testdata(f.t, "iw-phy.txt")), nil
	default:
		if iface, ok := strings.CutPrefix(arguments[1], "hostapd."); ok {
			return f.hostapd(iface, last)
		}
		f.t.Errorf("OpenWrt has no %q", call)
	}
	return nil, nil
}

var batchLine = regexp.MustCompile(`^(set|add_list|delete) ((\w+)\.\w+(\.\w+)?)(?:=([\w-]+|'[^']*'(?:\\''[^']*')*))?$`)

func (f *fakeOpenWrt) batch(input string) {
	for line := range strings.Lines(input) {
		match := batchLine.FindStringSubmatch(strings.TrimSuffix(line, "\n"))
		if match == nil || f.ignoredOption != "" && match[4] == "."+f.ignoredOption {
			continue
		}
		verb, path, name, option, value := match[1], match[2], match[3], match[4], match[5]
		lines := slices.Clone(f.staged[name])
		index := func(path string) int {
			return slices.IndexFunc(lines, func(line string) bool { return strings.HasPrefix(line, path+"=") })
		}
		switch at, parent := index(path), index(strings.TrimSuffix(path, option)); {
		case verb == "delete" || value == "''":
			lines = slices.DeleteFunc(lines, func(line string) bool {
				return strings.HasPrefix(line, path+"=") || strings.HasPrefix(line, path+".")
			})
		case at >= 0 && verb == "add_list":
			lines[at] += " " + value
		case at >= 0:
			lines[at] = path + "=" + value
		case option == "":
			lines = append(lines, path+"="+value)
		case parent >= 0:
			lines = slices.Insert(lines, parent+1, path+"="+value)
		}
		f.staged[name] = lines
	}
}

func valueIn(lines []string, path string) string {
	for _, line := range lines {
		if value, ok := strings.CutPrefix(line, path+"="); ok {
			return strings.ReplaceAll(strings.TrimSuffix(strings.TrimPrefix(value, "'"), "'"), `'\''`, "'")
		}
	}
	return ""
}

func (f *fakeOpenWrt) live(section, option string) string {
	return valueIn(f.running, "wireless."+section+"."+option)
}

// wirelessStatus names each interface after its section. A radio on the broken channel is "up".
func (f *fakeOpenWrt) wirelessStatus() ([]byte, error) {
	status := map[string]any{}
	for _, radio := range []string{"radio0", "radio1"} {
		interfaces := []any{}
		for _, line := range f.running {
			if section, ok := strings.CutSuffix(strings.TrimPrefix(line, "wireless."), ".device='"+radio+"'"); ok && f.live(section, "disabled") != "1" {
				interfaces = append(interfaces, map[string]string{"section": section, "ifname": section})
			}
		}
		gaveUp := f.givesUp && f.live(radio, "channel") == f.brokenChannel
		status[radio] = map[string]any{"up": f.live(radio, "disabled") != "1" && !gaveUp, "retry_setup_failed": gaveUp, "interfaces": interfaces}
	}
	return json.Marshal(status)
}

func (f *fakeOpenWrt) hostapd(iface, method string) ([]byte, error) {
	radio := f.live(iface, "device")
	switch channel := f.live(radio, "channel"); {
	case channel == f.brokenChannel || f.live(radio, "disabled") == "1":
		return nil, errors.New("Command failed: Not found") //nolint:staticcheck // As ubus words it.
	case method == "get_clients" && iface == "default_radio0":
		return []byte(`{"freq": 5180, "clients": {"02:00:00:00:00:0A": {"auth": true, "signal": -50}}}`), nil
	case channel == "52":
		return []byte(`{"status": "DFS", "dfs": {"cac_active": true}}`), nil
	}
	return json.Marshal(map[string]string{"status": "ENABLED", "ssid": f.live(iface, "ssid")})
}

// administer makes a change as the router's administrator would.
func (f *fakeOpenWrt) administer(commands ...string) {
	f.batch(strings.Join(commands, "\n"))
	f.flash, f.running = maps.Clone(f.staged), f.staged["wireless"]
}

// saved is all that would outlive a reboot.
func (f *fakeOpenWrt) saved() []string {
	f.mu.Lock()
	defer f.mu.Unlock()
	return slices.Sorted(slices.Values(slices.Concat(slices.Collect(maps.Values(f.flash))...)))
}

// expectSaved takes pairs of path and value. An empty value means that the path is absent.
func (f *fakeOpenWrt) expectSaved(pairs ...string) {
	f.t.Helper()
	for pair := range slices.Chunk(pairs, 2) {
		if got := valueIn(f.saved(), pair[0]); got != pair[1] {
			f.t.Errorf("%s is %q, want %q", pair[0], got, pair[1])
		}
	}
}

func (f *fakeOpenWrt) expectUntouched(before []string) {
	f.t.Helper()
	if !slices.Equal(f.saved(), before) || fmt.Sprint(f.staged) != fmt.Sprint(f.flash) || !slices.Equal(f.running, f.flash["wireless"]) {
		f.t.Errorf("the router is not as it was:\nflash %v\nstaged %v\nrunning %v", f.flash, f.staged, f.running)
	}
}
