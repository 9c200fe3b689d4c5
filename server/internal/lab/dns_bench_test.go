//go:build lab

package lab

import (
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/miekg/dns"
)

const (
	listedNames = 1_000_000
	// The servers take turns in short rounds, which cancels out whatever else the machine is doing.
	dnsRounds       = 9
	dnsRoundSeconds = "1"
	cachedNames     = 200

	unboundSettings = `server:
	interface: %s@5302
	access-control: 0.0.0.0/0 allow
	module-config: "iterator"
	username: ""
	chroot: ""
	pidfile: ""
	use-syslog: no
%s
forward-zone:
	name: "."
	forward-addr: %s
`
)

// contender is a DNS server on a router, and the device that loads it.
type contender struct {
	name, port string
	home       *home
	process    *process
}

func syntheticNames(count int, seed uint64) []string {
	random, endings := rand.New(rand.NewPCG(seed, 0)), []string{"com", "net", "org", "io", "co.uk"}
	names := make([]string, count)
	for i := range names {
		names[i] = fmt.Sprintf("%s.%s", strconv.FormatUint(random.Uint64(), 36), endings[i%len(endings)])
	}
	return names
}

func linesOf(format string, names []string) string {
	var text strings.Builder
	for _, name := range names {
		fmt.Fprintf(&text, format+"\n", name)
	}
	return text.String()
}

// BenchmarkDNS loads the agent, dnsmasq and Unbound, each blocking a million names, with dnsperf from a
// device on the LAN. The agent is asked through its firewall redirect; the others have a router with no
// agent, their default threads, and no logging.
func BenchmarkDNS(b *testing.B) {
	names := syntheticNames(listedNames, 1)
	h := newHome(b, func(h *home) {
		h.serverFlags = []string{"--block-lists", "ads=" + h.write("ads.txt", linesOf("%s", names))}
		h.agentFlags = []string{"--resolv-conf", h.write("isp.conf", "nameserver "+ispResolver)}
	})
	h.awaitDownloads(1)
	h.switchService("adblocking", true)
	bare := newWiredHome(b)
	agent := contender{"agent", "53", h, h.agent}
	contenders := []contender{
		agent,
		{"dnsmasq", "5301", bare, bare.router.start("dnsmasq", "--no-daemon", "--port=5301", "--no-resolv", "--no-hosts", "--cache-size=10000",
			"--server="+ispResolver, "--conf-file="+bare.write("dnsmasq.conf", linesOf("local=/%s/", names)))},
		{"unbound", "5302", bare, bare.router.start("unbound", "-d", "-c", bare.write("unbound.conf",
			fmt.Sprintf(unboundSettings, routerLAN4, linesOf("\tlocal-zone: %q always_nxdomain", names), ispResolver)))},
	}
	for _, c := range contenders {
		eventually(b, c.name+" blocks the last name, and no other", func() bool {
			return c.blocks("x."+names[listedNames-1]) && c.answer("news.example.com") == site4
		})
	}

	blocked := h.write("blocked", linesOf("%s A\nwww.%[1]s A", names[:100_000]))
	cached := h.write("cached", linesOf("%s A", syntheticNames(cachedNames, 2)))
	b.Run("blocked", func(b *testing.B) { race(b, contenders, func(int, contender) string { return blocked }) })
	b.Run("cached", func(b *testing.B) {
		race(b, contenders, func(_ int, c contender) string {
			if warming := c.dnsperf(cached, "-n", "1", "-q", "5", "-t", "5"); warming.answers != cachedNames {
				b.Fatalf("%s answered %v of %d names", c.name, warming.answers, cachedNames)
			}
			return cached
		})
	})
	// This also fills the agent's cache. dnsmasq sits it out: with a million local= lines it forwards so
	// slowly that its backlog would run on into the others' rounds.
	b.Run("uncached", func(b *testing.B) {
		race(b, []contender{agent, contenders[2]}, func(round int, _ contender) string {
			return h.write("uncached", linesOf("%s A", syntheticNames(200_000, uint64(10+round))))
		})
	})
	b.Run("memory", func(b *testing.B) {
		b.ReportMetric(0, "ns/op")
		for _, c := range contenders {
			b.ReportMetric(c.process.megabytes(b, "VmRSS"), c.name+"-RSS-MB")
		}
	})
	b.Run("refresh", func(b *testing.B) { agent.refreshUnderLoad(b, names, blocked) })
}

