package hub

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/nats-io/nats.go"

	"porchlight/server/internal/fault"
	"porchlight/server/internal/store"
	"porchlight/server/internal/wire"
)

// ErrSuperseded is a Backend's error for a link that is no longer its router's: the router has
// connected again, or was removed.
var ErrSuperseded = errors.New("the connection was superseded")

func nodeSubject(nodeID string) string       { return "porchlight.node." + nodeID }
func answeredSubject(routerID string) string { return "porchlight.answered." + routerID }

// request asks the node that holds a connection to do one thing with it.
type request struct {
	ConnectionID string        `json:"connection"`
	Refresh      bool          `json:"refresh,omitempty"`
	HangUp       bool          `json:"hang_up,omitempty"`
	Command      *wire.Command `json:"command,omitempty"`
	Limit        time.Duration `json:"limit,omitempty"`
}

// Refresh has a router sent its desired state. If the request is lost, the periodic check of the
// node that holds the router makes up for it.
func (h *Hub) Refresh(link Link) { h.tell(link, request{Refresh: true}) }

// HangUp ends a connection.
func (h *Hub) HangUp(link Link) { h.tell(link, request{HangUp: true}) }

// Run has a router carry out a command, and waits up to limit for the result.
func (h *Hub) Run(ctx context.Context, link Link, command wire.Command, limit time.Duration) (wire.Result, error) {
	var result wire.Result
	if link.NodeID == "" {
		return result, fault.NeedsOnline
	}
	command.ID = store.NewID()
	body, err := json.Marshal(request{ConnectionID: link.ConnectionID, Command: &command, Limit: limit})
	if err != nil {
		return result, err
	}
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	reply, err := h.bus.RequestWithContext(ctx, nodeSubject(link.NodeID), body)
	if errors.Is(err, nats.ErrNoResponders) {
		return result, fault.NeedsOnline
	}
	if errors.Is(err, context.DeadlineExceeded) || (err == nil && len(reply.Data) == 0) {
		return result, fault.RouterSilent
	}
	if err != nil {
		return result, err
	}
	err = json.Unmarshal(reply.Data, &result)
	return result, err
}

// Await calls settled at once and after each of the router's confirmations, until it returns true
// or limit has passed.
func (h *Hub) Await(ctx context.Context, routerID string, limit time.Duration, settled func() (bool, error)) error {
	answers := make(chan *nats.Msg, 16)
	subscription, err := h.bus.ChanSubscribe(answeredSubject(routerID), answers)
	if err != nil {
		return err
	}
	defer func() { _ = subscription.Unsubscribe() }()
	deadline := time.After(limit)
	for {
		if done, err := settled(); done || err != nil {
			return err
		}
		select {
		case <-answers:
		case <-deadline:
			_, err := settled()
			return err
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (h *Hub) tell(link Link, what request) {
	if link.NodeID != "" {
		what.ConnectionID = link.ConnectionID
		h.publish(nodeSubject(link.NodeID), what)
	}
}

func (h *Hub) publish(subject string, message any) {
	var body []byte
	var err error
	if message != nil {
		body, err = json.Marshal(message)
	}
	if err == nil {
		err = h.bus.Publish(subject, body)
	}
	if err != nil {
		h.log.Warn("could not publish on the bus", "subject", subject, "error", err)
	}
}

// dispatch serves every router of the node, so it never waits on one.
func (h *Hub) dispatch(message *nats.Msg) {
	var what request
	if err := json.Unmarshal(message.Data, &what); err != nil {
		h.log.Warn("ignored a malformed request on the bus", "error", err)
		return
	}
	conn := h.find(what.ConnectionID)
	switch {
	case conn == nil && message.Reply != "":
		h.publish(message.Reply, nil)
	case conn == nil:
	case what.Refresh:
		conn.refresh()
	case what.HangUp:
		conn.hangUp()
	case what.Command != nil:
		h.spawn(func() {
			if result, answered := conn.run(*what.Command, what.Limit); answered {
				h.publish(message.Reply, result)
			} else {
				h.publish(message.Reply, nil)
			}
		})
	}
}
