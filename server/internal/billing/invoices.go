package billing

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/stripe/stripe-go/v85"
	"gorm.io/gorm/clause"

	"porchlight/server/internal/fault"
	"porchlight/server/internal/store"
)

const (
	// InvoicePath is where a link to an invoice leads. Stripe's own links expire, so each is fetched when it is followed.
	InvoicePath     = "/v1/subscription/invoice-pdf"
	invoiceLinkLife = day
)

// Statement is an account's invoices, newest first, and its balance, which is negative for credit.
type Statement struct {
	Invoices []store.Invoice
	Balance  int64
	Currency string
}

// Statement returns what an account has been billed.
func (s *Service) Statement(ctx context.Context, accountID string) (Statement, error) {
	var customer store.Customer
	if err := s.DB.Read(ctx).Where("account_id = ?", accountID).Find(&customer).Error; err != nil {
		return Statement{}, err
	}
	statement := Statement{Balance: customer.Balance, Currency: customer.Currency}
	err := s.DB.Read(ctx).Where("account_id = ?", accountID).Order("created DESC, id DESC").Find(&statement.Invoices).Error
	return statement, err
}

// InvoiceLink returns a link that a browser can follow with no session, for a day.
func (s *Service) InvoiceLink(invoice store.Invoice) string {
	return s.PublicURL + InvoicePath + "?token=" + s.Keys.Sign("invoice", fmt.Sprintf("%d.%s", s.Now().Add(invoiceLinkLife).Unix(), invoice.ID))
}

// InvoicePDF returns Stripe's address for the invoice of a link's token.
func (s *Service) InvoicePDF(ctx context.Context, token string) (string, error) {
	subject, signed := s.Keys.Verify("invoice", token)
	expiry, id, _ := strings.Cut(subject, ".")
	if expires, _ := strconv.ParseInt(expiry, 10, 64); !signed || expires < s.Now().Unix() || !s.Config.On() {
		return "", fault.NoSuchInvoice
	}
	known, err := store.One[store.Invoice](s.DB.Read(ctx).Where("id = ?", id), fault.NoSuchInvoice)
	if err == nil {
		err = s.Limits.Take(ctx, requestLimit.For(known.AccountID))
	}
	if err != nil {
		return "", err
	}
	invoice, err := s.stripe.V1Invoices.Retrieve(ctx, id, nil)
	if err != nil {
		return "", s.explain(ctx, err)
	}
	return invoice.InvoicePDF, nil
}

type invoiceChange struct {
	row store.Invoice
	// earned names each code that its payment has earned.
	earned []string
}

func (v *visit) changedInvoices(ctx context.Context) ([]invoiceChange, error) {
	statement, err := v.Statement(ctx, v.account.ID)
	if err != nil {
		return nil, err
	}
	known := map[string]string{}
	for _, invoice := range statement.Invoices {
		known[invoice.ID] = invoice.Status
	}
	var changes []invoiceChange
	for _, invoice := range v.invoices {
		status, seen := known[invoice.ID]
		if status == string(invoice.Status) || !seen && !isBill(invoice) {
			continue
		}
		change := invoiceChange{row: store.Invoice{
			ID: invoice.ID, AccountID: v.account.ID, Status: string(invoice.Status),
			Total: invoice.Total, Currency: string(invoice.Currency), Created: invoice.Created,
		}}
		if invoice.Status == stripe.InvoiceStatusPaid {
			if change.earned, err = v.codesEarned(ctx, invoice); err != nil {
				return nil, err
			}
		}
		changes = append(changes, change)
	}
	return changes, nil
}

// isBill is false for the invoice behind a payment form that the owner may simply have closed.
func isBill(invoice *stripe.Invoice) bool {
	offer := invoice.Metadata[orderKey] != "" || invoice.BillingReason == stripe.InvoiceBillingReasonSubscriptionCreate ||
		invoice.BillingReason == stripe.InvoiceBillingReasonSubscriptionUpdate
	return invoice.Status == stripe.InvoiceStatusPaid || !offer && invoice.Status != stripe.InvoiceStatusDraft
}

// codesEarned leaves out trials, whose lines are for nothing, and parts of a period.
func (v *visit) codesEarned(ctx context.Context, invoice *stripe.Invoice) (earned []string, err error) {
	for _, line := range invoice.Lines.Data {
		prorated := line.Parent != nil && line.Parent.SubscriptionItemDetails != nil && line.Parent.SubscriptionItemDetails.Proration
		if line.Amount <= 0 || prorated || line.Pricing == nil || line.Pricing.PriceDetails == nil {
			continue
		}
		price, err := v.price(ctx, line.Pricing.PriceDetails.Price.ID)
		if err != nil {
			return nil, err
		}
		if price.VPNCode {
			earned = append(earned, invoice.ID+":"+line.ID)
		}
	}
	return earned, nil
}

func (v *visit) saveInvoices(tx *store.Tx, changes []invoiceChange) error {
	for _, change := range changes {
		if err := tx.Clauses(clause.OnConflict{UpdateAll: true}).Create(&change.row).Error; err != nil {
			return err
		}
		for _, source := range change.earned {
			if err := v.grantCode(tx, v.account.ID, source); err != nil {
				return err
			}
		}
	}
	return nil
}
