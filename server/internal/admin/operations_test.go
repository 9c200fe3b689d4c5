package admin_test

import (
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"testing"

	"porchlight/server/internal/api"
	"porchlight/server/internal/logging"
	"porchlight/server/internal/notify"
	"porchlight/server/internal/servertest"
	"porchlight/server/internal/store"
)

func levels(api, http, database string, minutes float64) JSON {
	return JSON{"api": api, "uvicorn": http, "database": database, "timeout": minutes}
}

func TestLogLevelsReachEveryNodeAndRevert(t *testing.T) {
	d := newDesk(t)
	// Another node is the same database and bus, with a log of its own.
	other := *d.Admin
	other.Logs = logging.New(slog.DiscardHandler, slog.LevelWarn)
	stopped := make(chan struct{})
	go func() { other.FollowLogLevels(t.Context()); close(stopped) }()
	t.Cleanup(func() { <-stopped })
	await := func(logs logging.Logs, want string) {
		t.Helper()
		servertest.Eventually(t, "the levels "+want, func() bool {
			return fmt.Sprint(logs.API.Level.Level(), logs.HTTP.Level.Level(), logs.Database.Level.Level()) == want
		})
	}

	d.post("loglevels", levels("error", " DEBUG", "warning", 60)).OK()
	await(other.Logs, "ERROR DEBUG WARN")
	d.staff.Get("/healthz").OK()
	servertest.Eventually(t, "a logged request", func() bool { return strings.Contains(d.Log(), "route=/healthz") })

	d.post("loglevels", levels("loud", "info", "info", 5)).Invalid("api", "debug, info, warn or error")
	d.post("loglevels", levels("info", "info", "info", -1)).Invalid("timeout", "from 0")
	await(other.Logs, "ERROR DEBUG WARN")

	d.post("loglevels", levels("debug", "debug", "error", 0.005)).OK()
	await(d.Logs, "INFO INFO INFO")
	await(other.Logs, "WARN WARN WARN")
}

func TestLogLevelsSurviveARestart(t *testing.T) {
	d := newDesk(t)
	d.post("loglevels", levels("debug", "info", "info", 0)).OK()
	d.Restart()
	servertest.Eventually(t, "the stored level", func() bool { return d.Logs.API.Level.Level() == slog.LevelDebug })
}

func TestAuditSearchPagesAndTakesTextLiterally(t *testing.T) {
	d := newDesk(t)
	for i := range 60 {
		d.post("codereport", JSON{"start": fmt.Sprintf("%d-01-01", 1900+i), "end": "2025-01-01"}).OK()
	}
	first := d.audit("q=REPORT")
	second := d.audit("q=REPORT&before=" + first.Next)
	if len(first.Entries) != 50 || len(second.Entries) != 10 || second.Next != "" || !strings.HasPrefix(second.Entries[0].Detail, "1909") {
		t.Errorf("the pages have %d and %d entries", len(first.Entries), len(second.Entries))
	}
	for query, want := range map[string]int{"q=1959+report": 1, "q=%25": 0, "q=195_": 0} {
		if got := len(d.audit(query).Entries); got != want {
			t.Errorf("%s finds %d, want %d", query, got, want)
		}
	}
}

