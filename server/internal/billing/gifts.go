package billing

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	"github.com/stripe/stripe-go/v85"

	"porchlight/server/internal/fault"
	"porchlight/server/internal/store"
)

// A gift is time that nobody pays for: a trial, or the year of a code. Its order holds the trial or
// the code, and is stored with a job that sees it through. The one request that gives it also marks
// the subscription with the order, so after any failure Stripe itself tells whether it was given.

// The lengths of the gifts.
const (
	TrialDays    = 30
	redeemedDays = 365
)

// StartTrial gives a router its MAC's one trial: by default the newest router that can have one,
// and the fullest plan.
func (s *Service) StartTrial(ctx context.Context, accountID, routerID, priceID string) error {
	router, price, err := s.trialTerms(ctx, accountID, routerID, priceID)
	if err != nil {
		return err
	}
	return s.request(ctx, accountID, func(ctx context.Context, v *visit) error {
		if err := v.sync(ctx, subscribing(router.ID)); err != nil {
			return err
		}
		if err := v.requireUnsubscribed(ctx, router.ID); err != nil {
			return err
		}
		order := v.newOrder(trial)
		order.RouterID, order.PriceID, order.MAC = &router.ID, price.ID, router.MAC
		return v.placeGift(ctx, order, func(tx *store.Tx) error {
			_, err := v.changeFlags(tx, router.MAC, func(flags *store.MACFlags) error {
				if flags.TrialConsumed {
					return fault.TrialUsed
				}
				flags.TrialConsumed = true
				return nil
			})
			return err
		})
	})
}

func (s *Service) trialTerms(ctx context.Context, accountID, routerID, priceID string) (router *store.Router, price *store.Price, err error) {
	if !s.Config.On() {
		return nil, nil, fault.BillingOff
	}
	if routerID == "" {
		overview, err := s.Overview(ctx, accountID)
		if err != nil {
			return nil, nil, err
		}
		if len(overview.Trials) == 0 {
			return nil, nil, fault.TrialUsed.Because("None of your routers can start a free trial.")
		}
		routerID = overview.Trials[0]
	}
	if router, err = s.Routers.Managed(ctx, accountID, routerID); err != nil {
		return nil, nil, err
	}
	if priceID == "" {
		price, err = s.fullestPlan(ctx, monthly)
	} else {
		price, err = s.forSale(ctx, priceID, true)
	}
	return router, price, err
}

// Redeem adds a code's year of the fullest plan to whatever a router has left.
func (s *Service) Redeem(ctx context.Context, accountID, routerID, typed string) error {
	if _, err := s.Routers.Managed(ctx, accountID, routerID); err != nil {
		return err
	}
	return s.request(ctx, accountID, func(ctx context.Context, v *visit) error {
		code, err := store.One[store.RedemptionCode](v.DB.Read(ctx).Where("digest = ?", v.digest(typed)), fault.BadRedemptionCode.For("redemption_code"))
		if err != nil {
			return err
		}
		if code.Consumed != 0 {
			return fault.CodeUsed
		}
		if code.OrderID != nil {
			held, err := store.One[store.Order](v.DB.Read(ctx).Where("id = ? AND account_id = ? AND router_id = ?", code.OrderID, accountID, routerID), fault.CodeUsed)
			if err != nil {
				return err
			}
			return v.awaitGift(ctx, held)
		}
		order, err := v.redemptionOrder(ctx, routerID)
		if err != nil {
			return err
		}
		return v.placeGift(ctx, order, func(tx *store.Tx) error {
			hold := tx.Model(code).Where("order_id IS NULL AND consumed = 0").Update("order_id", order.ID)
			if hold.Error == nil && hold.RowsAffected == 0 {
				return fault.CodeUsed
			}
			return hold.Error
		})
	})
}

func (v *visit) redemptionOrder(ctx context.Context, routerID string) (*store.Order, error) {
	if err := v.sync(ctx, subscribing(routerID)); err != nil {
		return nil, err
	}
	current, err := v.subscriptionOf(ctx, routerID)
	billedEvery := yearly
	switch {
	case err != nil:
		return nil, err
	case current == nil:
	case current.GraceEnds != 0:
		return nil, fault.PaymentOverdue
	case !v.Redeemable(*current):
		return nil, fault.TooEarlyToRedeem
	default:
		billedEvery = current.Price.BilledEvery
	}
	price, err := v.fullestPlan(ctx, billedEvery)
	if err != nil {
		return nil, err
	}
	// Whoever has the plan already keeps their own price.
	if current != nil && !isUpgrade(current.Price, *price) {
		price = &current.Price
	}
	order := v.newOrder(redemption)
	order.RouterID, order.PriceID = &routerID, price.ID
	return order, nil
}

