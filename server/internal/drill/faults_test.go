//go:build drill

package drill

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"
)

const busyUsage = 25 * time.Millisecond

// writer makes numbered writes, of a kind that holds at once and of one that waits for the router.
type writer struct {
	home               *home
	named, networkName atomic.Int64
	stop               func()
}

func startWriter(s *server, h *home) *writer {
	w := &writer{home: h}
	var stopped atomic.Bool
	var running sync.WaitGroup
	write := func(acknowledged *atomic.Int64, path, field string) {
		for number := int64(1); !stopped.Load(); number++ {
			body := JSON{"id": h.routerID, "band": "5G", field: fmt.Sprintf("n%d", number)}
			if s.as(h.token).post(path, body).status == http.StatusOK {
				acknowledged.Store(number)
			} else {
				time.Sleep(10 * time.Millisecond)
			}
		}
	}
	running.Go(func() { write(&w.named, "/v1/adapter/cfg/name", "name") })
	running.Go(func() { write(&w.networkName, "/v1/adapter/cfg/wifi", "ssid") })
	w.stop = func() { stopped.Store(true); running.Wait() }
	s.t.Cleanup(w.stop)
	return w
}

func (w *writer) awaitProgress(t testing.TB) {
	t.Helper()
	named, networkName, batches := w.named.Load(), w.networkName.Load(), w.home.acknowledged.Load()
	eventually(t, "writes to succeed", func() bool {
		return w.named.Load() > named && w.networkName.Load() > networkName && w.home.acknowledged.Load() > batches
	})
}

// nothingIsLost is for a stopped writer: what is stored is the last acknowledged write or a later one.
func (w *writer) nothingIsLost(s *server) {
	s.t.Helper()
	s.awaitOnline(w.home)
	eventually(s.t, "the router to confirm", func() bool { return !s.adapter(w.home).Sync.WiFi.Waiting })
	adapter := s.adapter(w.home)
	var named, networkName int64
	_, _ = fmt.Sscanf(adapter.Name+" "+adapter.Settings.WiFi5.SSID, "n%d n%d", &named, &networkName)
	if named < w.named.Load() || networkName < w.networkName.Load() {
		s.t.Fatalf("writes %d and %d were acknowledged, and %d and %d are stored", w.named.Load(), w.networkName.Load(), named, networkName)
	}
}

func TestKilledTwentyTimesInMidWrite(t *testing.T) {
	t.Parallel()
	onEachEngine(t, func(t *testing.T, in *installation) {
		homes := in.seed(20)
		s := in.startServer()
		moments := rand.New(rand.NewPCG(1, 2))
		// A home for each round, so that no earlier round's write can stand in for a lost one.
		for _, h := range homes {
			stopRouter := connect(t, []*home{h}, busyUsage, s)
			w := startWriter(s, h)
			w.awaitProgress(t)
			time.Sleep(time.Duration(moments.IntN(50)) * time.Millisecond)
			s.kill()
			w.stop()
			s.start()
			w.nothingIsLost(s)
			s.usageIsExact(h)
			stopRouter()
		}
	})
}

func TestPostgresRestarts(t *testing.T) {
	t.Parallel()
	in := onPostgres(t)
	homes := in.seed(1)
	h, s := homes[0], in.startServer()
	connect(t, homes, busyUsage, s)
	w := startWriter(s, h)
	w.awaitProgress(t)

	in.postgres.crash()
	w.stop()
	// A 401 here would sign every owner out.
	if reply := s.as(h.token).get("/v1/auth/renew"); reply.status != http.StatusServiceUnavailable {
		t.Errorf("with the database down, a renewal answered %v", reply)
	}
	if s.ready() || s.as("").get("/healthz").status != http.StatusOK {
		t.Error("with the database down, the node must be alive and not ready")
	}
	in.postgres.start()
	eventually(t, "the node to recover", func() bool { return s.as(h.token).get("/v2/adapter/list").status == http.StatusOK })
	w.nothingIsLost(s)
	s.usageIsExact(h)
	s.pauseWorks(h)
}

func TestDiskFills(t *testing.T) {
	t.Parallel()
	in := onSQLite(t)
	check(t, syscall.Mount("tmpfs", in.storage.Data, "tmpfs", 0, "size=16m"))
	t.Cleanup(func() { check(t, syscall.Unmount(in.storage.Data, syscall.MNT_DETACH)) })
	homes := in.seed(1)
	h, s := homes[0], in.startServer()
	connect(t, homes, busyUsage, s)
	s.awaitOnline(h)

	filler := filepath.Join(in.storage.Data, "filler")
	w := startWriter(s, h)
	w.awaitProgress(t)
	if os.WriteFile(filler, make([]byte, 16<<20), 0o600) == nil {
		t.Fatal("the disk did not fill")
	}
	// Until the files must grow, there is still room inside them.
	visitor, attempt := s.visitor(), 0
	for reply := (reply{status: http.StatusOK}); reply.status != http.StatusServiceUnavailable; attempt++ {
		if reply.status != http.StatusOK {
			t.Fatalf("on a full disk a write answered %v", reply)
		}
		visitor.from = fmt.Sprintf("2001:db8:%x::1", attempt)
		reply = visitor.post("/v1/auth/newcustomer", JSON{"email": fmt.Sprintf("a%d@example.com", attempt)})
	}
	w.stop()
	s.adapter(h)

	check(t, os.Remove(filler))
	w.nothingIsLost(s)
	s.usageIsExact(h)
	s.pauseWorks(h)
}

func TestGracefulStop(t *testing.T) {
	t.Parallel()
	in := onSQLite(t)
	homes := in.seed(3)
	s := in.startServer()
	connect(t, homes, busyUsage, s)
	w := startWriter(s, homes[0])
	w.awaitProgress(t)
	s.awaitOnline(homes...)
	check(t, s.signal(syscall.SIGTERM))
	w.stop()
	if online := in.count("SELECT COUNT(*) FROM routers WHERE node_id <> ''"); online != 0 {
		t.Errorf("%d routers are still recorded as online", online)
	}
	s.start()
	w.nothingIsLost(s)
}