// race reports each server's median rate, and the processor time that it spent on a query.
func race(b *testing.B, contenders []contender, queries func(round int, c contender) string) {
	rates, costs := map[string][]float64{}, map[string][]float64{}
	for round := range dnsRounds {
		for _, c := range contenders {
			file := queries(round, c)
			before := c.processorMicroseconds()
			run := c.dnsperf(file, "-l", dnsRoundSeconds)
			rates[c.name] = append(rates[c.name], run.answers/run.seconds)
			costs[c.name] = append(costs[c.name], (c.processorMicroseconds()-before)/run.answers)
		}
	}
	b.ReportMetric(0, "ns/op")
	for _, c := range contenders {
		b.ReportMetric(percentile(rates[c.name], 50), c.name+"-q/s")
		b.ReportMetric(percentile(costs[c.name], 50), c.name+"-CPU-us/q")
	}
}

func (c contender) processorMicroseconds() float64 {
	const userField, systemField, microsecondsPerTick = 13, 14, 10_000
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", c.process.command.Process.Pid))
	c.home.router.must(err)
	fields := strings.Fields(string(stat))
	user, _ := strconv.ParseFloat(fields[userField], 64)
	system, _ := strconv.ParseFloat(fields[systemField], 64)
	return (user + system) * microsecondsPerTick
}

// refreshUnderLoad has the agent take another million names while it answers as fast as it can.
func (c contender) refreshUnderLoad(b *testing.B, names []string, queries string) {
	h := c.home
	h.write("ads.txt", linesOf("%s", names)+"added.example.com\n")
	h.server.stop()
	h.startServer()
	h.awaitDownloads(1)
	eventually(b, "the router is back", func() bool { return h.adapter().at("services", "online", "state").isTrue() })

	const resetPeak = "5"
	h.router.must(os.WriteFile(fmt.Sprintf("/proc/%d/clear_refs", c.process.command.Process.Pid), []byte(resetPeak), 0o200))
	load := h.kid.start("dnsperf", c.dnsperfFlags(queries)...)
	// A switch whose list is missing makes the agent ask for every list again.
	h.switchService("malware", true)
	eventually(b, "the new list is in force", func() bool { return c.blocks("added.example.com") })
	load.end(os.Interrupt)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(c.process.megabytes(b, "VmHWM"), "agent-peak-RSS-MB")
	b.ReportMetric(readDnsperf(b, load.log()).lost, "queries-lost")
}

func (c contender) answer(name string) string {
	conn, err := c.home.kid.dial(c.home.t.Context(), "udp", routerLAN4+":"+c.port)
	c.home.kid.must(err)
	defer conn.Close()
	reply, _, err := new(dns.Client).ExchangeWithConn(new(dns.Msg).SetQuestion(name+".", dns.TypeA), &dns.Conn{Conn: conn})
	return summarise(reply, err)
}

func (c contender) blocks(name string) bool {
	answer := c.answer(name)
	return answer == nowhere || answer == "NXDOMAIN"
}

func (c contender) dnsperfFlags(queries string, more ...string) []string {
	return append([]string{"-s", routerLAN4, "-p", c.port, "-d", queries, "-c", "4", "-q", "100", "-t", "1", "-l", "600"}, more...)
}

type dnsperfRun struct{ answers, lost, seconds float64 }

func (c contender) dnsperf(queries string, limit ...string) dnsperfRun {
	return readDnsperf(c.home.t, c.home.kid.run("", "dnsperf", c.dnsperfFlags(queries, limit...)...))
}

// readDnsperf counts only real answers, so that a server gains nothing by refusing.
func readDnsperf(t testing.TB, output string) dnsperfRun {
	figure := func(label string) float64 {
		match := regexp.MustCompile(label + `:?\s+([\d.]+)`).FindStringSubmatch(output)
		if match == nil {
			return 0
		}
		value, _ := strconv.ParseFloat(match[1], 64)
		return value
	}
	answers := figure("NOERROR") + figure("NXDOMAIN")
	if answers == 0 {
		t.Fatalf("dnsperf got no answers:\n%s", output)
	}
	return dnsperfRun{answers, figure("Queries lost"), figure(`Run time \(s\)`)}
}
