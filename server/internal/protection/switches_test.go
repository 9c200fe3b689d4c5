package protection_test

import (
	"net/http"
	"strings"
	"testing"

	"porchlight/server/internal/fault"
	"porchlight/server/internal/plan"
	"porchlight/server/internal/servertest"
	"porchlight/server/internal/wire"
)

const servicePath = "/v1/adapter/cfg/service"

func TestFiltersReachEveryDeviceAndNewOnes(t *testing.T) {
	h := newHome(t)
	h.Device(servertest.Tablet.MAC)
	h.switchOn("adblocking")
	rules := h.Router.Applied().Rules
	for _, policy := range []wire.Policy{rules.NewDevice, rules.NewGuest, h.policyOf(servertest.Tablet.MAC)} {
		if !policy.BlockAds || policy.BlockMalware || !policy.UseVPN {
			t.Errorf("with ad blocking alone, a policy is %+v", policy)
		}
	}
	h.switchOn("malware")
	if services := h.Adapter().Services; !services.Malware.State || !services.AdBlocking.State || !h.policyOf(servertest.Tablet.MAC).BlockMalware {
		t.Errorf("the services are %+v", services)
	}
}

func TestASwitchThatCannotChange(t *testing.T) {
	h := newHome(t)
	h.Post(servicePath, h.service("online", false)).Invalid("service", "one of")
	h.Post(servicePath, h.service("vpn", true)).Fails(http.StatusConflict, fault.NoVPN)
	h.Device(servertest.Tablet.MAC)
	h.WaitForSync()
	h.Router.RejectNext(wire.SectionRules, "No room for the list.")
	if reason := h.Rejection(servicePath, h.service("malware", true)); !strings.Contains(reason, "No room") {
		t.Errorf("the owner is told %q", reason)
	}
	h.SetOnline(false)
	h.Post(servicePath, h.service("malware", true)).Fails(http.StatusConflict, fault.RouterOffline)
	if h.Adapter().Services.Malware.State {
		t.Error("the switch moved")
	}
}

func TestDeviceSwitches(t *testing.T) {
	h := newHome(t)
	tablet := h.Device(servertest.Tablet.MAC)
	setting := func(service string, value any) JSON {
		return JSON{"id": tablet.ID, "service": service, "setting": value}
	}
	set := func(service string, on bool, want wire.Policy) {
		t.Helper()
		h.Change("/v1/device/setting", setting(service, on))
		if got := h.policyOf(tablet.MAC); got != want {
			t.Errorf("after %s=%v the policy is %+v, want %+v", service, on, got, want)
		}
	}
	refused := func(service string, on bool, want *fault.Error) {
		t.Helper()
		h.Post("/v1/device/setting", setting(service, on)).Fails(http.StatusConflict, want)
	}

	set("vpn", false, wire.Policy{})
	refused("vpn", true, fault.ServiceDisabled)
	refused("adblocking", true, fault.ServiceDisabled)
	h.switchOn("adblocking", "malware")
	h.connect()
	set("vpn", true, wire.Policy{BlockAds: true, BlockMalware: true, UseVPN: true})
	set("adblocking", false, wire.Policy{BlockMalware: true, UseVPN: true})
	set("device-protection", false, wire.Policy{})
	refused("adblocking", true, fault.ServiceDisabled)
	set("device-protection", true, wire.Policy{BlockMalware: true, UseVPN: true})
	if laptop := h.policyOf(servertest.Laptop.MAC); !laptop.BlockAds {
		t.Errorf("another device's policy became %+v", laptop)
	}
	h.Change("/v1/device/setting", setting("internet-pause", -1))
	refused("vpn", false, fault.SettingsPaused)
}

func TestALapsedPlanKeepsFiltersAndLiftsTheKillSwitch(t *testing.T) {
	h := newBilledHome(t)
	h.Device(servertest.Tablet.MAC)
	h.switchOn("adblocking", "malware", "vpn-killswitch", "streamrelocation")
	h.Change("/v1/streaming/cfg", JSON{"id": h.Router.ID + "-netflix", "country": "GB"})
	h.connect()
	h.Router.FailTunnel("The VPN server stopped answering.")
	servertest.Eventually(t, "the kill switch", func() bool { return h.Router.Blocked(servertest.Tablet.MAC) })

	h.grant()
	applied := h.Router.Applied()
	if applied.VPN != (wire.VPN{}) || len(applied.Rules.Relocations) > 0 || h.Router.Blocked(servertest.Tablet.MAC) {
		t.Errorf("with no plan the router still has %+v and %+v", applied.VPN, applied.Rules.Relocations)
	}
	if policy := h.policyOf(servertest.Tablet.MAC); !policy.BlockAds || !policy.BlockMalware {
		t.Errorf("the filters lapsed too: %+v", policy)
	}
	h.Change(servicePath, h.service("adblocking", false))
	h.Post(servicePath, h.service("adblocking", true)).Fails(http.StatusPaymentRequired, fault.PlanLacksVPN)
	h.Post(servicePath, h.service("vpn", true)).Fails(http.StatusPaymentRequired, fault.PlanLacksVPN)
	h.Post("/v1/adapter/cfg/vpn", h.vpn("wireguard", JSON{"config": wireGuardFile})).Fails(http.StatusPaymentRequired, fault.PlanLacksVPN)
	h.Post("/v1/adapter/speedtest", JSON{"id": h.Router.ID, "type": "ISP"}).Fails(http.StatusPaymentRequired, fault.PlanLacksVPN)
	h.Get("/v1/streaming/services?id="+h.Router.ID).Fails(http.StatusPaymentRequired, fault.PlanLacksStreaming)

	h.grant(plan.Permissions...)
	if applied = h.Router.Applied(); !applied.VPN.Enabled || !applied.VPN.KillSwitch || len(applied.Rules.Relocations) != 1 {
		t.Errorf("the plan came back without its settings: %+v", applied)
	}
}
