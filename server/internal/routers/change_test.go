package routers_test

import (
	"strings"
	"testing"
	"time"

	"porchlight/server/internal/agent/sim"
	"porchlight/server/internal/api"
	"porchlight/server/internal/fault"
	"porchlight/server/internal/routers"
	"porchlight/server/internal/servertest"
	"porchlight/server/internal/store"
	"porchlight/server/internal/wire"
)

const (
	wifi          = "/v1/adapter/cfg/wifi"
	deviceSetting = "/v1/device/setting"
)

func pause(device api.Device, seconds int) JSON {
	return JSON{"id": device.ID, "service": "internet-pause", "setting": seconds}
}

func TestReadsShowOnlyWhatTheRouterConfirmed(t *testing.T) {
	home := servertest.Start(t).NewHome()
	tablet := home.Device(servertest.Tablet.MAC)
	home.WaitForSync()
	home.Router.Stall(wire.SectionRules, true)

	change := servertest.As[api.Change](home.Post(deviceSetting, pause(tablet, -1)))
	if change.Status != routers.Waiting || home.Device(tablet.MAC).Config.Pause.State != 0 || !home.Adapter().Sync.Rules.Waiting {
		t.Fatalf("a pause that the router has not applied shows as %+v", change)
	}
	home.SetOnline(false)
	home.Post(deviceSetting, pause(tablet, 0)).Fails(409, fault.RouterOffline)
	home.Router.Stall(wire.SectionRules, false)
	home.SetOnline(true)

	home.Settle(change)
	shown := home.Device(tablet.MAC).Config.Pause
	if shown.State != -1 || shown.Since < change.Pending || !home.Router.Blocked(tablet.MAC) || home.Router.Blocked(servertest.Laptop.MAC) {
		t.Fatalf("after the router's return the pause is %+v", shown)
	}
}

func TestSlowWiFiDoesNotDelayAPause(t *testing.T) {
	home := servertest.Start(t).NewHome()
	tablet := home.Device(servertest.Tablet.MAC)
	home.Router.Stall(wire.SectionWiFi, true)
	slow := servertest.As[api.Change](home.Post(wifi, JSON{"id": home.Router.ID, "band": "5G", "ssid": "Slow", "key": "12345678"}))
	home.Change(deviceSetting, pause(tablet, -1))
	if home.Adapter().Settings.WiFi5.SSID != "" {
		t.Fatal("the pause's confirmation confirmed the Wi-Fi")
	}
	home.Router.Stall(wire.SectionWiFi, false)
	if home.Settle(slow); home.Adapter().Settings.WiFi5.Since < slow.Pending {
		t.Fatal("since has not reached pending")
	}
}

func TestRejectionRollsBack(t *testing.T) {
	home := servertest.Start(t).NewHome()
	network := func(ssid string) JSON {
		return JSON{"id": home.Router.ID, "band": "5G", "ssid": ssid, "key": "12345678"}
	}
	home.Change(wifi, network("Good"))
	home.Router.RejectNext(wire.SectionWiFi, "The radio did not start.")
	if told := home.Rejection(wifi, network("Bad")); !strings.Contains(told, "The radio did not start.") {
		t.Fatalf("the owner is told %s", told)
	}
	home.WaitForSync()
	adapter := home.Adapter()
	if adapter.Settings.WiFi5.SSID != "Good" || home.Router.Applied().WiFi.Band5.SSID != "Good" || adapter.Sync.WiFi.Rejection == "" {
		t.Fatalf("after the rejection: %+v", adapter)
	}
	// The rejected name must not ride along with the next change.
	home.Change(wifi, JSON{"id": home.Router.ID, "band": "5G", "enabled": false})
	if adapter := home.Adapter(); adapter.Settings.WiFi5.SSID != "Good" || adapter.Settings.WiFi5.Enabled || adapter.Sync.WiFi.Rejection != "" {
		t.Fatalf("after the next change: %+v", adapter)
	}
}

