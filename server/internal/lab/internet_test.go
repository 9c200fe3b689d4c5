//go:build lab

package lab

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/miekg/dns"
)

// tunnelResolver is the resolver of every VPN provider, which only a tunnel reaches.
const tunnelResolver = "10.66.0.1"

// startSite serves GET /whoami, GET /bytes?n=N and POST /bytes on port 80 of both site addresses.
func startSite(internet *node) {
	routes := http.NewServeMux()
	routes.HandleFunc("GET /whoami", func(w http.ResponseWriter, r *http.Request) {
		caller, _, _ := net.SplitHostPort(r.RemoteAddr)
		fmt.Fprint(w, caller)
	})
	routes.HandleFunc("GET /bytes", func(w http.ResponseWriter, r *http.Request) {
		size, _ := strconv.ParseInt(r.FormValue("n"), 10, 64)
		w.Header().Set("Content-Length", r.FormValue("n"))
		_, _ = io.CopyN(w, filler{}, size)
	})
	routes.HandleFunc("POST /bytes", func(_ http.ResponseWriter, r *http.Request) { _, _ = io.Copy(io.Discard, r.Body) })
	for _, site := range sites {
		listener := internet.listen(net.JoinHostPort(site, "80"))
		go func() { _ = http.Serve(listener, routes) }()
	}
}

type filler struct{}

func (filler) Read(into []byte) (int, error) { return len(into), nil }

func siteURL(site, path string) string { return "http://" + net.JoinHostPort(site, "80") + path }

// web makes a new connection for each request, and gives up on one that takes a few seconds.
func (n *node) web() *http.Client {
	return &http.Client{Timeout: patience, Transport: &http.Transport{
		DisableKeepAlives: true,
		DialContext: func(ctx context.Context, network, address string) (net.Conn, error) {
			ctx, cancel := context.WithTimeout(ctx, 4*time.Second)
			defer cancel()
			return n.dial(ctx, network, address)
		},
	}}
}

func (n *node) get(url string) (string, error) {
	response, err := n.web().Get(url)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if response.StatusCode != http.StatusOK {
		return "", fmt.Errorf("GET %s: %s", url, response.Status)
	}
	return string(body), err
}

// seenAs is the address from which a site sees a node call, or empty if the node cannot reach it.
func (n *node) seenAs(site string) string {
	address, _ := n.get(siteURL(site, "/whoami"))
	return address
}

func (n *node) hasInternet() bool { return n.seenAs(site4) != "" && n.seenAs(site6) != "" }
func (n *node) isCutOff() bool    { return n.seenAs(site4) == "" && n.seenAs(site6) == "" }

func (n *node) download(site string, size int64) {
	n.t.Helper()
	response, err := n.web().Get(siteURL(site, fmt.Sprint("/bytes?n=", size)))
	n.must(err)
	defer response.Body.Close()
	_, err = io.CopyN(io.Discard, response.Body, size)
	n.must(err)
}

func (n *node) upload(site string, size int64) {
	n.t.Helper()
	response, err := n.web().Post(siteURL(site, "/bytes"), "application/octet-stream", io.LimitReader(filler{}, size))
	n.must(err)
	response.Body.Close()
}

// resolver gives every name the site's addresses, unless told otherwise, and notes what it was asked.
type resolver struct {
	mu        sync.Mutex
	names     []string
	addresses map[string][]string
}

func startResolver(on *node, address string) *resolver {
	r := &resolver{addresses: map[string][]string{}}
	address = net.JoinHostPort(address, "53")
	for _, server := range []*dns.Server{{PacketConn: on.listenUDP(address), Handler: r}, {Listener: on.listen(address), Handler: r}} {
		go func() { _ = server.ActivateAndServe() }()
	}
	return r
}

// point gives a name addresses of its own.
func (r *resolver) point(name string, addresses ...string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.addresses[dns.CanonicalName(name)] = addresses
}

func (r *resolver) wasAsked(name string) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Contains(r.names, dns.CanonicalName(name))
}

func (r *resolver) ServeDNS(w dns.ResponseWriter, query *dns.Msg) {
	question := query.Question[0]
	r.mu.Lock()
	r.names = append(r.names, dns.CanonicalName(question.Name))
	addresses, special := r.addresses[dns.CanonicalName(question.Name)]
	r.mu.Unlock()
	if !special {
		addresses = sites
	}
	answer := new(dns.Msg).SetReply(query)
	answer.RecursionAvailable = true
	header := dns.RR_Header{Name: question.Name, Rrtype: question.Qtype, Class: dns.ClassINET, Ttl: 60}
	for _, address := range addresses {
		switch ip := net.ParseIP(address); {
		case question.Qtype == dns.TypeA && ip.To4() != nil:
			answer.Answer = append(answer.Answer, &dns.A{Hdr: header, A: ip})
		case question.Qtype == dns.TypeAAAA && ip.To4() == nil:
			answer.Answer = append(answer.Answer, &dns.AAAA{Hdr: header, AAAA: ip})
		}
	}
	_ = w.WriteMsg(answer)
}

// ask puts one question to a server, over "udp" or "tcp".
func (n *node) ask(network, server, name string, qtype uint16) (*dns.Msg, error) {
	ctx, cancel := context.WithTimeout(n.t.Context(), 5*time.Second)
	defer cancel()
	conn, err := n.dial(ctx, network, net.JoinHostPort(server, "53"))
	if err != nil {
		return nil, err
	}
	defer conn.Close()
	client := dns.Client{Timeout: 5 * time.Second}
	answer, _, err := client.ExchangeWithConnContext(ctx, new(dns.Msg).SetQuestion(dns.Fqdn(name), qtype), &dns.Conn{Conn: conn})
	return answer, err
}

// resolves reports whether a server gives a name any IPv4 address.
func (n *node) resolves(server, name string) bool {
	answer, err := n.ask("udp", server, name, dns.TypeA)
	return err == nil && len(answer.Answer) > 0
}
