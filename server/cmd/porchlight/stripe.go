package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"porchlight/server/internal/billing"
	"porchlight/server/internal/node"
)

type stripeCommand struct {
	Setup stripeSetupCommand `cmd:"" help:"Create the products, prices, portal and webhook endpoint in your Stripe account. Safe to repeat."`
}

type stripeSetupCommand struct {
	PublicURL string `name:"public-url" required:"" placeholder:"URL" help:"Where Stripe reaches this server."`
	billing.Config
	billing.Setup
}

func (c *stripeSetupCommand) Run(ctx context.Context) error {
	if !c.On() {
		return errors.New("--stripe-secret-key, or PORCHLIGHT_STRIPE_SECRET_KEY, is needed")
	}
	if err := (&node.Config{PublicURL: c.PublicURL, Billing: c.Config}).Check(); err != nil {
		return err
	}
	secret, err := c.Setup.Run(ctx, c.Config, c.PublicURL, os.Stdout)
	if secret != "" {
		fmt.Printf("\nGive the server this setting:\n\n    PORCHLIGHT_STRIPE_WEBHOOK_SECRET=%s\n", secret)
	}
	return err
}
