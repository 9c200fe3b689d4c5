package api

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"net/http"
	"reflect"
	"regexp"
	"strconv"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/labstack/echo/v5"

	"porchlight/server/internal/fault"
	"porchlight/server/internal/store"
)

var statuses = map[fault.Kind]int{
	fault.Internal:        http.StatusInternalServerError,
	fault.Malformed:       http.StatusBadRequest,
	fault.Unauthenticated: http.StatusUnauthorized,
	fault.PlanLimit:       http.StatusPaymentRequired,
	fault.Forbidden:       http.StatusForbidden,
	fault.Missing:         http.StatusNotFound,
	fault.WrongMethod:     http.StatusMethodNotAllowed,
	fault.Conflict:        http.StatusConflict,
	fault.TooLarge:        http.StatusRequestEntityTooLarge,
	fault.Invalid:         http.StatusUnprocessableEntity,
	fault.TooMany:         http.StatusTooManyRequests,
	fault.Unavailable:     http.StatusServiceUnavailable,
}

// Failure is the body of every error.
type Failure struct {
	UniqueID int    `json:"unique_id"`
	Detail   Detail `json:"detail"`

	status     int
	retryAfter int
}

// Detail is a sentence or, with the status 422, a list of problems.
type Detail struct{ value any }

// Problem is what is wrong with one field.
type Problem struct {
	Loc []string `json:"loc" doc:"The path to the field, such as [\"body\", \"ssid\"]."`
	Msg string   `json:"msg"`
}

func (f *Failure) Error() string { return http.StatusText(f.status) }

// GetStatus gives huma the status.
func (f *Failure) GetStatus() int { return f.status }

// GetHeaders gives huma the headers.
func (f *Failure) GetHeaders() http.Header {
	if f.retryAfter == 0 {
		return http.Header{}
	}
	return http.Header{"Retry-After": {strconv.Itoa(f.retryAfter)}}
}

// MarshalJSON writes whichever form the detail has.
func (d Detail) MarshalJSON() ([]byte, error) { return json.Marshal(d.value) }

// Schema describes both forms.
func (Detail) Schema(registry huma.Registry) *huma.Schema {
	return &huma.Schema{OneOf: []*huma.Schema{
		{Type: huma.TypeString},
		{Type: huma.TypeArray, Items: registry.Schema(reflect.TypeFor[Problem](), true, "")},
	}}
}

func failureOf(known *fault.Error) *Failure {
	failure := &Failure{
		UniqueID: known.ID, Detail: Detail{known.Message},
		status: statuses[known.Kind], retryAfter: int(known.RetryAfter.Seconds()),
	}
	if known.Kind != fault.Invalid {
		return failure
	}
	problems := each(known.Problems, func(problem fault.Problem) Problem {
		return Problem{Loc: append([]string{"body"}, strings.Split(problem.Field, ".")...), Msg: problem.Message}
	})
	if len(problems) == 0 {
		problems = []Problem{{Loc: []string{"body"}, Msg: known.Message}}
	}
	failure.Detail = Detail{problems}
	return failure
}

// failure keeps the text of an unexpected error for the log alone.
func (a *API) failure(ctx context.Context, err error) *Failure {
	if known, ok := errors.AsType[*fault.Error](err); ok {
		return failureOf(known)
	}
	if store.IsBadText(err) {
		return failureOf(fault.BadInput.Because("Text must be UTF-8, with no NUL character"))
	}
	if ctx.Err() == nil {
		a.Logs.API.ErrorContext(ctx, "request failed", "error", err)
	}
	if store.IsOutage(err) {
		return failureOf(fault.Outage)
	}
	return failureOf(fault.Unexpected)
}

func (a *API) writeEchoError(exchange *echo.Context, err error) {
	if response, _ := echo.UnwrapResponse(exchange.Response()); response != nil && response.Committed {
		return
	}
	switch echo.StatusCode(err) {
	case http.StatusNotFound:
		err = fault.NoSuchRoute
	case http.StatusMethodNotAllowed:
		err = fault.NoSuchMethod
	}
	failure := a.failure(exchange.Request().Context(), err)
	maps.Copy(exchange.Response().Header(), failure.GetHeaders())
	_ = exchange.JSON(failure.status, failure) // It fails only when the caller has gone.
}

var missingProperty = regexp.MustCompile(`^expected required property (\S+) to be present`)

// fromHuma words the errors of huma's own parsing. Their Value is the input, which may hold a
// password, so it is never copied.
func fromHuma(status int, _ string, causes ...error) huma.StatusError {
	switch {
	case status == http.StatusRequestEntityTooLarge:
		return failureOf(fault.BodyTooLarge)
	case status >= http.StatusInternalServerError:
		return failureOf(fault.Unexpected)
	case status != http.StatusUnprocessableEntity:
		return failureOf(fault.BadJSON)
	}
	failure := failureOf(fault.BadInput)
	failure.Detail = Detail{each(causes[:min(len(causes), maxProblems)], problemOf)}
	return failure
}

const maxProblems = 20

func problemOf(cause error) Problem {
	detail, ok := errors.AsType[*huma.ErrorDetail](cause)
	if !ok {
		return Problem{Loc: []string{"body"}, Msg: "Invalid value"}
	}
	location := strings.Split(detail.Location, ".")
	if missing := missingProperty.FindStringSubmatch(detail.Message); missing != nil {
		return Problem{Loc: append(location, missing[1]), Msg: "This field is required"}
	}
	return Problem{Loc: location, Msg: detail.Message}
}
