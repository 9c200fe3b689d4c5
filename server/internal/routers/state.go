package routers

import (
	"context"

	"gorm.io/gorm"

	"porchlight/server/internal/hub"
	"porchlight/server/internal/settings"
	"porchlight/server/internal/store"
	"porchlight/server/internal/wire"
)

// Snapshot is what a desired state is composed from: one moment of the database, with the Home's
// pending settings counted in.
type Snapshot struct {
	Home
	// Profiles and Devices are in the order of the state's Rules.Profiles and Rules.Devices.
	Profiles []store.Profile
	Devices  []store.Device
	// DB reads the same moment.
	DB *gorm.DB
}

// Desired returns what a router should do now, and the sections of that which it has confirmed.
func (s *Service) Desired(ctx context.Context, routerID string) (state *wire.State, settled []wire.Section, err error) {
	err = s.DB.Snapshot(ctx, func(db *gorm.DB) error {
		snapshot, err := s.snapshot(db, routerID)
		if err != nil {
			return err
		}
		for _, section := range wire.Sections {
			if sync := snapshot.Router.Sync[section]; sync.Confirmed == sync.Desired && sync.Trouble == "" {
				settled = append(settled, section)
			}
		}
		if state = ownState(snapshot); !state.Claimed {
			return nil
		}
		return runHooks(s.On.Compose, func(compose func(*Snapshot, *wire.State) error) error { return compose(snapshot, state) })
	})
	return state, settled, err
}

func (s *Service) snapshot(db *gorm.DB, routerID string) (*Snapshot, error) {
	router, err := store.One[store.Router](db.Where("id = ?", routerID), hub.ErrSuperseded)
	if err != nil {
		return nil, err
	}
	values, err := s.Ledger.Desired(db, routerID)
	if err != nil {
		return nil, err
	}
	snapshot := &Snapshot{Home: *s.home(router, values), DB: db}
	if err := db.Where("router_id = ?", routerID).Order("id").Find(&snapshot.Profiles).Error; err != nil {
		return nil, err
	}
	return snapshot, db.Where("router_id = ?", routerID).Order("mac").Find(&snapshot.Devices).Error
}

func ownState(snapshot *Snapshot) *wire.State {
	values := snapshot.Settings
	state := &wire.State{
		Claimed:   snapshot.Router.AccountID != nil,
		Revisions: map[wire.Section]int64{},
		Rules:     wire.Rules{TimeZone: TimeZone.Get(values, settings.TheRouter)},
		WiFi: wire.WiFi{
			Country: Country.Get(values, settings.TheRouter),
			Band5:   configured(WiFi5, values),
			Band24:  configured(WiFi24, values),
			Guest:   configured(GuestWiFi, values),
		},
		System: wire.System{Channel: snapshot.ReleaseChannel(), DebugLogging: DebugLogging.Get(values, settings.TheRouter)},
	}
	for _, section := range wire.Sections {
		state.Revisions[section] = snapshot.Router.Sync[section].Desired
	}
	return state
}
