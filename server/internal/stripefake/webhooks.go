package stripefake

import (
	"bytes"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"sync"

	"github.com/stripe/stripe-go/v85"
	"github.com/stripe/stripe-go/v85/webhook"
)

// Event is a webhook on its way.
type Event struct {
	URL     string
	Payload []byte
}

type postbox struct {
	holding bool
	held    []Event
	count   int
	sending sync.WaitGroup
}

func (a *Account) createEndpoint(in form) Object {
	created := maps.Clone(a.create("webhook_endpoint", "we", Object{
		"url": in.Get("url"), "api_version": in.Get("api_version"), "enabled_events": in.list("enabled_events", ""),
	}))
	created["secret"] = WebhookSecret
	return created
}

func (a *Account) updateEndpoint(in form) Object {
	endpoint := a.get("webhook_endpoint", in.id)
	endpoint["enabled_events"] = in.list("enabled_events", "")
	return endpoint
}

func (a *Account) deleteEndpoint(in form) Object {
	endpoint := a.get("webhook_endpoint", in.id)
	endpoint["deleted"] = true
	return endpoint
}

// emit sends each event by itself and only once, so they arrive in any order.
func (a *Account) emit(kind string, subject Object) Object {
	for _, endpoint := range a.where("webhook_endpoint") {
		if !slices.Contains(endpoint["enabled_events"].([]string), kind) {
			continue
		}
		a.post.count++
		event := Event{URL: endpoint.Text("url"), Payload: encode(Object{
			"id": fmt.Sprintf("evt_%d", a.post.count), "object": "event", "type": kind, "api_version": stripe.APIVersion,
			"created": a.now(), "data": Object{"object": a.render(subject, nil)},
		})}
		if a.post.holding {
			a.post.held = append(a.post.held, event)
		} else {
			a.post.sending.Go(func() { _, _ = event.Deliver(WebhookSecret) })
		}
	}
	return subject
}

// HoldWebhooks keeps every event from now on, and returns those kept since the last call.
func (a *Account) HoldWebhooks() (held []Event) {
	unlock := a.lock()
	held, a.post.held, a.post.holding = a.post.held, nil, true
	unlock()
	a.post.sending.Wait()
	return held
}

// Deliver posts an event, signed now with a secret, and returns the status of the answer.
func (e Event) Deliver(secret string) (int, error) {
	request, err := http.NewRequest(http.MethodPost, e.URL, bytes.NewReader(e.Payload))
	if err != nil {
		return 0, err
	}
	request.Close = true
	request.Header.Set("Stripe-Signature", webhook.GenerateTestSignedPayload(&webhook.UnsignedPayload{Payload: e.Payload, Secret: secret}).Header)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return 0, err
	}
	return response.StatusCode, response.Body.Close()
}
