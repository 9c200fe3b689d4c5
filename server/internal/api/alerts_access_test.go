package api_test

import "porchlight/server/internal/api"

var _ = covers(
	accessCase{route: "POST /v1/client/notify", rule: api.OwnerInPerson, request: body(JSON{"token": "a-phone", "service": "FIREBASE"})},
	accessCase{route: "GET /v1/client/notify/cfg", rule: api.Owner},
	accessCase{route: "POST /v1/client/notify/cfg", rule: api.Owner, request: body(JSON{"topic": "vpn", "enabled": false})},
)
