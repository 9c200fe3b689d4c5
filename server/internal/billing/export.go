package billing

import (
	"context"
	"errors"
)

// Export returns billing's part of an owner's download of their data. It leaves out the codes
// themselves, which are as good as money.
func (s *Service) Export(ctx context.Context, accountID string) (any, error) {
	type record = map[string]any
	newsletter, newsletterErr := s.ReadsNewsletter(ctx, accountID)
	held, heldErr := s.Subscriptions(ctx, accountID)
	statement, statementErr := s.Statement(ctx, accountID)
	owned, ownedErr := s.Codes(ctx, accountID)
	subscriptions, invoices, codes := []record{}, []record{}, []record{}
	for _, one := range held {
		subscriptions = append(subscriptions, record{
			"router_id": one.RouterID, "plan": one.Price.Name, "interval": one.Price.BilledEvery, "status": one.Status,
			"period_end": one.PeriodEnd, "card_brand": one.CardBrand, "card_last4": one.CardDigits,
		})
	}
	for _, one := range statement.Invoices {
		invoices = append(invoices, record{"created": one.Created, "status": one.Status, "total": one.Total, "currency": one.Currency})
	}
	for _, one := range owned {
		codes = append(codes, record{"type": one.Type, "created": one.Created})
	}
	return record{"newsletter": newsletter, "subscriptions": subscriptions, "invoices": invoices, "codes": codes},
		errors.Join(newsletterErr, heldErr, statementErr, ownedErr)
}
