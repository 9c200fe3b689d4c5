package usage_test

import (
	"fmt"
	"net/http"
	"slices"
	"testing"
	"time"

	"porchlight/server/internal/api"
	"porchlight/server/internal/fault"
	"porchlight/server/internal/plan"
	"porchlight/server/internal/routers"
	"porchlight/server/internal/servertest"
	"porchlight/server/internal/store"
	"porchlight/server/internal/wire"
)

type JSON = servertest.JSON

var tablet, laptop = servertest.Tablet.MAC, servertest.Laptop.MAC

// meter is a home whose batches the test writes itself.
type meter struct {
	*servertest.Home
	server *servertest.Server
	t      testing.TB
	number int64
}

func newMeter(t testing.TB, now, zone string) *meter {
	server := servertest.Start(t)
	server.SetClock(instant(now))
	m := &meter{Home: server.NewHome(), server: server, t: t}
	m.Device(laptop)
	m.setZone(zone)
	return m
}

func instant(text string) time.Time {
	parsed, err := time.Parse(time.RFC3339, text)
	if err != nil {
		panic(err)
	}
	return parsed
}

func used(mac, at string, bytes int64) wire.UsageEntry {
	return wire.UsageEntry{MAC: mac, At: instant(at).Unix(), Rx: bytes}
}

func (m *meter) setZone(zone string) {
	m.Change("/v1/adapter/cfg/locale", JSON{"id": m.Router.ID, "timezone": zone})
}

func (m *meter) locked(work func(*store.Tx, *store.Router) error) {
	m.t.Helper()
	err := m.server.DB.Write(m.t.Context(), func(tx *store.Tx) error {
		router, err := routers.Lock(tx, m.Router.ID)
		if err != nil {
			return err
		}
		return work(tx, router)
	})
	if err != nil {
		m.t.Fatal(err)
	}
}

func (m *meter) send(series string, number int64, entries ...wire.UsageEntry) {
	m.t.Helper()
	m.locked(func(tx *store.Tx, router *store.Router) error {
		return m.server.Usage.Record(tx, router, &wire.UsageBatch{Series: series, Number: number, Entries: entries})
	})
}

func (m *meter) report(entries ...wire.UsageEntry) {
	m.t.Helper()
	m.number++
	m.send("test", m.number, entries...)
}

func (m *meter) records(kind, id, query string) []api.UsageRecord {
	m.t.Helper()
	return servertest.As[[]api.UsageRecord](m.Get(fmt.Sprintf("/v1/%s/usage?id=%s&%s", kind, id, query)))
}

func (m *meter) total(kind, id string) (bytes int64) {
	m.t.Helper()
	for _, record := range m.records(kind, id, "resolution=Daily&start=0") {
		bytes += record.Rx + record.Tx
	}
	return bytes
}

// expect compares the router's records that have usage, each written as "start bytes".
func (m *meter) expect(query string, want ...string) {
	m.t.Helper()
	var got []string
	for _, record := range m.records("adapter", m.Router.ID, query) {
		if record.Rx > 0 {
			got = append(got, fmt.Sprint(time.Unix(record.Timestamp, 0).UTC().Format("01-02T15:04Z "), record.Rx))
		}
	}
	if !slices.Equal(got, want) {
		m.t.Errorf("%s gave %q, want %q", query, got, want)
	}
}

func TestARoutersReportReachesEveryRoute(t *testing.T) {
	t.Parallel()
	m := newMeter(t, "2027-01-15T17:00:00Z", "America/New_York")
	m.Router.AddUsage(wire.UsageEntry{MAC: tablet, Rx: 700, Tx: 70, Ads: 5, Threats: 1})
	m.Router.AddUsage(wire.UsageEntry{MAC: laptop, Rx: 9000, Ads: 2})
	m.Router.AddUsage(wire.UsageEntry{MAC: laptop, At: instant("2027-01-15T04:59:00Z").Unix(), Rx: 1, Ads: 100})
	servertest.Eventually(t, "the usage", func() bool { return m.total("adapter", m.Router.ID) == 9771 })

	if device := m.Device(tablet); m.total("device", device.ID) != 770 || m.total("profile", device.Profile) != 9771 {
		t.Errorf("the device used %d and its profile %d", m.total("device", device.ID), m.total("profile", device.Profile))
	}
	if got := servertest.As[api.BlockedCounts](m.Get("/v1/adapter/blocked?id=" + m.Router.ID)); got != (api.BlockedCounts{Ads: 7, Threats: 1}) {
		t.Errorf("blocked today: %+v", got)
	}
	want := []api.DeviceUsage{
		{ID: m.Device(laptop).ID, Name: "Laptop", Rx: 9000, Ads: 2},
		{ID: m.Device(tablet).ID, Name: "Tablet", Rx: 700, Tx: 70, Ads: 5, Threats: 1},
	}
	for _, id := range []string{m.Router.ID, m.Device(tablet).Profile} {
		if got := servertest.As[[]api.DeviceUsage](m.Get("/v1/adapter/usage/devices?span=1&id=" + id)); !slices.Equal(got, want) {
			t.Errorf("devices by usage: %+v", got)
		}
	}
}

