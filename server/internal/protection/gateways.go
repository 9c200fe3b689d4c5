package protection

import (
	"errors"
	"fmt"
	"math/big"
	"net/netip"
	"slices"
	"strings"

	"porchlight/server/internal/fault"
	"porchlight/server/internal/secret"
	"porchlight/server/internal/vpnconf"
)

const minTokenLength = 24

var defaultNetwork = netip.MustParsePrefix("10.77.0.0/16")

// Gateway is one of the operator's WireGuard servers.
type Gateway struct {
	Country   string `json:"country"`
	Endpoint  string `json:"endpoint"`
	PublicKey string `json:"public_key"`
	// Token is what the gateway shows to fetch its peers.
	Token string `json:"token"`
	// Networks hold the tunnel's addresses. The first address of each is the gateway's own.
	Networks []netip.Prefix `json:"networks"`
	DNS      []netip.Addr   `json:"dns"`
}

// ParseGateways reads the operator's list of gateways.
func ParseGateways(text []byte) ([]Gateway, error) {
	tokens := map[string]bool{}
	return parseList(text, func(g *Gateway) (_ string, err error) {
		if g.Endpoint, err = vpnconf.Endpoint(strings.TrimSpace(g.Endpoint)); err != nil {
			return "", fmt.Errorf("the endpoint %w", err)
		}
		if g.PublicKey, err = vpnconf.Key(strings.TrimSpace(g.PublicKey)); err != nil {
			return "", fmt.Errorf("the public_key %w", err)
		}
		if g.Token = strings.TrimSpace(g.Token); len(g.Token) < minTokenLength || tokens[g.Token] {
			return "", fmt.Errorf("the token must have at least %d characters, and be this gateway's alone", minTokenLength)
		}
		tokens[g.Token] = true
		if len(g.Networks) == 0 {
			g.Networks = []netip.Prefix{defaultNetwork}
		}
		if slices.ContainsFunc(g.Networks, func(network netip.Prefix) bool { return addressIn(network, 1) == nil }) ||
			slices.Contains(g.DNS, netip.Addr{}) {
			return "", errors.New("each network must have room for the gateway and a router, and each dns must be an address")
		}
		return g.Endpoint, cleanCountry(&g.Country)
	})
}

// GatewayByToken returns the gateway that a token belongs to.
func (s *Service) GatewayByToken(token string) (Gateway, error) {
	for _, gateway := range s.Gateways {
		if secret.Equal(gateway.Token, token) {
			return gateway, nil
		}
	}
	return Gateway{}, fault.NoSuchGateway
}

func (s *Service) gatewaysIn(country string) []Gateway {
	return slices.DeleteFunc(slices.Clone(s.Gateways), func(gateway Gateway) bool { return gateway.Country != country })
}

// addressesOf returns a peer's address in each of the networks that has room for it.
func (g Gateway) addressesOf(number int64) []string {
	var addresses []string
	for _, network := range g.Networks {
		if address := addressIn(network, number); address != nil {
			addresses = append(addresses, address.String())
		}
	}
	return addresses
}

// addressIn gives peer 1 the address after the gateway's. It never gives out a network's last.
func addressIn(network netip.Prefix, number int64) *netip.Prefix {
	if !network.IsValid() {
		return nil
	}
	octets := network.Masked().Addr().AsSlice()
	sum := new(big.Int).Add(new(big.Int).SetBytes(octets), big.NewInt(number+1))
	if sum.BitLen() > 8*len(octets) {
		return nil
	}
	address, _ := netip.AddrFromSlice(sum.FillBytes(octets))
	if !network.Contains(address.Next()) {
		return nil
	}
	return new(netip.PrefixFrom(address, address.BitLen()))
}
