package family

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"porchlight/server/internal/fault"
	"porchlight/server/internal/plan"
	"porchlight/server/internal/routers"
	"porchlight/server/internal/settings"
	"porchlight/server/internal/store"
	"porchlight/server/internal/validate"
	"porchlight/server/internal/wire"
)

const (
	maxProfiles        = 100
	defaultProfileName = "New profile"
	defaultProfileIcon = "user-round"
)

// Profiles returns the profiles of a router, or the one with that id, and the home that they are in.
// It needs no permission: content filters outlive a plan, and must be found to be switched off.
func (s *Service) Profiles(ctx context.Context, accountID, id string) (*routers.Home, []store.Profile, error) {
	home, profile, err := s.routerOrProfile(ctx, accountID, id)
	if err != nil {
		return nil, nil, err
	}
	if profile != nil {
		return home, []store.Profile{*profile}, nil
	}
	var profiles []store.Profile
	err = s.DB.Read(ctx).Where("router_id = ?", id).Order("role <> '', role DESC, name_key").Find(&profiles).Error
	return home, profiles, err
}

// Profile returns a profile that an account may touch.
func (s *Service) Profile(ctx context.Context, accountID, id string) (*store.Profile, error) {
	return s.findProfile(ctx, accountID, id, fault.NoSuchProfile)
}

func (s *Service) findProfile(ctx context.Context, accountID, id string, missing error) (*store.Profile, error) {
	return store.One[store.Profile](s.DB.Read(ctx).Scopes(store.ManagedBy(accountID, "router_id")).Where("id = ?", id), missing)
}

// routerOrProfile returns the home that an id belongs to, and the profile if it is a profile's.
func (s *Service) routerOrProfile(ctx context.Context, accountID, id string) (*routers.Home, *store.Profile, error) {
	profile, err := s.findProfile(ctx, accountID, id, nil)
	if err != nil {
		return nil, nil, err
	}
	if profile != nil {
		id = profile.RouterID
	}
	home, err := s.Routers.Home(ctx, accountID, id)
	return home, profile, err
}

func (s *Service) createSystemProfiles(tx *store.Tx, router *store.Router) error {
	return tx.Create([]*store.Profile{
		s.newProfile(router.ID, "Household", "house", store.RoleHousehold),
		s.newProfile(router.ID, "Guests", "users", store.RoleGuests),
	}).Error
}

func (s *Service) newProfile(routerID, name, icon string, role store.Role) *store.Profile {
	now := s.Now().Unix()
	return &store.Profile{
		ID: store.NewID(), RouterID: routerID, Name: name, NameKey: nameKey(name), Icon: icon, Role: role,
		Created: now, Updated: now,
	}
}

// CreateProfile adds a profile to a router. It has no devices and no rules yet, so the router need
// not be online. With no name it is numbered.
func (s *Service) CreateProfile(ctx context.Context, accountID, routerID string, name *string, icon string) (*store.Profile, error) {
	if _, err := s.Routers.Managed(ctx, accountID, routerID); err != nil {
		return nil, err
	}
	var profile *store.Profile
	err := s.edit(ctx, routerID, plan.Profiles, func(tx *store.Tx, router *store.Router) error {
		taken, err := takenNames(tx, routerID, "")
		if err != nil {
			return err
		}
		if len(taken) >= maxProfiles {
			return fault.TooManyProfiles
		}
		chosen := taken.numbered()
		if name != nil {
			if chosen, err = taken.check(*name); err != nil {
				return err
			}
		}
		if icon, err = checkIcon(cmp.Or(icon, defaultProfileIcon)); err != nil {
			return err
		}
		profile = s.newProfile(routerID, chosen, icon, "")
		if err := tx.Create(profile).Error; err != nil {
			return err
		}
		return s.Routers.Touch(tx, router, wire.SectionRules)
	})
	return profile, err
}

// EditProfile changes a profile's name, its icon, or both; nil keeps one.
func (s *Service) EditProfile(ctx context.Context, accountID, id string, name, icon *string) error {
	profile, err := s.Profile(ctx, accountID, id)
	if err != nil {
		return err
	}
	if name == nil && icon == nil {
		return fault.Field("name", "Send a name, an icon or both")
	}
	return s.edit(ctx, profile.RouterID, plan.Profiles, func(tx *store.Tx, _ *store.Router) (err error) {
		changes := map[string]any{"updated": s.Now().Unix()}
		if name != nil && validate.Trim(*name) != profile.Name {
			renamed, err := newName(tx, profile, *name)
			if err != nil {
				return err
			}
			changes["name"], changes["name_key"] = renamed, nameKey(renamed)
		}
		if icon != nil {
			if changes["icon"], err = checkIcon(*icon); err != nil {
				return err
			}
		}
		return tx.Model(profile).Updates(changes).Error
	})
}

func newName(tx *store.Tx, profile *store.Profile, typed string) (string, error) {
	if profile.Role != "" {
		return "", fault.SystemProfileRenamed
	}
	taken, err := takenNames(tx, profile.RouterID, profile.ID)
	if err != nil {
		return "", err
	}
	return taken.check(typed)
}

// profileNames is the keys of the names that a router's profiles have.
type profileNames []string

func takenNames(tx *store.Tx, routerID, exceptID string) (profileNames, error) {
	var keys []string
	err := tx.Model(&store.Profile{}).Where("router_id = ? AND id <> ?", routerID, exceptID).Pluck("name_key", &keys).Error
	return keys, err
}

func (taken profileNames) check(typed string) (string, error) {
	name, err := validate.ProfileName("name", typed)
	if err == nil && slices.Contains(taken, nameKey(name)) {
		err = fault.ProfileNameTaken
	}
	return name, err
}

func (taken profileNames) numbered() string {
	name := defaultProfileName
	for number := 2; slices.Contains(taken, nameKey(name)); number++ {
		name = fmt.Sprintf("%s %d", defaultProfileName, number)
	}
	return name
}

// RemoveProfile is DeleteProfile for an owner.
func (s *Service) RemoveProfile(ctx context.Context, accountID, id string) error {
	profile, err := s.Profile(ctx, accountID, id)
	if err != nil {
		return err
	}
	return s.edit(ctx, profile.RouterID, plan.Profiles, func(tx *store.Tx, router *store.Router) error {
		return s.DeleteProfile(tx, router, profile)
	})
}

// DeleteProfile deletes a profile of a locked router, unless it is a system profile or has devices.
// It checks no ownership.
func (s *Service) DeleteProfile(tx *store.Tx, router *store.Router, profile *store.Profile) error {
	if profile.Role != "" {
		return fault.SystemProfileDeleted
	}
	if inUse, err := hasDevices(tx, profile); err != nil {
		return err
	} else if inUse {
		return fault.ProfileHasDevices
	}
	if err := settings.Forget(tx, router.ID, profile.ID); err != nil {
		return err
	}
	if err := tx.Delete(profile).Error; err != nil {
		return err
	}
	return s.Routers.Touch(tx, router, wire.SectionRules)
}
