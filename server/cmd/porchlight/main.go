// Command porchlight is the server, and the operator's commands beside it.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/alecthomas/kong"
)

// version is set by the build.
var version = "dev"

type commandLine struct {
	Serve        serveCommand        `cmd:"" help:"Run the server."`
	Demo         demoCommand         `cmd:"" help:"Run the server on loopback, with simulated routers and a lived-in home."`
	Backup       backupCommand       `cmd:"" help:"Write the database and the secret key to one file, while the server runs."`
	Restore      restoreCommand      `cmd:"" help:"Fill an empty data directory or database from a backup."`
	Admin        adminCommand        `cmd:"" help:"Manage the accounts of admins."`
	EnrolmentKey enrolmentKeyCommand `cmd:"" help:"Print the key that a new router needs to enrol."`
	Release      releaseCommand      `cmd:"" help:"Sign and publish updates of the router agent."`
	Stripe       stripeCommand       `cmd:"" help:"Prepare a Stripe account for billing."`
	Version      versionCommand      `cmd:"" help:"Print the version."`
}

type versionCommand struct{}

func (versionCommand) Run() error {
	fmt.Println("porchlight", version)
	return nil
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	// A second signal ends the process at once.
	context.AfterFunc(ctx, stop)
	command := kong.Parse(&commandLine{},
		kong.Name("porchlight"),
		kong.Description("The Porchlight server."),
		kong.DefaultEnvars("PORCHLIGHT"),
		kong.BindTo(ctx, (*context.Context)(nil)),
	)
	command.FatalIfErrorf(command.Run())
}
