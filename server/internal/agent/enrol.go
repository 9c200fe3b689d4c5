package agent

import (
	"context"
	"time"

	"github.com/coder/websocket"

	"porchlight/server/internal/wire"
)

// Enrol greets the server once and hangs up, to learn whether it is there and takes this router. It
// does not start the System.
func (a *Agent) Enrol(ctx context.Context) error {
	host := newHost(a, newClock(a.config.Now, time.Time{}), nil)
	status := func() wire.Status {
		return wire.Status{Firmware: wire.Firmware{OS: wire.Image{Version: a.config.Version}}}
	}
	conn, _, err := greet(ctx, host, status)
	// The first failure may only have taught a router with a wrong clock the date.
	if err != nil && host.trust.issued.Load() != 0 {
		conn, _, err = greet(ctx, host, status)
	}
	if err == nil {
		_ = conn.Close(websocket.StatusNormalClosure, "")
	}
	return err
}
