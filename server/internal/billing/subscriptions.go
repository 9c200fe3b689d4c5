package billing

import (
	"context"
	"slices"

	"gorm.io/gorm"

	"porchlight/server/internal/fault"
	"porchlight/server/internal/store"
)

const (
	// trialUnlock is how close to its end a trial's plan may be changed.
	trialUnlock = 7 * day
	// redeemWithin is the most that may remain of a subscription when a code is redeemed.
	redeemWithin = 350 * day
	// lapseShownFor is how long the app goes on saying what stopped.
	lapseShownFor = 30 * day
)

var liveStatuses = []string{"trialing", "active", "past_due", "unpaid", "paused"}

// Subscriptions returns those of an account that have begun and not ended, oldest first.
func (s *Service) Subscriptions(ctx context.Context, accountID string) ([]store.Subscription, error) {
	return liveSubscriptions(s.DB.Read(ctx), accountID)
}

func liveSubscriptions(db *gorm.DB, accountID string) ([]store.Subscription, error) {
	var found []store.Subscription
	err := live(db, accountID).Order("created, id").Find(&found).Error
	return found, err
}

func live(db *gorm.DB, accountID string) *gorm.DB {
	return db.Preload("Price").Preload("ScheduledPrice").Where("account_id = ? AND status IN ? AND NOT orphaned", accountID, liveStatuses)
}

func (s *Service) subscription(ctx context.Context, accountID, id string) (*store.Subscription, error) {
	return store.One[store.Subscription](live(s.DB.Read(ctx), accountID).Where("id = ?", id), fault.NoSuchSubscription)
}

// subscriptionOf returns nil for a router that has none.
func (v *visit) subscriptionOf(ctx context.Context, routerID string) (*store.Subscription, error) {
	return store.One[store.Subscription](live(v.DB.Read(ctx), v.account.ID).Where("router_id = ?", routerID), nil)
}

func (v *visit) requireUnsubscribed(ctx context.Context, routerID string) error {
	current, err := v.subscriptionOf(ctx, routerID)
	switch {
	case current == nil:
		return err
	case current.GraceEnds != 0:
		return fault.PaymentOverdue
	}
	return fault.AlreadySubscribed
}

// OnTrial reports whether a subscription is in its free trial. A redeemed year is none.
func OnTrial(subscription store.Subscription) bool {
	return subscription.Status == "trialing" && !subscription.Redeemed
}

// LockedUntil returns when a trial's plan may first be changed, or 0 if it may be now.
func (s *Service) LockedUntil(subscription store.Subscription) int64 {
	if from := subscription.PeriodEnd - seconds(trialUnlock); OnTrial(subscription) && s.Now().Unix() <= from {
		return from
	}
	return 0
}

// Redeemable reports whether little enough remains of a subscription for a code to be added to it.
func (s *Service) Redeemable(subscription store.Subscription) bool {
	return subscription.PeriodEnd-s.Now().Unix() < seconds(redeemWithin)
}

// Overview is where an account's routers stand.
type Overview struct {
	Subscriptions []store.Subscription
	// Lapsed holds, for each router that has lately lost its plan, the subscription that stopped.
	Lapsed []store.Subscription
	// Trials are the routers that may start their trial.
	Trials []string
}

// Overview reads our own tables alone.
func (s *Service) Overview(ctx context.Context, accountID string) (overview Overview, err error) {
	if !s.Config.On() {
		return overview, nil
	}
	if overview.Subscriptions, err = s.Subscriptions(ctx, accountID); err != nil {
		return overview, err
	}
	var stopped []store.Subscription
	err = s.DB.Read(ctx).Preload("Price").Where("account_id = ? AND router_id IS NOT NULL AND stopped > ?", accountID, s.Now().Add(-lapseShownFor).Unix()).
		Order("stopped DESC").Find(&stopped).Error
	if err != nil {
		return overview, err
	}
	for _, last := range stopped {
		listed := slices.ContainsFunc(overview.Lapsed, func(other store.Subscription) bool { return *other.RouterID == *last.RouterID })
		if !listed && !planOf(*last.RouterID, overview.Subscriptions).Subscribed {
			overview.Lapsed = append(overview.Lapsed, last)
		}
	}
	err = s.DB.Read(ctx).Model(&store.Router{}).Scopes(store.ManagedBy(accountID, "id")).
		Where("NOT EXISTS (SELECT 1 FROM mac_flags WHERE mac = routers.mac AND trial_consumed)").
		Where("NOT EXISTS (SELECT 1 FROM subscriptions WHERE router_id = routers.id AND status IN ?)", liveStatuses).
		Order("claimed DESC, id").Pluck("id", &overview.Trials).Error
	return overview, err
}
