package usage

import (
	"context"
	"errors"

	"gorm.io/gorm"

	"porchlight/server/internal/fault"
	"porchlight/server/internal/plan"
	"porchlight/server/internal/routers"
	"porchlight/server/internal/store"
)

const sums = `CAST(COALESCE(SUM(rx), 0) AS BIGINT) AS rx, CAST(COALESCE(SUM(tx), 0) AS BIGINT) AS tx,
	CAST(COALESCE(SUM(ads), 0) AS BIGINT) AS ads, CAST(COALESCE(SUM(threats), 0) AS BIGINT) AS threats`

// Subject is a router, or one of its devices or profiles, whose usage the caller may see.
type Subject struct {
	Home *routers.Home
	// column and id narrow the router's rows, and are empty for the whole router.
	column, id string
}

// OfRouter returns a router as a subject, if the account may touch it and its plan includes usage.
func (s *Service) OfRouter(ctx context.Context, accountID, id string) (Subject, error) {
	home, err := s.home(ctx, accountID, id)
	if err != nil {
		return Subject{}, err
	}
	return Subject{Home: home}, home.Plan.Require(plan.Data)
}

// OfDevice is OfRouter for a device.
func (s *Service) OfDevice(ctx context.Context, accountID, id string) (Subject, error) {
	device, err := store.One[store.Device](s.owned(ctx, accountID, id), fault.NoSuchDevice)
	if err != nil {
		return Subject{}, err
	}
	return s.within(ctx, accountID, device.RouterID, plan.Devices, "device_id", id)
}

// OfProfile is OfRouter for a profile.
func (s *Service) OfProfile(ctx context.Context, accountID, id string) (Subject, error) {
	profile, err := store.One[store.Profile](s.owned(ctx, accountID, id), fault.NoSuchProfile)
	if err != nil {
		return Subject{}, err
	}
	return s.within(ctx, accountID, profile.RouterID, plan.Profiles, "profile_id", id)
}

// OfGroup is OfRouter or OfProfile, whichever the id names.
func (s *Service) OfGroup(ctx context.Context, accountID, id string) (Subject, error) {
	subject, err := s.OfRouter(ctx, accountID, id)
	if errors.Is(err, fault.NoSuchRouter) {
		return s.OfProfile(ctx, accountID, id)
	}
	return subject, err
}

func (s *Service) owned(ctx context.Context, accountID, id string) *gorm.DB {
	return s.DB.Read(ctx).Scopes(store.ManagedBy(accountID, "router_id")).Where("id = ?", id)
}

func (s *Service) within(ctx context.Context, accountID, routerID string, needs plan.Permission, column, id string) (Subject, error) {
	subject, err := s.OfRouter(ctx, accountID, routerID)
	if err != nil {
		return Subject{}, err
	}
	subject.column, subject.id = column, id
	return subject, subject.Home.Plan.Require(needs)
}

func (s *Service) home(ctx context.Context, accountID, id string) (*routers.Home, error) {
	router, err := s.Routers.Managed(ctx, accountID, id)
	if err != nil {
		return nil, err
	}
	return s.Routers.OwnSettings(s.DB.Read(ctx), router)
}

// rows selects the subject's slots from first up to, and not including, end.
func (of Subject) rows(db *gorm.DB, resolution Resolution, first, end int64) *gorm.DB {
	query := db.Table(resolution.table()).Where("router_id = ? AND slot >= ? AND slot < ?", of.Home.Router.ID, first, end)
	if of.column != "" {
		query = query.Where(of.column+" = ?", of.id)
	}
	return query
}

func total(rows *gorm.DB) (counts Counts, err error) {
	err = rows.Select(sums).Scan(&counts).Error
	return counts, err
}
