package usage

import (
	"slices"
	"strings"
	"time"

	"porchlight/server/internal/routers"
	"porchlight/server/internal/store"
	"porchlight/server/internal/validate"
	"porchlight/server/internal/wire"
)

const (
	// A router sends its series in order, so it can repeat only its latest few.
	seriesKept     = 8
	maxSeriesRunes = 64
	// maxCount is more than 100 Gbit/s can move in one bucket. A count beyond it is a fault of the router.
	maxCount         = 1 << 44
	rowsPerStatement = 100
)

type rowKey struct {
	slot                int64
	deviceID, profileID string
}

// Record counts a locked router's batch, unless it has been counted before.
func (s *Service) Record(tx *store.Tx, router *store.Router, batch *wire.UsageBatch) error {
	if isNew, err := advanceSeries(tx, router.ID, batch); err != nil || !isNew {
		return err
	}
	home, err := s.Routers.OwnSettings(tx.DB, router)
	if err != nil {
		return err
	}
	devices, err := devicesByMAC(tx, router.ID)
	if err != nil {
		return err
	}
	for _, resolution := range []Resolution{Hourly, Daily} {
		if err := add(tx, router.ID, resolution, s.tally(home, devices, batch.Entries, resolution)); err != nil {
			return err
		}
	}
	return s.watchCap(tx, home)
}

// advanceSeries notes a batch's number, and reports whether it is new.
func advanceSeries(tx *store.Tx, routerID string, batch *wire.UsageBatch) (bool, error) {
	series := validate.Label(batch.Series, maxSeriesRunes)
	advanced := tx.Exec("UPDATE usage_series SET number = ? WHERE router_id = ? AND series = ? AND number < ?",
		batch.Number, routerID, series, batch.Number)
	if advanced.Error != nil || advanced.RowsAffected > 0 {
		return true, advanced.Error
	}
	const newest = "(SELECT COALESCE(MAX(position), 0) FROM usage_series WHERE router_id = ?)"
	begun := tx.Exec("INSERT INTO usage_series (router_id, series, number, position) VALUES (?, ?, ?, "+newest+" + 1) ON CONFLICT DO NOTHING",
		routerID, series, batch.Number, routerID)
	if begun.Error != nil || begun.RowsAffected == 0 {
		return false, begun.Error
	}
	return true, tx.Exec("DELETE FROM usage_series WHERE router_id = ? AND position <= "+newest+" - ?", routerID, routerID, seriesKept).Error
}

func devicesByMAC(tx *store.Tx, routerID string) (map[string]store.Device, error) {
	var devices []store.Device
	err := tx.Select("id", "profile_id", "mac").Where("router_id = ?", routerID).Find(&devices).Error
	byMAC := make(map[string]store.Device, len(devices))
	for _, device := range devices {
		byMAC[device.MAC] = device
	}
	return byMAC, err
}

// tally sums entries into rows. What a wrong clock dated is counted now, so that the cap stays true.
func (s *Service) tally(
	home *routers.Home, devices map[string]store.Device, entries []wire.UsageEntry, resolution Resolution,
) map[rowKey]Counts {
	now, zone := s.Now(), home.Zone()
	earliest := Daily.keptSince(now).Unix()
	rows := map[rowKey]Counts{}
	for _, entry := range entries {
		counts := Counts{plausible(entry.Rx), plausible(entry.Tx), plausible(entry.Ads), plausible(entry.Threats)}
		if counts == (Counts{}) {
			continue
		}
		at := now
		if earliest <= entry.At && entry.At < now.Unix() {
			at = time.Unix(entry.At, 0)
		}
		device := devices[strings.ToLower(entry.MAC)]
		key := rowKey{resolution.slot(at, zone), device.ID, device.ProfileID}
		rows[key] = rows[key].plus(counts)
	}
	return rows
}

func plausible(count int64) int64 {
	if count < 0 || count > maxCount {
		return 0
	}
	return count
}

func add(tx *store.Tx, routerID string, resolution Resolution, rows map[rowKey]Counts) error {
	values := make([]any, 0, len(rows))
	for key, c := range rows {
		values = append(values, []any{routerID, key.slot, key.deviceID, key.profileID, c.Rx, c.Tx, c.Ads, c.Threats})
	}
	for some := range slices.Chunk(values, rowsPerStatement) {
		err := tx.Exec("INSERT INTO "+resolution.table()+" AS kept (router_id, slot, device_id, profile_id, rx, tx, ads, threats) VALUES ?"+
			strings.Repeat(", ?", len(some)-1)+` ON CONFLICT (router_id, slot, device_id, profile_id) DO UPDATE SET
			rx = kept.rx + excluded.rx, tx = kept.tx + excluded.tx, ads = kept.ads + excluded.ads, threats = kept.threats + excluded.threats`,
			some...).Error
		if err != nil {
			return err
		}
	}
	return nil
}
