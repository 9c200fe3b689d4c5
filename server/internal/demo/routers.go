package demo

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"time"

	"porchlight/server/internal/agent"
	"porchlight/server/internal/agent/sim"
	"porchlight/server/internal/store"
	"porchlight/server/internal/wire"
)

// startRouter runs an agent whose state is kept under a name, and returns its router once online.
func (d *Demo) startRouter(ctx context.Context, name string, system sim.Config) (*agent.Agent, *store.Router, error) {
	system.Now, system.RebootTime = d.Node.Now, 8*time.Second
	running, err := agent.New(agent.Config{
		ServerURL: d.Facts.URL, EnrolmentKey: d.Node.Routers.EnrolmentKey, Version: d.version,
		StateDir: filepath.Join(d.Node.Config.Data, "routers", name), System: sim.New(system), Now: d.Node.Now,
		Log: slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelError})),
	})
	if err != nil {
		return nil, nil, err
	}
	d.agents.Go(func() {
		if err := running.Run(d.agentsCtx); err != nil && d.agentsCtx.Err() == nil {
			d.Node.Logs.API.Error("a simulated router stopped", "name", name, "error", err)
		}
	})
	if err := waitFor(ctx, "the router "+name, running.Connected); err != nil {
		return nil, nil, err
	}
	router, err := store.One[store.Router](d.Node.DB.Read(ctx).Where("id = ?", running.RouterID()), os.ErrNotExist)
	return running, router, err
}

func activationCode(ctx context.Context, running *agent.Agent) (string, error) {
	err := waitFor(ctx, "an activation code", func() bool { return running.ActivationCode() != "" })
	return running.ActivationCode(), err
}

// startSpareRouter returns the code of an unclaimed router. The spares that were claimed in earlier
// runs keep running for their new owners.
func (d *Demo) startSpareRouter(ctx context.Context) (string, error) {
	for number := 1; ; number++ {
		running, router, err := d.startRouter(ctx, fmt.Sprintf("spare-%d", number), sim.Config{
			MAC: fmt.Sprintf("02:50:4c:01:%02x:%02x", number>>8, number&0xff), Devices: spareDevices,
		})
		if err != nil {
			return "", err
		}
		if router.AccountID == nil {
			d.agents.Go(func() { d.keepCodeLive(running) })
			return activationCode(ctx, running)
		}
	}
}

func (d *Demo) keepCodeLive(running *agent.Agent) {
	for {
		select {
		case <-d.agentsCtx.Done():
			return
		case <-time.After(wire.CodeLife / 6):
			running.RequestCode()
		}
	}
}
