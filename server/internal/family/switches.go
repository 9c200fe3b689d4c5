package family

import (
	"context"

	"porchlight/server/internal/fault"
	"porchlight/server/internal/plan"
	"porchlight/server/internal/routers"
	"porchlight/server/internal/settings"
	"porchlight/server/internal/store"
	"porchlight/server/internal/wire"
)

// The content filters of a profile. A failed payment must not unlock a child's internet, so they
// outlive the plan.
var (
	SafeSearch      = defineFilter("safesearch")
	RestrictYouTube = defineFilter("youtube-restricted")
	BlockAdult      = defineFilter("adult-block")
)

func defineFilter(name string) *settings.Key[bool] {
	spec := profileSpec(name)
	spec.OutlivesPlan = true
	return settings.Define(settings.Key[bool]{Spec: spec})
}

func profileSpec(name string) settings.Spec {
	return settings.Spec{Name: name, Kind: settings.OfProfile, Section: wire.SectionRules, Plan: plan.Profiles}
}

// ProfileEdit changes the settings that are not nil.
type ProfileEdit struct {
	Pause                                            *PauseLength
	Bedtime, SafeSearch, RestrictYouTube, BlockAdult *bool
}

// SetProfile changes a profile's pause and switches, all or none.
func (s *Service) SetProfile(ctx context.Context, accountID, id string, edit ProfileEdit) (routers.Change, error) {
	return s.changeProfile(ctx, accountID, id, func(home *routers.Home) (edits []settings.Edit, _ error) {
		for key, on := range map[*settings.Key[bool]]*bool{
			SafeSearch: edit.SafeSearch, RestrictYouTube: edit.RestrictYouTube, BlockAdult: edit.BlockAdult,
		} {
			if on != nil {
				edits = append(edits, key.To(id, *on))
			}
		}
		if edit.Pause != nil {
			edits = append(edits, ProfilePause.To(id, edit.Pause.from(s.Now(), home.Zone())))
		}
		if edit.Bedtime != nil {
			edits = append(edits, s.bedtimeEdits(home, id, BedtimeEdit{Enabled: edit.Bedtime})...)
		}
		if len(edits) == 0 {
			return nil, fault.Field("setting", "Send one of internet-pause, bedtime, safesearch, youtube-restricted and adult-block")
		}
		return edits, nil
	})
}

func (s *Service) changeProfile(
	ctx context.Context, accountID, id string, decide func(*routers.Home) ([]settings.Edit, error),
) (routers.Change, error) {
	profile, err := s.Profile(ctx, accountID, id)
	if err != nil {
		return routers.Change{}, err
	}
	return s.Routers.Change(ctx, profile.RouterID, func(_ *store.Tx, home *routers.Home) ([]settings.Edit, error) {
		return decide(home)
	})
}
