// Package hub holds the routers' WebSockets and carries requests to them from any node. It knows
// the protocol's manners; what the messages mean is the Backend's business.
package hub

import (
	"context"
	"log/slog"
	"net/netip"
	"runtime"
	"sync"

	"github.com/nats-io/nats.go"

	"porchlight/server/internal/store"
	"porchlight/server/internal/wire"
)

// Link names one connection of one router.
type Link struct {
	RouterID     string
	NodeID       string
	ConnectionID string
}

// LinkOf returns a router's present connection.
func LinkOf(router *store.Router) Link {
	return Link{RouterID: router.ID, NodeID: router.NodeID, ConnectionID: router.ConnectionID}
}

// Refusal is an error from Backend.Connected whose text the agent may see.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// Backend gives meaning to what routers say. The messages of one connection arrive in order, but
// for usage, which may fall behind.
type Backend interface {
	// Connected admits a router that has proved its key. The link has no RouterID yet.
	Connected(ctx context.Context, link Link, hello *wire.Hello, address netip.Addr) (*wire.Welcome, error)
	// Desired returns what the router should do now, and the sections of that which it has confirmed.
	Desired(ctx context.Context, routerID string) (state *wire.State, settled []wire.Section, err error)
	// Receive takes a report, and may return a reply, as it must for usage. An error ends the
	// connection, and the agent says it all again on the next.
	Receive(ctx context.Context, link Link, message *wire.ToServer) (*wire.ToRouter, error)
	Disconnected(ctx context.Context, link Link) error
}

// Hub is one node's share of the routers.
type Hub struct {
	// NodeID is new with each start.
	NodeID string

	bus     *Bus
	log     *slog.Logger
	backend Backend
	inbox   *nats.Subscription
	ctx     context.Context
	stop    context.CancelFunc
	running sync.WaitGroup
	// prompt carries states and confirmations, which an owner waits for; bulk usage; routine the rest.
	prompt, routine, bulk lane
	workers               sync.WaitGroup

	mu          sync.Mutex
	connections map[string]*connection
}

// New returns a hub that can reach routers, and accepts none until Start.
func New(bus *Bus, log *slog.Logger) *Hub {
	hub := &Hub{NodeID: store.NewID(), bus: bus, log: log, connections: map[string]*connection{}}
	hub.ctx, hub.stop = context.WithCancel(context.Background())
	return hub
}

// Start begins to serve routers.
func (h *Hub) Start(backend Backend) (err error) {
	width := max(4, 2*runtime.GOMAXPROCS(0))
	h.backend, h.prompt, h.routine, h.bulk = backend, h.newLane(width), h.newLane(width), h.newLane(width/4)
	h.inbox, err = h.bus.Subscribe(nodeSubject(h.NodeID), h.dispatch)
	return err
}

// Close hangs up on every router, and returns once they are recorded as offline.
func (h *Hub) Close() {
	h.mu.Lock()
	h.stop()
	h.mu.Unlock()
	h.running.Wait()
	close(h.prompt)
	close(h.routine)
	close(h.bulk)
	h.workers.Wait()
	_ = h.inbox.Unsubscribe() // It fails only when the bus has closed, which ends it too.
}

// Holds reports whether a connection is open on this node.
func (h *Hub) Holds(connectionID string) bool { return h.find(connectionID) != nil }

// Count returns how many connections this node holds.
func (h *Hub) Count() int {
	h.mu.Lock()
	defer h.mu.Unlock()
	return len(h.connections)
}

// Reachable reports whether the bus is connected.
func (h *Hub) Reachable() bool { return h.bus.IsConnected() }

func (h *Hub) find(connectionID string) *connection {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.connections[connectionID]
}

// spawn runs work in a goroutine that Close waits for, unless the hub has closed.
func (h *Hub) spawn(work func()) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.ctx.Err() != nil {
		return false
	}
	h.running.Go(work)
	return true
}
