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

	"porchlight/server/internal/agent"
	"porchlight/server/internal/agent/linux"
	"porchlight/server/internal/agent/setup"
	"porchlight/server/internal/agent/sim"
)

type runCommand struct {
	Server       string `required:"" placeholder:"URL" help:"The Porchlight server's public address."`
	EnrolmentKey string `placeholder:"KEY" help:"The server's enrolment key. Needed until the router has connected once."`
	StateDir     string `default:"/var/lib/porchlight-agent" help:"Where the router's key and last rules are kept."`
	SetupListen  string `default:":8321" help:"Where the set-up page listens. It answers the home network only."`
	System       string `default:"linux" enum:"linux,sim" help:"What kind of router this is: ${enum}."`

	Gateway gatewayFlags `embed:"" group:"Linux and OpenWrt"`
	Sim     simFlags     `embed:"" prefix:"sim-" group:"Simulator"`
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
	if err := c.serve(ctx); !errors.Is(err, agent.ErrRestart) {
		return err
	}
	return syscall.Exec(program, os.Args, os.Environ())
}

func (c *runCommand) serve(ctx context.Context) error {
	level := new(slog.LevelVar)
	log := slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: level}))
	listener, err := net.Listen("tcp", c.SetupListen)
	if err != nil {
		return fmt.Errorf("the set-up page cannot listen; choose another --setup-listen: %w", err)
	}
	defer listener.Close()
	system, err := c.newSystem(listener.Addr().(*net.TCPAddr).Port)
	if err != nil {
		return err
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
	if simulator, ok := system.(*sim.System); ok {
		pages.Handle("/sim/", simulator.Controls(router))
	}
	server := &http.Server{Handler: setup.LANOnly(system, pages), ReadTimeout: 10 * time.Second, MaxHeaderBytes: 16 << 10}
	defer server.Close()
	go func() { _ = server.Serve(listener) }()
	log.Info("the set-up page is listening", "url", "http://"+listener.Addr().String(), "version", version)

	return router.Run(ctx)
}

func (c *runCommand) newSystem(setupPort int) (agent.System, error) {
	if c.System == "sim" {
		return sim.New(sim.Config{MAC: c.Sim.MAC, NoRadios: c.Sim.NoRadios, RebootTime: c.Sim.RebootTime}), nil
	}
	return linux.New(c.Gateway.options(setupPort))
}
