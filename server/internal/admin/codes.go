package admin

import (
	"context"
	"encoding/json"
	"time"

	"porchlight/server/internal/billing"
	"porchlight/server/internal/fault"
	"porchlight/server/internal/store"
	"porchlight/server/internal/validate"
)

// AddStock adds the good codes of a pasted list to the stock of a third party's codes.
func (s *Service) AddStock(ctx context.Context, act *Act, codeType string, lines []string) (Intake, error) {
	codes, intake, err := codeList.read(lines)
	if err != nil {
		return intake, err
	}
	var restock billing.Restock
	err = s.DB.Write(ctx, func(tx *store.Tx) (err error) {
		restock, err = s.Billing.AddStock(tx, codeType, codes)
		return err
	})
	if err != nil {
		return intake, err
	}
	intake.Added = restock.Added
	for _, code := range restock.Known {
		intake.leaveOut(&intake.Skipped, code, "Was added before")
	}
	act.Note("%s: %d added, %d skipped, %d invalid, %d sent to owners who were owed one",
		codeType, intake.Added, intake.Skipped, intake.Invalid, restock.Delivered)
	return intake, nil
}

// CreateCodes makes redemption codes, which cannot be read again.
func (s *Service) CreateCodes(ctx context.Context, act *Act, codeType string, quantity int) (codes []string, err error) {
	act.Note("%d of %s", quantity, codeType)
	err = s.DB.Write(ctx, func(tx *store.Tx) (err error) {
		codes, err = s.Billing.CreateRedemptionCodes(tx, codeType, quantity)
		return err
	})
	return codes, err
}

// CodeReport counts the codes that were consumed from one UTC date up to, but not on, another.
func (s *Service) CodeReport(ctx context.Context, act *Act, start, end string) ([]billing.CodeCount, error) {
	act.Note("%s to %s", start, end)
	from, err := parseDate("start", start)
	if err != nil {
		return nil, err
	}
	to, err := parseDate("end", end)
	if err != nil {
		return nil, err
	}
	return s.Billing.CodeReport(ctx, from, to)
}

func parseDate(field, text string) (int64, error) {
	day, err := time.Parse(time.DateOnly, validate.Trim(text))
	if err != nil {
		return 0, fault.Field(field, "Enter a date such as 2025-01-31")
	}
	return day.Unix(), nil
}

// MACFlags returns the flags of a piece of hardware, after any edit.
func (s *Service) MACFlags(ctx context.Context, act *Act, mac string, edit billing.MACEdit) (flags *store.MACFlags, err error) {
	if flags, err = s.Billing.MACFlags(ctx, mac); err != nil {
		return nil, err
	}
	act.Note("%s", flags.MAC)
	if edit == (billing.MACEdit{}) {
		act.Note("read only")
		return flags, nil
	}
	changes, _ := json.Marshal(edit) // It came from JSON.
	act.Note("%s", changes)
	err = s.DB.Write(ctx, func(tx *store.Tx) (err error) {
		flags, err = s.Billing.SetMACFlags(tx, mac, edit)
		return err
	})
	return flags, err
}
