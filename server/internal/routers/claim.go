package routers

import (
	"context"
	"fmt"
	"time"

	"porchlight/server/internal/fault"
	"porchlight/server/internal/hub"
	"porchlight/server/internal/settings"
	"porchlight/server/internal/store"
	"porchlight/server/internal/validate"
	"porchlight/server/internal/wire"
	"porchlight/server/internal/zones"
)

const (
	// claimWindow is how long after entering the code an account may claim the router.
	claimWindow          = 10 * time.Minute
	maxRoutersPerAccount = 100
	firstReportWait      = 2 * time.Second
)

// Claim is an account's wish to own the router that it has just found.
type Claim struct {
	AccountID string
	RouterID  string
	// ReplacesID is a router of the account that the new one takes over from, if any.
	ReplacesID string
	// TimeZone is the phone's, which also gives the first Wi-Fi country.
	TimeZone string
}

// Claim gives a router its owner.
func (s *Service) Claim(ctx context.Context, claim Claim) error {
	var router *store.Router
	err := s.DB.Write(ctx, func(tx *store.Tx) (err error) {
		router, err = store.One[store.Router](tx.Locked().Where("id = ? AND account_id IS NULL AND found_by = ? AND found_at > ?",
			claim.RouterID, claim.AccountID, s.Now().Add(-claimWindow).Unix()), fault.NoSuchRouter)
		if err != nil {
			return err
		}
		if !router.Online() {
			return fault.NeedsOnline
		}
		router.AccountID, router.Claimed = &claim.AccountID, s.Now().Unix()
		router.ActivationCode, router.CodeExpires, router.FoundBy = nil, 0, ""
		if claim.ReplacesID != "" {
			err = s.replace(tx, router, claim.ReplacesID)
		} else {
			err = s.adopt(tx, router, claim.TimeZone)
		}
		if err != nil {
			return err
		}
		return s.Touch(tx, router, wire.Sections...)
	})
	if err != nil {
		return err
	}
	// Its earlier reports were not kept. Ask again, so that the first screen has devices on it.
	if _, err := s.Command(ctx, router, wire.Command{Kind: wire.CommandCallHome}, firstReportWait); err != nil {
		s.Log.Info("a router that was just claimed has not reported yet", "router", router.ID, "cause", err)
	}
	return nil
}

func (s *Service) adopt(tx *store.Tx, router *store.Router, timeZone string) error {
	var owned int64
	if err := tx.Model(&store.Router{}).Where("account_id = ?", router.AccountID).Count(&owned).Error; err != nil {
		return err
	}
	if owned >= maxRoutersPerAccount {
		return fault.TooManyRouters
	}
	if router.Name = "My router"; owned > 0 {
		router.Name = fmt.Sprintf("My router %d", owned+1)
	}
	if err := tx.Save(router).Error; err != nil {
		return err
	}
	// A phone whose zone has no name must still be able to activate. Its router starts in UTC.
	var edits []settings.Edit
	zone, known := zones.Find(validate.Trim(timeZone))
	if known {
		edits = append(edits, TimeZone.To(settings.TheRouter, zone.Name))
	}
	if zone.Country != "" {
		edits = append(edits, Country.To(settings.TheRouter, zone.Country))
	}
	for _, edit := range edits {
		if err := s.Ledger.Impose(tx, router, edit, s.Now().Unix()); err != nil {
			return err
		}
	}
	return announce(s.On.Claimed, tx, router)
}

// replace gives the old router's row the new router's id and key. Every row that refers to it
// follows by cascade, whatever area it belongs to. The old hardware is a stranger from then on.
func (s *Service) replace(tx *store.Tx, router *store.Router, oldID string) error {
	old, err := store.One[store.Router](
		tx.Locked().Scopes(store.ManagedBy(*router.AccountID, "id")).Where("id = ?", oldID), fault.NoSuchRouter)
	if err != nil {
		return err
	}
	if err := tx.Delete(router).Error; err != nil {
		return err
	}
	if err := tx.Exec("UPDATE routers SET id = ? WHERE id = ?", router.ID, old.ID).Error; err != nil {
		return err
	}
	router.Name, router.Plan, router.Sync = old.Name, old.Plan, old.Sync
	if err := tx.Save(router).Error; err != nil {
		return err
	}
	tx.AfterCommit(func() { s.Hub.HangUp(hub.LinkOf(old)) })
	return runHooks(s.On.Replaced, func(hook func(*store.Tx, *store.Router, string) error) error {
		return hook(tx, router, old.ID)
	})
}

// Remove deletes a locked router with all that belongs to it. If it is still running it enrols
// again as a new, unclaimed router, and drops its rules.
func (s *Service) Remove(tx *store.Tx, router *store.Router) error {
	if err := announce(s.On.Removing, tx, router); err != nil {
		return err
	}
	tx.AfterCommit(func() { s.Hub.HangUp(hub.LinkOf(router)) })
	return tx.Delete(router).Error
}
