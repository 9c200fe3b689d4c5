package api

import (
	"context"

	"porchlight/server/internal/family"
	"porchlight/server/internal/fault"
)

// CreateProfileRequest adds a profile to a router.
type CreateProfileRequest struct {
	ID   string  `json:"id" doc:"The router's."`
	Name *string `json:"name,omitempty"`
	Icon string  `json:"icon,omitempty" doc:"A name from /v1/profile/icons."`
}

// EditProfileRequest changes a profile's name, its icon, or both.
type EditProfileRequest struct {
	ID   string  `json:"id"`
	Name *string `json:"name,omitempty"`
	Icon *string `json:"icon,omitempty"`
}

// ProfileSettingRequest changes the settings that it names.
type ProfileSettingRequest struct {
	ID              string `json:"id"`
	Pause           any    `json:"internet-pause,omitempty" doc:"-1 until resumed, 0 to resume, seconds, or \"morning\" for the next 06:00 in the router's zone."`
	Bedtime         *bool  `json:"bedtime,omitempty"`
	SafeSearch      *bool  `json:"safesearch,omitempty"`
	RestrictYouTube *bool  `json:"youtube-restricted,omitempty"`
	BlockAdult      *bool  `json:"adult-block,omitempty"`
}

// BedtimeRequest changes a profile's weekly bedtime. A field that is left out keeps its value.
type BedtimeRequest struct {
	ID           string `json:"id"`
	Enabled      *bool  `json:"enabled,omitempty" doc:"Needed while bedtime is off."`
	School       *int   `json:"school,omitempty" doc:"Minutes after midnight in steps of 5, or -1 for none."`
	Other        *int   `json:"other,omitempty"`
	SchoolNights []bool `json:"school-nights,omitempty" doc:"Seven evenings, Sunday first."`
}

// DelayRequest moves tonight's bedtime. It takes delay or add.
type DelayRequest struct {
	ID    string `json:"id"`
	Delay *int   `json:"delay,omitempty" doc:"Minutes after the usual time, or before it if negative. 0 removes the delay."`
	Add   *int   `json:"add,omitempty" doc:"Minutes to add to the delay. Once bedtime has started, they count from now."`
}

// ProfileIcon is a picture that a profile can have.
type ProfileIcon struct {
	Name     string   `json:"name"`
	URL      string   `json:"url" doc:"A data URL of an SVG drawn in currentColor."`
	Keywords []string `json:"keywords"`
}

func (a *API) profileRoutes() {
	get(a, "/v1/profile/list", Owner, "List the profiles of a router, or the one with an id",
		func(ctx context.Context, c call, in byID) ([]Profile, error) {
			return a.profiles(ctx, c, in.ID)
		})

	get(a, "/v1/profile/icons", Owner, "List the icons that a profile can have",
		func(_ context.Context, c call, _ none) ([]ProfileIcon, error) {
			c.keepForADay()
			return each(family.Icons, func(icon family.Icon) ProfileIcon {
				return ProfileIcon{Name: icon.Name, URL: icon.URL, Keywords: icon.Keywords}
			}), nil
		})

	post(a, "/v1/profile/create", Owner, "Add a profile to a router",
		func(ctx context.Context, c call, in CreateProfileRequest) (Profile, error) {
			created, err := a.Family.CreateProfile(ctx, c.AccountID, in.ID, in.Name, in.Icon)
			if err != nil {
				return Profile{}, err
			}
			views, err := a.profiles(ctx, c, created.ID)
			if err != nil {
				return Profile{}, err
			}
			return views[0], nil
		})

	post(a, "/v1/profile/cfg/name", Owner, "Change a profile's name or icon",
		func(ctx context.Context, c call, in EditProfileRequest) (Result, error) {
			return acknowledge(a.Family.EditProfile(ctx, c.AccountID, in.ID, in.Name, in.Icon))
		})

	post(a, "/v1/profile/delete", Owner, "Delete a profile that has no devices",
		func(ctx context.Context, c call, in DeleteRequest) (Result, error) {
			return acknowledge(a.Family.RemoveProfile(ctx, c.AccountID, in.ID))
		})

	post(a, "/v1/profile/cfg/setting", Owner, "Pause a profile, or switch its bedtime or a content filter", a.setProfile)

	post(a, "/v1/profile/cfg/bedtimes", Owner, "Set a profile's weekly bedtime",
		func(ctx context.Context, c call, in BedtimeRequest) (Change, error) {
			return changeView(a.Family.SetBedtime(ctx, c.AccountID, in.ID, family.BedtimeEdit{
				Enabled: in.Enabled, School: in.School, Other: in.Other, SchoolNights: in.SchoolNights,
			}))
		})

	post(a, "/v1/profile/cfg/bedtime-delay", Owner, "Move tonight's bedtime",
		func(ctx context.Context, c call, in DelayRequest) (Change, error) {
			switch {
			case (in.Delay == nil) == (in.Add == nil):
				return Change{}, fault.Field("delay", "Send either delay or add, in minutes")
			case in.Add != nil:
				return changeView(a.Family.AddDelay(ctx, c.AccountID, in.ID, *in.Add))
			}
			return changeView(a.Family.SetDelay(ctx, c.AccountID, in.ID, *in.Delay))
		})
}

func (a *API) setProfile(ctx context.Context, c call, in ProfileSettingRequest) (Change, error) {
	edit := family.ProfileEdit{
		Bedtime: in.Bedtime, SafeSearch: in.SafeSearch, RestrictYouTube: in.RestrictYouTube, BlockAdult: in.BlockAdult,
	}
	if in.Pause != nil {
		length, err := family.ParsePauseLength("internet-pause", in.Pause)
		if err != nil {
			return Change{}, err
		}
		edit.Pause = &length
	}
	return changeView(a.Family.SetProfile(ctx, c.AccountID, in.ID, edit))
}

func (a *API) profiles(ctx context.Context, c call, id string) ([]Profile, error) {
	home, profiles, err := a.Family.Profiles(ctx, c.AccountID, id)
	return a.profileViews(home, profiles), err
}