func TestABatchIsCountedOnce(t *testing.T) {
	t.Parallel()
	m := newMeter(t, "2027-01-15T17:00:00Z", "UTC")
	entry := used(tablet, "2027-01-15T16:00:00Z", 1)
	for _, batch := range []struct {
		series       string
		number, want int64
	}{{"a", 1, 1}, {"a", 1, 1}, {"a", 2, 2}, {"a", 1, 2}, {"b", 1, 3}, {"a", 2, 3}, {"b", 1, 3}, {"b", 2, 4}} {
		m.send(batch.series, batch.number, entry)
		if got := m.total("adapter", m.Router.ID); got != batch.want {
			t.Fatalf("after %+v the total is %d", batch, got)
		}
	}
	for boot := range 20 {
		m.send(fmt.Sprint("boot", boot), 1, entry)
		m.send(fmt.Sprint("boot", boot), 1, entry)
	}
	var kept int64
	if err := m.server.DB.Read(t.Context()).Table("usage_series").Count(&kept).Error; err != nil || kept != 8 {
		t.Errorf("%d series are kept (%v)", kept, err)
	}
	if got := m.total("adapter", m.Router.ID); got != 24 {
		t.Errorf("the total is %d, want 24", got)
	}
}

func TestHoursAndDaysAreThoseOfTheRoutersZone(t *testing.T) {
	t.Parallel()
	m := newMeter(t, "2027-01-15T23:00:00Z", "Asia/Kolkata")
	m.report(used(tablet, "2027-01-15T18:15:00Z", 1), used(tablet, "2027-01-15T18:30:00Z", 10), used(laptop, "2027-01-15T19:15:00Z", 100))
	m.expect("span=1", "01-15T18:30Z 110")
	m.expect("span=1&previous=true", "01-15T17:30Z 1")
	m.expect("span=7", "01-14T18:30Z 1", "01-15T18:30Z 110")
	midnight := instant("2027-01-15T18:30:00Z").Unix()
	m.expect(fmt.Sprintf("resolution=Hourly&start=%d", midnight+60), "01-15T18:30Z 110")
	m.expect(fmt.Sprintf("resolution=hourly&start=0&end=%d", midnight), "01-15T17:30Z 1")
	m.expect(fmt.Sprintf("resolution=Daily&start=0&end=%d", midnight), "01-14T18:30Z 1")

	m.setZone("Asia/Tokyo")
	m.report(used(tablet, "2027-01-15T18:00:00Z", 1000))
	m.expect("span=1", "01-15T17:00Z 1", "01-15T18:00Z 1110")
	m.expect("span=7", "01-14T15:00Z 1", "01-15T15:00Z 1110")
}

func TestChartsOfDaysOnWhichTheClocksChange(t *testing.T) {
	t.Parallel()
	m := newMeter(t, "2027-03-14T20:00:00Z", "America/New_York")
	hours := m.records("adapter", m.Router.ID, "span=1")
	if begun := slices.IndexFunc(hours, func(hour api.UsageRecord) bool { return hour.Upcoming }); len(hours) != 23 || begun != 16 {
		t.Errorf("the day that clocks go forward has %d hours, of which %d have begun", len(hours), begun)
	}
	m.server.SetClock(instant("2027-11-07T20:00:00Z"))
	m.Client = m.server.Session(m.AccountID, "")
	m.report(used(tablet, "2027-11-07T05:30:00Z", 1), used(tablet, "2027-11-07T06:30:00Z", 2))
	m.expect("span=1", "11-07T05:00Z 1", "11-07T06:00Z 2")
	m.expect("span=30", "11-07T04:00Z 3")
	for query, want := range map[string]int{"span=1": 25, "span=7": 7, "span=30&previous=true": 30, "span=cycle": 30, "span=cycle&previous=true": 31} {
		if got := len(m.records("adapter", m.Router.ID, query)); got != want {
			t.Errorf("%s has %d records, want %d", query, got, want)
		}
	}
}

func TestMovingOrDeletingADeviceLeavesThePastAlone(t *testing.T) {
	t.Parallel()
	m := newMeter(t, "2027-01-15T17:00:00Z", "UTC")
	device := m.Device(tablet)
	var guests store.Profile
	m.report(used(tablet, "2027-01-15T16:00:00Z", 100))
	m.locked(func(tx *store.Tx, router *store.Router) error {
		tx.Where("router_id = ? AND role = ?", router.ID, store.RoleGuests).Take(&guests)
		return tx.Exec("UPDATE devices SET profile_id = ? WHERE id = ?", guests.ID, device.ID).Error
	})
	m.report(used(tablet, "2027-01-15T16:15:00Z", 7))
	if got := m.total("device", device.ID); got != 107 {
		t.Errorf("the device used %d", got)
	}
	m.locked(func(tx *store.Tx, _ *store.Router) error { return tx.Delete(&store.Device{ID: device.ID}).Error })
	m.report(used("02:00:00:00:99:99", "2027-01-15T16:15:00Z", 1000))

	got := []int64{m.total("profile", device.Profile), m.total("profile", guests.ID), m.total("adapter", m.Router.ID)}
	if !slices.Equal(got, []int64{100, 7, 1107}) {
		t.Errorf("the old profile, the new one and the router used %v", got)
	}
	shares := servertest.As[[]api.DeviceUsage](m.Get("/v1/adapter/usage/devices?span=1&id=" + m.Router.ID))
	if !slices.Equal(shares, []api.DeviceUsage{{Rx: 1107}}) {
		t.Errorf("devices by usage: %+v", shares)
	}
}

