package billing

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/stripe/stripe-go/v85"
	"gorm.io/gorm/clause"

	"porchlight/server/internal/store"
)

const (
	day = 24 * time.Hour
	// Grace is how long a plan outlasts a failed payment.
	Grace = 7 * day
	// syncEvery is the longest that a customer goes unread, should every webhook be lost.
	syncEvery = day
)

// pull reads all of a customer from Stripe, and stores it with its consequences in one transaction.
func (v *visit) pull(ctx context.Context) error {
	if v.customer.StripeID == nil {
		return v.postpone(ctx, v.account.ID, syncEvery)
	}
	customer, err := v.fetch(ctx)
	if err != nil {
		return err
	}
	rows := make([]store.Subscription, len(v.subscriptions))
	for i, subscription := range v.subscriptions {
		if rows[i], err = v.subscriptionRow(ctx, subscription, customer); err != nil {
			return err
		}
	}
	invoices, err := v.changedInvoices(ctx)
	if err != nil {
		return err
	}
	if customer.Deleted {
		v.customer.StripeID = nil
	}
	v.customer.Balance, v.customer.Currency = customer.Balance, string(customer.Currency)
	return v.DB.Write(ctx, func(tx *store.Tx) error {
		err := v.changePlans(tx, func() error { return v.saveSubscriptions(tx, rows) })
		if err == nil {
			err = v.saveInvoices(tx, invoices)
		}
		if err == nil {
			v.customer.Due, err = v.nextDue(tx, rows)
		}
		if err != nil {
			return err
		}
		if err := tx.Select("stripe_id", "balance", "currency", "due").Updates(v.customer).Error; err != nil {
			return err
		}
		return v.stayDueIfRepriced(tx, rows)
	})
}

// stayDueIfRepriced keeps a pull from overwriting the call for another, which a product's new
// permissions may have made since it began. The customer's row is locked by now, so a later one holds.
func (v *visit) stayDueIfRepriced(tx *store.Tx, rows []store.Subscription) error {
	for _, row := range rows {
		current, err := store.One[store.Price](tx.Where("id = ?", row.PriceID), nil)
		if err != nil {
			return err
		}
		if current != nil && !slices.Equal(current.Permissions, row.Price.Permissions) {
			return tx.Model(v.customer).Update("due", 0).Error
		}
	}
	return nil
}

func (v *visit) fetch(ctx context.Context) (*stripe.Customer, error) {
	id := v.customer.StripeID
	customer, err := v.stripe.V1Customers.Retrieve(ctx, *id, &stripe.CustomerRetrieveParams{
		Expand: []*string{new("invoice_settings.default_payment_method")},
	})
	if v.subscriptions, v.invoices = nil, nil; err != nil || customer.Deleted {
		return customer, err
	}
	if customer.Email != v.account.Email {
		if err := unlessRefused(v.stripe.V1Customers.Update(ctx, *id, &stripe.CustomerUpdateParams{Email: &v.account.Email})); err != nil {
			return nil, err
		}
	}
	v.subscriptions, err = collect(v.stripe.V1Subscriptions.List(ctx, &stripe.SubscriptionListParams{
		ListParams: fullPages(), Customer: id, Status: new("all"), Expand: []*string{new("data.default_payment_method"), new("data.schedule")},
	}).All(ctx))
	if err != nil {
		return nil, err
	}
	v.invoices, err = collect(v.stripe.V1Invoices.List(ctx, &stripe.InvoiceListParams{ListParams: fullPages(), Customer: id}).All(ctx))
	return customer, err
}

