package dns

import (
	"context"
	"maps"
	"net"
	"net/netip"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	reference "github.com/miekg/dns"

	"porchlight/server/internal/blocklist"
	"porchlight/server/internal/wire"
)

func TestEachDeviceGetsItsOwnAnswers(t *testing.T) {
	const ordinary, blocked = "192.0.2.1", "0.0.0.0"
	cases := []struct{ device, asked, want string }{
		{unfiltered, "x.ads.example", ordinary},
		{adBlocked, "X.Ads.Example", blocked},
		{unfiltered, "x.ads.example", ordinary},
		{adBlocked, "ads.example AAAA", "::"},
		{adBlocked, "ads.example HTTPS", "NOERROR"},
		{adBlocked, "malware.example", blocked},
		{adBlocked, "adult.example", ordinary},
		{adBlocked, "cloaked.example", blocked},
		{unfiltered, "cloaked.example", "t.ads.example. " + ordinary},
		{child, "adult.example", blocked},
		{child, "ads.example", ordinary},
		{"::1", "adult.example", blocked},
		{"::1", "news.example", ordinary},
		{newcomer, "adult.example", blocked},
		{guest, "adult.example", ordinary},
		{guest, "ads.example", blocked},

		{child, "www.google.co.za", "forcesafesearch.google.com. " + ordinary},
		{child, "www.google.com.br", "forcesafesearch.google.com. " + ordinary},
		{child, "edgeservices.bing.com", "strict.bing.com. " + ordinary},
		{child, "duckduckgo.com", "safe.duckduckgo.com. " + ordinary},
		{child, "yandex.com.tr", "familysearch.yandex.ru. " + ordinary},
		{child, "mtalk.google.com", ordinary},
		{child, "www.google.news.example", ordinary},
		{adBlocked, "www.google.co.za", ordinary},
		{child, "www.youtube.com", "restrict.youtube.com. " + ordinary},
		{child, "www.youtube.com AAAA", "restrict.youtube.com. 2001:db8::1"},
		{child, "www.youtube.com HTTPS", "restrict.youtube.com."},
		{unfiltered, "www.youtube.com", ordinary},

		{child, "use-application-dns.net", "NXDOMAIN"},
		{adBlocked, "use-application-dns.net", "NXDOMAIN"},
		{unfiltered, "use-application-dns.net", ordinary},
		{child, "mask-h2.icloud.com", "NXDOMAIN"},
		{adBlocked, "mask.icloud.com", ordinary},
		{child, "_dns.resolver.arpa HTTPS", "NOERROR"},
		{child, "bypass.example", blocked},
		{adBlocked, "bypass.example", ordinary},
		{unfiltered, "missing.example", "NXDOMAIN"},
	}
	for _, network := range []string{"udp", "tcp"} {
		h := startHome(t)
		h.network = network
		for range 2 { // the second round comes from the cache
			for _, c := range cases {
				h.expect(c.device, c.asked, c.want)
			}
		}
	}
}

func TestSafeSearchAddressBelongsToTheAlias(t *testing.T) {
	reply := startHome(t).send(child, question("WWW.google.com"))
	if len(reply.Answer) != 2 || reply.Answer[0].Header().Name != "WWW.google.com." || reply.Answer[1].Header().Name != "forcesafesearch.google.com." {
		t.Errorf("got %v", reply.Answer)
	}
}

func TestAVisitCountsOnce(t *testing.T) {
	h := startHome(t)
	for _, asked := range []string{"ads.example", "ads.example AAAA", "ads.example HTTPS", "cloaked.example", "malware.example", "news.example"} {
		h.send(adBlocked, question(asked))
		h.send(child, question("adult.example"))
	}
	if got, want := h.TakeCounts(), (map[string]Counts{adBlocked: {Ads: 2, Threats: 1}}); !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if again := h.TakeCounts(); len(again) != 0 {
		t.Errorf("counted again: %v", again)
	}
}

func TestCacheHonoursLifetimes(t *testing.T) {
	h := startHome(t)
	for _, step := range []struct {
		second    time.Duration
		asked     string
		ttl       uint32
		upstreams int32
	}{
		{0, "news.example", maxClientTTL, 1},
		{290, "NEWS.example", 10, 1},
		{300, "news.example", maxClientTTL, 2},
		{300, "missing.example", 30, 3},
		{329, "missing.example", 1, 3},
		{330, "missing.example", 30, 4},
	} {
		h.elapsed.Store(int64(step.second * time.Second))
		reply := h.send(unfiltered, question(step.asked))
		ttl := append(reply.Answer, reply.Ns...)[0].Header().Ttl
		if ttl != step.ttl || h.wan.asked.Load() != step.upstreams || reply.Question[0].Name != step.asked+"." {
			t.Errorf("%+v: TTL %d after %d upstream questions, for %s", step, ttl, h.wan.asked.Load(), reply.Question[0].Name)
		}
	}
}

