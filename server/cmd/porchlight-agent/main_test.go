package main

import (
	"io"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
)

func TestWhatInstallWritesIsWhatRunReads(t *testing.T) {
	t.Setenv("PORCHLIGHT_ENROLMENT_KEY", `a "key"`)
	parsed, err := parse([]string{"install", "--server=https://p.example", "--lan", "br0, br1", "--lan", "eth2", "--dns-port", "5400"}, io.Discard)
	if err != nil {
		t.Fatal(err)
	}
	installed := parsed.(*installCommand)
	if got := installed.Gateway.LAN; !reflect.DeepEqual(got, []string{"br0", "br1", "eth2"}) || installed.EnrolmentKey != `a "key"` {
		t.Fatalf("got %+v", installed.routerFlags)
	}
	config := filepath.Join(t.TempDir(), "agent.json")
	if err := os.WriteFile(config, configFrom(installed.flags), 0o600); err != nil {
		t.Fatal(err)
	}

	t.Setenv("PORCHLIGHT_ENROLMENT_KEY", "")
	if parsed, err = parse([]string{"--config", config}, io.Discard); err != nil {
		t.Fatal(err)
	}
	if got := parsed.(*runCommand).routerFlags; !reflect.DeepEqual(got, installed.routerFlags) {
		t.Errorf("got %+v, want %+v", got, installed.routerFlags)
	}
}

func TestAMistakeOnTheCommandLineIsNamed(t *testing.T) {
	const valid = "--server http://127.0.0.1:1 --setup-listen 127.0.0.1:0 --system "
	for line, named := range map[string]string{
		"":                                 "--server",
		"instal":                           `"instal"`,
		"--sever x":                        "sever",
		"run br0":                          `"br0"`,
		valid + "bsd":                      `"bsd"`,
		valid + "linux":                    "--lan",
		valid + `linux --lan br0";flush`:   "not the name of a network interface",
		valid + "sim --vpn-fallback-dns x": "IP addresses",
		valid + "sim --server p.example":   "https://",
	} {
		chosen, err := parse(strings.Fields(line), io.Discard)
		if err == nil {
			err = chosen.run(t.Context())
		}
		if err == nil || !strings.Contains(err.Error(), named) {
			t.Errorf("%q: got %v, want it to name %s", line, err, named)
		}
	}
}
