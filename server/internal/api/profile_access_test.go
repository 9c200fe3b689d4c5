package api_test

import (
	"maps"

	"porchlight/server/internal/api"
)

// profileCase posts to a route about a new profile whose bedtime is on.
func profileCase(path string, fields JSON) accessCase {
	return accessCase{route: "POST " + path, rule: api.Owner, private: true, request: func(c *cast) (string, any) {
		request := JSON{"id": c.NewProfile("Kids")}
		c.Change("/v1/profile/cfg/bedtimes", JSON{"id": request["id"], "enabled": true})
		maps.Copy(request, fields)
		return "", request
	}}
}

var _ = covers(
	accessCase{route: "GET /v1/profile/list", rule: api.Owner, private: true, request: func(c *cast) (string, any) {
		return "id=" + c.NewProfile("Kids"), nil
	}},
	accessCase{route: "GET /v1/profile/icons", rule: api.Owner},
	accessCase{route: "POST /v1/profile/create", rule: api.Owner, private: true, request: routerBody(JSON{})},
	profileCase("/v1/profile/cfg/name", JSON{"name": "Teens"}),
	profileCase("/v1/profile/cfg/setting", JSON{"safesearch": true}),
	profileCase("/v1/profile/cfg/bedtimes", JSON{"school": 1200}),
	profileCase("/v1/profile/cfg/bedtime-delay", JSON{"delay": 30}),
	profileCase("/v1/profile/delete", nil),
)
