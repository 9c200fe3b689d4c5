package billing

import (
	"context"

	"github.com/stripe/stripe-go/v85"

	"porchlight/server/internal/fault"
	"porchlight/server/internal/routers"
	"porchlight/server/internal/store"
	"porchlight/server/internal/validate"
)

// change runs work on a fresh copy of one of the account's subscriptions, and stores what came of it.
func (s *Service) change(ctx context.Context, accountID, id string, work func(context.Context, *visit, *store.Subscription) error) error {
	return s.withSubscription(ctx, accountID, id, func(ctx context.Context, v *visit, current *store.Subscription) error {
		if err := work(ctx, v, current); err != nil {
			return err
		}
		return v.pull(ctx)
	})
}

func (s *Service) withSubscription(ctx context.Context, accountID, id string, work func(context.Context, *visit, *store.Subscription) error) error {
	// First from our tables, so that another's subscription is missing even while Stripe is down.
	if _, err := s.subscription(ctx, accountID, id); err != nil {
		return err
	}
	return s.request(ctx, accountID, func(ctx context.Context, v *visit) error {
		if err := v.sync(ctx, nil); err != nil {
			return err
		}
		current, err := v.subscription(ctx, accountID, id)
		if err != nil {
			return err
		}
		return work(ctx, v, current)
	})
}

// ChangePlan moves a subscription to a price: at once and prorated for an upgrade, and else at the
// next cycle. Its present price withdraws a change that is waiting.
func (s *Service) ChangePlan(ctx context.Context, accountID, id, priceID string) error {
	return s.change(ctx, accountID, id, func(ctx context.Context, v *visit, current *store.Subscription) error {
		if priceID == current.PriceID {
			return v.release(ctx, id)
		}
		target, err := v.allowedChange(ctx, current, priceID)
		switch {
		case err != nil:
			return err
		case isUpgrade(current.Price, *target):
			return v.upgrade(ctx, id, priceID)
		case current.ScheduledPriceID != nil && *current.ScheduledPriceID == priceID:
			return nil
		}
		return v.schedule(ctx, id, target)
	})
}

func (v *visit) requireChangeable(current *store.Subscription) error {
	switch {
	case current.GraceEnds != 0:
		return fault.PaymentOverdue
	case current.CancelAt != 0:
		return fault.Cancelling
	case v.LockedUntil(*current) != 0:
		return fault.TrialLocked
	}
	return nil
}

func (v *visit) allowedChange(ctx context.Context, current *store.Subscription, priceID string) (*store.Price, error) {
	if err := v.requireChangeable(current); err != nil {
		return nil, err
	}
	return v.forSale(ctx, priceID, true)
}

func (v *visit) upgrade(ctx context.Context, id, priceID string) error {
	waiting := nextPriceID(v.remote(id).Schedule)
	if err := v.release(ctx, id); err != nil {
		return err
	}
	updated, err := v.stripe.V1Subscriptions.Update(ctx, id, &stripe.SubscriptionUpdateParams{
		Items:             v.itemAt(id, priceID),
		ProrationBehavior: new("always_invoice"),
		PaymentBehavior:   new("pending_if_incomplete"),
	})
	if err != nil || updated.PendingUpdate == nil {
		return err
	}
	// The owner is told that nothing changed, so the bill must go, and a waiting change come back.
	if _, err := v.stripe.V1Invoices.VoidInvoice(ctx, updated.LatestInvoice.ID, nil); err != nil {
		return err
	}
	if waiting != "" {
		target, err := v.price(ctx, waiting)
		if err == nil {
			err = v.schedule(ctx, id, &target)
		}
		if err != nil {
			return err
		}
	}
	return fault.PaymentDeclined
}

func (v *visit) itemAt(id, priceID string) []*stripe.SubscriptionUpdateItemParams {
	return []*stripe.SubscriptionUpdateItemParams{{ID: &v.remote(id).Items.Data[0].ID, Price: &priceID}}
}

func (v *visit) schedule(ctx context.Context, id string, target *store.Price) error {
	if err := v.release(ctx, id); err != nil {
		return err
	}
	created, err := v.stripe.V1SubscriptionSchedules.Create(ctx, &stripe.SubscriptionScheduleCreateParams{FromSubscription: &id})
	if err != nil {
		return err
	}
	// Stripe unsets whatever a phase leaves out, so the present one is sent back whole.
	running := created.Phases[0]
	present, next := phaseLike(running, running.Items[0].Price.ID), phaseLike(running, target.ID)
	present.StartDate, present.EndDate = &running.StartDate, &running.EndDate
	if running.TrialEnd > v.Now().Unix() {
		present.TrialEnd = &running.TrialEnd
	}
	next.Duration = &stripe.SubscriptionScheduleUpdatePhaseDurationParams{Interval: &target.BilledEvery, IntervalCount: new(int64(1))}
	_, err = v.stripe.V1SubscriptionSchedules.Update(ctx, created.ID, &stripe.SubscriptionScheduleUpdateParams{
		EndBehavior: new("release"), ProrationBehavior: new("none"), Phases: []*stripe.SubscriptionScheduleUpdatePhaseParams{present, next},
	})
	return err
}