func TestWiFi(t *testing.T) {
	server := servertest.Start(t)
	home := server.NewHome()
	id, name, key := home.Router.ID, "Bob's `net` | x", "abc;def'gh"
	home.Change(wifi, JSON{"id": id, "band": "both", "ssid": " " + name + " ", "key": key})
	home.Change(wifi, JSON{"id": id, "band": "2.4G", "channel": 11})
	home.Change(wifi, JSON{"id": id, "guest": true, "ssid": "Visitors", "key": "welcome!"})

	home.Post(wifi, JSON{"id": id, "band": "5G", "ssid": strings.Repeat("家", 11)}).Invalid("ssid", "32 bytes")
	home.Post(wifi, JSON{"id": id, "band": "5G", "ssid": ""}).Invalid("ssid", "WiFi name is required")
	home.Post(wifi, JSON{"id": id, "band": "5G", "key": "short"}).Invalid("key", "at least 8")
	home.Post(wifi, JSON{"id": id, "band": "6G"}).Invalid("band", "5G, 2.4G")
	// Good for the first band and not for the second: neither may change.
	home.Post(wifi, JSON{"id": id, "band": "both", "channel": 36}).Invalid("channel", "not allowed")
	home.Change(wifi, JSON{"id": id, "guest": true, "enabled": false})

	applied := home.Router.Applied().WiFi
	if *applied.Band5 != (wire.Network{Enabled: true, SSID: name, Key: key}) ||
		*applied.Band24 != (wire.Network{Enabled: true, SSID: name, Key: key, Channel: 11}) ||
		*applied.Guest != (wire.Network{SSID: "Visitors", Key: "welcome!"}) || applied.Country != "US" {
		t.Fatalf("the radios have %+v, %+v and %+v", applied.Band5, applied.Band24, applied.Guest)
	}
	var rows []store.Setting
	if err := server.DB.Read(t.Context()).Where("name = 'wifi'").Find(&rows).Error; err != nil || len(rows) != 1 || strings.Contains(rows[0].Value, "abc;def") {
		t.Fatalf("the key must be stored encrypted: %+v, %v", rows, err)
	}

	wired := server.NewHome(func(config *sim.Config) { config.NoRadios = true })
	wired.Post(wifi, JSON{"id": wired.Router.ID, "band": "both", "ssid": name, "key": key}).Fails(409, fault.NoSuchRadio)
}

func TestNameLocaleAndBeta(t *testing.T) {
	home := servertest.Start(t).NewHome()
	id := home.Router.ID
	home.Change("/v1/adapter/cfg/locale", JSON{"id": id, "timezone": "asia/tokyo", "country": "jp"})
	home.Post("/v1/adapter/cfg/locale", JSON{"id": id, "timezone": "Mars/Olympus"}).Invalid("timezone", "Unknown time zone")
	home.Post("/v1/adapter/cfg/locale", JSON{"id": id}).Invalid("timezone", "Time zone is required")
	home.Post("/v1/adapter/cfg/locale", JSON{"id": id, "timezone": "UTC", "country": "XX"}).Invalid("country", "Unknown country")

	home.SetOnline(false)
	home.Post("/v1/adapter/cfg/name", JSON{"id": id, "name": " 客厅 "}).OK()
	home.Post("/v1/adapter/cfg/name", JSON{"id": id, "name": "<b>"}).Invalid("name", "Use only letters")
	beta := servertest.As[api.Change](home.Post("/v2/adapter/cfg/beta", JSON{"adapter": id, "enabled": true}))
	home.SetOnline(true)
	home.Settle(beta)

	adapter := home.Adapter()
	if adapter.Name != "客厅" || adapter.TimeZone != "Asia/Tokyo" || adapter.Country != "JP" ||
		adapter.Firmware.ReleaseChannel != "beta" || home.Router.Applied().System.Channel != "beta" {
		t.Fatalf("the router is %+v", adapter)
	}
}

func TestRestart(t *testing.T) {
	server := servertest.Start(t)
	home := server.NewHome()
	restart := JSON{"id": home.Router.ID, "reboot": true}
	before := home.Adapter().Services.Online.Since
	server.Advance(2 * time.Second)
	home.Post("/v1/adapter/reset", restart).OK()
	servertest.Eventually(t, "the router to come back", func() bool {
		online := home.Adapter().Services.Online
		return online.State && online.Since > before
	})
	home.SetOnline(false)
	home.Post("/v1/adapter/reset", restart).Fails(409, fault.NeedsOnline)
}

func TestTimedPauseEndsWithTheServerGone(t *testing.T) {
	server := servertest.Start(t)
	home := server.NewHome()
	tablet := home.Device(servertest.Tablet.MAC)
	home.Change(deviceSetting, pause(tablet, 1800))
	server.Stop()
	if !home.Router.Blocked(tablet.MAC) {
		t.Fatal("the pause went with the server")
	}
	server.Advance(31 * time.Minute)
	servertest.Eventually(t, "the pause to end", func() bool { return !home.Router.Blocked(tablet.MAC) })
	server.Restart()
	if state := home.Device(tablet.MAC).Config.Pause.State; state != 0 {
		t.Fatalf("the ended pause reads as %d", state)
	}
}
