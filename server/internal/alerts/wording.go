package alerts

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"porchlight/server/internal/notify"
	"porchlight/server/internal/oui"
	"porchlight/server/internal/protection"
	"porchlight/server/internal/routers"
	"porchlight/server/internal/settings"
	"porchlight/server/internal/store"
	"porchlight/server/internal/usage"
	"porchlight/server/internal/validate"
)

// These two keep every push far below Firebase's 4,096 bytes.
const (
	devicesNamed   = 3
	maxReasonRunes = 160
)

func newDevicesPush(router *store.Router, devices []store.Device) notify.Push {
	if device := devices[0]; len(devices) == 1 {
		network := "your network"
		if device.Guest {
			network = "your guest network"
		}
		return notify.Push{
			Title: "New device on " + router.Name, Body: fmt.Sprintf("%s joined %s.", nameOf(device), network),
			Location: "DEVICEDETAIL", SubjectID: device.ID,
		}
	}
	var names []string
	for _, device := range devices[:min(len(devices), devicesNamed)] {
		names = append(names, nameOf(device))
	}
	if more := len(devices) - len(names); more > 0 {
		names = append(names, fmt.Sprint(more, " more"))
	}
	last := len(names) - 1
	return notify.Push{
		Title:    fmt.Sprintf("%d new devices on %s", len(devices), router.Name),
		Body:     fmt.Sprintf("%s and %s joined your network.", strings.Join(names[:last], ", "), names[last]),
		Location: "DEVICELIST",
	}
}

func nameOf(device store.Device) string {
	unnamed := "An unnamed device"
	if brand := oui.Brand(device.MAC); brand != "" {
		unnamed = "A device made by " + brand
	}
	return cmp.Or(device.Name, device.Hostname, unnamed)
}

func offlinePush(home *routers.Home, since time.Time) notify.Push {
	return notify.Push{
		Title:    home.Router.Name + " is offline",
		Body:     fmt.Sprintf("It was last heard from at %s. Check its power and its internet connection.", clock(home, since)),
		Location: "HOME",
	}
}

func backOnlinePush(home *routers.Home, since, until time.Time) notify.Push {
	return notify.Push{
		Title:    home.Router.Name + " is back online",
		Body:     fmt.Sprintf("It returned at %s, after %s offline.", clock(home, until), roughly(until.Sub(since))),
		Location: "HOME",
	}
}

func vpnDownPush(home *routers.Home, since time.Time) notify.Push {
	effect := "Devices are using the internet without it."
	if protection.KillSwitch.Get(home.Settings, settings.TheRouter) {
		effect = "The kill switch keeps its devices offline until it is back."
	}
	reason := validate.Label(home.Router.Status.VPN.Error, maxReasonRunes)
	return notify.Push{
		Title:    "The VPN on " + home.Router.Name + " is down",
		Body:     strings.TrimSpace(fmt.Sprintf("It dropped at %s. %s %s", clock(home, since), effect, reason)),
		Location: "ADAPTERSETTINGS",
	}
}

func vpnBackPush(home *routers.Home, since, until time.Time) notify.Push {
	return notify.Push{
		Title:    "The VPN on " + home.Router.Name + " is back",
		Body:     fmt.Sprintf("It reconnected at %s, after %s down.", clock(home, until), roughly(until.Sub(since))),
		Location: "ADAPTERSETTINGS",
	}
}

func capPush(router *store.Router, warning usage.CapWarning) notify.Push {
	push := notify.Push{
		Title: fmt.Sprintf("%s has used %d%% of its data", router.Name, warning.Percent),
		Body: fmt.Sprintf("Its cap of %s GB resets on %s. The internet stays on.",
			strings.TrimSuffix(fmt.Sprintf("%.1f", float64(warning.CapBytes)/(1<<30)), ".0"), warning.Resets.Format("January 2")),
		Location: "INTERNET",
	}
	if warning.Percent >= 100 {
		push.Title, push.Location = router.Name+" has reached its data cap", "DATACAP"
	}
	return push
}

func clock(home *routers.Home, instant time.Time) string {
	return instant.In(home.Zone()).Format("3:04 PM")
}

func roughly(length time.Duration) string {
	const day = 24 * time.Hour
	switch {
	case length < 2*time.Minute:
		return "about a minute"
	case length < 2*time.Hour:
		return fmt.Sprintf("%d minutes", length/time.Minute)
	case length < 2*day:
		return fmt.Sprintf("%d hours", length/time.Hour)
	}
	return fmt.Sprintf("%d days", length/day)
}
