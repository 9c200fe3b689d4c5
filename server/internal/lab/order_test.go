//go:build lab

package lab

import (
	"math/rand/v2"
	"regexp"
	"testing"
)

// enforcement is all that the agent has put in the kernel, but for counters and the heartbeat.
func (h *home) enforcement() string {
	h.t.Helper()
	table := regexp.MustCompile(`(?s)\tset .*?\n\t}\n`).ReplaceAllString(h.router.run("", "nft", "list table inet porchlight"), "")
	routes := regexp.MustCompile(`.*table 7575.*\n`).FindAllString(h.router.run("", "ip", "route", "show", "table", "all"), -1)
	for _, route := range routes {
		table += route
	}
	return table + h.router.run("", "ip", "-4", "rule") + h.router.run("", "ip", "-6", "rule")
}

func TestStatesReachedInAnyOrderGiveTheSameRules(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	kids := h.newProfile("Kids", h.kid)
	h.tunnelOnlyTheKid("wireguard", object{"config": newProviders(h).wireGuard(1).dualStackFile()})
	h.switchService("vpn", false)
	h.kid.mustUseTheWAN()
	h.parent.mustUseTheWAN()
	pauser := func(d *device) func(bool) {
		return func(on bool) { h.pause(d, map[bool]int{true: untilResumed, false: resumed}[on]) }
	}
	switches := []func(on bool){
		pauser(h.kid),
		pauser(h.parent),
		func(on bool) { h.switchProfile(kids, "safesearch", on) },
		func(on bool) {
			if h.switchService("vpn", on); on {
				h.awaitTunnel("wireguard")
			}
		},
	}

	// There are sixteen states, so most steps come back to one by another way.
	random, state := rand.New(rand.NewPCG(4, 2)), 0
	rulesOf, stateOf := map[int]string{0: h.enforcement()}, map[string]int{}
	for range 40 {
		flip := random.IntN(len(switches))
		state ^= 1 << flip
		switches[flip](state&(1<<flip) != 0)
		rules := h.enforcement()
		if before, visited := rulesOf[state]; visited && before != rules {
			t.Fatalf("state %04b gave\n%s\nand now gives\n%s", state, before, rules)
		}
		if other, taken := stateOf[rules]; taken && other != state {
			t.Fatalf("states %04b and %04b give the same rules", other, state)
		}
		rulesOf[state], stateOf[rules] = rules, state
	}
}
