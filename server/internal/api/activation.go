package api

import (
	"context"

	"porchlight/server/internal/routers"
	"porchlight/server/internal/store"
	"porchlight/server/internal/wire"
)

// FoundAdapter is an unclaimed router.
type FoundAdapter struct {
	ID       string         `json:"id,omitempty" doc:"Given only in answer to its code."`
	Online   bool           `json:"online"`
	Firmware FirmwareStatus `json:"fw_status"`
}

// ClaimRequest takes ownership of the router that the caller has just found by its code.
type ClaimRequest struct {
	ID       string `json:"id"`
	OldID    string `json:"oldid,omitempty" doc:"A router to replace. The new one takes over its profiles, settings and subscription."`
	TimeZone string `json:"timezone,omitempty" doc:"The phone's zone, which also gives the Wi-Fi country. Ignored when replacing."`
}

type findQuery struct {
	Code string `query:"code" doc:"Without it, the unclaimed routers on the caller's network, with no ids."`
}

func (a *API) activationRoutes() {
	get(a, "/v2/adapter/find", Owner, "Find an unclaimed router by its activation code", a.findAdapters)

	post(a, "/v1/adapter/claim", Owner, "Claim a router",
		func(ctx context.Context, c call, in ClaimRequest) (Adapter, error) {
			claim := routers.Claim{AccountID: c.AccountID, RouterID: in.ID, ReplacesID: in.OldID, TimeZone: in.TimeZone}
			if err := a.Routers.Claim(ctx, claim); err != nil {
				return Adapter{}, err
			}
			return a.adapter(ctx, c, in.ID)
		})
}

func (a *API) findAdapters(ctx context.Context, c call, in findQuery) ([]FoundAdapter, error) {
	view := func(id string, router *store.Router) FoundAdapter {
		return FoundAdapter{ID: id, Online: router.Online(), Firmware: firmwareView(router.Status.Firmware, wire.ChannelStable)}
	}
	found := []FoundAdapter{}
	if in.Code != "" {
		router, err := a.Routers.Find(ctx, c.AccountID, c.Address, in.Code)
		if router != nil {
			found = append(found, view(router.ID, router))
		}
		return found, err
	}
	neighbours, err := a.Routers.Nearby(ctx, c.Address)
	for _, neighbour := range neighbours {
		if neighbour.AccountID == nil {
			found = append(found, view("", &neighbour.Router))
		}
	}
	return found, err
}
