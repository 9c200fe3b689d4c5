package api_test

import (
	"porchlight/server/internal/api"
	"porchlight/server/internal/servertest"
)

var _ = covers(
	accessCase{route: "GET /v1/account/export", rule: api.OwnerInPerson},
	accessCase{route: "POST /v1/adapter/remove", rule: api.OwnerInPerson, private: true, request: routerBody(JSON{})},
	// A password that only this case's owner has, as the stranger's account is shared by every case.
	accessCase{route: "POST /v1/account/delete", rule: api.OwnerInPerson, request: func(c *cast) (string, any) {
		c.Post("/v1/auth/chgpwd", JSON{"old": servertest.Password, "new": "the last password"}).OK()
		return "", JSON{"pwd": "the last password"}
	}},
)
