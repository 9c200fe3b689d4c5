package billing_test

import (
	"io"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"porchlight/server/internal/api"
	"porchlight/server/internal/billing"
	"porchlight/server/internal/node"
	"porchlight/server/internal/servertest"
	"porchlight/server/internal/store"
	"porchlight/server/internal/stripefake"
)

type JSON = servertest.JSON

const (
	day   = 24 * time.Hour
	calls = "/v1/subscription/"

	checkout = calls + "create-checkout-session-"
	sheet    = calls + "create-payment-sheet-"
)

var (
	nothing = api.Permissions{}
	basic   = api.Permissions{VPN: true, Data: true, Devices: true, Profiles: true}
	premium = api.Permissions{VPN: true, Data: true, Devices: true, Profiles: true, PorchlightVPN: true, Streaming: true}
)

// shop is a server that bills through a fake Stripe account, which `porchlight stripe setup` has prepared.
type shop struct {
	*servertest.Server
	stripe *stripefake.Account
	t      *testing.T
}

func startStripe(t *testing.T, clock func() time.Time) (*stripefake.Account, billing.Config) {
	account := stripefake.New(clock)
	account.Inspect = remember
	listener := httptest.NewServer(account)
	t.Cleanup(listener.Close)
	return account, billing.Config{
		StripeSecretKey: stripefake.SecretKey, StripePublishableKey: stripefake.PublishableKey,
		StripeWebhookSecret: stripefake.WebhookSecret, StripeAPIURL: listener.URL, VPNCodeURL: "https://vpn.example/activate",
	}
}

func openShop(t *testing.T, configure ...func(*billing.Config)) *shop {
	t.Helper()
	t.Parallel()
	var clock atomic.Value
	clock.Store(time.Now)
	account, config := startStripe(t, func() time.Time { return clock.Load().(func() time.Time)() })
	for _, change := range configure {
		change(&config)
	}
	s := &shop{stripe: account, t: t, Server: servertest.Start(t, func(c *node.Config) { c.Billing = config })}
	t.Cleanup(func() { account.HoldWebhooks() })
	clock.Store(s.Now)
	s.setUp(billing.Setup{VPNCodePrice: 3900})
	s.check(s.Billing.RefreshCatalogue(t.Context()))
	return s
}

