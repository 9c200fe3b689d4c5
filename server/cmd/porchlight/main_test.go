package main

import (
	"os"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
)

func TestTheManualHasEveryCommandAndSetting(t *testing.T) {
	manual, err := os.ReadFile("../../../docs/configuration.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, command := range kong.Must(&commandLine{}).Model.Children {
		if !strings.Contains(string(manual), "| `"+command.Name) {
			t.Errorf("the command %s is not in docs/configuration.md", command.Name)
		}
		for _, flag := range command.Flags {
			if command.Name == "serve" && !flag.Hidden && !strings.Contains(string(manual), "`--"+flag.Name+"`") {
				t.Errorf("--%s is not in docs/configuration.md", flag.Name)
			}
		}
	}
}
