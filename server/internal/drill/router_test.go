//go:build drill

package drill

import (
	"context"
	"crypto/ed25519"
	"errors"
	"fmt"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"porchlight/server/internal/wire"
)

const bytesPerEntry = 1000

var routerStatus = wire.Status{
	Firmware: wire.Firmware{OS: wire.Image{Version: "1.0.0"}},
	Radios: []wire.Radio{
		{Band: wire.Band24, Channels: channels(1, 11, 1)},
		{Band: wire.Band5, Channels: append(channels(36, 64, 4), channels(100, 144, 4)...)},
	},
}

func channels(first, last, step int) (list []wire.Channel) {
	for number := first; number <= last; number += step {
		list = append(list, wire.Channel{Number: number, Radar: number >= 52})
	}
	return list
}

var deviceReport = func() *wire.DeviceReport {
	report := &wire.DeviceReport{}
	for i := range devicesPerHome {
		report.Devices = append(report.Devices, wire.SeenDevice{
			MAC: deviceMAC(i), Hostname: fmt.Sprintf("device-%d", i), IPv4: fmt.Sprintf("192.168.1.%d", 100+i), Online: true,
		})
	}
	return report
}()

// home is an owner and a router that speaks the real protocol, with the agent's habits and none of
// its work, so that one process can be ten thousand of them.
type home struct {
	email, token, routerID, deviceID string
	key                              ed25519.PrivateKey

	// connected is set once the router has confirmed a state on its present connection.
	connected, paused atomic.Bool
	// quiet stops new usage, and idle says that it has stopped with nothing left to acknowledge.
	quiet, idle           atomic.Bool
	batches, acknowledged atomic.Int64
}

// connect runs routers until the test ends or stop is called. Each tries the servers in turn.
func connect(t testing.TB, homes []*home, usageEvery time.Duration, servers ...*server) (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	for _, h := range homes {
		running.Go(func() { h.stayConnected(ctx, usageEvery, servers) })
	}
	stop = func() { cancel(); running.Wait() }
	t.Cleanup(stop)
	return stop
}

// The back-off is the agent's.
func (h *home) stayConnected(ctx context.Context, usageEvery time.Duration, servers []*server) {
	const first, longest = 250 * time.Millisecond, 30 * time.Second
	for attempt, wait := 0, first; ctx.Err() == nil; attempt++ {
		if socket, err := h.greet(ctx, servers[attempt%len(servers)].address); err == nil {
			h.converse(ctx, socket, usageEvery)
			wait = first
		}
		select {
		case <-ctx.Done():
		case <-time.After(wait/2 + rand.N(wait/2)):
			wait = min(2*wait, longest)
		}
	}
}

func (h *home) greet(ctx context.Context, address string) (*websocket.Conn, error) {
	ctx, cancel := context.WithTimeout(ctx, 20*time.Second)
	defer cancel()
	socket, _, err := websocket.Dial(ctx, "ws://"+address+wire.ConnectPath, nil) //nolint:bodyclose // The library closes it.
	if err != nil {
		return nil, err
	}
	var message wire.ToRouter
	if err = wsjson.Read(ctx, socket, &message); err == nil {
		hello := wire.Hello{Version: wire.Version, EnrolmentKey: enrolmentKey, Status: routerStatus, Hardware: wire.Hardware{Type: "drill"}}
		hello.Sign(h.key, *message.Challenge)
		err = errors.Join(wsjson.Write(ctx, socket, wire.ToServer{Hello: &hello}), wsjson.Read(ctx, socket, &message))
	}
	if err != nil || message.Welcome == nil {
		return nil, errors.Join(errors.New("not welcomed"), err, socket.CloseNow())
	}
	socket.SetReadLimit(wire.MaxMessageBytes)
	return socket, nil
}

func (h *home) converse(ctx context.Context, socket *websocket.Conn, usageEvery time.Duration) {
	ctx, hangUp := context.WithCancel(ctx)
	var speaking sync.WaitGroup
	defer func() { hangUp(); _ = socket.CloseNow(); speaking.Wait(); h.connected.Store(false) }()
	// A failed write closes the socket, which the reader sees.
	send := func(message wire.ToServer) { _ = wsjson.Write(ctx, socket, message) }
	speaking.Go(func() { h.speak(ctx, send, usageEvery) })

	confirmed := map[wire.Section]int64{}
	for {
		var message wire.ToRouter
		if wsjson.Read(ctx, socket, &message) != nil {
			return
		}
		switch {
		case message.UsageAck != nil:
			h.acknowledged.Store(message.UsageAck.Number)
		case message.Command != nil:
			send(wire.ToServer{Result: &wire.Result{ID: message.Command.ID}})
		case message.State != nil:
			devices := message.State.Rules.Devices
			h.paused.Store(len(devices) > 0 && devices[0].Pause != 0)
			for section, revision := range message.State.Revisions {
				if last, ever := confirmed[section]; !ever || last != revision {
					confirmed[section] = revision
					send(wire.ToServer{Confirmation: &wire.Confirmation{Section: section, Revision: revision}})
				}
			}
			h.connected.Store(true)
		}
	}
}

func (h *home) speak(ctx context.Context, send func(wire.ToServer), usageEvery time.Duration) {
	send(wire.ToServer{Status: &routerStatus})
	send(wire.ToServer{Devices: deviceReport})
	if h.batches.Load() > h.acknowledged.Load() {
		send(h.batch())
	}
	heartbeat, usage := time.NewTicker(wire.HeartbeatEvery), time.NewTimer(rand.N(usageEvery))
	for {
		select {
		case <-ctx.Done():
			return
		case <-heartbeat.C:
			send(wire.ToServer{})
		case <-usage.C:
			usage.Reset(usageEvery)
			switch {
			case h.batches.Load() > h.acknowledged.Load():
				send(h.batch())
			case h.quiet.Load():
				h.idle.Store(true)
			default:
				h.batches.Add(1)
				send(h.batch())
			}
		}
	}
}

func (h *home) batch() wire.ToServer {
	batch := &wire.UsageBatch{Series: "drill", Number: h.batches.Load()}
	at := time.Now().Truncate(wire.UsageBucketSeconds * time.Second).Unix()
	for _, device := range deviceReport.Devices {
		batch.Entries = append(batch.Entries, wire.UsageEntry{MAC: device.MAC, At: at, Rx: bytesPerEntry, Tx: 100, Ads: 1})
	}
	return wire.ToServer{Usage: batch}
}
