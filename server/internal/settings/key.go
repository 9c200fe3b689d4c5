// Package settings gives types and rules to the named values of routers, profiles and devices.
//
// A change waits as a pending value until the router confirms it, and is dropped if the router
// rejects it. So what the API reads is what the router does, and a rollback is a delete.
package settings

import (
	"bytes"
	"encoding/json"
	"reflect"

	"porchlight/server/internal/fault"
	"porchlight/server/internal/plan"
	"porchlight/server/internal/store"
	"porchlight/server/internal/wire"
)

// Kind is what a setting belongs to.
type Kind int

// The kinds.
const (
	OfRouter Kind = iota
	OfProfile
	OfDevice
)

// TheRouter is the subject of a router's own settings. Other subjects are profile and device ids.
const TheRouter = ""

// Spec describes a setting. Its Name and the JSON of its values are stored, so they never change.
type Spec struct {
	Name string
	Kind Kind
	// Section is the part of the router's state that carries it. With none, it concerns the server
	// alone and holds at once.
	Section wire.Section
	// Plan is needed to change it. Without that permission it is kept, and reads as its default.
	Plan plan.Permission
	// OutlivesPlan keeps it in force without the permission, and lets it be set to its zero value.
	OutlivesPlan bool
	// WhileOffline lets it change while the router is away.
	WhileOffline bool
	// Secret encrypts it in the database.
	Secret bool
}

// Key is a setting whose values have the type T.
type Key[T any] struct {
	Spec
	Default T
	// Check refuses a bad value, and returns a good one as it is stored. Every write passes it,
	// an admin's too.
	Check func(router *store.Router, value T) (T, error)
}

// Untyped is a Key as the admin panel sees it.
type Untyped interface {
	Describe() Spec
	// Value is Get for any type.
	Value(values Values, subject string) any
	// Parse is To for a value in JSON.
	Parse(subject string, text []byte) (Edit, error)
	Reset(subject string) Edit
	Since(values Values, subject string) int64
}

var defined = map[Kind][]Untyped{}

// Define adds a key to those that All lists.
func Define[T any](key Key[T]) *Key[T] {
	defined[key.Kind] = append(defined[key.Kind], &key)
	return &key
}

// All returns the settings of one kind.
func All(kind Kind) []Untyped { return defined[kind] }

// Describe returns the key's Spec.
func (k *Key[T]) Describe() Spec { return k.Spec }

// Get returns a subject's value, or the default.
func (k *Key[T]) Get(values Values, subject string) T {
	var value T
	if entry, set := values.find(k.Spec, subject); !set || json.Unmarshal(entry.text, &value) != nil {
		return k.Default
	}
	return value
}

// Value is Get for any type.
func (k *Key[T]) Value(values Values, subject string) any { return k.Get(values, subject) }

// Since returns the revision that set a subject's value, or 0 for the default.
func (k *Key[T]) Since(values Values, subject string) int64 {
	entry, _ := values.find(k.Spec, subject)
	return entry.since
}

// Edit is a wish to change one value.
type Edit struct {
	Spec
	Subject string
	// encode checks the value and returns its JSON, or nothing for the default.
	encode      func(*store.Router) ([]byte, error)
	switchesOff bool
}

// To returns the edit that sets a subject's value.
func (k *Key[T]) To(subject string, value T) Edit {
	encode := func(router *store.Router) ([]byte, error) {
		if k.Check == nil {
			return json.Marshal(value)
		}
		checked, err := k.Check(router, value)
		if err != nil {
			return nil, err
		}
		return json.Marshal(checked)
	}
	return Edit{Spec: k.Spec, Subject: subject, encode: encode, switchesOff: reflect.ValueOf(&value).Elem().IsZero()}
}

// Reset returns the edit that restores a subject's default.
func (k *Key[T]) Reset(subject string) Edit {
	edit := k.To(subject, k.Default)
	edit.encode = func(*store.Router) ([]byte, error) { return nil, nil }
	return edit
}

// Parse is To for a value in JSON.
func (k *Key[T]) Parse(subject string, text []byte) (Edit, error) {
	var value T
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&value); err != nil {
		return Edit{}, fault.Field("state", "Invalid value: %v", err)
	}
	return k.To(subject, value), nil
}

// AllowedBy returns the fault of a plan that does not allow the edit.
func (e Edit) AllowedBy(current plan.Plan) error {
	if e.OutlivesPlan && e.switchesOff {
		return nil
	}
	return current.Require(e.Plan)
}
