package tunnel

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"time"

	"porchlight/server/internal/vpnconf"
	"porchlight/server/internal/wire"
)

// retryPasswordAfter keeps a wrong password from locking the owner's account with the provider.
const retryPasswordAfter = 5 * time.Minute

var errPasswordRefused = errors.New("the VPN provider refused the user name or password")

// agentDecides follows the configuration, and so overrides it. Whatever the server pushes, OpenVPN
// runs no program and adds no route.
var agentDecides = []string{
	"--dev", Interface, "--dev-type", "tun", "--route-noexec", "--script-security", "1",
	"--auth-retry", "none", "--verb", "3", "--mute", "0", "--suppress-timestamps",
	"--connect-retry", "1", "30", "--server-poll-timeout", "15",
}

type openVPN struct {
	options Options
	config  wire.OpenVPN
}

func newOpenVPN(config wire.OpenVPN, options Options) (*openVPN, error) {
	if _, err := exec.LookPath("openvpn"); err != nil {
		return nil, errors.New("OpenVPN is not installed on the router. Install it, or use WireGuard")
	}
	// The server has done this already, but a router must not trust it with root.
	checked, _, err := vpnconf.ParseOpenVPN(config, nil)
	return &openVPN{options: options, config: checked}, err
}

func (o *openVPN) run(ctx context.Context, events events) error {
	dir := filepath.Join(o.options.RunDir, "openvpn")
	defer os.RemoveAll(dir)
	arguments, err := o.writeFiles(dir)
	if err != nil {
		return fmt.Errorf("the router could not write OpenVPN's configuration: %w", err)
	}

	// The kernel ends OpenVPN when the thread that started it dies, as it does when the agent is killed.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	command := exec.CommandContext(ctx, "openvpn", arguments...)
	command.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	command.Cancel = func() error { return command.Process.Signal(syscall.SIGTERM) }
	command.WaitDelay = 2 * time.Second
	output, err := command.StdoutPipe()
	if err != nil {
		return err
	}
	command.Stderr = command.Stdout
	if err := command.Start(); err != nil {
		return fmt.Errorf("the router could not start OpenVPN: %w", err)
	}
	defer command.Wait() //nolint:errcheck // OpenVPN exits with 0 after a failure. Only its log tells.
	defer cancel()

	log := openVPNLog{configured: resolversIn(strings.Split(o.config.Config, "\n"))}
	for lines := bufio.NewScanner(output); lines.Scan(); {
		switch state := log.read(lines.Text()); {
		case ctx.Err() != nil:
		case state == wire.TunnelUp:
			if err := announce(log.link, events); err != nil {
				return err
			}
		case state == wire.TunnelDown:
			events.down(cmp.Or(log.trouble, errors.New("the connection to the VPN server was lost")))
		}
	}
	return cmp.Or(log.trouble, errors.New("OpenVPN stopped"))
}

func (o *openVPN) writeFiles(dir string) (arguments []string, err error) {
	config, password := filepath.Join(dir, "client.conf"), filepath.Join(dir, "password")
	err = errors.Join(os.MkdirAll(dir, 0o700), os.WriteFile(config, []byte(o.config.Config), 0o600))
	// These two come first, as defaults for a provider that sets no time-out.
	arguments = append([]string{"--ping", "10", "--ping-restart", "60", "--config", config, "--tmp-dir", dir}, agentDecides...)
	if o.config.Username != "" {
		err = errors.Join(err, os.WriteFile(password, []byte(o.config.Username+"\n"+o.config.Password+"\n"), 0o600))
		arguments = append(arguments, "--auth-user-pass", password)
	}
	return arguments, err
}

func announce(up link, events events) error {
	device, err := net.InterfaceByName(Interface)
	if err != nil {
		return err
	}
	addresses, err := device.Addrs()
	for _, address := range addresses {
		if prefix, err := netip.ParsePrefix(address.String()); err == nil && !prefix.Addr().IsLinkLocalUnicast() {
			up.addresses = append(up.addresses, prefix.Addr())
		}
	}
	if len(up.addresses) == 0 {
		return errors.Join(errors.New("the VPN server gave the router no address"), err)
	}
	return events.up(up)
}
