package usage

import (
	"context"
	"time"

	"porchlight/server/internal/schedule"
)

// markComparable fills in how much of each earlier record had been used by the moment that matches
// now. Without it, every morning would look like a fall in usage.
func (s *Service) markComparable(ctx context.Context, of Subject, span Span, earlier []Record) error {
	first, _, err := s.days(of, span, false)
	if err != nil {
		return err
	}
	now, zone := s.Now(), of.Home.Zone()
	day := schedule.DateOf(earlier[0].Start, zone) + schedule.DateOf(now, zone) - first
	midnight, local := day.Start(zone), now.In(zone)
	moment := schedule.WallClock(midnight, local.Hour()*60+local.Minute(), zone)
	hours, err := s.Between(ctx, of, Hourly, midnight, moment)
	for i := range earlier {
		record := &earlier[i]
		if record.Start.Before(midnight) {
			record.Comparable = record.Bytes()
		}
		for _, hour := range hours {
			if hour.Start.Equal(record.Start) || span != Today && record.Start.Equal(midnight) {
				passed := min(moment.Sub(hour.Start), time.Hour)
				record.Comparable += hour.Bytes() * int64(passed/time.Minute) / 60
			}
		}
	}
	return err
}
