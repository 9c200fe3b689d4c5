package agent

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"porchlight/server/internal/wire"
)

const (
	handshakeLimit = 20 * time.Second
	firstBackoff   = 250 * time.Millisecond
	maxBackoff     = 30 * time.Second
	// steadyAfter is how long a connection must last before the back-off starts again from its first step.
	steadyAfter = 5 * time.Second
)

// stayConnected dials the server for as long as ctx lasts. The waits are jittered so that routers
// that lost the server together do not come back together.
func stayConnected(ctx context.Context, host *Host, reconciler *reconciler, ledger *ledger) {
	backoff, lastFailure := firstBackoff, ""
	for {
		conn, welcome, err := greet(ctx, host, func() wire.Status { return currentStatus(host) })
		if err == nil {
			began := time.Now()
			lastFailure = ""
			err = newSession(host, conn, reconciler, ledger).run(ctx, welcome)
			if time.Since(began) > steadyAfter {
				backoff = firstBackoff
			}
		}
		if ctx.Err() != nil {
			return
		}
		if err.Error() != lastFailure {
			lastFailure = err.Error()
			host.Log.Warn("not connected to the server; the rules stay in force", "error", err)
		}
		select {
		case <-ctx.Done():
			return
		case <-host.networkUp:
			backoff = firstBackoff
		case <-time.After(backoff/2 + rand.N(backoff/2)):
			backoff = min(2*backoff, maxBackoff)
		}
	}
}

func greet(ctx context.Context, host *Host, status func() wire.Status) (*websocket.Conn, wire.Welcome, error) {
	ctx, cancel := context.WithTimeout(ctx, handshakeLimit)
	defer cancel()
	//nolint:bodyclose // The library closes it.
	conn, _, err := websocket.Dial(ctx, host.agent.server.url(wire.ConnectPath), &websocket.DialOptions{HTTPClient: host.client})
	if err != nil {
		host.trust.learnFrom(err)
		return nil, wire.Welcome{}, err
	}
	conn.SetReadLimit(wire.MaxMessageBytes)
	welcome, err := handshake(ctx, host, conn, status)
	if err != nil {
		_ = conn.CloseNow()
	}
	return conn, welcome, err
}

func handshake(ctx context.Context, host *Host, conn *websocket.Conn, status func() wire.Status) (wire.Welcome, error) {
	config := host.agent.config
	for {
		var message wire.ToRouter
		if err := wsjson.Read(ctx, conn, &message); err != nil {
			return wire.Welcome{}, err
		}
		switch {
		case message.Refusal != nil:
			return wire.Welcome{}, refused(message.Refusal)
		case message.Welcome != nil:
			return *message.Welcome, nil
		case message.State != nil:
			return wire.Welcome{}, errors.New("the server sent a state before its welcome")
		case message.Challenge != nil:
			hello := wire.Hello{
				Version: wire.Version, EnrolmentKey: config.EnrolmentKey,
				Hardware: config.System.Hardware(), Status: status(),
			}
			hello.Sign(host.agent.key, *message.Challenge)
			if err := wsjson.Write(ctx, conn, wire.ToServer{Hello: &hello}); err != nil {
				return wire.Welcome{}, err
			}
		}
	}
}

func refused(refusal *wire.Refusal) error {
	return fmt.Errorf("the server refused this router: %s", refusal.Reason)
}
