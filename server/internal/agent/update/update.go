// Package update keeps the agent at the newest signed release of its channel.
//
// A release is downloaded beside the installed program and then put on trial: the old agent stops
// working, runs the new one as its child, and replaces itself only once the child has stayed
// connected to the server. Until then the installed file is untouched, so a crash, a hang or a power
// cut all end in the old agent. What the two say to each other is part of the protocol: see trial.go.
package update

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"sync"
	"time"

	"porchlight/server/internal/agent"
	"porchlight/server/internal/wire"
)

const (
	checkEvery = 6 * time.Hour
	// askAgainAfter is the wait after a check that the network or the server failed.
	askAgainAfter = 5 * time.Minute
)

var errNoKey = errors.New("this router was installed without a release key, so it does not update itself")

// Options configures self-update.
type Options struct {
	// Program is the installed agent's path.
	Program string
	// Key checks releases. Without one, nothing is installed.
	Key wire.ReleaseKey
	// Settle is how long a new agent must keep running after it connects. TrialLimit is how long it has
	// for both.
	Settle, TrialLimit time.Duration
}

// System adds self-update to another System.
type System struct {
	agent.System
	options Options
	host    *agent.Host
	working sync.WaitGroup
	// checks carries requests to check now. Each may bring a place for the outcome.
	checks chan chan<- error
	// replacing is the old agent's version while this one is on trial.
	replacing string

	mu      sync.Mutex
	channel string
	// percent is -1 while nothing is being installed.
	percent int
	problem string
	// staged is the release that waits for its trial.
	staged *wire.Release
}

// New returns an updater, which does nothing until it wraps a System and that is started.
func New(options Options) *System {
	return &System{options: options, percent: -1, checks: make(chan chan<- error, 1), replacing: os.Getenv(trialVariable)}
}

// Wrap returns a System that updates the agent, and leaves all else to inner.
func (s *System) Wrap(inner agent.System) agent.System {
	s.System = inner
	return s
}

// Start implements agent.System.
func (s *System) Start(ctx context.Context, host *agent.Host) error {
	s.host = host
	if err := s.System.Start(ctx, host); err != nil {
		return err
	}
	if s.replacing != "" {
		s.working.Go(func() { s.proveSelf(ctx) })
	} else if s.options.Key != nil {
		_ = os.Remove(s.stagedPath()) // There is one only after a power cut.
		s.setProblem(s.lastFailure().explain(host.Version))
		s.working.Go(func() { s.keepCurrent(ctx) })
	}
	return nil
}

// Stop implements agent.System.
func (s *System) Stop() {
	s.working.Wait()
	s.System.Stop()
}

// ApplySystem looks for a release as soon as the channel changes.
func (s *System) ApplySystem(ctx context.Context, settings wire.System) error {
	s.mu.Lock()
	changed := s.channel != settings.Channel
	s.channel = settings.Channel
	s.mu.Unlock()
	if changed {
		select {
		case s.checks <- nil:
		default:
		}
	}
	return s.System.ApplySystem(ctx, settings)
}

// Do answers a check for updates once it knows whether there is one; Status tells the rest.
func (s *System) Do(ctx context.Context, command wire.Command) (*wire.Speed, error) {
	switch {
	case command.Kind != wire.CommandCheckUpdate:
		return s.System.Do(ctx, command)
	case s.options.Key == nil:
		return nil, errNoKey
	case s.Status().Firmware.OS.Updating:
		return nil, nil
	}
	outcome := make(chan error, 1)
	for checks := s.checks; ; checks = nil {
		select {
		case checks <- outcome:
		case err := <-outcome:
			return nil, err
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

// Status adds the progress of an update, and why the last one failed.
func (s *System) Status() wire.Status {
	status := s.System.Status()
	s.mu.Lock()
	defer s.mu.Unlock()
	status.Firmware.Recovery.Version = cmp.Or(s.replacing, s.host.Version)
	if s.replacing != "" {
		status.Firmware.OS.Updating, status.Firmware.OS.Percent = true, 100
	} else if s.percent >= 0 {
		status.Firmware.OS.Updating, status.Firmware.OS.Percent = true, s.percent
	}
	if s.problem != "" {
		status.Notices = append(slices.Clip(status.Notices), s.problem)
	}
	return status
}

func (s *System) keepCurrent(ctx context.Context) {
	var due <-chan time.Time
	for {
		var asker chan<- error
		select {
		case <-ctx.Done():
			return
		case <-due:
		case asker = <-s.checks:
		}
		if s.host.AwaitServer(ctx) != nil {
			return
		}
		release, err := s.findNewer(ctx)
		if asker != nil {
			asker <- err
		} else if release != nil && s.lastFailure().holdsBack(release, s.host.Now()) {
			release = nil
		}
		if release != nil {
			if err = s.stage(ctx, release); err == nil {
				s.host.Restart()
				return
			}
			s.setProgress(-1)
			s.setProblem(agent.Sentence(fmt.Errorf("version %s could not be installed: %w", release.Version, err)))
		}
		wait := checkEvery
		if err != nil && ctx.Err() == nil {
			s.host.Log.Warn("could not update the agent", "error", err)
			if release == nil {
				wait = askAgainAfter
			}
		}
		// The jitter spreads a release over the fleet, and its downloads over time.
		due = time.After(wait/2 + rand.N(wait))
	}
}

func (s *System) setProgress(percent int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.percent != percent {
		s.percent = percent
		s.host.Changed()
	}
}

func (s *System) setProblem(sentence string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.problem = sentence
	s.host.Changed()
}
