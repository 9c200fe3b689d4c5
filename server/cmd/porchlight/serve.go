package main

import (
	"context"
	"errors"
	"fmt"

	"porchlight/server/internal/node"
)

type serveCommand struct {
	node.Config
	FirebaseCredentials string `placeholder:"FILE" help:"A Firebase service account's key, for pushes to phones. Without it, none is sent."`
}

func (c *serveCommand) Run(ctx context.Context) (err error) {
	if c.Push, err = openPush(ctx, c.FirebaseCredentials); err != nil {
		return err
	}
	server, err := node.Start(ctx, c.Config)
	if err != nil {
		return err
	}
	server.Logs.API.Info("serving", "version", version, "listen", server.Address, "url", server.Config.PublicURL)
	if c.SMTPURL == "" {
		server.Logs.API.Warn("no SMTP server is set, so mail is written to files", "outbox", server.OutboxDir())
	}
	if c.Billing.On() && c.Billing.StripeWebhookSecret == "" {
		server.Logs.API.Warn("no Stripe webhook secret is set, so events are refused and changes made at Stripe can take a day to arrive")
	}
	return server.Wait(ctx)
}

// withNode runs an operator's command against the data of a server, which may be running.
func withNode(ctx context.Context, config node.Config, work func(*node.Node) error) error {
	opened, err := node.Open(ctx, config)
	if err != nil {
		return err
	}
	return errors.Join(work(opened), opened.Close())
}

type enrolmentKeyCommand struct {
	node.Config
}

func (c *enrolmentKeyCommand) Run(ctx context.Context) error {
	return withNode(ctx, c.Config, func(opened *node.Node) error {
		fmt.Println(opened.Routers.EnrolmentKey)
		return nil
	})
}
