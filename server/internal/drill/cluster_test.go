//go:build drill

package drill

import (
	"net/http"
	"testing"

	"porchlight/server/internal/api"
	"porchlight/server/internal/node"
)

// startCluster runs two nodes, each on another member of the NATS cluster.
func startCluster(t *testing.T) (first, second *server, bus *natsCluster) {
	in, bus := onPostgres(t), startNATS(t)
	nodes := make([]*server, 2)
	for i := range nodes {
		own := *in
		own.storage.Data, own.natsURL = t.TempDir(), "nats://"+bus.clients[i]
		nodes[i] = own.startServer()
	}
	return nodes[0], nodes[1], bus
}

func TestNodesActAsOne(t *testing.T) {
	t.Parallel()
	first, second, _ := startCluster(t)
	homes := first.seed(1)
	h := homes[0]
	connect(t, homes, busyUsage, second)
	first.awaitOnline(h)
	first.pauseWorks(h)
	decode[api.Result](t, first.as(h.token).post("/v1/adapter/reset", JSON{"id": h.routerID, "reboot": true}))

	signIn := decode[api.SignIn](t, first.visitor().post("/v1/auth/login", JSON{"id": h.email, "pwd": password}))
	decode[api.Result](t, second.as(signIn.Token).post("/v1/auth/logout", nil))
	if reply := first.as(signIn.Token).get("/v2/adapter/list"); reply.status != http.StatusUnauthorized {
		t.Errorf("a session that ended on one node answered %v on the other", reply)
	}

	for attempt := range 11 {
		want := map[bool]int{true: http.StatusUnauthorized, false: http.StatusTooManyRequests}[attempt < 10]
		reply := []*server{first, second}[attempt%2].visitor().post("/v1/auth/login", JSON{"id": h.email, "pwd": "a wrong guess"})
		if reply.status != want {
			t.Fatalf("guess %d answered %v", attempt+1, reply)
		}
	}

	const pruned = "SELECT COUNT(*) FROM river_job WHERE kind = 'periodic' AND args ->> 'name' = 'prune' AND state = 'completed'"
	eventually(t, "the scheduled work", func() bool { return first.count(pruned) > 0 })
	if runs := first.count(pruned); runs != 1 {
		t.Errorf("hourly work ran %d times", runs)
	}
}

func TestOneOfTwoNodesIsKilled(t *testing.T) {
	t.Parallel()
	first, second, _ := startCluster(t)
	homes := first.seed(2)
	moves, stranded := homes[0], homes[1]
	connect(t, homes[:1], busyUsage, second, first)
	connect(t, homes[1:], busyUsage, second)
	first.awaitOnline(homes...)
	w := startWriter(first, moves)
	w.awaitProgress(t)

	second.kill()
	w.stop()
	w.nothingIsLost(first)
	first.pauseWorks(moves)
	first.usageIsExact(moves)

	// In place of waiting 45 seconds for the dead node's last word to grow old.
	first.open(func(n *node.Node) {
		check(t, n.DB.Exec(t.Context(), "UPDATE nodes SET seen = 0 WHERE id = (SELECT node_id FROM routers WHERE id = ?)", stranded.routerID))
	})
	eventually(t, "the stranded router to show as offline", func() bool { return !first.adapter(stranded).Services.Online.State })
	if !first.adapter(moves).Services.Online.State {
		t.Error("the router that moved was taken for offline")
	}
}

func TestNATSRestarts(t *testing.T) {
	t.Parallel()
	first, second, bus := startCluster(t)
	homes := first.seed(1)
	h := homes[0]
	connect(t, homes, busyUsage, second)
	first.awaitOnline(h)

	bus.stop()
	eventually(t, "the node to miss its bus", func() bool { return !first.ready() })
	paused := first.pause(h, -1)
	bus.start()
	if first.settle(h, paused); !h.paused.Load() {
		t.Fatal("the pause made during the outage did not reach the router")
	}
	eventually(t, "both nodes to be ready", func() bool { return first.ready() && second.ready() })
	first.pauseWorks(h)
	first.usageIsExact(h)
}
