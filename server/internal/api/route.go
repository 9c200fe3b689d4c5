package api

import (
	"context"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humaecho"
	"github.com/labstack/echo/v5"

	"porchlight/server/internal/account"
	"porchlight/server/internal/admin"
)

const (
	bearerScheme = "bearer"
	bodyReadWait = 30 * time.Second
)

// call is a request that has passed its access rule.
type call struct {
	account.Caller
	// Bearer is the credential that came with it.
	Bearer string
	// RouterID is set under the rule Router.
	RouterID string

	replyHeader http.Header
}

// keepForADay lets the caller cache a reply that changes only with the server's version.
func (c call) keepForADay() { c.replyHeader.Set("Cache-Control", "private, max-age=86400") }

type callKey struct{}

type handler[In, Out any] = func(ctx context.Context, c call, in In) (Out, error)

type body[T any] struct{ Body T }

// none is the input of a call that takes nothing.
type none struct{}

// byID is the query of a call that reads one thing.
type byID struct {
	ID string `query:"id" required:"true"`
}

// Result is the reply of a call that has nothing else to say.
type Result struct {
	Result string `json:"result"`
}

func acknowledge(err error) (Result, error) { return Result{Result: "ok"}, err }

// get adds a route whose input is a struct with query tags.
func get[Query, Out any](a *API, path string, access Access, summary string, handle handler[Query, Out]) {
	register(a, http.MethodGet, path, access, summary, func(query *Query) Query { return *query }, handle)
}

// post adds a route whose input is a JSON body.
func post[In, Out any](a *API, path string, access Access, summary string, handle handler[In, Out]) {
	register(a, http.MethodPost, path, access, summary, func(request *body[In]) In { return request.Body }, handle)
}

// act adds a POST route with no input.
func act[Out any](a *API, path string, access Access, summary string, handle handler[none, Out]) {
	register(a, http.MethodPost, path, access, summary, func(*none) none { return none{} }, handle)
}

func register[Request, In, Out any](
	a *API, method, path string, access Access, summary string, input func(*Request) In, handle handler[In, Out],
) {
	a.rules[method+" "+path] = access
	operation := huma.Operation{
		OperationID: strings.ToLower(method) + strings.ReplaceAll(path, "/", "-"),
		Method:      method, Path: path, Summary: summary,
		Extensions:   map[string]any{"x-access": access},
		MaxBodyBytes: maxBodyBytes, BodyReadTimeout: bodyReadWait,
		Middlewares: huma.Middlewares{a.guard(access)},
	}
	if access != Public {
		operation.Security = []map[string][]string{{bearerScheme: {}}}
	}
	huma.Register(a.huma, operation, func(ctx context.Context, request *Request) (*body[Out], error) {
		c, run := ctx.Value(callKey{}).(call), handle
		if c.ImpersonatorID != "" && method == http.MethodPost {
			run = audited(a, summary, func(ctx context.Context, _ *admin.Act, in In) (Out, error) { return handle(ctx, c, in) })
		}
		out, err := run(ctx, c, input(request))
		if err != nil {
			return nil, a.failure(ctx, err)
		}
		return &body[Out]{Body: out}, nil
	})
}

// The guard runs before the body is read, so a stranger learns nothing from its validation.
func (a *API) guard(access Access) func(huma.Context, func(huma.Context)) {
	return func(ctx huma.Context, next func(huma.Context)) {
		exchange := humaecho.Unwrap(ctx)
		c, err := a.admit(exchange, access)
		if err != nil {
			a.writeEchoError(exchange, err)
			return
		}
		// Every body is read as JSON, whatever curl calls it, and a missing one as an empty object.
		if request := exchange.Request(); request.Method == http.MethodPost {
			request.Header.Set("Content-Type", "application/json")
			if request.ContentLength == 0 {
				request.Body = io.NopCloser(strings.NewReader("{}"))
			}
		}
		next(huma.WithValue(ctx, callKey{}, c))
	}
}

// raw adds a route that is not JSON, and so not in the OpenAPI document.
func (a *API) raw(method, path string, access Access, handle func(*echo.Context, call) error) {
	a.rules[method+" "+path] = access
	a.echo.Add(method, path, func(exchange *echo.Context) error {
		c, err := a.admit(exchange, access)
		if err != nil {
			return err
		}
		return handle(exchange, c)
	})
}

// each converts a list for a reply, and never returns nil, which JSON would write as null.
func each[From, To any](items []From, convert func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}
