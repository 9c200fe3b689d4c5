//go:build drill

package drill

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"porchlight/server/internal/hub"
	"porchlight/server/internal/node"
	"porchlight/server/internal/wire"
)

var (
	fleetSize = flag.Int("homes", 10_000, "homes in the benchmarks")
	loadTime  = flag.Duration("load", 30*time.Second, "how long the fleet is measured under load")
	profiles  = flag.String("profiles", "", "directory for the server's CPU and heap profiles")
)

func benchEachEngine(b *testing.B, bench func(*testing.B, func() *installation)) {
	for _, engine := range engines {
		b.Run(engine.name, func(b *testing.B) {
			bench(b, func() *installation { return engine.open(b) })
			b.ReportMetric(0, "ns/op")
		})
	}
}

// profile records the server's next seconds in the background, if profiles were asked for.
func (s *server) profile(name, kind string) {
	if *profiles != "" {
		file := filepath.Join(*profiles, strings.ReplaceAll(s.t.Name(), "/", "-")+"-"+name+".pprof")
		var recording sync.WaitGroup
		recording.Go(func() { must(0, os.WriteFile(file, s.privately("/debug/pprof/"+kind), 0o600)) })
		s.t.Cleanup(recording.Wait)
	}
}

// target is a server and those who call it.
type target struct {
	address string
	callers []*caller
}

// medianRates takes the targets in turn, five times, so that a busy spell slows them alike.
func medianRates(targets ...target) []float64 {
	const rounds = 5
	samples := make([][]float64, len(targets))
	for range rounds {
		for i, target := range targets {
			ctx, cancel := context.WithTimeout(context.Background(), time.Second)
			samples[i] = append(samples[i], generate(ctx, target.address, target.callers, 0))
			cancel()
		}
	}
	medians := make([]float64, len(targets))
	for i := range samples {
		slices.Sort(samples[i])
		medians[i] = samples[i][rounds/2]
	}
	return medians
}

// seedUsage gives every device 30 days, in the order in which a fleet would have written them.
func (in *installation) seedUsage() {
	in.open(func(n *node.Node) {
		today := time.Now().Unix() / 86400
		for day := today - 29; day <= today; day++ {
			check(in.t, n.DB.Exec(in.t.Context(), `INSERT INTO usage_days (router_id, slot, device_id, profile_id, rx, tx, ads, threats)
				SELECT router_id, ?, id, profile_id, 900000000, 50000000, 120, 1 FROM devices ORDER BY router_id`, day))
		}
		if n.DB.Postgres {
			check(in.t, n.DB.Exec(in.t.Context(), "VACUUM ANALYZE"))
			check(in.t, n.DB.Exec(in.t.Context(), "CHECKPOINT"))
		}
	})
}

// BenchmarkPoll sets the app's poll, with nothing changed, beside bare Echo.
func BenchmarkPoll(b *testing.B) {
	benchEachEngine(b, func(b *testing.B, open func() *installation) {
		in := open()
		apps := callers(in.seed(*fleetSize/10), pollPath)
		s := in.startServer()
		warm(s.address, apps)
		s.profile("poll", "profile?seconds=8")
		rates := medianRates(target{s.address, apps}, target{startBareEcho(b), []*caller{{path: "/"}}})
		b.ReportMetric(rates[0], "polls/s")
		b.ReportMetric(rates[1], "bare-echo/s")
		b.ReportMetric(rates[0]/rates[1], "x-bare-echo")
	})
}

// BenchmarkGrowth sets the poll and a 30-day chart in the whole fleet beside those in a tenth of it.
func BenchmarkGrowth(b *testing.B) {
	benchEachEngine(b, func(b *testing.B, open func() *installation) {
		var polls, charts []target
		for _, size := range []int{*fleetSize / 10, *fleetSize} {
			in := open()
			homes := in.seed(size)
			in.seedUsage()
			s := in.startServer()
			polls = append(polls, target{s.address, callers(homes, pollPath)})
			charts = append(charts, target{s.address, callers(homes, func(h *home) string { return "/v1/adapter/usage?span=30&id=" + h.routerID })})
		}
		for name, targets := range map[string][]target{"poll": polls, "chart": charts} {
			for _, target := range targets {
				warm(target.address, target.callers)
			}
			rates := medianRates(targets...)
			b.ReportMetric(rates[0], name+"s/s-small")
			b.ReportMetric(rates[1], name+"s/s-large")
			b.ReportMetric(rates[0]/rates[1], "x-"+name+"-time")
		}
	})
}

// BenchmarkFleet connects every router to one node, pauses under load, and then kills the node.
func BenchmarkFleet(b *testing.B) {
	benchEachEngine(b, func(b *testing.B, open func() *installation) {
		in := open()
		homes := in.seed(*fleetSize)
		s := in.startServer()
		empty := s.memory("VmRSS")
		s.profile("connect", "profile?seconds=4")
		connect(b, homes, max(wire.UsageEvery, hub.UsageRest(len(homes))), s)
		eventually(b, "every router", func() bool { return allConnected(homes) })

		apps := callers(homes, pollPath)
		warm(s.address, apps)
		ctx, stop := context.WithTimeout(b.Context(), *loadTime)
		defer stop()
		s.profile("load", fmt.Sprintf("profile?seconds=%d", int(loadTime.Seconds())-1))
		s.profile("heap", "heap")
		polled := make(chan float64)
		go func() { polled <- generate(ctx, s.address, apps, 1000) }()
		pauses := timePauses(ctx, s, homes)
		b.ReportMetric(<-polled, "polls/s")
		b.ReportMetric(pauses[len(pauses)/2].Seconds()*1000, "pause-p50-ms")
		b.ReportMetric(pauses[len(pauses)*99/100].Seconds()*1000, "pause-p99-ms")
		b.ReportMetric((s.memory("VmRSS")-empty)/1000/float64(len(homes)), "KB/router")
		b.ReportMetric((s.memory("VmHWM")-empty)/1000/float64(len(homes)), "peak-KB/router")

		killed := time.Now()
		s.kill()
		s.start()
		s.profile("return", "profile?seconds=5")
		eventually(b, "every router to return", func() bool {
			return allConnected(homes) && s.metric("porchlight_routers_connected") == float64(len(homes))
		})
		b.ReportMetric(time.Since(killed).Seconds(), "all-back-s")
		b.ReportMetric(float64(in.count("SELECT COUNT(*) FROM incidents")), "routers-due-an-offline-push")
	})
}

// timePauses starts twenty a second, each in another home, and returns their times in order.
func timePauses(ctx context.Context, s *server, homes []*home) []time.Duration {
	var mu sync.Mutex
	var times []time.Duration
	var running sync.WaitGroup
	ticks := time.Tick(50 * time.Millisecond)
	for _, index := range rand.Perm(len(homes)) {
		if <-ticks; ctx.Err() != nil {
			break
		}
		running.Go(func() {
			began := time.Now()
			s.settle(homes[index], s.pause(homes[index], -1))
			mu.Lock()
			defer mu.Unlock()
			times = append(times, time.Since(began))
		})
	}
	running.Wait()
	slices.Sort(times)
	return times
}
