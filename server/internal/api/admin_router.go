package api

import (
	"context"
	"fmt"

	"porchlight/server/internal/admin"
	"porchlight/server/internal/routers"
	"porchlight/server/internal/wire"
)

// AdminAdapterRequest names a customer's router.
type AdminAdapterRequest struct {
	Adapter string `json:"adapter"`
}

// AdminIDRequest names what a call acts on.
type AdminIDRequest struct {
	ID string `json:"id"`
}

// EchoRequest sends a router a command.
type EchoRequest struct {
	Adapter string         `json:"adapter"`
	Message map[string]any `json:"message" doc:"One of the protocol's commands, such as {\"kind\": \"call-home\"}."`
}

// EchoReply is what the router answered.
type EchoReply struct {
	Result string `json:"result"`
	Answer string `json:"answer"`
}

// AdminStateRequest switches a router's detailed log.
type AdminStateRequest struct {
	Adapter string `json:"adapter"`
	Name    string `json:"state_name" enum:"admin_log_state"`
	State   bool   `json:"state"`
}

// StateRequest changes a named state.
type StateRequest struct {
	ID    string `json:"id" doc:"A router, a profile or a device."`
	Name  string `json:"state_name"`
	State any    `json:"state" doc:"Null resets it. A masked secret that is sent back keeps its value."`
}

// StateOutcome says whether the router has confirmed a change.
type StateOutcome struct {
	Result routers.Outcome `json:"result" enum:"done,waiting"`
}

// StateReply is a named state as the router has confirmed it.
type StateReply struct {
	StateOutcome
	Since int64 `json:"since"`
	State any   `json:"state"`
}

func (a *API) adminRouterRoutes() {
	command := func(name, summary string, kind wire.CommandKind) {
		adminPost(a, name, summary, func(ctx context.Context, act *admin.Act, in AdminAdapterRequest) (Result, error) {
			return acknowledge(a.Admin.Command(ctx, act, in.Adapter, kind))
		})
	}
	command("callhome", "Have a router call home", wire.CommandCallHome)
	command("reboot", "Reboot a router", wire.CommandReboot)
	command("restart", "Restart a router's service", wire.CommandRestart)

	adminPost(a, "echo", "Send a router a raw message",
		func(ctx context.Context, act *admin.Act, in EchoRequest) (EchoReply, error) {
			result, err := a.Admin.SendRaw(ctx, act, in.Adapter, in.Message)
			reply := EchoReply{Result: "ok", Answer: "done"}
			if speed := result.Speed; speed != nil {
				reply.Answer = fmt.Sprintf("%.0f Mbit/s down, %.0f Mbit/s up, %.0f ms", speed.DownloadMbps, speed.UploadMbps, speed.PingMillis)
			}
			return reply, err
		})

	adminPost(a, "adminstate", "Switch a router's logging",
		func(ctx context.Context, act *admin.Act, in AdminStateRequest) (StateOutcome, error) {
			change, err := a.Admin.SetLogging(ctx, act, in.Adapter, in.State)
			return StateOutcome{change.Outcome}, err
		})

	adminPost(a, "state", "Change a state",
		func(ctx context.Context, act *admin.Act, in StateRequest) (StateReply, error) {
			change, state, err := a.Admin.SetState(ctx, act, in.ID, in.Name, in.State)
			return StateReply{StateOutcome{change.Outcome}, state.Since, state.Value}, err
		})

	adminPost(a, "deletedevices", "Delete all of a router's devices",
		func(ctx context.Context, act *admin.Act, in AdminAdapterRequest) (Result, error) {
			return acknowledge(a.Admin.DeleteDevices(ctx, act, in.Adapter))
		})

	adminPost(a, "deleteprofiles", "Delete a profile or a device",
		func(ctx context.Context, act *admin.Act, in AdminIDRequest) (Result, error) {
			return acknowledge(a.Admin.DeleteMember(ctx, act, in.ID))
		})

	adminPost(a, "deleteadapter", "Delete a router",
		func(ctx context.Context, act *admin.Act, in AdminAdapterRequest) (Result, error) {
			return acknowledge(a.Admin.DeleteRouter(ctx, act, in.Adapter))
		})
}
