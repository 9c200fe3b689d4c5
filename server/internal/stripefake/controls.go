package stripefake

import (
	_ "embed" // For the stand-in of Stripe.js.
	"fmt"
	"html/template"
	"net/http"
	"slices"
	"strconv"
)

//go:embed stripe.js
var script []byte

var dateFields = []string{
	"created", "ended_at", "cancel_at", "trial_end", "billing_cycle_anchor", "current_period_start", "current_period_end", "start_date", "end_date",
}

var panel = template.Must(template.New("").Parse(`<!doctype html><html lang="en"><title>Stand-in for Stripe</title>
<body style="font:16px/2 system-ui;margin:2em"><h1>Stand-in for Stripe</h1>
{{range .}}<form method="post" action="/fake/customers"><input type="hidden" name="email" value="{{.email}}"><b>{{.email}}</b>
<button name="days" value="1">A day passes</button> <button name="days" value="8">8 days pass</button>
<button name="days" value="31">31 days pass</button> <button name="days" value="366">A year passes</button>
<button name="fail_cards" value="true">Saved cards start to decline</button> <button name="credit" value="500">Give credit</button></form>
{{else}}<p>Nobody has begun a trial or a payment yet.{{end}}`))

// Tick lets happen whatever has come due since the clock was moved.
func (a *Account) Tick() { a.lock()() }

func (a *Account) addControls() {
	a.mux.HandleFunc("GET /fake/{$}", func(w http.ResponseWriter, _ *http.Request) { _ = panel.Execute(w, a.All("customer")) })
	a.mux.HandleFunc("POST /fake/customers", a.steerCustomer)
	a.mux.HandleFunc("GET /fake/stripe.js", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/javascript")
		_, _ = w.Write(script)
	})
	a.mux.HandleFunc("GET /fake/invoices/{id}", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/plain")
		fmt.Fprintln(w, "Stripe would send the PDF of", r.PathValue("id"))
	})
	a.mux.HandleFunc("POST /fake/pay", func(w http.ResponseWriter, r *http.Request) {
		returnURL, err := a.Pay(r.FormValue("secret"), r.FormValue("card"))
		answer := Object{"return_url": returnURL}
		if err != nil {
			answer["error"] = err.Error()
		}
		_, _ = w.Write(encode(answer))
	})
	a.mux.HandleFunc("POST /fake/outage", func(_ http.ResponseWriter, r *http.Request) {
		a.Break(Everything, map[string]Mishap{"true": Outage}[r.FormValue("on")])
	})
}

func (a *Account) steerCustomer(w http.ResponseWriter, r *http.Request) {
	days, _ := strconv.ParseInt(r.FormValue("days"), 10, 64)
	credit, _ := strconv.ParseInt(r.FormValue("credit"), 10, 64)
	for _, customer := range a.All("customer", "email", r.FormValue("email")) {
		if r.FormValue("fail_cards") == "true" {
			a.FailCards(customer.id())
		}
		a.age(customer.id(), days*day)
		a.Edit(customer.id(), Object{"balance": customer.Number("balance") - credit})
	}
	http.Redirect(w, r, "/fake/", http.StatusSeeOther)
}

// age moves a customer's history into the past, which passes time for a server on the real clock.
func (a *Account) age(customerID string, seconds int64) {
	defer a.lock()()
	for _, object := range a.oldest {
		if object["customer"] == customerID {
			backdate(object, seconds)
		}
	}
}

func backdate(object Object, seconds int64) {
	for field, value := range object {
		switch value := value.(type) {
		case int64:
			if value != 0 && slices.Contains(dateFields, field) {
				object[field] = value - seconds
			}
		case Object:
			backdate(value, seconds)
		case []Object:
			for _, item := range value {
				backdate(item, seconds)
			}
		}
	}
}
