package billing

import (
	"slices"

	"porchlight/server/internal/plan"
	"porchlight/server/internal/store"
)

// changePlans runs a change to the account's subscriptions with its routers locked, and then gives
// each router the plan that follows. The owner is told of whatever stops.
func (v *visit) changePlans(tx *store.Tx, change func() error) error {
	var owned []*store.Router
	if err := tx.Locked().Where("account_id = ?", v.account.ID).Order("id").Find(&owned).Error; err != nil {
		return err
	}
	if err := change(); err != nil {
		return err
	}
	subscriptions, err := liveSubscriptions(tx.DB, v.account.ID)
	if err != nil {
		return err
	}
	for _, router := range owned {
		before, granted := router.Plan, planOf(router.ID, subscriptions)
		if granted.Subscribed == before.Subscribed && slices.Equal(granted.Permissions, before.Permissions) {
			continue
		}
		if err := v.Routers.SetPlan(tx, router, granted); err != nil {
			return err
		}
		if lost := missingFrom(granted.Permissions, before.Permissions); len(lost) > 0 {
			if err := v.Mail.Send(tx, v.stoppedMail(v.account.Email, router, lost)); err != nil {
				return err
			}
		}
	}
	return nil
}

func planOf(routerID string, subscriptions []store.Subscription) plan.Plan {
	var granted plan.Plan
	for _, subscription := range subscriptions {
		if subscription.Stopped == 0 && subscription.RouterID != nil && *subscription.RouterID == routerID {
			granted.Subscribed = true
			granted.Permissions = append(granted.Permissions, missingFrom(granted.Permissions, subscription.Price.Permissions)...)
		}
	}
	return granted
}
