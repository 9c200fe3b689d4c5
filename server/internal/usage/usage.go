// Package usage counts the bytes and the blocked look-ups of every device, by the hour and by the
// day of its router's zone, and watches the monthly data cap.
//
// A count is filed under the device and under the profile that the device was in at the time. So
// moving or deleting a device changes nobody's past.
package usage

import (
	"context"
	"slices"
	"time"

	"porchlight/server/internal/routers"
	"porchlight/server/internal/schedule"
	"porchlight/server/internal/store"
)

const (
	hoursKept    = 62 * 24 * time.Hour
	monthsKept   = 13
	prunedAtOnce = 50
)

// Service holds the rules of usage.
type Service struct {
	DB      *store.DB
	Routers *routers.Service
	Now     func() time.Time
	// OnCapWarning runs in the transaction of the batch that takes a router past 80% or 100% of its cap.
	OnCapWarning []func(*store.Tx, *store.Router, CapWarning) error
}

// Attach gives the service every router's batches.
func (s *Service) Attach() {
	s.Routers.On.Usage = append(s.Routers.On.Usage, s.Record)
}

// Counts is what was used and what was blocked. Rx is bytes downloaded, and Tx bytes uploaded.
type Counts struct{ Rx, Tx, Ads, Threats int64 }

// Bytes is the traffic in both directions.
func (c Counts) Bytes() int64 { return c.Rx + c.Tx }

func (c Counts) plus(more Counts) Counts {
	return Counts{c.Rx + more.Rx, c.Tx + more.Tx, c.Ads + more.Ads, c.Threats + more.Threats}
}

// Resolution is the length of a record.
type Resolution string

// The resolutions.
const (
	Hourly Resolution = "Hourly"
	Daily  Resolution = "Daily"
)

func (r Resolution) table() string {
	if r == Hourly {
		return "usage_hours"
	}
	return "usage_days"
}

// slot returns the key of the hour or the day that holds an instant.
func (r Resolution) slot(instant time.Time, zone *time.Location) int64 {
	if r == Hourly {
		return schedule.HourStart(instant, zone).Unix()
	}
	return int64(schedule.DateOf(instant, zone))
}

// start returns when a slot begins. An hour that was counted in another zone joins the one that it
// began in.
func (r Resolution) start(slot int64, zone *time.Location) time.Time {
	if r == Hourly {
		return schedule.HourStart(time.Unix(slot, 0), zone)
	}
	return schedule.Date(slot).Start(zone)
}

func (r Resolution) keptSince(now time.Time) time.Time {
	if r == Hourly {
		return now.Add(-hoursKept)
	}
	return now.AddDate(0, -monthsKept, 0)
}

// Prune deletes what is no longer kept, a few routers at a time, so that other writes go between.
func (s *Service) Prune(ctx context.Context) error {
	var ids []string
	if err := s.DB.Read(ctx).Model(&store.Router{}).Where("account_id IS NOT NULL").Pluck("id", &ids).Error; err != nil {
		return err
	}
	for _, resolution := range []Resolution{Hourly, Daily} {
		// In the zone that is furthest behind, so that no router loses a day early.
		oldest := resolution.slot(resolution.keptSince(s.Now()), time.FixedZone("", -12*60*60))
		for some := range slices.Chunk(ids, prunedAtOnce) {
			if err := s.DB.Exec(ctx, "DELETE FROM "+resolution.table()+" WHERE router_id IN ? AND slot < ?", some, oldest); err != nil {
				return err
			}
		}
	}
	return nil
}
