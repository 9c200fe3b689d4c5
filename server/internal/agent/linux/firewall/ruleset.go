// Package firewall turns a Plan into one nftables table and one routing table, and keeps them so.
// It lives beside the router's own firewall: it only ever refuses, counts, marks and redirects.
package firewall

import (
	"fmt"
	"net/netip"
	"slices"
	"strconv"
	"strings"
)

const (
	tableName = "porchlight"
	// Mark steers a packet into the tunnel. It is clear of the bits of mwan3, pbr and Tailscale.
	Mark = 0x4000_0000

	// answeringSet holds port 53 for a few seconds at a time, while the agent lives.
	answeringSet = "answering"
	sentSet      = "sent"
	received4Set = "received4"
	received6Set = "received6"

	tcpOrUDP = "meta l4proto { tcp, udp }"
	// dropUninvited keeps a VPN provider's other customers out of the home.
	dropUninvited = "ct state invalid,new,untracked drop"
)

// Group is some of the devices: those listed, and perhaps all that the Plan does not know.
type Group struct {
	MACs                  []string
	NewDevices, NewGuests bool
}

// Empty reports whether no device can be in the Group.
func (g Group) Empty() bool { return len(g.MACs) == 0 && !g.NewDevices && !g.NewGuests }

// Plan is all that the firewall should do. Its names and MACs must have been validated.
type Plan struct {
	// Home and Guest are the LAN's interfaces. Any other is the outside.
	Home, Guest        []string
	Tunnel             string
	DNSPort, SetupPort int
	// DNSExempt lists the MACs whose DNS is left alone.
	DNSExempt []string

	Known   []string
	Blocked Group
	// BlockedAddresses stops what comes in for the Blocked, which carries no MAC of theirs yet.
	BlockedAddresses []netip.Addr
	// Tunnelled devices leave by the tunnel or not at all.
	Tunnelled Group
	// Filtered devices get DNS from the filter or not at all.
	Filtered Group
}

type chain struct {
	name, hook string
	rules      []string
}

// chains is always the same chains, so that one transaction can swap the rules with no gap. Members
// are written into the rules, where nothing can flush them apart.
func (p Plan) chains() []chain {
	return slices.Concat([]chain{{name: "refuse", rules: []string{
		// A running stream only stalls, and so survives a short pause. A new one fails at once.
		"ct state != new drop",
		"meta l4proto tcp reject with tcp reset",
		"reject with icmpx admin-prohibited",
	}}}, p.dnsChains(), p.tunnelChains(), p.forwardChains(), []chain{p.inputChain()})
}

func (p Plan) lan() string    { return set(quoted(slices.Concat(p.Home, p.Guest))) }
func (p Plan) tunnel() string { return strconv.Quote(p.Tunnel) }

// forwardChains meet every packet, so each has as few rules as the Plan allows. They come after the
// router's own firewall, whose accepting does not bind them, so that only what it lets through counts.
func (p Plan) forwardChains() []chain {
	tunnelled := !p.Tunnelled.Empty()
	inbound := func(name, field, counters string, ofFamily func(netip.Addr) bool) chain {
		var blocked []string
		for _, address := range p.BlockedAddresses {
			if ofFamily(address) {
				blocked = append(blocked, address.String())
			}
		}
		return chain{name: name, rules: slices.Concat(
			only(len(blocked) > 0, field+" "+set(blocked)+" drop"),
			[]string{"update @" + counters + " { " + field + " }"},
		)}
	}
	return []chain{
		inbound("inbound4", "ip daddr", received4Set, netip.Addr.Is4),
		inbound("inbound6", "ip6 daddr", received6Set, netip.Addr.Is6),
		{name: "outbound", rules: slices.Concat(
			[]string{"oifname " + p.lan() + " accept"},
			p.each(p.Blocked, "goto refuse"),
			only(tunnelled, fmt.Sprintf("meta mark & %#x != 0 jump must_use_tunnel", Mark)),
			only(tunnelled || !p.Filtered.Empty(), "th dport { 53, 853 } jump past_the_filter"),
			[]string{"update @" + sentSet + " { ether saddr }"},
		)},
		{name: "forward", hook: "filter hook forward priority 100", rules: []string{
			"iifname " + p.lan() + " goto outbound",
			"iifname " + p.tunnel() + " jump from_tunnel",
			"oifname != " + p.lan() + " accept",
			"meta nfproto ipv4 goto inbound4",
			"goto inbound6",
		}},
	}
}

func (p Plan) dnsChains() []chain {
	redirect := fmt.Sprintf("%s redirect to :%d", tcpOrUDP, p.DNSPort)
	exempt := p.each(Group{MACs: p.DNSExempt}, "return")
	return []chain{
		{name: "catch_dns", rules: slices.Concat(
			exempt, p.each(p.Filtered, redirect), p.each(p.Tunnelled, redirect),
			[]string{"th dport @" + answeringSet + " " + redirect},
		)},
		{name: "redirect_dns", hook: "nat hook prerouting priority -110", rules: []string{
			"iifname " + p.lan() + " " + tcpOrUDP + " th dport 53 goto catch_dns",
		}},
		// DNS over TLS, and plain DNS in a flow that began before the redirect applied to it.
		{name: "past_the_filter", rules: slices.Concat(
			[]string{"meta l4proto != { tcp, udp } return"},
			exempt, p.each(p.Filtered, "goto refuse"), p.each(p.Tunnelled, "th dport 53 goto refuse"),
		)},
	}
}

