package account_test

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"

	"porchlight/server/internal/api"
	"porchlight/server/internal/fault"
	"porchlight/server/internal/node"
	"porchlight/server/internal/servertest"
)

const day = 24 * time.Hour

func renew(c *servertest.Client) *servertest.Reply {
	return c.Send(http.MethodGet, "/v1/auth/renew", nil)
}

func renewed(c *servertest.Client) *servertest.Client {
	return c.WithToken(servertest.As[api.SignIn](renew(c)).Token)
}

func TestRenewal(t *testing.T) {
	server := servertest.Start(t)
	first := server.Owner()
	first.Get("/v1/auth/renew?key=wrong").Fails(401, fault.InvalidAppKey)
	server.Advance(61 * time.Minute)
	first.Send(http.MethodGet, adapters, nil).Fails(401, fault.TokenExpired)

	lost, second := renewed(first), renewed(first)
	second.Send(http.MethodGet, adapters, nil).OK()
	renew(first).Fails(401, fault.SessionEnded)
	renew(lost).OK()

	for range 3 {
		server.Advance(29 * day)
		second = renewed(second)
	}
	server.Advance(31 * day)
	renew(second).Fails(401, fault.SessionEnded)
}

func TestAdminSessionEndsAfterTwelveHours(t *testing.T) {
	server := servertest.Start(t)
	admin := server.NewAdmin()
	server.Advance(11 * time.Hour)
	admin = renewed(admin)
	server.Advance(61 * time.Minute)
	renew(admin).Fails(401, fault.SessionEnded)
}

func TestLogoutEndsOneSession(t *testing.T) {
	server := servertest.Start(t)
	phone := server.Owner()
	laptop := server.Session(phone.AccountID, "")
	phone.Post("/v1/auth/logout", nil).OK()
	phone.Get(adapters).Fails(401, fault.SessionEnded)
	renew(phone).Fails(401, fault.SessionEnded)
	laptop.Get(adapters).OK()

	admin := server.NewAdmin()
	impersonation := server.Session(phone.AccountID, admin.AccountID)
	admin.Post("/v1/auth/logout", nil).OK()
	impersonation.Get(adapters).Fails(401, fault.SessionEnded)
}

func TestUnsignedTokenIsRefused(t *testing.T) {
	server := servertest.Start(t)
	owner := server.Owner()
	claims := jwt.MapClaims{}
	if _, _, err := jwt.NewParser().ParseUnverified(owner.Token, claims); err != nil {
		t.Fatal(err)
	}
	unsigned, err := jwt.NewWithClaims(jwt.SigningMethodNone, claims).SignedString(jwt.UnsafeAllowNoneSignatureType)
	if err != nil {
		t.Fatal(err)
	}
	owner.WithToken(unsigned).Get(adapters).Fails(401, fault.SessionEnded)
}

func TestNewPasswordEndsTheOtherSessions(t *testing.T) {
	server := servertest.Start(t)
	phone := server.Owner()
	laptop := server.Session(phone.AccountID, "")
	change := func(old, replacement string) *servertest.Reply {
		return phone.Post("/v1/auth/chgpwd", JSON{"old": old, "new": replacement})
	}
	change("short", "a new secret").Invalid("old", "at least 8")
	change("a wrong guess", "a new secret").Invalid("old", "incorrect")
	change(servertest.Password, "short").Invalid("new", "at least 8")
	change(servertest.Password, servertest.Password).Invalid("new", "New and old passwords should be different")
	laptop.Get(adapters).OK()

	change(servertest.Password, "a new secret").OK()
	laptop.Get(adapters).Fails(401, fault.SessionEnded)
	phone.Get(adapters).OK()
	phone.Post(login, JSON{"id": phone.Email, "pwd": servertest.Password}).Fails(401, fault.InvalidLogin)

	laptop.Post(newCustomer, JSON{"email": phone.Email, "callback": "/passwordReset"}).OK()
	laptop.Post(confirm, JSON{"verify": server.Mailbox.Next(phone.Email).Token(), "pwd": "a third secret"}).OK()
	phone.Get(adapters).Fails(401, fault.SessionEnded)
	phone.Post(login, JSON{"id": phone.Email, "pwd": "a third secret"}).OK()
}

func TestPasswordGuessingIsLimited(t *testing.T) {
	for name, test := range map[string]struct {
		proxies   []string
		forwarded func(attempt int) string
	}{
		"with no proxy, the header is ignored":  {nil, func(i int) string { return fmt.Sprintf("203.0.113.%d", i) }},
		"behind a proxy, only its entry counts": {[]string{"127.0.0.1"}, func(i int) string { return fmt.Sprintf("203.0.113.%d, 10.0.0.9", i) }},
		"an IPv6 network is one address":        {[]string{"127.0.0.1"}, func(i int) string { return fmt.Sprintf("2001:db8:ffff::%x", i+1) }},
	} {
		t.Run(name, func(t *testing.T) {
			server := servertest.Start(t, func(config *node.Config) { config.TrustedProxy = test.proxies })
			owner, guesser := server.Owner(), server.Visitor()
			try := func(attempt int, password string) *servertest.Reply {
				guesser.Address = test.forwarded(attempt)
				return guesser.Post(login, JSON{"id": owner.Email, "pwd": password})
			}
			for i := range 10 {
				try(i, "a wrong guess").Fails(401, fault.InvalidLogin)
			}
			if try(10, servertest.Password).Fails(429, fault.TooManyAttempts).Header.Get("Retry-After") == "" {
				t.Error("no Retry-After")
			}
			if test.proxies != nil {
				owner.Post(login, JSON{"id": owner.Email, "pwd": servertest.Password}).OK()
			}
			server.Advance(16 * time.Minute)
			try(11, servertest.Password).OK()
		})
	}
}
