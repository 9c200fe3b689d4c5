// Package agent keeps a router doing what the server wants, and goes on doing it while the server
// is away. It holds the connection, the last good state and the calendar; a System does the rest.
package agent

import (
	"context"
	"crypto/ed25519"
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"strings"
	"sync"
	"time"
)

// ErrRestart is what Run returns when the program should be started afresh.
var ErrRestart = errors.New("the agent was asked to restart")

// Config is what an Agent needs. Now, Log and LogLevel are optional.
type Config struct {
	ServerURL    string
	EnrolmentKey string
	StateDir     string
	Version      string
	System       System
	Now          func() time.Time
	Log          *slog.Logger
	// LogLevel is lowered while the server asks for debug logging.
	LogLevel *slog.LevelVar
}

// Agent is one router's agent.
type Agent struct {
	config     Config
	key        ed25519.PrivateKey
	server     *serverLink
	activation activation
	// news wakes the connection when there may be something to send.
	news signal
}

// New prepares an Agent, and makes the router's key pair on first boot.
func New(config Config) (*Agent, error) {
	config.EnrolmentKey = strings.TrimSpace(config.EnrolmentKey)
	address, err := url.Parse(strings.TrimSpace(config.ServerURL))
	if err != nil || address.Host == "" || (address.Scheme != "http" && address.Scheme != "https") {
		return nil, fmt.Errorf("the server's address must look like https://porchlight.example, not %q", config.ServerURL)
	}
	if config.Now == nil {
		config.Now = time.Now
	}
	if config.Log == nil {
		config.Log = slog.New(slog.DiscardHandler)
	}
	if config.LogLevel == nil {
		config.LogLevel = new(slog.LevelVar)
	}
	key, err := loadOrCreateKey(config.StateDir)
	if err != nil {
		return nil, err
	}
	return &Agent{
		config:     config,
		key:        key,
		server:     newServerLink(address),
		activation: activation{now: config.Now},
		news:       newSignal(),
	}, nil
}

// Run works until ctx ends, and then returns nil. It leaves the rules in force.
func (a *Agent) Run(ctx context.Context) error {
	for {
		err := a.boot(ctx)
		if ctx.Err() != nil {
			return nil //nolint:nilerr // Whatever failed, failed because it was stopped.
		}
		if !errors.Is(err, errStartOver) {
			return err
		}
	}
}

// boot is one life of the agent, from what is on disk to the next stop.
func (a *Agent) boot(parent context.Context) error {
	ctx, end := context.WithCancelCause(parent)
	defer end(nil)
	system, log := a.config.System, a.config.Log

	saved := openSavedState(a.config.StateDir, log)
	clock := newClock(a.config.Now, saved.savedAt())
	host := newHost(a, clock, end)
	if err := system.Start(ctx, host); err != nil {
		return err
	}
	a.RequestCode()

	reconciler := newReconciler(host, saved)
	reconciler.restore(ctx)
	ledger := openLedger(host)

	var workers sync.WaitGroup
	workers.Go(func() { reconciler.run(ctx) })
	workers.Go(func() { ledger.run(ctx) })
	workers.Go(func() { stayConnected(ctx, host, reconciler, ledger) })
	workers.Wait()

	system.Stop()
	ledger.collect()
	ledger.save()
	return context.Cause(ctx)
}

// RouterID is the server's name for this router, or empty until it has been welcomed.
func (a *Agent) RouterID() string { return a.server.lastWelcome().RouterID }

// Connected reports whether the agent is talking to the server.
func (a *Agent) Connected() bool { return a.server.connected() }

// signal is a wake-up call that is never lost and never piles up.
type signal chan struct{}

func newSignal() signal { return make(signal, 1) }

func (s signal) raise() {
	select {
	case s <- struct{}{}:
	default:
	}
}
