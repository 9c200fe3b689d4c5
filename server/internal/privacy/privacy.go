// Package privacy lets an owner take their data away, or have it deleted.
package privacy

import (
	"context"
	"time"

	"porchlight/server/internal/account"
	"porchlight/server/internal/fault"
	"porchlight/server/internal/notify"
	"porchlight/server/internal/routers"
	"porchlight/server/internal/store"
)

// Service holds the rules of exports and deletions.
type Service struct {
	DB       *store.DB
	Accounts *account.Service
	Routers  *routers.Service
	Mail     *notify.Mailer
	Now      func() time.Time
	// OnErase runs with the account locked, after its routers are removed and before its row is deleted.
	OnErase []func(*store.Tx, *store.Account) error
	// Sections add an area's part to an export, under a name. They return what is written as JSON.
	Sections map[string]func(ctx context.Context, accountID string) (any, error)
}

// RemoveRouter deletes one of an account's routers, with its devices, profiles and usage.
func (s *Service) RemoveRouter(ctx context.Context, accountID, id string) error {
	return s.DB.Write(ctx, func(tx *store.Tx) error {
		router, err := store.One[store.Router](tx.Locked().Scopes(store.ManagedBy(accountID, "id")).Where("id = ?", id), fault.NoSuchRouter)
		if err != nil {
			return err
		}
		return s.Routers.Remove(tx, router)
	})
}

// DeleteOwnAccount erases the account of a caller who knows its password, and says so by mail.
func (s *Service) DeleteOwnAccount(ctx context.Context, caller account.Caller, password string) error {
	if err := s.Accounts.CheckPassword(ctx, caller, "pwd", password); err != nil {
		return err
	}
	return s.DB.Write(ctx, func(tx *store.Tx) error {
		if err := s.Erase(tx, caller.AccountID); err != nil {
			return err
		}
		return s.Mail.Send(tx, notify.Mail{To: caller.Email, Subject: "Your Porchlight account is deleted", Paragraphs: []string{
			"We have deleted your account, with its routers, devices, profiles and usage history.",
			"Your routers no longer pause or filter anything. To use one again, create a new account and activate it.",
		}})
	})
}

// Erase deletes an account and all that belongs to it. The caller has decided that it may.
func (s *Service) Erase(tx *store.Tx, accountID string) error {
	doomed, err := store.One[store.Account](tx.Locked().Where("id = ?", accountID), fault.NoSuchID)
	if err != nil {
		return err
	}
	var owned []store.Router
	if err := tx.Locked().Where("account_id = ?", accountID).Order("id").Find(&owned).Error; err != nil {
		return err
	}
	for i := range owned {
		if err := s.Routers.Remove(tx, &owned[i]); err != nil {
			return err
		}
	}
	for _, hook := range s.OnErase {
		if err := hook(tx, doomed); err != nil {
			return err
		}
	}
	if err := tx.Where("email = ?", doomed.Email).Delete(&store.Verification{}).Error; err != nil {
		return err
	}
	return tx.Delete(doomed).Error
}
