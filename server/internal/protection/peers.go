package protection

import (
	"context"
	"encoding/base64"
	"fmt"
	"strings"

	"gorm.io/gorm"

	"porchlight/server/internal/fault"
	"porchlight/server/internal/plan"
	"porchlight/server/internal/routers"
	"porchlight/server/internal/settings"
	"porchlight/server/internal/store"
	"porchlight/server/internal/vpnconf"
	"porchlight/server/internal/wire"
)

const peerKeepalive = 25

func (s *Service) usePorchlightVPN(ctx context.Context, routerID string, provider Provider, country string) (routers.Change, error) {
	country, err := provider.Fields[0].selected(country)
	if err != nil {
		return routers.Change{}, err
	}
	return s.Routers.Change(ctx, routerID, func(tx *store.Tx, home *routers.Home) ([]settings.Edit, error) {
		peer, err := s.enrolPeer(tx, home.Router)
		if err != nil {
			return nil, err
		}
		if len(s.gatewayFor(peer, country).addressesOf(peer.Number)) == 0 {
			return nil, fault.NoVPNAddress
		}
		return switchTo(Choice{Provider: PorchlightVPN, Country: country}), nil
	})
}

func peerOf(db *gorm.DB, routerID string, missing error) (*store.VPNPeer, error) {
	return store.One[store.VPNPeer](db.Where("router_id = ?", routerID), missing)
}

// enrolPeer gives a router the lowest free number. It tries again if another router took that first.
func (s *Service) enrolPeer(tx *store.Tx, router *store.Router) (*store.VPNPeer, error) {
	for {
		if peer, err := peerOf(tx.DB, router.ID, nil); peer != nil || err != nil {
			return peer, err
		}
		err := tx.Exec(`INSERT INTO vpn_peers (router_id, public_key, number) VALUES (?, ?, (
			SELECT MIN(taken.number) + 1 FROM (SELECT 0 AS number UNION ALL SELECT number FROM vpn_peers) AS taken
			WHERE NOT EXISTS (SELECT 1 FROM vpn_peers WHERE vpn_peers.number = taken.number + 1)
		)) ON CONFLICT (number) DO NOTHING`, router.ID, vpnconf.PublicKey(s.privateKeyOf(router))).Error
		if err != nil {
			return nil, err
		}
	}
}

// privateKeyOf is derived from the hardware's identity, so it is stored nowhere, and a router that
// has been replaced keeps no key that works.
func (s *Service) privateKeyOf(router *store.Router) string {
	return base64.StdEncoding.EncodeToString(s.Keys.Derive("porchlight-vpn", router.PublicKey))
}

func (s *Service) rekeyPeer(tx *store.Tx, router *store.Router, _ string) error {
	return tx.Exec("UPDATE vpn_peers SET public_key = ? WHERE router_id = ?", vpnconf.PublicKey(s.privateKeyOf(router)), router.ID).Error
}

// gatewayFor spreads routers evenly over a country's gateways.
func (s *Service) gatewayFor(peer *store.VPNPeer, country string) Gateway {
	gateways := s.gatewaysIn(country)
	return gateways[peer.Number%int64(len(gateways))]
}

func (s *Service) porchlightTunnel(snapshot *routers.Snapshot, country string) (*wire.WireGuard, error) {
	peer, err := peerOf(snapshot.DB, snapshot.Router.ID, fault.NoVPNAddress)
	if err != nil {
		return nil, err
	}
	gateway := s.gatewayFor(peer, country)
	tunnel := &wire.WireGuard{
		PrivateKey: s.privateKeyOf(snapshot.Router), Addresses: gateway.addressesOf(peer.Number),
		PublicKey: gateway.PublicKey, Endpoint: gateway.Endpoint,
		AllowedIPs: []string{"0.0.0.0/0", "::/0"}, Keepalive: peerKeepalive,
	}
	for _, resolver := range gateway.DNS {
		tunnel.DNS = append(tunnel.DNS, resolver.String())
	}
	return tunnel, nil
}

// Peers returns the [Peer] sections of a gateway's WireGuard configuration: every router that has
// used Porchlight VPN and whose plan includes it. Every gateway lists them all, so a change of
// country waits for none.
func (s *Service) Peers(ctx context.Context, gateway Gateway) (string, error) {
	var rows []struct {
		store.VPNPeer
		Plan plan.Plan `gorm:"serializer:json"`
	}
	err := s.DB.Read(ctx).Table("vpn_peers").Select("vpn_peers.*, routers.plan").
		Joins("JOIN routers ON routers.id = vpn_peers.router_id").Order("number").Find(&rows).Error
	var text strings.Builder
	for _, row := range rows {
		granted, addresses := s.Routers.PlanOf(&store.Router{Plan: row.Plan}), gateway.addressesOf(row.Number)
		if len(addresses) > 0 && granted.Includes(plan.VPN) && granted.Includes(plan.PorchlightVPN) {
			fmt.Fprintf(&text, "[Peer]\nPublicKey = %s\nAllowedIPs = %s\n\n", row.PublicKey, strings.Join(addresses, ", "))
		}
	}
	return text.String(), err
}
