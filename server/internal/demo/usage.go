package demo

import (
	"context"
	"hash/crc32"
	"math/rand/v2"
	"slices"
	"time"

	"porchlight/server/internal/agent/sim"
	"porchlight/server/internal/routers"
	"porchlight/server/internal/schedule"
	"porchlight/server/internal/store"
	"porchlight/server/internal/wire"
)

const (
	daysOfUsage    = 60
	capGigabytes   = 1200
	bytesPerAd     = 9e6
	bytesPerThreat = 2e9
	// A device that moves less than this each second is an appliance, which keeps no hours.
	applianceRate = 1000
)

// How busy a home is in each hour, from midnight. 1 is the average.
var (
	weekdayRhythm = [24]float64{.3, .1, .1, .1, .1, .1, .4, .9, .8, .7, .7, .7, .9, .7, .7, 1, 1.5, 1.8, 2, 2.5, 2.7, 2.1, 1.3, .6}
	weekendRhythm = [24]float64{.6, .3, .1, .1, .1, .1, .2, .5, 1.1, 1.6, 1.7, 1.5, 1.3, 1.5, 1.8, 1.8, 1.7, 1.7, 2, 2.7, 3, 2.6, 1.8, 1}
)

// setDataCap gives a home a cap that it stays within.
func setDataCap(ctx context.Context, d *Demo, of resident) error {
	_, err := d.Node.Usage.SetCap(ctx, of.accountID, of.routerID, capGigabytes*1024, new(5))
	return err
}

// fillUsage reports every past hour of the last 60 days that has no usage: all of them on the first
// start, and later those in which the demo was not running.
func (d *Demo) fillUsage(ctx context.Context, routerID string, devices []sim.Device) error {
	return d.Node.DB.Write(ctx, func(tx *store.Tx) error {
		router, err := routers.Lock(tx, routerID)
		if err != nil {
			return err
		}
		home, err := d.Node.Routers.OwnSettings(tx.DB, router)
		if err != nil {
			return err
		}
		var counted []int64
		if err := tx.Table("usage_hours").Where("router_id = ?", routerID).Distinct().Pluck("slot", &counted).Error; err != nil {
			return err
		}
		// A router that was just claimed has reported a few seconds, which are no hour's usage.
		if len(counted) == 1 {
			counted = nil
		}
		batch := &wire.UsageBatch{Series: store.NewID(), Number: 1}
		zone, now := home.Zone(), d.Node.Now()
		first := (schedule.DateOf(now, zone) - daysOfUsage).Start(zone)
		for hour := first; hour.Before(now); hour = hour.Add(time.Hour) {
			if slices.Contains(counted, schedule.HourStart(hour, zone).Unix()) {
				continue
			}
			for _, device := range devices {
				batch.Entries = append(batch.Entries, hourOfUsage(device, hour, min(time.Hour, now.Sub(hour))))
			}
		}
		return d.Node.Usage.Record(tx, router, batch)
	})
}

// hourOfUsage gives a device heavy and light days, and within them hours in which it lies idle.
func hourOfUsage(device sim.Device, hour time.Time, length time.Duration) wire.UsageEntry {
	seed := uint64(crc32.ChecksumIEEE([]byte(device.MAC + hour.Format(time.DateOnly))))
	ofDay, ofHour := rand.New(rand.NewPCG(seed, 0)), rand.New(rand.NewPCG(seed, uint64(hour.Unix())))
	rhythm := weekdayRhythm
	if day := hour.Weekday(); day == time.Saturday || day == time.Sunday {
		rhythm = weekendRhythm
	}
	activity := rhythm[hour.Hour()] * (0.3 + 1.4*ofDay.Float64()) * min(ofHour.ExpFloat64(), 3)
	if device.BytesPerSecond < applianceRate {
		activity = 0.8 + 0.4*ofHour.Float64()
	}
	bytes, uploaded := float64(device.BytesPerSecond)*length.Seconds()*activity, 0.04+0.14*ofDay.Float64()
	return wire.UsageEntry{
		MAC: device.MAC, At: hour.Unix(), Rx: int64(bytes * (1 - uploaded)), Tx: int64(bytes * uploaded),
		Ads: int64(bytes/bytesPerAd + ofHour.Float64()), Threats: int64(bytes/bytesPerThreat + ofHour.Float64()),
	}
}
