package alerts_test

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"porchlight/server/internal/agent/sim"
	"porchlight/server/internal/api"
	"porchlight/server/internal/fault"
	"porchlight/server/internal/node"
	"porchlight/server/internal/notify"
	"porchlight/server/internal/servertest"
	"porchlight/server/internal/store"
	"porchlight/server/internal/wire"
)

type JSON = servertest.JSON

// household is a home with one phone, and the far end of its pushes.
type household struct {
	*servertest.Home
	server *servertest.Server
	t      *testing.T

	mu       sync.Mutex
	received []string
}

func (h *household) Deliver(_ context.Context, to store.Phone, push notify.Push) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.received = append(h.received, fmt.Sprintf("%s: %s. %s", to.Token, push.Title, push.Body))
	return nil
}

func newHousehold(t *testing.T) *household {
	t.Parallel()
	h := &household{t: t}
	h.server = servertest.Start(t, func(config *node.Config) { config.Push = h })
	h.Home = h.server.NewHome()
	h.Device(servertest.Laptop.MAC)
	register(h.Client, "phone").OK()
	return h
}

func register(client *servertest.Client, token string) *servertest.Reply {
	return client.Post("/v1/client/notify", JSON{"token": token, "service": "FIREBASE"})
}

func (h *household) phones() int64 {
	return servertest.As[api.Notifications](h.Get("/v1/client/notify/cfg")).Phones
}

// after lets time pass, and expects exactly one push that holds each text since the last call.
func (h *household) after(wait time.Duration, want ...string) {
	h.t.Helper()
	h.server.Advance(wait)
	if err := h.server.Alerts.Sweep(h.t.Context()); err != nil {
		h.t.Fatal(err)
	}
	servertest.Eventually(h.t, "the queue to empty", func() bool {
		var waiting int64
		err := h.server.DB.Read(h.t.Context()).Table("river_job").Where("kind = 'push' AND finalized_at IS NULL").Count(&waiting).Error
		return err == nil && waiting == 0
	})
	h.mu.Lock()
	defer h.mu.Unlock()
	got := h.received
	h.received = nil
	missing := slices.ContainsFunc(want, func(text string) bool { return !strings.Contains(strings.Join(got, "\n"), text) })
	if missing || len(got) != len(want) {
		h.t.Fatalf("the pushes were %q, want %q", got, want)
	}
}

func (h *household) join(number int, hostname string) {
	mac := fmt.Sprintf("02:00:00:00:01:%02x", number)
	h.Router.Join(sim.Device{MAC: mac, Hostname: hostname})
	h.Device(mac)
}

func (h *household) passTheCap() {
	h.Change("/v1/adapter/cfg/datacap", JSON{"id": h.Router.ID, "cap": 1024})
	h.Router.AddUsage(wire.UsageEntry{MAC: servertest.Tablet.MAC, Rx: 1 << 30})
	servertest.Eventually(h.t, "the usage", func() bool {
		return len(servertest.As[[]api.UsageRecord](h.Get("/v1/adapter/usage?id="+h.Router.ID))) > 0
	})
}

func TestNewDevicesNeverFlood(t *testing.T) {
	h := newHousehold(t)
	h.join(0, "Moved-In")
	h.after(time.Hour)

	h.join(1, "Visitor")
	h.after(time.Minute, "phone: New device on My router. Visitor joined your network.")
	h.Router.Leave("02:00:00:00:01:01")
	h.join(1, "Visitor")
	h.after(time.Minute)

	for number := 2; number < 12; number++ {
		h.join(number, fmt.Sprint("Guest-", number))
	}
	h.after(time.Minute, "10 new devices on My router. Guest-2, Guest-3, Guest-4 and 7 more joined")
}

func TestARouterOfflineForFiveMinutes(t *testing.T) {
	h := newHousehold(t)
	h.SetOnline(false)
	h.after(4 * time.Minute)
	h.SetOnline(true)
	h.after(10 * time.Minute)

	h.SetOnline(false)
	h.after(5*time.Minute, "My router is offline")
	h.after(3 * time.Hour)
	h.SetOnline(true)
	h.after(0, "after 3 hours offline")
}

