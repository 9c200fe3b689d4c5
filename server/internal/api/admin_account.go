package api

import (
	"cmp"
	"context"

	"porchlight/server/internal/admin"
	"porchlight/server/internal/routers"
	"porchlight/server/internal/settings"
	"porchlight/server/internal/store"
	"porchlight/server/internal/wire"
)

// LookupRequest finds a customer.
type LookupRequest struct {
	Text string `json:"lookup_string" doc:"An email, an account id, a Stripe customer, a router id or a router's MAC."`
}

// ImpersonateRequest starts a session as a customer.
type ImpersonateRequest struct {
	ID       string `json:"id" doc:"The customer's account id, or anything else that a look-up takes."`
	Password string `json:"pwd" doc:"The admin's own."`
}

// AccountRecord is everything that support needs to know of one customer.
type AccountRecord struct {
	ID             string          `json:"id"`
	Email          string          `json:"email"`
	Admin          bool            `json:"admin"`
	HasPassword    bool            `json:"has_password"`
	Registered     int64           `json:"registered"`
	Updated        int64           `json:"updated"`
	StripeCustomer string          `json:"stripe_customer_id"`
	StripeURL      string          `json:"stripe_url" doc:"The customer's page in Stripe's dashboard, if there is one."`
	Adapters       []AdapterRecord `json:"adapters"`
	AlsoMatches    []string        `json:"also_matches" doc:"The emails of other accounts that have a router with the MAC that was looked up."`
}

// AdapterRecord is a router as support sees it.
type AdapterRecord struct {
	ID           string              `json:"id"`
	MAC          string              `json:"mac"`
	Type         string              `json:"type"`
	Name         string              `json:"name"`
	TimeZone     string              `json:"timezone"`
	Address      string              `json:"address" doc:"Its last public address."`
	Claimed      int64               `json:"claimed"`
	Updated      int64               `json:"updated"`
	Online       bool                `json:"online"`
	OnlineSince  int64               `json:"online_chk" doc:"When it last connected or disconnected."`
	Waiting      bool                `json:"waiting" doc:"It has a change to confirm."`
	Troubles     []string            `json:"troubles" doc:"Its notices, the changes that it refused, and why its VPN is down."`
	Firmware     FirmwareStatus      `json:"fw_status"`
	Logging      bool                `json:"admin_log_state"`
	Country      string              `json:"country"`
	Registered   int64               `json:"registered"`
	Services     AdapterServices     `json:"services"`
	Settings     AdapterSettings     `json:"settings" doc:"Without the Wi-Fi keys."`
	Status       AdapterStatus       `json:"status"`
	Hardware     Hardware            `json:"hw"`
	HardwareType HardwareType        `json:"hw_type"`
	Subscribed   bool                `json:"subscribed"`
	Subscription *SubscriptionRecord `json:"subscription,omitempty"`
	Profiles     []ProfileRecord     `json:"profiles"`
	Devices      []DeviceRecord      `json:"devices"`
	NamedStates
}

// SubscriptionRecord is a router's subscription.
type SubscriptionRecord struct {
	Product    string `json:"product_name"`
	Status     string `json:"status"`
	PeriodEnd  int64  `json:"current_period_end"`
	Cancelling bool   `json:"cancel_at_period_end"`
}

// ProfileRecord is a profile as support sees it.
type ProfileRecord struct {
	ID      string `json:"id"`
	Name    string `json:"name"`
	Icon    string `json:"icon"`
	System  bool   `json:"system"`
	Created int64  `json:"created"`
	Updated int64  `json:"updated"`
	NamedStates
}

// DeviceRecord is a device as support sees it.
type DeviceRecord struct {
	ID           string   `json:"id"`
	MAC          string   `json:"mac"`
	Name         string   `json:"name"`
	IPv4         string   `json:"ip"`
	Profile      string   `json:"profile"`
	Connection   string   `json:"connection"`
	Guest        bool     `json:"guest"`
	Online       bool     `json:"online"`
	Unidentified bool     `json:"needs_identification" doc:"Its owner has given it neither a name nor a type."`
	Blocked      *Blocked `json:"blocked,omitempty"`
	NamedStates
}

// NamedStates are the settings of a router, a profile or a device.
type NamedStates struct {
	States map[string][2]any `json:"states" doc:"Each is a pair: when it was set, or 0 for the default, and its value with secrets masked."`
}

