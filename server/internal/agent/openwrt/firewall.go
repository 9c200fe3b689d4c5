package openwrt

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"porchlight/server/internal/agent/linux"
)

const (
	tunnelZone = "porchvpn"
	guestZone  = "porchguest"
	// offloadingFile, in the state directory, lists the options that were on before the agent came.
	offloadingFile = "flow-offloading"
)

// zoneOf names the firewall zone that holds a network.
func zoneOf(firewall *config, network string) (string, error) {
	for _, zone := range firewall.ofKind("zone") {
		if zone.lists("network", network) {
			return zone.get("name"), nil
		}
	}
	return "", fmt.Errorf("the router's firewall has no zone for the network %q", network)
}

func acceptDNS(firewall *config, name, zone string, port int) {
	firewall.put(name, "rule", "name", "Porchlight DNS", "src", zone, "proto", "tcp", "proto", "udp",
		"dest_port", "53", "dest_port", strconv.Itoa(port), "target", "ACCEPT")
}

// fitFirewall opens fw4 to the tunnel and the DNS filter, since an accept in the agent's own table
// cannot undo a reject in fw4's. It also turns flow offloading off, as offloaded packets skip every rule.
func (r *router) fitFirewall(ctx context.Context, stateDir string, dnsPort int) error {
	return r.change(ctx, func(s settings) error {
		lan, err := zoneOf(s.firewall, "lan")
		if err != nil {
			return err
		}
		s.firewall.put("tunnel", "zone", "name", tunnelZone, "device", linux.TunnelInterface,
			"input", "REJECT", "output", "ACCEPT", "forward", "REJECT", "mtu_fix", "1")
		s.firewall.put("lan_tunnel", "forwarding", "src", lan, "dest", tunnelZone)
		acceptDNS(s.firewall, "lan_dns", lan, dnsPort)

		var wereOn []string
		for _, defaults := range s.firewall.ofKind("defaults") {
			for _, option := range []string{"flow_offloading", "flow_offloading_hw"} {
				if defaults.isOn(option) {
					defaults.set(option, "0")
					wereOn = append(wereOn, option)
				}
			}
		}
		if len(wereOn) == 0 {
			return nil
		}
		return writeFile(filepath.Join(stateDir, offloadingFile), []byte(strings.Join(wereOn, " ")))
	}, nil)
}

func offloadingTurnedOff(stateDir string) []string {
	text, _ := os.ReadFile(filepath.Join(stateDir, offloadingFile))
	return strings.Fields(string(text))
}

// Restore takes the agent's sections out of UCI, and turns flow offloading back on if it was. The home
// Wi-Fi keeps the name and key that the family's devices know.
func Restore(ctx context.Context, stateDir string) error { return realRouter().restore(ctx, stateDir) }

func (r *router) restore(ctx context.Context, stateDir string) error {
	err := r.change(ctx, func(s settings) error {
		for _, c := range s.all() {
			c.dropOwn("")
		}
		for _, defaults := range s.firewall.ofKind("defaults") {
			for _, option := range offloadingTurnedOff(stateDir) {
				defaults.set(option, "1")
			}
		}
		return nil
	}, nil)
	if err != nil {
		return err
	}
	return errors.Join(os.RemoveAll(filepath.Join(stateDir, offloadingFile)), os.RemoveAll(r.path(savedListsDir)), os.RemoveAll(r.path(RunDir)))
}
