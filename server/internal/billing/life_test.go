package billing_test

import (
	"net/http"
	"testing"
	"time"

	"porchlight/server/internal/api"
	"porchlight/server/internal/fault"
	"porchlight/server/internal/servertest"
	"porchlight/server/internal/stripefake"
	"porchlight/server/internal/wire"
)

// gated checks the permissions, a call behind each plan's gate, and what the router itself enforces
// of the pause that the owner made in their trial.
func (c *customer) gated(want api.Permissions) {
	c.t.Helper()
	c.comesToHave(want)
	c.WaitForSync()
	for path, open := range map[string]bool{"/v1/adapter/usage?span=1&id=": want.Data, "/v1/streaming/cfg?id=": want.Streaming} {
		expect(c.t, path, c.Get(path+c.Router.ID).Status, map[bool]int{true: http.StatusOK, false: http.StatusPaymentRequired}[open])
	}
	servertest.Eventually(c.t, "the router to follow the plan", func() bool { return c.Router.Blocked(servertest.Tablet.MAC) == want.Devices })
}

func TestASubscriptionsWholeLife(t *testing.T) {
	s := openShop(t)
	c := s.customer()
	pause := JSON{"id": c.Device(servertest.Tablet.MAC).ID, "service": "internet-pause", "setting": -1}
	c.gated(nothing)
	c.Post("/v1/device/setting", pause).Fails(http.StatusPaymentRequired, fault.PlanLacksDevices)

	t.Log("trial")
	expectAll(t, "trials on offer", c.list().Trials, c.Router.ID)
	c.Post("/v1/client/chargebee", JSON{"operation": "start", "price_id": s.price("basic_month")}).OK()
	c.Change("/v1/device/setting", pause)
	c.Change("/v1/profile/cfg/setting", JSON{"id": c.Device(servertest.Tablet.MAC).Profile, "safesearch": true})
	c.gated(basic)
	trial := c.subscription()
	expect(t, "status", trial.Status, "trialing")
	expect(t, "card", trial.PaymentMethod, nil)
	expect(t, "days", c.daysLeft(), 30)
	c.changeTo("premium_month").Fails(http.StatusConflict, fault.TrialLocked)

	t.Log("card added")
	c.pay(checkout+"payment-method-update", JSON{"subscription_id": trial.ID}, stripefake.GoodCard)
	expect(t, "card", c.subscription().CardDigits, "4242")
	c.gated(basic)

	t.Log("active")
	c.pass(30 * day)
	active := c.until("the first payment", func(now api.Subscription) bool { return now.Status == "active" })
	expectAll(t, "invoices", c.totals(), 0, 499)
	c.gated(basic)

	t.Log("upgrade, half-way through the month")
	c.pass(time.Unix(active.PeriodEnd, 0).Sub(s.Now()) / 2)
	c.changeTo("premium_month").OK()
	c.has(premium)
	c.gated(premium)
	expect(t, "period end", c.subscription().PeriodEnd, active.PeriodEnd)
	expectAll(t, "invoices", c.totals(), 0, 250, 499)

	t.Log("scheduled downgrade")
	c.changeTo("basic_month").OK()
	expect(t, "next plan", c.subscription().Scheduled.ProductName, "Privacy Basic")
	c.gated(premium)
	c.pass(17 * day)
	c.gated(basic)
	expect(t, "next plan", c.subscription().Scheduled, nil)
	expectAll(t, "invoices", c.totals(), 0, 250, 499, 499)
	c.mail("Your Porchlight plan has changed", "Streaming relocation is off", "Porchlight VPN")

	t.Log("cancel")
	c.cancel().OK()
	expect(t, "cancelling", c.subscription().Cancelling, true)
	expect(t, "comment", s.stripe.All("subscription")[0]["cancellation_details"].(stripefake.Object).Text("comment"), "A & B")
	c.changeTo("premium_month").Fails(http.StatusConflict, fault.Cancelling)
	c.gated(basic)

	t.Log("renew")
	c.Post(calls+"renew-subscription", JSON{"subscription_id": trial.ID}).OK()
	renewed := c.subscription()
	expect(t, "cancelling", renewed.Cancelling, false)
	c.gated(basic)

	t.Log("failed payment")
	s.stripe.FailCards(c.stripeID())
	c.pass(time.Unix(renewed.PeriodEnd, 0).Sub(s.Now()) + 6*day)
	overdue := c.until("the failure", func(now api.Subscription) bool { return now.Status == "past_due" })
	expect(t, "end of grace", overdue.GraceEnds, renewed.PeriodEnd+7*24*3600)
	c.mail("Your Porchlight payment did not go through", "Privacy Basic", "/account/payment-method/"+trial.ID)
	c.gated(basic)

	t.Log("lapse, of which Stripe sends no word")
	c.pass(day + time.Minute)
	s.check(s.Billing.Reconcile(t.Context()))
	c.gated(nothing)
	c.mail("Your Porchlight plan has ended", "My router", "no device is left paused", "Content filters stay on")
	expect(t, "the lapse", c.list().Lapses[0].ProductName, "Privacy Basic")
	filtered := map[bool]wire.Profile{}
	for _, profile := range c.Router.Applied().Rules.Profiles {
		filtered[profile.SafeSearch] = profile
	}
	expect(t, "the profile that is still filtered", filtered[true].ID, c.Device(servertest.Tablet.MAC).Profile)
	c.Post(checkout+"subscription", c.plan("basic_month")).Fails(http.StatusConflict, fault.PaymentOverdue)

	t.Log("a new card pays the bill, and the settings come back")
	c.pay(sheet+"payment-method-update", JSON{"subscription_id": trial.ID}, stripefake.OtherCard)
	c.gated(basic)
	expect(t, "lapses", len(c.list().Lapses), 0)
	expect(t, "the newest invoice", c.invoices().Invoices[0].Status, "paid")
}

