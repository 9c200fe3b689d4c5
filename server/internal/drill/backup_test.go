//go:build drill

package drill

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"porchlight/server/internal/api"
	"porchlight/server/internal/node"
)

func (in *installation) run(args ...string) (string, error) {
	output, err := in.command(args...).CombinedOutput()
	return string(output), err
}

func (in *installation) mustRun(args ...string) {
	in.t.Helper()
	if output, err := in.run(args...); err != nil {
		in.t.Fatalf("%v: %v\n%s", args, err, output)
	}
}

// contents returns every row of every table, but for those that a running node rewrites by itself.
func (in *installation) contents() map[string][]string {
	tables := map[string][]string{}
	in.open(func(n *node.Node) {
		db := n.DB.Read(in.t.Context())
		for _, table := range must(db.Migrator().GetTables()) {
			if table == "nodes" || strings.HasPrefix(table, "river_") || strings.HasPrefix(table, "sqlite_") {
				continue
			}
			var rows []map[string]any
			check(in.t, db.Table(table).Find(&rows).Error)
			tables[table] = []string{}
			for _, row := range rows {
				tables[table] = append(tables[table], fmt.Sprint(row))
			}
			slices.Sort(tables[table])
		}
	})
	return tables
}

// emptyTwin is a new, empty installation on the same engine, which does not know the secret key.
func (in *installation) emptyTwin() *installation {
	twin := &installation{t: in.t, storage: node.Storage{Data: filepath.Join(in.t.TempDir(), "new")}, postgres: in.postgres}
	if in.postgres != nil {
		in.open(func(n *node.Node) { check(in.t, n.DB.Exec(in.t.Context(), "CREATE DATABASE twin")) })
		twin.storage.DatabaseURL = in.postgres.url("twin")
	}
	return twin
}

func TestBackupAndRestore(t *testing.T) {
	t.Parallel()
	onEachEngine(t, func(t *testing.T, in *installation) {
		homes := in.seed(2)
		h, s := homes[0], in.startServer()
		connect(t, homes[:1], busyUsage, s)
		s.awaitOnline(h)
		s.settle(h, s.pause(h, -1))
		eventually(t, "some usage", func() bool { return h.acknowledged.Load() > 0 })
		s.usageIsExact(h)

		file := filepath.Join(t.TempDir(), "backup.tar.gz")
		in.mustRun("backup", file)
		saved := in.contents()
		// The router now knows of a revision that the backup does not.
		s.settle(h, s.pause(h, 0))
		s.kill()

		twin := in.emptyTwin()
		whole := must(os.ReadFile(file))
		check(t, os.WriteFile(file+".cut", whole[:len(whole)-4], 0o600))
		if output, err := twin.run("restore", file+".cut"); err == nil || !strings.Contains(output, "not a whole") {
			t.Fatalf("a truncated backup gave: %s", output)
		}
		twin.mustRun("restore", file)
		if output, err := twin.run("restore", file); err == nil || !strings.Contains(output, "empty") {
			t.Fatalf("a restore over data gave: %s", output)
		}
		if restored := twin.contents(); !maps.EqualFunc(saved, restored, slices.Equal) || len(saved["usage_days"]) == 0 {
			t.Fatalf("saved\n%v\nand restored\n%v", saved, restored)
		}

		s.installation = twin
		s.start()
		s.awaitOnline(h)
		eventually(t, "the restored pause to reach the router", h.paused.Load)
		if key := s.adapter(h).Settings.WiFi5.Key; key != password {
			t.Errorf("the restored Wi-Fi key is %q", key)
		}
		decode[api.SignIn](t, s.visitor().post("/v1/auth/login", JSON{"id": h.email, "pwd": password}))
		s.pauseWorks(h)
	})
}
