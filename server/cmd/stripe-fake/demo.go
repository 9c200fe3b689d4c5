package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httputil"
	"net/url"
	"os"
	"strings"

	"porchlight/server/internal/billing"
	"porchlight/server/internal/demo"
	"porchlight/server/internal/node"
	"porchlight/server/internal/store"
	"porchlight/server/internal/stripefake"
)

func runDemo(ctx context.Context, account *stripefake.Account, stripeURL string, port uint16) error {
	data, err := os.MkdirTemp("", "porchlight-billing-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(data)
	config := node.Config{Listen: "127.0.0.1:0", Storage: node.Storage{Data: data}}
	// The household moves in while everything is unlocked.
	furnished, err := demo.Start(ctx, config, "dev")
	if err != nil {
		return err
	}
	codes, err := addCodes(ctx, furnished.Node)
	if err = errors.Join(err, furnished.Close()); err != nil {
		return err
	}
	config.Listen = furnished.Node.Address.String()
	if config.PublicURL, err = serve(port, front(account, furnished.Node.Address)); err != nil {
		return err
	}
	config.Billing = billing.Config{
		StripeSecretKey: stripefake.SecretKey, StripePublishableKey: stripefake.PublishableKey, StripeAPIURL: stripeURL,
	}
	if config.Billing.StripeWebhookSecret, err = (billing.Setup{VPNCodePrice: 3900}).Run(ctx, config.Billing, config.PublicURL, io.Discard); err != nil {
		return err
	}
	running, err := demo.Start(ctx, config, "dev")
	if err != nil {
		return err
	}
	facts := running.Facts
	fmt.Printf(`
Porchlight is running at %[1]s, and bills through a stand-in for Stripe.

  Owner            %s  %s
  Admin            %s  %s
  Activation code  %s
  Promotion code   WELCOME20
  Codes to redeem  %s

Pass time, or make a card decline, at %[1]s/fake/
Mail is written to %[8]s. Press Ctrl-C to stop.
`, facts.URL, facts.Owner.Email, facts.Owner.Password, facts.Admin.Email, facts.Admin.Password,
		facts.ActivationCode, strings.Join(codes, "  "), running.Node.OutboxDir())
	return running.Wait(ctx)
}

func addCodes(ctx context.Context, server *node.Node) (redeemable []string, err error) {
	err = server.DB.Write(ctx, func(tx *store.Tx) error {
		if _, err := server.Billing.AddStock(tx, billing.VPNCode, []string{"SAMPLE-0001", "SAMPLE-0002"}); err != nil {
			return err
		}
		redeemable, err = server.Billing.CreateRedemptionCodes(tx, billing.PremiumCode, 2)
		return err
	})
	return redeemable, err
}

// front puts the stand-in for Stripe.js into each page, so that the app never fetches the real one.
func front(account *stripefake.Account, server net.Addr) http.Handler {
	proxy := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: server.String()})
	proxy.ErrorLog = log.New(io.Discard, "", 0)
	proxy.ModifyResponse = func(response *http.Response) error {
		if !strings.HasPrefix(response.Header.Get("Content-Type"), "text/html") {
			return nil
		}
		page, err := io.ReadAll(response.Body)
		page = bytes.Replace(page, []byte("</head>"), []byte(`<script src="/fake/stripe.js"></script></head>`), 1)
		err = errors.Join(err, response.Body.Close())
		response.Body = io.NopCloser(bytes.NewReader(page))
		response.Header.Del("Content-Length")
		response.Header.Del("ETag")
		return err
	}
	mux := http.NewServeMux()
	mux.Handle("/fake/", account)
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		r.Header.Del("Accept-Encoding")
		r.Header.Del("If-None-Match")
		proxy.ServeHTTP(w, r)
	})
	return mux
}
