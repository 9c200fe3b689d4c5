package agent

import (
	"sync"
	"time"
)

// clockTolerance is how far the system's clock may be from the server's and still be believed.
const clockTolerance = 30 * time.Second

// clock tells the time on a router that has no battery, and so boots in the past. While the
// system's clock is known to be wrong, it counts on from a better reading.
type clock struct {
	system func() time.Time

	mu sync.Mutex
	// reading is the better time, or zero, and takenAt is what the system's clock said then.
	reading, takenAt time.Time
	// atLeast marks a reading that is only a lower bound.
	atLeast bool
}

// newClock starts no earlier than lastSeen, the last time that was written to disk.
func newClock(system func() time.Time, lastSeen time.Time) *clock {
	return &clock{system: system, reading: lastSeen, takenAt: system(), atLeast: true}
}

// set takes the server's word for the time.
func (c *clock) set(reading time.Time) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.reading, c.takenAt, c.atLeast = reading, c.system(), false
}

func (c *clock) now() time.Time {
	c.mu.Lock()
	defer c.mu.Unlock()
	system := c.system()
	if c.reading.IsZero() {
		return system
	}
	// Sub uses the monotonic clock, so the count is not upset when NTP steps the system's.
	counted := c.reading.Add(system.Sub(c.takenAt))
	ahead := system.Sub(counted)
	if ahead > -clockTolerance && (c.atLeast || ahead < clockTolerance) {
		c.reading = time.Time{}
		return system
	}
	return counted
}
