package api

import (
	"bytes"
	"net/http"
	"time"

	"github.com/labstack/echo/v5"

	"porchlight/server/internal/fault"
	"porchlight/server/internal/releases"
	"porchlight/server/internal/wire"
)

func (a *API) downloadRoutes() {
	a.raw(http.MethodGet, wire.ListsPath+":kind", Router, a.serveList)
	a.raw(http.MethodGet, wire.ReleasesPath+":channel/:arch", Router, a.serveRelease)
	a.raw(http.MethodGet, wire.ProgramsPath+":sha256", Public, a.serveProgram)
	a.raw(http.MethodGet, releases.InstallerPath, Public, a.serveInstaller)
}

func (a *API) serveList(exchange *echo.Context, _ call) error {
	list, err := a.Lists.Compiled(exchange.Request().Context(), wire.ListKind(exchange.Param("kind")))
	if err != nil {
		return err
	}
	if list == nil {
		return exchange.NoContent(http.StatusNoContent)
	}
	return serveFile(exchange, list.File, list.Checksum)
}

func (a *API) serveRelease(exchange *echo.Context, _ call) error {
	release, err := a.Releases.Newest(exchange.Request().Context(), exchange.Param("channel"), exchange.Param("arch"))
	if err != nil {
		return err
	}
	if release == nil {
		return exchange.NoContent(http.StatusNoContent)
	}
	return exchange.JSON(http.StatusOK, release)
}

func (a *API) serveProgram(exchange *echo.Context, _ call) error {
	checksum := exchange.Param("sha256")
	program, err := a.Releases.Program(exchange.Request().Context(), checksum)
	if err != nil {
		return err
	}
	if program == nil {
		return fault.NoSuchProgram
	}
	exchange.Response().Header().Set("Cache-Control", "public, max-age=86400, immutable")
	return serveFile(exchange, program, checksum)
}

func (a *API) serveInstaller(exchange *echo.Context, _ call) error {
	script, err := a.Releases.Installer(exchange.Request().Context())
	if err != nil {
		return err
	}
	return exchange.Blob(http.StatusOK, echo.MIMETextPlainCharsetUTF8, script)
}

func serveFile(exchange *echo.Context, content []byte, checksum string) error {
	header := exchange.Response().Header()
	header.Set("Content-Type", echo.MIMEOctetStream)
	header.Set("ETag", `"`+checksum+`"`)
	http.ServeContent(exchange.Response(), exchange.Request(), "", time.Time{}, bytes.NewReader(content))
	return nil
}
