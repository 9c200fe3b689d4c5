package billing

import (
	"context"
	"reflect"
	"slices"
	"strings"

	"github.com/stripe/stripe-go/v85"
	"gorm.io/gorm/clause"

	"porchlight/server/internal/fault"
	"porchlight/server/internal/plan"
	"porchlight/server/internal/store"
	"porchlight/server/internal/validate"
)

// VPNCodeFlag is the metadata of a product or a price that makes each payment earn a third-party code.
const VPNCodeFlag = "VPN_CODE"

const (
	monthly = "month"
	yearly  = "year"
)

// Prices returns what is on sale, cheapest first.
func (s *Service) Prices(ctx context.Context) ([]store.Price, error) {
	if !s.Config.On() {
		return nil, nil
	}
	var prices []store.Price
	err := s.DB.Read(ctx).Where("for_sale").Order("amount, id").Find(&prices).Error
	return prices, err
}

func (s *Service) forSale(ctx context.Context, id string, recurring bool) (*store.Price, error) {
	if !s.Config.On() {
		return nil, fault.BillingOff
	}
	return store.One[store.Price](s.DB.Read(ctx).Where("id = ? AND for_sale AND (billed_every <> '') = ?", id, recurring), fault.NotForSale)
}

// fullestPlan returns the plan with the most permissions, billed as asked if it can be.
func (s *Service) fullestPlan(ctx context.Context, billedEvery string) (*store.Price, error) {
	prices, err := s.Prices(ctx)
	if err != nil {
		return nil, err
	}
	var best *store.Price
	for _, price := range prices {
		if price.BilledEvery != "" && (best == nil || len(price.Permissions) > len(best.Permissions) ||
			len(price.Permissions) == len(best.Permissions) && price.BilledEvery == billedEvery && best.BilledEvery != billedEvery) {
			best = &price
		}
	}
	if best == nil {
		return nil, fault.NoPlanOnSale
	}
	return best, nil
}

// isUpgrade reports whether a plan has every permission of another, and more.
func isUpgrade(from, to store.Price) bool {
	return len(to.Permissions) > len(from.Permissions) && len(missingFrom(to.Permissions, from.Permissions)) == 0
}

func missingFrom(have, want []plan.Permission) []plan.Permission {
	return slices.DeleteFunc(slices.Clone(want), func(permission plan.Permission) bool { return slices.Contains(have, permission) })
}

// RefreshCatalogue copies Stripe's prices, and brings a product's new permissions to its subscribers.
func (s *Service) RefreshCatalogue(ctx context.Context) error {
	s.refreshing.Lock()
	defer s.refreshing.Unlock()
	active, err := collect(s.stripe.V1Prices.List(ctx, &stripe.PriceListParams{
		ListParams: fullPages(), Active: new(true), Expand: []*string{new("data.product")},
	}).All(ctx))
	if err != nil {
		return err
	}
	fresh := map[string]store.Price{}
	for _, price := range active {
		fresh[price.ID] = priceRow(price)
	}
	var inUse []store.Price
	err = s.DB.Read(ctx).Where("for_sale OR id IN (SELECT price_id FROM subscriptions WHERE status IN ?)", liveStatuses).Find(&inUse).Error
	if err != nil {
		return err
	}
	for _, known := range inUse {
		if _, listed := fresh[known.ID]; listed {
			continue
		}
		// It was archived, or else deleted.
		if fresh[known.ID], err = s.fetchPrice(ctx, known.ID); refused(err) {
			known.ForSale = false
			fresh[known.ID] = known
		} else if err != nil {
			return err
		}
	}
	return s.DB.Write(ctx, func(tx *store.Tx) error { return savePrices(tx, fresh) })
}

func savePrices(tx *store.Tx, fresh map[string]store.Price) error {
	var known []store.Price
	if err := tx.Find(&known).Error; err != nil {
		return err
	}
	for _, old := range known {
		price, listed := fresh[old.ID]
		if reflect.DeepEqual(price, old) {
			delete(fresh, old.ID)
		} else if listed && !slices.Equal(price.Permissions, old.Permissions) {
			err := tx.Exec("UPDATE customers SET due = 0 WHERE account_id IN (SELECT account_id FROM subscriptions WHERE price_id = ?)", old.ID).Error
			if err != nil {
				return err
			}
		}
	}
	for _, price := range fresh {
		if err := tx.Clauses(clause.OnConflict{UpdateAll: true}).Create(&price).Error; err != nil {
			return err
		}
	}
	return nil
}

// price returns any price, on sale or not, and asks Stripe only for one that it has never seen.
func (s *Service) price(ctx context.Context, id string) (store.Price, error) {
	var price store.Price
	if err := s.DB.Read(ctx).Where("id = ?", id).Find(&price).Error; err != nil || price.ID != "" {
		return price, err
	}
	price, err := s.fetchPrice(ctx, id)
	if err != nil {
		return price, err
	}
	return price, s.DB.Write(ctx, func(tx *store.Tx) error { return tx.Clauses(clause.OnConflict{DoNothing: true}).Create(&price).Error })
}

func (s *Service) fetchPrice(ctx context.Context, id string) (store.Price, error) {
	price, err := s.stripe.V1Prices.Retrieve(ctx, id, &stripe.PriceRetrieveParams{Expand: []*string{new("product")}})
	if err != nil {
		return store.Price{}, err
	}
	return priceRow(price), nil
}

// priceRow puts on sale only what we can deliver, as the account may sell other things too.
func priceRow(price *stripe.Price) store.Price {
	product := price.Product
	row := store.Price{
		ID: price.ID, ProductID: product.ID, Name: product.Name, Description: product.Description,
		Features: []string{}, Permissions: []plan.Permission{}, Amount: price.UnitAmount, Currency: string(price.Currency),
		VPNCode: flagged(product.Metadata, VPNCodeFlag) || flagged(price.Metadata, VPNCodeFlag),
	}
	for _, feature := range product.MarketingFeatures {
		row.Features = append(row.Features, feature.Name)
	}
	for _, permission := range plan.Permissions {
		if flagged(product.Metadata, string(permission)) {
			row.Permissions = append(row.Permissions, permission)
		}
	}
	deliverable := row.VPNCode
	if price.Recurring != nil {
		row.BilledEvery = string(price.Recurring.Interval)
		deliverable = len(row.Permissions) > 0 && price.Recurring.IntervalCount == 1 && (row.BilledEvery == monthly || row.BilledEvery == yearly)
	}
	row.ForSale = deliverable && price.Active && product.Active && price.UnitAmount > 0
	return row
}

// flagged reads metadata as it is typed into Stripe's dashboard, in any case.
func flagged(metadata map[string]string, flag string) bool {
	for key, value := range metadata {
		if strings.EqualFold(validate.Trim(key), flag) && strings.EqualFold(validate.Trim(value), "true") {
			return true
		}
	}
	return false
}