func TestWrongClocksAndImpossibleCounts(t *testing.T) {
	t.Parallel()
	m := newMeter(t, "2027-01-15T17:20:00Z", "UTC")
	m.report(used(tablet, "1970-01-02T00:00:00Z", 1), used(tablet, "2031-01-01T00:00:00Z", 2),
		used(tablet, "2027-01-15T17:00:00Z", -500), used(laptop, "2027-01-15T17:00:00Z", 1<<62))
	m.expect("resolution=Hourly&start=0", "01-15T17:00Z 3")

	path := "/v1/adapter/usage?id=" + m.Router.ID
	m.Get(path+"&resolution=Weekly").Invalid("resolution", "Hourly or Daily")
	m.Get(path+"&start=1800000000000").Invalid("start", "epoch seconds")
	m.Get(path+"&start=100&end=50").Invalid("end", "not before the start")
}

func TestHoursAreKept62DaysAndDays13Months(t *testing.T) {
	t.Parallel()
	m := newMeter(t, "2027-01-15T12:10:00Z", "UTC")
	m.report(used(tablet, "2025-12-16T13:00:00Z", 1), used(tablet, "2025-12-18T13:00:00Z", 2),
		used(tablet, "2026-11-16T11:00:00Z", 4), used(tablet, "2026-11-16T13:00:00Z", 8))
	m.server.Advance(48 * time.Hour)
	if err := m.server.Usage.Prune(t.Context()); err != nil {
		t.Fatal(err)
	}
	m.expect("resolution=Hourly&start=0", "11-16T13:00Z 8")
	m.expect("resolution=Daily&start=0", "12-18T00:00Z 2", "11-16T00:00Z 12")
}

func TestThePlanGatesUsageButNotWhatWasBlocked(t *testing.T) {
	t.Parallel()
	m := newMeter(t, "2027-01-15T17:00:00Z", "UTC")
	device := m.Device(tablet)
	grant := func(permissions ...plan.Permission) {
		m.locked(func(tx *store.Tx, router *store.Router) error {
			m.server.Routers.Billing = true
			return m.server.Routers.SetPlan(tx, router, plan.Plan{Subscribed: true, Permissions: permissions})
		})
	}
	grant(plan.Devices, plan.Profiles)
	for _, target := range []string{
		"adapter/usage?id=" + m.Router.ID, "adapter/usage/devices?id=" + m.Router.ID, "device/usage?id=" + device.ID, "profile/usage?id=" + device.Profile,
	} {
		m.Get("/v1/"+target+"&span=1").Fails(http.StatusPaymentRequired, fault.PlanLacksData)
	}
	m.Post("/v1/adapter/cfg/datacap", JSON{"id": m.Router.ID, "cap": 1024}).Fails(http.StatusPaymentRequired, fault.PlanLacksData)
	m.Get("/v1/adapter/blocked?id=" + m.Router.ID).OK()

	grant(plan.Data)
	m.Get("/v1/adapter/usage?span=1&id=" + m.Router.ID).OK()
	m.Get("/v1/device/usage?span=1&id="+device.ID).Fails(http.StatusPaymentRequired, fault.PlanLacksDevices)
	m.Get("/v1/profile/usage?span=1&id="+device.Profile).Fails(http.StatusPaymentRequired, fault.PlanLacksProfiles)
}

func TestAPreviousPeriodIsComparedUpToTheSameMoment(t *testing.T) {
	t.Parallel()
	m := newMeter(t, "2027-03-31T09:30:00Z", "UTC")
	for _, day := range []string{"02-28", "03-24", "03-30"} {
		m.report(used(tablet, "2027-"+day+"T08:00:00Z", 1), used(tablet, "2027-"+day+"T09:00:00Z", 20), used(tablet, "2027-"+day+"T20:00:00Z", 300))
	}
	m.server.SetClock(instant("2027-03-31T09:30:00Z"))
	for span, want := range map[string]int64{"1": 11, "7": 11, "30": 321, "cycle": 321} {
		var got int64
		for _, record := range m.records("adapter", m.Router.ID, "previous=true&span="+span) {
			got += record.Comparable
		}
		if got != want {
			t.Errorf("the span %s is compared with %d bytes, want %d", span, got, want)
		}
	}
}
