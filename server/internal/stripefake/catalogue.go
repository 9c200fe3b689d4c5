package stripefake

import (
	"maps"
	"strings"
)

func (a *Account) createProduct(in form) Object {
	features := []Object{}
	for _, name := range in.list("marketing_features", "[name]") {
		features = append(features, Object{"name": name})
	}
	return a.create("product", "prod", Object{
		"id": in.Get("id"), "active": true, "name": in.Get("name"), "description": in.Get("description"),
		"metadata": in.hash("metadata"), "marketing_features": features,
	})
}

func (a *Account) createPrice(in form) Object {
	for _, holder := range a.where("price", "lookup_key", in.Get("lookup_key")) {
		require(in.Get("transfer_lookup_key") == "true", "A price already uses that lookup key.")
		delete(holder, "lookup_key")
	}
	price := a.create("price", "price", Object{
		"active": true, "product": a.get("product", in.Get("product")).id(), "unit_amount": in.number("unit_amount"),
		"currency": in.Get("currency"), "lookup_key": in.Get("lookup_key"), "metadata": in.hash("metadata"),
	})
	if in.Has("recurring[interval]") {
		price["recurring"] = Object{"interval": in.Get("recurring[interval]"), "interval_count": 1}
	}
	return a.emit("price.created", price)
}

func (a *Account) updatePrice(in form) Object {
	price := a.get("price", in.id)
	if in.Has("active") {
		price["active"] = in.Get("active") == "true"
	}
	maps.Copy(price.inner("metadata"), in.hash("metadata"))
	return a.emit("price.updated", price)
}

// AddPromotion makes a promotion code that takes a share off one invoice.
func (a *Account) AddPromotion(code string, percent int64) {
	defer a.lock()()
	a.create("promotion_code", "promo", Object{"active": true, "code": code, "percent_off": percent})
}

// Edit changes fields of an object as someone in Stripe's dashboard, or its portal, would.
func (a *Account) Edit(id string, fields Object) {
	defer a.lock()()
	edited := a.objects[id]
	maps.Copy(edited, fields)
	a.emit(strings.Replace(edited.Text("object"), "subscription", "customer.subscription", 1)+".updated", edited)
}

func (a *Account) createPortal(in form) Object {
	return a.create("billing_portal.configuration", "bpc", Object{"metadata": in.hash("metadata")})
}

func (a *Account) updatePortal(in form) Object {
	portal := a.get("billing_portal.configuration", in.id)
	portal["features"] = Object{"subscription_update": Object{"enabled": in.Get("features[subscription_update][enabled]") == "true"}}
	return portal
}

func (a *Account) createPortalSession(in form) Object {
	portal, flow := a.get("billing_portal.configuration", in.Get("configuration")), in.Get("flow_data[type]")
	require(!strings.HasPrefix(flow, "subscription_update") || portal.inner("features").inner("subscription_update")["enabled"] == true,
		"This configuration does not allow subscription updates.")
	return a.create("billing_portal.session", "bps", Object{"customer": a.customer(in).id(), "url": in.origin + "/fake/?flow=" + flow})
}

func (a *Account) createCustomer(in form) Object {
	return a.create("customer", "cus", Object{"email": in.Get("email"), "metadata": in.hash("metadata"), "invoice_settings": Object{}})
}

func (a *Account) customer(in form) Object {
	customer := a.get("customer", in.Get("customer"))
	require(customer["deleted"] != true, "The customer was deleted.")
	return customer
}

func (a *Account) updateCustomer(in form) Object {
	customer := a.get("customer", in.id)
	customer["email"] = in.Get("email")
	return a.emit("customer.updated", customer)
}

func (a *Account) deleteCustomer(in form) Object {
	customer := a.get("customer", in.id)
	for _, subscription := range a.where("subscription", "customer", in.id) {
		a.end(subscription, a.now())
	}
	customer["deleted"] = true
	return a.emit("customer.deleted", customer)
}
