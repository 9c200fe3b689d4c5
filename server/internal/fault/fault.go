// Package fault is the catalogue of errors that a caller may see. Any other error is a 500 whose
// text stays in the log.
//
// An id keeps its meaning for good, because apps translate by it. Each area has a thousand ids and
// a file of its own.
package fault

import (
	"fmt"
	"maps"
	"slices"
	"time"
)

// Kind is the class of a fault, which the API maps to a status.
type Kind int

// The kinds of fault.
const (
	Internal Kind = iota
	Malformed
	Unauthenticated
	PlanLimit
	Forbidden
	Missing
	WrongMethod
	Conflict
	TooLarge
	Invalid
	TooMany
	Unavailable
)

// Error is an entry of the catalogue, perhaps with particulars. errors.Is matches by ID.
type Error struct {
	ID   int
	Name string
	Kind Kind
	// Message is empty in entries whose text always comes from Because or For.
	Message string
	// Problems names the fields at fault, for the kind Invalid.
	Problems   []Problem
	RetryAfter time.Duration
}

// Problem is what is wrong with one field.
type Problem struct {
	Field   string
	Message string
}

var catalogue = map[int]*Error{}

func define(id int, name string, kind Kind, message string) *Error {
	if _, taken := catalogue[id]; taken {
		panic(fmt.Sprintf("fault: id %d is defined twice", id))
	}
	catalogue[id] = &Error{ID: id, Name: name, Kind: kind, Message: message}
	return catalogue[id]
}

// Catalogue returns every entry, by id.
func Catalogue() []*Error {
	return slices.SortedFunc(maps.Values(catalogue), func(a, b *Error) int { return a.ID - b.ID })
}

func (e *Error) Error() string { return e.Message }

// Is reports whether target is the same entry.
func (e *Error) Is(target error) bool {
	other, ok := target.(*Error)
	return ok && other.ID == e.ID
}

// Because returns the entry with its own text.
func (e Error) Because(format string, args ...any) *Error {
	e.Message = fmt.Sprintf(format, args...)
	return &e
}

// For returns the entry as the problem of one field.
func (e Error) For(field string) *Error {
	e.Problems = []Problem{{Field: field, Message: e.Message}}
	return &e
}

// After returns the entry with the time to wait before trying again.
func (e Error) After(wait time.Duration) *Error {
	e.RetryAfter = wait
	return &e
}

// Field returns BadInput for one field.
func Field(field, format string, args ...any) *Error {
	return BadInput.Because(format, args...).For(field)
}