func TestCacheIsBoundedAndKeepsWhatIsUsed(t *testing.T) {
	var c cache
	now := time.Now()
	entry := &response{message: make([]byte, 1000), expires: now.Add(time.Hour)}
	c.put("popular", entry)
	for i := range uint32(20_000) {
		c.put(string(be.AppendUint32(nil, i)), entry)
		if c.get([]byte("popular"), now) == nil {
			t.Fatalf("lost the popular name after %d others", i)
		}
	}
	if held := (len(c.young) + len(c.old)) * len(entry.message); held > 2*generationBytes {
		t.Errorf("holds %d bytes", held)
	}
}

func TestLongAnswersMoveToTCP(t *testing.T) {
	h := startHome(t)
	if reply := h.send(unfiltered, question("big.example").SetEdns0(4096, false)); !reply.Truncated || len(reply.Answer) != 0 || reply.IsEdns0() == nil {
		t.Errorf("over UDP: %v", reply)
	}
	h.network = "tcp"
	if reply := h.send(unfiltered, question("big.example")); reply.Truncated || len(reply.Answer) != 200 || reply.IsEdns0() != nil {
		t.Errorf("over TCP: %v", reply)
	}
}

func TestVPNDevicesNeverReachTheWANResolver(t *testing.T) {
	h, far := startHome(t), startResolver(t, "198.51.100.1")
	h.expect(tunnelled, "news.example", "192.0.2.1")
	before := h.wan.asked.Load()

	var dialled atomic.Bool
	h.SetTunnel(&Upstream{Servers: far.upstream().Servers, Dial: func(ctx context.Context, network, address string) (net.Conn, error) {
		dialled.Store(true)
		return new(net.Dialer).DialContext(ctx, network, address)
	}})
	h.expect(tunnelled, "news.example", "198.51.100.1")
	h.expect(unfiltered, "news.example", "192.0.2.1")

	rules := homeRules()
	rules.Relocations = []wire.Relocation{{Domains: []string{"films.example"}, Resolver: h.wan.address.String()}}
	h.setRules(rules)
	h.SetTunnel(&Upstream{})
	h.expect(tunnelled, "news.example", "SERVFAIL")
	h.expect(tunnelled, "films.example", "SERVFAIL")
	if !dialled.Load() || h.wan.asked.Load() != before {
		t.Errorf("tunnel dialled: %v; the WAN's resolver was asked %d more times", dialled.Load(), h.wan.asked.Load()-before)
	}
}

func TestRelocation(t *testing.T) {
	h, smart := startHome(t), startResolver(t, "203.0.113.9")
	h.expect(unfiltered, "www.sport.example", "192.0.2.1")
	rules := homeRules()
	rules.Relocations = []wire.Relocation{
		{Domains: []string{"Films.example.", "youtube.com"}, Proxies: []string{"203.0.113.1", "203.0.113.2"}},
		{Domains: []string{"sport.example"}, Resolver: smart.address.String()},
	}
	h.setRules(rules)
	h.expect(unfiltered, "cdn.films.example", "203.0.113.1 203.0.113.2")
	h.expect(unfiltered, "films.example AAAA", "NOERROR")
	h.expect(unfiltered, "films.example HTTPS", "NOERROR")
	h.expect(unfiltered, "myfilms.example", "192.0.2.1")
	h.expect(unfiltered, "www.sport.example", "203.0.113.9")
	h.expect(child, "www.youtube.com", "restrict.youtube.com. 192.0.2.1")

	for cause, bad := range map[string]wire.Relocation{
		"proxy.example": {Proxies: []string{"proxy.example"}},
		"no proxy":      {},
		"a b":           {Proxies: []string{"203.0.113.1"}, Domains: []string{"a b"}},
	} {
		if err := h.SetRules(wire.Rules{Relocations: []wire.Relocation{bad}}); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want an error about %q", err, cause)
		}
	}
	h.expect(child, "adult.example", "0.0.0.0")

	h.setRules(homeRules())
	h.expect(unfiltered, "www.sport.example", "192.0.2.1")
}

