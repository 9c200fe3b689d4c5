package billing

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/stripe/stripe-go/v85"

	"porchlight/server/internal/plan"
)

// Setup is the operator's wishes for their Stripe account. Amounts are in the currency's smallest
// unit. One that is left out keeps the price that is there, or else has a default.
type Setup struct {
	Currency         string `placeholder:"CODE" help:"Currency of the prices. At first, usd."`
	BasicMonthly     uint32 `placeholder:"CENTS" help:"Privacy Basic, a month. At first, 499."`
	BasicYearly      uint32 `placeholder:"CENTS" help:"Privacy Basic, a year. At first, 4900."`
	PremiumMonthly   uint32 `placeholder:"CENTS" help:"Privacy Premium, a month. At first, 999."`
	PremiumYearly    uint32 `placeholder:"CENTS" help:"Privacy Premium, a year. At first, 9900."`
	VPNCodePrice     uint32 `name:"vpn-code-price" placeholder:"CENTS" help:"A third-party VPN code. None is sold until you set this."`
	NewWebhookSecret bool   `help:"Replace the webhook endpoint, to get a new signing secret."`
}

type defaultProduct struct {
	id, name, description string
	flags                 []plan.Permission
	features              []string
	prices                []defaultPrice
}

type defaultPrice struct {
	billedEvery     string
	wanted, atFirst uint32
}

func (s Setup) products() []defaultProduct {
	return []defaultProduct{{
		"porchlight_basic", "Privacy Basic", "Control every device in your home.",
		[]plan.Permission{plan.Devices, plan.Profiles, plan.Data, plan.VPN},
		[]string{"Pause any device", "Profiles, bedtimes and filters", "Ad and threat blocking", "Data usage", "Your own VPN, for the whole home"},
		[]defaultPrice{{monthly, s.BasicMonthly, 499}, {yearly, s.BasicYearly, 4900}},
	}, {
		"porchlight_premium", "Privacy Premium", "All of Porchlight, with our VPN built in.", plan.Permissions,
		[]string{"Everything in Privacy Basic", "Porchlight VPN", "Streaming relocation"},
		[]defaultPrice{{monthly, s.PremiumMonthly, 999}, {yearly, s.PremiumYearly, 9900}},
	}, {
		"porchlight_vpn_code", "One-year VPN code", "A year of VPN service for when you are away from home.", []plan.Permission{VPNCodeFlag},
		[]string{"Sent to you by email"}, []defaultPrice{{"", s.VPNCodePrice, 0}},
	}}
}

type setupRun struct {
	Setup
	stripe *stripe.Client
	out    io.Writer
}

// Run makes whatever is missing of the products, prices, portal and webhook endpoint, and says what
// it did. It returns the signing secret if it made an endpoint: Stripe tells that only once.
func (s Setup) Run(ctx context.Context, config Config, publicURL string, out io.Writer) (webhookSecret string, err error) {
	run := setupRun{Setup: s, stripe: config.client(), out: out}
	run.Currency = strings.ToLower(strings.TrimSpace(s.Currency))
	var plans []*stripe.BillingPortalConfigurationUpdateFeaturesSubscriptionUpdateProductParams
	for _, product := range s.products() {
		priceIDs, err := run.product(ctx, product)
		if err != nil {
			return "", fmt.Errorf("%s: %w", product.name, err)
		}
		if product.prices[0].billedEvery != "" {
			plans = append(plans, &stripe.BillingPortalConfigurationUpdateFeaturesSubscriptionUpdateProductParams{Product: &product.id, Prices: priceIDs})
		}
	}
	if err := run.portals(ctx, plans); err != nil {
		return "", fmt.Errorf("customer portal: %w", err)
	}
	return run.webhook(ctx, strings.TrimRight(publicURL, "/")+WebhookPath)
}

// product leaves one that exists as it is, since the operator may have edited it.
func (r *setupRun) product(ctx context.Context, product defaultProduct) (priceIDs []*string, err error) {
	if first := product.prices[0]; first.wanted == 0 && first.atFirst == 0 {
		return nil, nil
	}
	if _, err = r.stripe.V1Products.Retrieve(ctx, product.id, nil); statusOf(err) == http.StatusNotFound {
		params := &stripe.ProductCreateParams{ID: &product.id, Name: &product.name, Description: &product.description}
		for _, flag := range product.flags {
			params.AddMetadata(string(flag), "true")
		}
		for _, feature := range product.features {
			params.MarketingFeatures = append(params.MarketingFeatures, &stripe.ProductCreateMarketingFeatureParams{Name: &feature})
		}
		_, err = r.stripe.V1Products.Create(ctx, params)
	}
	if err != nil {
		return nil, err
	}
	for _, wanted := range product.prices {
		price, verb, err := r.price(ctx, product.id, wanted)
		if err != nil {
			return nil, err
		}
		fmt.Fprintf(r.out, "%-8s %s, %s: %d (%s)\n", verb, product.name, cmp.Or(wanted.billedEvery, "once"), price.UnitAmount, price.Currency)
		priceIDs = append(priceIDs, &price.ID)
	}
	return priceIDs, nil
}

