package agent

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"porchlight/server/internal/wire"
)

// calendarEvery is how soon a pause or a bedtime is seen to start or end. The agent looks at the
// clock, and sets no timers, because a router's clock jumps.
const calendarEvery = 250 * time.Millisecond

// reconciler brings each section of the System to the state that the server wants.
type reconciler struct {
	host   *Host
	system System
	saved  *savedState

	rules    *section[wire.Rules]
	wifi     *section[wire.WiFi]
	vpn      *section[wire.VPN]
	settings *section[wire.System]

	// The calendar as last worked out. Only the rules section touches it.
	zone     *time.Location
	blocked  Blocked
	workedAt int64

	mu            sync.Mutex
	confirmations []wire.Confirmation
}

func newReconciler(host *Host, saved *savedState) *reconciler {
	r := &reconciler{host: host, system: host.agent.config.System, saved: saved}
	r.rules = newSection(r, wire.SectionRules, func(s *wire.State) *wire.Rules { return &s.Rules }, validateRules, r.applyRules)
	r.wifi = newSection(r, wire.SectionWiFi, func(s *wire.State) *wire.WiFi { return &s.WiFi }, validateWiFi, r.system.ApplyWiFi)
	r.vpn = newSection(r, wire.SectionVPN, func(s *wire.State) *wire.VPN { return &s.VPN }, validateVPN, r.system.ApplyVPN)
	r.settings = newSection(r, wire.SectionSystem, func(s *wire.State) *wire.System { return &s.System }, nil, r.applySettings)
	r.rules.outdated = r.calendarMoved
	return r
}

// restore puts the saved kill switch and rules in force, before the server is even dialled.
func (r *reconciler) restore(ctx context.Context) {
	r.vpn.restore(ctx)
	r.rules.restore(ctx)
}

func (r *reconciler) run(ctx context.Context) {
	var sections sync.WaitGroup
	sections.Go(func() { r.rules.run(ctx, calendarEvery) })
	sections.Go(func() { r.wifi.run(ctx, retryEvery) })
	sections.Go(func() { r.vpn.run(ctx, retryEvery) })
	sections.Go(func() { r.settings.run(ctx, retryEvery) })
	sections.Wait()
}

// want hands each section its part of a state. The first of a connection is confirmed in full.
func (r *reconciler) want(state *wire.State, first bool) {
	r.rules.want(state, first)
	r.wifi.want(state, first)
	r.vpn.want(state, first)
	r.settings.want(state, first)
}

func (r *reconciler) confirm(confirmation wire.Confirmation) {
	r.mu.Lock()
	r.confirmations = append(r.confirmations, confirmation)
	r.mu.Unlock()
	r.host.Changed()
}

func (r *reconciler) takeConfirmations() []wire.Confirmation {
	r.mu.Lock()
	defer r.mu.Unlock()
	taken := r.confirmations
	r.confirmations = nil
	return taken
}

func (r *reconciler) applyRules(ctx context.Context, rules wire.Rules) error {
	zone, err := time.LoadLocation(rules.TimeZone)
	if err != nil {
		return err
	}
	r.zone, r.blocked = zone, BlockedAt(rules, r.host.Now(), zone)
	return r.system.ApplyRules(ctx, Rules{Rules: rules, Blocked: r.blocked})
}

func (r *reconciler) calendarMoved(rules wire.Rules) bool {
	now := r.host.Now()
	if now.Unix() == r.workedAt {
		return false
	}
	r.workedAt = now.Unix()
	return !BlockedAt(rules, now, r.zone).equal(r.blocked)
}

func (r *reconciler) applySettings(ctx context.Context, settings wire.System) error {
	level := slog.LevelInfo
	if settings.DebugLogging {
		level = slog.LevelDebug
	}
	r.host.agent.config.LogLevel.Set(level)
	return r.system.ApplySystem(ctx, settings)
}
