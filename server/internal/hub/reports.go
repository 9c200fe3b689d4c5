package hub

import (
	"time"

	"porchlight/server/internal/wire"
)

// usageSpacing is the mean time between the usage batches of all of a node's routers. A home's own
// server hears every minute, and one with 10,000 routers hears from each every five.
const usageSpacing = 30 * time.Millisecond

// UsageRest is how long a router is asked to wait between batches, on a node with so many routers.
func UsageRest(routers int) time.Duration { return time.Duration(routers) * usageSpacing }

func (c *connection) handle(message *wire.ToServer) error {
	switch {
	case *message == wire.ToServer{}:
		return c.send(&wire.ToRouter{})
	case message.Result != nil:
		if waiting, ok := c.results.LoadAndDelete(message.Result.ID); ok {
			waiting.(chan wire.Result) <- *message.Result
		}
		return nil
	case message.Confirmation != nil:
		return c.confirm(message)
	case message.Usage != nil:
		c.storeUsage(message)
		return nil
	}
	reply, err := c.pass(c.hub.routine, message)
	if reply == nil || err != nil {
		return err
	}
	return c.send(reply)
}

func (c *connection) pass(way lane, message *wire.ToServer) (reply *wire.ToRouter, err error) {
	err = way.run(c.ctx, func() (err error) {
		reply, err = c.hub.backend.Receive(c.ctx, c.link, message)
		return err
	})
	return reply, c.failed("take a router's report", err)
}

// confirm passes on an answer, unless it only repeats what the state was sent with, as all four do
// when a router reconnects.
func (c *connection) confirm(message *wire.ToServer) error {
	answer := message.Confirmation
	if revision, settled := c.settled.LoadAndDelete(answer.Section); settled && revision == answer.Revision && answer.Error == "" {
		return nil
	}
	if _, err := c.pass(c.hub.prompt, message); err != nil {
		return err
	}
	c.hub.publish(answeredSubject(c.link.RouterID), nil)
	return nil
}

// storeUsage works in the background, so that a backlog of usage never holds up a confirmation. An
// agent has one batch in flight, so one that comes meanwhile is a repeat.
func (c *connection) storeUsage(message *wire.ToServer) {
	if c.storingUsage.Swap(true) {
		return
	}
	c.hub.spawn(func() {
		reply, err := c.pass(c.hub.bulk, message)
		c.storingUsage.Store(false)
		// With no acknowledgement the router keeps the batch, and sends it again.
		if err == nil {
			reply.UsageAck.RestSeconds = int64(UsageRest(c.hub.Count()).Seconds())
			_ = c.send(reply) // A failed write closes the socket, which the reader sees.
		}
	})
}
