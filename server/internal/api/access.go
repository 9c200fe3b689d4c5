package api

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"strings"

	"github.com/labstack/echo/v5"

	"porchlight/server/internal/fault"
)

// Access says who may call a route. Which routers a caller may touch is decided apart, by
// store.ManagedBy.
type Access string

// The access rules.
const (
	// Public needs nothing, or proves itself, as a router's greeting or a signed link does.
	Public Access = "public"
	// Visitor needs the app key, or any token that this server issued.
	Visitor Access = "visitor"
	// TokenHolder needs a token that this server issued, expired or not.
	TokenHolder Access = "token-holder"
	// SignedIn is an owner, an impersonator or an admin.
	SignedIn Access = "signed-in"
	// Owner is an owner or an impersonator.
	Owner Access = "owner"
	// OwnerInPerson shuts out impersonators too.
	OwnerInPerson Access = "owner-in-person"
	Admin         Access = "admin"
	// Router needs the token of a router's Welcome.
	Router Access = "router"
)

func (a *API) admit(exchange *echo.Context, access Access) (call, error) {
	c := call{Bearer: bearerOf(exchange.Request()), replyHeader: exchange.Response().Header()}
	err := a.identify(exchange.Request().Context(), &c, access)
	address, _ := netip.ParseAddr(exchange.RealIP()) // Callers with no address share one set of limits.
	c.Address = address.Unmap()
	return c, err
}

func bearerOf(request *http.Request) string {
	scheme, credential, _ := strings.Cut(request.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "bearer") {
		return ""
	}
	return strings.TrimSpace(credential)
}

func (a *API) identify(ctx context.Context, c *call, access Access) (err error) {
	switch access {
	case Public:
		return nil
	case Visitor:
		if c.Bearer != a.Client.AppKey && !a.Accounts.Issued(c.Bearer) {
			return fault.InvalidAppKey
		}
		return nil
	case TokenHolder:
		if !a.Accounts.Issued(c.Bearer) {
			return fault.SessionEnded
		}
		return nil
	case Router:
		router, err := a.Routers.ByToken(ctx, c.Bearer)
		if err == nil {
			c.RouterID = router.ID
		}
		return err
	case SignedIn, Owner, OwnerInPerson, Admin:
		if c.Bearer == "" {
			return fault.InvalidAppKey
		}
		if c.Caller, err = a.Accounts.Authenticate(ctx, c.Bearer); err != nil {
			return err
		}
		return checkRole(*c, access)
	}
	return fmt.Errorf("the route has the unknown access rule %q", access)
}

func checkRole(c call, access Access) error {
	switch {
	case access != SignedIn && c.Admin != (access == Admin):
		return fault.WrongRole
	case access == OwnerInPerson && c.ImpersonatorID != "":
		return fault.NotInPerson
	}
	return nil
}

// Echo trusts every private address unless told otherwise, which would let any LAN client forge one.
func addressExtractor(proxies []netip.Prefix) echo.IPExtractor {
	if len(proxies) == 0 {
		return echo.ExtractIPDirect()
	}
	trust := []echo.TrustOption{echo.TrustLoopback(false), echo.TrustLinkLocal(false), echo.TrustPrivateNet(false)}
	for _, proxy := range proxies {
		trust = append(trust, echo.TrustIPRange(&net.IPNet{
			IP: proxy.Addr().AsSlice(), Mask: net.CIDRMask(proxy.Bits(), proxy.Addr().BitLen()),
		}))
	}
	return echo.ExtractIPFromXFFHeader(trust...)
}
