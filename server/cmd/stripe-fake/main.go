// Command stripe-fake runs the tests' stand-in for Stripe on loopback. It is never released.
package main

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/alecthomas/kong"

	"porchlight/server/internal/stripefake"
)

type commandLine struct {
	Demo bool   `help:"Also run the demo, with billing on, on a data directory that is thrown away."`
	Port uint16 `default:"8080" help:"The demo's port."`
}

func (c *commandLine) Run() error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	account := stripefake.New(time.Now)
	account.AddPromotion("WELCOME20", 20)
	url, err := serve(0, account)
	if err != nil {
		return err
	}
	if c.Demo {
		return runDemo(ctx, account, url, c.Port)
	}
	fmt.Println("listening at", url)
	<-ctx.Done()
	return nil
}

func serve(port uint16, handler http.Handler) (url string, err error) {
	listener, err := net.Listen("tcp", fmt.Sprintf("127.0.0.1:%d", port))
	if err != nil {
		return "", err
	}
	go func() { _ = http.Serve(listener, handler) }()
	return "http://" + listener.Addr().String(), nil
}

func main() {
	command := kong.Parse(&commandLine{}, kong.Name("stripe-fake"))
	command.FatalIfErrorf(command.Run())
}
