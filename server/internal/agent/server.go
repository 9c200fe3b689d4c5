package agent

import (
	"context"
	"crypto/tls"
	"errors"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"porchlight/server/internal/wire"
)

// serverLink is where the server is, and whether it is listening to this router.
type serverLink struct {
	base string

	mu      sync.Mutex
	welcome wire.Welcome
	// up is closed while the agent is connected.
	up chan struct{}
}

func newServerLink(address *url.URL) *serverLink {
	return &serverLink{base: strings.TrimRight(address.String(), "/"), up: make(chan struct{})}
}

func (s *serverLink) url(path string) string { return s.base + path }

func (s *serverLink) welcomed(welcome wire.Welcome) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.welcome = welcome
	close(s.up)
}

func (s *serverLink) lost() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.up = make(chan struct{})
}

func (s *serverLink) lastWelcome() wire.Welcome {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.welcome
}

func (s *serverLink) whenUp() <-chan struct{} {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.up
}

func (s *serverLink) connected() bool {
	select {
	case <-s.whenUp():
		return true
	default:
		return false
	}
}

func (s *serverLink) await(ctx context.Context) error {
	select {
	case <-s.whenUp():
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// serverTrust lets a router whose clock is months behind verify a certificate issued last week.
// Time is only ever taken to be later than the clock says, so an expired certificate stays expired.
type serverTrust struct {
	clock *clock
	// issued is the epoch second from which the last certificate that failed was valid.
	issued atomic.Int64
}

func (t *serverTrust) tlsConfig() *tls.Config {
	return &tls.Config{Time: func() time.Time {
		return time.Unix(max(t.clock.now().Unix(), t.issued.Load()), 0)
	}}
}

func (t *serverTrust) learnFrom(err error) {
	if failure, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		var issued int64
		for _, certificate := range failure.UnverifiedCertificates {
			issued = max(issued, certificate.NotBefore.Unix())
		}
		t.issued.Store(issued)
	}
}
