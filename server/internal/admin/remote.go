package admin

import (
	"bytes"
	"context"
	"encoding/json"
	"slices"
	"time"

	"porchlight/server/internal/fault"
	"porchlight/server/internal/routers"
	"porchlight/server/internal/settings"
	"porchlight/server/internal/store"
	"porchlight/server/internal/wire"
)

const (
	commandWait   = 15 * time.Second
	speedTestWait = 50 * time.Second
)

var commandKinds = []wire.CommandKind{
	wire.CommandCallHome, wire.CommandReboot, wire.CommandRestart,
	wire.CommandSpeedTest, wire.CommandRefreshLists, wire.CommandCheckUpdate,
}

// target returns a claimed router, and names it and its owner in the act.
func (s *Service) target(ctx context.Context, act *Act, id string) (*store.Router, error) {
	router, err := store.One[store.Router](s.DB.Read(ctx).Where("id = ? AND account_id IS NOT NULL", id), fault.NoSuchRouter)
	if err != nil {
		return nil, err
	}
	owner, err := s.Accounts.Get(ctx, *router.AccountID)
	if err != nil {
		return nil, err
	}
	act.concerns(owner)
	act.Note("router %s (%s)", router.Name, router.MAC)
	return router, nil
}

// Command has an online router do something.
func (s *Service) Command(ctx context.Context, act *Act, routerID string, kind wire.CommandKind) error {
	router, err := s.target(ctx, act, routerID)
	if err == nil {
		_, err = s.Routers.Command(ctx, router, wire.Command{Kind: kind}, commandWait)
	}
	return err
}

// SendRaw sends a router a command that an admin wrote in JSON. Only the protocol's own pass.
func (s *Service) SendRaw(ctx context.Context, act *Act, routerID string, message map[string]any) (wire.Result, error) {
	router, err := s.target(ctx, act, routerID)
	if err != nil {
		return wire.Result{}, err
	}
	command, err := parseCommand(message)
	if err != nil {
		return wire.Result{}, err
	}
	act.Note("%s", command.Kind)
	if command.Kind == wire.CommandSpeedTest {
		return s.Routers.Command(ctx, router, command, speedTestWait)
	}
	return s.Routers.Command(ctx, router, command, commandWait)
}

func parseCommand(message map[string]any) (command wire.Command, err error) {
	text, err := json.Marshal(message)
	if err != nil {
		return command, err
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&command); err != nil {
		return command, fault.Field("message", "Not a command: %v", err)
	}
	if !slices.Contains(commandKinds, command.Kind) {
		return command, fault.Field("message", `The router obeys only a "kind" out of %v`, commandKinds)
	}
	return command, nil
}

// SetLogging switches a router's detailed log. An offline router follows when it returns.
func (s *Service) SetLogging(ctx context.Context, act *Act, routerID string, on bool) (routers.Change, error) {
	if _, err := s.target(ctx, act, routerID); err != nil {
		return routers.Change{}, err
	}
	act.Note("logging = %t", on)
	return s.Routers.Set(ctx, routerID, routers.DebugLogging.To(settings.TheRouter, on))
}
