// Command porchlight-agent runs on a router, and makes the app's switches true.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/alecthomas/kong"
)

// version is set by the linker in a release.
var version = "dev"

type commandLine struct {
	Run       runCommand       `cmd:"" default:"withargs" help:"Run the agent. This is the default."`
	Install   installCommand   `cmd:"" help:"Install the agent on this router, as a service of systemd or OpenWrt."`
	Uninstall uninstallCommand `cmd:"" help:"Remove the agent and all its rules."`
	Version   versionCommand   `cmd:"" help:"Print the version."`
}

type versionCommand struct{}

func (versionCommand) Run() error {
	_, err := fmt.Println(version)
	return err
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	command := kong.Parse(new(commandLine),
		kong.Name("porchlight-agent"),
		kong.Description("Enforces Porchlight's rules on this router."),
		kong.DefaultEnvars("PORCHLIGHT"),
		kong.Configuration(kong.JSON),
		defaults(),
		kong.BindTo(ctx, (*context.Context)(nil)),
	)
	command.FatalIfErrorf(command.Run())
}
