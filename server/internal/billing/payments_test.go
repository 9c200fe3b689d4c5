package billing_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"porchlight/server/internal/agent/sim"
	"porchlight/server/internal/api"
	"porchlight/server/internal/billing"
	"porchlight/server/internal/fault"
	"porchlight/server/internal/servertest"
	"porchlight/server/internal/stripefake"
)

func TestPaymentSheetUnlocksNothingUntilItIsPaid(t *testing.T) {
	s := openShop(t)
	c := s.customer()
	form := c.open(sheet+"subscription", c.plan("premium_year"))
	if _, err := s.stripe.Pay(form.ClientSecret, stripefake.DeclinedCard); err == nil {
		t.Fatal("the card was not declined")
	}
	expect(t, "status", c.outcome(form).Status, "open")
	c.has(nothing)
	expect(t, "what is listed", len(c.list().Subscriptions)+len(c.invoices().Invoices), 0)

	c.enterCard(form, stripefake.GoodCard)
	c.comesToHave(premium)
	expect(t, "the saved card", c.subscription().CardBrand, "visa")
}

func TestAFormThatIsLeftOpenExpires(t *testing.T) {
	s := openShop(t)
	c := s.customer().subscribe("basic_year")
	forms := []api.PaymentForm{
		c.open(sheet+"payment-method-update", JSON{"subscription_id": c.subscription().ID}),
		c.open(sheet+"one-time-payment", JSON{"price_id": s.price("vpn_code_once")}),
	}
	c.pass(13 * time.Hour)
	for _, form := range forms {
		expect(t, "status", c.outcome(form).Status, "expired")
	}
	expectAll(t, "invoices", c.totals(), 4900)
}

func TestPromotionCodes(t *testing.T) {
	s := openShop(t)
	s.stripe.AddPromotion("SPRING20", 20)
	s.stripe.AddPromotion("ALL-FREE", 100)
	promoted := func(body JSON, typed string) JSON { body["promotion_code"] = typed; return body }
	for path, typed := range map[string]string{checkout: " spring20\n", sheet: "Spring 20"} {
		c := s.customer()
		c.Post(path+"subscription", promoted(c.plan("basic_year"), "WINTER")).Invalid("promotion_code", "not valid")
		c.pay(path+"subscription", promoted(c.plan("basic_year"), typed), stripefake.GoodCard)
		c.pay(path+"one-time-payment", promoted(JSON{"price_id": s.price("vpn_code_once")}, typed), stripefake.GoodCard)
		expectAll(t, "invoices", c.totals(), 3120, 3920)
	}

	c := s.customer()
	form := c.open(sheet+"subscription", promoted(c.plan("basic_year"), "all-free"))
	expect(t, "with nothing due, the sheet saves a card", strings.HasPrefix(form.ClientSecret, "seti_"), true)
	c.enterCard(form, stripefake.GoodCard)
	expect(t, "status", c.outcome(form).Status, "complete")
	form = c.open(sheet+"one-time-payment", promoted(JSON{"price_id": s.price("vpn_code_once")}, "ALL-FREE"))
	expect(t, "what there is to collect", form.ClientSecret, "")
	expect(t, "status", c.outcome(form).Status, "complete")
	expect(t, "codes", len(c.codes().Codes), 1)

	guess := promoted(JSON{"price_id": s.price("vpn_code_once")}, "GUESS")
	for range 10 {
		c.Post(checkout+"one-time-payment", guess).Invalid("promotion_code", "not valid")
	}
	c.Post(checkout+"one-time-payment", guess).Fails(http.StatusTooManyRequests, fault.TooManyAttempts)
}

func TestPurchasesNeedAPaymentMethod(t *testing.T) {
	s := openShop(t)
	c := s.customer()
	c.startTrial().OK()
	c.Post(checkout+"one-time-payment", JSON{"price_id": s.price("vpn_code_once")}).Fails(http.StatusConflict, fault.PurchaseLocked)
	c.Post(checkout+"one-time-payment", JSON{"price_id": s.price("basic_year")}).Fails(http.StatusConflict, fault.NotForSale)
}

