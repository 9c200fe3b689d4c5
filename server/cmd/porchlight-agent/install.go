package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"net"
	"os"
	"os/exec"
	"strings"
	"time"

	"porchlight/server/internal/agent"
	"porchlight/server/internal/agent/install"
	"porchlight/server/internal/agent/linux"
	"porchlight/server/internal/agent/openwrt"
)

const startLimit = 30 * time.Second

func findTarget() (install.Target, error) {
	if os.Geteuid() != 0 {
		return install.Target{}, errors.New("run this as root")
	}
	if openwrt.Detected() {
		return install.OpenWrt(openwrt.StateDir), nil
	}
	if _, err := os.Stat("/run/systemd/system"); err != nil {
		return install.Target{}, errors.New("this machine runs neither systemd nor OpenWrt; have its init system keep `porchlight-agent run` going")
	}
	return install.Systemd(), nil
}

type installCommand struct {
	routerFlags
	flags *flag.FlagSet
}

func (c *installCommand) define(flags *flag.FlagSet) {
	c.routerFlags.define(flags)
	c.flags = flags
}

// run changes nothing on the router until the flags are good and the server has taken it.
func (c *installCommand) run(ctx context.Context) error {
	if err := c.requireServer(); err != nil {
		return err
	}
	target, err := findTarget()
	if err != nil {
		return err
	}
	run := runCommand{routerFlags: c.routerFlags}
	run.System, run.StateDir = defaults()
	if err := run.checkAndEnrol(ctx); err != nil {
		return err
	}
	program, err := os.Executable()
	if err != nil {
		return err
	}
	if err := target.Install(ctx, program, configFrom(c.flags)); err != nil {
		return err
	}
	if !awaitListener(ctx, c.SetupListen) {
		return fmt.Errorf("the agent is installed but did not start; see `%s`", target.Logs)
	}
	fmt.Printf("Porchlight is running. Open %s at home for the code that adds this router to the app.\n", c.setupURL())
	if c.ReleaseKey == "" {
		fmt.Println("It will not update itself, because no --release-key was given.")
	}
	return nil
}

func (c *runCommand) checkAndEnrol(ctx context.Context) error {
	if _, err := exec.LookPath("nft"); err != nil {
		return errors.New("the agent needs the nft program: install nftables (on OpenWrt, use release 22.03 or later)")
	}
	for _, name := range c.Gateway.LAN {
		if _, err := net.InterfaceByName(name); err != nil {
			return fmt.Errorf("this router has no interface called %q; `ip -brief address` lists them", name)
		}
	}
	if _, _, err := net.SplitHostPort(c.SetupListen); err != nil {
		return fmt.Errorf("--setup-listen must look like :8321: %w", err)
	}
	system, err := c.newSystem(ctx, 0)
	if err != nil {
		return err
	}
	if _, err := c.releaseKey(); err != nil {
		return err
	}
	router, err := agent.New(agent.Config{ServerURL: c.Server, EnrolmentKey: c.EnrolmentKey, StateDir: c.StateDir, Version: version, System: system})
	if err != nil {
		return err
	}
	if err := router.Enrol(ctx); err != nil {
		return fmt.Errorf("nothing was installed, because the router could not enrol at %s: %w", c.Server, err)
	}
	return nil
}

// configFrom writes the command's flags as the file that `run --config` reads.
func configFrom(flags *flag.FlagSet) []byte {
	config := map[string]string{}
	flags.Visit(func(given *flag.Flag) { config[given.Name] = given.Value.String() })
	text, _ := json.MarshalIndent(config, "", "  ")
	return append(text, '\n')
}

func awaitListener(ctx context.Context, address string) bool {
	for deadline := time.Now().Add(startLimit); ctx.Err() == nil && time.Now().Before(deadline); time.Sleep(100 * time.Millisecond) {
		if conn, err := net.DialTimeout("tcp", address, time.Second); err == nil {
			conn.Close()
			return true
		}
	}
	return false
}

func (c *installCommand) setupURL() string {
	host, port, _ := net.SplitHostPort(c.SetupListen)
	if lan, err := net.InterfaceByName(append(c.Gateway.LAN, "br-lan")[0]); err == nil && host == "" {
		addresses, _ := lan.Addrs()
		if len(addresses) > 0 {
			host, _, _ = strings.Cut(addresses[0].String(), "/")
		}
	}
	return "http://" + net.JoinHostPort(host, port)
}

type uninstallCommand struct {
	KeepIdentity bool
}

func (c *uninstallCommand) define(flags *flag.FlagSet) {
	flags.BoolVar(&c.KeepIdentity, "keep-identity", false, "Keep the router's key and rules, so that a later install is the same router.")
}

func (c *uninstallCommand) run(ctx context.Context) error {
	target, err := findTarget()
	if err != nil {
		return err
	}
	_, stateDir := defaults()
	err = target.Uninstall(ctx, func() error {
		err := linux.Cleanup(ctx)
		if openwrt.Detected() {
			err = errors.Join(err, openwrt.Restore(ctx, stateDir))
		}
		if err != nil || c.KeepIdentity {
			return err
		}
		return os.RemoveAll(stateDir)
	})
	if err == nil {
		fmt.Println("Porchlight is removed, and so are its rules.")
	}
	return err
}