func (v *visit) subscriptionRow(ctx context.Context, from *stripe.Subscription, customer *stripe.Customer) (store.Subscription, error) {
	item := from.Items.Data[0]
	row := store.Subscription{
		ID: from.ID, AccountID: v.account.ID, Status: string(from.Status), PriceID: item.Price.ID, PeriodEnd: item.CurrentPeriodEnd,
		CancelAt: from.CancelAt, Redeemed: from.Metadata[redemptionKey] != "", Created: from.Created,
	}
	if from.CancelAtPeriodEnd {
		row.CancelAt = row.PeriodEnd
	}
	method := from.DefaultPaymentMethod
	if method == nil && customer.InvoiceSettings != nil {
		method = customer.InvoiceSettings.DefaultPaymentMethod
	}
	if method != nil {
		if row.PaymentMethod = method.ID; method.Card != nil {
			row.CardBrand, row.CardDigits = string(method.Card.Brand), method.Card.Last4
		}
	}
	switch from.Status {
	case stripe.SubscriptionStatusPastDue, stripe.SubscriptionStatusUnpaid:
		// From Stripe's dates, so that it is the same whenever we hear of it.
		since := item.CurrentPeriodStart
		for _, invoice := range v.openInvoices(from.ID) {
			since = min(since, invoice.Created)
		}
		if row.GraceEnds = since + seconds(Grace); row.GraceEnds <= v.Now().Unix() {
			row.Stopped = row.GraceEnds
		}
	case stripe.SubscriptionStatusCanceled, stripe.SubscriptionStatusPaused:
		row.Stopped = cmp.Or(from.EndedAt, item.CurrentPeriodStart)
	}
	var err error
	if row.Price, err = v.price(ctx, row.PriceID); err != nil {
		return row, err
	}
	if next := nextPriceID(from.Schedule); next != "" && next != row.PriceID {
		row.ScheduledPriceID = &next
		_, err = v.price(ctx, next)
	}
	return row, err
}

func nextPriceID(schedule *stripe.SubscriptionSchedule) string {
	if schedule == nil || schedule.CurrentPhase == nil {
		return ""
	}
	for _, phase := range schedule.Phases {
		if phase.StartDate == schedule.CurrentPhase.EndDate {
			return phase.Items[0].Price.ID
		}
	}
	return ""
}

func (v *visit) saveSubscriptions(tx *store.Tx, rows []store.Subscription) error {
	var known []store.Subscription
	if err := tx.Where("account_id = ?", v.account.ID).Find(&known).Error; err != nil {
		return err
	}
	unseen := map[string]store.Subscription{}
	for _, old := range known {
		unseen[old.ID] = old
	}
	for _, row := range rows {
		old, seen := unseen[row.ID]
		delete(unseen, row.ID)
		if row.RouterID, row.Orphaned = old.RouterID, old.Orphaned; !seen {
			if err := v.placeByOrder(tx, &row); err != nil {
				return err
			}
		}
		if err := tx.Omit(clause.Associations).Clauses(clause.OnConflict{UpdateAll: true}).Create(&row).Error; err != nil {
			return err
		}
		if row.GraceEnds != 0 && old.GraceEnds == 0 && row.Stopped == 0 && !row.Orphaned {
			if err := v.Mail.Send(tx, v.paymentFailedMail(v.account.Email, row)); err != nil {
				return err
			}
		}
	}
	// Those of a customer that was deleted in Stripe's dashboard.
	for _, old := range unseen {
		if err := tx.Model(&old).Updates(store.Subscription{Status: "canceled", Stopped: cmp.Or(old.Stopped, v.Now().Unix())}).Error; err != nil {
			return err
		}
	}
	return nil
}

// placeByOrder gives a new subscription the router of its order, which has followed any replacement.
// One that was made in Stripe's dashboard has no order, and waits for the owner to place it.
func (v *visit) placeByOrder(tx *store.Tx, row *store.Subscription) error {
	order, err := store.One[store.Order](tx.Where("id = ? AND account_id = ?", v.remote(row.ID).Metadata[orderKey], v.account.ID), nil)
	if order != nil {
		row.RouterID, row.Orphaned = order.RouterID, order.RouterID == nil
	}
	return err
}

// nextDue is the next moment at which something should have happened at Stripe.
func (v *visit) nextDue(tx *store.Tx, rows []store.Subscription) (int64, error) {
	now := v.Now()
	due, soon := now.Add(syncEvery).Unix(), now.Add(reconcileEvery).Unix()
	for _, row := range rows {
		if slices.Contains(liveStatuses, row.Status) && row.Stopped == 0 {
			due = min(due, max(soon, cmp.Or(row.GraceEnds, row.PeriodEnd)))
		}
	}
	var open int64
	err := tx.Model(&store.Order{}).Where("account_id = ? AND status = ?", v.account.ID, Open).Count(&open).Error
	if open > 0 {
		due = soon
	}
	return due, err
}

func seconds(span time.Duration) int64 { return int64(span / time.Second) }