func TestAServerRestartIsNoOutage(t *testing.T) {
	h := newHousehold(t)
	h.server.Stop()
	h.Router.SetOffline(true)
	h.server.Advance(30 * time.Minute)
	h.server.Restart()
	h.after(time.Minute)
	h.SetOnline(true)
	h.after(10 * time.Minute)

	// A router that stays away is still reported, and only once across a further restart.
	h.SetOnline(false)
	h.server.Restart()
	h.after(5*time.Minute, "My router is offline")
	h.server.Restart()
	h.after(10 * time.Minute)
}

func TestADroppedVPN(t *testing.T) {
	h := newHousehold(t)
	h.StartVPN()
	h.FailTunnel("The VPN server does not answer.")
	h.FailTunnel("")
	h.after(5 * time.Minute)

	h.Change("/v1/adapter/cfg/service", JSON{"id": h.Router.ID, "service": "vpn-killswitch", "state": true})
	h.FailTunnel("The VPN server does not answer.")
	h.after(time.Minute, "The kill switch keeps its devices offline until it is back. The VPN server does not answer.")
	h.after(10 * time.Minute)
	h.FailTunnel("")
	h.after(0, "The VPN on My router is back")

	// Neither the loss of the whole connection nor the owner's own switch is news of the VPN.
	h.FailTunnel("No route.")
	h.SetOnline(false)
	h.after(2 * time.Minute)
	h.SetOnline(true)
	h.Change("/v1/adapter/cfg/service", JSON{"id": h.Router.ID, "service": "vpn", "state": false})
	h.after(5 * time.Minute)
}

func TestEachTopicCanBeSwitchedOff(t *testing.T) {
	pushes := map[string]string{"new-device": "New device", "datacap": "reached its data cap", "vpn": "is down", "offline": "is offline"}
	for muted := range pushes {
		t.Run(muted, func(t *testing.T) {
			h := newHousehold(t)
			for topic := range pushes {
				h.Post("/v1/client/notify/cfg", JSON{"topic": topic, "enabled": false}).OK()
				h.Post("/v1/client/notify/cfg", JSON{"topic": topic, "enabled": topic != muted}).OK()
			}
			expect := func(topic string) {
				t.Helper()
				if topic == muted {
					h.after(2 * time.Hour)
				} else {
					h.after(2*time.Hour, pushes[topic])
				}
			}
			h.passTheCap()
			expect("datacap")
			h.join(1, "Visitor")
			expect("new-device")
			h.StartVPN()
			h.FailTunnel("No route.")
			expect("vpn")
			h.SetOnline(false)
			expect("offline")
		})
	}
}

func TestOnlyPhonesThatAreSignedInGetPushes(t *testing.T) {
	h := newHousehold(t)
	signedOut, handedOn, kept := h.server.Session(h.AccountID, ""), h.server.Session(h.AccountID, ""), h.server.Session(h.AccountID, "")
	register(signedOut, "signed-out").OK()
	signedOut.Post("/v1/auth/logout", nil).OK()
	register(handedOn, "handed-on").OK()
	register(h.server.Owner(), "handed-on").OK()
	register(kept, "old-token").OK()
	register(kept, " new-token\n").OK()
	register(h.server.Session(h.AccountID, h.server.NewAdmin().AccountID), "support").Fails(http.StatusForbidden, fault.NotInPerson)
	h.passTheCap()
	h.after(0, "phone: ", "new-token: ")

	h.Post("/v1/auth/chgpwd", JSON{"old": servertest.Password, "new": "another password"}).OK()
	h.SetOnline(false)
	h.after(5*time.Minute, "phone: ")

	h.server.Advance(31 * 24 * time.Hour)
	h.Client = h.server.Session(h.AccountID, "")
	h.SetOnline(true)
	h.after(0)
}

func TestRegistrationHasLimits(t *testing.T) {
	h := newHousehold(t)
	for _, token := range []string{"", "two words", "nul\x00", strings.Repeat("x", 1001)} {
		register(h.Client, token).Invalid("token", "printable ASCII")
	}
	h.Post("/v1/client/notify", JSON{"token": "x", "service": "APNS"}).Invalid("service", "FIREBASE")
	for number := range 22 {
		register(h.server.Session(h.AccountID, ""), fmt.Sprint("phone-", number)).OK()
	}
	if got := h.phones(); got != 20 {
		t.Errorf("%d phones are registered, want 20", got)
	}
}
