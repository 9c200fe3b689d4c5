package dns

import (
	"context"
	"fmt"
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

// Each device is a loopback address, whose MAC is its own text.
const (
	unfiltered = "127.0.0.2"
	adBlocked  = "127.0.0.3"
	child      = "127.0.0.4"
	tunnelled  = "127.0.0.5"
	newcomer   = "127.0.0.6"
	guest      = "127.0.0.7"
	outsider   = "127.0.0.8"

	patience = 20 * time.Second
)

func homeRules() wire.Rules {
	return wire.Rules{
		Profiles: []wire.Profile{{ID: "open"}, {ID: "kids", SafeSearch: true, RestrictYouTube: true, BlockAdult: true}},
		Devices: []wire.Device{
			{MAC: unfiltered, Policy: wire.Policy{Profile: "open"}},
			{MAC: adBlocked, Policy: wire.Policy{Profile: "open", BlockAds: true, BlockMalware: true}},
			{MAC: child, Policy: wire.Policy{Profile: "kids"}},
			{MAC: "::1", Policy: wire.Policy{Profile: "kids"}},
			{MAC: tunnelled, Policy: wire.Policy{Profile: "open", UseVPN: true}},
		},
		NewDevice: wire.Policy{Profile: "kids"},
		NewGuest:  wire.Policy{Profile: "open", BlockAds: true},
	}
}

// resolver is an upstream that gives every name the same address, apart from a few with a role.
type resolver struct {
	address netip.AddrPort
	// asked leaves out the repeats that a slow machine causes.
	asked atomic.Int32
	seen  sync.Map
}

func startResolver(t *testing.T, ipv4 string) *resolver {
	r := new(resolver)
	r.address = startServer(t, func(w reference.ResponseWriter, question *reference.Msg) {
		if _, repeat := r.seen.LoadOrStore(fmt.Sprint(question.Id, question.Question), true); !repeat {
			r.asked.Add(1)
		}
		reply := new(reference.Msg).SetReply(question)
		name := question.Question[0].Name
		add := func(format string, args ...any) {
			reply.Answer = append(reply.Answer, record(format, args...))
		}
		switch qtype := question.Question[0].Qtype; {
		case name == "missing.example.":
			reply.Rcode = reference.RcodeNameError
			reply.Ns = []reference.RR{record("example. 3600 SOA ns.example. root.example. 1 1 1 1 30")}
		case name == "cloaked.example.":
			add("%s 300 CNAME t.ads.example.", name)
			add("t.ads.example. 300 A %s", ipv4)
		case name == "big.example.":
			for i := range 200 {
				add("%s 300 A 192.0.2.%d", name, i)
			}
		case qtype == reference.TypeA:
			add("%s 300 A %s", name, ipv4)
		case qtype == reference.TypeAAAA:
			add("%s 300 AAAA 2001:db8::1", name)
		case qtype == reference.TypeHTTPS:
			add("%s 300 HTTPS 1 . ipv4hint=%s", name, ipv4)
		}
		reply.SetEdns0(maxUDPBytes, false)
		if reply.Compress = true; w.LocalAddr().Network() == "udp" {
			reply.Truncate(maxUDPBytes)
		}
		_ = w.WriteMsg(reply)
	})
	return r
}

func (r *resolver) upstream() Upstream { return Upstream{Servers: []netip.AddrPort{r.address}} }

func record(format string, args ...any) reference.RR {
	parsed, err := reference.NewRR(fmt.Sprintf(format, args...))
	if err != nil {
		panic(err)
	}
	return parsed
}

func startServer(t *testing.T, handle reference.HandlerFunc) netip.AddrPort {
	l, err := Listen("127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { l.Close() })
	go func() { _ = reference.ActivateAndServe(nil, l.udp, handle) }()
	go func() { _ = reference.ActivateAndServe(l.tcp, nil, handle) }()
	return l.tcp.Addr().(*net.TCPAddr).AddrPort()
}

// home is a running Filter with homeRules, small lists and a WAN resolver.
type home struct {
	*Filter
	t       *testing.T
	wan     *resolver
	port    int
	network string
	elapsed atomic.Int64
}

func startHome(t *testing.T) *home {
	h := &home{t: t, wan: startResolver(t, "192.0.2.1"), network: "udp"}
	h.Filter = New(Options{Identify: func(_ context.Context, address netip.Addr) (Client, bool) {
		return Client{MAC: address.String(), Guest: address.String() == guest}, address.IsLoopback() && address.String() != outsider
	}})
	start := time.Now()
	h.now = func() time.Time { return start.Add(time.Duration(h.elapsed.Load())) }
	h.SetUpstream(h.wan.upstream())
	h.setRules(homeRules())
	for _, kind := range wire.ListKinds {
		list, err := blocklist.Open(compiled(t, string(kind)+".example"))
		if err != nil {
			t.Fatal(err)
		}
		h.setList(kind, list)
	}
	l, err := Listen(":0")
	if err != nil {
		t.Fatal(err)
	}
	h.port = l.Port()
	var serving sync.WaitGroup
	serving.Go(func() { h.Serve(t.Context(), l) })
	t.Cleanup(serving.Wait)
	return h
}

func compiled(t *testing.T, text string) []byte {
	file, err := blocklist.Compile(strings.NewReader(text), blocklist.WithSubdomains)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func (h *home) setRules(rules wire.Rules) {
	if err := h.SetRules(rules); err != nil {
		h.t.Fatal(err)
	}
}

// dial asks at an address that the kernel would not pick as the source of a reply, as a redirect does.
func (h *home) dial(device string) *reference.Conn {
	server := "127.0.0.53"
	if device == "::1" {
		server = device
	}
	dialer := net.Dialer{LocalAddr: &net.UDPAddr{IP: net.ParseIP(device)}}
	if h.network == "tcp" {
		dialer.LocalAddr = &net.TCPAddr{IP: net.ParseIP(device)}
	}
	conn, err := dialer.Dial(h.network, net.JoinHostPort(server, fmt.Sprint(h.port)))
	if err != nil {
		panic(err)
	}
	return &reference.Conn{Conn: conn}
}

func (h *home) send(device string, question *reference.Msg) *reference.Msg {
	h.t.Helper()
	conn := h.dial(device)
	defer conn.Close()
	reply, _, err := (&reference.Client{Timeout: patience}).ExchangeWithConn(question, conn)
	if err != nil {
		h.t.Errorf("%s asking for %v: %v", device, question.Question, err)
		return new(reference.Msg)
	}
	return reply
}

// question reads "name" or "name TYPE".
func question(text string) *reference.Msg {
	name, qtype, typed := strings.Cut(text, " ")
	if !typed {
		qtype = "A"
	}
	return new(reference.Msg).SetQuestion(name+".", reference.StringToType[qtype])
}

// expect compares the data of the answers, or the result code if there are none.
func (h *home) expect(device, asked, want string) {
	h.t.Helper()
	reply := h.send(device, question(asked))
	var data []string
	for _, answer := range reply.Answer {
		data = append(data, strings.TrimPrefix(answer.String(), answer.Header().String()))
	}
	got := strings.Join(data, " ")
	if got == "" {
		got = reference.RcodeToString[reply.Rcode]
	}
	if got != want {
		h.t.Errorf("%s asking for %s over %s got %q, want %q", device, asked, h.network, got, want)
	}
}
