package billing_test

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"porchlight/server/internal/api"
	"porchlight/server/internal/billing"
	"porchlight/server/internal/fault"
	"porchlight/server/internal/routers"
	"porchlight/server/internal/servertest"
	"porchlight/server/internal/store"
	"porchlight/server/internal/stripefake"
)

// Money is never lost or given twice.

func TestWebhooksTwiceLateOutOfOrderOrNotAtAllEndInTheSameState(t *testing.T) {
	for name, arrange := range map[string]func([]stripefake.Event) []stripefake.Event{
		"in order": slices.Clone[[]stripefake.Event],
		"twice":    func(events []stripefake.Event) []stripefake.Event { return slices.Repeat(events, 2) },
		"reversed": func(events []stripefake.Event) []stripefake.Event { slices.Reverse(events); return events },
		"shuffled": func(events []stripefake.Event) []stripefake.Event {
			rand.New(rand.NewPCG(1, 2)).Shuffle(len(events), func(i, j int) { events[i], events[j] = events[j], events[i] })
			return events
		},
		"only the oldest": func(events []stripefake.Event) []stripefake.Event { return events[:1] },
		"never":           func([]stripefake.Event) []stripefake.Event { return nil },
	} {
		t.Run(name, func(t *testing.T) {
			s := openShop(t)
			s.stock("CODE-1", "CODE-2", "CODE-3")
			s.stripe.Edit(s.price("premium_month"), stripefake.Object{"metadata": stripefake.Object{"VPN_CODE": "true"}})
			s.check(s.Billing.RefreshCatalogue(t.Context()))
			c := s.customer()
			s.stripe.HoldWebhooks()
			c.enterCard(c.open(checkout+"subscription", c.plan("premium_month")), stripefake.GoodCard)
			c.has(nothing)
			c.pass(32 * day)
			s.stripe.FailCards(c.stripeID())
			c.pass(31 * day)

			events := arrange(s.stripe.HoldWebhooks())
			for _, event := range events {
				status, err := event.Deliver(stripefake.WebhookSecret)
				s.check(err)
				expect(t, "the answer to a webhook", status, http.StatusOK)
			}
			if events == nil {
				s.check(s.Billing.Reconcile(t.Context()))
			}
			c.comesToHave(premium)
			s.check(s.Billing.Sync(t.Context(), c.AccountID))
			held := c.subscription()
			expect(t, "status", held.Status, "past_due")
			expect(t, "end of grace", held.GraceEnds, s.stripe.All("invoice", "status", "open")[0].Number("created")+7*24*3600)
			expectAll(t, "invoices", c.totals(), 999, 999, 999)
			expect(t, "a code for each paid invoice", s.report(billing.VPNCode), billing.CodeCount{Type: billing.VPNCode, Consumed: 2, Remaining: 1})
		})
	}
}

func TestABadSignatureIsRefusedAndSoIsAnUnsetSecret(t *testing.T) {
	for name, row := range map[string]struct{ secret, signedWith string }{
		"wrong secret": {stripefake.WebhookSecret, "whsec_other"},
		"empty secret": {stripefake.WebhookSecret, ""},
		"unset secret": {"", ""},
	} {
		t.Run(name, func(t *testing.T) {
			s := openShop(t, func(config *billing.Config) { config.StripeWebhookSecret = row.secret })
			event := stripefake.Event{URL: s.URL + billing.WebhookPath, Payload: []byte(`{"type": "invoice.paid", "data": {"object": {"customer": "cus_1"}}}`)}
			status, err := event.Deliver(row.signedWith)
			s.check(err)
			expect(t, "the answer", status, http.StatusBadRequest)
			s.Visitor().Post(billing.WebhookPath, strings.NewReader(string(event.Payload))).Fails(http.StatusBadRequest, fault.BadSignature)
		})
	}
}

