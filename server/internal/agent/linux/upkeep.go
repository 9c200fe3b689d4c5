package linux

import (
	"context"
	"errors"
	"sync"
	"time"

	"porchlight/server/internal/agent/dns"
	"porchlight/server/internal/agent/linux/firewall"
)

const (
	// auditEvery catches what raises no firewall event, such as routing rules lost in a network restart.
	auditEvery = 5 * time.Second
	// settleTime turns a burst of events into one piece of work.
	settleTime = 20 * time.Millisecond
)

// keepUp keeps the kernel as the rules say, whatever devices and other programs do.
func (s *System) keepUp(ctx context.Context, listener *dns.Listener) {
	// Questions wait in the socket until there are rules, so that none is answered unfiltered.
	for !s.booted() {
		if !sleep(ctx, settleTime) {
			listener.Close()
			return
		}
	}
	s.work.Go(func() { s.filter.Serve(ctx, listener) })
	s.work.Go(func() { s.beat(ctx) })

	audit := time.NewTicker(auditEvery)
	defer audit.Stop()
	lastFailure := ""
	for sleep(ctx, settleTime) {
		var err error
		select {
		case <-ctx.Done():
		case <-s.networkChanged:
			err = locked(&s.mu, func() error { return s.enforce(ctx) })
			s.host.Changed()
		case <-s.rulesetChanged:
			err = s.audit(ctx)
		case <-audit.C:
			s.followResolvers()
			err = s.audit(ctx)
		}
		if err != nil && err.Error() != lastFailure {
			lastFailure = err.Error()
			s.host.Log.Error("could not keep the firewall up to date", "error", err)
		}
	}
}

func (s *System) beat(ctx context.Context) {
	for sleep(ctx, firewall.HeartbeatEvery) {
		if err := firewall.Heartbeat(s.options.DNSPort); err != nil {
			s.host.Log.Debug("missed a heartbeat", "error", err)
		}
	}
	if err := firewall.StopHeartbeat(); err != nil {
		s.host.Log.Warn("could not hand DNS back", "error", err)
	}
}

func (s *System) audit(ctx context.Context) error {
	offloaded, offloadErr := firewall.StopOffloading(ctx)
	s.mu.Lock()
	defer s.mu.Unlock()
	if offloaded && offloadErr == nil {
		s.host.Log.Warn("turned flow offloading off")
		s.stoppedOffloading = true
		s.host.Changed()
	}
	repaired, err := s.table.Repair(ctx)
	if repaired {
		s.host.Log.Warn("another program changed the agent's firewall rules; they are back in force")
		err = s.catchDNS()
	}
	if s.vpn.Enabled {
		err = errors.Join(err, firewall.EnsureRouting())
	}
	return errors.Join(offloadErr, err)
}

func locked(mu *sync.Mutex, do func() error) error {
	mu.Lock()
	defer mu.Unlock()
	return do()
}

// sleep reports whether ctx outlasted it.
func sleep(ctx context.Context, duration time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(duration):
		return true
	}
}
