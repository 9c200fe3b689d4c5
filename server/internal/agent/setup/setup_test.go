package setup_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"porchlight/server/internal/agent"
	"porchlight/server/internal/agent/setup"
	"porchlight/server/internal/agent/sim"
)

func TestThePageAnswersOnlyTheHomeNetwork(t *testing.T) {
	system := sim.New(sim.Config{})
	router, err := agent.New(agent.Config{ServerURL: "http://127.0.0.1:1", StateDir: t.TempDir(), System: system})
	if err != nil {
		t.Fatal(err)
	}
	page := setup.LANOnly(system, setup.Page(router))
	for _, visit := range []struct {
		from, host string
		status     int
	}{
		{"192.168.1.20:5000", "192.168.1.1:8321", http.StatusOK},
		{"[::ffff:192.168.1.20]:5000", "OpenWrt.LAN:8321", http.StatusOK},
		{"[fd00::2]:5000", "[fd00::1]", http.StatusOK},
		{"203.0.113.9:5000", "192.168.1.1:8321", http.StatusForbidden},
		{"192.168.1.20:5000", "rebound.example:8321", http.StatusForbidden},
	} {
		request := httptest.NewRequest(http.MethodGet, "/", nil)
		request.RemoteAddr, request.Host = visit.from, visit.host
		request.Header.Set("X-Forwarded-For", "192.168.1.20")
		reply := httptest.NewRecorder()
		page.ServeHTTP(reply, request)
		explains := strings.Contains(reply.Body.String(), "<h1>Waiting for the internet</h1>")
		if reply.Code != visit.status || explains != (visit.status == http.StatusOK) {
			t.Errorf("%+v: got %d", visit, reply.Code)
		}
	}
}
