package api_test

import "porchlight/server/internal/api"

var _ = covers(
	accessCase{route: "GET /v2/adapter/find", rule: api.Owner, request: query("code=12345")},
	accessCase{route: "POST /v1/adapter/claim", rule: api.Owner, private: true, request: func(c *cast) (string, any) {
		spare := c.server.StartRouter()
		c.Get("/v2/adapter/find?code=" + spare.Agent.ActivationCode()).OK()
		return "", JSON{"id": spare.ID}
	}},
	accessCase{route: "GET /v2/adapter/list", rule: api.Owner, private: true, request: routerQuery("")},
	accessCase{route: "GET /v1/adapter/health", rule: api.Owner, private: true, request: routerQuery("")},
	accessCase{route: "GET /v1/adapter/change", rule: api.Owner, private: true, request: routerQuery("&section=rules&pending=1")},
	accessCase{route: "POST /v1/adapter/cfg/name", rule: api.Owner, private: true, request: routerBody(JSON{"name": "Attic"})},
	accessCase{route: "POST /v1/adapter/cfg/locale", rule: api.Owner, private: true, request: routerBody(JSON{"timezone": "Europe/Paris"})},
	accessCase{route: "POST /v1/adapter/cfg/wifi", rule: api.Owner, private: true, request: routerBody(JSON{"band": "5G", "ssid": "Attic", "key": "12345678"})},
	accessCase{route: "POST /v2/adapter/cfg/wifi", rule: api.Owner, private: true, request: routerBody(JSON{"guest": true, "ssid": "Attic", "key": "12345678"})},
	accessCase{route: "POST /v1/adapter/reset", rule: api.Owner, private: true, request: routerBody(JSON{"reboot": true})},
	accessCase{route: "POST /v2/adapter/cfg/beta", rule: api.Owner, private: true, request: func(c *cast) (string, any) {
		return "", JSON{"adapter": c.Router.ID, "enabled": true}
	}},
)
