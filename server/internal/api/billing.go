package api

import (
	"context"

	"porchlight/server/internal/billing"
)

// Catalogue is what a server sells.
type Catalogue struct {
	PublishableKey string  `json:"publishable_key"`
	Prices         []Price `json:"prices" doc:"Cheapest first."`
	TrialDays      int     `json:"trial_days"`
	VPNCodeURL     string  `json:"vpn_code_url" doc:"Where third-party codes are activated, if the operator has said."`
}

// SubscriptionList is where an owner's routers stand.
type SubscriptionList struct {
	Subscriptions []Subscription `json:"subscriptions"`
	Lapses        []Lapse        `json:"lapses"`
	Trials        []string       `json:"trial_adapter_ids" doc:"The routers that may start their trial."`
}

// SubscriptionRequest names one of the owner's subscriptions.
type SubscriptionRequest struct {
	SubscriptionID string `json:"subscription_id"`
}

// ChangePlanRequest moves a subscription to another price.
type ChangePlanRequest struct {
	SubscriptionRequest
	PriceID string `json:"price_id" doc:"The present price withdraws a scheduled change."`
}

// CancelRequest ends a subscription.
type CancelRequest struct {
	SubscriptionRequest
	Reason  string `json:"reason" enum:"customer_service,low_quality,missing_features,too_complex,too_expensive,unused,switched_service,other"`
	Comment string `json:"comment,omitempty" maxLength:"500"`
}

// TrialRequest starts a router's trial.
type TrialRequest struct {
	Operation string `json:"operation" enum:"start"`
	ID        string `json:"id,omitempty" doc:"By default, the newest router that can have one."`
	PriceID   string `json:"price_id,omitempty" doc:"By default, the fullest plan, monthly."`
}

// MoveSubscriptionRequest puts a subscription on a router.
type MoveSubscriptionRequest struct {
	ID           string `json:"id"`
	Subscription string `json:"subscription"`
}

// PortalRequest opens Stripe's customer portal.
type PortalRequest struct {
	Flow           string `json:"flow,omitempty" enum:"general,payment-method-update,subscription-cancel,subscription-update,subscription-update-confirm"`
	SubscriptionID string `json:"subscription_id,omitempty" doc:"For the flows that begin with subscription."`
	PriceID        string `json:"price_id,omitempty" doc:"For subscription-update-confirm."`
}

// PortalSession is a short-lived link.
type PortalSession struct {
	URL string `json:"url"`
}

func (a *API) billingRoutes() {
	a.subscriptionRoutes()
	a.paymentRoutes()
	a.codeRoutes()
	a.newsletterRoutes()
}

func (a *API) subscriptionRoutes() {
	get(a, "/v1/subscription/config", Owner, "List what is on sale",
		func(ctx context.Context, _ call, _ none) (Catalogue, error) {
			prices, err := a.Billing.Prices(ctx)
			return Catalogue{
				PublishableKey: a.Billing.Config.StripePublishableKey, Prices: each(prices, priceView),
				TrialDays: billing.TrialDays, VPNCodeURL: a.Billing.Config.VPNCodeURL,
			}, err
		})

	get(a, "/v1/subscription/list-subscriptions", Owner, "List the subscriptions, lapses and trials on offer", a.listSubscriptions)
	get(a, "/v1/client/subscriptions", Owner, "The same as list-subscriptions", a.listSubscriptions)

	post(a, "/v1/client/chargebee", Owner, "Start a router's free trial",
		func(ctx context.Context, c call, in TrialRequest) (Result, error) {
			return Result{Result: "Trial started"}, a.Billing.StartTrial(ctx, c.AccountID, in.ID, in.PriceID)
		})

	post(a, "/v1/adapter/cfg/subscription", Owner, "Move a subscription to a router that has none",
		func(ctx context.Context, c call, in MoveSubscriptionRequest) (Result, error) {
			return acknowledge(a.Billing.Move(ctx, c.AccountID, in.Subscription, in.ID))
		})

	post(a, "/v1/subscription/change-plan", Owner, "Upgrade now, or change the plan from the next period",
		func(ctx context.Context, c call, in ChangePlanRequest) (Result, error) {
			return Result{Result: "Plan updated"}, a.Billing.ChangePlan(ctx, c.AccountID, in.SubscriptionID, in.PriceID)
		})

	post(a, "/v1/subscription/cancel-subscription", Owner, "Cancel at the end of the period, or now if it is unpaid",
		func(ctx context.Context, c call, in CancelRequest) (Result, error) {
			return Result{Result: "Subscription canceled"}, a.Billing.Cancel(ctx, c.AccountID, in.SubscriptionID, in.Reason, in.Comment)
		})

	post(a, "/v1/subscription/renew-subscription", Owner, "Withdraw a cancellation",
		func(ctx context.Context, c call, in SubscriptionRequest) (Result, error) {
			return Result{Result: "Subscription renewed"}, a.Billing.Renew(ctx, c.AccountID, in.SubscriptionID)
		})

	post(a, "/v1/subscription/create-customer-portal-session", Owner, "Open Stripe's customer portal",
		func(ctx context.Context, c call, in PortalRequest) (PortalSession, error) {
			url, err := a.Billing.PortalURL(ctx, c.AccountID, billing.PortalVisit(in))
			return PortalSession{URL: url}, err
		})
}

func (a *API) listSubscriptions(ctx context.Context, c call, _ none) (SubscriptionList, error) {
	overview, err := a.Billing.Overview(ctx, c.AccountID)
	return SubscriptionList{
		Subscriptions: each(overview.Subscriptions, a.subscriptionView), Lapses: each(overview.Lapsed, lapseView),
		Trials: append([]string{}, overview.Trials...),
	}, err
}
