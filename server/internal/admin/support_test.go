package admin_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"porchlight/server/internal/agent/sim"
	"porchlight/server/internal/api"
	"porchlight/server/internal/fault"
	"porchlight/server/internal/plan"
	"porchlight/server/internal/servertest"
	"porchlight/server/internal/store"
	"porchlight/server/internal/wire"
)

type JSON = servertest.JSON

// desk is a server with an admin signed in.
type desk struct {
	*servertest.Server
	staff *servertest.Client
	t     testing.TB
}

func newDesk(t *testing.T) desk {
	t.Parallel()
	server := servertest.Start(t)
	return desk{server, server.NewAdmin(), t}
}

func (d desk) post(name string, body JSON) *servertest.Reply {
	d.t.Helper()
	return d.staff.Post("/v1/admin/"+name, body)
}

func (d desk) lookUp(text string) api.AccountRecord {
	d.t.Helper()
	return servertest.As[api.AccountRecord](d.post("lookupaccount", JSON{"lookup_string": text}))
}

func (d desk) audit(query string) api.AuditPage {
	d.t.Helper()
	return servertest.As[api.AuditPage](d.staff.Get("/v1/admin/audit?" + query))
}

func (d desk) insert(rows ...any) {
	d.t.Helper()
	for _, row := range rows {
		if err := d.DB.Write(d.t.Context(), func(tx *store.Tx) error { return tx.Create(row).Error }); err != nil {
			d.t.Fatal(err)
		}
	}
}

func (d desk) subscribe(home *servertest.Home) {
	d.insert(
		&store.Customer{AccountID: home.AccountID, StripeID: new("cus_Abc123")},
		&store.Price{ID: "price_1", Name: "Privacy Premium", Features: []string{}, Permissions: plan.Permissions},
		&store.Subscription{ID: "sub_1", AccountID: home.AccountID, RouterID: &home.Router.ID, Status: "active", PriceID: "price_1"},
	)
}

func withMAC(mac string) func(*sim.Config) { return func(config *sim.Config) { config.MAC = mac } }

func TestLookUp(t *testing.T) {
	d := newDesk(t)
	d.NewHome()
	home := d.NewHome(withMAC("a4:0b:cd:00:1e:ff"))
	d.subscribe(home)
	for _, text := range []string{
		" " + strings.ToUpper(home.Email) + "\r\n", "Caller <" + home.Email + ">", home.AccountID, strings.ToUpper(home.Router.ID),
		"cus_Abc123", "A4-0B-CD-00-1E-FF", "a40b.cd00.1eff",
	} {
		if found := d.lookUp(text); found.ID != home.AccountID {
			t.Errorf("%q finds %s", text, found.Email)
		}
	}
	found := d.lookUp(home.Email)
	router := found.Adapters[0]
	if !strings.HasSuffix(found.StripeURL, "/customers/cus_Abc123") || router.Subscription.Product != "Privacy Premium" ||
		!router.Online || len(router.Profiles) != 2 || len(router.Devices) != 2 {
		t.Errorf("the record is %+v", found)
	}
	if looks := d.audit("q=look+" + home.AccountID).Entries; len(looks) != 1 {
		t.Errorf("looks in a row made %d entries, want 1", len(looks))
	}

	for _, text := range []string{"nobody@example.com", "%", "cus_unknown", "' OR 1=1 --"} {
		d.post("lookupaccount", JSON{"lookup_string": text}).Fails(http.StatusNotFound, fault.NoSuchAccount)
	}
	d.post("lookupaccount", JSON{"lookup_string": " "}).Invalid("lookup_string", "Enter an email")
	d.post("lookupaccount", JSON{"lookup_string": d.StartRouter().ID}).Fails(http.StatusNotFound, fault.RouterUnclaimed)
}

func TestLookUpOfARouterThatWasSoldOn(t *testing.T) {
	d := newDesk(t)
	const mac = "02:11:22:33:44:55"
	buyer, seller := d.NewHome(withMAC(mac)), d.NewHome(withMAC(mac))
	seller.SetOnline(false)
	if found := d.lookUp(mac); found.Email != buyer.Email || !slices.Equal(found.AlsoMatches, []string{seller.Email}) {
		t.Errorf("found %s, and also %v", found.Email, found.AlsoMatches)
	}
}

