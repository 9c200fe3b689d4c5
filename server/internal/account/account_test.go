package account_test

import (
	"fmt"
	"log/slog"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"porchlight/server/internal/api"
	"porchlight/server/internal/fault"
	"porchlight/server/internal/node"
	"porchlight/server/internal/servertest"
)

type JSON = servertest.JSON

const (
	confirm     = "/v1/auth/confirmcustomer"
	newCustomer = "/v1/auth/newcustomer"
	login       = "/v1/auth/login"
	adapters    = "/v2/adapter/list"
)

func TestSignUpByLink(t *testing.T) {
	server := servertest.Start(t, func(config *node.Config) { config.LogLevel = slog.LevelDebug })
	visitor := server.Visitor()
	visitor.Post(newCustomer, JSON{"email": " New@Example.com ", "callback": "https://elsewhere.example/passwordReset?newCustomer=true"}).OK()
	mail := server.Mailbox.Next("new@example.com")
	if want := server.URL + "/passwordReset?newCustomer=true&verify="; !strings.Contains(mail.Text, want) || strings.Contains(mail.Text, "elsewhere") {
		t.Fatalf("the link must come from the server's own URL:\n%s", mail.Text)
	}
	token := mail.Token()

	if checked := servertest.As[api.SignIn](visitor.Post(confirm, JSON{"verify": token, "expchk": true})); checked.Token != "" {
		t.Fatal("a check signed in")
	}
	visitor.Post(confirm, JSON{"verify": token}).Invalid("pwd", "Password is required")
	visitor.Post(confirm, JSON{"verify": token, "pwd": "short"}).Invalid("pwd", "at least 8")
	signIn := servertest.As[api.SignIn](visitor.Post(confirm, JSON{"verify": token, "pwd": "a long secret"}))
	if signIn.Email != "new@example.com" || signIn.Admin || !signIn.HasPassword {
		t.Fatalf("signed in as %+v", signIn)
	}
	visitor.WithToken(signIn.Token).Get(adapters).OK()
	visitor.Post(confirm, JSON{"verify": token, "pwd": "a long secret"}).Fails(422, fault.InvalidLink)
	visitor.Post(login, JSON{"id": "NEW@example.com ", "pwd": "a long secret"}).OK()

	for _, secret := range []string{token, "a long secret", signIn.Token, "argon2"} {
		if strings.Contains(server.Log(), secret) {
			t.Errorf("the debug log holds %q", secret)
		}
	}
}

func TestLinkWorksOnceWhenRaced(t *testing.T) {
	server := servertest.Start(t)
	server.Visitor().Post(newCustomer, JSON{"email": "race@example.com"}).OK()
	token := server.Mailbox.Next("race@example.com").Token()
	var won atomic.Int64
	var racers sync.WaitGroup
	for range 20 {
		racers.Go(func() {
			if server.Visitor().Post(confirm, JSON{"verify": token}).Status == http.StatusOK {
				won.Add(1)
			}
		})
	}
	if racers.Wait(); won.Load() != 1 {
		t.Fatalf("the link worked %d times", won.Load())
	}
}

func TestSignInByCode(t *testing.T) {
	server := servertest.Start(t)
	visitor := server.Visitor()
	request := func() string {
		visitor.Post(newCustomer, JSON{"email": "phone@example.com"}).OK()
		mail := server.Mailbox.Next("phone@example.com")
		if !strings.Contains(mail.HTML, `href="porchlight://passwordReset?verify=`) {
			t.Fatalf("no link into the app:\n%s", mail.HTML)
		}
		return mail.Code()
	}
	enter := func(code string) *servertest.Reply {
		return visitor.Post(confirm, JSON{"email": "Phone@example.com", "verify": code})
	}

	replaced, code := request(), request()
	enter(replaced).Fails(422, fault.InvalidCode)
	visitor.Post(confirm, JSON{"verify": code}).Fails(422, fault.InvalidLink)
	signIn := servertest.As[api.SignIn](enter(" " + code[:4] + "-" + code[4:]))
	enter(code).Fails(422, fault.InvalidCode)
	if signIn.HasPassword {
		t.Fatal("an account made by code has a password")
	}
	visitor.WithToken(signIn.Token).Post("/v1/auth/chgpwd", JSON{"old": "12345678", "new": "87654321"}).Fails(409, fault.NoPassword)
	visitor.Post(login, JSON{"id": "phone@example.com", "pwd": "anything"}).Fails(401, fault.InvalidLogin)

	code = request()
	for range 5 {
		enter("wrong").Fails(422, fault.InvalidCode)
	}
	enter(code).Fails(429, fault.CodeUsedUp)

	code = request()
	server.Advance(16 * time.Minute)
	enter(code).Fails(422, fault.InvalidCode)
}

