//go:build lab

package lab

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/miekg/dns"
)

const (
	britishProxy, germanProxy = "198.51.100.71", "198.51.100.72"
	germanResolver            = "198.51.100.73"
	// films is among the names on the certificate of package httptest.
	films = "www.example.com"

	sniproxySettings = `user root
listen %[1]s:443 {
	proto tls
	source %[1]s
}
listen %[2]s:443 {
	proto tls
	source %[2]s
}
table {
	^www\.example\.com$ %[3]s:443
}
`
)

// streamingSite tells each viewer, over TLS, where it sees them call from.
type streamingSite struct{ *httptest.Server }

func startStreamingSite(internet *node) streamingSite {
	site := &httptest.Server{Listener: internet.listen(site4 + ":443"), Config: &http.Server{
		Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			viewer, _, _ := net.SplitHostPort(r.RemoteAddr)
			fmt.Fprint(w, viewer)
		}),
	}}
	site.StartTLS()
	return streamingSite{site}
}

// sees has a device look the site up, check its certificate, and ask where it seems to be.
func (s streamingSite) sees(d *device) string {
	transport := s.Client().Transport.(*http.Transport).Clone()
	defer transport.CloseIdleConnections()
	transport.DialContext = func(ctx context.Context, network, _ string) (net.Conn, error) {
		return d.dial(ctx, network, d.addressOf(films)+":443")
	}
	response, err := (&http.Client{Transport: transport, Timeout: patience}).Get("https://" + films)
	if err != nil {
		return err.Error()
	}
	defer response.Body.Close()
	viewer, _ := io.ReadAll(response.Body)
	return string(viewer)
}

func (h *home) relocate(service, country string) {
	h.t.Helper()
	h.owner.post("/v1/streaming/cfg", object{"id": service, "country": country})
	eventually(h.t, "the app shows the service in "+country, func() bool {
		return h.owner.get("/v1/streaming/services?id=" + service).list()[0].at("configuration", "country").text() == country &&
			!h.adapter().at("sync", "rules", "waiting").isTrue()
	})
}

func TestStreamingIsRelocatedByProxyAndBySmartDNS(t *testing.T) {
	t.Parallel()
	h := newHome(t, func(h *home) {
		h.serverFlags = []string{
			"--streaming-catalogue", h.write("services.json", `[{"key": "films", "name": "Films", "domains": ["example.com"]}]`),
			"--streaming-locations", h.write("locations.json", fmt.Sprintf(
				`[{"code": "GB", "proxies": [%q]}, {"code": "DE", "resolver": "%s:53"}]`, britishProxy, germanResolver)),
		}
	})
	site, smart := startStreamingSite(h.internet), startResolver(h.internet, germanResolver)
	smart.point(films, germanProxy)
	h.internet.start("sniproxy", "-f", "-c", h.write("sniproxy.conf", fmt.Sprintf(sniproxySettings, britishProxy, germanProxy, site4)))
	eventually(t, "the proxy listens", func() bool { return len(h.internet.run("", "ss", "-Hltn", "src", germanProxy)) > 0 })
	mustSeemToBeAt := func(want string) {
		t.Helper()
		if got := site.sees(h.kid); got != want {
			t.Errorf("the site sees %q, want %s", got, want)
		}
	}
	mustSeemToBeAt(routerWAN4)

	h.switchService("streamrelocation", true)
	service := h.owner.get("/v1/streaming/services?id=" + h.routerID).list()[0].at("id").text()
	h.relocate(service, "GB")
	mustSeemToBeAt(britishProxy)
	// Either of these would lead a device past the proxy.
	h.kid.mustBeTold(films, dns.TypeAAAA, "NOERROR")
	h.kid.mustBeTold(films, dns.TypeHTTPS, "NOERROR")

	h.relocate(service, "DE")
	mustSeemToBeAt(germanProxy)
	if h.kid.addressOf("bank.example") != site4 || smart.wasAsked("bank.example") {
		t.Error("a name outside the service went to the smart-DNS resolver")
	}

	h.switchService("streamrelocation", false)
	mustSeemToBeAt(routerWAN4)
}
