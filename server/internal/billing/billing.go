// Package billing is subscriptions, payments and codes.
//
// Stripe holds the truth about money, and our tables hold a copy, which is all that reads use.
// Nothing is taken from a webhook but the customer's id: every path, from a webhook, a timer or an
// owner's request, runs the same sync, one at a time for each account.
package billing

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"github.com/stripe/stripe-go/v85"

	"porchlight/server/internal/jobs"
	"porchlight/server/internal/limit"
	"porchlight/server/internal/notify"
	"porchlight/server/internal/routers"
	"porchlight/server/internal/secret"
	"porchlight/server/internal/store"
)

// Service holds the rules of billing. Codes, MAC flags and the newsletter work with billing off.
type Service struct {
	DB        *store.DB
	Keys      *secret.Keyring
	Limits    limit.Limiter
	Log       *slog.Logger
	Mail      *notify.Mailer
	Now       func() time.Time
	Queue     *jobs.Queue
	Routers   *routers.Service
	PublicURL string
	Config    Config

	stripe *stripe.Client
	// refreshing keeps an older reading of the prices from being stored over a newer one.
	refreshing sync.Mutex
}

// Attach joins billing to the lives of routers, and to the job queue.
func (s *Service) Attach() {
	s.Routers.Billing = s.Config.On()
	s.Routers.On.Removing = append(s.Routers.On.Removing, s.orphanSubscriptions)
	jobs.Handle(s.Queue, s.runSync)
	jobs.Handle(s.Queue, s.runCatalogue)
	jobs.Handle(s.Queue, s.runClose)
	if !s.Config.On() {
		return
	}
	s.stripe = s.Config.client()
	s.Queue.Every("stripe-catalogue", time.Hour, s.RefreshCatalogue)
	s.Queue.Every("stripe-reconcile", reconcileEvery, s.Reconcile)
}

// CustomerID returns an account's id at Stripe, or nothing if it has none.
func (s *Service) CustomerID(ctx context.Context, accountID string) (string, error) {
	customer, err := store.One[store.Customer](s.DB.Read(ctx).Where("account_id = ? AND stripe_id IS NOT NULL", accountID), nil)
	if customer == nil {
		return "", err
	}
	return *customer.StripeID, nil
}

// AccountOf returns the id of the account that a Stripe customer is, or nothing.
func (s *Service) AccountOf(ctx context.Context, customerID string) (string, error) {
	customer, err := store.One[store.Customer](s.DB.Read(ctx).Where("stripe_id = ?", customerID), nil)
	if customer == nil {
		return "", err
	}
	return customer.AccountID, nil
}

// DashboardURL returns a customer's page in Stripe's dashboard.
func (s *Service) DashboardURL(customerID string) string {
	if s.Config.sandbox() {
		return "https://dashboard.stripe.com/test/customers/" + customerID
	}
	return "https://dashboard.stripe.com/customers/" + customerID
}
