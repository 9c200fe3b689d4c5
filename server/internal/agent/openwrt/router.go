package openwrt

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"
)

const (
	programLimit = time.Minute
	// stagingMark lists the configs that hold the agent's uncommitted changes. It lives in RAM, as they do.
	stagingMark = RunDir + "/staged-uci"
)

// router is OpenWrt's programs and files. Tests put a fake behind it.
type router struct {
	root      string
	run       func(ctx context.Context, input, program string, arguments ...string) ([]byte, error)
	addresses func() ([]net.Addr, error)
	// pollEvery paces the look at radios that are starting, and startLimit is how long they have.
	pollEvery, startLimit time.Duration

	changing sync.Mutex
}

func realRouter() *router {
	return &router{root: "/", run: runProgram, addresses: net.InterfaceAddrs, pollEvery: time.Second, startLimit: 45 * time.Second}
}

func runProgram(ctx context.Context, input, program string, arguments ...string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, programLimit)
	defer cancel()
	command := exec.CommandContext(ctx, program, arguments...)
	var complaint bytes.Buffer
	command.Stdin, command.Stderr, command.WaitDelay = strings.NewReader(input), &complaint, time.Second
	output, err := command.Output()
	// ErrWaitDelay only means that a service which the program started holds its output open.
	if err != nil && !errors.Is(err, exec.ErrWaitDelay) {
		return nil, fmt.Errorf("%s %s failed (%w): %.200s", program, strings.Join(arguments, " "), err, bytes.TrimSpace(complaint.Bytes()))
	}
	return output, nil
}

func (r *router) path(absolute string) string { return filepath.Join(r.root, absolute) }

func (r *router) hasConfig(name string) bool {
	_, err := os.Stat(r.path("/etc/config/" + name))
	return err == nil
}

func (r *router) ubus(ctx context.Context, object, method string, reply any) error {
	output, err := r.run(ctx, "", "ubus", "call", object, method)
	if err != nil {
		return err
	}
	return json.Unmarshal(output, reply)
}

// settings is the configs that the agent edits.
type settings struct {
	network, wireless, dhcp, firewall *config
}

func (s settings) all() []*config { return []*config{s.network, s.wireless, s.dhcp, s.firewall} }

func (r *router) readSettings(ctx context.Context) (settings, error) {
	var failure error
	read := func(name string) *config {
		c, err := r.readConfig(ctx, name)
		failure = errors.Join(failure, err)
		return c
	}
	return settings{read("network"), read("wireless"), read("dhcp"), read("firewall")}, failure
}

// change edits the settings as one transaction. The edits are staged, in RAM, where the services see
// them; they reach the flash only after check has seen them work. So a failure, or a power cut, leaves
// the router as it was. Edits that change nothing reload nothing and write nothing.
func (r *router) change(ctx context.Context, edit func(settings) error, check func(before, after settings) error) error {
	r.changing.Lock()
	defer r.changing.Unlock()
	if err := r.undoStaged(ctx); err != nil {
		return err
	}
	before, err := r.readSettings(ctx)
	if err != nil {
		return err
	}
	after := settings{before.network.clone(), before.wireless.clone(), before.dhcp.clone(), before.firewall.clone()}
	if err := edit(after); err != nil {
		return err
	}
	var changed []*config
	var commands []string
	for i, wanted := range after.all() {
		if steps := before.all()[i].commandsTo(wanted); len(steps) > 0 {
			changed, commands = append(changed, wanted), append(commands, steps...)
		}
	}
	if len(changed) == 0 {
		return nil
	}

	err = r.stage(ctx, changed, commands)
	if err == nil && check != nil {
		err = check(before, after)
	}
	if err == nil {
		err = r.commit(context.WithoutCancel(ctx), changed)
	}
	if err != nil {
		return errors.Join(err, r.undoStaged(context.WithoutCancel(ctx)))
	}
	return nil
}

func (r *router) stage(ctx context.Context, changed []*config, commands []string) error {
	var names []string
	for _, c := range changed {
		pending, err := r.run(ctx, "", "uci", "changes", c.name)
		if err != nil {
			return err
		}
		if len(pending) > 0 {
			return fmt.Errorf("someone has unsaved changes to the router's %[1]s settings; run `uci commit %[1]s` or `uci revert %[1]s` on it", c.name)
		}
		names = append(names, c.name)
	}
	if err := writeFile(r.path(stagingMark), []byte(strings.Join(names, " "))); err != nil {
		return err
	}
	// Sent as input, to keep the Wi-Fi key out of the list of processes. A batch succeeds even when
	// its lines fail, so the result is read back.
	if _, err := r.run(ctx, strings.Join(commands, "\n")+"\n", "uci", "batch"); err != nil {
		return err
	}
	for _, wanted := range changed {
		staged, err := r.readConfig(ctx, wanted.name)
		if err != nil {
			return err
		}
		if len(staged.commandsTo(wanted)) > 0 {
			return fmt.Errorf("the router did not take the new %s settings", wanted.name)
		}
	}
	return r.reload(ctx, names)
}

func (r *router) commit(ctx context.Context, changed []*config) error {
	for _, c := range changed {
		if _, err := r.run(ctx, "", "uci", "commit", c.name); err != nil {
			return err
		}
	}
	return os.Remove(r.path(stagingMark))
}

// undoStaged drops the agent's uncommitted changes, including those of an agent that was killed.
func (r *router) undoStaged(ctx context.Context) error {
	mark, _ := os.ReadFile(r.path(stagingMark))
	names := strings.Fields(string(mark))
	if len(names) == 0 {
		return nil
	}
	for _, name := range names {
		if _, err := r.run(ctx, "", "uci", "revert", name); err != nil {
			return err
		}
	}
	return errors.Join(os.Remove(r.path(stagingMark)), r.reload(ctx, names))
}

// reload starts with the firewall, so that a guest network is never up without its zone.
func (r *router) reload(ctx context.Context, names []string) error {
	var failure error
	step := func(wanted bool, program string, arguments ...string) {
		if wanted {
			_, err := r.run(ctx, "", program, arguments...)
			failure = errors.Join(failure, err)
		}
	}
	step(slices.Contains(names, "firewall"), "/etc/init.d/firewall", "reload")
	step(slices.Contains(names, "network") || slices.Contains(names, "wireless"), "ubus", "call", "network", "reload")
	step(slices.Contains(names, "dhcp"), "/etc/init.d/dnsmasq", "reload")
	return failure
}
