package openwrt

import (
	"errors"
	"net"
	"net/netip"
	"slices"

	"porchlight/server/internal/wire"
)

const (
	guestBridge  = "br-porchlight"
	guestNetwork = ownPrefix + "guest"
)

// guestAddresses are tried in turn, for a subnet that the router does not use already.
var guestAddresses = []string{"192.168.173.1", "172.27.173.1", "10.173.173.1"}

// planGuest gives guests a bridge, a subnet and a zone of their own. They reach the internet, and
// not the home, the router's services, one another, or the modem's private network.
func (r *router) planGuest(s settings, guest wire.Network, dnsPort int) error {
	var address string
	if existing := s.network.find(guestNetwork); existing != nil {
		address = existing.get("ipaddr")
	}
	for _, c := range s.all() {
		c.dropOwn("guest")
	}
	if !guest.Enabled {
		return nil
	}
	wan, err := zoneOf(s.firewall, "wan")
	if err == nil && address == "" {
		address, err = r.freeGuestAddress()
	}
	if err != nil {
		return err
	}
	// A radio that is off stays off: as shipped, it would bring an open network up with it.
	radios := slices.DeleteFunc(append(radiosOf(s.wireless, "2g"), radiosOf(s.wireless, "5g")...), isDisabled)
	if len(radios) == 0 {
		return errors.New("turn the home Wi-Fi on before the guest network")
	}
	for _, radio := range radios {
		s.wireless.put("guest_"+radio.name, "wifi-iface", "device", radio.name, "mode", "ap", "network", guestNetwork,
			"ssid", guest.SSID, "encryption", "psk2", "key", guest.Key, "isolate", "1", "bridge_isolate", "1")
	}
	s.network.put("guest_bridge", "device", "name", guestBridge, "type", "bridge", "bridge_empty", "1")
	s.network.put("guest", "interface", "device", guestBridge, "proto", "static", "ipaddr", address, "netmask", "255.255.255.0")
	s.dhcp.put("guest", "dhcp", "interface", guestNetwork, "start", "10", "limit", "240", "leasetime", "2h")

	s.firewall.put("guest", "zone", "name", guestZone, "network", guestNetwork, "device", guestBridge,
		"input", "REJECT", "output", "ACCEPT", "forward", "REJECT")
	s.firewall.put("guest_wan", "forwarding", "src", guestZone, "dest", wan)
	s.firewall.put("guest_tunnel", "forwarding", "src", guestZone, "dest", tunnelZone)
	s.firewall.put("guest_dhcp", "rule", "name", "Porchlight guest DHCP", "src", guestZone, "proto", "udp",
		"dest_port", "67", "family", "ipv4", "target", "ACCEPT")
	acceptDNS(s.firewall, "guest_dns", guestZone, dnsPort)
	s.firewall.put("guest_private", "rule", "name", "Porchlight guests stay off private networks", "src", guestZone, "dest", wan,
		"dest_ip", "10.0.0.0/8", "dest_ip", "172.16.0.0/12", "dest_ip", "192.168.0.0/16", "proto", "all", "target", "REJECT")
	return nil
}

func (r *router) freeGuestAddress() (string, error) {
	inUse, err := r.addresses()
	if err != nil {
		return "", err
	}
	for _, address := range guestAddresses {
		subnet := netip.MustParsePrefix(address + "/24")
		if !slices.ContainsFunc(inUse, func(used net.Addr) bool {
			prefix, err := netip.ParsePrefix(used.String())
			return err == nil && prefix.Overlaps(subnet)
		}) {
			return address, nil
		}
	}
	return "", errors.New("the router already uses every address range that the guest network could take")
}