func TestADoubleTapMakesOneSubscription(t *testing.T) {
	s := openShop(t)
	for done, path := range []string{checkout, sheet} {
		c := s.customer()
		opened, failed := atOnce(4, func(int) *servertest.Reply { return c.Post(path+"subscription", c.plan("basic_month")) })
		expect(t, "failures", len(failed), 0)
		for _, reply := range opened {
			expect(t, "the form", string(reply.Body), string(opened[0].Body))
		}
		c.enterCard(servertest.As[api.PaymentForm](opened[0]), stripefake.GoodCard)
		c.Post(path+"subscription", c.plan("basic_month")).Fails(http.StatusConflict, fault.AlreadySubscribed)
		expect(t, "subscriptions", s.billable(), done+1)
	}

	c := s.customer()
	started, _ := atOnce(4, func(int) *servertest.Reply { return c.startTrial() })
	expect(t, "trials", len(started), 1)
	expect(t, "subscriptions", s.billable(), 3)
}

func TestOfSeveralFormsForOneRouterOnlyTheLastCanBePaid(t *testing.T) {
	s := openShop(t)
	c := s.customer()
	forms := []api.PaymentForm{
		c.open(checkout+"subscription", c.plan("basic_month")),
		c.open(sheet+"subscription", c.plan("basic_month")),
		c.open(checkout+"subscription", c.plan("premium_year")),
	}
	c.startTrial().OK()
	for _, form := range forms {
		if _, err := s.stripe.Pay(form.ClientSecret, stripefake.GoodCard); err == nil {
			t.Errorf("%s could still be paid", form.ClientSecret)
		}
		expect(t, "its status", c.outcome(form).Status, "expired")
	}
	expect(t, "subscriptions", s.billable(), 1)
	expectAll(t, "invoices", c.totals(), 0)
}

func TestACodeRedeemedByFiftyRequestsAtOnceWorksOnce(t *testing.T) {
	s := openShop(t)
	code, owners := s.redemptionCode(), []*customer{s.customer(), s.customer(), s.customer(), s.customer(), s.customer()}
	succeeded, failed := atOnce(50, func(i int) *servertest.Reply { return owners[i%len(owners)].redeem(code) })
	expect(t, "successes", len(succeeded), 1)
	for _, reply := range failed {
		reply.Fails(http.StatusConflict, fault.CodeUsed)
	}
	expect(t, "subscriptions", s.billable(), 1)
	expect(t, "codes spent", s.report(billing.PremiumCode).Consumed, 1)
}

func TestAFailureInMidRedemptionNeitherBurnsTheCodeNorDoublesTheYear(t *testing.T) {
	mishaps := map[string]stripefake.Mishap{"error before": stripefake.ErrorBefore, "error after": stripefake.ErrorAfter, "crash": stripefake.LostReply}
	for name, mishap := range mishaps {
		for _, route := range []string{"POST /v1/subscriptions", "POST /v1/subscriptions/{id}"} {
			t.Run(name+" in "+route, func(t *testing.T) {
				s := openShop(t)
				s.stripe.HoldWebhooks()
				c, code, days := s.customer(), s.redemptionCode(), 365
				if strings.HasSuffix(route, "{id}") {
					days += c.subscribe("basic_month").daysLeft()
				}
				s.stripe.Break(route, mishap)
				c.redeem(code).Fails(http.StatusServiceUnavailable, fault.GiftDelayed)
				if mishap == stripefake.LostReply {
					// Stripe has given the year, and the server goes down without having heard so.
					s.Stop()
					s.stripe.Break(stripefake.Everything, stripefake.None)
					s.Restart()
				}
				servertest.Eventually(t, "the code to be spent, unasked", func() bool { return s.report(billing.PremiumCode).Consumed == 1 })
				c.redeem(code).Fails(http.StatusConflict, fault.CodeUsed)
				c.has(premium)
				expect(t, "days", c.daysLeft(), days)
				expect(t, "subscriptions", s.billable(), 1)
			})
		}
	}
}

