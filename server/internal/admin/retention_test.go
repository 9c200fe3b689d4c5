package admin_test

import (
	"testing"
	"time"

	"porchlight/server/internal/servertest"
)

func TestAuditLogIsKeptTwoYears(t *testing.T) {
	server := servertest.Start(t)
	server.NewAdmin().Post("/v1/admin/lookupaccount", JSON{"lookup_string": server.Owner().Email}).OK()
	for _, step := range []struct{ days, entries int64 }{{729, 1}, {3, 0}} {
		server.Advance(time.Duration(step.days) * 24 * time.Hour)
		if err := server.Admin.Prune(t.Context()); err != nil {
			t.Fatal(err)
		}
		var entries int64
		if err := server.DB.Read(t.Context()).Table("audit_entries").Count(&entries).Error; err != nil || entries != step.entries {
			t.Fatalf("%d entries are kept, want %d (%v)", entries, step.entries, err)
		}
	}
}
