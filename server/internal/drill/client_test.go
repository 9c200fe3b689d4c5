//go:build drill

package drill

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"testing"
	"time"

	"porchlight/server/internal/api"
	"porchlight/server/internal/routers"
)

type JSON = map[string]any

var httpClient = &http.Client{Timeout: patience, Transport: &http.Transport{MaxIdleConnsPerHost: 256}}

// client calls one node. Unlike the in-process harness, it expects calls to fail.
type client struct {
	t                    testing.TB
	address, token, from string
}

func (s *server) as(token string) client { return client{t: s.t, address: s.address, token: token} }

// reply has the status 0 when the server did not answer.
type reply struct {
	status int
	body   []byte
}

func (r reply) String() string { return fmt.Sprintf("%d %.300s", r.status, r.body) }

func (c client) get(path string) reply { return c.call(http.MethodGet, path, nil) }

func (c client) post(path string, body JSON) reply {
	return c.call(http.MethodPost, path, must(json.Marshal(body)))
}

func (c client) call(method, path string, body []byte) reply {
	request := must(http.NewRequest(method, "http://"+c.address+path, bytes.NewReader(body)))
	request.Header.Set("Authorization", "Bearer "+c.token)
	if c.from != "" {
		request.Header.Set("X-Forwarded-For", c.from)
	}
	response, err := httpClient.Do(request)
	if err != nil {
		return reply{body: []byte(err.Error())}
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	if err != nil {
		return reply{body: []byte(err.Error())}
	}
	return reply{response.StatusCode, text}
}

func decode[T any](t testing.TB, r reply) (value T) {
	t.Helper()
	if r.status != http.StatusOK {
		t.Fatalf("the server answered %v", r)
	}
	check(t, json.Unmarshal(r.body, &value))
	return value
}

func (s *server) visitor() client {
	return s.as(decode[api.ClientConfig](s.t, s.as("").get("/v1/client/config")).AppKey)
}

func (s *server) adapter(h *home) api.Adapter {
	s.t.Helper()
	return decode[[]api.Adapter](s.t, s.as(h.token).get("/v2/adapter/list"))[0]
}

func (s *server) awaitOnline(homes ...*home) {
	s.t.Helper()
	for _, h := range homes {
		eventually(s.t, "a router to be online", func() bool { return h.connected.Load() && s.adapter(h).Services.Online.State })
	}
}

// pause sets the first device's pause, and returns the reply.
func (s *server) pause(h *home, seconds int) reply {
	return s.as(h.token).post("/v1/device/setting", JSON{"id": h.deviceID, "service": "internet-pause", "setting": seconds})
}

// settle waits until the router has confirmed the change in a reply.
func (s *server) settle(h *home, r reply) {
	s.t.Helper()
	change := decode[api.Change](s.t, r)
	for deadline := time.Now().Add(patience); change.Status != routers.Done; {
		if time.Now().After(deadline) {
			s.t.Fatalf("the change is still %+v", change)
		}
		time.Sleep(200 * time.Millisecond)
		change = decode[api.Change](s.t, s.as(h.token).get(
			fmt.Sprintf("/v1/adapter/change?id=%s&section=%s&pending=%d", change.Adapter, change.Section, change.Pending)))
	}
}

// pauseWorks checks both directions through a node.
func (s *server) pauseWorks(h *home) {
	s.t.Helper()
	for _, seconds := range []int{-1, 0} {
		if s.settle(h, s.pause(h, seconds)); h.paused.Load() != (seconds != 0) {
			s.t.Fatalf("the API confirmed the pause %d, and the router has not applied it", seconds)
		}
	}
}

// usageIsExact stops a router's reports, and checks that each was counted once.
func (s *server) usageIsExact(h *home) {
	s.t.Helper()
	h.quiet.Store(true)
	eventually(s.t, "the last batch to be acknowledged", h.idle.Load)
	var counted int64
	for _, record := range decode[[]api.UsageRecord](s.t, s.as(h.token).get("/v1/adapter/usage?span=7&id="+h.routerID)) {
		counted += record.Rx
	}
	if sent := h.batches.Load() * devicesPerHome * bytesPerEntry; counted != sent || sent == 0 {
		s.t.Errorf("the router sent %d bytes of usage, and the server counted %d", sent, counted)
	}
}