func TestTheLeaseOfANodeThatCrashedRunsOut(t *testing.T) {
	s := openShop(t)
	s.stripe.HoldWebhooks()
	c, ends := s.customer().subscribe("basic_month"), time.Now().Unix()+2
	s.check(s.DB.Exec(t.Context(), "UPDATE customers SET lease_holder = 'crashed', lease_ends = ?", ends))
	c.cancel().OK()
	expect(t, "it waited its turn", time.Now().Unix() >= ends, true)
}

func TestARefusalGivesBackTheCodeAndTheTrial(t *testing.T) {
	s := openShop(t)
	c, code := s.customer(), s.redemptionCode()
	for _, ask := range []func() *servertest.Reply{c.startTrial, func() *servertest.Reply { return c.redeem(code) }} {
		s.stripe.Break("POST /v1/subscriptions", stripefake.Refusal)
		ask().Fails(http.StatusConflict, fault.GiftRefused)
	}
	c.startTrial().OK()
	c.redeem(code).OK()
	expect(t, "days", c.daysLeft(), 30+365)
}

func TestAPaidCodeWithNoStockIsOwedShownAndDeliveredOnRestock(t *testing.T) {
	s := openShop(t)
	c, admin := s.customer().subscribe("basic_month"), s.NewAdmin()
	for _, path := range []string{checkout, sheet} {
		outcome := c.pay(path+"one-time-payment", JSON{"price_id": s.price("vpn_code_once")}, stripefake.GoodCard)
		expect(t, "what was bought", outcome.Mode+outcome.Products[0].Metadata["VPN_CODE"], "paymenttrue")
	}
	expect(t, "the code so far", c.codes().Codes[1].Code, "")
	report := admin.Post("/v1/admin/codereport", JSON{"start": "2025-01-01", "end": "2025-02-01"}).OK()
	if !strings.Contains(string(report.Body), `"owed":2`) {
		t.Errorf("the admin is not told of two owed codes: %v", report)
	}

	admin.Post("/v1/admin/addthirdpartycodes", JSON{"type": billing.VPNCode, "codes": []string{"First-1"}}).OK()
	c.mail("Your one-year VPN code", "First-1", "https://vpn.example/activate")
	expect(t, "owed", s.report(billing.VPNCode).Owed, 1)
	s.stock("Second-2", "Second-3")
	c.mail("Your one-year VPN code", "Second-")
	s.check(s.Billing.Sync(t.Context(), c.AccountID))
	expect(t, "the report", s.report(billing.VPNCode), billing.CodeCount{Type: billing.VPNCode, Consumed: 2, Remaining: 1})
	if codes := c.codes().Codes; len(codes) != 2 || codes[0].Code == codes[1].Code || codes[0].Code == "" || codes[1].Code == "" {
		t.Errorf("the owner has %+v", codes)
	}
}

func TestNobodyReadsOrChangesAnothersBilling(t *testing.T) {
	s := openShop(t)
	s.stock("CODE-1")
	c, stranger := s.customer().subscribe("basic_month"), s.customer()
	before, session := c.subscription(), s.stripe.All("checkout.session")[0].Text("id")
	theirs := JSON{
		"subscription_id": before.ID, "price_id": s.price("premium_month"), "reason": "other", "flow": "subscription-cancel",
		"adapter_id": c.Router.ID, "id": c.Router.ID, "operation": "start", "code_type": billing.VPNCode, "redemption_code": s.redemptionCode(),
	}
	for _, path := range []string{
		calls + "change-plan", calls + "cancel-subscription", calls + "renew-subscription", calls + "create-customer-portal-session",
		checkout + "payment-method-update", sheet + "payment-method-update",
	} {
		stranger.Post(path, theirs).Fails(http.StatusNotFound, fault.NoSuchSubscription)
	}
	for _, path := range []string{checkout + "subscription", sheet + "subscription", calls + "claim-code", calls + "apply-redemption-code", "/v1/client/chargebee"} {
		stranger.Post(path, theirs).Fails(http.StatusNotFound, fault.NoSuchRouter)
	}
	stranger.Post("/v1/adapter/cfg/subscription", JSON{"id": stranger.Router.ID, "subscription": before.ID}).Fails(http.StatusNotFound, fault.NoSuchSubscription)
	stranger.Get(calls+"session-status?session_id="+session).Fails(http.StatusNotFound, fault.NoSuchSession)
	c.Get(calls + "session-status?session_id=" + session).OK()
	expect(t, "what the stranger sees", len(stranger.list().Subscriptions)+len(stranger.invoices().Invoices), 0)
	expect(t, "the owner's plan", c.subscription().PriceID, before.PriceID)

	own := stranger.subscribe("basic_year").invoices().Invoices[0]
	link, err := url.Parse(own.PDF)
	s.check(err)
	expect(t, "the download", string(stranger.Get(link.RequestURI()).OK().Body), "Stripe would send the PDF of "+own.ID+"\n")
	stranger.Get(strings.Replace(link.RequestURI(), own.ID, c.invoices().Invoices[0].ID, 1)).Fails(http.StatusNotFound, fault.NoSuchInvoice)
	stranger.pass(2 * day)
	stranger.Get(link.RequestURI()).Fails(http.StatusNotFound, fault.NoSuchInvoice)
}

