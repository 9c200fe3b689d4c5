package api

import (
	"context"
	"slices"

	"porchlight/server/internal/alerts"
	"porchlight/server/internal/store"
)

// PhoneRequest registers a phone for pushes, until its session ends.
type PhoneRequest struct {
	Token   string          `json:"token"`
	Service string          `json:"service" enum:"FIREBASE"`
	Kind    store.PhoneKind `json:"kind,omitempty" enum:"token,fid" doc:"A registration token, the default, or a Firebase installation id."`
}

// Notifications is how an account is alerted.
type Notifications struct {
	Available bool          `json:"available" doc:"False on a server that cannot send pushes."`
	Phones    int64         `json:"phones" doc:"How many are registered."`
	Topics    []AlertSwitch `json:"topics"`
}

// AlertSwitch is whether one kind of push is sent.
type AlertSwitch struct {
	Topic   alerts.Topic `json:"topic" enum:"new-device,offline,datacap,vpn"`
	Enabled bool         `json:"enabled"`
}

func (a *API) alertRoutes() {
	post(a, "/v1/client/notify", OwnerInPerson, "Register this phone for pushes",
		func(ctx context.Context, c call, in PhoneRequest) (Result, error) {
			return acknowledge(a.Alerts.Register(ctx, c.Caller, in.Token, in.Kind))
		})

	get(a, "/v1/client/notify/cfg", Owner, "Tell which pushes the account gets",
		func(ctx context.Context, c call, _ none) (Notifications, error) {
			preferences, err := a.Alerts.Preferences(ctx, c.AccountID)
			return Notifications{
				Available: preferences.Available, Phones: preferences.Phones,
				Topics: each(alerts.Topics, func(topic alerts.Topic) AlertSwitch {
					return AlertSwitch{Topic: topic, Enabled: !slices.Contains(preferences.Muted, topic)}
				}),
			}, err
		})

	post(a, "/v1/client/notify/cfg", Owner, "Switch one kind of push on or off",
		func(ctx context.Context, c call, in AlertSwitch) (Result, error) {
			return acknowledge(a.Alerts.Switch(ctx, c.AccountID, in.Topic, in.Enabled))
		})
}
