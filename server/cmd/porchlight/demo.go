package main

import (
	"context"
	"fmt"
	"time"

	"porchlight/server/internal/demo"
	"porchlight/server/internal/node"
)

type demoCommand struct {
	Listen  string    `default:"127.0.0.1:8080" placeholder:"ADDR" help:"Loopback address to listen on."`
	Data    string    `default:"data/demo" placeholder:"DIR" help:"Directory that keeps the demo between runs."`
	Now     time.Time `placeholder:"RFC3339" help:"Start the clock at this instant."`
	SMTPURL string    `name:"smtp-url" placeholder:"URL" help:"Mail server. Without it, mail is written to the outbox directory."`
}

func (c *demoCommand) Run(ctx context.Context) error {
	config := node.Config{Listen: c.Listen, Storage: node.Storage{Data: c.Data}, SMTPURL: c.SMTPURL}
	if !c.Now.IsZero() {
		offset := time.Until(c.Now)
		config.Now = func() time.Time { return time.Now().Add(offset) }
	}
	running, err := demo.Start(ctx, config, version)
	if err != nil {
		return err
	}
	facts := running.Facts
	fmt.Printf(`
Porchlight is running at %s

  Owner      %-22s %s
  Neighbour  %-22s %s
  Admin      %-22s %s

A router is waiting to be claimed, with the activation code %s.
`, facts.URL, facts.Owner.Email, facts.Owner.Password, facts.Neighbour.Email, facts.Neighbour.Password,
		facts.Admin.Email, facts.Admin.Password, facts.ActivationCode)
	if c.SMTPURL == "" {
		fmt.Printf("No SMTP server is set, so mail is written to %s.\n", running.Node.OutboxDir())
	}
	fmt.Println("Press Ctrl-C to stop.")
	return running.Wait(ctx)
}
