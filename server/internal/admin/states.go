package admin

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"

	"porchlight/server/internal/fault"
	"porchlight/server/internal/plan"
	"porchlight/server/internal/protection"
	"porchlight/server/internal/routers"
	"porchlight/server/internal/settings"
	"porchlight/server/internal/store"
)

// State is a setting as staff see it: with its secrets masked, and whether or not the plan enforces it.
type State struct {
	// Since is 0 for the default.
	Since int64
	Value any
}

// States returns every setting of a router, a profile or a device, by name.
func States(home *routers.Home, kind settings.Kind, subjectID string) map[string]State {
	states := map[string]State{}
	for _, key := range settings.All(kind) {
		states[key.Describe().Name] = stateOf(key, home, subjectID)
	}
	return states
}

func stateOf(key settings.Untyped, home *routers.Home, subjectID string) State {
	kept := home.Settings.Under(plan.Unlimited)
	state := State{Since: key.Since(kept, subjectID), Value: key.Value(kept, subjectID)}
	if key.Describe().Secret {
		state.Value = mask(asJSON(state.Value))
	}
	return state
}

// SetState changes one setting under the same rules as its owner's calls. A nil value resets it. It
// returns the confirmed state, which is the old one while the change is Waiting.
func (s *Service) SetState(ctx context.Context, act *Act, id, name string, value any) (routers.Change, State, error) {
	subject, err := s.findSubject(ctx, act, id)
	if err != nil {
		return routers.Change{}, State{}, err
	}
	keys := settings.All(subject.kind)
	at := slices.IndexFunc(keys, func(key settings.Untyped) bool { return key.Describe().Name == name })
	if at < 0 {
		return routers.Change{}, State{}, fault.Field("state_name", "There is no such state")
	}
	key := keys[at]
	act.Note("%s", describeEdit(key.Describe(), value))

	change, err := s.change(ctx, subject, key, value)
	if err != nil {
		return change, State{}, err
	}
	home, err := s.Routers.HomeOf(s.DB.Read(ctx), subject.router)
	return change, stateOf(key, home, subject.id), err
}

// These switches depend on other settings, which only their area's own calls look at.
var (
	routerSwitches = []settings.Untyped{protection.VPN}
	deviceSwitches = []settings.Untyped{protection.DeviceVPN, protection.DeviceAdBlocking, protection.DeviceProtection}
)

func (s *Service) change(ctx context.Context, subject subject, key settings.Untyped, value any) (routers.Change, error) {
	switch on, isBool := value.(bool); {
	case isBool && slices.Contains(routerSwitches, key):
		return s.Protection.SetSwitch(ctx, *subject.router.AccountID, subject.router.ID, key.Describe().Name, on)
	case isBool && slices.Contains(deviceSwitches, key):
		return s.Protection.SetDeviceSwitch(ctx, *subject.router.AccountID, subject.id, key.Describe().Name, on)
	}
	return s.Routers.Change(ctx, subject.router.ID, func(_ *store.Tx, home *routers.Home) ([]settings.Edit, error) {
		if value == nil {
			return []settings.Edit{key.Reset(subject.id)}, nil
		}
		text, err := json.Marshal(unmask(value, asJSON(key.Value(home.Settings.Under(plan.Unlimited), subject.id))))
		if err != nil {
			return nil, err
		}
		edit, err := key.Parse(subject.id, text)
		return []settings.Edit{edit}, err
	})
}

func describeEdit(spec settings.Spec, value any) string {
	switch {
	case value == nil:
		return spec.Name + " reset"
	case spec.Secret:
		return spec.Name + " changed"
	}
	text, _ := json.Marshal(value) // It came from JSON.
	return spec.Name + " = " + string(text)
}

// subject is a router, a profile or a device.
type subject struct {
	kind settings.Kind
	// id is the subject of its settings.
	id     string
	router *store.Router
}

// findSubject also names the subject, its router and its owner in the act.
func (s *Service) findSubject(ctx context.Context, act *Act, id string) (found subject, err error) {
	profile, profileErr := store.One[store.Profile](s.DB.Read(ctx).Where("id = ?", id), nil)
	device, deviceErr := store.One[store.Device](s.DB.Read(ctx).Where("id = ?", id), nil)
	if err := errors.Join(profileErr, deviceErr); err != nil {
		return found, err
	}
	found, routerID := subject{kind: settings.OfRouter, id: settings.TheRouter}, id
	switch {
	case profile != nil:
		found, routerID = subject{kind: settings.OfProfile, id: id}, profile.RouterID
		act.Note("profile %s", profile.Name)
	case device != nil:
		found, routerID = subject{kind: settings.OfDevice, id: id}, device.RouterID
		act.Note("device %s", cmp.Or(device.Name, device.Hostname, device.MAC))
	}
	if found.router, err = s.target(ctx, act, routerID); errors.Is(err, fault.NoSuchRouter) {
		return found, fault.NoSuchID
	}
	return found, err
}
