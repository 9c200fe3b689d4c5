package demo_test

import (
	"encoding/json"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"porchlight/server/internal/demo"
	"porchlight/server/internal/node"
	"porchlight/server/internal/store"
)

func TestDemoKeepsItsDataAcrossRestarts(t *testing.T) {
	config := node.Config{Listen: "127.0.0.1:0", Storage: node.Storage{Data: t.TempDir()}, Log: slog.DiscardHandler}
	run := func() (routers []store.Router) {
		running, err := demo.Start(t.Context(), config, "1.0.0")
		if err != nil {
			t.Fatal(err)
		}
		defer running.Close()
		var written demo.Facts
		text, _ := os.ReadFile(filepath.Join(config.Data, "demo.json"))
		if err := json.Unmarshal(text, &written); err != nil || written != running.Facts || len(written.ActivationCode) != 5 {
			t.Fatalf("demo.json holds %s (%v)", text, err)
		}
		if err := running.Node.DB.Read(t.Context()).Where("node_id <> ''").Order("id").Find(&routers).Error; err != nil || len(routers) != 3 {
			t.Fatalf("%d routers are online (%v)", len(routers), err)
		}
		return routers
	}
	first, second := run(), run()
	for i := range first {
		if first[i].ID != second[i].ID || first[i].Claimed != second[i].Claimed {
			t.Errorf("the router %q came back as another", first[i].Name)
		}
	}
}

func TestDemoStaysAwayFromRealServers(t *testing.T) {
	config := node.Config{Listen: ":0", Storage: node.Storage{Data: t.TempDir()}, Log: slog.DiscardHandler}
	if _, err := demo.Start(t.Context(), config, "1.0.0"); err == nil || !strings.Contains(err.Error(), "loopback") {
		t.Errorf("on every address, it answered %v", err)
	}

	config.Listen = "127.0.0.1:0"
	production, err := node.Open(t.Context(), config)
	if err != nil {
		t.Fatal(err)
	}
	defer production.Close()
	if _, err := production.Accounts.Create(t.Context(), "customer@example.com", "a real password", false); err != nil {
		t.Fatal(err)
	}
	if _, err := demo.Start(t.Context(), config, "1.0.0"); err == nil || !strings.Contains(err.Error(), "real server's data") {
		t.Errorf("on a real server's data, it answered %v", err)
	}
}