func TestStateEdits(t *testing.T) {
	d := newDesk(t)
	home := d.NewHome()
	tablet := home.Device(servertest.Tablet.MAC)
	set := func(id, name string, value any) *servertest.Reply {
		defer home.WaitForSync()
		return d.post("state", JSON{"id": id, "state_name": name, "state": value})
	}

	set(tablet.ID, "internet-pause", -1).OK()
	if !home.Router.Blocked(tablet.MAC) {
		t.Error("the device is not paused")
	}
	set(tablet.ID, "internet-pause", nil).OK()
	devices := d.lookUp(home.Email).Adapters[0].Devices
	state := devices[slices.IndexFunc(devices, func(device api.DeviceRecord) bool { return device.ID == tablet.ID })].States["internet-pause"]
	if home.Router.Blocked(tablet.MAC) || state != [2]any{0.0, 0.0} {
		t.Errorf("after a reset, the state is %v", state)
	}

	set(home.Router.ID, "timezone", "Mars/Olympus").Invalid("timezone", "Unknown time zone")
	set(home.Router.ID, "vpn", true).Fails(http.StatusConflict, fault.NoVPN)
	set(home.Router.ID, "timezone", 7).Invalid("state", "Invalid value")
	set(home.Router.ID, "internet-pause", -1).Invalid("state_name", "no such state")
	set("unknown", "timezone", "UTC").Fails(http.StatusNotFound, fault.NoSuchID)
	if zone := home.Adapter().TimeZone; zone != "America/New_York" {
		t.Errorf("refused edits left the zone %s", zone)
	}
	if refused := d.audit("q=refused+olympus").Entries; len(refused) != 1 || refused[0].AccountEmail != home.Email {
		t.Errorf("the log of the refusal is %+v", refused)
	}
}

func TestSecretsStayMasked(t *testing.T) {
	d := newDesk(t)
	home := d.NewHome()
	home.Change("/v1/adapter/cfg/wifi", JSON{"id": home.Router.ID, "band": "5G", "ssid": "Home", "key": "first secret"})
	wifi := d.lookUp(home.Email).Adapters[0].States["wifi"][1].(JSON)
	var seen strings.Builder
	edit := func(field, value string) wire.Network {
		wifi[field] = value
		seen.Write(d.post("state", JSON{"id": home.Router.ID, "state_name": "wifi", "state": wifi}).OK().Body)
		home.WaitForSync()
		seen.Write(d.post("lookupaccount", JSON{"lookup_string": home.Email}).Body)
		return *home.Router.Applied().WiFi.Band5
	}

	if network := edit("ssid", "Renamed"); network.SSID != "Renamed" || network.Key != "first secret" {
		t.Errorf("after an edit around the mask, the router has %+v", network)
	}
	if network := edit("ssid", wifi["key"].(string)); network.SSID != "Renamed" {
		t.Errorf("a mask in the place of the name gave %+v", network)
	}
	if network := edit("key", "second secret"); network.Key != "second secret" {
		t.Errorf("after a new key, the router has %+v", network)
	}
	seen.Write(d.staff.Get("/v1/admin/audit").Body)
	if strings.Contains(seen.String(), " secret") {
		t.Errorf("an admin saw a key in %s", seen.String())
	}
}

func TestCommands(t *testing.T) {
	d := newDesk(t)
	home := d.NewHome()
	id := home.Router.ID
	d.post("echo", JSON{"adapter": id, "message": JSON{"kind": "shell"}}).Invalid("message", "obeys only")
	d.post("echo", JSON{"adapter": id, "message": JSON{"kind": "reboot", "run": "ls"}}).Invalid("message", `unknown field "run"`)
	d.post("echo", JSON{"adapter": id, "message": []string{"reboot"}}).Invalid("message", "object")
	if reply := servertest.As[api.EchoReply](d.post("echo", JSON{"adapter": id, "message": JSON{"kind": "speed-test"}})); !strings.Contains(reply.Answer, "Mbit/s") {
		t.Errorf("a speed test answered %q", reply.Answer)
	}

	home.SetOnline(false)
	for _, name := range []string{"callhome", "reboot", "restart", "echo"} {
		d.post(name, JSON{"adapter": id, "message": JSON{"kind": "call-home"}}).Fails(http.StatusConflict, fault.NeedsOnline)
	}
	d.post("adminstate", JSON{"adapter": id, "state_name": "admin_log_state", "state": true}).OK()
	home.SetOnline(true)
	servertest.Eventually(t, "detailed logging", func() bool { return home.Router.Applied().System.DebugLogging })
}

