//go:build drill

package drill

import (
	"bytes"
	"context"
	"crypto/ed25519"
	"net/http"
	"sync"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"porchlight/server/internal/api"
	"porchlight/server/internal/routers"
	"porchlight/server/internal/wire"
)

func TestStalledAndFloodingRoutersHarmNobodyElse(t *testing.T) {
	t.Parallel()
	in := onSQLite(t)
	homes := in.seed(4)
	good, stalled, flooding, oversized := homes[0], homes[1], homes[2], homes[3]
	s := in.startServer()
	connect(t, homes[:1], busyUsage, s)
	s.awaitOnline(good)
	greet := func(h *home) *websocket.Conn {
		socket := must(h.greet(t.Context(), s.address))
		t.Cleanup(func() { _ = socket.CloseNow() })
		return socket
	}
	before := s.memory("VmHWM")

	greet(stalled)
	if change := decode[api.Change](t, s.pause(stalled, -1)); change.Status != routers.Waiting {
		t.Errorf("a router that says nothing has the change %+v", change)
	}

	ctx, stopFlood := context.WithCancel(t.Context())
	var flood sync.WaitGroup
	socket := greet(flooding)
	flooding.batches.Store(1)
	flood.Go(func() {
		for wsjson.Write(ctx, socket, flooding.batch()) == nil {
			continue
		}
	})
	for range 10 {
		s.pauseWorks(good)
	}
	eventually(t, "the flood's batch", func() bool {
		return in.count("SELECT COUNT(*) FROM usage_series WHERE router_id = ?", flooding.routerID) > 0
	})
	stopFlood()
	flood.Wait()
	flooding.idle.Store(true)
	s.usageIsExact(flooding)

	_ = greet(oversized).Write(t.Context(), websocket.MessageText, bytes.Repeat([]byte(" "), wire.MaxMessageBytes+1))
	eventually(t, "the oversized message to end its connection", func() bool { return !s.adapter(oversized).Services.Online.State })

	s.usageIsExact(good)
	if grew := s.memory("VmHWM") - before; grew > 100<<20 {
		t.Errorf("the server grew by %.0f MB", grew/(1<<20))
	}
}

func TestTwoHundredSignInsAtOnce(t *testing.T) {
	in := onSQLite(t)
	homes := in.seed(10)
	s := in.startServer()
	visitor, before := s.visitor(), s.memory("VmHWM")
	var crowd sync.WaitGroup
	for i := range 200 {
		crowd.Go(func() {
			if reply := visitor.post("/v1/auth/login", JSON{"id": homes[i%len(homes)].email, "pwd": password}); reply.status != http.StatusOK {
				t.Errorf("a sign-in answered %v", reply)
			}
		})
	}
	crowd.Wait()
	// All at once, the hashes would take 3,800 MB.
	if grew := s.memory("VmHWM") - before; grew > 400<<20 {
		t.Errorf("the server grew by %.0f MB", grew/(1<<20))
	}
}

func TestGoroutinesReturnAfterAThousandRouters(t *testing.T) {
	t.Parallel()
	s := onSQLite(t).startServer()
	before := s.ownGoroutines()
	homes := make([]*home, 1000)
	for i := range homes {
		_, key, _ := ed25519.GenerateKey(nil)
		homes[i] = &home{key: key}
	}
	stop := connect(t, homes, time.Minute, s)
	eventually(t, "every router", func() bool { return allConnected(homes) })
	stop()
	var after int
	defer func() { t.Log("goroutines before and after:", before, after) }()
	eventually(t, "the goroutines to end", func() bool { after = s.ownGoroutines(); return after <= before })
}

// ownGoroutines leaves out the job queue's, which start at their own pace over the first seconds.
func (s *server) ownGoroutines() (count int) {
	for stack := range bytes.SplitSeq(s.privately("/debug/pprof/goroutine?debug=2"), []byte("\n\n")) {
		if !bytes.Contains(stack, []byte("riverqueue")) {
			count++
		}
	}
	return count
}

func allConnected(homes []*home) bool {
	for _, h := range homes {
		if !h.connected.Load() {
			return false
		}
	}
	return true
}
