package billing

import (
	"context"
	"net/http"

	"github.com/stripe/stripe-go/v85"

	"porchlight/server/internal/fault"
	"porchlight/server/internal/store"
)

func (s *Service) orphanSubscriptions(tx *store.Tx, router *store.Router) error {
	if err := tx.Exec("UPDATE subscriptions SET orphaned = TRUE WHERE router_id = ?", router.ID).Error; err != nil {
		return err
	}
	return s.queueSync(tx, "account_id", *router.AccountID)
}

// endOrphans cancels the subscriptions of deleted routers, and reports whether there were any.
func (v *visit) endOrphans(ctx context.Context) (bool, error) {
	var ids []string
	err := v.DB.Read(ctx).Model(&store.Subscription{}).
		Where("account_id = ? AND orphaned AND status IN ?", v.account.ID, liveStatuses).Pluck("id", &ids).Error
	if err != nil {
		return false, err
	}
	for _, id := range ids {
		if err := v.end(ctx, id, nil); err != nil {
			return false, err
		}
	}
	return len(ids) > 0, nil
}

// end cancels first, because voiding its bill would make an overdue subscription active.
func (v *visit) end(ctx context.Context, id string, why *stripe.SubscriptionCancelCancellationDetailsParams) error {
	if _, err := v.stripe.V1Subscriptions.Cancel(ctx, id, &stripe.SubscriptionCancelParams{CancellationDetails: why}); err != nil {
		return err
	}
	return v.voidOpenInvoices(ctx, id)
}

func (v *visit) voidOpenInvoices(ctx context.Context, subscriptionID string) error {
	for _, invoice := range v.openInvoices(subscriptionID) {
		if err := unlessRefused(v.stripe.V1Invoices.VoidInvoice(ctx, invoice.ID, nil)); err != nil {
			return err
		}
	}
	return nil
}

type closeJob struct {
	CustomerID string `json:"customer_id"`
}

func (closeJob) Kind() string { return "stripe-close" }

// CloseAccount has the customer of an account that is being deleted deleted too, which cancels its
// subscriptions and removes its cards. Stripe keeps the invoices.
func (s *Service) CloseAccount(tx *store.Tx, account *store.Account) error {
	customer, err := store.One[store.Customer](tx.Where("account_id = ? AND stripe_id IS NOT NULL", account.ID), nil)
	if customer == nil {
		return err
	}
	return s.Queue.Add(tx, closeJob{CustomerID: *customer.StripeID})
}

func (s *Service) runClose(ctx context.Context, job closeJob) error {
	if !s.Config.On() {
		return fault.BillingOff.Because("the Stripe customer %s cannot be deleted without the keys", job.CustomerID)
	}
	_, err := s.stripe.V1Customers.Delete(ctx, job.CustomerID, nil)
	if statusOf(err) == http.StatusNotFound {
		return nil
	}
	return err
}
