package linux

import (
	"context"
	"errors"
	"fmt"
	"os/exec"

	"porchlight/server/internal/agent/linux/tunnel"
	"porchlight/server/internal/wire"
)

// Do implements agent.System.
func (s *System) Do(ctx context.Context, command wire.Command) (*wire.Speed, error) {
	switch command.Kind {
	case wire.CommandSpeedTest:
		return s.speedTest(ctx, command.ThroughVPN)
	case wire.CommandRefreshLists:
		return nil, s.refreshLists(ctx)
	case wire.CommandRestart:
		s.host.Restart()
		return nil, nil
	case wire.CommandReboot:
		// The init system stops the agent in good order, which saves the usage.
		return nil, exec.CommandContext(ctx, s.options.RebootCommand).Run()
	default:
		return nil, fmt.Errorf("this router does not know the command %q", command.Kind)
	}
}

func (s *System) speedTest(ctx context.Context, throughVPN bool) (*wire.Speed, error) {
	if !s.testingSpeed.TryLock() {
		return nil, errors.New("a speed test is already running")
	}
	defer s.testingSpeed.Unlock()
	if !throughVPN {
		return s.host.MeasureSpeed(ctx, s.Dial)
	}
	if s.Status().VPN.State != wire.TunnelUp {
		return nil, errors.New("the VPN is not connected")
	}
	dialer := tunnel.Dialer()
	dialer.Resolver = s.resolver()
	return s.host.MeasureSpeed(ctx, dialer.DialContext)
}
