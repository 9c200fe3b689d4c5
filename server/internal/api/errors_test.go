package api_test

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"porchlight/server/internal/fault"
	"porchlight/server/internal/servertest"
)

func TestErrorsHaveOneShape(t *testing.T) {
	server := servertest.Start(t)
	owner := server.Owner()
	const login = "/v1/auth/login"
	owner.Get("/v1/nothing").Fails(404, fault.NoSuchRoute)
	owner.Get(login).Fails(405, fault.NoSuchMethod)
	owner.Post(login, strings.NewReader(`{"id":`)).Fails(400, fault.BadJSON)
	owner.Post(login, strings.NewReader(strings.Repeat("[", 100_000))).Fails(400, fault.BadJSON)
	owner.Post(login, JSON{"id": owner.Email}).Invalid("pwd", "required")
	owner.Post(login, nil).Invalid("id", "required")
	owner.Get("/v1/device/list").Invalid("id", "required")
	if reply := owner.Get("/v1/device/list?id=%00%ff"); reply.Status != http.StatusNotFound && reply.Status != http.StatusUnprocessableEntity {
		t.Error(reply)
	}

	mistyped := owner.Post(login, JSON{"id": 7, "pwd": "my own secret"})
	if mistyped.Invalid("id", "expected string"); strings.Contains(mistyped.String(), "my own secret") {
		t.Errorf("the password came back: %v", mistyped)
	}
	owner.Post(login, JSON{"id": owner.Email, "pwd": servertest.Password, "from_a_newer_app": true}).OK()
}

func TestBodyLimit(t *testing.T) {
	visitor := servertest.Start(t).Visitor()
	padded := func(size int) *strings.Reader {
		const text = `{"email":"a@example.com"}`
		return strings.NewReader(text + strings.Repeat(" ", size-len(text)))
	}
	const path = "/v1/auth/newcustomer"
	visitor.Post(path, padded(1<<20)).OK()
	visitor.Post(path, padded(1<<20+1)).Fails(413, fault.BodyTooLarge)
	// This hides the length, so the body is sent in chunks.
	visitor.Post(path, io.MultiReader(padded(1<<20+1))).Fails(413, fault.BodyTooLarge)
}
