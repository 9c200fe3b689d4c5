package tunnel

import (
	"errors"
	"net/netip"
	"slices"
	"strings"

	"porchlight/server/internal/wire"
)

// openVPNLog follows OpenVPN by its log, since OpenWrt builds it with no management interface. No
// line is passed on, because one may hold a token.
type openVPNLog struct {
	// configured are the resolvers that the file names. Any that the server pushes come after.
	configured []netip.Addr
	link       link
	trouble    error
}

// troubles turns what OpenVPN says into what the owner can act on. The first match in a line counts.
var troubles = []struct {
	sign   string
	reason error
}{
	{"negotiate cipher", errors.New("the VPN server and its configuration file share no cipher")},
	{"no shared cipher", errors.New("the VPN server and its configuration file share no cipher")},
	{"AUTH_FAILED", errPasswordRefused},
	{"certificate is not yet valid", errors.New("the VPN server's certificate is not valid yet. The router may still be setting its clock")},
	{"certificate has expired", errors.New("the VPN server's certificate has expired")},
	{"VERIFY ERROR", errors.New("the VPN server's certificate does not match the configuration file")},
	{"Cannot resolve host", errors.New("the router could not find the VPN server")},
	{"Server poll timeout", errors.New("the VPN server did not answer")},
	{"Connection refused", errors.New("the VPN server did not answer")},
	{"TLS key negotiation failed", errors.New("the VPN server did not answer")},
	{"Inactivity timeout", errors.New("the VPN server stopped answering")},
	{"Cannot load", errors.New("a certificate or key in the configuration file cannot be read")},
	{"Cannot open TUN/TAP", errors.New("the router's kernel has no TUN support")},
	{"Use --help", errors.New("the router's OpenVPN does not accept the configuration file")},
}

// read returns the state that a line announces, if any.
func (l *openVPNLog) read(line string) wire.TunnelState {
	if _, peer, ok := strings.Cut(line, "Peer Connection Initiated with [AF_INET"); ok {
		_, address, _ := strings.Cut(peer, "]")
		l.link = link{resolvers: l.configured}
		l.link.endpoint, _, _ = strings.Cut(address, " ")
	}
	if _, pushed, ok := strings.Cut(line, "'PUSH_REPLY,"); ok {
		l.link.resolvers = slices.Concat(l.link.resolvers, resolversIn(strings.Split(strings.TrimSuffix(pushed, "'"), ",")))
		return ""
	}
	for _, trouble := range troubles {
		if strings.Contains(line, trouble.sign) {
			l.trouble = trouble.reason
			break
		}
	}
	switch {
	case strings.Contains(line, "Initialization Sequence Completed"):
		l.trouble = nil
		return wire.TunnelUp
	case strings.Contains(line, "process restarting"):
		return wire.TunnelDown
	}
	return ""
}

// resolversIn takes addresses from "dhcp-option DNS x", and from "dns server 1 address x y".
func resolversIn(options []string) (resolvers []netip.Addr) {
	for _, option := range options {
		if !strings.HasPrefix(option, "dhcp-option DNS") && !strings.HasPrefix(option, "dns server ") {
			continue
		}
		for word := range strings.FieldsSeq(option) {
			if resolver, err := netip.ParseAddr(word); err == nil {
				resolvers = append(resolvers, resolver)
			}
		}
	}
	return resolvers
}
