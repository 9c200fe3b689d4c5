package usage

import (
	"math"
	"time"

	"gorm.io/gorm"

	"porchlight/server/internal/routers"
)

const entriesPerRead = 5000

// Entry is what one device, while in one profile, used in an hour or a day.
type Entry struct {
	Counts
	Start               time.Time `gorm:"-"`
	Slot                int64
	DeviceID, ProfileID string
}

// EachEntry visits all that is kept of a home, oldest first. It reads a page at a time, so a slow
// visitor holds no connection.
func EachEntry(db *gorm.DB, home *routers.Home, resolution Resolution, visit func(Entry) error) error {
	last, zone := Entry{Slot: math.MinInt64}, home.Zone()
	for {
		var page []Entry
		err := db.Table(resolution.table()).
			Where("router_id = ? AND (slot, device_id, profile_id) > (?, ?, ?)", home.Router.ID, last.Slot, last.DeviceID, last.ProfileID).
			Order("slot, device_id, profile_id").Limit(entriesPerRead).Scan(&page).Error
		if err != nil || len(page) == 0 {
			return err
		}
		for _, last = range page {
			last.Start = resolution.start(last.Slot, zone)
			if err := visit(last); err != nil {
				return err
			}
		}
	}
}
