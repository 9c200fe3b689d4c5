package stripefake

import (
	"cmp"
	"maps"
	"slices"
	"time"
)

const day = 24 * 60 * 60

func periodEnd(price Object, start int64) int64 {
	if price.inner("recurring")["interval"] == "year" {
		return time.Unix(start, 0).UTC().AddDate(1, 0, 0).Unix()
	}
	return time.Unix(start, 0).UTC().AddDate(0, 1, 0).Unix()
}

func setPeriod(subscription Object, start, end int64) {
	subscription.item()["current_period_start"], subscription.item()["current_period_end"] = start, end
}

func (a *Account) newSubscription(customerID string, price, metadata Object) Object {
	require(price["recurring"] != nil && price["active"] == true, "The price must be recurring and active.")
	subscription := a.create("subscription", "sub", Object{
		"customer": customerID, "status": "incomplete", "metadata": metadata, "currency": price["currency"], "billing_cycle_anchor": a.now(),
	})
	subscription["items"] = listOf(Object{"id": "si" + subscription.id(), "price": price})
	setPeriod(subscription, a.now(), periodEnd(price, a.now()))
	return a.emit("customer.subscription.created", subscription)
}

func (a *Account) createSubscription(in form) Object {
	price := a.get("price", in.Get("items[0][price]"))
	subscription := a.newSubscription(a.customer(in).id(), price, in.hash("metadata"))
	if days := in.number("trial_period_days"); days > 0 {
		subscription["trial_settings"] = Object{"end_behavior": in.hash("trial_settings[end_behavior]")}
		a.startTrial(subscription, a.now()+days*day, "subscription_create")
		return subscription
	}
	require(in.Get("payment_behavior") == "default_incomplete", "This customer has no attached payment source or default payment method.")
	subscription["payment_settings"] = in.hash("payment_settings")
	invoice := a.bill(subscription, "subscription_create", a.now(), in.Get("discounts[0][promotion_code]"), line(price, price.Number("unit_amount"), false))
	if invoice.is("paid") {
		subscription["pending_setup_intent"] = a.createSetupIntent(in).id()
	}
	return subscription
}

func (a *Account) startTrial(subscription Object, end int64, reason string) {
	subscription["status"], subscription["trial_end"], subscription["billing_cycle_anchor"] = "trialing", end, end
	setPeriod(subscription, a.now(), end)
	a.bill(subscription, reason, a.now(), "", line(subscription.item().inner("price"), 0, false))
}

func (a *Account) listSubscriptions(in form) Object {
	return page(in, slices.DeleteFunc(a.where("subscription", "customer", in.Get("customer")), func(subscription Object) bool {
		return subscription.is("canceled") && in.Get("status") != "all"
	}))
}

func (a *Account) updateSubscription(in form) Object {
	subscription := a.get("subscription", in.id)
	require(!subscription.is("canceled"), "A canceled subscription can only update its cancellation_details and metadata.")
	require(subscription["schedule"] == nil || !in.Has("cancel_at_period_end") && !in.Has("cancel_at"),
		"The subscription is managed by a schedule, and its cancellation cannot be updated directly.")
	require(!in.Has("items[0][price]") || in.Get("items[0][id]") == subscription.item().id(), "That would add a second item.")
	require(in.number("trial_end") <= subscription.Number("billing_cycle_anchor")+730*day, "trial_end can be at most two years from billing_cycle_anchor.")
	switch {
	case in.Has("trial_end"):
		subscription.item()["price"] = a.get("price", cmp.Or(in.Get("items[0][price]"), subscription.item().inner("price").id()))
		a.startTrial(subscription, in.number("trial_end"), "subscription_update")
	case in.Has("items[0][price]"):
		a.changePrice(subscription, a.get("price", in.Get("items[0][price]")), in)
	}
	if in.Has("default_payment_method") {
		subscription["default_payment_method"] = a.get("payment_method", in.Get("default_payment_method")).id()
	}
	switch {
	case in.Get("cancel_at_period_end") == "true":
		subscription["cancel_at_period_end"], subscription["cancel_at"] = true, subscription.item()["current_period_end"]
		subscription["cancellation_details"] = in.hash("cancellation_details")
	case in.Has("cancel_at") || in.Has("cancel_at_period_end") && subscription["cancel_at_period_end"] == true:
		subscription["cancel_at_period_end"], subscription["cancel_at"] = false, nil
	}
	maps.Copy(subscription.inner("metadata"), in.hash("metadata"))
	return a.emit("customer.subscription.updated", subscription)
}

func (a *Account) changePrice(subscription, price Object, in form) {
	item, now := subscription.item(), a.now()
	old, start, end := item.inner("price"), item.Number("current_period_start"), item.Number("current_period_end")
	if subscription.is("trialing") || in.Get("proration_behavior") != "always_invoice" {
		item["price"] = price
		return
	}
	unused := func(of Object) int64 { return of.Number("unit_amount") * (end - now) / (end - start) }
	lines := []Object{line(old, -unused(old), true), line(price, unused(price), true)}
	if old.inner("recurring")["interval"] != price.inner("recurring")["interval"] {
		lines[1], start, end = line(price, price.Number("unit_amount"), false), now, periodEnd(price, now)
	}
	paid := a.charge(a.bill(subscription, "subscription_update", now, "", lines...), a.cardOf(subscription))
	if !paid && in.Get("payment_behavior") == "pending_if_incomplete" {
		subscription["pending_update"] = Object{"expires_at": now + day}
		return
	}
	item["price"] = price
	setPeriod(subscription, start, end)
}

func (a *Account) cardOf(subscription Object) Object {
	fallback := a.objects[subscription.Text("customer")].inner("invoice_settings").Text("default_payment_method")
	return a.objects[cmp.Or(subscription.Text("default_payment_method"), fallback)]
}

func (a *Account) cancelSubscription(in form) Object {
	subscription := a.get("subscription", in.id)
	require(!subscription.is("canceled"), "The subscription is already canceled.")
	a.end(subscription, a.now())
	return subscription
}

func (a *Account) end(subscription Object, at int64) {
	if !subscription.is("canceled") {
		subscription["status"], subscription["ended_at"], subscription["schedule"] = "canceled", at, nil
		a.emit("customer.subscription.deleted", subscription)
	}
}

func (a *Account) renewAll() {
	for _, subscription := range a.where("subscription") {
		for slices.Contains([]string{"trialing", "active", "past_due"}, subscription.Text("status")) && subscription.item().Number("current_period_end") <= a.now() {
			a.renew(subscription, subscription.item().Number("current_period_end"))
		}
	}
}

func (a *Account) renew(subscription Object, at int64) {
	a.followSchedule(subscription, at)
	cancelAt, price := subscription.Number("cancel_at"), subscription.item().inner("price")
	cardless := subscription.is("trialing") && a.cardOf(subscription) == nil &&
		subscription.inner("trial_settings").inner("end_behavior")["missing_payment_method"] == "cancel"
	if cardless || cancelAt != 0 && cancelAt <= at {
		a.end(subscription, at)
		return
	}
	setPeriod(subscription, at, periodEnd(price, at))
	subscription["status"] = "active"
	if !a.charge(a.bill(subscription, "subscription_cycle", at, "", line(price, price.Number("unit_amount"), false)), a.cardOf(subscription)) {
		subscription["status"] = "past_due"
	}
	a.emit("customer.subscription.updated", subscription)
}
