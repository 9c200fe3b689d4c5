package api

import (
	"context"
	"net/http"
	"sync"

	"github.com/labstack/echo/v5"

	"porchlight/server/internal/fault"
	"porchlight/server/internal/zones"
)

// ClientConfig is what an app needs to know of a server before anyone signs in.
type ClientConfig struct {
	AppKey      string `json:"app_key" doc:"The bearer token of calls made before sign-in. It names a client and protects nothing."`
	Environment string `json:"environment" enum:"dev,stage,prod"`
	Billing     bool   `json:"billing" doc:"False when everything is unlocked and nothing is sold."`
	SupportURL  string `json:"support_url"`
	VideoURL    string `json:"video_url" doc:"The set-up video, if there is one."`
}

// TimeZone is a zone that a router can be in.
type TimeZone struct {
	Name    string `json:"name"`
	Country string `json:"country"`
	Offset  int    `json:"offset" doc:"Seconds east of UTC, now."`
}

func (a *API) clientRoutes() {
	get(a, "/v1/client/config", Public, "Describe this server to an app",
		func(context.Context, call, none) (ClientConfig, error) { return a.Client, nil })

	get(a, "/v1/client/timezones", Visitor, "List the time zones",
		func(context.Context, call, none) ([]TimeZone, error) {
			return each(zones.All(), func(zone zones.Zone) TimeZone {
				_, offset := a.Now().In(zones.Location(zone.Name)).Zone()
				return TimeZone{Name: zone.Name, Country: zone.Country, Offset: offset}
			}), nil
		})

	get(a, "/healthz", Public, "Tell that the process is alive",
		func(context.Context, call, none) (Result, error) { return acknowledge(nil) })

	get(a, "/readyz", Public, "Tell whether this node can reach its database and its bus",
		func(ctx context.Context, _ call, _ none) (Result, error) {
			switch {
			case a.DB.Read(ctx).Exec("SELECT 1").Error != nil:
				return Result{}, fault.Busy.Because("The database cannot be reached.")
			case !a.Hub.Reachable():
				return Result{}, fault.Busy.Because("NATS cannot be reached.")
			}
			return acknowledge(nil)
		})

	document := sync.OnceValues(func() ([]byte, error) { return a.OpenAPI().MarshalJSON() })
	a.raw(http.MethodGet, "/openapi.json", Public, func(exchange *echo.Context, _ call) error {
		text, err := document()
		if err != nil {
			return err
		}
		return exchange.JSONBlob(http.StatusOK, text)
	})
}
