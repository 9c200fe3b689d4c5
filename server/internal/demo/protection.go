package demo

import (
	"context"
	"embed"

	"porchlight/server/internal/node"
	"porchlight/server/internal/protection"
)

// Their addresses are reserved for documentation, and a simulated router dials none of them.
//
//go:embed vpn-gateways.json streaming-locations.json
var offerFiles embed.FS

var sampleOffer = node.ProtectionConfig{
	VPNGateways: "vpn-gateways.json", StreamingLocations: "streaming-locations.json", ReadOffer: offerFiles.ReadFile,
}

func furnishProtection(ctx context.Context, d *Demo, home resident) error {
	service := d.Node.Protection
	for _, key := range []*protection.Switch{protection.AdBlocking, protection.Malware, protection.Relocation} {
		if _, err := service.SetSwitch(ctx, home.accountID, home.routerID, key.Name, true); err != nil {
			return err
		}
	}
	for key, location := range map[string]string{"netflix": "GB", "mlb-tv": "LAX"} {
		if _, err := service.Relocate(ctx, home.accountID, home.routerID+"-"+key, location); err != nil {
			return err
		}
	}
	_, _, err := service.ConfigureVPN(ctx, home.accountID, home.routerID, protection.VPNSetUp{Provider: protection.PorchlightVPN})
	return err
}
