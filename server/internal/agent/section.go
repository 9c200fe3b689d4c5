package agent

import (
	"context"
	"reflect"
	"strings"
	"sync"
	"time"
	"unicode"
	"unicode/utf8"

	"porchlight/server/internal/wire"
)

// retryEvery is how often a last good value that failed to apply is tried again.
const retryEvery = 10 * time.Second

type revision[T any] struct {
	number int64
	value  T
}

// section applies one part of the state on a goroutine of its own, so that it waits for no other.
type section[T any] struct {
	owner    *reconciler
	name     wire.Section
	part     func(*wire.State) *T
	validate func(T) error
	apply    func(context.Context, T) error
	// outdated, if set, reports that the same value must be applied again.
	outdated func(T) bool

	wake   signal
	mu     sync.Mutex
	wanted revision[T]

	good    T
	inForce bool
	triedAt time.Time
	// refused is remembered so that a reconnection does not take the radios down a second time.
	refused revision[T]
	reason  string
}

func newSection[T any](
	owner *reconciler, name wire.Section, part func(*wire.State) *T,
	validate func(T) error, apply func(context.Context, T) error,
) *section[T] {
	saved := owner.saved.state()
	s := &section[T]{owner: owner, name: name, part: part, validate: validate, apply: apply, wake: newSignal()}
	if err := s.check(*part(&saved)); err != nil {
		owner.host.Log.Error("a saved section is not valid; waiting for the server's", "section", name, "error", err)
	} else {
		s.good = *part(&saved)
	}
	return s
}

func (s *section[T]) check(value T) error {
	if s.validate == nil {
		return nil
	}
	return s.validate(value)
}

func (s *section[T]) want(state *wire.State, confirmAnyway bool) {
	next := revision[T]{number: state.Revisions[s.name], value: *s.part(state)}
	s.mu.Lock()
	defer s.mu.Unlock()
	if confirmAnyway || !reflect.DeepEqual(next, s.wanted) {
		s.wanted = next
		s.wake.raise()
	}
}

func (s *section[T]) run(ctx context.Context, reviewEvery time.Duration) {
	review := time.NewTicker(reviewEvery)
	defer review.Stop()
	for ctx.Err() == nil {
		if s.needsRestoring() {
			s.restore(ctx)
		}
		select {
		case <-ctx.Done():
		case <-review.C:
		case <-s.wake:
			s.mu.Lock()
			wanted := s.wanted
			s.mu.Unlock()
			if reason := s.adopt(ctx, wanted); ctx.Err() == nil {
				s.owner.confirm(wire.Confirmation{Section: s.name, Revision: wanted.number, Error: reason})
			}
		}
	}
}

func (s *section[T]) needsRestoring() bool {
	if !s.inForce {
		return time.Since(s.triedAt) >= retryEvery
	}
	return s.outdated != nil && s.outdated(s.good)
}

// restore applies the last good value.
func (s *section[T]) restore(ctx context.Context) {
	s.triedAt = time.Now()
	err := s.apply(ctx, s.good)
	s.inForce = err == nil
	if err != nil && ctx.Err() == nil {
		s.owner.host.Log.Error("could not apply the last good settings", "section", s.name, "error", err)
	}
}

// adopt puts a revision in force, or returns why not.
func (s *section[T]) adopt(ctx context.Context, wanted revision[T]) (reason string) {
	if s.inForce && reflect.DeepEqual(wanted.value, s.good) {
		return ""
	}
	if s.inForce && s.reason != "" && reflect.DeepEqual(wanted, s.refused) {
		return s.reason
	}
	host := s.owner.host
	err := s.check(wanted.value)
	if err == nil {
		if err = s.apply(ctx, wanted.value); err != nil && ctx.Err() == nil {
			s.restore(ctx)
		}
	}
	if err != nil {
		host.Log.Warn("refused a change", "section", s.name, "revision", wanted.number, "error", err)
		s.refused, s.reason = wanted, Sentence(err)
		return s.reason
	}
	s.good, s.inForce, s.reason = wanted.value, true, ""
	s.owner.saved.update(host.Now(), func(state *wire.State) { *s.part(state) = wanted.value })
	host.Log.Debug("applied a change", "section", s.name, "revision", wanted.number)
	return ""
}

// Sentence words an error for the owner: a capital letter, and a full stop.
func Sentence(err error) string {
	text := strings.TrimSuffix(strings.TrimSpace(err.Error()), ".") + "."
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[size:]
}