func (a *API) adminAccountRoutes() {
	post(a, "/v1/admin/lookupaccount", Admin, "Look up an account",
		func(ctx context.Context, c call, in LookupRequest) (AccountRecord, error) {
			found, err := a.Admin.LookUp(ctx, c.Caller, in.Text)
			if err != nil {
				return AccountRecord{}, err
			}
			return AccountRecord{
				ID: found.ID, Email: found.Email, Admin: found.Admin, HasPassword: found.PasswordHash != "",
				Registered: found.Created, Updated: found.Updated, StripeCustomer: found.StripeCustomer, StripeURL: found.StripeURL,
				Adapters: each(found.Households, a.adapterRecord), AlsoMatches: append([]string{}, found.AlsoMatches...),
			}, nil
		})

	adminPost(a, "impersonate", "Impersonate a customer",
		func(ctx context.Context, act *admin.Act, in ImpersonateRequest) (SignIn, error) {
			return signInView(a.Admin.Impersonate(ctx, act, in.ID, in.Password))
		})
}

func (a *API) adapterRecord(household admin.Household) AdapterRecord {
	home, router := household.Home, household.Router
	owners := a.adapterView(routers.Summary{Home: *home})
	owners.Settings.WiFi5.Key, owners.Settings.WiFi24.Key, owners.Settings.Guest.Key = "", "", ""
	record := AdapterRecord{
		Country: owners.Country, Registered: owners.Registered, Services: owners.Services, Settings: owners.Settings,
		Status: owners.Status, Hardware: owners.Hardware, HardwareType: owners.HardwareType,
		ID: router.ID, MAC: router.MAC, Type: cmp.Or(router.Hardware.Model, router.Hardware.Type), Name: router.Name,
		TimeZone: owners.TimeZone, Address: router.Address,
		Claimed: router.Claimed, Updated: router.Updated, Online: router.Online(), OnlineSince: router.PresenceSince,
		Waiting: router.Behind, Troubles: troublesOf(router), Firmware: owners.Firmware,
		Logging: owners.Logging, Subscribed: home.Plan.Subscribed,
		NamedStates: namedStates(home, settings.OfRouter, settings.TheRouter),
	}
	if subscription := household.Subscription; subscription != nil {
		record.Subscription = &SubscriptionRecord{
			Product: subscription.Price.Name, Status: subscription.Status, PeriodEnd: subscription.PeriodEnd, Cancelling: subscription.CancelAt != 0,
		}
	}
	record.Profiles = each(household.Profiles, func(profile store.Profile) ProfileRecord {
		return ProfileRecord{
			ID: profile.ID, Name: profile.Name, Icon: profile.Icon, System: profile.Role != "",
			Created: profile.Created, Updated: profile.Updated, NamedStates: namedStates(home, settings.OfProfile, profile.ID),
		}
	})
	standing := a.Family.StandingOf(home)
	record.Devices = each(household.Devices, func(device store.Device) DeviceRecord {
		return DeviceRecord{
			ID: device.ID, MAC: device.MAC, Name: cmp.Or(device.Name, device.Hostname), IPv4: device.IPv4, Profile: device.ProfileID,
			Connection: device.Connection, Guest: device.Guest, Online: device.Online && router.Online(),
			Blocked:      blockedView(standing.Device(&device)),
			Unidentified: device.Name == "" && device.Type == "", NamedStates: namedStates(home, settings.OfDevice, device.ID),
		}
	})
	return record
}

func troublesOf(router *store.Router) []string {
	troubles := append([]string{}, router.Status.Notices...)
	for _, section := range wire.Sections {
		if trouble := router.Sync[section].Trouble; trouble != "" {
			troubles = append(troubles, "The router refused a change ("+string(section)+"): "+trouble)
		}
	}
	if reason := router.Status.VPN.Error; reason != "" {
		troubles = append(troubles, "The VPN is down: "+reason)
	}
	return troubles
}

func namedStates(home *routers.Home, kind settings.Kind, subject string) NamedStates {
	pairs := map[string][2]any{}
	for name, state := range admin.States(home, kind, subject) {
		pairs[name] = [2]any{state.Since, state.Value}
	}
	return NamedStates{pairs}
}