func TestCodes(t *testing.T) {
	d := newDesk(t)
	add := func(lines ...string) api.Intake {
		return servertest.As[api.Intake](d.post("addthirdpartycodes", JSON{"type": "vpn-1-year", "codes": lines}))
	}
	add("OLD-1")
	intake := add("code\r", "NEW-1, NEW-2\r", "", "NEW-1", "OLD-1", "two words")
	if intake.Added != 2 || intake.Skipped != 2 || intake.Invalid != 1 || !slices.Contains(intake.LeftOut, api.LeftOut{Value: "OLD-1", Reason: "Was added before"}) {
		t.Errorf("the intake is %+v", intake)
	}
	d.post("addredemptioncodes", JSON{"type": "premium-1-year", "quantity": 0}).Invalid("quantity", "Create 1 to")
	created := servertest.As[api.CreatedCodes](d.post("addredemptioncodes", JSON{"type": "premium-1-year", "quantity": 4})).Codes
	if log := string(d.staff.Get("/v1/admin/audit").Body); len(created) != 4 || strings.Contains(log, created[0]) || strings.Contains(log, "NEW-1") {
		t.Errorf("created %v, and logged %s", created, log)
	}

	const lastSecondOfJanuary = 1738367999
	if err := d.DB.Exec(t.Context(), "UPDATE redemption_codes SET consumed = ?", lastSecondOfJanuary); err != nil {
		t.Fatal(err)
	}
	for start, consumed := range map[string]int64{"2025-01-31": 4, "2025-02-01": 0} {
		report := servertest.As[[]api.CodeCount](d.post("codereport", JSON{"start": start, "end": "2025-02-01"}))
		if want := []api.CodeCount{{Type: "vpn-1-year", Remaining: 3}, {Type: "premium-1-year", Consumed: consumed}}; !slices.Equal(report, want) {
			t.Errorf("from %s, the report is %+v", start, report)
		}
	}
	d.post("codereport", JSON{"start": "2025-02-30", "end": "2025-03-01"}).Invalid("start", "Enter a date")
}

func TestARefusedMACFlagChangesNothing(t *testing.T) {
	d := newDesk(t)
	d.post("macflags", JSON{"mac": "A40B.CD00.1EFF", "return_count": 2}).OK()
	d.post("macflags", JSON{"mac": "a4:0b:cd:00:1e:ff", "return_count": 3, "brand": strings.Repeat("x", 16)}).Invalid("brand", "1 to 15")
	d.post("macflags", JSON{"mac": "a4:0b"}).Invalid("mac", "Enter a MAC address")
	if flags := servertest.As[api.MACFlags](d.post("macflags", JSON{"mac": "a4-0b-cd-00-1e-ff"})); flags.ReturnCount != 2 {
		t.Errorf("the flags are %+v", flags)
	}
}

func TestAccountMessage(t *testing.T) {
	d := newDesk(t)
	owner := d.Owner()
	d.post("messageaccounts", JSON{"string_name": "free text"}).Invalid("string_name", "maintenance_planned")
	for _, name := range []string{"maintenance_planned", ""} {
		d.post("messageaccounts", JSON{"string_name": name}).OK()
		if message := servertest.As[api.AccountMessage](owner.Get("/v2/account/message")); string(message.Name) != name {
			t.Errorf("the owner sees %+v, want %q", message, name)
		}
	}
}

func TestOverview(t *testing.T) {
	d := newDesk(t)
	d.subscribe(d.NewHome())
	d.NewHome()
	away := d.NewHome()
	away.SetOnline(false)
	d.StartRouter()
	if err := d.DB.Write(t.Context(), func(tx *store.Tx) error { return d.Mail.Send(tx, notify.Mail{To: "no address"}) }); err != nil {
		t.Fatal(err)
	}

	var fleet api.Overview
	servertest.Eventually(t, "the failed job", func() bool {
		fleet = servertest.As[api.Overview](d.staff.Get("/v1/admin/overview"))
		return len(fleet.FailedJobs) > 0
	})
	if job := fleet.FailedJobs[0]; job.Kind != "mail" || job.Retrying || job.Error == "" {
		t.Errorf("the failed job is %+v", job)
	}
	if fleet.Accounts != 3 || fleet.Online != 2 || fleet.Offline != 1 || fleet.Unclaimed != 1 ||
		!slices.Equal(fleet.Versions, []api.Tally{{Name: away.Adapter().Firmware.Images.OS.Version, Count: 3}}) ||
		!slices.Equal(fleet.Plans, []api.Tally{{Count: 2}, {Name: "Privacy Premium", Count: 1}}) {
		t.Errorf("the overview is %+v", fleet)
	}
}
