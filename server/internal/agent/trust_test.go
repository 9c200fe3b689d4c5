package agent

import (
	"crypto/x509"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"
)

func TestAClockThatIsBehindStillVerifiesTheServer(t *testing.T) {
	server := httptest.NewTLSServer(http.NotFoundHandler())
	defer server.Close()
	certificate := server.Certificate()
	known := x509.NewCertPool()
	known.AddCert(certificate)

	for name, test := range map[string]struct {
		clock    time.Time
		roots    *x509.CertPool
		connects bool
	}{
		"issued after the clock's time": {certificate.NotBefore.AddDate(-1, 0, 0), known, true},
		"expired":                       {certificate.NotAfter.AddDate(1, 0, 0), known, false},
		"from an unknown authority":     {certificate.NotBefore.AddDate(-1, 0, 0), x509.NewCertPool(), false},
	} {
		trust := &serverTrust{clock: newClock(func() time.Time { return test.clock }, time.Time{})}
		config := trust.tlsConfig()
		config.RootCAs = test.roots
		client := &http.Client{Transport: &http.Transport{TLSClientConfig: config}}
		connects := false
		for range 2 {
			response, err := client.Get(server.URL)
			if connects = err == nil; connects {
				response.Body.Close()
			}
			trust.learnFrom(err)
		}
		if connects != test.connects {
			t.Errorf("a certificate %s: connects is %v", name, connects)
		}
	}
}
