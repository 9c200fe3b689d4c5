package api

import (
	"cmp"
	"context"
	"strings"
	"time"

	"porchlight/server/internal/fault"
	"porchlight/server/internal/routers"
	"porchlight/server/internal/usage"
)

// A time beyond this is most likely in milliseconds.
const latestEpochSecond = 100_000_000_000

// UsageRecord is one hour or one day of the router's zone.
type UsageRecord struct {
	Timestamp  int64 `json:"timestamp" doc:"When it starts."`
	Rx         int64 `json:"rx" doc:"Bytes downloaded."`
	Tx         int64 `json:"tx" doc:"Bytes uploaded."`
	Ads        int64 `json:"ads"`
	Threats    int64 `json:"threats"`
	Upcoming   bool  `json:"upcoming,omitempty" doc:"It has not started yet."`
	Comparable int64 `json:"comparable,omitempty" doc:"In a previous period: the bytes of this record that were used by the point that the present period has reached."`
}

// DeviceUsage is one device's part of a period.
type DeviceUsage struct {
	ID      string `json:"id" doc:"Empty for the one entry of all the devices that are no longer listed."`
	Name    string `json:"name"`
	Rx      int64  `json:"rx"`
	Tx      int64  `json:"tx"`
	Ads     int64  `json:"ads"`
	Threats int64  `json:"threats"`
}

// BlockedCounts counts the look-ups that a router refused.
type BlockedCounts struct {
	Ads     int64 `json:"ads"`
	Threats int64 `json:"threats"`
}

// DataCap is a router's monthly allowance, and the cycle that it is in.
type DataCap struct {
	Cap        int64 `json:"cap" doc:"In MB, of which a GB has 1024. 0 for no cap."`
	Day        int   `json:"day" doc:"The day of the month on which a cycle starts. A shorter month uses its last."`
	CycleStart int64 `json:"cycle_start"`
	CycleEnd   int64 `json:"cycle_end" doc:"When the next cycle starts."`
}

// DataCapRequest sets a router's cap.
type DataCapRequest struct {
	ID  string `json:"id"`
	Cap int64  `json:"cap" doc:"In MB. 0 switches the cap off."`
	Day *int   `json:"day,omitempty" doc:"1 to 31. Without it, the cycle stays as it is."`
}

type usageQuery struct {
	ID         string     `query:"id" required:"true"`
	Resolution string     `query:"resolution" doc:"Hourly or Daily, the default."`
	Start      int64      `query:"start" doc:"The reply lists the records with usage, from the one that holds this time."`
	End        int64      `query:"end" doc:"Not included. By default, now."`
	Span       usage.Span `query:"span" enum:"1,7,30,cycle" doc:"In place of the three above: days up to today, or the cap's cycle. The reply lists every hour of one day, or every day of more."`
	Previous   bool       `query:"previous" doc:"The period before the span."`
}

type usageByDeviceQuery struct {
	ID   string     `query:"id" required:"true" doc:"A router or a profile."`
	Span usage.Span `query:"span" required:"true" enum:"1,7,30,cycle"`
}

func (a *API) usageRoutes() {
	a.usageRoute("/v1/adapter/usage", "router", (*usage.Service).OfRouter)
	a.usageRoute("/v1/device/usage", "device", (*usage.Service).OfDevice)
	a.usageRoute("/v1/profile/usage", "profile", (*usage.Service).OfProfile)

	get(a, "/v1/adapter/usage/devices", Owner, "List the devices of a router or a profile by usage, heaviest first",
		func(ctx context.Context, c call, in usageByDeviceQuery) ([]DeviceUsage, error) {
			subject, err := a.Usage.OfGroup(ctx, c.AccountID, in.ID)
			if err != nil {
				return nil, err
			}
			shares, err := a.Usage.ByDevice(ctx, subject, in.Span)
			return each(shares, deviceUsageView), err
		})

	get(a, "/v1/adapter/blocked", Owner, "Count the ads and threats that a router has blocked today",
		func(ctx context.Context, c call, in byID) (BlockedCounts, error) {
			ads, threats, err := a.Usage.BlockedToday(ctx, c.AccountID, in.ID)
			return BlockedCounts{Ads: ads, Threats: threats}, err
		})

	post(a, "/v1/adapter/cfg/datacap", Owner, "Set a router's monthly data cap",
		func(ctx context.Context, c call, in DataCapRequest) (Change, error) {
			return changeView(a.Usage.SetCap(ctx, c.AccountID, in.ID, in.Cap, in.Day))
		})
}

func (a *API) usageRoute(path, noun string, find func(*usage.Service, context.Context, string, string) (usage.Subject, error)) {
	get(a, path, Owner, "List a "+noun+"'s usage by the hour or the day",
		func(ctx context.Context, c call, in usageQuery) ([]UsageRecord, error) {
			subject, err := find(a.Usage, ctx, c.AccountID, in.ID)
			if err != nil {
				return nil, err
			}
			records, err := a.usageRecords(ctx, subject, in)
			return each(records, a.usageView), err
		})
}

func (a *API) usageRecords(ctx context.Context, subject usage.Subject, in usageQuery) ([]usage.Record, error) {
	if in.Span != "" {
		return a.Usage.Chart(ctx, subject, in.Span, in.Previous)
	}
	resolution, known := map[string]usage.Resolution{"hourly": usage.Hourly, "daily": usage.Daily, "": usage.Daily}[strings.ToLower(in.Resolution)]
	switch {
	case !known:
		return nil, fault.Field("resolution", "The resolution must be Hourly or Daily")
	case in.Start < 0 || in.Start > latestEpochSecond:
		return nil, fault.Field("start", "The start must be in epoch seconds")
	case in.End != 0 && (in.End < in.Start || in.End > latestEpochSecond):
		return nil, fault.Field("end", "The end must be in epoch seconds, and not before the start")
	}
	return a.Usage.Between(ctx, subject, resolution, time.Unix(in.Start, 0), time.Unix(cmp.Or(in.End, a.Now().Unix()+1), 0))
}

func (a *API) usageView(record usage.Record) UsageRecord {
	return UsageRecord{
		Timestamp: record.Start.Unix(), Rx: record.Rx, Tx: record.Tx, Ads: record.Ads, Threats: record.Threats,
		Upcoming: record.Start.After(a.Now()), Comparable: record.Comparable,
	}
}

func deviceUsageView(share usage.Share) DeviceUsage {
	return DeviceUsage{
		ID: share.Device.ID, Name: cmp.Or(share.Device.Name, share.Device.Hostname),
		Rx: share.Rx, Tx: share.Tx, Ads: share.Ads, Threats: share.Threats,
	}
}

func (a *API) dataCapView(home *routers.Home) DataCap {
	allowance, cycle := usage.CapOf(home, a.Now())
	return DataCap{
		Cap: allowance.Megabytes, Day: allowance.Day,
		CycleStart: cycle.Start.Start(home.Zone()).Unix(), CycleEnd: cycle.End.Start(home.Zone()).Unix(),
	}
}
