package main

import (
	"errors"
	"flag"
	"fmt"
	"net/netip"

	"porchlight/server/internal/agent/linux"
	"porchlight/server/internal/agent/openwrt"
)

// quad9 is a public resolver that keeps no record of who asks.
var quad9 = list{"9.9.9.9", "2620:fe::fe"}

// routerFlags are those that install passes on to run.
type routerFlags struct {
	Server, EnrolmentKey, ReleaseKey, SetupListen string
	// Gateway is left empty where the default depends on the kind of router.
	Gateway        linux.Options
	VPNFallbackDNS list
}

func (r *routerFlags) define(flags *flag.FlagSet) {
	flags.StringVar(&r.Server, "server", "", "The Porchlight server's public `url`. Required.")
	flags.StringVar(&r.EnrolmentKey, "enrolment-key", "", "The server's enrolment `key`. Needed until the router has connected once.")
	flags.StringVar(&r.ReleaseKey, "release-key", "", "The public `key` that updates must be signed with. Without it, the agent does not update itself.")
	flags.StringVar(&r.SetupListen, "setup-listen", ":8321", "The `address` of the set-up page, which answers the home network only.")

	gateway := &r.Gateway
	flags.Var((*list)(&gateway.LAN), "lan", "The home network's `interfaces`. Required, except on OpenWrt.")
	flags.Var((*list)(&gateway.Guest), "guest", "The guest network's `interfaces`.")
	flags.StringVar(&gateway.LeaseFile, "lease-file", "", "dnsmasq's lease `file`, for the names of devices.")
	flags.StringVar(&gateway.ResolvConf, "resolv-conf", "", "The `file` that names the resolvers behind the filter, if not /etc/resolv.conf.")
	flags.StringVar(&gateway.RunDir, "run-dir", "", "A `directory` for files that need not outlast a reboot.")
	flags.StringVar(&gateway.ListsDir, "lists-dir", "", "The `directory` in which the block lists are kept.")
	flags.IntVar(&gateway.DNSPort, "dns-port", linux.DefaultDNSPort, "The `port` on which the DNS filter listens.")
	flags.Var((*list)(&gateway.DNSExempt), "dns-exempt", "The `MACs` of resolvers at home, such as a Pi-hole, whose own questions are not caught.")
	flags.Var(&r.VPNFallbackDNS, "vpn-fallback-dns", "The `addresses` asked, through the tunnel, when a VPN provider names no resolver. Default: "+quad9.String())
	flags.StringVar(&gateway.RebootCommand, "reboot-command", "reboot", "The `program` that reboots the router.")
}

func (r *routerFlags) requireServer() error {
	if r.Server == "" {
		return errors.New("name the server, as in --server https://porchlight.example; see --help")
	}
	return nil
}

func (r *routerFlags) gatewayOptions(setupPort int) (linux.Options, error) {
	options, resolvers := r.Gateway, r.VPNFallbackDNS
	options.SetupPort = setupPort
	if len(resolvers) == 0 {
		resolvers = quad9
	}
	for _, text := range resolvers {
		address, err := netip.ParseAddr(text)
		if err != nil {
			return options, fmt.Errorf("--vpn-fallback-dns takes IP addresses, not %q", text)
		}
		options.VPNFallbackDNS = append(options.VPNFallbackDNS, address)
	}
	return options, nil
}

// defaults are those of the kind of router that this is.
func defaults() (system, stateDir string) {
	if openwrt.Detected() {
		return "openwrt", openwrt.StateDir
	}
	return "linux", "/var/lib/porchlight-agent"
}
