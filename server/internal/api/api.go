// Package api is the HTTP face of the server: routes, access rules, and the request and response
// types from which the OpenAPI document and the TypeScript client are generated. The rules of each
// area live in its own package.
//
// Phones update late, so a released route or field keeps its name and its meaning.
package api

import (
	"net/http"
	"net/netip"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humaecho"
	"github.com/labstack/echo/v5"

	"porchlight/server/internal/account"
	"porchlight/server/internal/admin"
	"porchlight/server/internal/alerts"
	"porchlight/server/internal/billing"
	"porchlight/server/internal/family"
	"porchlight/server/internal/hub"
	"porchlight/server/internal/lists"
	"porchlight/server/internal/logging"
	"porchlight/server/internal/metrics"
	"porchlight/server/internal/privacy"
	"porchlight/server/internal/protection"
	"porchlight/server/internal/releases"
	"porchlight/server/internal/routers"
	"porchlight/server/internal/store"
	"porchlight/server/internal/usage"
)

// Services is what the handlers call.
type Services struct {
	Accounts   *account.Service
	Alerts     *alerts.Service
	Admin      *admin.Service
	Billing    *billing.Service
	Client     ClientConfig
	DB         *store.DB
	Family     *family.Service
	Hub        *hub.Hub
	Lists      *lists.Service
	Logs       logging.Logs
	Now        func() time.Time
	Releases   *releases.Service
	Privacy    *privacy.Service
	Routers    *routers.Service
	Protection *protection.Service
	// HTTPS is whether the public URL is, here or at a proxy.
	HTTPS   bool
	Metrics *metrics.Metrics
	Usage   *usage.Service
	// TrustedProxies are the only peers whose X-Forwarded-For is believed.
	TrustedProxies []netip.Prefix
	// Web serves every path that is not the API's.
	Web http.Handler
}

// API serves HTTP.
type API struct {
	Services
	echo  *echo.Echo
	huma  huma.API
	rules map[string]Access
}

// New registers every route. With empty Services it can still describe them.
func New(services Services) *API {
	a := &API{Services: services, echo: echo.New(), rules: map[string]Access{}}
	a.echo.IPExtractor = addressExtractor(services.TrustedProxies)
	a.echo.HTTPErrorHandler = a.writeEchoError
	a.echo.Use(a.observe, limitBody, a.answerUnchangedPoll)
	a.huma = humaecho.New(a.echo, openAPIConfig())

	a.accountRoutes()
	a.activationRoutes()
	a.adapterRoutes()
	a.adminRoutes()
	a.agentRoutes()
	a.clientRoutes()
	a.deviceRoutes()
	a.billingRoutes()
	a.downloadRoutes()
	a.profileRoutes()
	a.usageRoutes()
	a.alertRoutes()
	a.privacyRoutes()
	a.securityRoutes()
	a.streamingRoutes()
	a.vpnRoutes()
	return a
}

// OpenAPI returns the description of the routes.
func (a *API) OpenAPI() *huma.OpenAPI { return a.huma.OpenAPI() }

// AccessRules returns every route that is served, as "METHOD /path", with the rule that it
// declared. One that was added behind the back of the route table has the empty rule.
func (a *API) AccessRules() map[string]Access {
	rules := map[string]Access{}
	for _, route := range a.echo.Router().Routes() {
		name := route.Method + " " + route.Path
		rules[name] = a.rules[name]
	}
	return rules
}

func openAPIConfig() huma.Config {
	config := huma.DefaultConfig("Porchlight", "1")
	config.Info.Description = "Times are epoch seconds. Every error is {unique_id, detail}."
	config.OpenAPIPath, config.DocsPath, config.SchemasPath, config.CreateHooks = "", "", "", nil
	// A newer app may send fields that this server does not know.
	config.AllowAdditionalPropertiesByDefault = true
	config.Components.SecuritySchemes = map[string]*huma.SecurityScheme{
		bearerScheme: {Type: "http", Scheme: "bearer", Description: "A session's token, or the app key before sign-in."},
	}
	return config
}

func init() {
	huma.DefaultArrayNullable = false
	huma.NewError = fromHuma
}
