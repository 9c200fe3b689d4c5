package hub

import (
	"errors"
	"fmt"
	"time"

	natsserver "github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
)

const embeddedStartLimit = 30 * time.Second

// Bus is a connection to NATS: the only path between a request and a router's connection.
type Bus struct {
	*nats.Conn
	embedded *natsserver.Server
}

// OpenBus connects to the cluster at url. With no url it starts NATS inside this process, with no
// listener.
func OpenBus(url string) (*Bus, error) {
	bus := &Bus{}
	options := []nats.Option{nats.Name("porchlight"), nats.MaxReconnects(-1), nats.ReconnectWait(250 * time.Millisecond)}
	var err error
	if url == "" {
		bus.embedded, err = natsserver.NewServer(&natsserver.Options{DontListen: true, NoSigs: true, NoLog: true})
		if err != nil {
			return nil, err
		}
		bus.embedded.Start()
		if !bus.embedded.ReadyForConnections(embeddedStartLimit) {
			return nil, errors.New("the embedded NATS did not start")
		}
		options = append(options, nats.InProcessServer(bus.embedded))
	}
	if bus.Conn, err = nats.Connect(url, options...); err != nil {
		return nil, fmt.Errorf("connect to NATS: %w", err)
	}
	return bus, nil
}

// Close disconnects, and stops the embedded server.
func (b *Bus) Close() {
	b.Conn.Close()
	if b.embedded != nil {
		b.embedded.Shutdown()
		b.embedded.WaitForShutdown()
	}
}