func (p Plan) tunnelChains() []chain {
	const fitSegments = "tcp flags syn tcp option maxseg size set rt mtu"
	return []chain{
		{name: "to_tunnel", rules: []string{
			"fib daddr oifname " + p.lan() + " return",
			fmt.Sprintf("meta mark set meta mark | %#x", Mark),
		}},
		// After any DNAT, so that a port forward used from inside still stays inside.
		{name: "steer", hook: "filter hook prerouting priority -90", rules: slices.Concat(
			only(!p.Tunnelled.Empty(), "iifname != "+p.lan()+" accept"),
			p.each(p.Tunnelled, "goto to_tunnel"),
		)},
		// The routing table is one kill switch. This is another, for when its rule has been lost.
		{name: "must_use_tunnel", rules: []string{"oifname != " + p.tunnel() + " goto refuse", fitSegments}},
		{name: "from_tunnel", rules: []string{dropUninvited, fitSegments}},
		{name: "hide_behind_tunnel", hook: "nat hook postrouting priority 90", rules: []string{
			fmt.Sprintf("oifname %s ct mark set ct mark | %#x masquerade", p.tunnel(), Mark),
		}},
		// The router's own ICMP errors about a tunnelled flow are routed like any of its packets, and
		// quote the packet that they complain of, which may be a DNS answer.
		{name: "output", hook: "filter hook output priority -10", rules: []string{
			fmt.Sprintf("ct mark & %#x != 0 oifname != %s drop", Mark, set(quoted(slices.Concat(p.Home, p.Guest, []string{p.Tunnel, "lo"})))),
		}},
	}
}

func (p Plan) inputChain() chain {
	return chain{name: "input", hook: "filter hook input priority -10", rules: slices.Concat(
		[]string{
			fmt.Sprintf(`iifname "lo" udp dport %d udp length 8 update @%s { 53 timeout %v } drop`, p.DNSPort, answeringSet, heartbeatLife),
			`iifname "lo" accept`,
			"iifname " + p.tunnel() + " " + dropUninvited,
			fmt.Sprintf("th dport %d %s iifname != %s drop", p.DNSPort, tcpOrUDP, p.lan()),
			"th dport { 53, 853 } iifname " + p.lan() + " jump past_the_filter",
		},
		only(p.SetupPort != 0, fmt.Sprintf("tcp dport %d iifname != %s drop", p.SetupPort, set(quoted(p.Home)))),
	)}
}

// each writes the rules that do something to what a Group sends, for a chain that sees only the LAN.
func (p Plan) each(group Group, action string) []string {
	butFor := func(macs []string) string {
		if len(macs) == 0 {
			return ""
		}
		return "ether saddr != " + set(macs) + " "
	}
	if group.NewDevices && (group.NewGuests || len(p.Guest) == 0) {
		members := make(map[string]bool, len(group.MACs))
		for _, mac := range group.MACs {
			members[mac] = true
		}
		return []string{butFor(slices.DeleteFunc(slices.Clone(p.Known), func(mac string) bool { return members[mac] })) + action}
	}
	return slices.Concat(
		only(len(group.MACs) > 0, "ether saddr "+set(group.MACs)+" "+action),
		only(group.NewDevices, "iifname "+set(quoted(p.Home))+" "+butFor(p.Known)+action),
		only(group.NewGuests && len(p.Guest) > 0, "iifname "+set(quoted(p.Guest))+" "+butFor(p.Known)+action),
	)
}

// script replaces the table's rules in one transaction, and keeps its counters.
func script(chains []chain) string {
	var text strings.Builder
	fmt.Fprintf(&text, "add table inet %[1]s\nflush table inet %[1]s\ntable inet %[1]s {\n", tableName)
	fmt.Fprintf(&text, "\tset %s { type inet_service; size 8; flags dynamic, timeout; }\n", answeringSet)
	for _, counters := range [][2]string{{sentSet, "ether_addr"}, {received4Set, "ipv4_addr"}, {received6Set, "ipv6_addr"}} {
		fmt.Fprintf(&text, "\tset %s { type %s; size 8192; flags dynamic; counter; }\n", counters[0], counters[1])
	}
	for _, chain := range chains {
		fmt.Fprintf(&text, "\tchain %s {\n", chain.name)
		if chain.hook != "" {
			fmt.Fprintf(&text, "\t\ttype %s; policy accept;\n", chain.hook)
		}
		for _, rule := range chain.rules {
			fmt.Fprintf(&text, "\t\t%s\n", rule)
		}
		text.WriteString("\t}\n")
	}
	return text.String() + "}\n"
}

func only(wanted bool, rule string) []string {
	if !wanted {
		return nil
	}
	return []string{rule}
}

// set sorts its members, so that equal plans give equal text.
func set(members []string) string {
	members = slices.Compact(slices.Sorted(slices.Values(members)))
	if len(members) == 1 {
		return members[0]
	}
	return "{ " + strings.Join(members, ", ") + " }"
}

func quoted(names []string) []string {
	out := make([]string, len(names))
	for i, name := range names {
		out[i] = strconv.Quote(name)
	}
	return out
}
