package dns

import (
	"sync"
	"time"
)

// generationBytes is half of what a cache may hold: some 3,500 ordinary answers.
const generationBytes = 3 << 19

// cache keeps responses in two generations. When the young one is full the old one is dropped, and a
// hit in the old one moves up, so what is in use stays with no bookkeeping on a hit.
type cache struct {
	mu         sync.Mutex
	young, old map[string]*response
	youngBytes int
}

func (c *cache) get(key []byte, now time.Time) *response {
	c.mu.Lock()
	defer c.mu.Unlock()
	found, isYoung := c.young[string(key)]
	if !isYoung {
		found = c.old[string(key)]
	}
	if found == nil || !now.Before(found.expires) {
		return nil
	}
	if !isYoung {
		c.add(string(key), found)
	}
	return found
}

func (c *cache) put(key string, r *response) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.add(key, r)
}

func (c *cache) add(key string, r *response) {
	if replaced := c.young[key]; replaced != nil {
		c.youngBytes -= len(key) + replaced.size()
	}
	if c.young == nil || c.youngBytes >= generationBytes {
		c.young, c.old, c.youngBytes = map[string]*response{}, c.young, 0
	}
	c.young[key] = r
	c.youngBytes += len(key) + r.size()
}
