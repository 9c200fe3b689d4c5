package api_test

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"porchlight/server/internal/api"
	"porchlight/server/internal/servertest"
)

func adapterBody(value JSON) func(*cast) (string, any) {
	return func(c *cast) (string, any) {
		value["adapter"] = c.Router.ID
		return "", value
	}
}

func adminCase(name string, request func(*cast) (string, any)) accessCase {
	return accessCase{route: "POST /v1/admin/" + name, rule: api.Admin, request: request}
}

func (c *cast) startMailing() *servertest.Client {
	admin := c.server.NewAdmin().In(c.t)
	admin.Post("/v1/admin/bulkemail", JSON{"template_name": "maintenance", "emails": []string{c.Email}}).OK()
	return admin
}

var _ = covers(
	accessCase{route: "GET /v1/admin/overview", rule: api.Admin},
	accessCase{route: "GET /v1/admin/audit", rule: api.Admin},
	accessCase{route: "GET /v1/admin/loglevels", rule: api.Admin},
	accessCase{route: "GET /v1/admin/mailtemplates", rule: api.Admin},
	accessCase{route: "GET /v1/admin/mailings", rule: api.Admin},
	accessCase{route: "GET /v2/account/message", rule: api.SignedIn},
	accessCase{route: "POST /v1/mail/unsubscribe", rule: api.Public, request: func(c *cast) (string, any) {
		c.startMailing()
		link, _ := url.Parse(strings.Trim(c.server.Mailbox.Next(c.Email).Header.Get("List-Unsubscribe"), "<>"))
		return link.RawQuery, nil
	}},
	adminCase("lookupaccount", func(c *cast) (string, any) { return "", JSON{"lookup_string": c.Email} }),
	adminCase("impersonate", func(c *cast) (string, any) { return "", JSON{"id": c.AccountID, "pwd": servertest.Password} }),
	adminCase("callhome", adapterBody(JSON{})),
	adminCase("reboot", adapterBody(JSON{})),
	adminCase("restart", adapterBody(JSON{})),
	adminCase("echo", adapterBody(JSON{"message": JSON{"kind": "call-home"}})),
	adminCase("adminstate", adapterBody(JSON{"state_name": "admin_log_state", "state": true})),
	adminCase("state", routerBody(JSON{"state_name": "timezone", "state": "Europe/Paris"})),
	adminCase("deletedevices", adapterBody(JSON{})),
	adminCase("deleteprofiles", func(c *cast) (string, any) { return "", JSON{"id": c.Device(servertest.Tablet.MAC).ID} }),
	adminCase("deleteadapter", func(c *cast) (string, any) {
		c.SetOnline(false)
		return "", JSON{"adapter": c.Router.ID}
	}),
	adminCase("macflags", body(JSON{"mac": "02:aa:00:00:00:01", "return_count": 1})),
	adminCase("loglevels", body(JSON{"api": "info", "uvicorn": "info", "database": "info"})),
	adminCase("addthirdpartycodes", body(JSON{"type": "vpn-1-year", "codes": []string{"PARTNER-CODE"}})),
	adminCase("addredemptioncodes", body(JSON{"type": "premium-1-year", "quantity": 1})),
	adminCase("codereport", body(JSON{"start": "2025-01-01", "end": "2025-02-01"})),
	adminCase("savemailtemplate", body(JSON{"name": "news", "subject": "News", "body": "Text."})),
	adminCase("deletemailtemplate", body(JSON{"name": "service-restored"})),
	adminCase("bulkemail", body(JSON{"template_name": "maintenance", "emails": []string{"reader@example.com"}})),
	adminCase("stopmailing", func(c *cast) (string, any) {
		return "", JSON{"id": servertest.As[[]api.Mailing](c.startMailing().Get("/v1/admin/mailings"))[0].ID}
	}),
	adminCase("messageaccounts", body(JSON{"string_name": "app_update"})),
)

func TestEveryAdminPostIsAudited(t *testing.T) {
	server := servertest.Start(t)
	admin := server.NewAdmin()
	for _, row := range accessCases {
		path, isAdminPost := strings.CutPrefix(row.route, http.MethodPost+" /v1/admin/")
		if !isAdminPost {
			continue
		}
		t.Run(path, func(t *testing.T) {
			_, content := row.request(&cast{Home: server.NewHome().In(t), server: server, t: t})
			admin.In(t).Post("/v1/admin/"+path, content).OK()
			log := admin.In(t).Get("/v1/admin/audit")
			newest := servertest.As[api.AuditPage](log).Entries[0]
			action := server.API.OpenAPI().Paths["/v1/admin/"+path].Post.Summary
			if newest.Action != action || newest.Admin != admin.Email || newest.Outcome != "done" || newest.Address != admin.Address {
				t.Errorf("the newest entry is %+v, want %q done by %s", newest, action, admin.Email)
			}
			for _, secret := range []string{servertest.Password, "PARTNER-CODE", admin.Token} {
				if strings.Contains(string(log.Body), secret) {
					t.Errorf("the audit log holds %q", secret)
				}
			}
		})
	}
}
