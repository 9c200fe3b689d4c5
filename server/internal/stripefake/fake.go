// Package stripefake is the far end of the Stripe SDK, for tests: a small account that keeps its
// state, renews its subscriptions and sends signed webhooks, as Stripe's documentation describes.
// It knows only the requests that Porchlight makes. No released program imports it.
package stripefake

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"
)

// The account's keys.
const (
	SecretKey      = "sk_test_fake"
	PublishableKey = "pk_test_fake"
	WebhookSecret  = "whsec_fake"
)

// Account serves Stripe's API, and under /fake/ what stands in for a payer's browser and for time.
type Account struct {
	// Inspect, if set, sees each API request before it is served.
	Inspect func(route string, r *http.Request)

	mux      *http.ServeMux
	mu       sync.Mutex
	clock    func() time.Time
	objects  map[string]Object
	oldest   []Object
	replies  map[string]reply
	mishaps  map[string]Mishap
	requests int
	post     postbox
}

// Mishap is how a request goes wrong.
type Mishap int

// The mishaps.
const (
	None Mishap = iota
	// Outage answers 503, having done nothing.
	Outage
	// Refusal answers 400, having done nothing.
	Refusal
	// ErrorBefore and ErrorAfter answer 500 before or after doing the work. Like Stripe, the account
	// then replays that answer under the same idempotency key.
	ErrorBefore
	ErrorAfter
	// LostReply does the work, and then the whole account goes into an Outage, the reply with it.
	LostReply
)

// Everything is the route that stands for all of them.
const Everything = "*"

type reply struct {
	status  int
	body    []byte
	request string
}

// New returns an empty account.
func New(clock func() time.Time) *Account {
	a := &Account{
		mux: http.NewServeMux(), clock: clock, objects: map[string]Object{}, replies: map[string]reply{}, mishaps: map[string]Mishap{},
	}
	for route, handle := range a.routes() {
		a.mux.HandleFunc(route, func(w http.ResponseWriter, r *http.Request) { a.serve(w, r, route, handle) })
	}
	a.addControls()
	return a
}

func (a *Account) ServeHTTP(w http.ResponseWriter, r *http.Request) { a.mux.ServeHTTP(w, r) }

// Break has a route, such as "POST /v1/subscriptions", go wrong: until it is set to None for an
// Outage, and else once.
func (a *Account) Break(route string, how Mishap) {
	defer a.lock()()
	a.mishaps[route] = how
}

// Requests counts the API requests so far.
func (a *Account) Requests() int {
	defer a.lock()()
	return a.requests
}

// lock first lets happen whatever has come due.
func (a *Account) lock() (unlock func()) {
	a.mu.Lock()
	a.renewAll()
	return a.mu.Unlock
}

func (a *Account) now() int64 { return a.clock().Unix() }

func (a *Account) serve(w http.ResponseWriter, r *http.Request, route string, handle handler) {
	_ = r.ParseForm() // The SDK writes the form.
	if a.Inspect != nil {
		a.Inspect(route, r)
	}
	answer := a.answer(r, route, handle)
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(answer.status)
	_, _ = w.Write(answer.body)
}

func (a *Account) answer(r *http.Request, route string, handle handler) reply {
	defer a.lock()()
	a.requests++
	mishap, key, request := a.mishaps[route], r.Header.Get("Idempotency-Key"), r.URL.Path+"?"+r.Form.Encode()
	earlier, repeated := a.replies[key]
	switch {
	case r.Header.Get("Authorization") != "Bearer "+SecretKey:
		return failure{http.StatusUnauthorized, "invalid_request_error", "Invalid API Key provided."}.reply()
	case mishap == Outage || a.mishaps[Everything] == Outage:
		return outage.reply()
	case repeated && earlier.request != request:
		return failure{http.StatusBadRequest, "idempotency_error", "The key was first used with other parameters."}.reply()
	case repeated:
		return earlier
	}
	delete(a.mishaps, route)
	answer := serverError.reply()
	switch mishap {
	case Refusal:
		return invalid("Refused.").reply()
	case ErrorAfter:
		a.run(r, handle)
	case None, LostReply:
		answer = a.run(r, handle)
	}
	if answer.request = request; key != "" {
		a.replies[key] = answer
	}
	if mishap == LostReply {
		a.mishaps[Everything] = Outage
		return outage.reply()
	}
	return answer
}

func (a *Account) run(r *http.Request, handle handler) (answer reply) {
	if err := attempt(func() {
		in := form{Values: r.Form, id: r.PathValue("id"), origin: "http://" + r.Host}
		answer = reply{status: http.StatusOK, body: encode(a.render(handle(in), in.list("expand", "")))}
	}); err != nil {
		return err.reply()
	}
	return answer
}

// A failure is raised by panic, which keeps the handlers short.
type failure struct {
	status        int
	kind, message string
}

var (
	outage      = failure{http.StatusServiceUnavailable, "api_error", "Stripe is unavailable."}
	serverError = failure{http.StatusInternalServerError, "api_error", "An unknown error occurred."}
	declined    = failure{http.StatusPaymentRequired, "card_error", "Your card was declined."}
)

func invalid(format string, args ...any) failure {
	return failure{http.StatusBadRequest, "invalid_request_error", fmt.Sprintf(format, args...)}
}

func require(ok bool, format string, args ...any) {
	if !ok {
		panic(invalid(format, args...))
	}
}

func attempt(work func()) (failed *failure) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case failure:
			failed = &cause
		default:
			panic(cause)
		}
	}()
	work()
	return nil
}

func (f failure) Error() string { return f.message }

func (f failure) reply() reply {
	return reply{status: f.status, body: encode(Object{"error": Object{"type": f.kind, "message": f.message}})}
}

func encode(value any) []byte {
	text, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return text
}

// render copies an object for a reply, with the ids on some paths replaced by what they name.
func (a *Account) render(value any, paths []string) any {
	switch value := value.(type) {
	case []Object:
		rendered := make([]any, len(value))
		for i, item := range value {
			rendered[i] = a.render(item, paths)
		}
		return rendered
	case Object:
		below, copied := map[string][]string{}, maps.Clone(value)
		for _, path := range paths {
			field, rest, _ := strings.Cut(path, ".")
			below[field] = append(below[field], rest)
		}
		if below["confirmation_secret"] == nil {
			delete(copied, "confirmation_secret")
		}
		for field, inner := range copied {
			if id, isID := inner.(string); isID && below[field] != nil {
				inner = a.objects[id]
			}
			copied[field] = a.render(inner, below[field])
		}
		return copied
	}
	return value
}

type form struct {
	url.Values
	id, origin string
}

type handler func(form) Object
