package node

import (
	"context"
	"errors"
	"fmt"
	"os"

	"porchlight/server/internal/protection"
)

// ProtectionConfig names the files that say what the operator offers.
type ProtectionConfig struct {
	VPNGateways        string `name:"vpn-gateways" placeholder:"FILE" help:"JSON list of your WireGuard gateways. Without it, Porchlight VPN is hidden."`
	StreamingLocations string `placeholder:"FILE" help:"JSON list of your SNI proxies and smart-DNS resolvers. Without it, nothing can be relocated."`
	StreamingCatalogue string `placeholder:"FILE" help:"JSON list of streaming services and their domains, in place of the built-in one."`

	// ReadOffer reads those files. By default they are on the disk.
	ReadOffer func(name string) ([]byte, error) `kong:"-"`
}

// loadOffer returns a service that has only what the files give.
func (c ProtectionConfig) loadOffer() (*protection.Service, error) {
	read := c.ReadOffer
	if read == nil {
		read = os.ReadFile
	}
	var problems []error
	load := func(flag, name string, unset []byte, parse func([]byte) error) {
		text, err := unset, error(nil)
		if name != "" {
			text, err = read(name)
		}
		if err == nil {
			err = parse(text)
		}
		if err != nil {
			problems = append(problems, fmt.Errorf("--%s %w", flag, err))
		}
	}
	offer := &protection.Service{}
	load("vpn-gateways", c.VPNGateways, []byte("[]"), func(text []byte) (err error) {
		offer.Gateways, err = protection.ParseGateways(text)
		return err
	})
	load("streaming-catalogue", c.StreamingCatalogue, protection.BuiltInCatalogue, func(text []byte) (err error) {
		offer.Catalogue, err = protection.ParseCatalogue(text)
		return err
	})
	load("streaming-locations", c.StreamingLocations, []byte("[]"), func(text []byte) (err error) {
		offer.Locations, err = protection.ParseLocations(text, offer.Catalogue)
		return err
	})
	return offer, errors.Join(problems...)
}

func (n *Node) buildProtection(context.Context) error {
	service, err := n.Config.loadOffer()
	if err != nil {
		return err
	}
	service.DB, service.Keys, service.Now = n.DB, n.Keys, n.Now
	service.Family, service.Routers, service.Limits = n.Family, n.Routers, n.Routers.Limits
	service.Attach()
	n.Protection = service
	return nil
}