func phaseLike(model *stripe.SubscriptionSchedulePhase, priceID string) *stripe.SubscriptionScheduleUpdatePhaseParams {
	phase := &stripe.SubscriptionScheduleUpdatePhaseParams{
		Items: []*stripe.SubscriptionScheduleUpdatePhaseItemParams{{Price: &priceID}}, ProrationBehavior: new("none"),
	}
	for _, held := range model.Discounts {
		kept := &stripe.SubscriptionScheduleUpdatePhaseDiscountParams{}
		switch {
		case held.Discount != nil:
			kept.Discount = &held.Discount.ID
		case held.PromotionCode != nil:
			kept.PromotionCode = &held.PromotionCode.ID
		default:
			kept.Coupon = &held.Coupon.ID
		}
		phase.Discounts = append(phase.Discounts, kept)
	}
	for _, rate := range model.DefaultTaxRates {
		phase.DefaultTaxRates = append(phase.DefaultTaxRates, &rate.ID)
	}
	return phase
}

// release frees a subscription from its schedule, which would refuse or undo a direct edit.
func (v *visit) release(ctx context.Context, id string) error {
	remote := v.remote(id)
	if remote.Schedule == nil {
		return nil
	}
	_, err := v.stripe.V1SubscriptionSchedules.Release(ctx, remote.Schedule.ID, nil)
	remote.Schedule = nil
	return err
}

// Cancel ends a subscription with its period, or at once if that period has not been paid for.
func (s *Service) Cancel(ctx context.Context, accountID, id, reason, comment string) error {
	return s.change(ctx, accountID, id, func(ctx context.Context, v *visit, current *store.Subscription) error {
		details := stripe.SubscriptionUpdateCancellationDetailsParams{Feedback: &reason}
		if comment = validate.Trim(comment); comment != "" {
			details.Comment = &comment
		}
		if current.GraceEnds != 0 || current.Stopped != 0 {
			return v.end(ctx, id, &stripe.SubscriptionCancelCancellationDetailsParams{Feedback: details.Feedback, Comment: details.Comment})
		}
		if current.CancelAt != 0 {
			return nil
		}
		if err := v.release(ctx, id); err != nil {
			return err
		}
		_, err := v.stripe.V1Subscriptions.Update(ctx, id, &stripe.SubscriptionUpdateParams{CancelAtPeriodEnd: new(true), CancellationDetails: &details})
		return err
	})
}

// Renew withdraws a cancellation.
func (s *Service) Renew(ctx context.Context, accountID, id string) error {
	return s.change(ctx, accountID, id, func(ctx context.Context, v *visit, current *store.Subscription) error {
		if current.CancelAt == 0 {
			return nil
		}
		// Stripe's portal cancels by date, and we by flag.
		params := &stripe.SubscriptionUpdateParams{}
		if v.remote(id).CancelAtPeriodEnd {
			params.CancelAtPeriodEnd = new(false)
		} else {
			params.AddUnsetField(stripe.SubscriptionUpdateParamsUnsetFieldCancelAt)
		}
		_, err := v.stripe.V1Subscriptions.Update(ctx, id, params)
		return err
	})
}

// Move puts one of an account's subscriptions on one of its routers that has none.
func (s *Service) Move(ctx context.Context, accountID, id, routerID string) error {
	if _, err := s.Routers.Managed(ctx, accountID, routerID); err != nil {
		return err
	}
	return s.withSubscription(ctx, accountID, id, func(ctx context.Context, v *visit, current *store.Subscription) error {
		if current.RouterID != nil && *current.RouterID == routerID {
			return nil
		}
		if err := v.sync(ctx, subscribing(routerID)); err != nil {
			return err
		}
		if err := v.requireUnsubscribed(ctx, routerID); err != nil {
			return err
		}
		return v.DB.Write(ctx, func(tx *store.Tx) error {
			return v.changePlans(tx, func() error {
				if _, err := routers.Lock(tx, routerID); err != nil {
					return err
				}
				return tx.Exec("UPDATE subscriptions SET router_id = ? WHERE id = ?", routerID, id).Error
			})
		})
	})
}
