package api_test

import "porchlight/server/internal/api"

var _ = covers(
	accessCase{route: "GET /v2/account/newsletter", rule: api.Owner},
	accessCase{route: "POST /v2/account/newsletter", rule: api.Owner, request: body(JSON{"subscribed": true})},
)
