package billing

import (
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/stripe/stripe-go/v85"
)

const (
	stripeTimeout = 15 * time.Second
	pageSize      = int64(100)

	// orderKey, in an object's metadata, names the order that made it.
	orderKey = "porchlight_order"
	// redemptionKey, in a subscription's metadata, names the last order that gave it a year.
	redemptionKey = "porchlight_redemption"
)

func (c Config) client() *stripe.Client {
	config := &stripe.BackendConfig{
		HTTPClient:        &http.Client{Timeout: stripeTimeout},
		LeveledLogger:     &stripe.LeveledLogger{Level: stripe.LevelNull},
		MaxNetworkRetries: new(int64(1)),
		EnableTelemetry:   new(false),
	}
	if c.StripeAPIURL != "" {
		config.URL = &c.StripeAPIURL
	}
	backend := markingBackend{stripe.GetBackendWithConfig(stripe.APIBackend, config)}
	return stripe.NewClient(c.StripeSecretKey, stripe.WithBackends(&stripe.Backends{API: backend}))
}

// markingBackend makes every failure of the SDK a stripeFailure, to tell it from one of ours.
type markingBackend struct{ stripe.Backend }

func (b markingBackend) Call(method, path, key string, params stripe.ParamsContainer, v stripe.LastResponseSetter) error {
	return mark(b.Backend.Call(method, path, key, params, v))
}

func (b markingBackend) CallRaw(method, path, key string, body []byte, params *stripe.Params, v stripe.LastResponseSetter) error {
	return mark(b.Backend.CallRaw(method, path, key, body, params, v))
}

// stripeFailure leaves out the objects that Stripe's errors carry, as they hold client secrets.
type stripeFailure struct {
	// status is 0 if no answer came, in which case the request may or may not have had its effect.
	status int
	kind   stripe.ErrorType
	text   string
}

func (f *stripeFailure) Error() string { return f.text }

func mark(err error) error {
	if answer, ok := errors.AsType[*stripe.Error](err); ok {
		return &stripeFailure{answer.HTTPStatusCode, answer.Type,
			fmt.Sprintf("Stripe answered %d: %s (request %s)", answer.HTTPStatusCode, answer.Msg, answer.RequestID)}
	}
	if err != nil {
		return &stripeFailure{text: "Stripe cannot be reached: " + err.Error()}
	}
	return nil
}

func statusOf(err error) int {
	if failure, ok := errors.AsType[*stripeFailure](err); ok {
		return failure.status
	}
	return 0
}

// refused reports whether Stripe understood a request, did nothing, and would answer the same again.
func refused(err error) bool {
	failure, ok := errors.AsType[*stripeFailure](err)
	return ok && failure.kind != stripe.ErrorTypeIdempotency &&
		(failure.status == http.StatusBadRequest || failure.status == http.StatusPaymentRequired || failure.status == http.StatusNotFound)
}

// unlessRefused is for a request that is refused when the owner got there first, as by paying.
func unlessRefused[T any](_ T, err error) error {
	if refused(err) {
		return nil
	}
	return err
}

func collect[T any](pages stripe.Seq2[T, error]) ([]T, error) {
	var all []T
	for item, err := range pages {
		if err != nil {
			return nil, err
		}
		all = append(all, item)
	}
	return all, nil
}

func fullPages() stripe.ListParams { return stripe.ListParams{Limit: new(pageSize)} }