func TestBrokenUpstreamsArePassedOver(t *testing.T) {
	for name, handle := range map[string]reference.HandlerFunc{
		"silent": func(reference.ResponseWriter, *reference.Msg) {},
		"failing": func(w reference.ResponseWriter, asked *reference.Msg) {
			_ = w.WriteMsg(new(reference.Msg).SetRcode(asked, reference.RcodeRefused))
		},
		"answering something else": func(w reference.ResponseWriter, asked *reference.Msg) {
			wrong := new(reference.Msg).SetReply(asked)
			wrong.Answer = []reference.RR{record("news.example. 300 A 203.0.113.66")}
			wrong.Id++
			_ = w.WriteMsg(wrong)
			wrong.Id, wrong.Question[0].Name = asked.Id, "nows.example."
			_ = w.WriteMsg(wrong)
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			h := startHome(t)
			h.SetUpstream(Upstream{Servers: []netip.AddrPort{startServer(t, handle), h.wan.address}})
			h.expect(unfiltered, "news.example", "192.0.2.1")
		})
	}
}

func TestASlowIdentificationDelaysOnlyThatDevice(t *testing.T) {
	h := startHome(t)
	asking, learnt, identify := make(chan struct{}), make(chan struct{}), h.clients.identify
	h.clients.mu.Lock()
	h.clients.identify = func(ctx context.Context, address netip.Addr) (Client, bool) {
		if address.Is6() {
			close(asking)
			<-learnt
		}
		return identify(ctx, address)
	}
	h.clients.mu.Unlock()
	rules := homeRules()
	rules.NewDevice = wire.Policy{}
	h.setRules(rules)

	var first sync.WaitGroup
	first.Go(func() { h.expect("::1", "adult.example", "0.0.0.0") })
	<-asking
	h.expect(unfiltered, "adult.example", "192.0.2.1")
	close(learnt)
	first.Wait()
}

func TestOutsidersAndResponsesGetNoReply(t *testing.T) {
	h := startHome(t)
	asked, _ := question("news.example").Pack()
	answered, _ := new(reference.Msg).SetReply(question("news.example")).Pack()
	for device, packet := range map[string][]byte{outsider: asked, unfiltered: answered} {
		from := netip.MustParseAddr(device)
		if reply := h.answer(t.Context(), packet, from, false); reply != nil {
			t.Errorf("%s got a reply", device)
		}
		if reply, done := h.answerAtOnce(nil, packet, new(query), from, h.now()); reply != nil || !done {
			t.Errorf("%s got a reply, or more work, the second time", device)
		}
	}
}

func TestBlockedAndCachedAnswersAllocateNothing(t *testing.T) {
	h := startHome(t)
	buffer, q, from := make([]byte, maxUDPBytes), new(query), netip.MustParseAddr(adBlocked)
	for _, asked := range []string{"ads.example", "news.example"} {
		packet, _ := question(asked).SetEdns0(4096, true).Pack()
		h.answer(t.Context(), packet, from, false)
		if allocations := testing.AllocsPerRun(1000, func() {
			if _, done := h.answerAtOnce(buffer, packet, q, from, h.now()); !done {
				t.Fatalf("%s left the fast path", asked)
			}
		}); allocations != 0 {
			t.Errorf("%s: %v allocations", asked, allocations)
		}
	}
}

func TestOneAddressCannotTakeTheWholeAllowance(t *testing.T) {
	a, noisy := newAllowance(3, 2), netip.MustParseAddr(child)
	got := [...]bool{a.take(noisy), a.take(noisy), a.take(noisy), a.take(netip.MustParseAddr(guest)), a.take(netip.MustParseAddr(newcomer))}
	if a.release(noisy); got != [...]bool{true, true, false, true, false} || !a.take(noisy) {
		t.Errorf("got %v", got)
	}
}

func TestASwitchWithoutItsListIsReported(t *testing.T) {
	h := startHome(t)
	if notices := h.Notices(); len(notices) != 0 {
		t.Errorf("with every list: %q", notices)
	}
	h.setList(wire.ListAdult, blocklist.List{})
	if notices := h.Notices(); len(notices) != 1 || !strings.HasPrefix(notices[0], "Adult sites") {
		t.Errorf("with no adult list: %q", notices)
	}
	h.setRules(wire.Rules{})
	if notices := h.Notices(); len(notices) != 0 {
		t.Errorf("with no filter on: %q", notices)
	}
}
