package protection

import (
	"context"
	"maps"
	"slices"
	"strings"

	"porchlight/server/internal/fault"
	"porchlight/server/internal/plan"
	"porchlight/server/internal/routers"
	"porchlight/server/internal/settings"
	"porchlight/server/internal/store"
	"porchlight/server/internal/wire"
)

// chosenLocations maps a service's key to a location's code. It is not Defined, as only the
// operator's catalogue can check it.
var chosenLocations = &settings.Key[map[string]string]{
	Spec: settings.Spec{Name: "streaming-locations", Section: wire.SectionRules, Plan: plan.Streaming},
}

// Stream is a service as one router has it.
type Stream struct {
	StreamingService
	// ID is the router's id and the service's key, joined by a dash.
	ID       string
	Priority int
	Offered  []Location
	// Chosen is nil unless the service is relocated to a place that is still offered.
	Chosen *Location
}

var streamFilters = map[string]func(Stream) bool{
	"":             func(Stream) bool { return true },
	"all":          func(Stream) bool { return true },
	"portable":     func(stream Stream) bool { return stream.Portable },
	"non-portable": func(stream Stream) bool { return !stream.Portable },
	"summary":      func(stream Stream) bool { return len(stream.Offered) > 1 && stream.Chosen != nil },
}

// streamsOf leaves out the services that no location carries.
func (s *Service) streamsOf(home *routers.Home) []Stream {
	chosen := chosenLocations.Get(home.Settings, settings.TheRouter)
	var streams []Stream
	for i, service := range s.Catalogue {
		stream := Stream{StreamingService: service, ID: home.Router.ID + "-" + service.Key, Priority: i + 1}
		for _, location := range s.Locations {
			if !location.carries(service) {
				continue
			}
			if stream.Offered = append(stream.Offered, location); location.Code == chosen[service.Key] {
				stream.Chosen = &location
			}
		}
		if len(stream.Offered) > 0 {
			streams = append(streams, stream)
		}
	}
	return streams
}

// Streams returns a router's services of one kind, or the one service that id names.
func (s *Service) Streams(ctx context.Context, accountID, id, kind string) ([]Stream, error) {
	routerID, key, _ := strings.Cut(id, "-")
	home, err := s.homeWith(ctx, accountID, routerID, plan.Streaming)
	if err != nil {
		return nil, err
	}
	wanted := streamFilters[strings.ToLower(strings.TrimSpace(kind))]
	if wanted == nil {
		return nil, fault.BadStreamingType.For("type")
	}
	streams := s.streamsOf(home)
	if key != "" {
		if streams = slices.DeleteFunc(streams, func(stream Stream) bool { return stream.ID != id }); len(streams) == 0 {
			return nil, fault.NoSuchStreamingService
		}
	}
	return slices.DeleteFunc(streams, func(stream Stream) bool { return !wanted(stream) }), nil
}

// Relocate steers a service to a location, or back home for the empty code.
func (s *Service) Relocate(ctx context.Context, accountID, id, code string) (routers.Change, error) {
	routerID, key, _ := strings.Cut(id, "-")
	if key == "" {
		return routers.Change{}, fault.NoSuchStreamingService
	}
	streams, err := s.Streams(ctx, accountID, id, "")
	if err != nil {
		return routers.Change{}, err
	}
	stream, code := streams[0], strings.ToUpper(strings.TrimSpace(code))
	if code != "" && !slices.ContainsFunc(stream.Offered, func(location Location) bool { return location.Code == code }) {
		return routers.Change{}, fault.BadStreamingConfig.Because("%s is not offered in that country", stream.Name).For("country")
	}
	return s.Routers.Change(ctx, routerID, func(_ *store.Tx, home *routers.Home) ([]settings.Edit, error) {
		if !Relocation.Get(home.Settings, settings.TheRouter) {
			return nil, fault.StreamingDisabled
		}
		chosen := map[string]string{}
		maps.Copy(chosen, chosenLocations.Get(home.Settings, settings.TheRouter))
		if chosen[key] = code; code == "" {
			delete(chosen, key)
		}
		return []settings.Edit{chosenLocations.To(settings.TheRouter, chosen)}, nil
	})
}

func (s *Service) composeRelocations(snapshot *routers.Snapshot, state *wire.State) error {
	if !Relocation.Get(snapshot.Settings, settings.TheRouter) {
		return nil
	}
	for _, stream := range s.streamsOf(&snapshot.Home) {
		if place := stream.Chosen; place != nil {
			state.Rules.Relocations = append(state.Rules.Relocations,
				wire.Relocation{Service: stream.Key, Domains: stream.Domains, Proxies: place.Proxies, Resolver: place.Resolver})
		}
	}
	return nil
}
