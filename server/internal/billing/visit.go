package billing

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"github.com/stripe/stripe-go/v85"
	"gorm.io/gorm/clause"

	"porchlight/server/internal/fault"
	"porchlight/server/internal/limit"
	"porchlight/server/internal/store"
)

const (
	leaseWait   = 20 * time.Second
	visitLength = time.Minute
	// A lease outlasts its visit, so only a crash lets one run out.
	leaseLength = visitLength + 30*time.Second
)

var requestLimit = limit.Rule{Name: "billing", Most: 60, Window: time.Minute}

// visit is the sole right, across all nodes, to deal with Stripe for one account.
type visit struct {
	*Service
	account  *store.Account
	customer *store.Customer
	// subscriptions and invoices are Stripe's, as of the last pull.
	subscriptions []*stripe.Subscription
	invoices      []*stripe.Invoice
}

// request is visit for an owner who waits. It carries on if they hang up, and words Stripe's failures.
func (s *Service) request(ctx context.Context, accountID string, work func(context.Context, *visit) error) error {
	if !s.Config.On() {
		return fault.BillingOff
	}
	if err := s.Limits.Take(ctx, requestLimit.For(accountID)); err != nil {
		return err
	}
	return s.explain(ctx, s.visit(context.WithoutCancel(ctx), accountID, work))
}

func (s *Service) explain(ctx context.Context, err error) error {
	if _, ok := errors.AsType[*stripeFailure](err); !ok {
		return err
	}
	s.Log.WarnContext(ctx, "a request to Stripe failed", "cause", err)
	if known, ok := errors.AsType[*fault.Error](err); ok {
		return known
	}
	if refused(err) {
		return fault.StripeRefused
	}
	return fault.StripeDown
}

func (s *Service) visit(ctx context.Context, accountID string, work func(context.Context, *visit) error) (err error) {
	v := &visit{Service: s}
	if v.account, err = store.One[store.Account](s.DB.Read(ctx).Where("id = ?", accountID), fault.NoSuchID); err != nil {
		return err
	}
	holder := store.NewID()
	if v.customer, err = s.lease(ctx, accountID, holder); err != nil {
		return err
	}
	defer func() {
		err = errors.Join(err, s.DB.Exec(context.WithoutCancel(ctx),
			"UPDATE customers SET lease_ends = 0 WHERE account_id = ? AND lease_holder = ?", accountID, holder))
	}()
	ctx, cancel := context.WithTimeout(ctx, visitLength)
	defer cancel()
	return work(ctx, v)
}

// lease goes by the real clock, as the time-out of a visit does.
func (s *Service) lease(ctx context.Context, accountID, holder string) (*store.Customer, error) {
	for began := time.Now(); time.Since(began) < leaseWait; {
		customer := &store.Customer{AccountID: accountID, Due: s.Now().Add(syncEvery).Unix()}
		err := s.DB.Write(ctx, func(tx *store.Tx) error {
			if err := tx.Clauses(clause.OnConflict{DoNothing: true}).Create(customer).Error; err != nil {
				return err
			}
			if err := tx.Locked().Take(customer).Error; err != nil || customer.LeaseEnds > time.Now().Unix() {
				return err
			}
			customer.LeaseHolder, customer.LeaseEnds = holder, time.Now().Add(leaseLength).Unix()
			return tx.Select("lease_holder", "lease_ends").Updates(customer).Error
		})
		if err != nil || customer.LeaseHolder == holder {
			return customer, err
		}
		time.Sleep(10*time.Millisecond + rand.N(time.Since(began)/10+20*time.Millisecond))
	}
	return nil, fault.Busy
}

// enrol makes the account's customer at Stripe. A crash here leaves at worst an empty one behind.
func (v *visit) enrol(ctx context.Context) error {
	if v.customer.StripeID != nil {
		return nil
	}
	created, err := v.stripe.V1Customers.Create(ctx, &stripe.CustomerCreateParams{
		Email: &v.account.Email, Metadata: map[string]string{"porchlight_account": v.account.ID},
	})
	if err != nil {
		return err
	}
	v.customer.StripeID = &created.ID
	return v.DB.Exec(ctx, "UPDATE customers SET stripe_id = ? WHERE account_id = ?", created.ID, v.account.ID)
}

// sync copies Stripe's state and finishes what is unfinished. It withdraws the open orders that
// superseded picks, if that is not nil.
func (v *visit) sync(ctx context.Context, superseded func(*store.Order) bool) error {
	for {
		if err := v.pull(ctx); err != nil {
			return err
		}
		ended, endErr := v.endOrphans(ctx)
		settled, err := v.settleOrders(ctx, superseded)
		if err = errors.Join(endErr, err); err != nil || !ended && !settled {
			return err
		}
	}
}

func (v *visit) remote(subscriptionID string) *stripe.Subscription {
	return v.find(func(subscription *stripe.Subscription) bool { return subscription.ID == subscriptionID })
}

func (v *visit) find(match func(*stripe.Subscription) bool) *stripe.Subscription {
	for _, subscription := range v.subscriptions {
		if match(subscription) {
			return subscription
		}
	}
	return nil
}

// openInvoices returns what is unpaid of a subscription.
func (v *visit) openInvoices(subscriptionID string) (open []*stripe.Invoice) {
	for _, invoice := range v.invoices {
		if parent := invoice.Parent; invoice.Status == stripe.InvoiceStatusOpen && parent != nil &&
			parent.SubscriptionDetails != nil && parent.SubscriptionDetails.Subscription.ID == subscriptionID {
			open = append(open, invoice)
		}
	}
	return open
}
