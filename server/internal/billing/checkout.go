package billing

import (
	"context"

	"github.com/stripe/stripe-go/v85"

	"porchlight/server/internal/store"
)

func (v *visit) openCheckout(ctx context.Context, order *store.Order) (id, secret string, err error) {
	page := "/account"
	if order.Onboarding {
		page = "/onboarding/activate-subscription"
	}
	params := &stripe.CheckoutSessionCreateParams{
		Customer: v.customer.StripeID, Mode: &order.Kind, UIMode: new("embedded_page"),
		ReturnURL: new(v.PublicURL + page + "?session_id={CHECKOUT_SESSION_ID}"),
	}
	if order.PriceID != "" {
		params.LineItems = []*stripe.CheckoutSessionCreateLineItemParams{{Price: &order.PriceID, Quantity: new(int64(1))}}
	}
	if order.PromotionID != "" {
		params.Discounts = []*stripe.CheckoutSessionCreateDiscountParams{{PromotionCode: &order.PromotionID}}
	}
	switch order.Kind {
	case Subscribe:
		params.SubscriptionData = &stripe.CheckoutSessionCreateSubscriptionDataParams{Metadata: map[string]string{orderKey: order.ID}}
	case Purchase:
		// The code is granted from the paid invoice, as it is after any other payment.
		params.InvoiceCreation = &stripe.CheckoutSessionCreateInvoiceCreationParams{Enabled: new(true)}
	case SetCard:
		params.Currency = stripe.String(v.remote(order.SubscriptionID).Currency)
	}
	session, err := v.stripe.V1CheckoutSessions.Create(ctx, params)
	if err != nil {
		return "", "", err
	}
	return session.ID, session.ClientSecret, nil
}

func (v *visit) settleCheckout(ctx context.Context, order *store.Order, withdraw bool) (string, error) {
	if withdraw {
		if err := unlessRefused(v.stripe.V1CheckoutSessions.Expire(ctx, order.StripeID, nil)); err != nil {
			return "", err
		}
	}
	session, err := v.stripe.V1CheckoutSessions.Retrieve(ctx, order.StripeID, &stripe.CheckoutSessionRetrieveParams{Expand: []*string{new("setup_intent")}})
	if err != nil {
		return "", err
	}
	if session.Status == stripe.CheckoutSessionStatusComplete && order.Kind == SetCard {
		// A bank can turn a mandate down days after the form was closed.
		if session.SetupIntent.Status == stripe.SetupIntentStatusRequiresPaymentMethod {
			return Expired, nil
		}
		return v.afterSetup(ctx, order, session.SetupIntent)
	}
	return string(session.Status), nil
}
