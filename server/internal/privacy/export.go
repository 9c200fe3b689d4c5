package privacy

import (
	"context"
	"time"

	"porchlight/server/internal/limit"
	"porchlight/server/internal/plan"
	"porchlight/server/internal/routers"
	"porchlight/server/internal/settings"
	"porchlight/server/internal/store"
	"porchlight/server/internal/wire"
)

var exportsByAccount = limit.Rule{Name: "export", Most: 10, Window: time.Hour}

type object = map[string]any

// Export is an account's data, ready to be written. Fields are copied by name, so a secret that is
// added to a row later cannot slip in.
type Export struct {
	service *Service
	account object
	homes   []exportedHome
}

type exportedHome struct {
	*routers.Home
	profiles []store.Profile
	devices  []store.Device
}

// Export gathers all of an account's data but its usage, which is read while it is written.
func (s *Service) Export(ctx context.Context, accountID string) (*Export, error) {
	if err := s.Accounts.Limits.Take(ctx, exportsByAccount.For(accountID)); err != nil {
		return nil, err
	}
	own, err := s.Accounts.Get(ctx, accountID)
	if err != nil {
		return nil, err
	}
	var sessions []store.Session
	if err := s.DB.Read(ctx).Where("account_id = ?", accountID).Order("created").Find(&sessions).Error; err != nil {
		return nil, err
	}
	export := &Export{service: s, account: object{
		"id": own.ID, "email": own.Email, "created": date(own.Created), "exported": date(s.Now().Unix()),
		"sessions": describeEach(sessions, func(session store.Session) object {
			return object{"started": date(session.Created), "expires": date(session.Expires), "by_support": session.ImpersonatorID != nil}
		}),
	}}
	for name, section := range s.Sections {
		if export.account[name], err = section(ctx, accountID); err != nil {
			return nil, err
		}
	}
	export.homes, err = s.homes(ctx, accountID)
	return export, err
}

func (s *Service) homes(ctx context.Context, accountID string) ([]exportedHome, error) {
	var owned []store.Router
	err := s.DB.Read(ctx).Scopes(store.ManagedBy(accountID, "id")).Order("claimed, id").Find(&owned).Error
	if err != nil {
		return nil, err
	}
	homes := make([]exportedHome, len(owned))
	for i, router := range owned {
		home := &homes[i]
		if home.Home, err = s.Routers.HomeOf(s.DB.Read(ctx), &router); err != nil {
			return nil, err
		}
		home.Settings = home.Settings.Under(plan.Unlimited)
		for _, rows := range []any{&home.profiles, &home.devices} {
			if err := s.DB.Read(ctx).Where("router_id = ?", router.ID).Order("name, id").Find(rows).Error; err != nil {
				return nil, err
			}
		}
	}
	return homes, nil
}

func (h exportedHome) describe() object {
	router := h.Router
	networks := object{}
	for _, key := range []*settings.Key[wire.Network]{routers.WiFi5, routers.WiFi24, routers.GuestWiFi} {
		network := key.Get(h.Settings, settings.TheRouter)
		networks[key.Name] = object{"name": network.SSID, "enabled": network.Enabled, "channel": network.Channel}
	}
	return object{
		"id": router.ID, "name": router.Name, "mac": router.MAC, "hardware": router.Hardware, "activated": date(router.Claimed),
		"public_address": router.Address, "online": router.Online(), "online_changed": date(router.PresenceSince),
		"status": router.Status, "networks": networks, "settings": h.settingsOf(settings.OfRouter, settings.TheRouter),
		"profiles": describeEach(h.profiles, func(profile store.Profile) object {
			return object{
				"id": profile.ID, "name": profile.Name, "icon": profile.Icon, "created": date(profile.Created),
				"settings": h.settingsOf(settings.OfProfile, profile.ID),
			}
		}),
		"devices": describeEach(h.devices, func(device store.Device) object {
			return object{
				"id": device.ID, "name": device.Name, "type": device.Type, "profile_id": device.ProfileID,
				"hostname": device.Hostname, "mac": device.MAC, "ipv4": device.IPv4, "connection": device.Connection,
				"guest": device.Guest, "online": device.Online, "online_changed": date(device.PresenceSince),
				"discovered": date(device.Discovered), "settings": h.settingsOf(settings.OfDevice, device.ID),
			}
		}),
	}
}

func (h exportedHome) settingsOf(kind settings.Kind, subject string) object {
	values := object{}
	for _, key := range settings.All(kind) {
		if spec := key.Describe(); !spec.Secret {
			values[spec.Name] = key.Value(h.Settings, subject)
		}
	}
	return values
}

func describeEach[Row any](rows []Row, describe func(Row) object) []object {
	described := make([]object, len(rows))
	for i, row := range rows {
		described[i] = describe(row)
	}
	return described
}

func date(epochSecond int64) time.Time { return time.Unix(epochSecond, 0).UTC() }
