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
	lan := set(quoted(slices.Concat(p.Home, p.Guest)))
	tunnel := strconv.Quote(p.Tunnel)
	redirect := fmt.Sprintf("%s redirect to :%d", tcpOrUDP, p.DNSPort)
	exempt := p.each(Group{MACs: p.DNSExempt}, "return")
	var blocked4, blocked6 []string
	for _, address := range p.BlockedAddresses {
		if address.Is4() {
			blocked4 = append(blocked4, address.String())
		} else {
			blocked6 = append(blocked6, address.WithZone("").String())
		}
	}
	tunnelled := !p.Tunnelled.Empty()

	return []chain{
		{name: "refuse", rules: []string{
			// A running stream only stalls, and so survives a short pause. A new one fails at once.
			"ct state != new drop",
			"meta l4proto tcp reject with tcp reset",
			"reject with icmpx admin-prohibited",
		}},
		{name: "unfiltered_dns", rules: slices.Concat(exempt, p.each(p.Filtered, "goto refuse"), p.each(p.Tunnelled, "goto refuse"))},
		{name: "outbound", rules: slices.Concat(
			p.each(p.Blocked, "goto refuse"),
			only(tunnelled, fmt.Sprintf("meta mark & %#x != 0 oifname != %s goto refuse", Mark, tunnel)),
			only(tunnelled || !p.Filtered.Empty(), "th dport 53 "+tcpOrUDP+" jump unfiltered_dns"),
			p.each(p.Filtered, "th dport 853 "+tcpOrUDP+" goto refuse"),
			only(tunnelled, "oifname "+tunnel+" tcp flags syn tcp option maxseg size set rt mtu"),
		)},
		{name: "forward", hook: "filter hook forward priority -10", rules: slices.Concat(
			[]string{"iifname " + lan + " oifname != " + lan + " goto outbound"},
			only(len(blocked4) > 0, "ip daddr "+set(blocked4)+" iifname != "+lan+" drop"),
			only(len(blocked6) > 0, "ip6 daddr "+set(blocked6)+" iifname != "+lan+" drop"),
			[]string{"iifname " + tunnel + " goto from_tunnel"},
		)},
		{name: "from_tunnel", rules: []string{
			dropUninvited,
			"tcp flags syn tcp option maxseg size set rt mtu",
		}},
		// After the router's own firewall, so that only what it lets through is counted.
		{name: "count", hook: "filter hook forward priority 100", rules: []string{
			"iifname " + lan + " oifname != " + lan + " update @" + sentSet + " { ether saddr } accept",
			"iifname " + lan + " accept",
			"oifname " + lan + " update @" + received4Set + " { ip daddr } accept",
			"oifname " + lan + " update @" + received6Set + " { ip6 daddr }",
		}},
		{name: "input", hook: "filter hook input priority -10", rules: slices.Concat(
			[]string{
				fmt.Sprintf(`iifname "lo" udp dport %d udp length 8 update @%s { 53 timeout %v } drop`, p.DNSPort, answeringSet, heartbeatLife),
				`iifname "lo" accept`,
				"iifname " + tunnel + " " + dropUninvited,
				fmt.Sprintf("th dport %d %s iifname != %s drop", p.DNSPort, tcpOrUDP, lan),
				"th dport 53 " + tcpOrUDP + " iifname " + lan + " jump unfiltered_dns",
			},
			only(p.SetupPort != 0, fmt.Sprintf("tcp dport %d iifname != %s drop", p.SetupPort, set(quoted(p.Home)))),
		)},
		{name: "catch_dns", rules: slices.Concat(
			exempt, p.each(p.Filtered, redirect), p.each(p.Tunnelled, redirect),
			[]string{"th dport @" + answeringSet + " " + redirect},
		)},
		{name: "redirect_dns", hook: "nat hook prerouting priority -110", rules: []string{
			"iifname " + lan + " " + tcpOrUDP + " th dport 53 goto catch_dns",
		}},
		{name: "to_tunnel", rules: []string{
			"fib daddr oifname " + lan + " return",
			fmt.Sprintf("meta mark set meta mark | %#x", Mark),
		}},
		// After any DNAT, so that a port forward used from inside still stays inside.
		{name: "steer", hook: "filter hook prerouting priority -90", rules: slices.Concat(
			only(tunnelled, "iifname != "+lan+" accept"),
			p.each(p.Tunnelled, "goto to_tunnel"),
		)},
		{name: "hide_behind_tunnel", hook: "nat hook postrouting priority 90", rules: []string{
			"oifname " + tunnel + " masquerade",
		}},
	}
}

// each writes the rules that do something to what a Group sends.
func (p Plan) each(group Group, action string) []string {
	unknown := ""
	if len(p.Known) > 0 {
		unknown = " ether saddr != " + set(p.Known)
	}
	return slices.Concat(
		only(len(group.MACs) > 0, "ether saddr "+set(group.MACs)+" "+action),
		only(group.NewDevices, "iifname "+set(quoted(p.Home))+unknown+" "+action),
		only(group.NewGuests && len(p.Guest) > 0, "iifname "+set(quoted(p.Guest))+unknown+" "+action),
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
