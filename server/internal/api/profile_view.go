package api

import (
	"github.com/danielgtaylor/huma/v2"

	"porchlight/server/internal/family"
	"porchlight/server/internal/routers"
	"porchlight/server/internal/store"
	"porchlight/server/internal/wire"
)

// Profile is a group of devices that shares rules.
type Profile struct {
	ID       string          `json:"id"`
	Adapter  string          `json:"adapter"`
	Name     string          `json:"name"`
	Icon     string          `json:"icon"`
	System   bool            `json:"system"`
	Role     store.Role      `json:"role" doc:"household or guests for the system profile that takes those new devices, else empty."`
	Blocked  *Blocked        `json:"blocked,omitempty"`
	Settings ProfileSettings `json:"settings"`
}

// ProfileSettings is a profile's confirmed settings.
type ProfileSettings struct {
	Bedtime         ProfileBedtime `json:"bedtime"`
	BedtimeDelay    int            `json:"bedtime-delay" doc:"Minutes, for tonight only."`
	Pause           wire.Pause     `json:"internet-pause" doc:"0 for not paused, -1 for until resumed, or when the pause ends."`
	SafeSearch      bool           `json:"safesearch"`
	RestrictYouTube bool           `json:"youtube-restricted"`
	BlockAdult      bool           `json:"adult-block"`
}

// ProfileBedtime is a weekly bedtime, and what it comes to now. Every bedtime ends at 06:00.
type ProfileBedtime struct {
	Enabled      bool            `json:"enabled"`
	School       int             `json:"school" doc:"Minutes after midnight, or -1 for none. A time before 06:00 falls on the next day."`
	Other        int             `json:"other"`
	SchoolNights []bool          `json:"school-nights" doc:"Seven evenings, Sunday first."`
	Window       *BedtimeWindow  `json:"window" doc:"The running or next bedtime, delay included."`
	Tonight      *BedtimeTonight `json:"tonight,omitempty" doc:"Left out if there is no bedtime before the coming 06:00."`
}

// BedtimeWindow is one night's bedtime.
type BedtimeWindow struct {
	Start   int64  `json:"start"`
	End     int64  `json:"end"`
	Evening string `json:"evening" doc:"The date that the night belongs to, such as 2027-03-13."`
}

// TransformSchema says that window may be null, which no tag can say of an object.
func (ProfileBedtime) TransformSchema(_ huma.Registry, schema *huma.Schema) *huma.Schema {
	if window := schema.Properties["window"]; window.Ref != "" {
		schema.Properties["window"] = &huma.Schema{
			Description: window.Description, OneOf: []*huma.Schema{{Ref: window.Ref}, {Type: "null"}},
		}
	}
	return schema
}

// BedtimeTonight is the bedtime that a delay would move.
type BedtimeTonight struct {
	Minutes int  `json:"minutes" doc:"Its start on the router's clock, delay included: 360 to 1799 minutes after the evening's date began."`
	Started bool `json:"started"`
}

func (a *API) profileViews(home *routers.Home, profiles []store.Profile) []Profile {
	standing := a.Family.StandingOf(home)
	return each(profiles, func(profile store.Profile) Profile {
		id, values := profile.ID, home.Settings
		weekly := family.Bedtimes.Get(values, id)
		confirmed := ProfileSettings{
			Bedtime: ProfileBedtime{
				Enabled: weekly.Enabled, School: weekly.School, Other: weekly.Other, SchoolNights: weekly.SchoolNights,
			},
			Pause:           a.runningPause(family.ProfilePause.Get(values, id)),
			SafeSearch:      family.SafeSearch.Get(values, id),
			RestrictYouTube: family.RestrictYouTube.Get(values, id),
			BlockAdult:      family.BlockAdult.Get(values, id),
		}
		if next, found := standing.NextBedtime(id); found {
			confirmed.Bedtime.Window = &BedtimeWindow{Start: next.Start.Unix(), End: next.End.Unix(), Evening: next.Date}
		}
		if tonight, found := standing.Tonight(id); found {
			confirmed.Bedtime.Tonight = &BedtimeTonight{Minutes: tonight.Start, Started: tonight.Started}
			confirmed.BedtimeDelay = tonight.Delay
		}
		return Profile{
			ID: id, Adapter: profile.RouterID, Name: profile.Name, Icon: profile.Icon,
			System: profile.Role != "", Role: profile.Role, Blocked: blockedView(standing.Profile(id)), Settings: confirmed,
		}
	})
}
