package protection

import (
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"net/netip"
	"regexp"
	"slices"
	"strings"

	"porchlight/server/internal/blocklist"
	"porchlight/server/internal/zones"
)

// BuiltInCatalogue is the catalogue of a server whose operator gives none.
//
//go:embed catalogue.json
var BuiltInCatalogue []byte

var (
	serviceKey   = regexp.MustCompile(`^[a-z0-9]+(-[a-z0-9]+)*$`)
	locationCode = regexp.MustCompile(`^[A-Z]{2,3}$`)
)

// StreamingService is an entry of the catalogue.
type StreamingService struct {
	// Key is stored in owners' settings and appears in links.
	Key  string `json:"key"`
	Name string `json:"name"`
	Icon string `json:"icon"`
	// Portable is set when one account works in every country, with that country's library.
	Portable bool `json:"portable"`
	// Countries is where it broadcasts. Empty means everywhere.
	Countries []string `json:"countries"`
	Domains   []string `json:"domains"`
}

// Location is a place that the operator can steer a service to.
type Location struct {
	// Code is a country's two letters, or three for a city.
	Code    string `json:"code"`
	Country string `json:"country"`
	Caption string `json:"caption"`
	// It has either the addresses of an SNI proxy or a smart-DNS resolver.
	Proxies  []string `json:"proxies"`
	Resolver string   `json:"resolver"`
	// Services are the keys of those that work through it. Empty means all.
	Services []string `json:"services"`
}

// ParseCatalogue reads a catalogue, whose order is the order on the screen.
func ParseCatalogue(text []byte) ([]StreamingService, error) {
	owners := map[string]string{}
	return parseList(text, func(service *StreamingService) (string, error) {
		service.Key, service.Name = strings.ToLower(strings.TrimSpace(service.Key)), strings.TrimSpace(service.Name)
		if !serviceKey.MatchString(service.Key) || service.Name == "" || len(service.Domains) == 0 {
			return "", errors.New("a service needs a key of letters, digits and dashes, a name, and domains")
		}
		service.Icon = cmp.Or(strings.TrimSpace(service.Icon), "tv")
		for i, domain := range service.Domains {
			name, ok := blocklist.CleanName(strings.TrimPrefix(strings.TrimSpace(domain), "*."))
			if !ok || !strings.Contains(name, ".") {
				return "", fmt.Errorf("%q is not a domain name", domain)
			}
			if owner := cmp.Or(owners[name], service.Key); owner != service.Key {
				return "", fmt.Errorf("%s already belongs to %s", name, owner)
			}
			service.Domains[i], owners[name] = name, service.Key
		}
		for i := range service.Countries {
			if err := cleanCountry(&service.Countries[i]); err != nil {
				return "", err
			}
		}
		return service.Key, nil
	})
}

// ParseLocations reads the operator's locations.
func ParseLocations(text []byte, catalogue []StreamingService) ([]Location, error) {
	return parseList(text, func(location *Location) (string, error) {
		for i, key := range location.Services {
			location.Services[i] = strings.ToLower(strings.TrimSpace(key))
			if !slices.ContainsFunc(catalogue, func(service StreamingService) bool { return service.Key == location.Services[i] }) {
				return "", fmt.Errorf("the catalogue has no service with the key %q", key)
			}
		}
		err := cmp.Or(location.cleanPlace(), location.cleanWay())
		return location.Code, err
	})
}

func (l *Location) cleanPlace() error {
	l.Code, l.Caption = strings.ToUpper(strings.TrimSpace(l.Code)), strings.TrimSpace(l.Caption)
	switch {
	case !locationCode.MatchString(l.Code):
		return errors.New("the code must be a country's two letters, or three letters for a city")
	case len(l.Code) == 2:
		l.Country, l.Caption = l.Code, cmp.Or(l.Caption, zones.CountryName(l.Code))
	case l.Caption == "" || l.Country == "":
		return fmt.Errorf("the city %s needs a caption and a country", l.Code)
	}
	return cleanCountry(&l.Country)
}

func (l *Location) cleanWay() error {
	if l.Resolver = strings.TrimSpace(l.Resolver); (len(l.Proxies) == 0) == (l.Resolver == "") {
		return errors.New("a location needs either proxies or a resolver")
	}
	for i, proxy := range l.Proxies {
		address, err := netip.ParseAddr(strings.TrimSpace(proxy))
		if err != nil {
			return fmt.Errorf("the proxy %q is not an IP address", proxy)
		}
		l.Proxies[i] = address.String()
	}
	if address, err := netip.ParseAddr(l.Resolver); err == nil {
		l.Resolver = netip.AddrPortFrom(address, 53).String()
	}
	if _, err := netip.ParseAddrPort(l.Resolver); l.Resolver != "" && err != nil {
		return fmt.Errorf("the resolver %q is not an IP address, with or without a port", l.Resolver)
	}
	return nil
}

func (l Location) carries(service StreamingService) bool {
	return (len(l.Services) == 0 || slices.Contains(l.Services, service.Key)) &&
		(len(service.Countries) == 0 || slices.Contains(service.Countries, l.Country))
}
