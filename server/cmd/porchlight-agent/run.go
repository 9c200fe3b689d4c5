package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"syscall"
	"time"

	"github.com/alecthomas/kong"

	"porchlight/server/internal/agent"
	"porchlight/server/internal/agent/linux"
	"porchlight/server/internal/agent/openwrt"
	"porchlight/server/internal/agent/setup"
	"porchlight/server/internal/agent/sim"
	"porchlight/server/internal/agent/update"
	"porchlight/server/internal/wire"
)

// routerFlags are those that install passes on to run.
type routerFlags struct {
	Server       string `required:"" placeholder:"URL" help:"The Porchlight server's public address."`
	EnrolmentKey string `placeholder:"KEY" help:"The server's enrolment key. Needed until the router has connected once."`
	ReleaseKey   string `placeholder:"KEY" help:"The public key that updates must be signed with. Without it, the agent does not update itself."`
	SetupListen  string `default:":8321" help:"Where the set-up page listens. It answers the home network only."`

	Gateway gatewayFlags `embed:"" group:"Linux and OpenWrt"`
}

type runCommand struct {
	routerFlags
	Config   kong.ConfigFlag `placeholder:"FILE" help:"A JSON file of flags, as install writes."`
	StateDir string          `default:"${state_dir}" help:"Where the router's key and last rules are kept."`
	System   string          `default:"${system}" enum:"linux,openwrt,sim" help:"What kind of router this is: ${enum}."`

	UpdateSettle time.Duration `default:"30s" help:"How long a new version must run, once connected, before it is kept."`
	UpdateLimit  time.Duration `default:"5m" help:"How long a new version has to pass before the old one comes back."`

	Sim simFlags `embed:"" prefix:"sim-" group:"Simulator"`
}

type simFlags struct {
	MAC        string        `name:"mac" help:"The simulated router's MAC address."`
	NoRadios   bool          `help:"Simulate a wired gateway."`
	RebootTime time.Duration `default:"2s" help:"How long a simulated reboot takes."`
}

func (c *runCommand) Run(ctx context.Context) error {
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
	if c.System == "sim" {
		return sim.New(sim.Config{MAC: c.Sim.MAC, NoRadios: c.Sim.NoRadios, RebootTime: c.Sim.RebootTime}), nil
	}
	if c.System == "openwrt" {
		return openwrt.New(ctx, c.Gateway.options(setupPort))
	}
	return linux.New(c.Gateway.options(setupPort))
}
