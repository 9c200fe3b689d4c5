package api_test

import (
	"net/http"
	"testing"

	"porchlight/server/internal/api"
	"porchlight/server/internal/node"
)

func init() {
	accessSetUp = append(accessSetUp, func(_ *testing.T, config *node.Config) {
		config.VPNGateways, config.StreamingLocations = "../demo/vpn-gateways.json", "../demo/streaming-locations.json"
	})
}

var _ = covers(
	accessCase{route: "POST /v1/adapter/cfg/service", rule: api.Owner, private: true, request: routerBody(JSON{"service": "malware", "state": true})},
	accessCase{route: "GET /v1/adapter/cfg/vpn/services", rule: api.Owner, private: true, request: routerQuery("")},
	accessCase{route: "POST /v1/adapter/cfg/vpn", rule: api.Owner, private: true, request: routerBody(JSON{"provider": "phero"})},
	accessCase{route: "POST /v1/adapter/cfg/vpn/forget", rule: api.Owner, private: true, request: routerBody(JSON{"provider": "openvpn"})},
	accessCase{route: "GET /v1/vpn/peers", rule: api.Public, status: http.StatusUnauthorized},
	accessCase{route: "GET /v1/adapter/speedtest", rule: api.Owner, private: true, request: routerQuery("")},
	accessCase{route: "POST /v1/adapter/speedtest", rule: api.Owner, private: true, request: routerBody(JSON{"type": "ISP"})},
	accessCase{route: "GET /agent/speed", rule: api.Router, request: query("bytes=10")},
	accessCase{route: "POST /agent/speed", rule: api.Router, request: query("bytes=0")},
	accessCase{route: "GET /v1/streaming/services", rule: api.Owner, private: true, request: routerQuery("")},
	accessCase{route: "GET /v1/streaming/cfg", rule: api.Owner, private: true, request: routerQuery("")},
	accessCase{route: "POST /v1/streaming/cfg", rule: api.Owner, private: true, request: func(c *cast) (string, any) {
		c.Change("/v1/adapter/cfg/service", JSON{"id": c.Router.ID, "service": "streamrelocation", "state": true})
		return "", JSON{"id": c.Router.ID + "-netflix", "country": "GB"}
	}},
)
