// Package alerts decides what is worth a push to an owner's phones, and keeps the phones and the
// owner's choice of topics.
package alerts

import (
	"context"
	"log/slog"
	"slices"
	"time"

	"gorm.io/gorm"

	"porchlight/server/internal/fault"
	"porchlight/server/internal/notify"
	"porchlight/server/internal/routers"
	"porchlight/server/internal/store"
)

// Topic is a kind of alert that an owner can switch off. It is stored.
type Topic string

// The topics.
const (
	NewDevice Topic = "new-device"
	Offline   Topic = "offline"
	DataCap   Topic = "datacap"
	VPN       Topic = "vpn"
)

// Topics lists them all.
var Topics = []Topic{NewDevice, Offline, DataCap, VPN}

// Service holds the rules of alerts.
type Service struct {
	DB      *store.DB
	Routers *routers.Service
	Pusher  *notify.Pusher
	Log     *slog.Logger
	Now     func() time.Time
	// Started is when this node began to accept routers.
	Started time.Time
}

// Preferences is how an account is alerted.
type Preferences struct {
	// Available is false on a server that cannot send pushes.
	Available bool
	Phones    int64
	Muted     []Topic
}

// Preferences returns an account's.
func (s *Service) Preferences(ctx context.Context, accountID string) (Preferences, error) {
	preferences := Preferences{Available: s.Pusher.Transport != nil}
	err := s.DB.Read(ctx).Scopes(store.PhonesOf(accountID, s.Now().Unix())).Count(&preferences.Phones).Error
	if err == nil {
		preferences.Muted, err = muted(s.DB.Read(ctx), accountID)
	}
	return preferences, err
}

// Switch turns a topic on or off, for all of an account's routers and phones.
func (s *Service) Switch(ctx context.Context, accountID string, topic Topic, on bool) error {
	switch {
	case !slices.Contains(Topics, topic):
		return fault.Field("topic", "The topic must be one of %v", Topics)
	case on:
		return s.DB.Exec(ctx, "DELETE FROM muted_alerts WHERE account_id = ? AND topic = ?", accountID, topic)
	}
	return s.DB.Exec(ctx, "INSERT INTO muted_alerts (account_id, topic) VALUES (?, ?) ON CONFLICT DO NOTHING", accountID, topic)
}

func muted(db *gorm.DB, accountID string) (topics []Topic, err error) {
	err = db.Table("muted_alerts").Where("account_id = ?", accountID).Order("topic").Pluck("topic", &topics).Error
	return topics, err
}

func (s *Service) tell(tx *store.Tx, router *store.Router, topic Topic, push notify.Push) error {
	off, err := muted(tx.DB, *router.AccountID)
	if err != nil || slices.Contains(off, topic) {
		return err
	}
	push.RouterID = router.ID
	return s.Pusher.Send(tx, *router.AccountID, push)
}
