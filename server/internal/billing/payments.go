package billing

import (
	"context"
	"errors"
	"time"

	"github.com/stripe/stripe-go/v85"

	"porchlight/server/internal/fault"
	"porchlight/server/internal/limit"
	"porchlight/server/internal/store"
	"porchlight/server/internal/validate"
)

var promotionGuesses = limit.Rule{Name: "promotion", Most: 10, Window: 15 * time.Minute}

// Wish is what an owner wants to pay for.
type Wish struct {
	Kind string
	Form string
	// RouterID is for Subscribe, SubscriptionID for SetCard, and the others for Subscribe and Purchase.
	RouterID       string
	SubscriptionID string
	PriceID        string
	PromotionCode  string
	Onboarding     bool
}

// Payment is what an app needs to show a form.
type Payment struct {
	OrderID string
	// Secret is empty when a Sheet has nothing to collect, as after a discount of the whole price.
	Secret string
}

// Begin opens a payment form. The same wish gets the same form again, and another for the same
// thing withdraws it first, so that at most one can ever be paid.
func (s *Service) Begin(ctx context.Context, accountID string, wish Wish) (payment Payment, err error) {
	if err := s.checkWish(ctx, accountID, wish); err != nil {
		return payment, err
	}
	err = s.request(ctx, accountID, func(ctx context.Context, v *visit) error {
		order, err := v.orderFor(ctx, wish)
		if err != nil {
			return err
		}
		if order.StripeID == "" {
			if err := v.openForm(ctx, order); err != nil {
				return err
			}
		}
		secret, err := s.Keys.Open(order.Secret)
		payment = Payment{OrderID: order.ID, Secret: string(secret)}
		return err
	})
	return payment, err
}

func (s *Service) checkWish(ctx context.Context, accountID string, wish Wish) (err error) {
	switch wish.Kind {
	case SetCard:
		_, err = s.subscription(ctx, accountID, wish.SubscriptionID)
		return err
	case Subscribe:
		if _, err = s.Routers.Managed(ctx, accountID, wish.RouterID); err != nil {
			return err
		}
	}
	_, err = s.forSale(ctx, wish.PriceID, wish.Kind == Subscribe)
	return err
}

// orderFor returns the open order that matches a wish, or a new one that is not stored yet.
func (v *visit) orderFor(ctx context.Context, wish Wish) (order *store.Order, err error) {
	order = v.newOrder(wish.Kind)
	order.Form, order.Onboarding, order.PriceID, order.SubscriptionID = wish.Form, wish.Onboarding, wish.PriceID, wish.SubscriptionID
	rival := func(other *store.Order) bool {
		return other.Kind == wish.Kind && other.SubscriptionID == wish.SubscriptionID
	}
	if wish.Kind == Subscribe {
		order.RouterID, rival = &wish.RouterID, subscribing(wish.RouterID)
	}
	if order.PromotionID, err = v.promotion(ctx, wish.PromotionCode); err != nil {
		return nil, err
	}
	var twin *store.Order
	err = v.sync(ctx, func(other *store.Order) bool {
		if rival(other) && other.Form == order.Form && other.Onboarding == order.Onboarding &&
			other.PriceID == order.PriceID && other.PromotionID == order.PromotionID {
			twin = other
			return false
		}
		return rival(other)
	})
	if err == nil {
		err = v.allows(ctx, wish)
	}
	if err == nil && twin != nil && twin.Status == Open {
		return twin, nil
	}
	return order, err
}

func (v *visit) allows(ctx context.Context, wish Wish) (err error) {
	switch wish.Kind {
	case Subscribe:
		return v.requireUnsubscribed(ctx, wish.RouterID)
	case SetCard:
		_, err = v.subscription(ctx, v.account.ID, wish.SubscriptionID)
	case Purchase:
		_, err = store.One[store.Subscription](live(v.DB.Read(ctx), v.account.ID).Where("payment_method <> '' AND stopped = 0"), fault.PurchaseLocked)
	}
	return err
}

// promotion returns the id of a code as it was typed, or nothing if none was.
func (v *visit) promotion(ctx context.Context, typed string) (string, error) {
	if typed = validate.Trim(typed); typed == "" {
		return "", nil
	}
	guesses := promotionGuesses.For(v.account.ID)
	if err := v.Limits.Take(ctx, guesses); err != nil {
		return "", err
	}
	// Stripe ignores case, but not dashes, which a code may really have.
	for _, code := range []string{typed, validate.Code(typed)} {
		found, err := collect(v.stripe.V1PromotionCodes.List(ctx, &stripe.PromotionCodeListParams{ListParams: fullPages(), Code: &code, Active: new(true)}).All(ctx))
		if err != nil && !refused(err) {
			return "", errors.Join(err, v.Limits.Refund(ctx, guesses))
		}
		for _, promotion := range found {
			if promotion.Customer == nil || promotion.Customer.ID == stripe.StringValue(v.customer.StripeID) {
				return promotion.ID, v.Limits.Refund(ctx, guesses)
			}
		}
	}
	return "", fault.BadPromotion.For("promotion_code")
}

func (v *visit) openForm(ctx context.Context, order *store.Order) error {
	err := v.enrol(ctx)
	if err == nil {
		err = v.DB.Write(ctx, func(tx *store.Tx) error { return tx.Create(order).Error })
	}
	if err == nil {
		err = v.postpone(ctx, v.account.ID, reconcileEvery)
	}
	if err != nil {
		return err
	}
	open := v.openCheckout
	if order.Form == Sheet {
		open = v.openSheet
	}
	id, secret, err := open(ctx, order)
	if refused(err) && order.PromotionID != "" {
		return errors.Join(fault.BadPromotion.For("promotion_code"), err)
	}
	if err != nil {
		return err
	}
	order.StripeID, order.Secret = id, v.Keys.Seal([]byte(secret))
	return v.DB.Write(ctx, func(tx *store.Tx) error { return tx.Select("stripe_id", "secret").Updates(order).Error })
}

// Outcome is where a payment stands.
type Outcome struct {
	Status string
	Kind   string
	// Prices is what it is for, and empty for SetCard.
	Prices []store.Price
}

// Outcome takes the id of an order or of its Checkout Session. It asks Stripe, so that the owner
// has what they paid for without waiting for a webhook.
func (s *Service) Outcome(ctx context.Context, accountID, id string) (Outcome, error) {
	order, err := store.One[store.Order](
		s.DB.Read(ctx).Where("account_id = ? AND stripe_id <> '' AND ? IN (id, stripe_id)", accountID, id), fault.NoSuchSession)
	if err != nil {
		return Outcome{}, err
	}
	err = s.request(ctx, accountID, func(ctx context.Context, v *visit) error {
		return errors.Join(v.sync(ctx, nil), v.reload(ctx, order))
	})
	if err != nil {
		return Outcome{}, err
	}
	outcome := Outcome{Status: order.Status, Kind: order.Kind}
	err = s.DB.Read(ctx).Where("id = ?", order.PriceID).Find(&outcome.Prices).Error
	return outcome, err
}
