package privacy_test

import (
	"archive/zip"
	"bytes"
	"encoding/base64"
	"encoding/csv"
	"fmt"
	"io/fs"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"porchlight/server/internal/agent/sim"
	"porchlight/server/internal/api"
	"porchlight/server/internal/fault"
	"porchlight/server/internal/servertest"
	"porchlight/server/internal/wire"
)

type JSON = servertest.JSON

// livedIn returns a home with something in every area, and some secrets.
func livedIn(t *testing.T, server *servertest.Server) *servertest.Home {
	home := server.NewHome()
	home.NewProfile("Kids, \"the\" 家", servertest.Tablet.MAC)
	home.Change("/v1/adapter/cfg/wifi", JSON{"id": home.Router.ID, "band": "both", "ssid": "Porch", "key": "the-wifi-key"})
	home.Change("/v1/adapter/cfg/datacap", JSON{"id": home.Router.ID, "cap": 1, "day": 9})
	home.StartVPN()
	home.Post("/v1/client/notify", JSON{"token": "push-token-" + home.AccountID, "service": "FIREBASE"}).OK()
	home.Post("/v1/client/notify/cfg", JSON{"topic": "vpn", "enabled": false}).OK()
	report(t, home, wire.UsageEntry{MAC: servertest.Tablet.MAC, Rx: 7_000_000, Tx: 5, Ads: 3, Threats: 1})
	return home
}

func report(t *testing.T, home *servertest.Home, entries ...wire.UsageEntry) {
	total := func() (bytes int64) {
		for _, day := range servertest.As[[]api.UsageRecord](home.Get("/v1/adapter/usage?id=" + home.Router.ID)) {
			bytes += day.Rx
		}
		return bytes
	}
	want := total()
	for _, entry := range entries {
		home.Router.AddUsage(entry)
		want += entry.Rx
	}
	servertest.Eventually(t, "the usage", func() bool { return total() == want })
}

func download(t *testing.T, client *servertest.Client) map[string]string {
	reply := client.Get("/v1/account/export").OK()
	archive, err := zip.NewReader(bytes.NewReader(reply.Body), int64(len(reply.Body)))
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{}
	for _, file := range archive.File {
		content, err := fs.ReadFile(archive, file.Name)
		if err != nil {
			t.Fatal(err)
		}
		files[file.Name] = string(content)
	}
	return files
}

func TestAnExportHoldsEverythingButSecrets(t *testing.T) {
	t.Parallel()
	server := servertest.Start(t)
	home, neighbour := livedIn(t, server), livedIn(t, server)
	second := home.Claim(server.StartRouter())
	files := download(t, home.Client)
	everything := fmt.Sprint(files)

	for _, want := range []string{
		home.Email, home.Router.ID, second.Router.ID, servertest.Laptop.MAC, `"name": "Porch"`, `"day": 9`, `"bedtime"`, `"switched_off"`,
		`,Tablet,"Kids, ""the"" 家",7000000,5,3,1,`,
	} {
		if !strings.Contains(everything, want) {
			t.Errorf("the export lacks %s", want)
		}
	}
	privateKey := base64.StdEncoding.EncodeToString([]byte(strings.Repeat("a", 32)))
	for _, secret := range []string{"the-wifi-key", privateKey, "push-token", "argon2", "sealed:", neighbour.Email, neighbour.Router.ID} {
		if strings.Contains(everything, secret) {
			t.Errorf("the export holds %s", secret)
		}
	}

	for range 9 {
		home.Get("/v1/account/export").OK()
	}
	home.Get("/v1/account/export").Fails(http.StatusTooManyRequests, fault.TooManyAttempts)
}

