package main

import (
	"net/netip"

	"porchlight/server/internal/agent/linux"
)

// gatewayFlags leave a default empty where it depends on the kind of router.
type gatewayFlags struct {
	LAN            []string     `name:"lan" placeholder:"INTERFACE" help:"The home network's interfaces."`
	Guest          []string     `placeholder:"INTERFACE" help:"The guest network's interfaces."`
	LeaseFile      string       `placeholder:"FILE" help:"dnsmasq's lease file, for the names of devices."`
	ResolvConf     string       `placeholder:"FILE" help:"Names the resolvers behind the filter (default: /etc/resolv.conf)."`
	RunDir         string       `placeholder:"DIR" help:"For files that need not outlast a reboot."`
	ListsDir       string       `placeholder:"DIR" help:"Where the block lists are kept."`
	DNSPort        int          `name:"dns-port" placeholder:"PORT" help:"Where the DNS filter listens (default: 5354)."`
	DNSExempt      []string     `name:"dns-exempt" placeholder:"MAC" help:"Resolvers on the home network, such as a Pi-hole, whose own questions are not caught."`
	VPNFallbackDNS []netip.Addr `name:"vpn-fallback-dns" default:"9.9.9.9,2620:fe::fe" help:"Asked through the tunnel when the VPN provider names no resolver."`
	RebootCommand  string       `placeholder:"PROGRAM" help:"Reboots the router (default: reboot)."`
}

func (f gatewayFlags) options(setupPort int) linux.Options {
	return linux.Options{
		LAN: f.LAN, Guest: f.Guest, LeaseFile: f.LeaseFile, ResolvConf: f.ResolvConf, RunDir: f.RunDir, ListsDir: f.ListsDir,
		DNSPort: f.DNSPort, SetupPort: setupPort, DNSExempt: f.DNSExempt, VPNFallbackDNS: f.VPNFallbackDNS,
		RebootCommand: f.RebootCommand,
	}
}
