//go:build lab

package lab

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/miekg/dns"
)

const (
	// nowhere is the filter's answer for a blocked name.
	nowhere      = "0.0.0.0"
	listsAddress = "198.51.100.30:80"
	// Devices come with resolvers such as these built in. Nothing answers there.
	builtInResolver4, builtInResolver6 = "198.51.100.88", "2001:db8:5::88"
)

// withLists publishes three block lists on the internet, each in a format of its own.
func withLists(h *home) {
	published := map[string]string{
		"/ads":     "\ufeff# title\r\na.example #ad\r\n0.0.0.0 b.example c.example\r\n127.0.0.1 localhost\r\n||d.example^\r\n*.e.example",
		"/malware": "127.0.0.1\tmalware.example\n",
		"/adult":   "[Adblock Plus]\n||adult.example^\n",
	}
	listener := h.internet.listen(listsAddress)
	go func() {
		_ = http.Serve(listener, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, published[r.URL.Path]) }))
	}()
	h.serverFlags = append(h.serverFlags, "--block-lists",
		fmt.Sprintf("ads=http://%s/ads,malware=http://%[1]s/malware,adult=http://%[1]s/adult", listsAddress))
}

func (h *home) awaitDownloads(lists int) {
	h.t.Helper()
	eventually(h.t, "the server has its lists", func() bool { return strings.Count(h.server.log(), "updated a block list") >= lists })
}

// summarise gives the data of a reply's answers, or its result code if it has none.
func summarise(reply *dns.Msg, err error) string {
	if err != nil {
		return err.Error()
	}
	var data []string
	for _, record := range reply.Answer {
		data = append(data, strings.TrimPrefix(record.String(), record.Header().String()))
	}
	if len(data) == 0 {
		return dns.RcodeToString[reply.Rcode]
	}
	return strings.Join(data, " ")
}

func (d *device) addressOf(name string) string {
	return summarise(d.ask("udp", routerLAN4, name, dns.TypeA))
}

// mustBeTold asks in every way that a device can: both transports, both families, and other resolvers.
func (d *device) mustBeTold(name string, qtype uint16, want string) {
	d.t.Helper()
	for _, server := range []string{routerLAN4, routerLAN6, builtInResolver4, builtInResolver6} {
		for _, network := range []string{"udp", "tcp"} {
			if got := summarise(d.ask(network, server, name, qtype)); got != want {
				d.t.Errorf("%s asked %s over %s for %s %s: got %q, want %q", d.mac, server, network, name, dns.TypeToString[qtype], got, want)
			}
		}
	}
}

func TestAdsAndMalwareAreBlockedForEachDevice(t *testing.T) {
	t.Parallel()
	h := newHome(t, withLists)
	h.awaitDownloads(3)
	h.switchService("adblocking", true)
	h.switchService("malware", true)
	h.switchDevice(h.parent, "adblocking", false)
	eventually(t, "the router has its lists", func() bool {
		return h.kid.addressOf("a.example") == nowhere && h.kid.addressOf("malware.example") == nowhere
	})

	for _, name := range []string{"a.example", "b.example", "c.example", "d.example", "e.example", "cdn.e.example"} {
		h.parent.mustBeTold(name, dns.TypeA, site4)
		h.kid.mustBeTold(name, dns.TypeA, nowhere)
	}
	h.kid.mustBeTold("f.example", dns.TypeA, site4)
	h.kid.mustBeTold("private.d.example", dns.TypeAAAA, "::")
	if h.isp.wasAsked("private.d.example") {
		t.Error("a blocked name left the router")
	}
	h.parent.mustBeTold("malware.example", dns.TypeA, nowhere)
	h.switchDevice(h.parent, "device-protection", false)
	h.parent.mustBeTold("malware.example", dns.TypeA, site4)

	h.server.stop()
	h.rebootRouter()
	h.kid.mustBeTold("a.example", dns.TypeA, nowhere)
	h.parent.mustBeTold("a.example", dns.TypeA, site4)
}

func TestContentFiltersFollowTheProfile(t *testing.T) {
	t.Parallel()
	h := newHome(t, withLists)
	h.awaitDownloads(3)
	const safe4, safe6 = "198.51.100.40", "2001:db8:5::40"
	for _, edition := range []string{"forcesafesearch.google.com", "strict.bing.com", "restrict.youtube.com"} {
		h.isp.point(edition, safe4, safe6)
	}
	kids := h.newProfile("Kids", h.kid)
	h.kid.mustBeTold("www.google.co.za", dns.TypeA, site4)
	for _, filter := range []string{"safesearch", "youtube-restricted", "adult-block"} {
		h.switchProfile(kids, filter, true)
	}

	h.kid.mustBeTold("www.google.co.za", dns.TypeA, "forcesafesearch.google.com. "+safe4)
	h.kid.mustBeTold("edgeservices.bing.com", dns.TypeA, "strict.bing.com. "+safe4)
	h.kid.mustBeTold("mtalk.google.com", dns.TypeA, site4)
	h.kid.mustBeTold("www.youtube.com", dns.TypeA, "restrict.youtube.com. "+safe4)
	h.kid.mustBeTold("www.youtube.com", dns.TypeAAAA, "restrict.youtube.com. "+safe6)
	h.kid.mustBeTold("www.youtube.com", dns.TypeHTTPS, "restrict.youtube.com.")
	h.kid.mustBeTold("use-application-dns.net", dns.TypeA, "NXDOMAIN")
	h.kid.mustBeTold("mask.icloud.com", dns.TypeA, "NXDOMAIN")
	eventually(t, "the router has the adult list", func() bool { return h.kid.addressOf("www.adult.example") == nowhere })
	for _, name := range []string{"www.google.co.za", "www.youtube.com", "mask.icloud.com", "www.adult.example"} {
		h.parent.mustBeTold(name, dns.TypeA, site4)
	}

	// The router has never seen these addresses, and newcomers are not filtered.
	h.kid.ip("addr del %s/64 dev eth0", h.kid.ipv6)
	for i, network := range []string{"udp", "tcp"} {
		h.kid.ip("addr add 2001:db8:7::7e:%d/64 dev eth0", i)
		if got := summarise(h.kid.ask(network, builtInResolver6, "adult.example", dns.TypeA)); got != nowhere {
			t.Errorf("the first question from a new address, over %s, got %q", network, got)
		}
		h.kid.ip("addr del 2001:db8:7::7e:%d/64 dev eth0", i)
	}
	h.router.ip("addr add fe80::1/64 dev br-lan")
	for _, network := range []string{"udp", "tcp"} {
		if got := summarise(h.kid.ask(network, "fe80::1%"+h.kid.interfaceIndex(), "adult.example", dns.TypeA)); got != nowhere {
			t.Errorf("a question from a link-local address, over %s, got %q", network, got)
		}
	}
}

// interfaceIndex stands in for the name, which Go would look up in whichever namespace it saw first.
func (d *device) interfaceIndex() string {
	index, _, _ := strings.Cut(d.run("", "ip", "-oneline", "link", "show", "eth0"), ":")
	return index
}
