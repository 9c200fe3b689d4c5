package billing

import (
	"context"
	"strings"

	"github.com/stripe/stripe-go/v85"

	"porchlight/server/internal/fault"
	"porchlight/server/internal/store"
)

// portalKey, in the metadata of a portal configuration, tells ours apart. Only planPortal can change
// a plan, so that the general one offers no way round the trial lock.
const (
	portalKey     = "porchlight_portal"
	generalPortal = "general"
	planPortal    = "plans"
)

// PortalVisit is where in Stripe's customer portal an owner wants to go.
type PortalVisit struct {
	Flow           string
	SubscriptionID string
	PriceID        string
}

// PortalURL returns a short-lived link into Stripe's customer portal.
func (s *Service) PortalURL(ctx context.Context, accountID string, wish PortalVisit) (url string, err error) {
	open := func(ctx context.Context, v *visit, current *store.Subscription) error {
		flow, portal, err := v.portalFlow(ctx, wish, current)
		if err == nil {
			err = v.enrol(ctx)
		}
		if err != nil {
			return err
		}
		params := &stripe.BillingPortalSessionCreateParams{Customer: v.customer.StripeID, ReturnURL: new(v.PublicURL + "/account"), FlowData: flow}
		if params.Configuration, err = findPortal(ctx, v.stripe, portal); err != nil {
			return err
		}
		session, err := v.stripe.V1BillingPortalSessions.Create(ctx, params)
		if err == nil {
			url = session.URL
		}
		return err
	}
	switch {
	case wish.SubscriptionID != "":
		err = s.withSubscription(ctx, accountID, wish.SubscriptionID, open)
	case strings.HasPrefix(wish.Flow, "subscription-"):
		err = fault.Field("subscription_id", "This field is required")
	default:
		err = s.request(ctx, accountID, func(ctx context.Context, v *visit) error { return open(ctx, v, nil) })
	}
	return url, err
}

func (v *visit) portalFlow(ctx context.Context, wish PortalVisit, current *store.Subscription) (*stripe.BillingPortalSessionCreateFlowDataParams, string, error) {
	flow := &stripe.BillingPortalSessionCreateFlowDataParams{
		Type: new(strings.ReplaceAll(wish.Flow, "-", "_")),
		AfterCompletion: &stripe.BillingPortalSessionCreateFlowDataAfterCompletionParams{
			Type: new("redirect"), Redirect: &stripe.BillingPortalSessionCreateFlowDataAfterCompletionRedirectParams{ReturnURL: new(v.PublicURL + "/account")},
		},
	}
	switch wish.Flow {
	case "payment-method-update":
		return flow, generalPortal, nil
	case "subscription-cancel":
		flow.SubscriptionCancel = &stripe.BillingPortalSessionCreateFlowDataSubscriptionCancelParams{Subscription: &current.ID}
		return flow, generalPortal, nil
	case "subscription-update":
		flow.SubscriptionUpdate = &stripe.BillingPortalSessionCreateFlowDataSubscriptionUpdateParams{Subscription: &current.ID}
		return flow, planPortal, v.requireChangeable(current)
	case "subscription-update-confirm":
		flow.SubscriptionUpdateConfirm = &stripe.BillingPortalSessionCreateFlowDataSubscriptionUpdateConfirmParams{
			Subscription: &current.ID,
			Items:        []*stripe.BillingPortalSessionCreateFlowDataSubscriptionUpdateConfirmItemParams{{ID: &v.remote(current.ID).Items.Data[0].ID, Price: &wish.PriceID}},
		}
		_, err := v.allowedChange(ctx, current, wish.PriceID)
		return flow, planPortal, err
	}
	return nil, generalPortal, nil
}

// findPortal returns nil, which means the account's default, if set-up has not made the configuration.
func findPortal(ctx context.Context, client *stripe.Client, name string) (*string, error) {
	all, err := collect(client.V1BillingPortalConfigurations.List(ctx, &stripe.BillingPortalConfigurationListParams{ListParams: fullPages(), Active: new(true)}).All(ctx))
	for _, configuration := range all {
		if configuration.Metadata[portalKey] == name {
			return &configuration.ID, nil
		}
	}
	return nil, err
}
