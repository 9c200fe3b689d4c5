package hub

import (
	"context"
	"crypto/rand"
	"errors"
	"net/http"
	"net/netip"
	"sync"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
	"golang.org/x/time/rate"

	"porchlight/server/internal/store"
	"porchlight/server/internal/wire"
)

const (
	writeLimit = 10 * time.Second
	helloLimit = 20 * time.Second
	// A stranger may send this much before it has proved anything.
	maxHelloBytes = 32 << 10
	// A router that says more than this is read more slowly, and holds up nobody else.
	messagesPerSecond = 50
	messageBurst      = 200
)

type connection struct {
	hub    *Hub
	socket *websocket.Conn
	link   Link
	ctx    context.Context
	hangUp context.CancelFunc

	// sending keeps states in order, and holds everything back until the Welcome is out.
	sending   sync.Mutex
	sentState bool
	// stale is set from a change until the load of the state that includes it begins.
	stale atomic.Bool
	// settled maps a section to the revision that the router had confirmed when its first state was built.
	settled      sync.Map
	storingUsage atomic.Bool
	// results maps a command's id to the channel that waits for its Result.
	results sync.Map
}

// Accept upgrades an agent's request and serves it in the background. Returning frees the HTTP
// server's buffers, which would otherwise be a third of a connection's cost.
func (h *Hub) Accept(w http.ResponseWriter, r *http.Request, address netip.Addr) {
	socket, err := websocket.Accept(w, r, nil)
	if err != nil {
		return // Accept has answered the request.
	}
	conn := &connection{hub: h, socket: socket, link: Link{NodeID: h.NodeID, ConnectionID: store.NewID()}}
	conn.ctx, conn.hangUp = context.WithCancel(h.ctx)
	if !h.spawn(func() { conn.serve(address) }) {
		_ = socket.CloseNow()
	}
}

func (c *connection) serve(address netip.Addr) {
	c.sending.Lock()
	c.hub.mu.Lock()
	c.hub.connections[c.link.ConnectionID] = c
	c.hub.mu.Unlock()

	err := c.greet(address)
	if err != nil {
		c.hangUp()
	}
	c.sending.Unlock()
	if err == nil {
		c.refresh()
		err = c.listen()
	}
	c.hub.log.Debug("router disconnected", "router", c.link.RouterID, "cause", err)
	c.end()
}

func (c *connection) greet(address netip.Addr) error {
	challenge := wire.Challenge{Nonce: []byte(rand.Text())}
	if err := c.send(&wire.ToRouter{Challenge: &challenge}); err != nil {
		return err
	}
	c.socket.SetReadLimit(maxHelloBytes)
	message, err := c.read(helloLimit)
	if err != nil {
		return err
	}
	if message.Hello == nil || !message.Hello.Answers(challenge) {
		return c.refuse("the greeting is not signed by the router's key")
	}
	// Past this the agent has given up, and will dial again.
	patience, cancel := context.WithTimeout(c.ctx, helloLimit)
	defer cancel()
	var welcome *wire.Welcome
	err = c.hub.routine.run(patience, func() (err error) {
		welcome, err = c.hub.backend.Connected(c.ctx, c.link, message.Hello, address)
		return c.failed("admit a router", err)
	})
	if refusal, ok := errors.AsType[Refusal](err); ok {
		c.hub.log.Info("router refused", "address", address, "reason", refusal)
		return c.refuse(refusal)
	}
	if err != nil {
		return err
	}
	c.link.RouterID = welcome.RouterID
	c.socket.SetReadLimit(wire.MaxMessageBytes)
	return c.send(&wire.ToRouter{Welcome: welcome})
}

func (c *connection) refuse(reason Refusal) error {
	return errors.Join(reason, c.send(&wire.ToRouter{Refusal: &wire.Refusal{Reason: string(reason)}}))
}

func (c *connection) listen() error {
	pace := rate.NewLimiter(messagesPerSecond, messageBurst)
	for {
		if err := pace.Wait(c.ctx); err != nil {
			return err
		}
		message, err := c.read(wire.SilenceLimit)
		if err != nil {
			return err
		}
		if err := c.handle(message); err != nil {
			return err
		}
	}
}

// refresh sends the desired state in the background. Changes that come together share one message.
func (c *connection) refresh() {
	if c.stale.Swap(true) {
		return
	}
	c.hub.spawn(func() {
		c.sending.Lock()
		defer c.sending.Unlock()
		c.stale.Store(false)
		var state *wire.State
		first := !c.sentState
		c.sentState = true
		err := c.hub.prompt.run(c.ctx, func() (err error) {
			var settled []wire.Section
			state, settled, err = c.hub.backend.Desired(c.ctx, c.link.RouterID)
			if first {
				for _, section := range settled {
					c.settled.Store(section, state.Revisions[section])
				}
			}
			return err
		})
		if c.failed("build a router's state", err) != nil || c.send(&wire.ToRouter{State: state}) != nil {
			c.hangUp()
		}
	})
}

func (c *connection) run(command wire.Command, limit time.Duration) (wire.Result, bool) {
	waiting := make(chan wire.Result, 1)
	c.results.Store(command.ID, waiting)
	defer c.results.Delete(command.ID)
	c.sending.Lock()
	err := c.send(&wire.ToRouter{Command: &command})
	c.sending.Unlock()
	if err == nil {
		select {
		case result := <-waiting:
			return result, true
		case <-c.ctx.Done():
		case <-time.After(limit):
		}
	}
	// A router hangs up straight after it answers a reboot.
	select {
	case result := <-waiting:
		return result, true
	default:
		return wire.Result{}, false
	}
}

func (c *connection) read(limit time.Duration) (*wire.ToServer, error) {
	ctx, cancel := context.WithTimeout(c.ctx, limit)
	defer cancel()
	var message wire.ToServer
	return &message, wsjson.Read(ctx, c.socket, &message)
}

func (c *connection) send(message *wire.ToRouter) error {
	ctx, cancel := context.WithTimeout(c.ctx, writeLimit)
	defer cancel()
	return wsjson.Write(ctx, c.socket, message)
}

// failed logs an error of the server's own, unless it comes of the connection ending.
func (c *connection) failed(doing string, err error) error {
	_, refused := errors.AsType[Refusal](err)
	if err != nil && c.ctx.Err() == nil && !refused && !errors.Is(err, ErrSuperseded) {
		c.hub.log.Error("could not "+doing, "router", c.link.RouterID, "error", err)
	}
	return err
}

func (c *connection) end() {
	c.hangUp()
	_ = c.socket.CloseNow() // Most often it is closed already.
	c.hub.mu.Lock()
	delete(c.hub.connections, c.link.ConnectionID)
	c.hub.mu.Unlock()
	if c.link.RouterID == "" {
		return
	}
	// One that is not recorded in time is found by the patrol.
	ctx, cancel := context.WithTimeout(context.Background(), writeLimit)
	defer cancel()
	if err := c.hub.routine.run(ctx, func() error { return c.hub.backend.Disconnected(ctx, c.link) }); err != nil && ctx.Err() == nil {
		c.hub.log.Error("could not record a disconnection", "router", c.link.RouterID, "error", err)
	}
}
