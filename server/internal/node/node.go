// Package node puts the parts of the server together. One node is a whole server; several share a
// database and a bus.
package node

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"porchlight/server/internal/api"
	"porchlight/server/internal/hub"
	"porchlight/server/internal/jobs"
	"porchlight/server/internal/logging"
	"porchlight/server/internal/notify"
	"porchlight/server/internal/secret"
)

const shutdownGrace = 10 * time.Second

// Node is a server. Open makes its services usable, as a command needs; Start also serves.
type Node struct {
	api.Services
	Config Config
	Keys   *secret.Keyring
	Queue  *jobs.Queue
	Mail   *notify.Mailer
	Bus    *hub.Bus
	// API and the addresses are set by Start.
	MetricsAddress net.Addr
	API            *api.API
	Address        net.Addr

	// loops run from Start until Close.
	loops   []func(context.Context)
	closers []func() error
	failed  chan error
}

// Open connects to the database and the bus, and builds the services. It runs no jobs.
func Open(ctx context.Context, config Config) (*Node, error) {
	if err := config.Check(); err != nil {
		return nil, err
	}
	if config.Now == nil {
		config.Now = time.Now
	}
	if config.Log == nil && config.LogFormat == "json" {
		config.Log = slog.NewJSONHandler(os.Stderr, nil)
	} else if config.Log == nil {
		config.Log = slog.NewTextHandler(os.Stderr, nil)
	}
	config.PublicURL = strings.TrimRight(config.PublicURL, "/")
	n := &Node{Config: config, failed: make(chan error, 2)}
	n.Now, n.Logs = config.Now, logging.New(config.Log, config.LogLevel)
	err := n.connect(ctx)
	if err == nil {
		err = n.buildServices(ctx)
	}
	if err != nil {
		return nil, errors.Join(err, n.Close())
	}
	return n, nil
}

func (n *Node) connect(ctx context.Context) (err error) {
	if err := n.openStorage(ctx); err != nil {
		return err
	}
	if n.Queue, err = jobs.New(ctx, n.DB, n.Logs.API.Logger); err != nil {
		return err
	}
	if n.Bus, err = hub.OpenBus(n.Config.NATSURL); err != nil {
		return err
	}
	n.onClose(func() error { n.Bus.Close(); return nil })
	n.Hub = hub.New(n.Bus, n.Logs.API.Logger)
	return nil
}

// Start opens a node and serves until Close. With no public URL, links use the address listened on.
func Start(ctx context.Context, config Config) (*Node, error) {
	if err := config.Check(); err != nil {
		return nil, err
	}
	// First, so that a second start by mistake stops before it touches the first one's routers.
	listener, err := net.Listen("tcp", config.Listen)
	if err != nil {
		return nil, fmt.Errorf("%w (choose another address with --listen)", err)
	}
	if config.PublicURL == "" {
		config.PublicURL = "http://" + listener.Addr().String()
	}
	n, err := Open(ctx, config)
	if err != nil {
		return nil, errors.Join(err, listener.Close())
	}
	if err = n.startWork(ctx); err == nil {
		err = n.serve(listener)
	}
	if err != nil {
		return nil, errors.Join(err, listener.Close(), n.Close())
	}
	return n, nil
}

func (n *Node) startWork(ctx context.Context) error {
	if err := n.Routers.Join(ctx, n.Config.NATSURL == ""); err != nil {
		return err
	}
	if err := n.Queue.Start(ctx); err != nil {
		return err
	}
	n.onClose(gracefully(n.Queue.Stop))
	if err := n.Hub.Start(n.Routers); err != nil {
		return err
	}
	n.onClose(func() error { n.Hub.Close(); return nil })

	ctx, stop := context.WithCancel(context.WithoutCancel(ctx))
	var running sync.WaitGroup
	for _, loop := range n.loops {
		running.Go(func() { loop(ctx) })
	}
	n.onClose(func() error { stop(); running.Wait(); return nil })
	return nil
}

// Wait serves until ctx ends or the listener fails, and then closes the node.
func (n *Node) Wait(ctx context.Context) error {
	select {
	case <-ctx.Done():
		return n.Close()
	case err := <-n.failed:
		return errors.Join(err, n.Close())
	}
}

// Close finishes the requests in hand and releases everything, in the reverse of its opening.
func (n *Node) Close() error {
	var err error
	for _, release := range slices.Backward(n.closers) {
		err = errors.Join(err, release())
	}
	n.closers = nil
	return err
}

func (n *Node) onClose(release func() error) { n.closers = append(n.closers, release) }

func gracefully(stop func(context.Context) error) func() error {
	return func() error {
		ctx, cancel := context.WithTimeout(context.Background(), shutdownGrace)
		defer cancel()
		return stop(ctx)
	}
}
