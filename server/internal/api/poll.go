package api

import (
	"net/http"
	"strconv"
	"strings"

	"github.com/labstack/echo/v5"
)

const (
	pollPath = "/v2/adapter/list"
	// The list also follows the clock: a data cycle turns at midnight, which in every zone falls on a
	// quarter of an hour.
	pollTagLifeSeconds = 15 * 60
)

// answerUnchangedPoll gives the list of routers an ETag, and answers 304 without building it. The
// tag is made first, so a change that slips in between costs one more full reply and is never missed.
// Whatever it cannot vouch for goes the usual way.
func (a *API) answerUnchangedPoll(next echo.HandlerFunc) echo.HandlerFunc {
	return func(exchange *echo.Context) error {
		request := exchange.Request()
		if exchange.Path() != pollPath || request.Method != http.MethodGet {
			return next(exchange)
		}
		sessionID, generation, valid := a.Accounts.SessionOf(bearerOf(request))
		if !valid {
			return next(exchange)
		}
		now := a.Now().Unix()
		digest, err := a.DB.Digest(sessionID)
		// A token's first use must be recorded.
		if err != nil || digest.Expires <= now || digest.Generation < generation {
			return next(exchange)
		}
		tag := `"` + strconv.FormatUint(digest.Routers+uint64(now/pollTagLifeSeconds), 36) + `"`
		exchange.Response().Header().Set("Etag", tag)
		// A proxy that compresses makes the tag weak.
		if strings.TrimPrefix(request.Header.Get("If-None-Match"), "W/") == tag {
			return exchange.NoContent(http.StatusNotModified)
		}
		return next(exchange)
	}
}