func (s *shop) check(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

func (s *shop) setUp(wishes billing.Setup) {
	s.t.Helper()
	_, err := wishes.Run(s.t.Context(), s.Config.Billing, s.URL, io.Discard)
	s.check(err)
}

// price takes a name such as basic_month.
func (s *shop) price(name string) string {
	return s.stripe.All("price", "lookup_key", "porchlight_"+name)[0].Text("id")
}

func (s *shop) redemptionCode() (code string) {
	s.check(s.DB.Write(s.t.Context(), func(tx *store.Tx) error {
		codes, err := s.Billing.CreateRedemptionCodes(tx, billing.PremiumCode, 1)
		code = strings.Join(codes, "")
		return err
	}))
	return code
}

func (s *shop) stock(codes ...string) {
	s.check(s.DB.Write(s.t.Context(), func(tx *store.Tx) error {
		_, err := s.Billing.AddStock(tx, billing.VPNCode, codes)
		return err
	}))
}

func (s *shop) report(codeType string) billing.CodeCount {
	rows, err := s.Billing.CodeReport(s.t.Context(), 0, s.Now().Add(day).Unix())
	s.check(err)
	return rows[slices.IndexFunc(rows, func(row billing.CodeCount) bool { return row.Type == codeType })]
}

// billable counts the subscriptions at Stripe that have not ended.
func (s *shop) billable() int {
	return len(s.stripe.All("subscription")) -
		len(s.stripe.All("subscription", "status", "canceled")) - len(s.stripe.All("subscription", "status", "incomplete_expired"))
}

type customer struct {
	*servertest.Home
	shop *shop
	t    *testing.T
}

func (s *shop) customer() *customer { return &customer{Home: s.NewHome(), shop: s, t: s.t} }

func (c *customer) stripeID() string {
	return c.shop.stripe.All("customer", "email", c.Email)[0].Text("id")
}

// pass moves the clocks on, in steps short enough to keep the owner's session.
func (c *customer) pass(span time.Duration) {
	for ; span > 0; span -= 20 * day {
		c.shop.Advance(min(span, 20*day))
		c.Get("/v2/account/newsletter").OK()
	}
	c.shop.stripe.Tick()
}

func (c *customer) list() api.SubscriptionList {
	c.t.Helper()
	return servertest.As[api.SubscriptionList](c.Get(calls + "list-subscriptions"))
}

func (c *customer) subscription() api.Subscription {
	c.t.Helper()
	all := c.list().Subscriptions
	if len(all) != 1 {
		c.t.Fatalf("there are %d subscriptions: %+v", len(all), all)
	}
	return all[0]
}

func (c *customer) until(what string, holds func(api.Subscription) bool) api.Subscription {
	c.t.Helper()
	servertest.Eventually(c.t, what, func() bool { return slices.ContainsFunc(c.list().Subscriptions, holds) })
	return c.subscription()
}

func (c *customer) invoices() api.InvoiceList {
	c.t.Helper()
	return servertest.As[api.InvoiceList](c.Get(calls + "list-invoices"))
}

func (c *customer) totals() (totals []int64) {
	for _, invoice := range slices.Backward(c.invoices().Invoices) {
		totals = append(totals, invoice.Total)
	}
	slices.Sort(totals)
	return totals
}

func (c *customer) codes() api.CodeList {
	c.t.Helper()
	return servertest.As[api.CodeList](c.Get(calls + "list-codes"))
}

func (c *customer) has(want api.Permissions) {
	c.t.Helper()
	adapter := c.Adapter()
	expect(c.t, "the permissions", adapter.Permissions, want)
	expect(c.t, "subscribed", adapter.Subscribed, want != nothing)
}

func (c *customer) comesToHave(want api.Permissions) {
	c.t.Helper()
	servertest.Eventually(c.t, "the new permissions", func() bool { return c.Adapter().Permissions == want })
	c.has(want)
}

func (c *customer) daysLeft() int {
	c.t.Helper()
	return int(time.Unix(c.subscription().PeriodEnd, 0).Sub(c.shop.Now()).Round(day) / day)
}

func (c *customer) open(path string, body JSON) api.PaymentForm {
	c.t.Helper()
	return servertest.As[api.PaymentForm](c.Post(path, body))
}

func (c *customer) plan(price string) JSON {
	return JSON{"adapter_id": c.Router.ID, "price_id": c.shop.price(price)}
}

func (c *customer) enterCard(form api.PaymentForm, card string) {
	c.t.Helper()
	_, err := c.shop.stripe.Pay(form.ClientSecret, card)
	c.shop.check(err)
}

func (c *customer) outcome(form api.PaymentForm) api.SessionStatus {
	c.t.Helper()
	return servertest.As[api.SessionStatus](c.Get(calls + "session-status?session_id=" + form.SessionID))
}

func (c *customer) pay(path string, body JSON, card string) api.SessionStatus {
	c.t.Helper()
	form := c.open(path, body)
	c.enterCard(form, card)
	outcome := c.outcome(form)
	expect(c.t, "the payment", outcome.Status, "complete")
	return outcome
}

func (c *customer) subscribe(price string) *customer {
	c.t.Helper()
	c.pay(checkout+"subscription", c.plan(price), stripefake.GoodCard)
	return c
}

func (c *customer) startTrial() *servertest.Reply {
	return c.Post("/v1/client/chargebee", JSON{"operation": "start", "id": c.Router.ID})
}

func (c *customer) changeTo(price string) *servertest.Reply {
	return c.Post(calls+"change-plan", JSON{"subscription_id": c.subscription().ID, "price_id": c.shop.price(price)})
}

func (c *customer) cancel() *servertest.Reply {
	return c.Post(calls+"cancel-subscription", JSON{"subscription_id": c.subscription().ID, "reason": "too_expensive", "comment": " A & B "})
}

func (c *customer) redeem(code string) *servertest.Reply {
	return c.Post(calls+"apply-redemption-code", JSON{"adapter_id": c.Router.ID, "redemption_code": code})
}

func (c *customer) mail(subject string, phrases ...string) servertest.Mail {
	c.t.Helper()
	mail := c.shop.Mailbox.Next(c.Email)
	expect(c.t, "the subject", mail.Subject, subject)
	for _, phrase := range phrases {
		if !strings.Contains(mail.Text, phrase) {
			c.t.Errorf("the mail lacks %q:\n%s", phrase, mail.Text)
		}
	}
	return mail
}

func expect[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s: got %+v, want %+v", what, got, want)
	}
}

func expectAll[T comparable](t *testing.T, what string, got []T, want ...T) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Fatalf("%s: got %+v, want %+v", what, got, want)
	}
}

// atOnce returns the replies that succeeded, and those that did not.
func atOnce(count int, call func(i int) *servertest.Reply) (succeeded, failed []*servertest.Reply) {
	replies := make([]*servertest.Reply, count)
	var running sync.WaitGroup
	for i := range replies {
		running.Go(func() { replies[i] = call(i) })
	}
	running.Wait()
	for _, reply := range replies {
		if reply.Status == 200 {
			succeeded = append(succeeded, reply)
		} else {
			failed = append(failed, reply)
		}
	}
	return succeeded, failed
}
