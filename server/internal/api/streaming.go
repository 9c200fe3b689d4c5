package api

import (
	"context"

	"porchlight/server/internal/protection"
)

// StreamingService is a service that a router can relocate.
type StreamingService struct {
	ID            string             `json:"id" doc:"Particular to the router."`
	Key           string             `json:"key" doc:"The same on every router."`
	Name          string             `json:"name"`
	Icon          string             `json:"icon" doc:"film, tv, family, sport or music."`
	Priority      int                `json:"priority" doc:"Lowest first."`
	Portable      bool               `json:"portable" doc:"One account works in every country."`
	Countries     StreamingCountries `json:"countries"`
	Captions      []LocationCaption  `json:"location_caption" doc:"Every location in countries, in the order to show them."`
	Configuration StreamingConfig    `json:"configuration"`
}

// StreamingCountries are the codes of a service's locations: two letters for a country, three for a city.
type StreamingCountries struct {
	Proxy    []string `json:"proxy" doc:"Reached through an SNI proxy."`
	NonProxy []string `json:"non-proxy" doc:"Reached through a smart-DNS resolver."`
}

// LocationCaption names a location.
type LocationCaption struct {
	Code    string `json:"code"`
	Caption string `json:"caption"`
	Country string `json:"country" doc:"The country whose flag it has."`
}

// StreamingConfig is where a service is relocated to.
type StreamingConfig struct {
	ID      string `json:"id" doc:"The service's id."`
	Country string `json:"country" doc:"A location's code, or empty for no relocation."`
}

type streamingQuery struct {
	ID   string `query:"id" required:"true"`
	Type string `query:"type" doc:"all (the default), portable, non-portable, or summary for those that are relocated and have a choice of locations."`
}

func (a *API) streamingRoutes() {
	get(a, "/v1/streaming/services", Owner, "List a router's streaming services",
		func(ctx context.Context, c call, in streamingQuery) ([]StreamingService, error) {
			streams, err := a.Protection.Streams(ctx, c.AccountID, in.ID, in.Type)
			return each(streams, streamView), err
		})

	get(a, "/v1/streaming/cfg", Owner, "Tell where a router's services, or one service, are relocated to",
		func(ctx context.Context, c call, in byID) ([]StreamingConfig, error) {
			streams, err := a.Protection.Streams(ctx, c.AccountID, in.ID, "")
			return each(streams, streamConfigView), err
		})

	post(a, "/v1/streaming/cfg", Owner, "Relocate a streaming service, or stop",
		func(ctx context.Context, c call, in StreamingConfig) (Change, error) {
			return changeView(a.Protection.Relocate(ctx, c.AccountID, in.ID, in.Country))
		})
}

func streamView(stream protection.Stream) StreamingService {
	view := StreamingService{
		ID: stream.ID, Key: stream.Key, Name: stream.Name, Icon: stream.Icon, Priority: stream.Priority, Portable: stream.Portable,
		Countries: StreamingCountries{Proxy: []string{}, NonProxy: []string{}}, Configuration: streamConfigView(stream),
	}
	for _, location := range stream.Offered {
		codes := &view.Countries.Proxy
		if location.Resolver != "" {
			codes = &view.Countries.NonProxy
		}
		*codes = append(*codes, location.Code)
		view.Captions = append(view.Captions, LocationCaption{Code: location.Code, Caption: location.Caption, Country: location.Country})
	}
	return view
}

func streamConfigView(stream protection.Stream) StreamingConfig {
	if stream.Chosen == nil {
		return StreamingConfig{ID: stream.ID}
	}
	return StreamingConfig{ID: stream.ID, Country: stream.Chosen.Code}
}
