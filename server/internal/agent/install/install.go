// Package install puts the agent on a router as a service, and takes it off again.
package install

import (
	"bytes"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/google/renameio/v2"
)

// ConfigFile holds the service's flags, as JSON.
const ConfigFile = "/etc/porchlight-agent.json"

const (
	service    = "porchlight-agent"
	initScript = "/etc/init.d/" + service
	keepList   = "/lib/upgrade/keep.d/" + service
)

var (
	//go:embed porchlight-agent.service
	systemdUnit string
	//go:embed porchlight-agent.init
	procdScript string
)

type file struct {
	path, content string
	mode          fs.FileMode
}

// Target is one kind of router: where the agent's files go, and how its service is started and stopped.
type Target struct {
	root    string
	program string
	// files start with the service's definition.
	files       []file
	start, stop [][]string
	// Logs is the command that shows what the agent says.
	Logs string
}

// Systemd is a Linux gateway.
func Systemd() Target {
	return Target{
		program: "/usr/local/sbin/" + service,
		files:   []file{{"/etc/systemd/system/" + service + ".service", systemdUnit, 0o644}},
		start:   [][]string{{"systemctl", "daemon-reload"}, {"systemctl", "enable", service}, {"systemctl", "restart", service}},
		stop:    [][]string{{"systemctl", "disable", "--now", service}},
		Logs:    "journalctl -u " + service,
	}
}

// OpenWrt lists its files for sysupgrade, so that the agent, its identity and its rules outlive new firmware.
func OpenWrt(stateDir string) Target {
	program := "/usr/sbin/" + service
	kept := []string{program, ConfigFile, stateDir, initScript, "/etc/rc.d/S21" + service, "/etc/rc.d/K89" + service, keepList}
	return Target{
		program: program,
		files:   []file{{initScript, procdScript, 0o755}, {keepList, strings.Join(kept, "\n") + "\n", 0o644}},
		start:   [][]string{{initScript, "enable"}, {initScript, "restart"}},
		stop:    [][]string{{initScript, "stop"}, {initScript, "disable"}},
		Logs:    "logread -e " + service,
	}
}

// Install copies a program into place, and starts the service or starts it afresh.
func (t Target) Install(ctx context.Context, program string, config []byte) error {
	content, err := os.ReadFile(program)
	if err != nil {
		return err
	}
	for _, f := range append([]file{{t.program, string(content), 0o755}, {ConfigFile, string(config), 0o600}}, t.files...) {
		path := t.root + f.path
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
		if err := renameio.WriteFile(path, []byte(f.content), f.mode, renameio.WithTempDir(filepath.Dir(path)), renameio.WithStaticPermissions(f.mode)); err != nil {
			return fmt.Errorf("writing %s: %w", f.path, err)
		}
	}
	return t.runAll(ctx, t.start)
}

// Uninstall stops the service, has restore undo its work, and deletes its files. After a failure the
// program is still there, to try again.
func (t Target) Uninstall(ctx context.Context, restore func() error) error {
	if _, err := os.Stat(t.root + t.files[0].path); err == nil {
		if err := t.runAll(ctx, t.stop); err != nil {
			return err
		}
	}
	if err := restore(); err != nil {
		return err
	}
	var failure error
	for _, f := range append([]file{{path: ConfigFile}, {path: t.program + ".new"}, {path: t.program}}, t.files...) {
		failure = errors.Join(failure, os.RemoveAll(t.root+f.path))
	}
	return failure
}

func (t Target) runAll(ctx context.Context, commands [][]string) error {
	for _, words := range commands {
		program := words[0]
		if filepath.IsAbs(program) {
			program = t.root + program
		}
		if output, err := exec.CommandContext(ctx, program, words[1:]...).CombinedOutput(); err != nil {
			return fmt.Errorf("%s: %w: %s", strings.Join(words, " "), err, bytes.TrimSpace(output))
		}
	}
	return nil
}
