package api

import (
	"context"
	"io"
	"math/rand/v2"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/labstack/echo/v5"

	"porchlight/server/internal/fault"
	"porchlight/server/internal/protection"
	"porchlight/server/internal/settings"
	"porchlight/server/internal/wire"
)

// speedTransferWait ends a transfer whose router has gone.
const speedTransferWait = time.Minute

// ServiceRequest turns one of a router's services on or off.
type ServiceRequest struct {
	ID      string `json:"id"`
	Service string `json:"service" enum:"vpn,vpn-killswitch,malware,adblocking,streamrelocation"`
	State   bool   `json:"state"`
}

// SpeedTestRequest has a router measure its line, or its tunnel.
type SpeedTestRequest struct {
	ID   string `json:"id"`
	Type string `json:"type" doc:"ISP or VPN."`
}

// SpeedTest is a measurement between a router and this server.
type SpeedTest struct {
	Type     string  `json:"type" enum:"ISP,VPN"`
	LastRun  int64   `json:"last_run"`
	Download float64 `json:"download" doc:"Megabits a second."`
	Upload   float64 `json:"upload" doc:"Megabits a second."`
	Ping     float64 `json:"ping" doc:"Milliseconds."`
}

func (a *API) securityRoutes() {
	post(a, "/v1/adapter/cfg/service", Owner, "Turn one of a router's services on or off",
		func(ctx context.Context, c call, in ServiceRequest) (Change, error) {
			return changeView(a.Protection.SetSwitch(ctx, c.AccountID, in.ID, in.Service, in.State))
		})

	get(a, "/v1/adapter/speedtest", Owner, "List a router's last speed test of each type",
		func(ctx context.Context, c call, in byID) ([]SpeedTest, error) {
			tests, err := a.Protection.SpeedTests(ctx, c.AccountID, in.ID)
			return each(tests, speedTestView), err
		})

	post(a, "/v1/adapter/speedtest", Owner, "Run a speed test, which takes up to 50 seconds",
		func(ctx context.Context, c call, in SpeedTestRequest) (SpeedTest, error) {
			test, err := a.Protection.TestSpeed(ctx, c.AccountID, in.ID, strings.ToUpper(in.Type))
			return speedTestView(test), err
		})

	a.raw(http.MethodGet, wire.SpeedPath, Router, func(exchange *echo.Context, c call) error {
		size, err := a.admitTransfer(exchange, c)
		if err != nil {
			return err
		}
		header := exchange.Response().Header()
		header.Set("Content-Type", "application/octet-stream")
		header.Set("Content-Length", strconv.FormatInt(size, 10))
		for err == nil && size > 0 { // A write fails only when the router has gone.
			_, err = exchange.Response().Write(noise[:min(size, int64(len(noise)))])
			size -= int64(len(noise))
		}
		return nil
	})

	a.raw(http.MethodPost, wire.SpeedPath, Router, func(exchange *echo.Context, c call) error {
		size, err := a.admitTransfer(exchange, c)
		if err != nil {
			return err
		}
		if _, err := io.CopyN(io.Discard, exchange.Request().Body, size); err != nil {
			return fault.Field("bytes", "The body is shorter than that")
		}
		return exchange.JSON(http.StatusOK, Result{Result: "ok"})
	})
}

// noise is longer than any compressor's window on the way, so the line carries all of it.
var noise = func() []byte {
	block := make([]byte, 128<<10)
	_, _ = rand.NewChaCha8([32]byte{}).Read(block)
	return block
}()

func (a *API) admitTransfer(exchange *echo.Context, c call) (int64, error) {
	size, err := strconv.ParseInt(exchange.QueryParam("bytes"), 10, 64)
	if err != nil || size < 0 || size > wire.MaxSpeedBytes {
		return 0, fault.Field("bytes", "Give a number of bytes up to %d", wire.MaxSpeedBytes)
	}
	connection, deadline := http.NewResponseController(exchange.Response()), time.Now().Add(speedTransferWait)
	_, _ = connection.SetReadDeadline(deadline), connection.SetWriteDeadline(deadline)
	return size, a.Protection.SpendSpeedBytes(exchange.Request().Context(), c.RouterID, size)
}

func speedTestView(test protection.SpeedTest) SpeedTest {
	return SpeedTest{Type: test.Line, LastRun: test.At, Download: test.DownloadMbps, Upload: test.UploadMbps, Ping: test.PingMillis}
}

func switchView(key *protection.Switch, values settings.Values, subject string) Switch {
	return Switch{State: key.Get(values, subject), Since: key.Since(values, subject)}
}
