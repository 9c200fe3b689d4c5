package alerts

import (
	"context"
	"errors"
	"time"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"porchlight/server/internal/fault"
	"porchlight/server/internal/routers"
	"porchlight/server/internal/store"
)

const sweepEvery = 5 * time.Second

// patience is how long an incident lasts before the owner is told. New devices wait so that those
// that join together share one push, and have their host names by then.
var patience = map[Topic]time.Duration{Offline: 5 * time.Minute, VPN: time.Minute, NewDevice: 30 * time.Second}

// incident is something that has begun on a router. It is a row, not a timer, so a restart forgets none.
type incident struct {
	RouterID string `gorm:"primaryKey"`
	Topic    Topic  `gorm:"primaryKey"`
	Since    int64
	Told     bool
}

func begin(tx *store.Tx, router *store.Router, topic Topic, since int64) error {
	return tx.Clauses(clause.OnConflict{DoNothing: true}).Create(&incident{RouterID: router.ID, Topic: topic, Since: since}).Error
}

func untold(tx *store.Tx, router *store.Router, topic Topic) *gorm.DB {
	return tx.Where("router_id = ? AND topic = ? AND NOT told", router.ID, topic)
}

// Watch sweeps until ctx ends. Every node may, as each incident is told under its router's lock.
func (s *Service) Watch(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(sweepEvery):
		}
		if err := s.Sweep(ctx); err != nil && ctx.Err() == nil {
			s.Log.Error("could not send the alerts that are due", "error", err)
		}
	}
}

// Sweep tells owners of the incidents that have lasted long enough.
func (s *Service) Sweep(ctx context.Context) (err error) {
	for topic, wait := range patience {
		cutOff := s.Now().Add(-wait)
		// While the server was away, routers could not connect. They get their full time from its return.
		if topic == Offline && s.Started.After(cutOff) {
			continue
		}
		var due []string
		err = errors.Join(err, s.DB.Read(ctx).Model(&incident{}).
			Where("told = ? AND topic = ? AND since <= ?", false, topic, cutOff.Unix()).Pluck("router_id", &due).Error)
		for _, routerID := range due {
			failure := s.DB.Write(ctx, func(tx *store.Tx) error { return s.announce(tx, routerID, topic, cutOff) })
			if !errors.Is(failure, fault.NoSuchRouter) {
				err = errors.Join(err, failure)
			}
		}
	}
	return err
}

func (s *Service) announce(tx *store.Tx, routerID string, topic Topic, cutOff time.Time) error {
	router, err := routers.Lock(tx, routerID)
	if err != nil {
		return err
	}
	due, err := store.One[incident](untold(tx, router, topic).Where("since <= ?", cutOff.Unix()), nil)
	if err != nil || due == nil {
		return err
	}
	if topic == NewDevice {
		return s.announceDevices(tx, router, due)
	}
	home, err := s.Routers.OwnSettings(tx.DB, router)
	if err != nil {
		return err
	}
	if err := tx.Model(due).Update("told", true).Error; err != nil {
		return err
	}
	if topic == VPN {
		return s.tell(tx, router, topic, vpnDownPush(home, time.Unix(due.Since, 0)))
	}
	return s.tell(tx, router, topic, offlinePush(home, time.Unix(due.Since, 0)))
}

func (s *Service) announceDevices(tx *store.Tx, router *store.Router, due *incident) error {
	if err := tx.Delete(due).Error; err != nil {
		return err
	}
	var devices []store.Device
	err := tx.Where("router_id = ? AND discovered >= ?", router.ID, due.Since).Order("discovered, mac").Find(&devices).Error
	if err != nil || len(devices) == 0 {
		return err
	}
	return s.tell(tx, router, NewDevice, newDevicesPush(router, devices))
}