func TestAnExportListsEveryHourAndRunsNoFormula(t *testing.T) {
	t.Parallel()
	server := servertest.Start(t)
	names := []string{"=1+1", "@SUM(A1)", "x;=1+1", "-2"}
	var entries []wire.UsageEntry
	home := server.NewHome(func(config *sim.Config) {
		for i, name := range names {
			mac := fmt.Sprintf("02:00:00:00:01:%02x", i)
			config.Devices = append(config.Devices, sim.Device{MAC: mac, Hostname: name})
			for hour := range 1300 {
				entries = append(entries, wire.UsageEntry{MAC: mac, At: server.Now().Add(-time.Duration(hour) * time.Hour).Unix(), Rx: 1})
			}
		}
	})
	home.Device(entries[0].MAC)
	home.SetOnline(false)
	for _, entry := range entries {
		home.Router.AddUsage(entry)
	}
	home.SetOnline(true)
	servertest.Eventually(t, "the usage", func() bool {
		var rows int64
		return server.DB.Read(t.Context()).Table("usage_hours").Count(&rows).Error == nil && rows == 5200
	})
	rows, err := csv.NewReader(strings.NewReader(download(t, home.Client)["router-1/usage-hourly.csv"])).ReadAll()
	if err != nil || len(rows) != 5201 {
		t.Fatalf("%d rows (%v), want a header and 5200", len(rows), err)
	}
	for _, row := range rows[1:] {
		if !slices.Contains([]string{"'=1+1", "'@SUM(A1)", "x,=1+1", "'-2"}, row[1]) {
			t.Fatalf("a device is written as %q", row[1])
		}
	}
}

// traces returns the tables that mention some text. The queue's jobs and the limits' counters expire.
func traces(t *testing.T, server *servertest.Server, texts ...string) (found []string) {
	db := server.DB.Read(t.Context())
	tables, err := db.Migrator().GetTables()
	if err != nil {
		t.Fatal(err)
	}
	for _, table := range tables {
		var rows []map[string]any
		if err := db.Table(table).Find(&rows).Error; err != nil {
			t.Fatal(err)
		}
		content := fmt.Sprint(rows)
		if table != "attempts" && table != "river_job" && slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(content, text) }) {
			found = append(found, table)
		}
	}
	return found
}

func TestARemovedRouterLeavesNothingAndCanBeClaimedAgain(t *testing.T) {
	t.Parallel()
	server := servertest.Start(t)
	home := livedIn(t, server)
	kept := home.Claim(server.StartRouter())
	device := home.Device(servertest.Tablet.MAC)
	home.Change("/v1/device/setting", JSON{"id": device.ID, "service": "internet-pause", "setting": -1})
	if before := traces(t, server, device.ID); !slices.Contains(before, "usage_hours") {
		t.Fatalf("before the removal, the device is in %v", before)
	}

	home.Post("/v1/adapter/remove", JSON{"id": home.Router.ID}).OK()
	if left := traces(t, server, device.ID, device.Profile); len(left) > 0 {
		t.Errorf("the router's data is still in %v", left)
	}
	if listed := servertest.As[[]api.Adapter](home.Get("/v2/adapter/list")); len(listed) != 1 || listed[0].ID != kept.Router.ID {
		t.Errorf("the account lists %d routers", len(listed))
	}
	servertest.Eventually(t, "the router to drop its rules and show a code", func() bool {
		return !home.Router.Blocked(device.MAC) && home.Router.Agent.ActivationCode() != ""
	})
	home.Router.ID = home.Router.Agent.RouterID()
	next := server.Owner().Claim(home.Router)
	if days := servertest.As[[]api.UsageRecord](next.Get("/v1/adapter/usage?id=" + next.Router.ID)); len(days) > 0 {
		t.Errorf("the next owner sees the usage %+v", days)
	}
}

func TestADeletedAccountLeavesNothing(t *testing.T) {
	t.Parallel()
	server := servertest.Start(t)
	home, neighbour := livedIn(t, server), livedIn(t, server)
	marks := []string{home.AccountID, home.Email, home.Device(servertest.Tablet.MAC).ID}
	home.Post("/v1/auth/newcustomer", JSON{"email": home.Email}).OK()
	server.Mailbox.Next(home.Email)

	home.Post("/v1/account/delete", JSON{}).Invalid("pwd", "required")
	home.Post("/v1/account/delete", JSON{"pwd": "a wrong password"}).Fails(http.StatusUnprocessableEntity, fault.WrongPassword)
	if before := traces(t, server, marks...); len(before) < 8 {
		t.Fatalf("after refused deletions, the account is only in %v", before)
	}

	home.Post("/v1/account/delete", JSON{"pwd": servertest.Password}).OK()
	if left := traces(t, server, marks...); len(left) > 0 {
		t.Errorf("the account is still in %v", left)
	}
	home.Get("/v2/adapter/list").Fails(http.StatusUnauthorized, fault.SessionEnded)
	if subject := server.Mailbox.Next(home.Email).Subject; !strings.Contains(subject, "deleted") {
		t.Errorf("the last mail is %q", subject)
	}
	if len(neighbour.Devices()) != 2 {
		t.Error("the neighbour lost devices")
	}
}
