package agent

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"net"
	"net/http"
	"time"
)

var errStartOver = errors.New("starting over")

// Host is what the agent offers to its System.
type Host struct {
	Log      *slog.Logger
	StateDir string
	// Version is the running agent's.
	Version string

	agent      *Agent
	clock      *clock
	trust      *serverTrust
	client     *http.Client
	end        context.CancelCauseFunc
	networkUp  signal
	usageReady signal
}

func newHost(agent *Agent, clock *clock, end context.CancelCauseFunc) *Host {
	host := &Host{
		Log:        agent.config.Log,
		StateDir:   agent.config.StateDir,
		Version:    agent.config.Version,
		agent:      agent,
		clock:      clock,
		trust:      &serverTrust{clock: clock},
		end:        end,
		networkUp:  newSignal(),
		usageReady: newSignal(),
	}
	host.client = host.ClientVia(agent.config.System.Dial)
	return host
}

// Now is the best known time, which the system's clock may not be.
func (h *Host) Now() time.Time { return h.clock.now() }

// Changed says that the System's status or devices may be different.
func (h *Host) Changed() { h.agent.news.raise() }

// UsageReady has usage taken and sent without waiting for the next round.
func (h *Host) UsageReady() { h.usageReady.raise() }

// NetworkUp cuts short the wait before the next attempt to connect.
func (h *Host) NetworkUp() { h.networkUp.raise() }

// Restart stops the agent in good order, and makes Run return ErrRestart.
func (h *Host) Restart() { h.end(ErrRestart) }

// StartOver stops the agent and starts it again from its disk, within this process.
func (h *Host) StartOver() { h.end(errStartOver) }

// AwaitServer returns nil as soon as the agent is connected.
func (h *Host) AwaitServer(ctx context.Context) error { return h.agent.server.await(ctx) }

// Server returns the server's URL, and the bearer token for its calls under /agent/.
func (h *Host) Server() (url, token string) {
	return h.agent.server.base, h.agent.server.lastWelcome().Token
}

// NewRequest makes an authorised request for a path on the server, which may carry a query.
func (h *Host) NewRequest(ctx context.Context, method, path string, body io.Reader) (*http.Request, error) {
	request, err := http.NewRequestWithContext(ctx, method, h.agent.server.url(path), body)
	if err != nil {
		return nil, err
	}
	request.Header.Set("Authorization", "Bearer "+h.agent.server.lastWelcome().Token)
	return request, nil
}

// Client reaches the server by the WAN.
func (h *Host) Client() *http.Client { return h.client }

// ClientVia reaches the server by another way, such as the tunnel.
func (h *Host) ClientVia(dial func(ctx context.Context, network, address string) (net.Conn, error)) *http.Client {
	return &http.Client{Transport: &http.Transport{
		DialContext:           dial,
		TLSClientConfig:       h.trust.tlsConfig(),
		TLSHandshakeTimeout:   handshakeLimit,
		ResponseHeaderTimeout: time.Minute,
		MaxIdleConnsPerHost:   speedStreams,
		IdleConnTimeout:       10 * time.Second,
	}}
}
