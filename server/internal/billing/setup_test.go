package billing_test

import (
	"io"
	"strings"
	"testing"
	"time"

	"porchlight/server/internal/api"
	"porchlight/server/internal/billing"
	"porchlight/server/internal/node"
	"porchlight/server/internal/servertest"
	"porchlight/server/internal/stripefake"
)

func TestSetupIsSafeToRepeat(t *testing.T) {
	t.Parallel()
	account, config := startStripe(t, time.Now)
	account.HoldWebhooks()
	run := func(wishes billing.Setup) (string, error) {
		return wishes.Run(t.Context(), config, "https://porchlight.example/", io.Discard)
	}
	account.Break("POST /v1/prices", stripefake.ErrorAfter)
	if _, err := run(billing.Setup{Currency: " EUR", BasicMonthly: 300}); err == nil {
		t.Fatal("the failure was hidden")
	}
	for _, step := range []struct {
		wishes billing.Setup
		secret string
	}{{billing.Setup{}, stripefake.WebhookSecret}, {billing.Setup{}, ""}, {billing.Setup{NewWebhookSecret: true}, stripefake.WebhookSecret}} {
		secret, err := run(step.wishes)
		expect(t, "the error", err, nil)
		expect(t, "the secret", secret, step.secret)
		for kind, count := range map[string]int{"product": 2, "price": 4, "webhook_endpoint": 1, "billing_portal.configuration": 2} {
			expect(t, kind, len(account.All(kind)), count)
		}
	}
	expect(t, "prices in the first currency", len(account.All("price", "currency", "eur")), 4)
	expect(t, "the price that was chosen", account.All("price")[0].Number("unit_amount"), 300)
	expect(t, "the endpoint", account.All("webhook_endpoint")[0].Text("url"), "https://porchlight.example/v1/subscription/webhook")
}

func TestANewPriceIsForNewSubscribersAlone(t *testing.T) {
	s := openShop(t)
	c := s.customer().subscribe("basic_month")
	s.setUp(billing.Setup{BasicMonthly: 599})
	servertest.Eventually(t, "the new price", func() bool {
		prices := servertest.As[api.Catalogue](c.Get(calls + "config")).Prices
		return len(prices) == 5 && prices[0].Amount == 599
	})
	s.check(s.Billing.Sync(t.Context(), c.AccountID))
	expect(t, "the old price", c.subscription().Amount, 499)
	c.has(basic)
}

func TestTheConfigurationIsChecked(t *testing.T) {
	keys := func(secret, publishable, api string) billing.Config {
		return billing.Config{StripeSecretKey: secret, StripePublishableKey: publishable, StripeAPIURL: api}
	}
	for config, problem := range map[billing.Config]string{
		{}:                                 "",
		keys("rk_live_1", "pk_live_1", ""): "",
		keys("sk_test_1", "pk_test_1", "http://[::1]:12111"):         "",
		keys("sk_test_1", "pk_test_1", "https://stripe.example"):     "loopback",
		keys("sk_test_1", "pk_test_1", "http://127.0.0.1.example"):   "loopback",
		keys("sk_test_1", "pk_test_1", "http://127.0.0.1@10.0.0.1/"): "loopback",
		keys("pk_test_1", "sk_test_1", ""):                           "must begin with pk_",
		keys("sk_test_1\n", "pk_test_1", ""):                         "no spaces",
		keys("sk_live_1", "pk_test_1", ""):                           "both be live",
		keys("sk_test_1", "", ""):                                    "--stripe-publishable-key",
		keys("", "pk_test_1", ""):                                    "--stripe-secret-key is needed",
	} {
		err := (&node.Config{Billing: config}).Check()
		if (err == nil) != (problem == "") || err != nil && (!strings.Contains(err.Error(), problem) || strings.Contains(err.Error(), "_test_1")) {
			t.Errorf("%+v gave %v, want %q", config, err, problem)
		}
	}
}
