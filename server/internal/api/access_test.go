package api_test

import (
	"net/http"
	"strings"
	"testing"

	"porchlight/server/internal/api"
	"porchlight/server/internal/node"
	"porchlight/server/internal/servertest"
)

type JSON = servertest.JSON

// accessCase is one route, tried by the whole cast. Each area lists its own in <area>_access_test.go.
type accessCase struct {
	// route is "METHOD /path", as it is registered.
	route string
	// rule is stated again here, so that loosening a route takes two edits.
	rule api.Access
	// request returns the query, or the whole path if it begins with a slash, and the body.
	request func(c *cast) (string, any)
	// private is set when the request names something of the owner's, which another owner must not find.
	private bool
	// status is what those who may call it get, if not 200.
	status int
}

var (
	accessCases []accessCase
	// accessSetUp lets an area configure the server that the cases run against.
	accessSetUp []func(*testing.T, *node.Config)
)

func covers(cases ...accessCase) bool {
	accessCases = append(accessCases, cases...)
	return true
}

// cast is a fresh home for one case. The embedded client is its owner.
type cast struct {
	*servertest.Home
	server *servertest.Server
	t      *testing.T
}

func query(text string) func(*cast) (string, any) {
	return func(*cast) (string, any) { return text, nil }
}

func body(value JSON) func(*cast) (string, any) {
	return func(*cast) (string, any) { return "", value }
}

func routerQuery(more string) func(*cast) (string, any) {
	return func(c *cast) (string, any) { return "id=" + c.Router.ID + more, nil }
}

func routerBody(value JSON) func(*cast) (string, any) {
	return func(c *cast) (string, any) {
		value["id"] = c.Router.ID
		return "", value
	}
}

func TestEveryRouteHasARuleAndACase(t *testing.T) {
	rules := api.New(api.Services{}).AccessRules()
	tried := map[string]api.Access{}
	for _, row := range accessCases {
		tried[row.route] = row.rule
		if _, served := rules[row.route]; !served {
			t.Errorf("%s has a case and is not served", row.route)
		}
	}
	for route, rule := range rules {
		if rule == "" {
			t.Errorf("%s declares no access rule", route)
		} else if tried[route] != rule {
			t.Errorf("%s declares %q, and its access case expects %q", route, rule, tried[route])
		}
	}
}

func TestAccess(t *testing.T) {
	server := servertest.Start(t, func(config *node.Config) {
		for _, setUp := range accessSetUp {
			setUp(t, config)
		}
	})
	stranger, admin := server.NewHome(), server.NewAdmin()
	for _, row := range accessCases {
		t.Run(row.route, func(t *testing.T) {
			c := &cast{Home: server.NewHome().In(t), server: server, t: t}
			method, path, _ := strings.Cut(row.route, " ")
			var content any
			if row.request != nil {
				var target string
				if target, content = row.request(c); strings.HasPrefix(target, "/") {
					path = target
				} else {
					path += "?" + target
				}
			}
			cast := map[string]*servertest.Client{
				"anonymous":    server.Visitor().WithToken(""),
				"forger":       c.WithToken(c.Token + "x"),
				"visitor":      server.Visitor(),
				"router":       server.Visitor().WithToken(server.Keys.Sign("router", c.Router.ID)),
				"stranger":     server.Session(stranger.AccountID, ""),
				"impersonator": server.Session(c.AccountID, admin.AccountID),
				"owner":        c.Client,
				"admin":        server.Session(admin.AccountID, ""),
			}
			refused, allowed := expectations(row)
			// The refusals go first: the one call that is allowed may spend what the request names.
			for role, status := range refused {
				if reply := cast[role].In(t).Send(method, path, content); reply.Status != status {
					t.Errorf("as %s, %v; want %d", role, reply, status)
				}
			}
			if reply := cast[allowed].In(t).Send(method, path, content); reply.Status != max(row.status, http.StatusOK) {
				t.Errorf("as %s, %v; want %d", allowed, reply, max(row.status, http.StatusOK))
			}
			for role, client := range cast {
				if _, done := refused[role]; done || role == allowed {
					continue
				}
				if reply := client.In(t).Send(method, path, content); reply.Status >= http.StatusInternalServerError && reply.Status != row.status ||
					reply.Status == http.StatusForbidden {
					t.Errorf("as %s, %v; want to be let in", role, reply)
				}
			}
		})
	}
}

// expectations returns who is refused with which status, and who must succeed.
func expectations(row accessCase) (refused map[string]int, allowed string) {
	refused = map[string]int{}
	refuse := func(status int, roles ...string) {
		for _, role := range roles {
			refused[role] = status
		}
	}
	if row.private {
		refuse(http.StatusNotFound, "stranger")
	}
	switch row.rule {
	case api.Public:
		return refused, "anonymous"
	case api.Visitor:
		refuse(http.StatusUnauthorized, "anonymous", "forger", "router")
		return refused, "visitor"
	case api.Router:
		refuse(http.StatusUnauthorized, "anonymous", "forger", "visitor", "stranger", "impersonator", "owner", "admin")
		return refused, "router"
	}
	refuse(http.StatusUnauthorized, "anonymous", "forger", "visitor", "router")
	switch row.rule {
	case api.Admin:
		refuse(http.StatusForbidden, "stranger", "impersonator", "owner")
		return refused, "admin"
	case api.OwnerInPerson:
		refuse(http.StatusForbidden, "admin", "impersonator")
	case api.Owner:
		refuse(http.StatusForbidden, "admin")
	}
	return refused, "owner"
}
