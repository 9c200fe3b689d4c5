package servertest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"porchlight/server/internal/api"
	"porchlight/server/internal/fault"
	"porchlight/server/internal/store"
)

// Password is that of every account that the harness makes.
const Password = "correct horse battery"

var httpClient = &http.Client{Timeout: 2 * Patience}

// JSON is a request's body.
type JSON = map[string]any

// Client calls the API as one person, from one address.
type Client struct {
	AccountID string
	Email     string
	Token     string
	Address   string

	server *Server
	t      testing.TB
}

// Visitor returns a client that has only the app key.
func (s *Server) Visitor() *Client {
	return &Client{server: s, t: s.t, Token: s.Client.AppKey, Address: fmt.Sprintf("2001:db8:%x::1", s.callers.Add(1))}
}

// Owner returns a client that is signed in to a new account.
func (s *Server) Owner() *Client { return s.signUp("owner", false) }

// NewAdmin returns a client that is signed in to a new admin account.
func (s *Server) NewAdmin() *Client { return s.signUp("admin", true) }

func (s *Server) signUp(role string, admin bool) *Client {
	s.t.Helper()
	created, err := s.Accounts.Create(s.t.Context(), fmt.Sprintf("%s%d@example.com", role, s.callers.Add(1)), Password, admin)
	if err != nil {
		s.t.Fatal(err)
	}
	return s.Session(created.ID, "")
}

// Session returns a client with a new session of an account, impersonated by an admin or by nobody.
func (s *Server) Session(accountID, impersonatorID string) *Client {
	s.t.Helper()
	c := s.Visitor()
	own, err := s.Accounts.Get(s.t.Context(), accountID)
	if err == nil {
		err = s.DB.Write(s.t.Context(), func(tx *store.Tx) error {
			signIn, err := s.Accounts.StartSession(tx, own, impersonatorID)
			if err == nil {
				c.AccountID, c.Email, c.Token = own.ID, own.Email, signIn.Token
			}
			return err
		})
	}
	if err != nil {
		s.t.Fatal(err)
	}
	return c
}

// WithToken returns a client at the same address that sends another bearer token.
func (c Client) WithToken(token string) *Client {
	c.Token = token
	return &c
}

// In returns the same client for a subtest.
func (c Client) In(t testing.TB) *Client {
	c.t = t
	return &c
}

// Get calls a route.
func (c *Client) Get(path string) *Reply {
	c.t.Helper()
	return c.Call(http.MethodGet, path, nil)
}

// Post calls a route.
func (c *Client) Post(path string, body any) *Reply {
	c.t.Helper()
	return c.Call(http.MethodPost, path, body)
}

// Call is Send that renews an expired token and tries again, as the apps do.
func (c *Client) Call(method, path string, body any) *Reply {
	c.t.Helper()
	reply := c.Send(method, path, body)
	if reply.Is(fault.TokenExpired) {
		if renewal := c.Send(http.MethodGet, "/v1/auth/renew", nil); renewal.Status == http.StatusOK {
			c.Token = As[api.SignIn](renewal).Token
			return c.Send(method, path, body)
		}
	}
	return reply
}

// Send makes one request. A body that is an io.Reader goes as it is, and any other as JSON.
func (c *Client) Send(method, path string, body any) *Reply {
	c.t.Helper()
	content, isRaw := body.(io.Reader)
	if !isRaw && body != nil {
		content = bytes.NewReader(must(json.Marshal(body))(c.t))
	}
	request := must(http.NewRequestWithContext(c.t.Context(), method, c.server.URL+path, content))(c.t)
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("X-Forwarded-For", c.Address)
	if c.Token != "" {
		request.Header.Set("Authorization", "Bearer "+c.Token)
	}
	response, err := httpClient.Do(request)
	if err != nil {
		c.t.Fatal(err)
	}
	defer response.Body.Close()
	return &Reply{
		Status: response.StatusCode, Header: response.Header, Body: must(io.ReadAll(response.Body))(c.t),
		t: c.t, call: method + " " + path,
	}
}

func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

// Reply is the server's answer.
type Reply struct {
	Status int
	Header http.Header
	Body   []byte

	t    testing.TB
	call string
}

func (r *Reply) String() string {
	return fmt.Sprintf("%s answered %d %.2000s", r.call, r.Status, r.Body)
}

// OK fails the test unless the call succeeded.
func (r *Reply) OK() *Reply {
	r.t.Helper()
	if r.Status != http.StatusOK {
		r.t.Fatal(r)
	}
	return r
}

// As returns the body of a call that must have succeeded.
func As[T any](r *Reply) T {
	r.t.Helper()
	var value T
	if err := json.Unmarshal(r.OK().Body, &value); err != nil {
		r.t.Fatalf("%v: %v", r, err)
	}
	return value
}

// Is reports whether the call failed with an entry of the catalogue.
func (r *Reply) Is(want *fault.Error) bool {
	var failure struct {
		UniqueID int `json:"unique_id"`
	}
	return r.Status >= http.StatusBadRequest && json.Unmarshal(r.Body, &failure) == nil && failure.UniqueID == want.ID
}

// Fails fails the test unless the call failed with that status and that entry.
func (r *Reply) Fails(status int, want *fault.Error) *Reply {
	r.t.Helper()
	if r.Status != status || !r.Is(want) {
		r.t.Fatalf("%v, want %d %s", r, status, want.Name)
	}
	return r
}

// Invalid fails the test unless the call was refused for a field, with a message that holds text.
func (r *Reply) Invalid(field, text string) {
	r.t.Helper()
	var failure struct{ Detail []api.Problem }
	if r.Status == http.StatusUnprocessableEntity && json.Unmarshal(r.Body, &failure) == nil {
		for _, problem := range failure.Detail {
			if strings.Join(problem.Loc[1:], ".") == field && strings.Contains(problem.Msg, text) {
				return
			}
		}
	}
	r.t.Fatalf("%v, want 422 for %s with %q", r, field, text)
}
