package billing

import (
	"context"
	"errors"
	"time"

	"github.com/stripe/stripe-go/v85"

	"porchlight/server/internal/fault"
	"porchlight/server/internal/store"
)

// The kinds of order. The first three are the modes of Stripe's Checkout.
const (
	Subscribe  = "subscription"
	Purchase   = "payment"
	SetCard    = "setup"
	trial      = "trial"
	redemption = "redemption"
)

// The forms in which an owner can pay.
const (
	// Checkout is Stripe's page, embedded in the web app.
	Checkout = "checkout"
	// Sheet is PaymentSheet, on phones.
	Sheet = "sheet"
)

// The statuses of an order, which are those of a Checkout Session.
const (
	Open     = "open"
	Complete = "complete"
	Expired  = "expired"
)

// orderLife is less than the 23 hours for which Stripe keeps an unpaid subscription.
const orderLife = 12 * time.Hour

func (v *visit) newOrder(kind string) *store.Order {
	return &store.Order{ID: store.NewID(), AccountID: v.account.ID, Kind: kind, Status: Open, Created: v.Now().Unix()}
}

func (v *visit) reload(ctx context.Context, order *store.Order) error {
	return v.DB.Read(ctx).Take(order).Error
}

// subscribing picks the orders whose payment would give a router a subscription.
func subscribing(routerID string) func(*store.Order) bool {
	return func(order *store.Order) bool {
		return order.Kind == Subscribe && order.RouterID != nil && *order.RouterID == routerID
	}
}

// settleOrders reports whether any order was closed.
func (v *visit) settleOrders(ctx context.Context, superseded func(*store.Order) bool) (closed bool, failures error) {
	var orders []*store.Order
	if err := v.DB.Read(ctx).Where("account_id = ? AND status = ?", v.account.ID, Open).Order("created").Find(&orders).Error; err != nil {
		return false, err
	}
	for _, order := range orders {
		withdraw := superseded != nil && superseded(order) || order.Kind == Subscribe && order.RouterID == nil ||
			v.Now().Unix()-order.Created > seconds(orderLife)
		status, err := v.statusOf(ctx, order, withdraw)
		if err == nil && status != Open {
			closed, err = true, v.DB.Write(ctx, func(tx *store.Tx) error { return v.closeOrder(tx, order, status) })
		} else if err == nil && superseded != nil && superseded(order) {
			err = fault.PaymentUnderWay
		}
		failures = errors.Join(failures, err)
	}
	return closed, failures
}

func (v *visit) statusOf(ctx context.Context, order *store.Order, withdraw bool) (string, error) {
	switch {
	case v.customer.StripeID == nil:
		return Expired, nil
	case order.Kind == trial || order.Kind == redemption:
		return v.giveGift(ctx, order)
	case order.StripeID == "":
		// Nobody was given a secret, so nothing of it can be paid.
		return v.settleUnopened(ctx, order)
	case order.Form == Checkout:
		return v.settleCheckout(ctx, order, withdraw)
	case order.Kind == SetCard:
		return v.settleSetup(ctx, order, withdraw)
	}
	return v.settleInvoice(ctx, order, withdraw)
}

func (v *visit) closeOrder(tx *store.Tx, order *store.Order, status string) error {
	if err := tx.Model(order).Updates(map[string]any{"status": status, "secret": ""}).Error; err != nil {
		return err
	}
	return v.closeGift(tx, order, status)
}

func (v *visit) settleUnopened(ctx context.Context, order *store.Order) (string, error) {
	if begun := v.madeBy(order); begun != nil && begun.Status == stripe.SubscriptionStatusIncomplete {
		return Expired, v.voidOpenInvoices(ctx, begun.ID)
	}
	return Expired, nil
}

func (v *visit) madeBy(order *store.Order) *stripe.Subscription {
	return v.find(func(subscription *stripe.Subscription) bool {
		return subscription.Metadata[orderKey] == order.ID || subscription.Metadata[redemptionKey] == order.ID
	})
}

// useCard has a subscription charge a payment method from now on, and tries it on what is overdue.
func (v *visit) useCard(ctx context.Context, subscriptionID string, method *stripe.PaymentMethod) error {
	remote := v.remote(subscriptionID)
	if remote == nil || remote.Status == stripe.SubscriptionStatusCanceled {
		return nil
	}
	if _, err := v.stripe.V1Subscriptions.Update(ctx, subscriptionID, &stripe.SubscriptionUpdateParams{DefaultPaymentMethod: &method.ID}); err != nil {
		return unlessRefused(remote, err)
	}
	// Or the schedule's next phase would bring the old one back.
	if remote.Schedule != nil {
		err := unlessRefused(v.stripe.V1SubscriptionSchedules.Update(ctx, remote.Schedule.ID, &stripe.SubscriptionScheduleUpdateParams{
			DefaultSettings: &stripe.SubscriptionScheduleUpdateDefaultSettingsParams{DefaultPaymentMethod: &method.ID},
		}))
		if err != nil {
			return err
		}
	}
	for _, invoice := range v.openInvoices(subscriptionID) {
		if err := unlessRefused(v.stripe.V1Invoices.Pay(ctx, invoice.ID, &stripe.InvoicePayParams{PaymentMethod: &method.ID})); err != nil {
			return err
		}
	}
	return nil
}
