package api_test

import (
	"net/http"

	"porchlight/server/internal/api"
	"porchlight/server/internal/billing"
	"porchlight/server/internal/store"
)

// This server does not bill, so an owner who is let in gets 409. Package billing tries the same
// strangers with billing on.
const billingOff = http.StatusConflict

func (c *cast) insert(row any) {
	if err := c.server.DB.Write(c.t.Context(), func(tx *store.Tx) error { return tx.Create(row).Error }); err != nil {
		c.t.Fatal(err)
	}
}

func billingCase(route string, private bool) accessCase {
	return accessCase{route: "POST " + route, rule: api.Owner, private: private, status: billingOff, request: func(c *cast) (string, any) {
		held := store.Subscription{ID: store.NewID(), AccountID: c.AccountID, Status: "active", Price: store.Price{
			ID: store.NewID(), Features: []string{}, Permissions: c.server.Routers.PlanOf(nil).Permissions,
		}}
		c.insert(&held)
		return "", JSON{
			"id": c.Router.ID, "adapter_id": c.Router.ID, "subscription": held.ID, "subscription_id": held.ID, "price_id": held.Price.ID,
			"operation": "start", "reason": "other", "code_type": billing.VPNCode, "redemption_code": "ABCD",
		}
	}}
}

var _ = covers(
	accessCase{route: "GET /v2/account/newsletter", rule: api.Owner},
	accessCase{route: "POST /v2/account/newsletter", rule: api.Owner, request: body(JSON{"subscribed": true})},
	accessCase{route: "GET /v1/client/subscriptions", rule: api.Owner},
	accessCase{route: "GET /v1/subscription/config", rule: api.Owner},
	accessCase{route: "GET /v1/subscription/list-subscriptions", rule: api.Owner},
	accessCase{route: "GET /v1/subscription/list-codes", rule: api.Owner},
	accessCase{route: "GET /v1/subscription/list-invoices", rule: api.Owner},
	accessCase{route: "GET /v1/subscription/invoice-pdf", rule: api.Public, status: http.StatusNotFound},
	accessCase{route: "POST /v1/subscription/webhook", rule: api.Public, status: http.StatusBadRequest},
	accessCase{route: "GET /v1/subscription/session-status", rule: api.Owner, private: true, status: billingOff, request: func(c *cast) (string, any) {
		order := store.Order{ID: store.NewID(), AccountID: c.AccountID, StripeID: "cs_1"}
		c.insert(&order)
		return "session_id=" + order.ID, nil
	}},
	billingCase("/v1/client/chargebee", false),
	billingCase("/v1/adapter/cfg/subscription", true),
	billingCase("/v1/subscription/change-plan", true),
	billingCase("/v1/subscription/cancel-subscription", true),
	billingCase("/v1/subscription/renew-subscription", true),
	billingCase("/v1/subscription/claim-code", true),
	billingCase("/v1/subscription/apply-redemption-code", true),
	billingCase("/v1/subscription/create-customer-portal-session", true),
	billingCase("/v1/subscription/create-checkout-session-subscription", true),
	billingCase("/v1/subscription/create-checkout-session-one-time-payment", false),
	billingCase("/v1/subscription/create-checkout-session-payment-method-update", true),
	billingCase("/v1/subscription/create-payment-sheet-subscription", true),
	billingCase("/v1/subscription/create-payment-sheet-one-time-payment", false),
	billingCase("/v1/subscription/create-payment-sheet-payment-method-update", true),
)
