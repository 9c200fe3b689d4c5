package api

import (
	"slices"
	"strconv"

	"porchlight/server/internal/billing"
	"porchlight/server/internal/plan"
	"porchlight/server/internal/store"
)

// Price is something on sale.
type Price struct {
	ID        string     `json:"id"`
	Amount    int64      `json:"unit_amount" doc:"In the currency's smallest unit, as every amount is."`
	Currency  string     `json:"currency"`
	Recurring *Recurring `json:"recurring,omitempty" doc:"Absent from a one-time price."`
	Product   Product    `json:"product"`
}

// Recurring is how often a price is billed.
type Recurring struct {
	Interval string `json:"interval" enum:"month,year"`
}

// Product is a plan, or a code.
type Product struct {
	ID          string            `json:"id"`
	Name        string            `json:"name"`
	Description string            `json:"description"`
	Metadata    map[string]string `json:"metadata" doc:"Each permission, and VPN_CODE, as \"true\" or \"false\"."`
	Features    []ProductFeature  `json:"features"`
}

// ProductFeature is one line of a product's description.
type ProductFeature struct {
	Name string `json:"name"`
}

// PlanTerms is a plan at one price.
type PlanTerms struct {
	PriceID     string            `json:"price_id"`
	ProductName string            `json:"product_name"`
	Interval    string            `json:"plan_interval"`
	Amount      int64             `json:"plan_amount"`
	Currency    string            `json:"currency"`
	Permissions map[string]string `json:"product_permissions" doc:"Each permission as \"true\" or \"false\"."`
}

// Subscription is one that has begun and not ended.
type Subscription struct {
	PlanTerms
	ID            string     `json:"subscription_id"`
	AdapterID     string     `json:"adapter_id" doc:"Empty until the owner puts it on a router."`
	Status        string     `json:"status" doc:"trialing, active, past_due, unpaid or paused. A redeemed year is active."`
	FreeYear      bool       `json:"free_year" doc:"The present period came from a code."`
	PeriodEnd     int64      `json:"current_period_end"`
	Cancelling    bool       `json:"cancel_at_period_end"`
	CancelAt      int64      `json:"cancel_at" doc:"When the cancellation takes effect, or 0."`
	Scheduled     *PlanTerms `json:"scheduled_plan,omitempty" doc:"The plan from the next period on."`
	PaymentMethod *string    `json:"default_payment_method"`
	CardBrand     string     `json:"card_brand"`
	CardDigits    string     `json:"card_last4"`
	GraceEnds     int64      `json:"grace_ends" doc:"While a payment is overdue, when the plan stops or stopped; else 0."`
	Lapsed        bool       `json:"lapsed" doc:"It no longer unlocks anything."`
	LockedUntil   int64      `json:"locked_until" doc:"When a trial's plan may first be changed, or 0 for now."`
	Redeemable    bool       `json:"redeemable" doc:"Fewer than 350 days remain."`
}

// Lapse is the plan that a router has lost in the last 30 days.
type Lapse struct {
	PlanTerms
	AdapterID string `json:"adapter_id"`
	Stopped   int64  `json:"stopped"`
}

func flagsOf(price store.Price) map[string]string {
	flags := map[string]string{}
	for _, permission := range plan.Permissions {
		flags[string(permission)] = strconv.FormatBool(slices.Contains(price.Permissions, permission))
	}
	return flags
}

func productView(price store.Price) Product {
	product := Product{
		ID: price.ProductID, Name: price.Name, Description: price.Description, Metadata: flagsOf(price),
		Features: each(price.Features, func(name string) ProductFeature { return ProductFeature{Name: name} }),
	}
	product.Metadata[billing.VPNCodeFlag] = strconv.FormatBool(price.VPNCode)
	return product
}

func priceView(price store.Price) Price {
	view := Price{ID: price.ID, Amount: price.Amount, Currency: price.Currency, Product: productView(price)}
	if price.BilledEvery != "" {
		view.Recurring = &Recurring{Interval: price.BilledEvery}
	}
	return view
}

func termsView(price store.Price) PlanTerms {
	return PlanTerms{
		PriceID: price.ID, ProductName: price.Name, Interval: price.BilledEvery, Amount: price.Amount, Currency: price.Currency,
		Permissions: flagsOf(price),
	}
}

func (a *API) subscriptionView(from store.Subscription) Subscription {
	view := Subscription{
		PlanTerms: termsView(from.Price), ID: from.ID, Status: from.Status, PeriodEnd: from.PeriodEnd,
		Cancelling: from.CancelAt != 0, CancelAt: from.CancelAt, CardBrand: from.CardBrand, CardDigits: from.CardDigits,
		GraceEnds: from.GraceEnds, Lapsed: from.Stopped != 0, LockedUntil: a.Billing.LockedUntil(from), Redeemable: a.Billing.Redeemable(from),
	}
	if from.Status == "trialing" && !billing.OnTrial(from) {
		view.Status, view.FreeYear = "active", true
	}
	if from.RouterID != nil {
		view.AdapterID = *from.RouterID
	}
	if from.ScheduledPrice != nil {
		view.Scheduled = new(termsView(*from.ScheduledPrice))
	}
	if from.PaymentMethod != "" {
		view.PaymentMethod = &from.PaymentMethod
	}
	return view
}

func lapseView(from store.Subscription) Lapse {
	return Lapse{PlanTerms: termsView(from.Price), AdapterID: *from.RouterID, Stopped: from.Stopped}
}
