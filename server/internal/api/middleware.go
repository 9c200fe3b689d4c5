package api

import (
	"fmt"
	"log/slog"
	"net/http"
	"runtime/debug"
	"strings"
	"time"

	"github.com/labstack/echo/v5"

	"porchlight/server/internal/fault"
	"porchlight/server/internal/logging"
	"porchlight/server/internal/store"
	"porchlight/server/internal/wire"
)

const maxBodyBytes = 1 << 20

var apiPrefixes = []string{"/v1/", "/v2/", "/agent/", "/healthz", "/readyz", "/openapi.json"}

// ServeHTTP sends a request to the API or to the web apps.
func (a *API) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("X-Frame-Options", "DENY")
	// Emailed links carry their token in the query.
	header.Set("Referrer-Policy", "strict-origin")
	if a.HTTPS {
		header.Set("Strict-Transport-Security", "max-age=31536000")
	}
	for _, prefix := range apiPrefixes {
		if strings.HasPrefix(r.URL.Path, prefix) {
			header.Set("Cache-Control", "no-store")
			a.echo.ServeHTTP(w, r)
			return
		}
	}
	a.Web.ServeHTTP(w, r)
}

// observe gives a request an id, turns a panic into a 500, and logs the request without its query,
// which may hold a code.
func (a *API) observe(next echo.HandlerFunc) echo.HandlerFunc {
	return func(exchange *echo.Context) error {
		began, id := time.Now(), store.NewID()
		ctx := logging.WithRequestID(exchange.Request().Context(), id)
		exchange.SetRequest(exchange.Request().WithContext(ctx))
		exchange.Response().Header().Set("X-Request-Id", id)
		if err := recovering(next, exchange); err != nil {
			a.writeEchoError(exchange, err)
		}
		response, _ := echo.UnwrapResponse(exchange.Response())
		a.Metrics.Request(exchange.Path(), response.Status, time.Since(began))
		if a.Logs.HTTP.Enabled(ctx, slog.LevelDebug) {
			a.Logs.HTTP.DebugContext(ctx, "request", "method", exchange.Request().Method, "route", exchange.Path(),
				"status", response.Status, "took", time.Since(began))
		}
		return nil
	}
}

func recovering(next echo.HandlerFunc, exchange *echo.Context) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	return next(exchange)
}

// limitBody refuses a large body before any of it is read. One of unknown length is cut off by
// whoever reads it.
func limitBody(next echo.HandlerFunc) echo.HandlerFunc {
	return func(exchange *echo.Context) error {
		if exchange.Request().ContentLength > maxBodyBytes && exchange.Path() != wire.SpeedPath {
			return fault.BodyTooLarge
		}
		return next(exchange)
	}
}