// price cannot edit an amount, so it makes a new price. Subscribers keep their old one.
func (r *setupRun) price(ctx context.Context, productID string, wanted defaultPrice) (price *stripe.Price, verb string, err error) {
	key := productID + "_" + cmp.Or(wanted.billedEvery, "once")
	found, err := collect(r.stripe.V1Prices.List(ctx, &stripe.PriceListParams{LookupKeys: []*string{&key}, Active: new(true)}).All(ctx))
	if err != nil {
		return nil, "", err
	}
	old := &stripe.Price{UnitAmount: int64(wanted.atFirst), Currency: stripe.CurrencyUSD}
	if len(found) > 0 {
		old = found[0]
	}
	r.Currency = cmp.Or(r.Currency, string(old.Currency))
	amount := cmp.Or(int64(wanted.wanted), old.UnitAmount)
	if old.ID != "" && amount == old.UnitAmount && r.Currency == string(old.Currency) {
		return old, "Kept", nil
	}
	params := &stripe.PriceCreateParams{
		Product: &productID, UnitAmount: &amount, Currency: &r.Currency, LookupKey: &key, TransferLookupKey: new(true), Metadata: old.Metadata,
	}
	if wanted.billedEvery != "" {
		params.Recurring = &stripe.PriceCreateRecurringParams{Interval: &wanted.billedEvery}
	}
	if price, err = r.stripe.V1Prices.Create(ctx, params); err != nil || old.ID == "" {
		return price, "Created", err
	}
	_, err = r.stripe.V1Prices.Update(ctx, old.ID, &stripe.PriceUpdateParams{Active: new(false)})
	return price, "Replaced", err
}

func (r *setupRun) portals(ctx context.Context, plans []*stripe.BillingPortalConfigurationUpdateFeaturesSubscriptionUpdateProductParams) error {
	if _, err := r.portal(ctx, generalPortal); err != nil {
		return err
	}
	id, err := r.portal(ctx, planPortal)
	if err != nil {
		return err
	}
	_, err = r.stripe.V1BillingPortalConfigurations.Update(ctx, id, &stripe.BillingPortalConfigurationUpdateParams{
		Features: &stripe.BillingPortalConfigurationUpdateFeaturesParams{
			SubscriptionUpdate: &stripe.BillingPortalConfigurationUpdateFeaturesSubscriptionUpdateParams{
				Enabled: new(true), DefaultAllowedUpdates: []*string{new("price")}, Products: plans,
				ProrationBehavior: new("always_invoice"), TrialUpdateBehavior: new("continue_trial"),
				ScheduleAtPeriodEnd: &stripe.BillingPortalConfigurationUpdateFeaturesSubscriptionUpdateScheduleAtPeriodEndParams{
					Conditions: []*stripe.BillingPortalConfigurationUpdateFeaturesSubscriptionUpdateScheduleAtPeriodEndConditionParams{
						{Type: new("decreasing_item_amount")}, {Type: new("shortening_interval")},
					},
				},
			},
		},
	})
	return err
}

func (r *setupRun) portal(ctx context.Context, name string) (string, error) {
	if id, err := findPortal(ctx, r.stripe, name); id != nil || err != nil {
		return stripe.StringValue(id), err
	}
	created, err := r.stripe.V1BillingPortalConfigurations.Create(ctx, &stripe.BillingPortalConfigurationCreateParams{
		Metadata: map[string]string{portalKey: name},
		Features: &stripe.BillingPortalConfigurationCreateFeaturesParams{
			InvoiceHistory:      &stripe.BillingPortalConfigurationCreateFeaturesInvoiceHistoryParams{Enabled: new(true)},
			PaymentMethodUpdate: &stripe.BillingPortalConfigurationCreateFeaturesPaymentMethodUpdateParams{Enabled: new(true)},
			SubscriptionCancel:  &stripe.BillingPortalConfigurationCreateFeaturesSubscriptionCancelParams{Enabled: new(true), Mode: new("at_period_end")},
		},
	})
	if err != nil {
		return "", err
	}
	fmt.Fprintf(r.out, "%-8s the customer portal (%s)\n", "Created", name)
	return created.ID, nil
}

func (r *setupRun) webhook(ctx context.Context, url string) (secret string, err error) {
	endpoints, err := collect(r.stripe.V1WebhookEndpoints.List(ctx, &stripe.WebhookEndpointListParams{ListParams: fullPages()}).All(ctx))
	if err != nil {
		return "", err
	}
	events := stripe.StringSlice(webhookEvents)
	for _, endpoint := range endpoints {
		if endpoint.URL != url {
			continue
		}
		if !r.NewWebhookSecret {
			if _, err = r.stripe.V1WebhookEndpoints.Update(ctx, endpoint.ID, &stripe.WebhookEndpointUpdateParams{EnabledEvents: events, Disabled: new(false)}); err == nil {
				fmt.Fprintf(r.out, "%-8s the webhook endpoint %s\n", "Kept", url)
			}
			return "", err
		}
		if _, err := r.stripe.V1WebhookEndpoints.Delete(ctx, endpoint.ID, nil); err != nil {
			return "", err
		}
	}
	created, err := r.stripe.V1WebhookEndpoints.Create(ctx, &stripe.WebhookEndpointCreateParams{URL: &url, EnabledEvents: events, APIVersion: new(stripe.APIVersion)})
	if err != nil {
		return "", fmt.Errorf("webhook endpoint: %w", err)
	}
	fmt.Fprintf(r.out, "%-8s the webhook endpoint %s\n", "Created", url)
	return created.Secret, nil
}
