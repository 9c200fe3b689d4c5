package dns

import (
	"bytes"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"porchlight/server/internal/blocklist"
	"porchlight/server/internal/wire"
)

// refreshFrom refreshes from a server that has only an ads list, which serveAds answers for.
func refreshFrom(t *testing.T, lists *Lists, serveAds http.HandlerFunc) error {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.Header.Get("Authorization") != "Bearer token":
			w.WriteHeader(http.StatusUnauthorized)
		case r.URL.Path == wire.ListsPath+string(wire.ListAds):
			serveAds(w, r)
		default:
			w.WriteHeader(http.StatusNoContent)
		}
	}))
	defer server.Close()
	return lists.Refresh(t.Context(), server.Client(), server.URL, "token")
}

func serving(file []byte) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(file))
	}
}

func TestRefreshingAMillionNamesLosesNoQuery(t *testing.T) {
	var text strings.Builder
	for i := range 1_000_000 {
		fmt.Fprintf(&text, "n%d.example\n", i)
	}
	million := compiled(t, text.String())
	h := startHome(t)
	lists := NewLists(h.Filter, t.TempDir())
	if err := refreshFrom(t, lists, serving(compiled(t, "n7.example"))); err != nil {
		t.Fatal(err)
	}

	var asking sync.WaitGroup
	var done atomic.Bool
	for range 2 {
		asking.Go(func() {
			for more := true; more; more = !done.Load() {
				h.expect(adBlocked, "n7.example", "0.0.0.0")
			}
		})
	}
	for range 3 {
		if err := refreshFrom(t, lists, serving(million)); err != nil {
			t.Error(err)
		}
	}
	if err := refreshFrom(t, lists, serving(million[:len(million)/2])); err == nil {
		t.Error("half a list was taken")
	}
	done.Store(true)
	asking.Wait()
	h.expect(adBlocked, "n999999.example", "0.0.0.0")
	h.expect(adBlocked, "n1000000.example", "192.0.2.1")
}

func TestTheLastGoodListStays(t *testing.T) {
	h, dir, good := startHome(t), t.TempDir(), compiled(t, "good.example")
	lists := NewLists(h.Filter, dir)
	if err := refreshFrom(t, lists, serving(good)); err != nil {
		t.Fatal(err)
	}
	for name, serve := range map[string]http.HandlerFunc{
		"not ready": func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusServiceUnavailable) },
		"empty":     serving(nil),
		"web page":  serving([]byte("<html>Sign in to this network</html>")),
		"cut off": func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Length", "1000")
			_, _ = w.Write(compiled(t, "other.example"))
		},
	} {
		if err := refreshFrom(t, lists, serve); err == nil || !strings.Contains(err.Error(), "ads list") {
			t.Errorf("%s: got %v", name, err)
		}
		h.expect(adBlocked, "good.example", "0.0.0.0")
	}

	restarted := startHome(t)
	lists = NewLists(restarted.Filter, dir)
	restarted.expect(adBlocked, "good.example", "0.0.0.0")
	saved, _ := blocklist.Open(good)
	if err := refreshFrom(t, lists, func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("ETag", `"`+saved.Checksum()+`"`)
		serving([]byte("sent only if the router did not name its copy"))(w, r)
	}); err != nil {
		t.Error(err)
	}

	if err := refreshFrom(t, lists, func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusNoContent) }); err != nil {
		t.Error(err)
	}
	restarted.expect(adBlocked, "good.example", "192.0.2.1")
	if left, _ := os.ReadDir(dir); len(left) != 0 {
		t.Errorf("a withdrawn list left %v", left)
	}
}
