package servertest

import (
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"sync"
	"testing"
	"time"

	"porchlight/server/internal/agent"
	"porchlight/server/internal/agent/sim"
	"porchlight/server/internal/api"
	"porchlight/server/internal/routers"
)

// The devices of a router that is started with none of its own.
var (
	Tablet = sim.Device{MAC: "a4:83:e7:00:00:01", Hostname: "Tablet", IPv4: "192.168.1.11", Connection: "5G"}
	Laptop = sim.Device{MAC: "3c:22:fb:00:00:02", Hostname: "Laptop", IPv4: "192.168.1.12", Connection: "wired"}
)

// Router is a real agent on a simulated System.
type Router struct {
	*sim.System
	Agent *agent.Agent
	ID    string
}

// StartRouter runs an unclaimed router until the test ends, and returns once it shows its code.
func (s *Server) StartRouter(configure ...func(*sim.Config)) *Router {
	s.t.Helper()
	number := s.callers.Add(1)
	config := sim.Config{
		MAC: fmt.Sprintf("02:00:00:00:%02x:%02x", number>>8, number&0xff), Devices: []sim.Device{Tablet, Laptop},
		Now: s.Now, RebootTime: 50 * time.Millisecond,
	}
	for _, change := range configure {
		change(&config)
	}
	router := &Router{System: sim.New(config)}
	router.Agent = must(agent.New(agent.Config{
		ServerURL: s.URL, EnrolmentKey: s.Routers.EnrolmentKey, StateDir: s.t.TempDir(), Version: "1.0.0",
		System: router.System, Now: s.Now, Log: slog.New(slog.DiscardHandler),
	}))(s.t)
	ctx, stop := context.WithCancel(context.Background())
	var run sync.WaitGroup
	run.Go(func() {
		if err := router.Agent.Run(ctx); err != nil && ctx.Err() == nil {
			s.t.Error("the agent stopped:", err)
		}
	})
	s.t.Cleanup(func() { stop(); run.Wait() })
	Eventually(s.t, "an activation code", func() bool { return router.Agent.ActivationCode() != "" })
	router.ID = router.Agent.RouterID()
	return router
}

// Home is an owner with a claimed router.
type Home struct {
	*Client
	Router *Router
}

// NewHome returns a new owner with a router in New York, once its devices are listed.
func (s *Server) NewHome(configure ...func(*sim.Config)) *Home {
	s.t.Helper()
	return s.Owner().Claim(s.StartRouter(configure...))
}

// Claim activates a router, and waits until it has confirmed everything.
func (c *Client) Claim(router *Router) *Home {
	c.t.Helper()
	c.Get("/v2/adapter/find?code=" + router.Agent.ActivationCode()).OK()
	c.Post("/v1/adapter/claim", JSON{"id": router.ID, "timezone": "America/New_York"}).OK()
	home := &Home{Client: c, Router: router}
	home.WaitForSync()
	return home
}

// Adapter returns the router as the app sees it.
func (h *Home) Adapter() api.Adapter {
	h.t.Helper()
	return As[[]api.Adapter](h.Get("/v2/adapter/list?id=" + h.Router.ID))[0]
}

// Devices returns the router's devices.
func (h *Home) Devices() []api.Device {
	h.t.Helper()
	return As[[]api.Device](h.Get("/v1/device/list?id=" + h.Router.ID))
}

// Device returns the device with a MAC, once it is listed.
func (h *Home) Device(mac string) (found api.Device) {
	h.t.Helper()
	Eventually(h.t, "the device "+mac, func() bool {
		for _, found = range h.Devices() {
			if found.MAC == mac {
				return true
			}
		}
		return false
	})
	return found
}

// Change makes a write that must succeed, and waits until the router has carried it out.
func (c *Client) Change(path string, body any) api.Change {
	c.t.Helper()
	change := c.Settle(As[api.Change](c.Post(path, body)))
	if change.Status != routers.Done {
		c.t.Fatalf("%s ended as %+v", path, change)
	}
	return change
}

// Rejection makes a write that the router must reject, and returns what the owner is told, whether
// that comes with the reply or after it.
func (c *Client) Rejection(path string, body any) string {
	c.t.Helper()
	reply := c.Post(path, body)
	if reply.Status == http.StatusConflict {
		return string(reply.Body)
	}
	change := c.Settle(As[api.Change](reply))
	if change.Status != routers.Rejected {
		c.t.Fatalf("%s ended as %+v", path, change)
	}
	return change.Reason
}

// Settle waits until a change is done or rejected.
func (c *Client) Settle(change api.Change) api.Change {
	c.t.Helper()
	Eventually(c.t, "the router's answer", func() bool {
		if change.Status == routers.Waiting {
			change = As[api.Change](c.Get(
				fmt.Sprintf("/v1/adapter/change?id=%s&section=%s&pending=%d", change.Adapter, change.Section, change.Pending)))
		}
		return change.Status != routers.Waiting
	})
	return change
}

// WaitForSync waits until the router has answered every change.
func (h *Home) WaitForSync() {
	h.t.Helper()
	Eventually(h.t, "the router to catch up", func() bool {
		sync := h.Adapter().Sync
		return !sync.Rules.Waiting && !sync.WiFi.Waiting && !sync.VPN.Waiting && !sync.System.Waiting
	})
}

// SetOnline cuts or restores the router's connection, and waits until the API shows it.
func (h *Home) SetOnline(online bool) {
	h.t.Helper()
	h.Router.SetOffline(!online)
	Eventually(h.t, "the router's presence", func() bool { return h.Adapter().Services.Online.State == online })
}

// In returns the same home for a subtest.
func (h *Home) In(t testing.TB) *Home { return &Home{Client: h.Client.In(t), Router: h.Router} }
