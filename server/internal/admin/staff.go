package admin

import (
	"context"

	"porchlight/server/internal/account"
	"porchlight/server/internal/fault"
	"porchlight/server/internal/store"
	"porchlight/server/internal/validate"
)

// CreateAdmin makes an admin account. Only the command line calls it.
func (s *Service) CreateAdmin(ctx context.Context, email, password string) error {
	return s.Record(ctx, account.Caller{Email: commandLine}, "Create an admin", func(act *Act) error {
		created, err := s.Accounts.Create(ctx, email, password, true)
		if err == nil {
			act.concerns(created)
		}
		return err
	})
}

// ResetAdminPassword gives an admin a new password and ends their sessions. Only the command line
// calls it.
func (s *Service) ResetAdminPassword(ctx context.Context, email, password string) error {
	return s.Record(ctx, account.Caller{Email: commandLine}, "Reset an admin's password", func(act *Act) error {
		email, err := validate.Email("email", email)
		if err != nil {
			return err
		}
		found, err := store.One[store.Account](s.DB.Read(ctx).Where("email = ? AND admin", email), fault.NoSuchAdmin)
		if err != nil {
			return err
		}
		act.concerns(found)
		return s.Accounts.SetPassword(ctx, found, "password", password, "")
	})
}

// Impersonate starts a short session as a customer, for an admin who proves who they are again.
func (s *Service) Impersonate(ctx context.Context, act *Act, id, password string) (signIn *account.SignIn, err error) {
	customer, _, err := s.findAccount(ctx, "id", id)
	if err != nil {
		return nil, err
	}
	act.concerns(customer)
	if customer.Admin {
		return nil, fault.AdminAsTarget
	}
	if err := s.Accounts.CheckPassword(ctx, act.By, "pwd", password); err != nil {
		return nil, err
	}
	err = s.DB.Write(ctx, func(tx *store.Tx) (err error) {
		signIn, err = s.Accounts.StartSession(tx, customer, act.By.AccountID)
		return err
	})
	return signIn, err
}
