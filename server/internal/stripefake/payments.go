package stripefake

import "strings"

// Stripe's test cards.
const (
	GoodCard     = "4242424242424242"
	OtherCard    = "5555555555554444"
	DeclinedCard = "4000000000000002"
)

func (a *Account) createSession(in form) Object {
	mode := in.Get("mode")
	require(in.Get("ui_mode") == "embedded_page" && in.Has("return_url") && !in.Has("success_url"), "An embedded session takes a return_url.")
	require(mode != "setup" || in.Has("currency"), "Missing required param: currency.")
	session := a.create("checkout.session", "cs", Object{
		"status": "open", "mode": mode, "customer": a.customer(in).id(), "return_url": in.Get("return_url"),
		"price": in.Get("line_items[0][price]"), "promotion": in.Get("discounts[0][promotion_code]"),
		"subscription_metadata": in.hash("subscription_data[metadata]"), "invoiced": in.Get("invoice_creation[enabled]") == "true",
	})
	session["client_secret"] = session.id() + "_secret_fake"
	return session
}

func (a *Account) expireSession(in form) Object {
	session := a.get("checkout.session", in.id)
	require(session.is("open"), "Only Checkout Sessions with a status of open can be expired.")
	session["status"] = "expired"
	return a.emit("checkout.session.expired", session)
}

func (a *Account) createSetupIntent(in form) Object {
	intent := a.create("setup_intent", "seti", Object{"status": "requires_payment_method", "customer": a.customer(in).id()})
	intent["client_secret"] = intent.id() + "_secret_fake"
	return intent
}

func (a *Account) cancelSetupIntent(in form) Object {
	intent := a.get("setup_intent", in.id)
	require(intent.is("requires_payment_method"), "The SetupIntent has a status of %s.", intent["status"])
	intent["status"] = "canceled"
	return intent
}

// Pay does what Stripe's form does with a client secret and a card. For a Checkout Session it
// returns where the browser goes next.
func (a *Account) Pay(secret, number string) (returnURL string, err error) {
	defer a.lock()()
	if failed := attempt(func() {
		subject := a.objects[strings.TrimPrefix(strings.TrimSuffix(secret, "_secret_fake"), "pi_")]
		require(subject.is("open") || subject.is("requires_payment_method"), "This payment can no longer be made.")
		require(a.objects[subject.Text("customer")]["deleted"] != true, "The customer was deleted.")
		card := a.attachCard(subject, strings.ReplaceAll(number, " ", ""))
		switch subject["object"] {
		case "checkout.session":
			a.completeSession(subject, card)
			returnURL = strings.ReplaceAll(subject.Text("return_url"), "{CHECKOUT_SESSION_ID}", subject.id())
		case "setup_intent":
			a.completeSetup(subject, card)
		default:
			if subscription := a.subscriptionOf(subject); subscription.inner("payment_settings")["save_default_payment_method"] == "on_subscription" {
				subscription["default_payment_method"] = card.id()
			}
			a.charge(subject, card)
		}
	}); failed != nil {
		return "", failed
	}
	return returnURL, nil
}

func (a *Account) attachCard(subject Object, number string) Object {
	brand, known := map[string]string{GoodCard: "visa", OtherCard: "mastercard"}[number]
	if !known {
		panic(declined)
	}
	return a.create("payment_method", "pm", Object{"customer": subject["customer"], "card": Object{"brand": brand, "last4": number[12:]}})
}

func (a *Account) completeSetup(intent, card Object) {
	intent["status"], intent["payment_method"] = "succeeded", card.id()
	for _, subscription := range a.where("subscription", "pending_setup_intent", intent.id()) {
		subscription["pending_setup_intent"], subscription["default_payment_method"] = nil, card.id()
	}
	a.emit("setup_intent.succeeded", intent)
}

func (a *Account) completeSession(session, card Object) {
	customerID, price, promotionID := session.Text("customer"), a.objects[session.Text("price")], session.Text("promotion")
	whole := line(price, price.Number("unit_amount"), false)
	switch {
	case session["mode"] == "subscription":
		subscription := a.newSubscription(customerID, price, session.inner("subscription_metadata"))
		subscription["default_payment_method"] = card.id()
		a.charge(a.bill(subscription, "subscription_create", a.now(), promotionID, whole), card)
	case session["mode"] == "setup":
		intent := a.create("setup_intent", "seti", Object{"customer": customerID})
		session["setup_intent"] = intent.id()
		a.completeSetup(intent, card)
	case session["invoiced"] == true:
		a.charge(a.finalize(a.draft(customerID, "manual", promotionID, a.now(), whole)), card)
	}
	session["status"] = "complete"
	a.emit("checkout.session.completed", session)
}

// FailCards has every card that a customer has saved so far decline from now on.
func (a *Account) FailCards(customerID string) {
	defer a.lock()()
	for _, card := range a.where("payment_method", "customer", customerID) {
		card["failing"] = true
	}
}
