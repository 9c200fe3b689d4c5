package routers

import (
	"context"
	"encoding/json"
	"reflect"

	"porchlight/server/internal/hub"
	"porchlight/server/internal/store"
	"porchlight/server/internal/wire"
)

// The status is read on every poll of the app, so a router may not make it large.
const maxStatusBytes = 16 << 10

// Receive takes one report from a router.
func (s *Service) Receive(ctx context.Context, link hub.Link, message *wire.ToServer) (*wire.ToRouter, error) {
	var reply *wire.ToRouter
	err := s.DB.Write(ctx, func(tx *store.Tx) error {
		router, err := lockLinked(tx, link)
		if err == nil {
			reply, err = s.receive(tx, router, message)
		}
		return err
	})
	return reply, err
}

// Nothing about a home is kept before someone claims its router.
func (s *Service) receive(tx *store.Tx, router *store.Router, message *wire.ToServer) (*wire.ToRouter, error) {
	claimed := router.AccountID != nil
	switch {
	case message.Confirmation != nil:
		return nil, s.confirm(tx, router, message.Confirmation)
	case message.Status != nil:
		return nil, s.recordStatus(tx, router, *message.Status)
	case message.CodeRequest != nil:
		activation, err := s.liveCode(tx, router, message.CodeRequest.Seconds)
		return &wire.ToRouter{Activation: &activation}, err
	case message.Devices != nil && claimed:
		return nil, runHooks(s.On.Devices, func(hook func(*store.Tx, *store.Router, *wire.DeviceReport) error) error {
			return hook(tx, router, message.Devices)
		})
	case message.Usage != nil:
		ack := &wire.ToRouter{UsageAck: &wire.UsageAck{Series: message.Usage.Series, Number: message.Usage.Number}}
		if !claimed {
			return ack, nil
		}
		return ack, runHooks(s.On.Usage, func(hook func(*store.Tx, *store.Router, *wire.UsageBatch) error) error {
			return hook(tx, router, message.Usage)
		})
	}
	return nil, nil
}

func (s *Service) recordStatus(tx *store.Tx, router *store.Router, status wire.Status) error {
	before := router.Status
	if reflect.DeepEqual(before, status) {
		return nil
	}
	if text, err := json.Marshal(status); err != nil || len(text) > maxStatusBytes {
		s.Log.Warn("ignored a router's oversized status", "router", router.ID)
		return err
	}
	router.Status = status
	if err := tx.Select("status").Updates(router).Error; err != nil || router.AccountID == nil {
		return err
	}
	if err := s.noteOwnChange(tx, router, s.nextRevision(router)); err != nil {
		return err
	}
	return runHooks(s.On.Status, func(hook func(*store.Tx, *store.Router, wire.Status) error) error {
		return hook(tx, router, before)
	})
}

func lockLinked(tx *store.Tx, link hub.Link) (*store.Router, error) {
	return store.One[store.Router](
		tx.Locked().Where("id = ? AND connection_id = ?", link.RouterID, link.ConnectionID), hub.ErrSuperseded)
}
