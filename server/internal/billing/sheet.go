package billing

import (
	"context"

	"github.com/stripe/stripe-go/v85"

	"porchlight/server/internal/store"
)

// openSheet makes the intent that PaymentSheet confirms, as it cannot show a Checkout Session.
func (v *visit) openSheet(ctx context.Context, order *store.Order) (id, secret string, err error) {
	switch order.Kind {
	case Subscribe:
		return v.openSubscription(ctx, order)
	case Purchase:
		return v.openInvoice(ctx, order)
	}
	intent, err := v.stripe.V1SetupIntents.Create(ctx, &stripe.SetupIntentCreateParams{Customer: v.customer.StripeID, Usage: new("off_session")})
	if err != nil {
		return "", "", err
	}
	return intent.ID, intent.ClientSecret, nil
}

func (v *visit) openSubscription(ctx context.Context, order *store.Order) (id, secret string, err error) {
	params := &stripe.SubscriptionCreateParams{
		Customer: v.customer.StripeID, Items: []*stripe.SubscriptionCreateItemParams{{Price: &order.PriceID}},
		Metadata: map[string]string{orderKey: order.ID}, PaymentBehavior: new("default_incomplete"),
		PaymentSettings: &stripe.SubscriptionCreatePaymentSettingsParams{SaveDefaultPaymentMethod: new("on_subscription")},
		Expand:          []*string{new("latest_invoice.confirmation_secret"), new("pending_setup_intent")},
	}
	if order.PromotionID != "" {
		params.Discounts = []*stripe.SubscriptionCreateDiscountParams{{PromotionCode: &order.PromotionID}}
	}
	created, err := v.stripe.V1Subscriptions.Create(ctx, params)
	if err != nil {
		return "", "", err
	}
	if created.PendingSetupIntent != nil {
		return created.LatestInvoice.ID, created.PendingSetupIntent.ClientSecret, nil
	}
	return created.LatestInvoice.ID, secretOf(created.LatestInvoice), nil
}

// openInvoice sells through an invoice, because a bare PaymentIntent takes no promotion code.
func (v *visit) openInvoice(ctx context.Context, order *store.Order) (id, secret string, err error) {
	price, err := v.price(ctx, order.PriceID)
	if err != nil {
		return "", "", err
	}
	params := &stripe.InvoiceCreateParams{
		Customer: v.customer.StripeID, Currency: &price.Currency, Metadata: map[string]string{orderKey: order.ID},
		AutoAdvance: new(false), PendingInvoiceItemsBehavior: new("exclude"),
	}
	if order.PromotionID != "" {
		params.Discounts = []*stripe.InvoiceCreateDiscountParams{{PromotionCode: &order.PromotionID}}
	}
	invoice, err := v.stripe.V1Invoices.Create(ctx, params)
	if err == nil {
		_, err = v.stripe.V1InvoiceItems.Create(ctx, &stripe.InvoiceItemCreateParams{
			Customer: v.customer.StripeID, Invoice: &invoice.ID, Pricing: &stripe.InvoiceItemCreatePricingParams{Price: &order.PriceID},
		})
	}
	if err == nil {
		invoice, err = v.stripe.V1Invoices.FinalizeInvoice(ctx, invoice.ID, &stripe.InvoiceFinalizeInvoiceParams{
			AutoAdvance: new(false), Expand: []*string{new("confirmation_secret")},
		})
	}
	if err != nil {
		return "", "", err
	}
	return invoice.ID, secretOf(invoice), nil
}

func secretOf(invoice *stripe.Invoice) string {
	if invoice.Status != stripe.InvoiceStatusOpen || invoice.ConfirmationSecret == nil {
		return ""
	}
	return invoice.ConfirmationSecret.ClientSecret
}

// settleInvoice withdraws by voiding, which Stripe refuses once it is paid. Cancelling the
// subscription instead could take away one that was paid for a moment ago.
func (v *visit) settleInvoice(ctx context.Context, order *store.Order, withdraw bool) (string, error) {
	if withdraw {
		if err := unlessRefused(v.stripe.V1Invoices.VoidInvoice(ctx, order.StripeID, nil)); err != nil {
			return "", err
		}
	}
	invoice, err := v.stripe.V1Invoices.Retrieve(ctx, order.StripeID, nil)
	switch {
	case err != nil:
		return "", err
	case invoice.Status == stripe.InvoiceStatusPaid:
		return Complete, nil
	case invoice.Status == stripe.InvoiceStatusOpen:
		return Open, nil
	}
	return Expired, nil
}

func (v *visit) settleSetup(ctx context.Context, order *store.Order, withdraw bool) (string, error) {
	if withdraw {
		if err := unlessRefused(v.stripe.V1SetupIntents.Cancel(ctx, order.StripeID, nil)); err != nil {
			return "", err
		}
	}
	intent, err := v.stripe.V1SetupIntents.Retrieve(ctx, order.StripeID, nil)
	if err != nil {
		return "", err
	}
	return v.afterSetup(ctx, order, intent)
}

func (v *visit) afterSetup(ctx context.Context, order *store.Order, intent *stripe.SetupIntent) (string, error) {
	switch intent.Status {
	case stripe.SetupIntentStatusSucceeded:
		return Complete, v.useCard(ctx, order.SubscriptionID, intent.PaymentMethod)
	case stripe.SetupIntentStatusCanceled:
		return Expired, nil
	}
	return Open, nil
}
