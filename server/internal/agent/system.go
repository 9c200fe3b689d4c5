package agent

import (
	"context"
	"net"
	"net/netip"

	"porchlight/server/internal/wire"
)

// System is the agent's hands: all that differs between a Linux gateway, OpenWrt and the simulator.
//
// Each Apply takes the whole of its section and is safe to repeat. Different sections are applied
// concurrently. After Start the agent applies the VPN and then the rules, before anything else, so
// a System can put both in force at once. An error is shown to the owner, and the agent then
// applies the last good value again.
type System interface {
	// Start begins the System's own work, which lasts until ctx ends.
	Start(ctx context.Context, host *Host) error
	// Stop waits for that work to end. The rules stay in force, and Start may follow.
	Stop()

	ApplyRules(ctx context.Context, rules Rules) error
	ApplyWiFi(ctx context.Context, wifi wire.WiFi) error
	// ApplyVPN returns once the tunnel is being dialled.
	ApplyVPN(ctx context.Context, vpn wire.VPN) error
	ApplySystem(ctx context.Context, settings wire.System) error

	Hardware() wire.Hardware
	// Status and Devices answer from memory. The System calls Host.Changed when either changes.
	Status() wire.Status
	Devices() []wire.SeenDevice
	// TakeUsage returns what was counted since the last call. An entry with no At happened just now.
	TakeUsage() []wire.UsageEntry

	// Do carries out any command but call-home. Only a speed test returns a Speed.
	Do(ctx context.Context, command wire.Command) (*wire.Speed, error)
	// Dial connects by the WAN.
	Dial(ctx context.Context, network, address string) (net.Conn, error)
	// OnLAN reports whether an address is the router's own or on the home network, not the guests'.
	OnLAN(address netip.Addr) bool
}
