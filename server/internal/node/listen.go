package node

import (
	"context"
	"crypto/tls"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"time"

	"porchlight/server/internal/api"
)

// serve answers on the public listener, and on the private one if it is configured.
func (n *Node) serve(public net.Listener) error {
	if n.Config.MetricsListen != "" {
		private, err := net.Listen("tcp", n.Config.MetricsListen)
		if err != nil {
			return fmt.Errorf("%w (choose another address with --metrics-listen)", err)
		}
		n.MetricsAddress = private.Addr()
		n.serveHTTP(private, n.Metrics.Handler())
	}
	secure, err := n.tlsConfig()
	if err != nil {
		return err
	}
	if secure != nil {
		public = tls.NewListener(public, secure)
	}
	n.API, n.Address = api.New(n.Services), public.Addr()
	n.serveHTTP(public, n.API)
	return nil
}

func (n *Node) serveHTTP(listener net.Listener, handler http.Handler) {
	server := &http.Server{
		Handler:           handler,
		ReadHeaderTimeout: 10 * time.Second,
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    32 << 10,
		ErrorLog:          slog.NewLogLogger(n.Logs.HTTP.Handler(), slog.LevelWarn),
	}
	go func() { n.failed <- server.Serve(listener) }()
	n.onClose(gracefully(func(ctx context.Context) error {
		if server.Shutdown(ctx) == nil {
			return nil
		}
		return server.Close()
	}))
}
