package settings

import (
	"fmt"
	"strings"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"porchlight/server/internal/plan"
	"porchlight/server/internal/secret"
	"porchlight/server/internal/store"
	"porchlight/server/internal/wire"
)

// No JSON begins with this.
const sealedPrefix = "sealed:"

// Ledger reads and writes settings. A writer holds the lock of the router's row.
type Ledger struct{ Keys *secret.Keyring }

// Confirmed returns what a router has confirmed.
func (l Ledger) Confirmed(db *gorm.DB, routerID string) (Values, error) {
	var rows []store.Setting
	if err := db.Where("router_id = ?", routerID).Find(&rows).Error; err != nil {
		return Values{}, err
	}
	return l.values(rows)
}

// Desired returns what a router has confirmed, with what it has yet to confirm on top.
func (l Ledger) Desired(db *gorm.DB, routerID string) (Values, error) {
	var rows []store.Setting
	err := db.Raw(`SELECT subject_id, name, value, since FROM settings WHERE router_id = ?
		UNION ALL SELECT subject_id, name, value, since FROM pending_settings WHERE router_id = ?
		ORDER BY since`, routerID, routerID).Scan(&rows).Error
	if err != nil {
		return Values{}, err
	}
	return l.values(rows)
}

// OfRouters returns the confirmed settings of several routers, without their profiles' and devices'.
func (l Ledger) OfRouters(db *gorm.DB, routerIDs []string) (map[string]Values, error) {
	var rows []store.Setting
	err := db.Where("router_id IN ? AND subject_id = ?", routerIDs, TheRouter).Find(&rows).Error
	if err != nil {
		return nil, err
	}
	grouped := map[string][]store.Setting{}
	for _, row := range rows {
		grouped[row.RouterID] = append(grouped[row.RouterID], row)
	}
	values := make(map[string]Values, len(grouped))
	for id, group := range grouped {
		if values[id], err = l.values(group); err != nil {
			return nil, err
		}
	}
	return values, nil
}

// Later rows win.
func (l Ledger) values(rows []store.Setting) (Values, error) {
	values := Values{entries: make(map[address]entry, len(rows)), plan: plan.Unlimited}
	for _, row := range rows {
		at, text := address{row.SubjectID, row.Name}, []byte(row.Value)
		if sealed, ok := strings.CutPrefix(row.Value, sealedPrefix); ok {
			var err error
			if text, err = l.Keys.Open(sealed); err != nil {
				return Values{}, fmt.Errorf("decrypt the setting %q (has the secret key changed?): %w", row.Name, err)
			}
		}
		if len(text) == 0 {
			delete(values.entries, at)
		} else {
			values.entries[at] = entry{text: text, since: row.Since}
		}
	}
	return values, nil
}

// Propose checks an edit and stores it as pending. One with no section is confirmed at once.
func (l Ledger) Propose(tx *store.Tx, router *store.Router, edit Edit, revision int64) error {
	if edit.Section == "" {
		return l.Impose(tx, router, edit, revision)
	}
	row, err := l.row(router, edit, revision)
	if err != nil {
		return err
	}
	return tx.Create(&store.PendingSetting{Setting: row, Section: edit.Section}).Error
}

// Impose checks an edit and stores it as confirmed, as for the first values of a claimed router.
func (l Ledger) Impose(tx *store.Tx, router *store.Router, edit Edit, revision int64) error {
	row, err := l.row(router, edit, revision)
	if err != nil {
		return err
	}
	return save(tx, row)
}

func (l Ledger) row(router *store.Router, edit Edit, revision int64) (store.Setting, error) {
	text, err := edit.encode(router)
	row := store.Setting{RouterID: router.ID, SubjectID: edit.Subject, Name: edit.Name, Value: string(text), Since: revision}
	if edit.Secret && len(text) > 0 {
		row.Value = sealedPrefix + l.Keys.Seal(text)
	}
	return row, err
}

func save(tx *store.Tx, row store.Setting) error {
	return tx.Clauses(clause.OnConflict{
		Columns:   []clause.Column{{Name: "router_id"}, {Name: "subject_id"}, {Name: "name"}},
		DoUpdates: clause.AssignmentColumns([]string{"value", "since"}),
	}).Create(&row).Error
}

// Confirm makes the pending values of a section, up to a revision, the confirmed ones.
func Confirm(tx *store.Tx, routerID string, section wire.Section, revision int64) error {
	var pending []store.PendingSetting
	if err := upTo(tx, routerID, section, revision).Order("since").Find(&pending).Error; err != nil || len(pending) == 0 {
		return err
	}
	for _, row := range pending {
		if err := save(tx, row.Setting); err != nil {
			return err
		}
	}
	_, err := Drop(tx, routerID, section, revision)
	return err
}

// Drop deletes the pending values of a section, up to a revision, and reports whether there were any.
func Drop(tx *store.Tx, routerID string, section wire.Section, revision int64) (bool, error) {
	result := upTo(tx, routerID, section, revision).Delete(&store.PendingSetting{})
	return result.RowsAffected > 0, result.Error
}

func upTo(tx *store.Tx, routerID string, section wire.Section, revision int64) *gorm.DB {
	return tx.Where("router_id = ? AND section = ? AND since <= ?", routerID, section, revision)
}

// Forget deletes all the settings of profiles or devices that are being deleted.
func Forget(tx *store.Tx, routerID string, subjects ...string) error {
	for _, table := range []any{&store.Setting{}, &store.PendingSetting{}} {
		if err := tx.Where("router_id = ? AND subject_id IN ?", routerID, subjects).Delete(table).Error; err != nil {
			return err
		}
	}
	return nil
}
