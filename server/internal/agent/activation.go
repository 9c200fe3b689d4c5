package agent

import (
	"sync"
	"time"

	"porchlight/server/internal/wire"
)

// activation tracks the code that claims this router.
type activation struct {
	now func() time.Time

	mu      sync.Mutex
	claimed bool
	// wantedUntil is when the code should die. A reconnection does not move it.
	wantedUntil time.Time
	asked       bool
	code        string
	liveUntil   time.Time
}

// RequestCode keeps an unclaimed router's activation code live for wire.CodeLife from now.
func (a *Agent) RequestCode() {
	a.activation.mu.Lock()
	a.activation.renew()
	a.activation.mu.Unlock()
	a.news.raise()
}

// ActivationCode is the live code, or empty if there is none.
func (a *Agent) ActivationCode() string {
	a.activation.mu.Lock()
	defer a.activation.mu.Unlock()
	if a.activation.now().Before(a.activation.liveUntil) {
		return a.activation.code
	}
	return ""
}

// Claimed reports whether the router had an owner when the server last spoke.
func (a *Agent) Claimed() bool {
	a.activation.mu.Lock()
	defer a.activation.mu.Unlock()
	return a.activation.claimed
}

func (c *activation) renew() {
	c.wantedUntil, c.asked = c.now().Add(wire.CodeLife), false
}

func (c *activation) observe(claimed, newConnection bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case claimed:
		c.code = ""
	case c.claimed:
		c.renew()
	case newConnection:
		c.asked = false
	}
	c.claimed = claimed
}

// takeRequest returns the request that is due, if any.
func (c *activation) takeRequest() *wire.CodeRequest {
	c.mu.Lock()
	defer c.mu.Unlock()
	left := c.wantedUntil.Sub(c.now()).Round(time.Second)
	if c.claimed || c.asked || left <= 0 {
		return nil
	}
	c.asked = true
	return &wire.CodeRequest{Seconds: int64(min(left, wire.CodeLife) / time.Second)}
}

// receive reports whether the code is a new one.
func (c *activation) receive(answer wire.Activation) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	fresh := answer.Code != "" && answer.Code != c.code
	c.code, c.liveUntil = answer.Code, c.now().Add(time.Duration(answer.Seconds)*time.Second)
	return fresh
}