func TestDeletionsKeepTheirConditions(t *testing.T) {
	d := newDesk(t)
	home, neighbour := d.NewHome(), d.NewHome()
	id, tablet := home.Router.ID, home.Device(servertest.Tablet.MAC)
	profile := servertest.As[struct{ ID string }](home.Post("/v1/profile/create", JSON{"id": id, "name": "Kids"}))
	home.Change("/v1/device/assign", JSON{"id": tablet.ID, "profile": profile.ID})

	d.post("deleteadapter", JSON{"adapter": id}).Fails(http.StatusConflict, fault.NeedsOffline)
	d.post("deleteprofiles", JSON{"id": tablet.Profile}).Fails(http.StatusConflict, fault.SystemProfileDeleted)
	d.post("deleteprofiles", JSON{"id": profile.ID}).Fails(http.StatusConflict, fault.ProfileHasDevices)
	d.post("deleteprofiles", JSON{"id": id}).Fails(http.StatusNotFound, fault.NoSuchID)

	home.SetOnline(false)
	left := func(profiles, devices int) {
		t.Helper()
		if router := d.lookUp(id).Adapters[0]; len(router.Profiles) != profiles || len(router.Devices) != devices {
			t.Fatalf("%d profiles and %d devices are left", len(router.Profiles), len(router.Devices))
		}
	}
	d.post("deleteprofiles", JSON{"id": tablet.ID}).OK()
	left(3, 1)
	d.post("deleteprofiles", JSON{"id": profile.ID}).OK()
	left(2, 1)
	d.post("deletedevices", JSON{"adapter": id}).OK()
	left(2, 0)
	d.post("deleteadapter", JSON{"adapter": id}).OK()
	home.Get("/v2/adapter/list?id="+id).Fails(http.StatusNotFound, fault.NoSuchRouter)
	if len(neighbour.Devices()) != 2 {
		t.Error("the neighbour lost devices")
	}
}

func TestImpersonation(t *testing.T) {
	d := newDesk(t)
	home := d.NewHome()
	d.post("impersonate", JSON{"id": home.AccountID, "pwd": "a wrong guess"}).Invalid("pwd", "incorrect")
	d.post("impersonate", JSON{"id": d.NewAdmin().AccountID, "pwd": servertest.Password}).Fails(http.StatusForbidden, fault.AdminAsTarget)

	signIn := servertest.As[api.SignIn](d.post("impersonate", JSON{"id": home.AccountID, "pwd": servertest.Password}))
	if signIn.Email != home.Email || signIn.Admin || !signIn.Impersonated {
		t.Fatalf("the sign-in is %+v", signIn)
	}
	as := d.staff.WithToken(signIn.Token)
	as.Change("/v1/adapter/cfg/wifi", JSON{"id": home.Router.ID, "band": "5G", "ssid": "Home", "key": "a secret key"})
	if entry := d.audit("q=while+impersonating").Entries[0]; entry.Admin != d.staff.Email || entry.AccountEmail != home.Email || entry.Outcome != "done" {
		t.Errorf("the impersonator's change is logged as %+v", entry)
	}
	if leaks := slices.Concat(d.audit("q=secret").Entries, d.audit("q=guess").Entries); len(leaks) > 0 {
		t.Errorf("the log holds a secret: %+v", leaks)
	}

	d.Advance(time.Hour)
	as.Send(http.MethodGet, "/v1/auth/renew", nil).Fails(http.StatusUnauthorized, fault.SessionEnded)
	d.lookUp(home.Email)
}

func TestADeletedAccountLeavesNoNameBehind(t *testing.T) {
	d := newDesk(t)
	home := d.NewHome()
	d.post("callhome", JSON{"adapter": home.Router.ID}).OK()
	d.Mailbox.Down.Store(true)
	d.send("maintenance", home.Email)
	if err := d.DB.Write(t.Context(), func(tx *store.Tx) error { return d.Privacy.Erase(tx, home.AccountID) }); err != nil {
		t.Fatal(err)
	}
	d.awaitMailing("the mailing to drop the address", finished)
	if entries := d.audit("q=call+home").Entries; len(entries) != 1 || entries[0].AccountEmail+entries[0].Detail != "" {
		t.Errorf("the log has %+v", entries)
	}
}

func TestAdminPasswordReset(t *testing.T) {
	d := newDesk(t)
	if err := d.Admin.ResetAdminPassword(t.Context(), d.Owner().Email, "a new password"); !fault.NoSuchAdmin.Is(err) {
		t.Errorf("resetting an owner's password gave %v", err)
	}
	if err := d.Admin.ResetAdminPassword(t.Context(), strings.ToUpper(d.staff.Email), "a new password"); err != nil {
		t.Fatal(err)
	}
	d.staff.Get("/v1/admin/overview").Fails(http.StatusUnauthorized, fault.SessionEnded)
	d.staff.Token = servertest.As[api.SignIn](d.Visitor().Post("/v1/auth/login", JSON{"id": d.staff.Email, "pwd": "a new password"})).Token
	if entries := d.audit("q=command+line").Entries; len(entries) != 2 {
		t.Errorf("the log has %+v", entries)
	}
}
