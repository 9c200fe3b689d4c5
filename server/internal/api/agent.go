package api

import (
	"net/http"

	"github.com/labstack/echo/v5"

	"porchlight/server/internal/wire"
)

func (a *API) agentRoutes() {
	a.raw(http.MethodGet, wire.ConnectPath, Public, func(exchange *echo.Context, c call) error {
		a.Hub.Accept(exchange.Response(), exchange.Request(), c.Address)
		return nil
	})
}
