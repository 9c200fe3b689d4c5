package api

import (
	"context"

	"porchlight/server/internal/fault"
	"porchlight/server/internal/routers"
	"porchlight/server/internal/wire"
)

// Change is the reply of every write that a router must carry out. The write waits up to a second.
// While the status is "waiting", ask /v1/adapter/change.
type Change struct {
	Adapter string          `json:"adapter"`
	Section wire.Section    `json:"section" doc:"Empty for a change that concerns the server alone, which is always done."`
	Pending int64           `json:"pending" doc:"The change's revision. A setting's since reaches it once the router has confirmed."`
	Status  routers.Outcome `json:"status" enum:"done,waiting,rejected"`
	Reason  string          `json:"reason,omitempty" doc:"Why the router rejected it."`
}

// Health is how a router is doing.
type Health struct {
	ID       string         `json:"id"`
	Online   bool           `json:"online"`
	Since    int64          `json:"since" doc:"When it last connected or disconnected."`
	Sync     AdapterSync    `json:"sync"`
	Notices  []string       `json:"notices"`
	Firmware FirmwareStatus `json:"fw_status"`
}

// RenameAdapterRequest names a router.
type RenameAdapterRequest struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

// LocaleRequest sets a router's time zone, its Wi-Fi country, or both.
type LocaleRequest struct {
	ID       string `json:"id"`
	TimeZone string `json:"timezone,omitempty"`
	Country  string `json:"country,omitempty"`
}

// WiFiRequest changes a wireless network. A field that is left out keeps its value.
type WiFiRequest struct {
	ID      string    `json:"id"`
	Guest   bool      `json:"guest,omitempty"`
	Band    wire.Band `json:"band,omitempty" doc:"5G, 2.4G or both. The guest network needs none."`
	Enabled *bool     `json:"enabled,omitempty"`
	SSID    *string   `json:"ssid,omitempty"`
	Key     *string   `json:"key,omitempty"`
	Channel *int      `json:"channel,omitempty" doc:"One of the radio's channels, or 0 to let the router choose."`
}

// BetaRequest picks a router's release channel.
type BetaRequest struct {
	Adapter string `json:"adapter"`
	Enabled bool   `json:"enabled"`
}

// ResetRequest restarts a router.
type ResetRequest struct {
	ID     string `json:"id"`
	Reboot bool   `json:"reboot" doc:"Must be true."`
}

type optionalID struct {
	ID string `query:"id"`
}

type changeQuery struct {
	ID      string       `query:"id" required:"true"`
	Section wire.Section `query:"section" required:"true"`
	Pending int64        `query:"pending" required:"true"`
}

func (a *API) adapterRoutes() {
	get(a, pollPath, Owner, "List the account's routers, or the one with an id. Answers 304 to If-None-Match",
		func(ctx context.Context, c call, in optionalID) ([]Adapter, error) {
			summaries, err := a.Routers.List(ctx, c.AccountID, in.ID)
			return each(summaries, a.adapterView), err
		})

	get(a, "/v1/adapter/health", Owner, "Tell how a router is doing",
		func(ctx context.Context, c call, in byID) (Health, error) {
			view, err := a.adapter(ctx, c, in.ID)
			return Health{
				ID: view.ID, Online: view.Services.Online.State, Since: view.Services.Online.Since,
				Sync: view.Sync, Notices: view.Notices, Firmware: view.Firmware,
			}, err
		})

	get(a, "/v1/adapter/change", Owner, "Tell where an earlier change stands",
		func(ctx context.Context, c call, in changeQuery) (Change, error) {
			router, err := a.Routers.Managed(ctx, c.AccountID, in.ID)
			if err != nil {
				return Change{}, err
			}
			return changeView(routers.Progress(router, in.Section, in.Pending), nil)
		})

	post(a, "/v1/adapter/cfg/name", Owner, "Rename a router",
		func(ctx context.Context, c call, in RenameAdapterRequest) (Result, error) {
			return acknowledge(a.Routers.Rename(ctx, c.AccountID, in.ID, in.Name))
		})

	post(a, "/v1/adapter/cfg/locale", Owner, "Set a router's time zone or Wi-Fi country",
		func(ctx context.Context, c call, in LocaleRequest) (Change, error) {
			return changeView(a.Routers.SetLocale(ctx, c.AccountID, in.ID, in.TimeZone, in.Country))
		})

	for _, path := range []string{"/v1/adapter/cfg/wifi", "/v2/adapter/cfg/wifi"} {
		post(a, path, Owner, "Configure a Wi-Fi network",
			func(ctx context.Context, c call, in WiFiRequest) (Change, error) {
				return changeView(a.Routers.SetWiFi(ctx, c.AccountID, in.ID, routers.WiFiEdit{
					Guest: in.Guest, Band: in.Band, Enabled: in.Enabled, SSID: in.SSID, Key: in.Key, Channel: in.Channel,
				}))
			})
	}

	post(a, "/v2/adapter/cfg/beta", Owner, "Move a router to the beta channel, or back",
		func(ctx context.Context, c call, in BetaRequest) (Change, error) {
			return changeView(a.Routers.SetBeta(ctx, c.AccountID, in.Adapter, in.Enabled))
		})

	post(a, "/v1/adapter/reset", Owner, "Restart a router",
		func(ctx context.Context, c call, in ResetRequest) (Result, error) {
			if !in.Reboot {
				return Result{}, fault.Field("reboot", "Only a restart is offered. To start afresh, remove the router")
			}
			return acknowledge(a.Routers.Reboot(ctx, c.AccountID, in.ID))
		})
}

func (a *API) adapter(ctx context.Context, c call, id string) (Adapter, error) {
	summaries, err := a.Routers.List(ctx, c.AccountID, id)
	if err != nil {
		return Adapter{}, err
	}
	return a.adapterView(summaries[0]), nil
}

func changeView(change routers.Change, err error) (Change, error) {
	return Change{
		Adapter: change.RouterID, Section: change.Section, Pending: change.Revision,
		Status: change.Outcome, Reason: change.Reason,
	}, err
}
