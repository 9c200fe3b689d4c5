package releases_test

import (
	"crypto/ed25519"
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"porchlight/server/internal/releases"
	"porchlight/server/internal/servertest"
	"porchlight/server/internal/wire"
)

var operatorKey = ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))

func sign(key ed25519.PrivateKey, version, channel, program string) (releases.Signed, []byte) {
	return releases.Sign(wire.Release{
		Version: version, Channel: channel, Arch: runtime.GOARCH,
		Size: int64(len(program)), SHA256: fmt.Sprintf("%x", sha256.Sum256([]byte(program))),
	}, key), []byte(program)
}

func publish(t *testing.T, server *servertest.Server, version, channel, program string) {
	t.Helper()
	signed, content := sign(operatorKey, version, channel, program)
	if err := server.Releases.Publish(t.Context(), signed, content); err != nil {
		t.Fatal(err)
	}
}

func expectError(t *testing.T, err error, cause string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), cause) {
		t.Errorf("got %v, want an error about %q", err, cause)
	}
}

func TestEachChannelGetsItsNewest(t *testing.T) {
	server := servertest.Start(t)
	expect := func(stable, beta string) {
		t.Helper()
		for channel, want := range map[string]string{wire.ChannelStable: stable, wire.ChannelBeta: beta} {
			if got, err := server.Releases.Newest(t.Context(), channel, runtime.GOARCH); err != nil || got.Version != want {
				t.Errorf("%s gets %+v, want %s: %v", channel, got, want, err)
			}
		}
	}
	publish(t, server, "1.10.0", wire.ChannelStable, "ten")
	publish(t, server, "1.9.0", wire.ChannelStable, "nine")
	publish(t, server, "1.10.0-beta.1", wire.ChannelBeta, "early")
	expect("1.10.0", "1.10.0")
	publish(t, server, "1.11.0", wire.ChannelBeta, "eleven")
	expect("1.10.0", "1.11.0")
	publish(t, server, "1.11.0", wire.ChannelStable, "eleven")
	expect("1.11.0", "1.11.0")
	publish(t, server, "1.12.0", wire.ChannelStable, "twelve")
	if err := server.Releases.Withdraw(t.Context(), "1.12.0"); err != nil {
		t.Fatal(err)
	}
	expect("1.11.0", "1.11.0")
	expectError(t, server.Releases.Withdraw(t.Context(), "1.9.0"), "not published")
	if other, err := server.Releases.Newest(t.Context(), wire.ChannelStable, "mips"); other != nil || err != nil {
		t.Errorf("another processor gets %+v: %v", other, err)
	}
}

func TestAnOperatorsMistakesAreRefused(t *testing.T) {
	server := servertest.Start(t)
	try := func(signed releases.Signed, program []byte) error {
		return server.Releases.Publish(t.Context(), signed, program)
	}
	publish(t, server, "1.0.0", wire.ChannelStable, "one")
	_, otherKey, _ := ed25519.GenerateKey(nil)
	expectError(t, try(sign(otherKey, "2.0.0", wire.ChannelStable, "two")), "another key")
	expectError(t, try(sign(operatorKey, "1.0.0", wire.ChannelStable, "rebuilt")), "higher version")
	signed, program := sign(operatorKey, "2.0.0", wire.ChannelBeta, "two")
	expectError(t, try(signed, []byte("stripped")), "changed since")
	signed.Channel = wire.ChannelStable
	expectError(t, try(signed, program), "edited")

	_, err := releases.Describe([]byte("#!/bin/sh"), "1.0.0", wire.ChannelStable)
	expectError(t, err, "not a porchlight-agent")
	_, err = releases.Describe(nil, "1.0", wire.ChannelStable)
	expectError(t, err, "look like 1.4.0")

	file := filepath.Join(t.TempDir(), "key")
	public, _ := releases.CreateKey(file)
	_, err = releases.CreateKey(file)
	expectError(t, err, "exists already")
	if key, err := releases.ReadKey(file); err != nil || releases.Sign(wire.Release{}, key).Key != public.String() {
		t.Errorf("the first key is lost: %v", err)
	}
}

// OpenWrt runs the script with BusyBox, and has no curl.
func TestTheInstallScriptUnderBusyBox(t *testing.T) {
	server, tools := servertest.Start(t), t.TempDir()
	busybox, err := exec.LookPath("busybox")
	if err != nil {
		t.Fatal(err)
	}
	for tool := range strings.FieldsSeq("sh uname mktemp rm wget sha256sum cut chmod") {
		if err := os.Symlink(busybox, filepath.Join(tools, tool)); err != nil {
			t.Fatal(err)
		}
	}
	run := func(edit func(string) string) string {
		shell := exec.Command(filepath.Join(tools, "sh"), "-s", "--", "--enrolment-key", "it's a key")
		shell.Env = []string{"PATH=" + tools, "TMPDIR=" + t.TempDir()}
		shell.Stdin = strings.NewReader(edit(string(server.Visitor().Get(releases.InstallerPath).OK().Body)))
		output, _ := shell.CombinedOutput()
		return string(output)
	}
	const program = "#!/bin/sh\nprintf '[%s]' \"$@\""
	publish(t, server, "2.0.0", wire.ChannelBeta, program+"#")
	if said := run(strings.Clone); !strings.Contains(said, "no stable release for "+runtime.GOARCH) {
		t.Errorf("with no release, it said %q", said)
	}

	publish(t, server, "1.0.0", wire.ChannelStable, program)
	signed, _ := sign(operatorKey, "1.0.0", wire.ChannelStable, program)
	if said, want := run(strings.Clone), fmt.Sprintf("[install][--server][%s][--release-key][%s][--enrolment-key][it's a key]", server.URL, signed.Key); said != want {
		t.Errorf("it said %q, want %q", said, want)
	}
	beta, _ := sign(operatorKey, "2.0.0", wire.ChannelBeta, program+"#")
	if said := run(strings.NewReplacer("'$checksum", "'"+beta.SHA256).Replace); !strings.Contains(said, "damaged") {
		t.Errorf("given another file, it said %q", said)
	}
}
