//go:build lab

package lab

import (
	"fmt"
	"net"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

const (
	knownDevices = 100
	pauseSamples = 60
	// Many short rounds, taken in turn, cancel out whatever else the machine is doing.
	forwardingRounds = 101
)

func percentile(samples []float64, percent int) float64 {
	return slices.Sorted(slices.Values(samples))[(len(samples)*percent+99)/100-1]
}

// crowd makes the router see as many more devices as bring the home to knownDevices.
func (h *home) crowd() (others []*device) {
	h.t.Helper()
	var entries strings.Builder
	for i := range knownDevices - h.devices {
		others = append(others, &device{mac: fmt.Sprintf("02:00:00:00:08:%02x", i)})
		for _, address := range []string{"192.168.7.%d", "2001:db8:7::%d"} {
			fmt.Fprintf(&entries, "neigh replace "+address+" lladdr %s dev br-lan nud permanent\n", 100+i, others[i].mac)
		}
	}
	h.router.ip("%s", entries.String())
	for _, d := range others {
		h.awaitListed(d)
	}
	return others
}

// BenchmarkPause times a pause from the API request to the last packet that gets through. The
// baseline is someone at the router's own shell, who adds the one rule with nft.
func BenchmarkPause(b *testing.B) {
	h := newHome(b)
	h.crowd()
	far := h.internet.listenUDP(net.JoinHostPort(site4, "0"))
	near, packets := h.connect(h.kid, "udp", far.LocalAddr()), newStream("UDP upload", h.kid, site4)
	go packets.receive(far)
	go sendStampsEvery(b, time.Millisecond, near.Write)
	timeIt := func(pause, resume func()) float64 {
		streams{packets}.awaitFlowing(b)
		asked := time.Now()
		pause()
		eventually(b, "the last packet is in", func() bool { return time.Since(packets.lastSent()) > 50*time.Millisecond })
		defer resume()
		return packets.lastSent().Sub(asked).Seconds() * 1000
	}

	var byAPI, byHand []float64
	for range pauseSamples {
		byAPI = append(byAPI, timeIt(func() { h.pause(h.kid, untilResumed) }, func() { h.pause(h.kid, resumed) }))
		byHand = append(byHand, timeIt(
			func() { h.router.run("", "nft", "insert rule inet gateway forward ether saddr "+h.kid.mac+" drop") },
			func() { h.router.run("flush table inet gateway\n"+gatewayOwnFirewall, "nft", "-f", "-") },
		))
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(percentile(byAPI, 50), "p50-ms")
	b.ReportMetric(percentile(byAPI, 95), "p95-ms")
	b.ReportMetric(percentile(byHand, 95), "nft-by-hand-p95-ms")
}

// BenchmarkForwarding compares a router that has every kind of rule in force with one that has no agent.
func BenchmarkForwarding(b *testing.B) {
	bare, h := newWiredHome(b), newHome(b)
	others := h.crowd()
	h.tunnelOnlyTheKid("wireguard", object{"config": newProviders(h).wireGuard(1).dualStackFile()})
	newProviders(bare)
	h.switchService("vpn-killswitch", true)
	h.switchProfile(h.newProfile("Kids", append(others[:20:20], h.parent)...), "safesearch", true)
	for _, d := range others[20:40] {
		h.pause(d, untilResumed)
	}
	h.parent.mustUseTheWAN()

	compare := func(name string, size int64) {
		b.Run(name, func(b *testing.B) {
			var with, without, ratios []float64
			for round := range forwardingRounds {
				site := sites[round/2%len(sites)]
				turns := []func(){
					func() { without = append(without, bare.parent.megabits(site, size)) },
					func() { with = append(with, h.parent.megabits(site, size)) },
				}
				turns[round%2]()
				turns[1-round%2]()
				ratios = append(ratios, with[round]/without[round])
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(percentile(with, 50), "Mbit/s")
			b.ReportMetric(percentile(without, 50), "no-agent-Mbit/s")
			b.ReportMetric(percentile(ratios, 50), "ratio")
		})
	}
	// The kernel merges a stream's packets, as a network card with GRO does. Without that, every
	// packet of 1,500 bytes meets the rules alone, which is the worst case.
	compare("merged-packets", 50*megabyte)
	for _, home := range []*home{bare, h} {
		home.internet.ip("link set home gso_max_segs 1")
		home.parent.ip("link set eth0 gso_max_segs 1")
	}
	compare("single-packets", 5*megabyte)
}

// BenchmarkTunnel loads the embedded WireGuard, beside the wireguard-go program at its far end.
func BenchmarkTunnel(b *testing.B) {
	h := newHome(b)
	provider := newProviders(h).wireGuard(1)
	before := h.agent.megabytes(b, "VmRSS")
	h.tunnelOnlyTheKid("wireguard", object{"config": provider.dualStackFile()})
	speed := h.kid.megabits(site4, 200*megabyte)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(speed, "Mbit/s")
	b.ReportMetric(before, "no-tunnel-RSS-MB")
	b.ReportMetric(h.agent.megabytes(b, "VmHWM"), "peak-RSS-MB")
	b.ReportMetric(provider.megabytes(b, "VmHWM"), "wireguard-go-peak-RSS-MB")
}

// megabits times a download and an upload.
func (n *node) megabits(site string, size int64) float64 {
	began := time.Now()
	n.download(site, size)
	n.upload(site, size)
	return float64(2*size) * 8 / 1e6 / time.Since(began).Seconds()
}

// megabytes reads one of the kernel's figures for a process's memory.
func (p *process) megabytes(t testing.TB, figure string) float64 {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.command.Process.Pid))
	if err != nil {
		t.Fatal(err)
	}
	kibibytes, _ := strconv.ParseFloat(string(regexp.MustCompile(figure + `:\s+(\d+)`).FindSubmatch(status)[1]), 64)
	return kibibytes * 1024 / megabyte
}
