package routers_test

import (
	"context"
	"crypto/ed25519"
	"strings"
	"testing"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"porchlight/server/internal/servertest"
	"porchlight/server/internal/wire"
)

// greet answers the server's challenge, and returns its reply with the open connection.
func greet(t *testing.T, server *servertest.Server, answer func(wire.Challenge) any) (wire.ToRouter, *websocket.Conn) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), servertest.Patience)
	defer cancel()
	socket, _, err := websocket.Dial(ctx, server.URL+wire.ConnectPath, nil) //nolint:bodyclose // The library closes it.
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = socket.CloseNow() })
	var challenge, reply wire.ToRouter
	if err = wsjson.Read(ctx, socket, &challenge); err == nil {
		err = wsjson.Write(ctx, socket, answer(*challenge.Challenge))
	}
	if err == nil {
		err = wsjson.Read(ctx, socket, &reply)
	}
	if err != nil {
		t.Fatal(err)
	}
	return reply, socket
}

func TestARouterIsItsKey(t *testing.T) {
	server := servertest.Start(t)
	home := server.NewHome()
	_, key, _ := ed25519.GenerateKey(nil)
	var last wire.ToServer
	hello := func(enrolmentKey string) func(wire.Challenge) any {
		return func(challenge wire.Challenge) any {
			last = wire.ToServer{Hello: &wire.Hello{
				Version: wire.Version + 1, EnrolmentKey: enrolmentKey, Hardware: wire.Hardware{MAC: home.Adapter().Hardware.MAC},
			}}
			last.Hello.Sign(key, challenge)
			return JSON{"hello": last.Hello, "from_a_newer_agent": true}
		}
	}

	if reply, _ := greet(t, server, hello("wrong")); reply.Refusal == nil || !strings.Contains(reply.Refusal.Reason, "enrolment key") {
		t.Fatalf("a wrong enrolment key got %+v", reply)
	}
	enrolled, first := greet(t, server, hello(server.Routers.EnrolmentKey))
	if enrolled.Welcome == nil || enrolled.Welcome.RouterID == home.Router.ID {
		t.Fatalf("a new key with a claimed router's MAC got %+v", enrolled)
	}
	if reply, _ := greet(t, server, func(wire.Challenge) any { return last }); reply.Refusal == nil {
		t.Fatalf("a replayed greeting got %+v", reply)
	}
	if again, _ := greet(t, server, hello("")); again.Welcome == nil || again.Welcome.RouterID != enrolled.Welcome.RouterID {
		t.Fatalf("an enrolled router with no enrolment key got %+v", again)
	}

	ctx, cancel := context.WithTimeout(t.Context(), servertest.Patience)
	defer cancel()
	for {
		if _, _, err := first.Read(ctx); err != nil {
			break
		}
	}
	if ctx.Err() != nil {
		t.Error("the router's older connection stayed open")
	}
}
