package api_test

import (
	"porchlight/server/internal/api"
	"porchlight/server/internal/servertest"
)

var _ = covers(
	accessCase{route: "GET /v1/adapter/usage", rule: api.Owner, private: true, request: routerQuery("&span=7")},
	accessCase{route: "GET /v1/adapter/usage/devices", rule: api.Owner, private: true, request: routerQuery("&span=7")},
	accessCase{route: "GET /v1/adapter/blocked", rule: api.Owner, private: true, request: routerQuery("")},
	accessCase{route: "POST /v1/adapter/cfg/datacap", rule: api.Owner, private: true, request: routerBody(JSON{"cap": 1024, "day": 1})},
	accessCase{route: "GET /v1/device/usage", rule: api.Owner, private: true, request: func(c *cast) (string, any) {
		return "span=1&id=" + c.Device(servertest.Tablet.MAC).ID, nil
	}},
	accessCase{route: "GET /v1/profile/usage", rule: api.Owner, private: true, request: func(c *cast) (string, any) {
		return "span=1&id=" + c.Device(servertest.Tablet.MAC).Profile, nil
	}},
)