func TestDeletingARouterOrAnAccountEndsItsBilling(t *testing.T) {
	s := openShop(t)
	s.stripe.HoldWebhooks()
	remove := func(c *customer) {
		s.check(s.DB.Write(t.Context(), func(tx *store.Tx) error {
			router, err := routers.Lock(tx, c.Router.ID)
			if err != nil {
				return err
			}
			return s.Routers.Remove(tx, router)
		}))
	}
	kept := s.customer().subscribe("basic_month")
	second := (&customer{Home: kept.Claim(s.StartRouter()), shop: s, t: t}).subscribe("premium_month")
	leaver := s.customer().subscribe("basic_year")
	// This payment is made just before the deletion, and we have not heard of it.
	late := s.customer()
	late.enterCard(late.open(checkout+"subscription", late.plan("basic_month")), stripefake.GoodCard)
	expect(t, "subscriptions", s.billable(), 4)

	s.stripe.Break(stripefake.Everything, stripefake.Outage)
	remove(second)
	remove(late)
	s.check(s.DB.Write(t.Context(), func(tx *store.Tx) error { return s.Privacy.Erase(tx, leaver.AccountID) }))
	s.stripe.Break(stripefake.Everything, stripefake.None)

	servertest.Eventually(t, "the cancellations", func() bool { return s.billable() == 1 })
	expect(t, "the one that is left", s.stripe.All("subscription", "status", "active")[0].Text("id"), kept.subscription().ID)
	expect(t, "the leaver at Stripe", len(s.stripe.All("customer", "email", leaver.Email)), 0)
	kept.has(basic)
}

func TestWhenStripeIsDownTheOwnerIsToldAndKeepsThePlan(t *testing.T) {
	s := openShop(t)
	c, code := s.customer().subscribe("basic_month"), s.redemptionCode()
	s.stripe.HoldWebhooks()
	s.stripe.Break(stripefake.Everything, stripefake.Outage)
	c.pass(45 * day)
	if s.Billing.Sync(t.Context(), c.AccountID) == nil {
		t.Error("the sync hid the outage")
	}
	for _, reply := range []*servertest.Reply{c.cancel(), c.changeTo("premium_month"), c.redeem(code)} {
		reply.Fails(http.StatusServiceUnavailable, fault.StripeDown)
	}
	c.has(basic)
	c.Change("/v1/device/setting", JSON{"id": c.Device(servertest.Tablet.MAC).ID, "service": "internet-pause", "setting": -1})
	for _, read := range []string{"config", "list-subscriptions", "list-invoices", "list-codes"} {
		c.Get(calls + read).OK()
	}
	for _, secret := range []string{stripefake.SecretKey, stripefake.WebhookSecret, "_secret_", code} {
		expect(t, fmt.Sprintf("%q is in the log", secret), strings.Contains(s.Log(), secret), false)
	}

	s.stripe.Break(stripefake.Everything, stripefake.None)
	c.redeem(code).OK()
}
