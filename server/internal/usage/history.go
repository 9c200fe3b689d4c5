package usage

import (
	"cmp"
	"context"
	"slices"
	"time"

	"porchlight/server/internal/fault"
	"porchlight/server/internal/schedule"
	"porchlight/server/internal/store"
	"porchlight/server/internal/wire"
)

// Record is one hour or one day.
type Record struct {
	Counts
	Start time.Time
	// Comparable is set in a previous period: the bytes used by the point that the present one has reached.
	Comparable int64
}

// Span names the period of a chart, which ends today or holds it.
type Span string

// The spans.
const (
	Today     Span = "1"
	Week      Span = "7"
	Month     Span = "30"
	ThisCycle Span = "cycle"
)

var spanDays = map[Span]schedule.Date{Today: 1, Week: 7, Month: 30}

// days returns the first day of a span, or of the period before it, and the day after its last.
func (s *Service) days(of Subject, span Span, previous bool) (first, end schedule.Date, err error) {
	if span == ThisCycle {
		allowance, cycle := CapOf(of.Home, s.Now())
		if previous {
			cycle = schedule.CycleOf(cycle.Start-1, allowance.Day)
		}
		return cycle.Start, cycle.End, nil
	}
	length, known := spanDays[span]
	if !known {
		return 0, 0, fault.Field("span", "The span must be 1, 7, 30 or cycle")
	}
	end = schedule.DateOf(s.Now(), of.Home.Zone()) + 1
	if previous {
		end -= length
	}
	return end - length, end, nil
}

// Between returns the records that have usage, from the one that holds start to the last that begins
// before end.
func (s *Service) Between(ctx context.Context, of Subject, resolution Resolution, start, end time.Time) ([]Record, error) {
	zone := of.Home.Zone()
	last := resolution.slot(end.Add(-time.Second), zone)
	if resolution == Hourly {
		last = end.Unix() - 1
	}
	var rows []struct {
		Slot int64
		Counts
	}
	err := of.rows(s.DB.Read(ctx), resolution, resolution.slot(start, zone), last+1).
		Select("slot, " + sums).Group("slot").Order("slot").Scan(&rows).Error
	var records []Record
	for _, row := range rows {
		begins := resolution.start(row.Slot, zone)
		if len(records) == 0 || !records[len(records)-1].Start.Equal(begins) {
			records = append(records, Record{Start: begins})
		}
		record := &records[len(records)-1]
		record.Counts = record.plus(row.Counts)
	}
	return records, err
}

// Chart returns every hour of a one-day span, or every day of a longer one, with usage or without.
func (s *Service) Chart(ctx context.Context, of Subject, span Span, previous bool) ([]Record, error) {
	first, end, err := s.days(of, span, previous)
	if err != nil {
		return nil, err
	}
	zone, resolution := of.Home.Zone(), Daily
	if span == Today {
		resolution = Hourly
	}
	found, err := s.Between(ctx, of, resolution, first.Start(zone), end.Start(zone))
	if err != nil {
		return nil, err
	}
	var records []Record
	for _, start := range starts(resolution, first, end, zone) {
		record := Record{Start: start}
		if len(found) > 0 && found[0].Start.Equal(start) {
			record, found = found[0], found[1:]
		}
		records = append(records, record)
	}
	if previous {
		err = s.markComparable(ctx, of, span, records)
	}
	return records, err
}

func starts(resolution Resolution, first, end schedule.Date, zone *time.Location) (instants []time.Time) {
	if resolution == Daily {
		for day := first; day < end; day++ {
			instants = append(instants, day.Start(zone))
		}
		return instants
	}
	for at, stop := first.Start(zone), end.Start(zone); at.Before(stop); at = at.Add(wire.UsageBucketSeconds * time.Second) {
		instants = append(instants, schedule.HourStart(at, zone))
	}
	return slices.CompactFunc(instants, time.Time.Equal)
}

// Share is one device's part of a period.
type Share struct {
	Counts
	// Device is empty for the one share of all the devices that are not on record.
	Device store.Device
}

// ByDevice divides a span's usage among devices, the heaviest first.
func (s *Service) ByDevice(ctx context.Context, of Subject, span Span) ([]Share, error) {
	first, end, err := s.days(of, span, false)
	if err != nil {
		return nil, err
	}
	var devices []store.Device
	if err := s.DB.Read(ctx).Where("router_id = ?", of.Home.Router.ID).Find(&devices).Error; err != nil {
		return nil, err
	}
	known := make(map[string]store.Device, len(devices))
	for _, device := range devices {
		known[device.ID] = device
	}
	var rows []struct {
		DeviceID string
		Counts
	}
	err = of.rows(s.DB.Read(ctx), Daily, int64(first), int64(end)).Select("device_id, " + sums).Group("device_id").Scan(&rows).Error
	var shares []Share
	var others Counts
	for _, row := range rows {
		if device, onRecord := known[row.DeviceID]; onRecord {
			shares = append(shares, Share{row.Counts, device})
		} else {
			others = others.plus(row.Counts)
		}
	}
	if others != (Counts{}) {
		shares = append(shares, Share{Counts: others})
	}
	slices.SortFunc(shares, func(a, b Share) int {
		return cmp.Or(cmp.Compare(b.Bytes(), a.Bytes()), cmp.Compare(a.Device.MAC, b.Device.MAC))
	})
	return shares, err
}

// BlockedToday returns the ads and threats that a router has stopped since its midnight, on any plan.
func (s *Service) BlockedToday(ctx context.Context, accountID, id string) (ads, threats int64, err error) {
	home, err := s.home(ctx, accountID, id)
	if err != nil {
		return 0, 0, err
	}
	today := Daily.slot(s.Now(), home.Zone())
	counts, err := total(Subject{Home: home}.rows(s.DB.Read(ctx), Daily, today, today+1))
	return counts.Ads, counts.Threats, err
}
