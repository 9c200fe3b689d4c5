package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"syscall"
	"time"

	"porchlight/server/internal/agent"
	"porchlight/server/internal/agent/linux"
	"porchlight/server/internal/agent/openwrt"
	"porchlight/server/internal/agent/setup"
	"porchlight/server/internal/agent/sim"
	"porchlight/server/internal/agent/update"
	"porchlight/server/internal/wire"
)

type runCommand struct {
	routerFlags
	StateDir, System          string
	UpdateSettle, UpdateLimit time.Duration
	Sim                       sim.Config
}

func (c *runCommand) define(flags *flag.FlagSet) {
	c.routerFlags.define(flags)
	system, stateDir := defaults()
	flags.String("config", "", "A JSON `file` of flags, as install writes.")
	flags.StringVar(&c.StateDir, "state-dir", stateDir, "The `directory` in which the router's key and last rules are kept.")
	flags.StringVar(&c.System, "system", system, "What `kind` of router this is: linux, openwrt or sim.")
	flags.DurationVar(&c.UpdateSettle, "update-settle", 30*time.Second, "How long a new version must run, once connected, before it is kept.")
	flags.DurationVar(&c.UpdateLimit, "update-limit", 5*time.Minute, "How long a new version has to pass before the old one comes back.")
	flags.StringVar(&c.Sim.MAC, "sim-mac", "", "The simulated router's `MAC` address.")
	flags.BoolVar(&c.Sim.NoRadios, "sim-no-radios", false, "Simulate a wired gateway.")
	flags.DurationVar(&c.Sim.RebootTime, "sim-reboot-time", 2*time.Second, "How long a simulated reboot takes.")
}

func (c *runCommand) run(ctx context.Context) error {
	if err := c.requireServer(); err != nil {
		return err
	}
	// Read first: after an update has replaced the file, the kernel names the old one.
	program, err := os.Executable()
	if err != nil {
		return err
	}
	key, err := c.releaseKey()
	if err != nil {
		return err
	}
	updater := update.New(update.Options{Program: program, Key: key, Settle: c.UpdateSettle, TrialLimit: c.UpdateLimit})
	if err := c.serve(ctx, updater); !errors.Is(err, agent.ErrRestart) {
		return err
	}
	updater.TryStaged(ctx, os.Args[1:])
	if ctx.Err() != nil {
		return nil //nolint:nilerr // Being stopped is no failure.
	}
	return syscall.Exec(program, os.Args, os.Environ())
}

func (c *runCommand) releaseKey() (wire.ReleaseKey, error) {
	if c.ReleaseKey == "" {
		return nil, nil
	}
	return wire.ParseReleaseKey(c.ReleaseKey)
}

func (c *runCommand) serve(ctx context.Context, updater *update.System) error {
	level := new(slog.LevelVar)
	log := slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: level}))
	listener, err := net.Listen("tcp", c.SetupListen)
	if err != nil {
		return fmt.Errorf("the set-up page cannot listen; choose another --setup-listen: %w", err)
	}
	defer listener.Close()
	system, err := c.newSystem(ctx, listener.Addr().(*net.TCPAddr).Port)
	if err != nil {
		return err
	}
	simulator, simulated := system.(*sim.System)
	// The simulator acts its updates out.
	if !simulated {
		system = updater.Wrap(system)
	}
	router, err := agent.New(agent.Config{
		ServerURL: c.Server, EnrolmentKey: c.EnrolmentKey, StateDir: c.StateDir, Version: version,
		System: system, Log: log, LogLevel: level,
	})
	if err != nil {
		return err
	}

	pages := http.NewServeMux()
	pages.Handle("GET /{$}", setup.Page(router))
	if simulated {
		pages.Handle("/sim/", simulator.Controls(router))
	}
	server := &http.Server{Handler: setup.LANOnly(system, pages), ReadTimeout: 10 * time.Second, MaxHeaderBytes: 16 << 10}
	defer server.Close()
	go func() { _ = server.Serve(listener) }()
	log.Info("the set-up page is listening", "url", "http://"+listener.Addr().String(), "version", version)

	return router.Run(ctx)
}

func (c *runCommand) newSystem(ctx context.Context, setupPort int) (agent.System, error) {
	options, err := c.gatewayOptions(setupPort)
	if err != nil {
		return nil, err
	}
	switch c.System {
	case "sim":
		return sim.New(c.Sim), nil
	case "openwrt":
		return openwrt.New(ctx, options)
	case "linux":
		return linux.New(options)
	default:
		return nil, fmt.Errorf("--system must be linux, openwrt or sim, not %q", c.System)
	}
}