func (v *visit) placeGift(ctx context.Context, order *store.Order, hold func(*store.Tx) error) error {
	if err := v.enrol(ctx); err != nil {
		return err
	}
	err := v.DB.Write(ctx, func(tx *store.Tx) error {
		if err := tx.Create(order).Error; err != nil {
			return err
		}
		if err := hold(tx); err != nil {
			return err
		}
		return v.queueSync(tx, "account_id", v.account.ID)
	})
	if err != nil {
		return err
	}
	return v.awaitGift(ctx, order)
}

func (v *visit) awaitGift(ctx context.Context, order *store.Order) error {
	if err := v.sync(ctx, nil); err != nil {
		return errors.Join(fault.GiftDelayed, err)
	}
	if err := v.reload(ctx, order); err != nil || order.Status == Complete {
		return err
	}
	return fault.GiftRefused
}

func (v *visit) giveGift(ctx context.Context, order *store.Order) (string, error) {
	if v.madeBy(order) != nil {
		return Complete, nil
	}
	if order.RouterID == nil {
		return Expired, nil
	}
	current, err := v.subscriptionOf(ctx, *order.RouterID)
	switch {
	case err != nil:
		return "", err
	case current == nil:
		err = v.giveSubscription(ctx, order)
	case order.Kind == trial:
		return Expired, nil
	default:
		err = v.giveYear(ctx, order, current)
	}
	if refused(err) {
		v.Log.WarnContext(ctx, "Stripe refused a trial or a code, which was given back", "order", order.ID, "cause", err)
		return Expired, nil
	}
	if statusOf(err) >= http.StatusInternalServerError {
		err = errors.Join(err, v.DB.Exec(ctx, "UPDATE orders SET failures = failures + 1 WHERE id = ?", order.ID))
	}
	return Complete, err
}

func (v *visit) giveSubscription(ctx context.Context, order *store.Order) error {
	params := &stripe.SubscriptionCreateParams{
		Customer: v.customer.StripeID, Items: []*stripe.SubscriptionCreateItemParams{{Price: &order.PriceID}},
		Metadata: map[string]string{orderKey: order.ID}, TrialPeriodDays: new(int64(TrialDays)),
		TrialSettings: &stripe.SubscriptionCreateTrialSettingsParams{
			EndBehavior: &stripe.SubscriptionCreateTrialSettingsEndBehaviorParams{MissingPaymentMethod: new("cancel")},
		},
	}
	if order.Kind == redemption {
		params.Metadata[redemptionKey], params.TrialPeriodDays = order.ID, new(int64(redeemedDays))
	}
	// An attempt that got no answer may still be on its way.
	params.SetIdempotencyKey(fmt.Sprintf("%s-%d", order.ID, order.Failures))
	_, err := v.stripe.V1Subscriptions.Create(ctx, params)
	return err
}

// giveYear names the new end as a date, so that a request which arrives twice adds one year.
func (v *visit) giveYear(ctx context.Context, order *store.Order, current *store.Subscription) error {
	if err := v.release(ctx, current.ID); err != nil {
		return err
	}
	params := &stripe.SubscriptionUpdateParams{
		Items: v.itemAt(current.ID, order.PriceID), Metadata: map[string]string{redemptionKey: order.ID}, ProrationBehavior: new("none"),
		TrialEnd: new(max(v.Now().Unix(), current.PeriodEnd) + seconds(redeemedDays*day)),
	}
	if current.CancelAt != 0 {
		params.CancelAtPeriodEnd = new(true)
	}
	_, err := v.stripe.V1Subscriptions.Update(ctx, current.ID, params)
	return err
}

// closeGift spends the code of a gift that was given, and gives back what any other held.
func (v *visit) closeGift(tx *store.Tx, order *store.Order, status string) error {
	switch {
	case order.Kind == redemption && status == Complete:
		return tx.Exec("UPDATE redemption_codes SET consumed = ? WHERE order_id = ?", v.Now().Unix(), order.ID).Error
	case order.Kind == redemption:
		return tx.Exec("UPDATE redemption_codes SET order_id = NULL WHERE order_id = ?", order.ID).Error
	case order.Kind == trial && status != Complete:
		return tx.Exec("UPDATE mac_flags SET trial_consumed = FALSE WHERE mac = ?", order.MAC).Error
	}
	return nil
}
