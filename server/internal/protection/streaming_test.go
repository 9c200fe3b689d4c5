package protection_test

import (
	"net/http"
	"reflect"
	"slices"
	"strings"
	"testing"

	"porchlight/server/internal/api"
	"porchlight/server/internal/fault"
	"porchlight/server/internal/servertest"
)

const relocatePath = "/v1/streaming/cfg"

func (h home) streams(kind string) []api.StreamingService {
	return servertest.As[[]api.StreamingService](h.Get("/v1/streaming/services?id=" + h.Router.ID + "&type=" + kind))
}

func (h home) keys(kind string) string {
	var keys []string
	for _, stream := range h.streams(kind) {
		keys = append(keys, stream.Key)
	}
	return strings.Join(keys, " ")
}

func (h home) stream(key string) api.StreamingService {
	streams := h.streams("")
	return streams[slices.IndexFunc(streams, func(stream api.StreamingService) bool { return stream.Key == key })]
}

func TestServicesAreOfferedWhereALocationCarriesThem(t *testing.T) {
	h := newHome(t, demoOffer)
	portable, others := "netflix disney-plus prime-video crunchyroll", "bbc-iplayer itvx channel-4 hulu peacock mlb-tv cbc-gem zdf"
	for kind, want := range map[string]string{"All": portable + " " + others, "portable": portable, "non-portable": others, "summary": ""} {
		if got := h.keys(kind); got != want {
			t.Errorf("%s lists %q", kind, got)
		}
	}
	h.Get("/v1/streaming/services?type=free&id="+h.Router.ID).Fails(http.StatusUnprocessableEntity, fault.BadStreamingType)
	if got, want := h.stream("netflix").Countries, (api.StreamingCountries{Proxy: []string{"US", "GB", "CA"}, NonProxy: []string{"DE", "JP"}}); !reflect.DeepEqual(got, want) {
		t.Errorf("Netflix has %+v", got)
	}
	want := []api.LocationCaption{
		{Code: "US", Caption: "United States", Country: "US"}, {Code: "NYC", Caption: "New York", Country: "US"},
		{Code: "LAX", Caption: "Los Angeles", Country: "US"},
	}
	if got := h.stream("hulu").Captions; !slices.Equal(got, want) {
		t.Errorf("Hulu has %+v", got)
	}
}

func TestWithNoLocationsThereAreNoServices(t *testing.T) {
	h := newHome(t)
	if body := h.Get("/v1/streaming/services?id=" + h.Router.ID).OK().Body; strings.TrimSpace(string(body)) != "[]" {
		t.Errorf("the list is %s", body)
	}
}

func TestRelocation(t *testing.T) {
	h := newHome(t, demoOffer)
	to := func(key, country string) JSON { return JSON{"id": h.stream(key).ID, "country": country} }
	h.Post(relocatePath, to("netflix", "GB")).Fails(http.StatusConflict, fault.StreamingDisabled)
	h.switchOn("streamrelocation")
	h.Post(relocatePath, to("hulu", "GB")).Invalid("country", "Hulu is not offered")
	h.Post(relocatePath, JSON{"id": h.Router.ID + "-nothing", "country": "GB"}).Fails(http.StatusNotFound, fault.NoSuchStreamingService)
	h.Post(relocatePath, JSON{"id": h.Router.ID, "country": "GB"}).Fails(http.StatusNotFound, fault.NoSuchStreamingService)

	h.Change(relocatePath, to("netflix", " gb "))
	h.Change(relocatePath, to("zdf", "DE"))
	got := h.Router.Applied().Rules.Relocations
	if len(got) != 2 || !slices.Contains(got[0].Domains, "netflix.com") || !slices.Equal(got[0].Proxies, []string{"192.0.2.20", "2001:db8::20"}) ||
		got[1].Resolver != "192.0.2.40:53" || got[1].Proxies != nil {
		t.Errorf("the router has %+v", got)
	}
	netflix := api.StreamingConfig{ID: h.stream("netflix").ID, Country: "GB"}
	for _, id := range []string{h.Router.ID, netflix.ID} {
		if got := servertest.As[[]api.StreamingConfig](h.Get(relocatePath + "?id=" + id))[0]; got != netflix {
			t.Errorf("the configuration is %+v", got)
		}
	}
	if got := h.keys("summary"); got != "netflix" {
		t.Errorf("the summary lists %q", got)
	}
	if other := h.neighbour().stream("netflix"); other.ID == netflix.ID || other.Configuration.Country != "" {
		t.Errorf("a neighbour has %+v", other)
	}

	h.Change(relocatePath, to("zdf", ""))
	h.Change(servicePath, h.service("streamrelocation", false))
	if got := h.Router.Applied().Rules.Relocations; len(got) > 0 {
		t.Errorf("switched off, the router has %+v", got)
	}
	h.switchOn("streamrelocation")
	if got := h.Router.Applied().Rules.Relocations; len(got) != 1 || got[0].Service != "netflix" {
		t.Errorf("switched on again, the router has %+v", got)
	}
}
