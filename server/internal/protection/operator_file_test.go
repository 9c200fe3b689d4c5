package protection_test

import (
	"reflect"
	"strings"
	"testing"

	"porchlight/server/internal/node"
	"porchlight/server/internal/protection"
)

func TestLocationsAsAnOperatorTypesThem(t *testing.T) {
	catalogue, err := protection.ParseCatalogue([]byte(`[{"key": " Flix", "name": "Flix ", "countries": ["gb"], "domains": ["*.Flix.example."]}]`))
	if want := []protection.StreamingService{{Key: "flix", Name: "Flix", Icon: "tv", Countries: []string{"GB"}, Domains: []string{"flix.example"}}}; err != nil ||
		!reflect.DeepEqual(catalogue, want) {
		t.Errorf("got %+v, %v", catalogue, err)
	}
	locations, err := protection.ParseLocations([]byte("\ufeff[\r\n{\"code\": \"gb \", \"resolver\": \" 2001:db8::1\", \"services\": [\"FLIX\"]}\r\n]"), catalogue)
	if want := []protection.Location{{Code: "GB", Country: "GB", Caption: "United Kingdom", Resolver: "[2001:db8::1]:53", Services: []string{"flix"}}}; err != nil ||
		!reflect.DeepEqual(locations, want) {
		t.Errorf("got %+v, %v", locations, err)
	}
}

func TestAWrongFileStopsTheServerWithItsCause(t *testing.T) {
	const gateway = `{"country": "CH", "endpoint": "a.example:1", "public_key": "` + serverKey + `", "token": "` + swissToken + `"}`
	gatewayWith := func(old, replacement string) string { return "[" + strings.Replace(gateway, old, replacement, 1) + "]" }
	for _, row := range []struct{ file, text, cause string }{
		{"gateways", "[\n" + gateway + ",\n]", "--vpn-gateways is not JSON: line 3"},
		{"gateways", gateway, "must be a JSON array"},
		{"gateways", gatewayWith(":1", ""), "entry 1: the endpoint must be a host and a port"},
		{"gateways", gatewayWith(serverKey, "x"), "the public_key is not a WireGuard key"},
		{"gateways", gatewayWith(swissToken, "short"), "at least 24 characters"},
		{"gateways", gatewayWith("CH", "UK"), `"UK" is not an ISO 3166 code`},
		{"gateways", gatewayWith("{", `{"networks": ["10.0.0.1/32"],`), "must have room"},
		{"gateways", gatewayWith("{", `{"port": 1,`), `unknown field "port"`},
		{"gateways", "[" + gateway + "," + gateway + "]", "entry 2: the token must"},
		{"locations", `[{"code": "US"}]`, "either proxies or a resolver"},
		{"locations", `[{"code": "US", "proxies": ["proxy.example"]}]`, "not an IP address"},
		{"locations", `[{"code": "NYC", "resolver": "192.0.2.1"}]`, "needs a caption and a country"},
		{"locations", `[{"code": "US", "resolver": "192.0.2.1", "services": ["flix"]}]`, `no service with the key "flix"`},
		{"locations", `[{"code": "US", "resolver": "192.0.2.1"}, {"code": "us", "resolver": "192.0.2.2"}]`, `"US" is listed twice`},
		{"catalogue", `[{"key": "a", "name": "A", "domains": ["https://a.example/"]}]`, "not a domain name"},
		{"catalogue", `[{"key": "a", "name": "A", "domains": ["a.example"]}, {"key": "b", "name": "B", "domains": ["A.example"]}]`, "already belongs to a"},
	} {
		config := node.Config{ProtectionConfig: node.ProtectionConfig{
			VPNGateways: "gateways", StreamingLocations: "locations", StreamingCatalogue: "catalogue",
			ReadOffer: func(name string) ([]byte, error) {
				if name == row.file {
					return []byte(row.text), nil
				}
				return []byte("[]"), nil
			},
		}}
		if err := config.Check(); err == nil || !strings.Contains(err.Error(), row.cause) || strings.Contains(err.Error(), swissToken) {
			t.Errorf("%s gave %v, want %q", row.text, err, row.cause)
		}
	}
}

func FuzzOperatorFiles(f *testing.F) {
	f.Add(protection.BuiltInCatalogue)
	f.Add([]byte(`[{"code": "US", "proxies": ["192.0.2.1"]}]`))
	f.Add([]byte(`[{"country": "CH", "endpoint": "a.example:1", "public_key": "` + serverKey + `", "token": "` + swissToken + `", "networks": ["::/0"]}]`))
	f.Fuzz(func(t *testing.T, text []byte) {
		gateways, badGateways := protection.ParseGateways(text)
		catalogue, badCatalogue := protection.ParseCatalogue(text)
		if badGateways == nil && len(gateways) > 0 && badCatalogue == nil {
			t.Errorf("%q passes as both gateways and a catalogue", text)
		}
		locations, err := protection.ParseLocations(text, catalogue)
		for _, location := range locations {
			if err == nil && (location.Caption == "" || len(location.Country) != 2) {
				t.Errorf("accepted %+v", location)
			}
		}
	})
}