func TestRequestsDoNotTellWhoHasAnAccount(t *testing.T) {
	server := servertest.Start(t)
	admin := server.NewAdmin()
	replies := map[string]bool{}
	for _, email := range []string{server.Owner().Email, admin.Email, "unknown@example.com"} {
		replies[server.Visitor().Post(newCustomer, JSON{"email": email, "callback": "/passwordReset"}).String()+
			server.Visitor().Post(login, JSON{"id": email, "pwd": "a wrong guess"}).String()] = true
	}
	if len(replies) != 1 {
		t.Errorf("the replies differ: %v", replies)
	}
	if mail := server.Mailbox.Next(admin.Email); mail.Token() != "" {
		t.Error("an admin was sent a reset link")
	}
}

func TestMailOutageLosesNothing(t *testing.T) {
	server := servertest.Start(t)
	server.Mailbox.Down.Store(true)
	server.Visitor().Post(newCustomer, JSON{"email": "patient@example.com"}).OK()
	servertest.Eventually(t, "a refused delivery", func() bool { return server.Mailbox.Refused.Load() > 0 })
	server.Restart()
	server.Mailbox.Down.Store(false)
	server.Visitor().Post(confirm, JSON{"verify": server.Mailbox.Next("patient@example.com").Token()}).OK()
}

func TestMailIsLimited(t *testing.T) {
	server := servertest.Start(t)
	for range 5 {
		server.Visitor().Post(newCustomer, JSON{"email": "target@example.com"}).OK()
	}
	server.Visitor().Post(newCustomer, JSON{"email": "target@example.com"}).Fails(429, fault.TooManyAttempts)

	visitor := server.Visitor()
	for i := range 30 {
		visitor.Post(newCustomer, JSON{"email": fmt.Sprintf("a%d@example.com", i)}).OK()
	}
	visitor.Post(newCustomer, JSON{"email": "one-more@example.com"}).Fails(429, fault.TooManyAttempts)
}

func TestChangeEmail(t *testing.T) {
	server := servertest.Start(t)
	owner, other := server.Owner(), server.Owner()
	change := func(email, password string) *servertest.Reply {
		return owner.Post("/v1/auth/chgemail", JSON{"email": email, "pwd": password})
	}
	change("moved@example.com", "a wrong guess").Fails(422, fault.WrongPassword)
	change(other.Email, servertest.Password).Fails(409, fault.EmailTaken)
	change("typo@example.com", servertest.Password).OK()
	change("Moved@example.com", servertest.Password).OK()
	owner.Post(newCustomer, JSON{"email": owner.Email}).OK()
	oldSignInLink := server.Mailbox.Next(owner.Email).Token()
	token := server.Mailbox.Next("moved@example.com").Token()

	visitor := server.Visitor()
	visitor.Post(login, JSON{"id": "moved@example.com", "pwd": servertest.Password}).Fails(401, fault.InvalidLogin)
	visitor.Post("/v1/auth/confirmemail", JSON{"verify": server.Mailbox.Next("typo@example.com").Token()}).Fails(422, fault.InvalidLink)
	visitor.Post(confirm, JSON{"verify": token, "pwd": "taken over"}).Fails(422, fault.InvalidLink)
	visitor.Post("/v1/auth/confirmemail", JSON{"verify": token}).OK()

	if told := server.Mailbox.Next(owner.Email); !strings.Contains(told.Text, "moved@example.com") {
		t.Errorf("the old address was told:\n%s", told.Text)
	}
	visitor.Post(login, JSON{"id": "moved@example.com", "pwd": servertest.Password}).OK()
	visitor.Post(login, JSON{"id": owner.Email, "pwd": servertest.Password}).Fails(401, fault.InvalidLogin)
	visitor.Post(confirm, JSON{"verify": oldSignInLink}).Fails(422, fault.InvalidLink)
}
