package stripefake

import (
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
)

// Object is anything of Stripe's, as it is in JSON.
type Object map[string]any

// Text returns a field that is a string, or nothing.
func (o Object) Text(field string) string { text, _ := o[field].(string); return text }

// Number returns a field that is a number, or 0.
func (o Object) Number(field string) int64 { number, _ := o[field].(int64); return number }

func (o Object) id() string                    { return o.Text("id") }
func (o Object) is(status string) bool         { return o["status"] == status }
func (o Object) inner(field string) Object     { inner, _ := o[field].(Object); return inner }
func (o Object) objects(field string) []Object { list, _ := o[field].([]Object); return list }
func (o Object) entries(field string) []Object { return o.inner(field).objects("data") }
func listOf(items ...Object) Object {
	return Object{"object": "list", "data": items, "has_more": false}
}
func (f form) number(field string) int64 { n, _ := strconv.ParseInt(f.Get(field), 10, 64); return n }
func (o Object) item() Object            { return o.entries("items")[0] }

// list returns field[0]suffix, field[1]suffix and so on.
func (f form) list(field, suffix string) (values []string) {
	for i := 0; f.Has(fmt.Sprintf("%s[%d]%s", field, i, suffix)); i++ {
		values = append(values, f.Get(fmt.Sprintf("%s[%d]%s", field, i, suffix)))
	}
	return values
}

func (f form) hash(field string) Object {
	hash := Object{}
	for name := range f.Values {
		if key, ok := strings.CutPrefix(name, field+"["); ok {
			hash[strings.TrimSuffix(key, "]")] = f.Get(name)
		}
	}
	return hash
}

func (a *Account) create(kind, prefix string, fields Object) Object {
	if fields.id() == "" {
		fields["id"] = fmt.Sprintf("%s_%06d", prefix, len(a.oldest)+1)
	}
	require(a.objects[fields.id()] == nil, "It already exists.")
	if fields["object"] = kind; fields["created"] == nil {
		fields["created"] = a.now()
	}
	a.objects[fields.id()], a.oldest = fields, append(a.oldest, fields)
	return fields
}

func (a *Account) get(kind, id string) Object {
	if found := a.objects[id]; found["object"] == kind {
		return found
	}
	panic(failure{http.StatusNotFound, "invalid_request_error", fmt.Sprintf("No such %s: '%s'", kind, id)})
}

// where returns the objects of a kind, oldest first, whose fields have the values that follow them.
func (a *Account) where(kind string, fieldsAndValues ...string) []Object {
	return slices.DeleteFunc(slices.Clone(a.oldest), func(candidate Object) bool {
		for pair := range slices.Chunk(fieldsAndValues, 2) {
			if pair[1] != "" && !strings.EqualFold(fmt.Sprint(candidate[pair[0]]), pair[1]) {
				return true
			}
		}
		return candidate["object"] != kind || candidate["deleted"] == true
	})
}

// All returns copies of the objects of a kind, such as "subscription", oldest first. The rest of
// its arguments are fields, each followed by the value that it must have.
func (a *Account) All(kind string, fieldsAndValues ...string) (copies []Object) {
	defer a.lock()()
	for _, found := range a.where(kind, fieldsAndValues...) {
		copies = append(copies, a.render(found, nil).(Object))
	}
	return copies
}

// maxPage is far below Stripe's, so that ordinary tests turn pages.
const maxPage = 4

func page(in form, found []Object) Object {
	slices.Reverse(found)
	found = found[slices.IndexFunc(found, func(item Object) bool { return item.id() == in.Get("starting_after") })+1:]
	list := listOf(found[:min(len(found), maxPage)]...)
	list["has_more"] = len(found) > maxPage
	return list
}

func (a *Account) retrieving(kind string) handler {
	return func(in form) Object { return a.get(kind, in.id) }
}

func (a *Account) listing(kind string, filters ...string) handler {
	return func(in form) Object {
		var wanted []string
		for _, field := range filters {
			wanted = append(wanted, field, in.Get(field)+in.Get(field+"s[0]"))
		}
		return page(in, a.where(kind, wanted...))
	}
}

// Routes lists every request that the account knows.
func Routes() (routes []string) {
	for route := range new(Account).routes() {
		routes = append(routes, route)
	}
	return routes
}

func (a *Account) routes() map[string]handler {
	return map[string]handler{
		"POST /v1/products":                            a.createProduct,
		"GET /v1/products/{id}":                        a.retrieving("product"),
		"POST /v1/prices":                              a.createPrice,
		"GET /v1/prices":                               a.listing("price", "active", "lookup_key"),
		"GET /v1/prices/{id}":                          a.retrieving("price"),
		"POST /v1/prices/{id}":                         a.updatePrice,
		"GET /v1/promotion_codes":                      a.listing("promotion_code", "active", "code"),
		"POST /v1/webhook_endpoints":                   a.createEndpoint,
		"GET /v1/webhook_endpoints":                    a.listing("webhook_endpoint"),
		"POST /v1/webhook_endpoints/{id}":              a.updateEndpoint,
		"DELETE /v1/webhook_endpoints/{id}":            a.deleteEndpoint,
		"POST /v1/billing_portal/configurations":       a.createPortal,
		"GET /v1/billing_portal/configurations":        a.listing("billing_portal.configuration"),
		"POST /v1/billing_portal/configurations/{id}":  a.updatePortal,
		"POST /v1/billing_portal/sessions":             a.createPortalSession,
		"POST /v1/customers":                           a.createCustomer,
		"GET /v1/customers/{id}":                       a.retrieving("customer"),
		"POST /v1/customers/{id}":                      a.updateCustomer,
		"DELETE /v1/customers/{id}":                    a.deleteCustomer,
		"POST /v1/checkout/sessions":                   a.createSession,
		"GET /v1/checkout/sessions/{id}":               a.retrieving("checkout.session"),
		"POST /v1/checkout/sessions/{id}/expire":       a.expireSession,
		"POST /v1/setup_intents":                       a.createSetupIntent,
		"GET /v1/setup_intents/{id}":                   a.retrieving("setup_intent"),
		"POST /v1/setup_intents/{id}/cancel":           a.cancelSetupIntent,
		"POST /v1/subscriptions":                       a.createSubscription,
		"GET /v1/subscriptions":                        a.listSubscriptions,
		"POST /v1/subscriptions/{id}":                  a.updateSubscription,
		"DELETE /v1/subscriptions/{id}":                a.cancelSubscription,
		"POST /v1/subscription_schedules":              a.createSchedule,
		"POST /v1/subscription_schedules/{id}":         a.updateSchedule,
		"POST /v1/subscription_schedules/{id}/release": a.releaseSchedule,
		"POST /v1/invoices":                            a.createInvoice,
		"GET /v1/invoices":                             a.listing("invoice", "customer"),
		"GET /v1/invoices/{id}":                        a.retrieveInvoice,
		"POST /v1/invoices/{id}/finalize":              a.finalizeInvoice,
		"POST /v1/invoices/{id}/pay":                   a.payInvoice,
		"POST /v1/invoices/{id}/void":                  a.voidInvoice,
		"POST /v1/invoiceitems":                        a.createInvoiceItem,
	}
}
