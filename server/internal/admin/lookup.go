package admin

import (
	"context"
	"errors"
	"slices"
	"strings"

	"porchlight/server/internal/account"
	"porchlight/server/internal/fault"
	"porchlight/server/internal/routers"
	"porchlight/server/internal/store"
	"porchlight/server/internal/validate"
)

const maxRoutersPerMAC = 20

// Customer is an account with all that it has.
type Customer struct {
	*store.Account
	StripeCustomer, StripeURL string
	Households                []Household
	// AlsoMatches are the emails of other accounts that the same search found.
	AlsoMatches []string
}

// Household is a router and what belongs to it.
type Household struct {
	*routers.Home
	Subscription *store.Subscription
	Profiles     []store.Profile
	Devices      []store.Device
}

// LookUp finds a customer by email, account id, Stripe customer, router id or router MAC.
func (s *Service) LookUp(ctx context.Context, by account.Caller, text string) (*Customer, error) {
	found, others, err := s.findAccount(ctx, "lookup_string", text)
	if err != nil {
		return nil, err
	}
	if err := s.recordLook(ctx, by, found); err != nil {
		return nil, err
	}
	customer := &Customer{Account: found, AlsoMatches: others}
	if customer.StripeCustomer, err = s.Billing.CustomerID(ctx, found.ID); err != nil {
		return nil, err
	}
	if customer.StripeCustomer != "" {
		customer.StripeURL = s.Billing.DashboardURL(customer.StripeCustomer)
	}
	customer.Households, err = s.households(ctx, found.ID)
	return customer, err
}

// findAccount asks only indexes, so it takes as long among many accounts as among few.
func (s *Service) findAccount(ctx context.Context, field, text string) (_ *store.Account, others []string, err error) {
	if text = validate.Trim(text); text == "" {
		return nil, nil, fault.Field(field, "Enter an email, an id or a MAC address")
	}
	key := strings.ToLower(splitAddresses(text)[0])
	if strings.HasPrefix(text, "cus_") && !strings.Contains(text, "@") {
		if key, err = s.Billing.AccountOf(ctx, text); err != nil {
			return nil, nil, err
		}
	}
	found, err := store.One[store.Account](s.DB.Read(ctx).Where("email = ? OR id = ?", key, key), nil)
	if found != nil || err != nil {
		return found, nil, err
	}
	if mac, err := validate.MAC(field, text); err == nil {
		return s.ownersOf(ctx, "mac", mac)
	}
	return s.ownersOf(ctx, "routers.id", key)
}

// A MAC is not an identity: a router that was sold on leaves its old record with the seller. The
// owner of the one that is online, or was last, comes first.
func (s *Service) ownersOf(ctx context.Context, column, value string) (_ *store.Account, others []string, err error) {
	var owners []struct{ ID, Email string }
	err = s.DB.Read(ctx).Raw(`SELECT COALESCE(accounts.id, '') AS id, COALESCE(email, '') AS email
		FROM routers LEFT JOIN accounts ON accounts.id = account_id WHERE `+column+` = ?
		ORDER BY account_id IS NULL, node_id = '', presence_since DESC LIMIT ?`, value, maxRoutersPerMAC).Scan(&owners).Error
	switch {
	case err != nil:
		return nil, nil, err
	case len(owners) == 0:
		return nil, nil, fault.NoSuchAccount
	case owners[0].ID == "":
		return nil, nil, fault.RouterUnclaimed
	}
	for _, owner := range owners {
		if owner.ID != "" && owner != owners[0] && !slices.Contains(others, owner.Email) {
			others = append(others, owner.Email)
		}
	}
	first, err := s.Accounts.Get(ctx, owners[0].ID)
	return first, others, err
}

func (s *Service) households(ctx context.Context, accountID string) ([]Household, error) {
	subscriptions, err := s.Billing.Subscriptions(ctx, accountID)
	if err != nil {
		return nil, err
	}
	var owned []store.Router
	if err := s.DB.Read(ctx).Scopes(store.ManagedBy(accountID, "id")).Order("claimed, id").Find(&owned).Error; err != nil {
		return nil, err
	}
	households := make([]Household, len(owned))
	for i, router := range owned {
		household := &households[i]
		household.Home, err = s.Routers.HomeOf(s.DB.Read(ctx), &router)
		if err := errors.Join(err,
			s.DB.Read(ctx).Where("router_id = ?", router.ID).Order("role DESC, name_key").Find(&household.Profiles).Error,
			s.DB.Read(ctx).Where("router_id = ?", router.ID).Order("discovered, mac").Find(&household.Devices).Error,
		); err != nil {
			return nil, err
		}
		for _, subscription := range subscriptions {
			if subscription.RouterID != nil && *subscription.RouterID == router.ID {
				household.Subscription = &subscription
			}
		}
	}
	return households, nil
}
