package sim

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"net"
	"strings"
	"time"

	"porchlight/server/internal/wire"
)

const speedTestTime = 400 * time.Millisecond

// connection can be cut when the router goes offline.
type connection struct {
	net.Conn
	system *System
}

func (c *connection) Close() error {
	c.system.mu.Lock()
	delete(c.system.connections, c)
	c.system.mu.Unlock()
	return c.Conn.Close()
}

// Dial fails while the router is offline.
func (s *System) Dial(ctx context.Context, network, address string) (net.Conn, error) {
	errOffline := errors.New("the simulated router is offline")
	s.mu.Lock()
	offline := s.offline
	s.mu.Unlock()
	if offline {
		return nil, errOffline
	}
	conn, err := new(net.Dialer).DialContext(ctx, network, address)
	if err != nil {
		return nil, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.offline {
		return nil, errors.Join(errOffline, conn.Close())
	}
	tracked := &connection{Conn: conn, system: s}
	s.connections[tracked] = true
	return tracked, nil
}

// SetOffline cuts the router off from the server, or lets it back. Its rules go on working.
func (s *System) SetOffline(offline bool) {
	s.change(func() {
		s.offline = offline
		if offline {
			for conn := range s.connections {
				_ = conn.Conn.Close()
			}
		} else if s.host != nil {
			s.host.NetworkUp()
		}
	})
}

// FailTunnel keeps any tunnel down for the reason given. An empty reason heals it.
func (s *System) FailTunnel(reason string) {
	s.change(func() {
		s.countTraffic()
		s.tunnelFault = reason
	})
}

func (s *System) tunnel() wire.VPNStatus {
	vpn := s.applied.VPN
	if !vpn.Enabled {
		return wire.VPNStatus{}
	}
	status := wire.VPNStatus{State: wire.TunnelUp, Provider: vpn.Provider, IPv4: "10.8.0.2"}
	switch {
	case vpn.WireGuard != nil:
		status.Endpoint = vpn.WireGuard.Endpoint
		for _, prefix := range vpn.WireGuard.Addresses {
			if address, _, _ := strings.Cut(prefix, "/"); !strings.Contains(address, ":") {
				status.IPv4 = address
			}
		}
	case vpn.OpenVPN != nil:
		for line := range strings.Lines(vpn.OpenVPN.Config) {
			if words := strings.Fields(line); len(words) > 1 && words[0] == "remote" && status.Endpoint == "" {
				status.Endpoint = strings.Trim(words[1], `"`)
			}
		}
	default:
		status.State, status.IPv4, status.Error = wire.TunnelDown, "", "No VPN is set up."
	}
	if s.tunnelFault != "" {
		status.State, status.IPv4, status.Error = wire.TunnelDown, "", s.tunnelFault
	}
	return status
}

// speedTest makes up the figures of a good cable line.
func (s *System) speedTest(ctx context.Context, throughVPN bool) (*wire.Speed, error) {
	speed := wire.Speed{DownloadMbps: 310, UploadMbps: 42, PingMillis: 11}
	if throughVPN {
		if s.Status().VPN.State != wire.TunnelUp {
			return nil, errors.New("the VPN is not connected")
		}
		speed = wire.Speed{DownloadMbps: 185, UploadMbps: 36, PingMillis: 27}
	}
	for _, figure := range []*float64{&speed.DownloadMbps, &speed.UploadMbps, &speed.PingMillis} {
		*figure = math.Round(*figure*(9+2*rand.Float64())) / 10
	}
	select {
	case <-time.After(speedTestTime):
		return &speed, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}
