//go:build lab

package lab

import (
	"bytes"
	"fmt"
	"net/http"
	"os"
	"strings"
	"testing"
)

// privateFiles gives a shell its own /etc, /usr/local, /var/lib and /run, whose changes land under $1.
const privateFiles = `set -e
mount -t tmpfs none "$1"
for dir in /etc /usr/local /var/lib; do
	mkdir -p "$1/changes$dir" "$1/work$dir"
	mount -t overlay none -o "lowerdir=$dir,upperdir=$1/changes$dir,workdir=$1/work$dir" "$dir"
done
mount -t tmpfs none /run
mkdir -p /run/systemd/system
echo "nameserver 127.0.0.1" >"$1/resolv.conf"
exec 3<>"$1/../start"
echo ready
while read -r command <&3; do $command & echo $! >/run/service.pid; done`

// fakeSystemctl has that shell start the unit's own command, as systemd would.
const fakeSystemctl = `#!/bin/sh
stop() {
	pid=$(cat /run/service.pid) || return 0
	kill "$pid"
	while [ -e "/proc/$pid/exe" ]; do sleep 0.1; done
	rm /run/service.pid
}
case $1 in
restart) stop; sed -n 's/^ExecStart=//p' /etc/systemd/system/porchlight-agent.service >"$(dirname "$0")/start" ;;
disable) stop ;;
esac`

// gateway is the router's own shell.
type gateway struct {
	*home
	shell *process
}

func (h *home) logIn() gateway {
	h.router.must(os.Mkdir(h.path("root"), 0o700))
	h.write("systemctl", fakeSystemctl)
	h.router.run("", "mkfifo", h.path("start"))
	// The process namespace ends whatever the shell started, when the test does.
	g := gateway{h, h.router.start("unshare", "--mount", "--pid", "--mount-proc", "--kill-child", "env",
		"PORCHLIGHT_UPDATE_SETTLE=1s", "sh", "-c", privateFiles, "sh", h.path("root"))}
	eventually(h.t, "the router has files of its own", func() bool { return strings.Contains(g.shell.log(), "ready") })
	return g
}

// enter returns what a command line printed, whether or not it failed.
func (g gateway) enter(line string) string {
	g.t.Helper()
	namespaces := fmt.Sprintf("/proc/%d/ns/", g.shell.command.Process.Pid)
	return g.router.run("", "nsenter", "--mount="+namespaces+"mnt", "--pid="+namespaces+"pid_for_children",
		"env", "-i", "PATH="+g.dir+":/usr/local/sbin:"+os.Getenv("PATH"), "sh", "-c", line+" || true")
}

// state is all that an uninstall must put back.
func (g gateway) state() string {
	return g.enter("nft list ruleset; ip rule; ip -6 rule; ip -brief link | cut -d ' ' -f 1; find " + g.path("root/changes") + " /run -type f ! -name service.pid")
}

func (h *home) operate(arguments ...string) string {
	h.t.Helper()
	return h.internet.run("", binary(h.t, "porchlight"), append([]string{"release"}, arguments...)...)
}

// release publishes the built agent with its version changed in place, to one of the same length, and
// with any other texts changed likewise.
func (h *home) release(channel string, bump int, replacements ...string) (version string) {
	h.t.Helper()
	path := binary(h.t, "porchlight-agent")
	built := strings.TrimSpace(h.router.run("", path, "version"))
	version = string(rune(int(built[0])+bump)) + built[1:]
	program, err := os.ReadFile(path)
	h.router.must(err)
	replacements = append(replacements, built+"\x00", version+"\x00")
	for i := 0; i < len(replacements); i += 2 {
		program = bytes.ReplaceAll(program, []byte(replacements[i]), []byte(replacements[i+1]))
	}
	path = h.write("agent-"+version, string(program))
	h.operate("sign", "--signing-key", h.path("signing.key"), "--version", version, "--channel", channel, path)
	h.operate("publish", "--data", h.path("server"), path)
	return version
}

// joinBeta also has the router look for an update.
func (h *home) joinBeta(enabled bool) {
	h.t.Helper()
	// The agent may stop for its update before it has answered.
	_, _ = h.owner.try(http.MethodPost, "/v2/adapter/cfg/beta", object{"adapter": h.routerID, "enabled": enabled})
}

func (h *home) awaitFirmware(version string) {
	h.t.Helper()
	eventually(h.t, "the app shows version "+version, func() bool {
		adapter := h.adapter()
		firmware := adapter.at("fw_status", "fw")
		return firmware.at("os", "version").text() == version && firmware.at("recovery", "version").text() == version &&
			!firmware.at("os", "update").isTrue() && adapter.at("services", "online", "state").isTrue()
	})
}

func TestInstallUpdateRollBackAndUninstall(t *testing.T) {
	t.Parallel()
	h := newWiredHome(t)
	h.startServer()
	h.operate("keygen", h.path("signing.key"))
	first := h.release("stable", 0)
	g := h.logIn()
	before := g.state()

	install := "curl -fsS " + serverURL + "/agent/install.sh | sh -s -- --reboot-command true --resolv-conf " + h.path("root/resolv.conf") + " --enrolment-key "
	for flags, cause := range map[string]string{
		"wrong --lan br-lan":         "enrolment key",
		enrolmentKey + " --lan eth9": `no interface called "eth9"`,
		enrolmentKey:                 "--lan",
	} {
		if said := g.enter(install + flags); !strings.Contains(said, cause) || strings.Contains(g.state(), "porchlight-agent.service") {
			t.Fatalf("installing with %s said %q", flags, said)
		}
	}
	if said := g.enter(install + enrolmentKey + " --lan br-lan"); !strings.Contains(said, strings.TrimSuffix(setupURL, "/")) {
		t.Fatalf("installing said %q", said)
	}
	h.owner = signUp(h)
	h.claimRouter()
	h.awaitListed(h.kid)
	h.pause(h.kid, untilResumed)
	h.awaitFirmware(first)

	second := h.release("beta", 1)
	h.joinBeta(true)
	h.awaitFirmware(second)
	if running := g.enter("porchlight-agent version"); strings.TrimSpace(running) != second {
		t.Errorf("the installed program is version %s", running)
	}

	// This build looks for its key where there is none, and so stops before it connects.
	broken := h.release("stable", 2, "/var/lib/porchlight-agent", "/proc/no/porchlight-agent")
	h.joinBeta(false)
	wentBack := fmt.Sprintf("tried version %s and went back to %s", broken, second)
	eventually(t, "the app tells of the rollback", func() bool { return strings.Contains(fmt.Sprint(h.adapter().value), wentBack) })
	h.awaitFirmware(second)
	if !h.kid.isCutOff() || !h.parent.hasInternet() {
		t.Error("the pause did not last through the updates")
	}

	if said := g.enter("porchlight-agent uninstall"); g.state() != before {
		t.Errorf("uninstalling said %q, and left:\n%s\nin place of:\n%s", said, g.state(), before)
	}
	if !h.kid.hasInternet() || !h.kid.resolves(routerLAN4, "news.example") {
		t.Error("the device has no internet after the uninstall")
	}
}
