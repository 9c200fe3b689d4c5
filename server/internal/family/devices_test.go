package family_test

import (
	"fmt"
	"net/http"
	"testing"

	"porchlight/server/internal/agent/sim"
	"porchlight/server/internal/fault"
	"porchlight/server/internal/servertest"
)

func TestDevicesAreListedWhateverTheyCallThemselves(t *testing.T) {
	h := newHousehold(t, mondayNoon)
	for i, names := range [][2]string{{"小明的手机", "小明的手机"}, {"phone-...", "phone-..."}, {"\xff\xfe\x00", ""}} {
		mac := fmt.Sprintf("f2:00:00:00:00:%02x", i)
		h.Router.Join(sim.Device{MAC: mac, Hostname: names[0], Guest: true})
		device := h.Device(mac)
		if device.Name != names[1] || !device.RandomisedMAC || device.Brand != "" || h.Profile(device.Profile).Name != "Guests" {
			t.Errorf("%q is listed as %+v", names[0], device)
		}
	}
}

func TestIdentify(t *testing.T) {
	h := newHousehold(t, mondayNoon)
	first := h.Device(tablet)
	if first.Brand != "Apple" || first.Type != "tablet" || !first.NeedsIdentification || first.RandomisedMAC {
		t.Errorf("the tablet starts as %+v", first)
	}
	const path = "/v1/device/name"
	h.Post(path, JSON{"id": first.ID, "name": "\ufeff Zoë's 平板 \r\n"}).OK()
	h.Post(path, JSON{"id": first.ID, "type": " Console"}).OK()
	h.Post(path, JSON{"id": first.ID, "name": "Zoë's 平板"}).OK()
	h.Post(path, JSON{"id": h.Device(laptop).ID, "name": "ZOË'S 平板"}).Fails(http.StatusConflict, fault.DeviceNameTaken)
	h.Post(path, JSON{"id": first.ID, "name": ""}).Invalid("name", "required")
	h.Post(path, JSON{"id": first.ID, "name": "<b>"}).Invalid("name", "only letters")
	h.Post(path, JSON{"id": first.ID, "name": "Lost", "type": "toaster"}).Invalid("type", "/v1/device/types")
	h.Post(path, JSON{"id": first.ID}).Invalid("name", "a name, a type or both")

	h.Router.Join(sim.Device{MAC: tablet, Hostname: "Renamed"})
	servertest.Eventually(t, "the new host name", func() bool { return h.Device(tablet).Hostname == "Renamed" })
	if got := h.Device(tablet); got.Name != "Zoë's 平板" || got.Type != "console" || got.NeedsIdentification {
		t.Errorf("the tablet ends as %+v", got)
	}
}

func TestAForgottenDeviceReturnsAsNew(t *testing.T) {
	h := newHousehold(t, mondayNoon)
	h.Change("/v1/device/setting", h.pauseOf(tablet, -1))
	request := JSON{"id": h.Device(tablet).ID}
	h.Post("/v1/device/delete", request).Fails(http.StatusConflict, fault.DeviceStillOnline)
	h.Router.Leave(tablet)
	servertest.Eventually(t, "the tablet to leave", func() bool { return !h.Device(tablet).Online })
	h.Post("/v1/device/delete", request).OK()
	h.Router.Join(servertest.Tablet)
	h.expectBlocked("")
	if back := h.Device(tablet); back.ID == request["id"] || back.Profile == h.kids {
		t.Errorf("it returned as %+v", back)
	}
}

func TestTheCataloguesMayBeKeptForADay(t *testing.T) {
	h := newHousehold(t, mondayNoon)
	for path, want := range map[string]string{
		"/v1/device/types": "private, max-age=86400", "/v1/profile/icons": "private, max-age=86400", "/v1/device/list?id=" + h.kids: "no-store",
	} {
		if got := h.Get(path).OK().Header.Get("Cache-Control"); got != want {
			t.Errorf("%s has Cache-Control %q", path, got)
		}
	}
}

func TestLongListsTakeNoMoreQueries(t *testing.T) {
	h := newHousehold(t, mondayNoon)
	count := func() int {
		return h.server.CountQueries(func() {
			h.Devices()
			h.Profiles()
			h.Get("/v1/device/list?id=" + h.kids).OK()
		})
	}
	few := count()
	for i := range 248 {
		h.Router.Join(sim.Device{MAC: fmt.Sprintf("3c:22:fb:01:00:%02x", i), Hostname: fmt.Sprintf("Sensor-%d", i)})
	}
	servertest.Eventually(t, "250 devices", func() bool { return len(h.Devices()) == 250 })
	for i, device := range h.Devices()[:5] {
		h.Change(settingPath, JSON{"id": h.NewProfile(fmt.Sprint("Child ", i), device.MAC), "bedtime": true})
	}
	for range 100 - len(h.Profiles()) {
		h.Post("/v1/profile/create", JSON{"id": h.Router.ID}).OK()
	}
	h.Post("/v1/profile/create", JSON{"id": h.Router.ID}).Fails(http.StatusConflict, fault.TooManyProfiles)
	if many := count(); few == 0 || many != few {
		t.Errorf("short lists take %d queries, and long ones %d", few, many)
	}
}

// BenchmarkDeviceList is the whole request, for an ordinary home and for larger ones.
func BenchmarkDeviceList(b *testing.B) {
	server := servertest.Start(b)
	for _, count := range []int{12, 250, 2000} {
		home := server.NewHome(func(config *sim.Config) {
			config.Devices = nil
			for i := range count {
				mac := fmt.Sprintf("3c:22:fb:01:%02x:%02x", i>>8, i&0xff)
				config.Devices = append(config.Devices, sim.Device{MAC: mac, Hostname: fmt.Sprintf("Kitchen-Sensor-%d", i)})
			}
		})
		servertest.Eventually(b, "the devices", func() bool { return len(home.Devices()) == count })
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			for b.Loop() {
				home.Get("/v1/device/list?id=" + home.Router.ID).OK()
			}
		})
	}
}
