package api_test

import (
	"net/http"

	"porchlight/server/internal/api"
	"porchlight/server/internal/servertest"
)

var _ = covers(
	accessCase{route: "GET /healthz", rule: api.Public},
	accessCase{route: "GET /readyz", rule: api.Public},
	accessCase{route: "GET /openapi.json", rule: api.Public},
	accessCase{route: "GET /v1/client/config", rule: api.Public},
	accessCase{route: "GET /v1/client/timezones", rule: api.Visitor},
	accessCase{route: "GET /agent/connect", rule: api.Public, status: http.StatusUpgradeRequired},
	accessCase{route: "POST /v1/auth/login", rule: api.Visitor, request: func(c *cast) (string, any) {
		return "", JSON{"id": c.Email, "pwd": servertest.Password}
	}},
	accessCase{route: "GET /v1/auth/renew", rule: api.TokenHolder},
	accessCase{route: "POST /v1/auth/logout", rule: api.TokenHolder},
	accessCase{route: "POST /v1/auth/chkrouters", rule: api.Visitor},
	accessCase{route: "POST /v1/auth/newcustomer", rule: api.Visitor, request: body(JSON{"email": "new@example.com"})},
	accessCase{route: "POST /v1/auth/confirmcustomer", rule: api.Visitor, request: func(c *cast) (string, any) {
		c.Post("/v1/auth/newcustomer", JSON{"email": c.Email}).OK()
		return "", JSON{"verify": c.server.Mailbox.Next(c.Email).Token()}
	}},
	accessCase{route: "POST /v1/auth/chgpwd", rule: api.OwnerInPerson, request: body(JSON{"old": servertest.Password, "new": "another password"})},
	accessCase{route: "POST /v1/auth/chgemail", rule: api.OwnerInPerson, request: body(JSON{"email": "moved@example.com", "pwd": servertest.Password})},
	accessCase{route: "POST /v1/auth/confirmemail", rule: api.Visitor, request: func(c *cast) (string, any) {
		c.Post("/v1/auth/chgemail", JSON{"email": "x" + c.Email, "pwd": servertest.Password}).OK()
		return "", JSON{"verify": c.server.Mailbox.Next("x" + c.Email).Token()}
	}},
)