func TestOneTrialAndOneRewardForEachMAC(t *testing.T) {
	s := openShop(t)
	sameBox := func(config *sim.Config) { config.MAC = "02:aa:00:00:00:01" }
	first := &customer{Home: s.NewHome(sameBox), shop: s, t: t}
	claim := func(c *customer) *servertest.Reply {
		return c.Post(calls+"claim-code", JSON{"adapter_id": c.Router.ID, "code_type": billing.VPNCode})
	}
	expect(t, "rewards before any were stocked", len(first.codes().Unclaimed), 0)
	s.stock("CODE-1", "CODE-2")
	expect(t, "the reward's router", first.codes().Unclaimed[0].AdapterID, first.Router.ID)
	claimed, _ := atOnce(5, func(int) *servertest.Reply { return claim(first) })
	expect(t, "claims", len(claimed), 1)
	first.mail("Your one-year VPN code", first.codes().Codes[0].Code)
	first.startTrial().OK()

	second := &customer{Home: s.NewHome(sameBox), shop: s, t: t}
	expect(t, "what is on offer", len(second.codes().Unclaimed)+len(second.list().Trials), 0)
	claim(second).Fails(http.StatusConflict, fault.NothingToClaim)
	second.startTrial().Fails(http.StatusConflict, fault.TrialUsed)
	expect(t, "stock", s.report(billing.VPNCode).Remaining, 1)
}

func TestARedeemedYear(t *testing.T) {
	s := openShop(t)
	c, second := s.customer(), s.redemptionCode()
	c.redeem("AAAA-BBBB").Invalid("redemption_code", "not valid")
	typed := "\uFEFF " + strings.ToLower(strings.ReplaceAll(s.redemptionCode(), "-", " ")) + "\r\n"
	expect(t, "the result", servertest.As[api.Result](c.redeem(typed)).Result, "Code applied")
	year := c.subscription()
	if year.Status != "active" || !year.FreeYear || year.LockedUntil != 0 || year.Redeemable {
		t.Errorf("a redeemed year is no trial, but it is %+v", year)
	}
	c.pass(15*day - time.Hour)
	c.redeem(second).Fails(http.StatusConflict, fault.TooEarlyToRedeem)
	c.pass(2 * time.Hour)
	c.cancel().OK()
	c.redeem(second).OK()
	expect(t, "days", c.daysLeft(), 350+365)
	expect(t, "its cancellation", c.subscription().CancelAt, c.subscription().PeriodEnd)
}

func TestChangesInStripesDashboardArrive(t *testing.T) {
	s := openShop(t)
	c := s.customer().subscribe("basic_month")
	s.stripe.Edit(c.stripeID(), stripefake.Object{"balance": int64(-250), "email": "old@example.com"})
	servertest.Eventually(t, "the credit", func() bool { return c.invoices().Balance == -250 })
	expect(t, "customers with the account's address", len(s.stripe.All("customer", "email", c.Email)), 1)

	s.stripe.Edit("porchlight_basic", stripefake.Object{"metadata": stripefake.Object{"devices": " True ", "DATA": "false", "VPN": "yes"}})
	servertest.Eventually(t, "the product's new permissions", func() bool {
		s.check(s.Billing.Reconcile(t.Context()))
		return c.Adapter().Permissions == api.Permissions{Devices: true}
	})
}

func TestOrdinaryRequestsDoNotCallStripe(t *testing.T) {
	s := openShop(t)
	s.stripe.HoldWebhooks()
	c := s.customer().subscribe("basic_month")
	read := func() {
		for _, path := range []string{"/v2/adapter/list", "/v1/client/subscriptions", calls + "config", calls + "list-invoices", calls + "list-codes"} {
			c.Get(path).OK()
		}
	}
	// The jobs that run at start-up may still be calling it.
	servertest.Eventually(t, "a round of reads with no call", func() bool {
		before := s.stripe.Requests()
		read()
		return s.stripe.Requests() == before
	})
}

func TestWithNoKeysEverythingIsUnlockedAndNothingIsSold(t *testing.T) {
	t.Parallel()
	server := servertest.Start(t)
	c := &customer{Home: server.NewHome(), t: t}
	c.has(premium)
	expect(t, "billing", servertest.As[api.ClientConfig](c.Get("/v1/client/config")).Billing, false)
	expect(t, "the list", string(c.Get(calls+"list-subscriptions").Body), `{"subscriptions":[],"lapses":[],"trial_adapter_ids":[]}`+"\n")
	c.startTrial().Fails(http.StatusConflict, fault.BillingOff)

	for _, choice := range []bool{true, true, false} {
		c.Post("/v2/account/newsletter", JSON{"subscribed": choice}).OK()
		expect(t, "the newsletter", servertest.As[api.Newsletter](c.Get("/v2/account/newsletter")).Subscribed, choice)
	}
}
