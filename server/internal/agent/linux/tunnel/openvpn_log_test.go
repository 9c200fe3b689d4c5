package tunnel

import (
	"errors"
	"fmt"
	"net/netip"
	"strings"
	"testing"

	"porchlight/server/internal/wire"
)

const connectingLog = `[vpn.example] Peer Connection Initiated with [AF_INET6]2001:db8::66:1194 (via ::%wan)
PUSH: Received control message: 'PUSH_REPLY,dhcp-option DOMAIN lan,dhcp-option DNS 10.8.0.1,route 10.0.0.0,dhcp-option DNS6 fd00::1,push-continuation 2'
PUSH: Received control message: 'PUSH_REPLY,echo AUTH_FAILED,dns server 1 address 10.8.0.2 10.8.0.3'
Initialization Sequence Completed`

func readAll(log *openVPNLog, text string) (last wire.TunnelState) {
	for line := range strings.SplitSeq(text, "\n") {
		if state := log.read(line); state != "" {
			last = state
		}
	}
	return last
}

func TestOpenVPNsLogGivesTheStateTheResolversAndTheReason(t *testing.T) {
	log := &openVPNLog{configured: []netip.Addr{netip.MustParseAddr("10.1.1.1")}}
	for range 2 {
		state := readAll(log, connectingLog)
		if got := fmt.Sprintf("%s %s %v %v", state, log.link.endpoint, log.link.resolvers, log.trouble); got !=
			"up 2001:db8::66:1194 [10.1.1.1 10.8.0.1 fd00::1 10.8.0.2 10.8.0.3] <nil>" {
			t.Errorf("got %s", got)
		}
		state = readAll(log, "[vpn.example] Inactivity timeout (--ping-restart), restarting\nSIGUSR1[soft,ping-restart] received, process restarting")
		if state != wire.TunnelDown || log.trouble == nil {
			t.Errorf("after a time-out: %q, %v", state, log.trouble)
		}
	}
	// Taking this for a wrong password would send the owner the wrong way.
	if log.read("AUTH: Received control message: AUTH_FAILED,Data channel cipher negotiation failed (no shared cipher)"); errors.Is(log.trouble, errPasswordRefused) {
		t.Error("a cipher mismatch was blamed on the password")
	}
}

func FuzzOpenVPNLog(f *testing.F) {
	f.Add(connectingLog)
	f.Fuzz(func(t *testing.T, text string) {
		var log openVPNLog
		if readAll(&log, text) == wire.TunnelUp && !strings.Contains(text, "Initialization Sequence Completed") {
			t.Error("the tunnel is up, and OpenVPN never said so")
		}
	})
}
