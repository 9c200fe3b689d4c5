package family

import (
	"context"
	"encoding/json"
	"strconv"

	"porchlight/server/internal/fault"
	"porchlight/server/internal/plan"
	"porchlight/server/internal/routers"
	"porchlight/server/internal/settings"
	"porchlight/server/internal/store"
	"porchlight/server/internal/wire"
)

// move is the profile that a device is on its way to. It travels as a setting, so that the device's
// row changes only once the router has confirmed it. It is never kept, and so is not Defined.
var move = &settings.Key[string]{
	Spec: settings.Spec{Name: "moving-to", Kind: settings.OfDevice, Section: wire.SectionRules, Plan: plan.Profiles},
}

// Assign moves a device to a profile of its router. With no profile, it goes back to the system
// profile of the network that it is on.
func (s *Service) Assign(ctx context.Context, accountID, id, profileID string) (routers.Change, error) {
	device, err := s.Device(ctx, accountID, id)
	if err != nil {
		return routers.Change{}, err
	}
	return s.Routers.Change(ctx, device.RouterID, func(tx *store.Tx, _ *routers.Home) ([]settings.Edit, error) {
		query := tx.Where("router_id = ?", device.RouterID)
		switch {
		case profileID != "":
			query = query.Where("id = ?", profileID)
		case device.Guest:
			query = query.Where("role = ?", store.RoleGuests)
		default:
			query = query.Where("role = ?", store.RoleHousehold)
		}
		profile, err := store.One[store.Profile](query, fault.NoSuchProfile)
		if err != nil {
			return nil, err
		}
		return []settings.Edit{move.To(device.ID, profile.ID)}, nil
	})
}

func completeMoves(tx *store.Tx, router *store.Router) error {
	var confirmed []store.Setting
	if err := tx.Where("router_id = ? AND name = ?", router.ID, move.Name).Find(&confirmed).Error; err != nil {
		return err
	}
	for _, row := range confirmed {
		var profileID string
		if err := json.Unmarshal([]byte(row.Value), &profileID); err != nil {
			return err
		}
		if err := tx.Model(&store.Device{ID: row.SubjectID}).Update("profile_id", profileID).Error; err != nil {
			return err
		}
		if err := tx.Delete(&row).Error; err != nil {
			return err
		}
	}
	return nil
}

// hasDevices counts in the devices that are on their way to the profile.
func hasDevices(tx *store.Tx, profile *store.Profile) (found bool, err error) {
	err = tx.Raw(`SELECT EXISTS (SELECT 1 FROM devices WHERE profile_id = ?)
		OR EXISTS (SELECT 1 FROM pending_settings WHERE router_id = ? AND name = ? AND value = ?)`,
		profile.ID, profile.RouterID, move.Name, strconv.Quote(profile.ID)).Scan(&found).Error
	return found, err
}
