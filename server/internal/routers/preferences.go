package routers

import (
	"context"
	"strings"
	"time"

	"porchlight/server/internal/fault"
	"porchlight/server/internal/hub"
	"porchlight/server/internal/settings"
	"porchlight/server/internal/store"
	"porchlight/server/internal/validate"
	"porchlight/server/internal/wire"
	"porchlight/server/internal/zones"
)

const commandWait = 10 * time.Second

// A router's own settings, but for its Wi-Fi.
var (
	TimeZone = settings.Define(settings.Key[string]{
		Spec: settings.Spec{Name: "timezone", Section: wire.SectionRules}, Default: "UTC", Check: checkTimeZone,
	})
	// Country decides which channels the radios may use.
	Country = settings.Define(settings.Key[string]{
		Spec: settings.Spec{Name: "country", Section: wire.SectionWiFi}, Check: checkCountry,
	})
	Beta = settings.Define(settings.Key[bool]{
		Spec: settings.Spec{Name: "beta", Section: wire.SectionSystem, WhileOffline: true},
	})
	DebugLogging = settings.Define(settings.Key[bool]{
		Spec: settings.Spec{Name: "admin_log_state", Section: wire.SectionSystem, WhileOffline: true},
	})
)

// Zone returns the router's time zone, in which all of its days and nights are reckoned.
func (h *Home) Zone() *time.Location {
	return zones.Location(TimeZone.Get(h.Settings, settings.TheRouter))
}

// ReleaseChannel returns the channel that the router takes updates from.
func (h *Home) ReleaseChannel() string {
	if Beta.Get(h.Settings, settings.TheRouter) {
		return wire.ChannelBeta
	}
	return wire.ChannelStable
}

func checkTimeZone(_ *store.Router, name string) (string, error) {
	if name = validate.Trim(name); name == "" {
		return "", fault.Field("timezone", "Time zone is required")
	}
	zone, known := zones.Find(name)
	if !known {
		return "", fault.Field("timezone", "Unknown time zone. Use a name such as Europe/Paris")
	}
	return zone.Name, nil
}

func checkCountry(_ *store.Router, code string) (string, error) {
	if code = strings.ToUpper(validate.Trim(code)); !zones.IsCountry(code) {
		return "", fault.Field("country", "Unknown country. Use a two-letter code such as FR")
	}
	return code, nil
}

// Rename names a router. The name is the server's alone, so the router need not be online.
func (s *Service) Rename(ctx context.Context, accountID, id, name string) error {
	router, err := s.Managed(ctx, accountID, id)
	if err != nil {
		return err
	}
	if name, err = validate.RouterName("name", name); err != nil {
		return err
	}
	return s.DB.Exec(ctx, "UPDATE routers SET name = ?, updated = ? WHERE id = ?", name, s.Now().Unix(), router.ID)
}

// SetLocale changes the time zone, the Wi-Fi country, or both. With both, it returns the change
// that is further from done.
func (s *Service) SetLocale(ctx context.Context, accountID, id, timeZone, country string) (Change, error) {
	router, err := s.Managed(ctx, accountID, id)
	if err != nil {
		return Change{}, err
	}
	if country == "" {
		return s.Set(ctx, id, TimeZone.To(settings.TheRouter, timeZone))
	}
	if _, err := checkCountry(router, country); err != nil {
		return Change{}, err
	}
	var first Change
	if timeZone != "" {
		if first, err = s.Set(ctx, id, TimeZone.To(settings.TheRouter, timeZone)); err != nil {
			return first, err
		}
	}
	second, err := s.Set(ctx, id, Country.To(settings.TheRouter, country))
	if first.Outcome == Waiting && second.Outcome == Done {
		return first, err
	}
	return second, err
}

// SetBeta moves a router to the beta channel or back. An offline router follows when it returns.
func (s *Service) SetBeta(ctx context.Context, accountID, id string, enabled bool) (Change, error) {
	if _, err := s.Managed(ctx, accountID, id); err != nil {
		return Change{}, err
	}
	return s.Set(ctx, id, Beta.To(settings.TheRouter, enabled))
}

// Reboot restarts a router, and returns once the router has agreed to.
func (s *Service) Reboot(ctx context.Context, accountID, id string) error {
	router, err := s.Managed(ctx, accountID, id)
	if err != nil {
		return err
	}
	_, err = s.Command(ctx, router, wire.Command{Kind: wire.CommandReboot}, commandWait)
	return err
}

// Command has an online router do something, and waits up to limit for the result.
func (s *Service) Command(ctx context.Context, router *store.Router, command wire.Command, limit time.Duration) (wire.Result, error) {
	result, err := s.Hub.Run(ctx, hub.LinkOf(router), command, limit)
	if err == nil && result.Error != "" {
		err = fault.RouterRejected.Because("The router could not do that: %s", validate.Label(result.Error, maxReasonRunes))
	}
	return result, err
}
