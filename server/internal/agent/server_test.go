package agent_test

import (
	"context"
	"net/http"
	"net/http/httptest"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"porchlight/server/internal/agent"
	"porchlight/server/internal/agent/sim"
	"porchlight/server/internal/wire"
)

const (
	patience = 30 * time.Second
	tablet   = "02:00:00:00:00:01"
	laptop   = "02:00:00:00:00:02"
)

// bench is an agent on a simulated router, with the test playing the server message by message.
// That lets it say what the real server never would.
type bench struct {
	t        *testing.T
	server   *httptest.Server
	calls    chan *call
	stateDir string
	// The router's and the server's clocks, in epoch seconds.
	routerClock, serverClock atomic.Int64

	router *sim.System
	agent  *agent.Agent
	stop   func()
}

// call is one connection, already welcomed.
type call struct {
	t     *testing.T
	conn  *websocket.Conn
	hello wire.Hello
	// unread holds the messages that next passed over.
	unread []wire.ToServer
}

func newBench(t *testing.T, now string) *bench {
	b := &bench{t: t, calls: make(chan *call, 16), stateDir: t.TempDir()}
	b.setClocks(now)
	b.server = httptest.NewServer(http.HandlerFunc(b.welcome))
	t.Cleanup(b.server.Close)
	b.boot()
	return b
}

func instant(text string) time.Time {
	parsed, err := time.Parse(time.RFC3339, text)
	if err != nil {
		panic(err)
	}
	return parsed
}

func (b *bench) setClocks(now string) {
	b.routerClock.Store(instant(now).Unix())
	b.serverClock.Store(instant(now).Unix())
}

func (b *bench) welcome(w http.ResponseWriter, r *http.Request) {
	conn, err := websocket.Accept(w, r, nil)
	if err != nil {
		return
	}
	conn.SetReadLimit(wire.MaxMessageBytes)
	challenge := wire.Challenge{Nonce: []byte(time.Now().String())}
	var first wire.ToServer
	if wsjson.Write(r.Context(), conn, wire.ToRouter{Challenge: &challenge}) != nil || wsjson.Read(r.Context(), conn, &first) != nil {
		return
	}
	if !first.Hello.Answers(challenge) {
		b.t.Error("the hello does not answer the challenge")
	}
	_ = wsjson.Write(r.Context(), conn, wire.ToRouter{Welcome: &wire.Welcome{RouterID: "r1", Time: b.serverClock.Load()}})
	b.calls <- &call{t: b.t, conn: conn, hello: *first.Hello}
}

// boot starts a fresh router, which has only its disk, after any that is running has stopped.
func (b *bench) boot(before ...func(*sim.System)) {
	if b.stop != nil {
		b.stop()
	}
	now := func() time.Time { return time.Unix(b.routerClock.Load(), 0) }
	b.router = sim.New(sim.Config{Now: now, Devices: []sim.Device{{MAC: tablet}, {MAC: laptop}}})
	for _, step := range before {
		step(b.router)
	}
	router, err := agent.New(agent.Config{ServerURL: b.server.URL + "/", StateDir: b.stateDir, Version: "1.2.3", System: b.router, Now: now})
	if err != nil {
		b.t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(context.Background())
	ended := make(chan error)
	go func() { ended <- router.Run(ctx) }()
	b.agent, b.stop = router, sync.OnceFunc(func() {
		cancel()
		if err := <-ended; err != nil {
			b.t.Error(err)
		}
	})
	b.t.Cleanup(b.stop)
}

func offline(router *sim.System) { router.SetOffline(true) }

func (b *bench) answer() *call {
	b.t.Helper()
	select {
	case c := <-b.calls:
		b.t.Cleanup(c.hangUp)
		return c
	case <-time.After(patience):
		b.t.Fatal("the agent did not call")
		return nil
	}
}

func (b *bench) eventually(what string, happened func() bool) {
	b.t.Helper()
	for deadline := time.Now().Add(patience); !happened(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			b.t.Fatalf("waited in vain until %s", what)
		}
	}
}

func (b *bench) awaitBlocked(mac string, want bool) {
	b.t.Helper()
	b.eventually("the block on "+mac+" changes", func() bool { return b.router.Blocked(mac) == want })
}

func (c *call) hangUp() { _ = c.conn.CloseNow() }

func (c *call) send(message wire.ToRouter) {
	c.t.Helper()
	if err := wsjson.Write(c.t.Context(), c.conn, message); err != nil {
		c.t.Fatal(err)
	}
}

// want sends a state with every section at one revision.
func (c *call) want(revision int64, state wire.State) {
	c.t.Helper()
	state.Revisions = map[wire.Section]int64{}
	for _, section := range wire.Sections {
		state.Revisions[section] = revision
	}
	c.send(wire.ToRouter{State: &state})
}

// next takes the oldest message that matches.
func (c *call) next(match func(wire.ToServer) bool) wire.ToServer {
	c.t.Helper()
	ctx, cancel := context.WithTimeout(c.t.Context(), patience)
	defer cancel()
	for i := 0; ; i++ {
		if i == len(c.unread) {
			c.unread = append(c.unread, wire.ToServer{})
			if err := wsjson.Read(ctx, c.conn, &c.unread[i]); err != nil {
				c.t.Fatal(err)
			}
		}
		if message := c.unread[i]; match(message) {
			c.unread[i] = wire.ToServer{}
			return message
		}
	}
}

// confirmation returns the error, if any, with which a revision of a section is confirmed.
func (c *call) confirmation(section wire.Section, revision int64) string {
	c.t.Helper()
	return c.next(func(m wire.ToServer) bool {
		return m.Confirmation != nil && m.Confirmation.Section == section && m.Confirmation.Revision == revision
	}).Confirmation.Error
}

// put sends a state, and waits until all of it is in force.
func (c *call) put(revision int64, state wire.State) {
	c.t.Helper()
	c.want(revision, state)
	for _, section := range wire.Sections {
		if refusal := c.confirmation(section, revision); refusal != "" {
			c.t.Fatalf("%s was refused: %s", section, refusal)
		}
	}
}

func (c *call) usage() wire.UsageBatch {
	c.t.Helper()
	return *c.next(func(m wire.ToServer) bool { return m.Usage != nil }).Usage
}

func (c *call) acknowledge(batch wire.UsageBatch) {
	c.send(wire.ToRouter{UsageAck: &wire.UsageAck{Series: batch.Series, Number: batch.Number}})
}

func (c *call) command(kind wire.CommandKind) wire.Result {
	c.t.Helper()
	c.send(wire.ToRouter{Command: &wire.Command{ID: string(kind), Kind: kind}})
	return *c.next(func(m wire.ToServer) bool { return m.Result != nil && m.Result.ID == string(kind) }).Result
}

func pausing(pause wire.Pause) wire.State {
	return wire.State{Claimed: true, Rules: wire.Rules{Devices: []wire.Device{{MAC: tablet, Policy: wire.Policy{Pause: pause}}}}}
}
