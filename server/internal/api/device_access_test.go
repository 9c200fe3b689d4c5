package api_test

import (
	"maps"

	"porchlight/server/internal/api"
	"porchlight/server/internal/servertest"
)

func deviceBody(fields JSON) func(*cast) (string, any) {
	return func(c *cast) (string, any) {
		request := JSON{"id": c.Device(servertest.Tablet.MAC).ID}
		maps.Copy(request, fields)
		return "", request
	}
}

var _ = covers(
	accessCase{route: "GET /v1/device/list", rule: api.Owner, private: true, request: routerQuery("")},
	accessCase{route: "GET /v1/device/types", rule: api.Owner},
	accessCase{route: "POST /v1/device/name", rule: api.Owner, private: true, request: deviceBody(JSON{"name": "Kitchen"})},
	accessCase{route: "POST /v1/device/assign", rule: api.Owner, private: true, request: deviceBody(nil)},
	accessCase{
		route: "POST /v1/device/setting", rule: api.Owner, private: true,
		request: deviceBody(JSON{"service": "internet-pause", "setting": -1}),
	},
	accessCase{route: "POST /v1/device/delete", rule: api.Owner, private: true, request: func(c *cast) (string, any) {
		id := c.Device(servertest.Tablet.MAC).ID
		c.Router.Leave(servertest.Tablet.MAC)
		servertest.Eventually(c.t, "the tablet to leave", func() bool { return !c.Device(servertest.Tablet.MAC).Online })
		return "", JSON{"id": id}
	}},
)
