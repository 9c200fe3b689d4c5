package demo

import (
	"context"
	"net/netip"

	"porchlight/server/internal/agent/sim"
	"porchlight/server/internal/routers"
)

// household is a home of the demo.
type household struct {
	// key names the directory of its router's state.
	key, routerName, wifiName, timeZone string
	router                              sim.Config
	// furnish runs once, after the router is claimed, to give the home a past.
	furnish []func(context.Context, *Demo, resident) error
}

// resident is an owner and their router.
type resident struct{ accountID, routerID string }

var ownersHome = household{
	key: "owner", routerName: "Home", wifiName: "Porchlight", timeZone: "America/New_York",
	router: sim.Config{MAC: "02:50:4c:00:00:01", Devices: []sim.Device{
		{MAC: "3c:22:fb:10:00:01", Hostname: "Work-MacBook", IPv4: "192.168.1.101", Connection: "5G", BytesPerSecond: 40_000},
		{MAC: "f2:6b:91:10:00:02", Hostname: "iPhone", IPv4: "192.168.1.102", Connection: "5G", BytesPerSecond: 15_000},
		{MAC: "3c:28:6d:10:00:03", Hostname: "Pixel-9", IPv4: "192.168.1.103", Connection: "5G", BytesPerSecond: 12_000, Wanders: true},
		{MAC: "a4:83:e7:10:00:04", Hostname: "Kids-iPad", IPv4: "192.168.1.104", Connection: "5G", BytesPerSecond: 30_000},
		{MAC: "98:b6:e9:10:00:05", Hostname: "Nintendo-Switch", IPv4: "192.168.1.105", Connection: "2.4G", BytesPerSecond: 10_000, Wanders: true},
		{MAC: "f8:46:1c:10:00:06", Hostname: "PS5", IPv4: "192.168.1.106", Connection: "wired", BytesPerSecond: 50_000},
		{MAC: "8c:8d:28:10:00:07", Hostname: "School-Chromebook", IPv4: "192.168.1.107", Connection: "5G", BytesPerSecond: 8_000, Wanders: true},
		{MAC: "8c:79:f5:10:00:08", Hostname: "Living-Room-TV", IPv4: "192.168.1.108", Connection: "wired", BytesPerSecond: 90_000},
		{MAC: "48:a6:b8:10:00:09", Hostname: "Kitchen-Speaker", IPv4: "192.168.1.109", Connection: "2.4G", BytesPerSecond: 4_000},
		{MAC: "18:b4:30:10:00:0a", Hostname: "Thermostat", IPv4: "192.168.1.110", Connection: "2.4G", BytesPerSecond: 50},
		{MAC: "30:05:5c:10:00:0b", IPv4: "192.168.1.111", Connection: "2.4G", BytesPerSecond: 10},
		{MAC: "da:a1:19:10:00:0c", Hostname: "Galaxy-S24", IPv4: "192.168.2.101", Connection: "5G", BytesPerSecond: 5_000, Guest: true, Wanders: true},
	}},
	furnish: []func(context.Context, *Demo, resident) error{
		furnishFamily,
		setDataCap,
		furnishProtection,
	},
}

var neighboursHome = household{
	key: "neighbour", routerName: "Next door", wifiName: "Next door", timeZone: "America/New_York",
	router: sim.Config{MAC: "02:50:4c:00:00:02", Devices: []sim.Device{
		{MAC: "3c:22:fb:20:00:01", Hostname: "Study-Laptop", IPv4: "192.168.1.101", Connection: "5G", BytesPerSecond: 20_000},
		{MAC: "8c:79:f5:20:00:02", Hostname: "Bedroom-TV", IPv4: "192.168.1.102", Connection: "wired", BytesPerSecond: 40_000},
	}},
}

var spareDevices = []sim.Device{
	{MAC: "f2:6b:91:30:00:01", Hostname: "iPhone", IPv4: "192.168.1.101", Connection: "5G", BytesPerSecond: 15_000},
	{MAC: "a4:83:e7:30:00:02", Hostname: "Family-iPad", IPv4: "192.168.1.102", Connection: "5G", BytesPerSecond: 30_000},
	{MAC: "8c:79:f5:30:00:03", Hostname: "Living-Room-TV", IPv4: "192.168.1.103", Connection: "wired", BytesPerSecond: 60_000},
}

// moveIn starts a home's router and, the first time, sets it up by the steps that an owner takes.
func (d *Demo) moveIn(ctx context.Context, credentials Credentials, home household) error {
	owner, err := d.newAccount(ctx, credentials, false)
	if err != nil {
		return err
	}
	running, router, err := d.startRouter(ctx, home.key, home.router)
	if err != nil {
		return err
	}
	if router.AccountID != nil {
		return d.fillUsage(ctx, router.ID, home.router.Devices)
	}
	code, err := activationCode(ctx, running)
	if err != nil {
		return err
	}
	service := d.Node.Routers
	if _, err := service.Find(ctx, owner.ID, netip.IPv6Loopback(), code); err != nil {
		return err
	}
	if err := service.Claim(ctx, routers.Claim{AccountID: owner.ID, RouterID: router.ID, TimeZone: home.timeZone}); err != nil {
		return err
	}
	if err := service.Rename(ctx, owner.ID, router.ID, home.routerName); err != nil {
		return err
	}
	for _, network := range []routers.WiFiEdit{
		{Band: routers.BothBands, SSID: &home.wifiName, Key: new("lantern-maple-harbour")},
		{Guest: true, SSID: new(home.wifiName + " Guest"), Key: new("welcome-friends")},
	} {
		if _, err := service.SetWiFi(ctx, owner.ID, router.ID, network); err != nil {
			return err
		}
	}
	for _, furnish := range home.furnish {
		if err := furnish(ctx, d, resident{accountID: owner.ID, routerID: router.ID}); err != nil {
			return err
		}
	}
	// Last, so that the past is filed under the profiles that the devices were given.
	return d.fillUsage(ctx, router.ID, home.router.Devices)
}
