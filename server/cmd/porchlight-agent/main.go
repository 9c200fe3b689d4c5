// Command porchlight-agent runs on a router, and makes the app's switches true.
//
// It parses its flags with package flag, unlike the server: a parser that calls methods by
// reflection stops the linker from dropping unused ones, which costs a MIPS router 2.5 MB of flash.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/peterbourgon/ff/v3"
)

// version is set by the linker in a release.
var version = "dev"

const overview = `Usage: porchlight-agent [COMMAND] [FLAGS]

Enforces Porchlight's rules on this router.

Commands:
  run         Run the agent. This is the default.
  install     Install it on this router, as a service of systemd or OpenWrt.
  uninstall   Remove it and all its rules.
  version     Print the version.

Each flag can also be a variable, as PORCHLIGHT_STATE_DIR is for --state-dir.
`

type command interface {
	define(flags *flag.FlagSet)
	run(ctx context.Context) error
}

type versionCommand struct{}

func (versionCommand) define(*flag.FlagSet) {}

func (versionCommand) run(context.Context) error {
	_, err := fmt.Println(version)
	return err
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	chosen, err := parse(os.Args[1:], os.Stdout)
	if err == nil {
		err = chosen.run(ctx)
	}
	stop()
	if err != nil && !errors.Is(err, flag.ErrHelp) {
		fmt.Fprintln(os.Stderr, "porchlight-agent:", err)
		os.Exit(1)
	}
}

// parse takes each setting from the command line, else the environment, else the --config file.
func parse(arguments []string, help io.Writer) (command, error) {
	name := "run"
	if len(arguments) > 0 && !strings.HasPrefix(arguments[0], "-") {
		name, arguments = arguments[0], arguments[1:]
	}
	chosen := map[string]command{
		"run": new(runCommand), "install": new(installCommand), "uninstall": new(uninstallCommand), "version": versionCommand{},
	}[name]
	if chosen == nil {
		return nil, fmt.Errorf("there is no command %q; see porchlight-agent --help", name)
	}
	flags := flag.NewFlagSet(name, flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	chosen.define(flags)
	err := ff.Parse(flags, arguments,
		ff.WithEnvVarPrefix("PORCHLIGHT"), ff.WithConfigFileFlag("config"), ff.WithConfigFileParser(ff.JSONParser))
	if errors.Is(err, flag.ErrHelp) {
		printHelp(help, flags)
	}
	if err == nil && flags.NArg() > 0 {
		err = fmt.Errorf("%q is not a flag; see porchlight-agent %s --help", flags.Arg(0), name)
	}
	return chosen, err
}

func printHelp(help io.Writer, flags *flag.FlagSet) {
	fmt.Fprintf(help, "%s\nFlags of %s:\n", overview, flags.Name())
	flags.VisitAll(func(f *flag.Flag) {
		placeholder, usage := flag.UnquoteUsage(f)
		if f.DefValue != "" && f.DefValue != "false" {
			usage += " Default: " + f.DefValue
		}
		fmt.Fprintf(help, "  %s\n      %s\n", strings.TrimSpace("--"+f.Name+" "+strings.ToUpper(placeholder)), usage)
	})
}

// list is a flag that may be repeated, or hold several values with commas between.
type list []string

func (l *list) String() string { return strings.Join(*l, ",") }

func (l *list) Set(text string) error {
	*l = append(*l, strings.Fields(strings.ReplaceAll(text, ",", " "))...)
	return nil
}
