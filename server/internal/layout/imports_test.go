// Package layout holds the tests of the repository's shape.
package layout

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const (
	root     = "../../.."
	internal = "porchlight/server/internal/"
)

// A package may import those of its own layer and of the layers before it.
var layers = []struct {
	name     string
	packages []string
}{
	{"both ends", []string{"wire", "schedule", "vpnconf", "blocklist"}},
	{"base", []string{"fault", "validate", "zones", "oui", "plan", "secret", "logging", "store", "settings", "limit", "jobs", "hub", "notify", "web", "metrics", "backup"}},
	{"areas", []string{"account", "routers", "family", "protection", "usage", "alerts", "billing", "admin", "privacy", "lists", "releases"}},
	{"HTTP", []string{"api"}},
	{"assembly", []string{"node"}},
	{"whole system", []string{"demo", "servertest", "stripefake", "lab"}},
}

// Libraries that only some packages may import.
var confined = []struct {
	library, reason string
	to              []string
}{
	{"github.com/labstack/echo", "the areas' rules must not depend on HTTP", []string{"api"}},
	{"github.com/danielgtaylor/huma", "the areas' rules must not depend on HTTP", []string{"api"}},
	{"github.com/riverqueue", "its SQLite driver is young, and must stay replaceable", []string{"jobs"}},
	{"github.com/nats-io/nats-server", "one node and many must run the same code", []string{"hub"}},
	{"github.com/stripe/stripe-go", "no ordinary request may wait on Stripe", []string{"billing", "stripefake"}},
}

func layerOf(name string) int {
	for i, layer := range layers {
		if slices.Contains(layer.packages, name) {
			return i
		}
	}
	return -1
}

// topOf returns "agent" for internal/agent/dns, and nothing for a package outside internal/.
func topOf(path string) string {
	rest, inside := strings.CutPrefix(path, internal)
	if !inside {
		return ""
	}
	top, _, _ := strings.Cut(rest, "/")
	return top
}

func goImports(t *testing.T) map[string][]string {
	t.Helper()
	list := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./server/...")
	list.Dir, list.Stderr = root, os.Stderr
	output, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	imports := map[string][]string{}
	for line := range strings.Lines(string(output)) {
		if fields := strings.Fields(line); len(fields) > 1 {
			imports[fields[0]] = fields[1:]
		}
	}
	if len(imports[internal+"api"]) == 0 {
		t.Fatal("go list did not describe the project")
	}
	return imports
}

func TestGoImportsPointOneWay(t *testing.T) {
	for path, imports := range goImports(t) {
		from := topOf(path)
		isAgent := from == "agent" || path == "porchlight/server/cmd/porchlight-agent"
		if from != "" && !isAgent && layerOf(from) < 0 {
			t.Errorf("%s is in no layer: add it to this test and to docs/architecture.md", path)
			continue
		}
		for _, imported := range imports {
			to := topOf(imported)
			switch {
			case to == "":
				checkLibrary(t, path, imported)
			case isAgent && to != "agent" && layerOf(to) != 0:
				t.Errorf("%s imports %s: the agent must fit a router, so it links no server package", path, imported)
			case isAgent || from == "":
			case to == "agent" && layerOf(from) < len(layers)-1:
				t.Errorf("%s imports %s: the server knows routers by the protocol alone", path, imported)
			case layerOf(to) > layerOf(from):
				t.Errorf("%s (%s) imports %s (%s): imports point one way", path, layers[layerOf(from)].name, imported, layers[layerOf(to)].name)
			}
		}
	}
}

func checkLibrary(t *testing.T, path, imported string) {
	t.Helper()
	for _, rule := range confined {
		if strings.HasPrefix(imported, rule.library) && !slices.Contains(rule.to, topOf(path)) {
			t.Errorf("%s imports %s: %s", path, imported, rule.reason)
		}
	}
}

var importPattern = regexp.MustCompile(`(?:from |import |import\(|require\()"([^"]+)"`)

func TestFrontEndsShareOnlyThroughShared(t *testing.T) {
	for _, part := range []string{"mobile", "web-admin", "shared/src"} {
		dir, files := filepath.Join(root, part), 0
		err := filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
			if err == nil && entry.Name() == "node_modules" {
				return fs.SkipDir
			}
			if err != nil || !strings.HasPrefix(filepath.Ext(path), ".ts") || strings.Contains(path, ".test.") {
				return err
			}
			files++
			source, err := os.ReadFile(path)
			for _, match := range importPattern.FindAllStringSubmatch(string(source), -1) {
				target := match[1]
				leaves := strings.HasPrefix(target, ".") && !strings.HasPrefix(filepath.Join(filepath.Dir(path), target), dir)
				if leaves && filepath.Base(target) != "app.json" || target == "@porchlight/web-admin" {
					t.Errorf("%s imports %s: the front ends share code through @porchlight/shared alone", path, target)
				}
			}
			return err
		})
		if err != nil || files == 0 {
			t.Fatalf("read %d files of %s: %v", files, part, err)
		}
	}
}
