// Package routers is a router's life: enrolment, claiming, presence, its own settings, and the
// cycle of desired state and confirmation that every other area changes things through.
package routers

import (
	"context"
	"log/slog"
	"time"

	"gorm.io/gorm"

	"porchlight/server/internal/fault"
	"porchlight/server/internal/hub"
	"porchlight/server/internal/limit"
	"porchlight/server/internal/plan"
	"porchlight/server/internal/secret"
	"porchlight/server/internal/settings"
	"porchlight/server/internal/store"
	"porchlight/server/internal/wire"
)

// Service holds the rules of routers. It is the hub's Backend.
type Service struct {
	DB           *store.DB
	Hub          *hub.Hub
	Keys         *secret.Keyring
	Ledger       settings.Ledger
	Limits       limit.Limiter
	Log          *slog.Logger
	Now          func() time.Time
	EnrolmentKey string
	// Billing is false on a server that unlocks everything.
	Billing bool
	// On is filled by the other areas before the hub starts.
	On Hooks
}

// Hooks let other areas take part in a router's life. Those with a Tx run inside the transaction
// of their event, with the router's row locked, and only for a claimed router.
type Hooks struct {
	// Compose adds an area's part to the desired state, in the order of this list.
	Compose []func(*Snapshot, *wire.State) error
	// Claimed runs for a router with no predecessor.
	Claimed []Hook
	// Replaced runs once a new router has taken over every row of the one that had oldID.
	Replaced []func(tx *store.Tx, router *store.Router, oldID string) error
	// Removing runs before the router and every row that refers to it are deleted.
	Removing []Hook
	// Presence runs when the router connects or disconnects.
	Presence []Hook
	// Status runs when it reports on itself.
	Status  []func(tx *store.Tx, router *store.Router, before wire.Status) error
	Devices []func(*store.Tx, *store.Router, *wire.DeviceReport) error
	// RulesConfirmed runs once the settings of a revision of the rules have become the confirmed ones.
	RulesConfirmed []Hook
	// Usage stores a batch, which is then acknowledged.
	Usage []func(*store.Tx, *store.Router, *wire.UsageBatch) error
}

// Hook is told of an event in a router's life.
type Hook func(*store.Tx, *store.Router) error

func runHooks[H any](hooks []H, call func(H) error) error {
	for _, hook := range hooks {
		if err := call(hook); err != nil {
			return err
		}
	}
	return nil
}

func announce(hooks []Hook, tx *store.Tx, router *store.Router) error {
	if router.AccountID == nil {
		return nil
	}
	return runHooks(hooks, func(hook Hook) error { return hook(tx, router) })
}

// Home is a router with its plan and its settings.
type Home struct {
	Router   *store.Router
	Plan     plan.Plan
	Settings settings.Values
}

// Summary is a Home for the list of routers. Its Settings are the router's own alone.
type Summary struct {
	Home
	DeviceCount int
}

// Managed returns a router that an account may touch.
func (s *Service) Managed(ctx context.Context, accountID, id string) (*store.Router, error) {
	return store.One[store.Router](
		s.DB.Read(ctx).Scopes(store.ManagedBy(accountID, "id")).Where("id = ?", id), fault.NoSuchRouter)
}

// Home returns a router that an account may touch, with everything that it has confirmed.
func (s *Service) Home(ctx context.Context, accountID, id string) (*Home, error) {
	router, err := s.Managed(ctx, accountID, id)
	if err != nil {
		return nil, err
	}
	return s.HomeOf(s.DB.Read(ctx), router)
}

// HomeOf adds to a router everything that it has confirmed.
func (s *Service) HomeOf(db *gorm.DB, router *store.Router) (*Home, error) {
	values, err := s.Ledger.Confirmed(db, router.ID)
	return s.home(router, values), err
}

// OwnSettings is HomeOf without the settings of the router's profiles and devices.
func (s *Service) OwnSettings(db *gorm.DB, router *store.Router) (*Home, error) {
	values, err := s.Ledger.OfRouters(db, []string{router.ID})
	return s.home(router, values[router.ID]), err
}

// PlanOf returns what a router may do.
func (s *Service) PlanOf(router *store.Router) plan.Plan {
	if s.Billing {
		return router.Plan
	}
	return plan.Unlimited
}

func (s *Service) home(router *store.Router, values settings.Values) *Home {
	current := s.PlanOf(router)
	return &Home{Router: router, Plan: current, Settings: values.Under(current)}
}

// List returns an account's routers, oldest first, or only the one with an id.
func (s *Service) List(ctx context.Context, accountID, id string) ([]Summary, error) {
	query := s.DB.Read(ctx).Model(&store.Router{}).Scopes(store.ManagedBy(accountID, "id")).
		Select("*, (SELECT COUNT(*) FROM devices WHERE router_id = routers.id) AS device_count").Order("claimed, id")
	if id != "" {
		query = query.Where("id = ?", id)
	}
	var rows []struct {
		store.Router
		DeviceCount int
	}
	if err := query.Find(&rows).Error; err != nil {
		return nil, err
	}
	if id != "" && len(rows) == 0 {
		return nil, fault.NoSuchRouter
	}
	ids := make([]string, len(rows))
	for i, row := range rows {
		ids[i] = row.ID
	}
	values, err := s.Ledger.OfRouters(s.DB.Read(ctx), ids)
	summaries := make([]Summary, len(rows))
	for i := range rows {
		summaries[i] = Summary{Home: *s.home(&rows[i].Router, values[rows[i].ID]), DeviceCount: rows[i].DeviceCount}
	}
	return summaries, err
}

// Lock returns a router and holds its row until the transaction ends. Every write that concerns a
// router takes this lock first.
func Lock(tx *store.Tx, id string) (*store.Router, error) {
	return store.One[store.Router](tx.Locked().Where("id = ?", id), fault.NoSuchRouter)
}
