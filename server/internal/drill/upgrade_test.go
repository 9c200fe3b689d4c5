//go:build drill

package drill

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"porchlight/server/internal/agent"
	"porchlight/server/internal/agent/sim"
	"porchlight/server/internal/api"
	"porchlight/server/internal/billing"
	"porchlight/server/internal/demo"
	"porchlight/server/internal/node"
	"porchlight/server/internal/store"
)

// Each release leaves a folder here, which is never edited again.
const releasesDir = "../../testdata/released"

var record = flag.String("record", "", "write the fixtures of this version, from the demo")

// keepsake is what a release showed of the data in its backup.
type keepsake struct {
	Now       time.Time        `json:"now"`
	Owner     demo.Credentials `json:"owner"`
	Token     string           `json:"token"`
	RouterID  string           `json:"router_id"`
	PausedMAC string           `json:"paused_mac"`
	Rows      map[string]int   `json:"rows"`
	Replies   map[string]any   `json:"replies"`
}

func TestReleasedDataOpensWhole(t *testing.T) {
	t.Parallel()
	if *record != "" {
		for _, engine := range engines {
			recordRelease(engine.open(t), filepath.Join(releasesDir, *record, engine.name))
		}
	}
	releases := must(os.ReadDir(releasesDir))
	if len(releases) == 0 {
		t.Fatal("no release has left fixtures")
	}
	for _, release := range releases {
		for _, engine := range engines {
			t.Run(release.Name()+"/"+engine.name, func(t *testing.T) {
				openRelease(engine.open(t), filepath.Join(releasesDir, release.Name(), engine.name))
			})
		}
	}
}

func openRelease(in *installation, dir string) {
	t := in.t
	var kept keepsake
	check(t, json.Unmarshal(must(os.ReadFile(filepath.Join(dir, "expected.json"))), &kept))
	in.storage.SecretKey = ""
	in.mustRun("restore", filepath.Join(dir, "backup.tar.gz"))
	tables := in.contents()
	for table, rows := range kept.Rows {
		if len(tables[table]) < rows {
			t.Errorf("%s had %d rows and has %d", table, rows, len(tables[table]))
		}
	}

	address, now := freeAddress(), clockFrom(kept.Now)
	router := sim.New(sim.Config{Now: now})
	stateDir := t.TempDir()
	check(t, os.CopyFS(stateDir, os.DirFS(filepath.Join(dir, "agent"))))
	running := must(agent.New(agent.Config{
		ServerURL: "http://" + address, StateDir: stateDir, System: router, Now: now, Log: slog.New(slog.DiscardHandler),
	}))
	router.SetOffline(true)
	ctx, stopAgent := context.WithCancel(t.Context())
	var run sync.WaitGroup
	run.Go(func() { _ = running.Run(ctx) })
	defer func() { stopAgent(); run.Wait() }()
	eventually(t, "the saved pause to hold with no server", func() bool { return router.Blocked(kept.PausedMAC) })

	started := must(node.Start(t.Context(), node.Config{Storage: in.storage, Listen: address, Now: now, Log: slog.DiscardHandler}))
	defer func() { httpClient.CloseIdleConnections(); check(t, started.Close()) }()
	owner := client{t: t, address: address, token: kept.Token}
	for path, want := range kept.Replies {
		if difference := missingFrom(decode[any](t, owner.get(path)), want); difference != "" {
			t.Errorf("%s: %s", path, difference)
		}
	}
	decode[api.SignIn](t, owner.post("/v1/auth/login", JSON{"id": kept.Owner.Email, "pwd": kept.Owner.Password}))

	router.SetOffline(false)
	eventually(t, "the router to be known by its old key", func() bool { return running.Connected() && running.RouterID() == kept.RouterID })
}

func clockFrom(start time.Time) func() time.Time {
	offset := time.Until(start)
	return func() time.Time { return time.Now().Add(offset) }
}

// missingFrom names the first value of want that got lacks. A later release may add fields.
func missingFrom(got, want any) string {
	switch want := want.(type) {
	case map[string]any:
		fields, _ := got.(map[string]any)
		for name, value := range want {
			if difference := missingFrom(fields[name], value); difference != "" {
				return "." + name + difference
			}
		}
	case []any:
		items, _ := got.([]any)
		if len(items) != len(want) {
			return fmt.Sprintf(" has %d items, and had %d", len(items), len(want))
		}
		for i := range want {
			if difference := missingFrom(items[i], want[i]); difference != "" {
				return fmt.Sprintf("[%d]%s", i, difference)
			}
		}
	default:
		if got != want {
			return fmt.Sprintf(" is %v, and was %v", got, want)
		}
	}
	return ""
}

func recordRelease(in *installation, dir string) {
	t := in.t
	// A Wednesday afternoon in the demo's home, far from any bedtime or midnight.
	kept := keepsake{Now: time.Date(2026, 12, 16, 19, 5, 0, 0, time.UTC), Rows: map[string]int{}, Replies: map[string]any{}}
	config := node.Config{Storage: in.storage, Listen: freeAddress(), Now: clockFrom(kept.Now), Log: slog.DiscardHandler}
	running := must(demo.Start(t.Context(), config, *record))
	owner := client{t: t, address: config.Listen, token: running.Facts.AppKey}
	kept.Owner = running.Facts.Owner
	owner.token = decode[api.SignIn](t, owner.post("/v1/auth/login", JSON{"id": kept.Owner.Email, "pwd": kept.Owner.Password})).Token
	kept.Token, kept.RouterID = owner.token, decode[[]api.Adapter](t, owner.get("/v2/adapter/list"))[0].ID
	device := decode[[]api.Device](t, owner.get("/v1/device/list?id="+kept.RouterID))[0]
	kept.PausedMAC = device.MAC
	h := &home{token: kept.Token, deviceID: device.ID}
	s := &server{installation: in, address: config.Listen}
	s.settle(h, s.pause(h, -1))
	check(t, running.Node.DB.Write(t.Context(), func(tx *store.Tx) error {
		must(running.Node.Billing.CreateRedemptionCodes(tx, billing.PremiumCode, 2))
		must(running.Node.Billing.AddStock(tx, billing.VPNCode, []string{"FIXTURE-CODE"}))
		// Two days of hours show the format as well as sixty.
		return tx.Exec("DELETE FROM usage_hours WHERE slot < ?", kept.Now.Add(-48*time.Hour).Unix()).Error
	}))
	httpClient.CloseIdleConnections()
	check(t, running.Close())

	check(t, os.CopyFS(filepath.Join(dir, "agent"), os.DirFS(filepath.Join(in.storage.Data, "routers", "owner"))))
	in.mustRun("backup", filepath.Join(dir, "backup.tar.gz"))
	for table, rows := range in.contents() {
		kept.Rows[table] = len(rows)
	}
	// Read with the routers away, as the test will.
	again := must(node.Start(t.Context(), config))
	defer func() { httpClient.CloseIdleConnections(); check(t, again.Close()) }()
	for _, path := range []string{
		"/v2/adapter/list?id=", "/v1/device/list?id=", "/v1/profile/list?id=",
		"/v1/adapter/usage?span=30&id=", "/v1/adapter/usage?span=1&id=", "/v1/adapter/usage/devices?span=30&id=",
	} {
		kept.Replies[path+kept.RouterID] = decode[any](t, owner.get(path+kept.RouterID))
	}
	check(t, os.WriteFile(filepath.Join(dir, "expected.json"), must(json.Marshal(kept)), 0o644))
}