func TestATrialWithNoCardEndsAndIsNotGivenAgain(t *testing.T) {
	s := openShop(t)
	c := s.customer()
	c.startTrial().OK()
	c.has(premium)
	c.pass(31 * day)
	c.comesToHave(nothing)
	c.mail("Your Porchlight plan has ended")
	expect(t, "trials on offer", len(c.list().Trials), 0)
	c.startTrial().Fails(http.StatusConflict, fault.TrialUsed)
	expectAll(t, "invoices", c.totals(), 0)
}

func TestAChangeInTheLastWeekOfATrialKeepsTheTrialAndALaterCard(t *testing.T) {
	s := openShop(t)
	c := s.customer()
	c.startTrial().OK()
	c.pass(23*day - time.Hour)
	c.changeTo("basic_year").Fails(http.StatusConflict, fault.TrialLocked)
	c.pass(2 * time.Hour)
	c.changeTo("basic_year").OK()
	c.has(premium)
	c.pay(checkout+"payment-method-update", JSON{"subscription_id": c.subscription().ID}, stripefake.GoodCard)
	c.pass(7 * day)
	c.comesToHave(basic)
	expectAll(t, "invoices", c.totals(), 0, 4900)
}

func TestOnlyAnUpgradeIsImmediate(t *testing.T) {
	s := openShop(t)
	c := s.customer().subscribe("basic_month")
	c.changeTo("basic_year").OK()
	expect(t, "next interval", c.subscription().Scheduled.Interval, "year")

	s.stripe.FailCards(c.stripeID())
	c.changeTo("premium_month").Fails(http.StatusConflict, fault.PaymentDeclined)
	s.check(s.Billing.Sync(t.Context(), c.AccountID))
	c.has(basic)
	expect(t, "the change that was waiting", c.subscription().Scheduled.Interval, "year")
	expect(t, "bills left open", len(s.stripe.All("invoice", "status", "open")), 0)

	c.changeTo("basic_month").OK()
	expect(t, "next plan", c.subscription().Scheduled, nil)
	expectAll(t, "invoices", c.totals(), 499)
	c.changeTo("vpn_code_once").Fails(http.StatusConflict, fault.NotForSale)
}

func TestCancellingWhatIsOverdueEndsItAndItsBill(t *testing.T) {
	s := openShop(t)
	c := s.customer().subscribe("basic_month")
	s.stripe.FailCards(c.stripeID())
	c.pass(32 * day)
	c.until("the failure", func(now api.Subscription) bool { return now.GraceEnds != 0 })
	c.redeem(s.redemptionCode()).Fails(http.StatusConflict, fault.PaymentOverdue)
	c.cancel().OK()
	c.has(nothing)
	expect(t, "the unpaid invoice", c.invoices().Invoices[0].Status, "void")
	c.subscribe("premium_year").has(premium)
}

func TestThePortalAndACancellationMadeInIt(t *testing.T) {
	s := openShop(t)
	c := s.customer().subscribe("basic_month")
	held := c.subscription()
	for flow, named := range map[string]string{
		"general": "", "payment-method-update": "payment_method_update", "subscription-cancel": "subscription_cancel",
		"subscription-update": "subscription_update", "subscription-update-confirm": "subscription_update_confirm",
	} {
		session := servertest.As[api.PortalSession](c.Post(calls+"create-customer-portal-session",
			JSON{"flow": flow, "subscription_id": held.ID, "price_id": s.price("premium_year")}))
		expect(t, "the link", session.URL, s.Config.Billing.StripeAPIURL+"/fake/?flow="+named)
	}
	c.Post(calls+"create-customer-portal-session", JSON{"flow": "subscription-cancel"}).Invalid("subscription_id", "required")

	s.stripe.Edit(held.ID, stripefake.Object{"cancel_at": held.PeriodEnd})
	c.until("the cancellation", func(now api.Subscription) bool { return now.Cancelling })
	c.Post(calls+"renew-subscription", JSON{"subscription_id": held.ID}).OK()
	expect(t, "cancelling", c.subscription().Cancelling, false)
}

func TestASubscriptionFollowsItsRouter(t *testing.T) {
	s := openShop(t)
	c := s.customer()
	replace := func() {
		next := s.StartRouter()
		c.Get("/v2/adapter/find?code=" + next.Agent.ActivationCode()).OK()
		c.Post("/v1/adapter/claim", JSON{"id": next.ID, "oldid": c.Router.ID}).OK()
		c.Router = next
	}
	form := c.open(checkout+"subscription", c.plan("basic_month"))
	replace()
	c.enterCard(form, stripefake.GoodCard)
	c.comesToHave(basic)
	replace()
	s.check(s.Billing.Sync(t.Context(), c.AccountID))
	c.has(basic)
	expect(t, "its router", c.subscription().AdapterID, c.Router.ID)

	second := &customer{Home: c.Claim(s.StartRouter()), shop: s, t: t}
	moved := c.subscription().ID
	c.Post("/v1/adapter/cfg/subscription", JSON{"id": second.Router.ID, "subscription": moved}).OK()
	c.has(nothing)
	second.has(basic)
	c.startTrial().OK()
	c.Post("/v1/adapter/cfg/subscription", JSON{"id": c.Router.ID, "subscription": moved}).Fails(http.StatusConflict, fault.AlreadySubscribed)
}
