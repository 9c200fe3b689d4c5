package api_test

import (
	"porchlight/server/internal/api"
	"porchlight/server/internal/servertest"
)

var _ = covers(
	accessCase{route: "GET /v1/device/list", rule: api.Owner, private: true, request: routerQuery("")},
	accessCase{route: "POST /v1/device/setting", rule: api.Owner, private: true, request: func(c *cast) (string, any) {
		return "", JSON{"id": c.Device(servertest.Tablet.MAC).ID, "service": "internet-pause", "setting": -1}
	}},
)
