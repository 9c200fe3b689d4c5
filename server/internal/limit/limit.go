// Package limit counts attempts in the database, so that limits hold across restarts and nodes.
package limit

import (
	"context"
	"net/netip"
	"time"

	"porchlight/server/internal/fault"
	"porchlight/server/internal/store"
)

// Rule allows Most attempts by one subject in a window that opens with the first.
type Rule struct {
	Name   string
	Most   int64
	Window time.Duration
}

// Counter is a Rule applied to one subject.
type Counter struct {
	Rule
	key string
}

// For returns the counter of a subject, such as an account's id.
func (r Rule) For(subject string) Counter { return Counter{r, r.Name + ":" + subject} }

// From returns the counter of an address.
func (r Rule) From(address netip.Addr) Counter { return r.For(Network(address)) }

// Network is what all the devices of one home share of an address: all of it in IPv4, and the first
// 64 bits in IPv6.
func Network(address netip.Addr) string {
	if address = address.Unmap(); address.Is6() {
		return netip.PrefixFrom(address.WithZone(""), 64).Masked().String()
	}
	return address.String()
}

// Limiter keeps the counters.
type Limiter struct {
	DB  *store.DB
	Now func() time.Time
}

// Take counts one attempt on every counter, or on none if one is full. Call it before checking a
// guess, so that guesses made at once cannot outrun it, and Refund a right one.
func (l Limiter) Take(ctx context.Context, counters ...Counter) error {
	now := l.Now().Unix()
	return l.DB.Write(ctx, func(tx *store.Tx) error {
		for _, counter := range counters {
			var row struct{ Used, Expires int64 }
			err := tx.Raw(`INSERT INTO attempts (subject, used, expires) VALUES (?, 1, ?)
				ON CONFLICT (subject) DO UPDATE SET
					used = CASE WHEN attempts.expires > ? THEN attempts.used + 1 ELSE 1 END,
					expires = CASE WHEN attempts.expires > ? THEN attempts.expires ELSE excluded.expires END
				RETURNING used, expires`, counter.key, now+int64(counter.Window.Seconds()), now, now).Scan(&row).Error
			if err != nil {
				return err
			}
			if row.Used > counter.Most {
				return fault.TooManyAttempts.After(time.Duration(row.Expires-now) * time.Second)
			}
		}
		return nil
	})
}

// Refund takes back an attempt that turned out to be honest.
func (l Limiter) Refund(ctx context.Context, counters ...Counter) error {
	return l.DB.Write(ctx, func(tx *store.Tx) error {
		// One at a time and in Take's order, so that the two cannot deadlock.
		for _, counter := range counters {
			if err := tx.Exec("UPDATE attempts SET used = used - 1 WHERE subject = ? AND used > 0", counter.key).Error; err != nil {
				return err
			}
		}
		return nil
	})
}

// Prune deletes the counters whose window has closed.
func (l Limiter) Prune(ctx context.Context) error {
	return l.DB.Exec(ctx, "DELETE FROM attempts WHERE expires <= ?", l.Now().Unix())
}
