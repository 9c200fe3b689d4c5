package billing

import (
	"context"

	"gorm.io/gorm/clause"

	"porchlight/server/internal/fault"
	"porchlight/server/internal/store"
	"porchlight/server/internal/validate"
)

// The types of code.
const (
	// VPNCode is a year of a third party's VPN. The operator buys them in, and owners get them.
	VPNCode = "vpn-1-year"
	// PremiumCode is a year of the fullest plan. The operator makes them, and owners redeem them.
	PremiumCode = "premium-1-year"
)

// MaxCodesAtOnce limits one addition of either type.
const MaxCodesAtOnce = 10_000

const insertBatch = 1000

// Restock is what came of adding codes.
type Restock struct {
	Added int
	// Known had been added before.
	Known []string
	// Delivered went at once to owners who were owed one.
	Delivered int
}

// AddStock adds third-party codes, and mails those that are owed.
func (s *Service) AddStock(tx *store.Tx, codeType string, codes []string) (restock Restock, err error) {
	if codeType != VPNCode {
		return Restock{}, fault.Field("type", "The type of a third-party code is %s", VPNCode)
	}
	if len(codes) > MaxCodesAtOnce {
		return Restock{}, fault.Field("codes", "Add at most %d codes at a time", MaxCodesAtOnce)
	}
	if err := lockStock(tx, codeType); err != nil {
		return Restock{}, err
	}
	for _, code := range codes {
		inserted := tx.Clauses(clause.OnConflict{DoNothing: true}).
			Create(&store.StockCode{Digest: s.digest(code), Type: codeType, Sealed: s.Keys.Seal([]byte(code)), Created: s.Now().Unix()})
		if inserted.Error != nil {
			return Restock{}, inserted.Error
		}
		if inserted.RowsAffected == 0 {
			restock.Known = append(restock.Known, code)
		}
	}
	restock.Added = len(codes) - len(restock.Known)
	restock.Delivered, err = s.deliverOwed(tx, codeType)
	return restock, err
}

func (s *Service) digest(code string) string { return s.Keys.Token("code", validate.Code(code)) }

func lockStock(tx *store.Tx, codeType string) error {
	var locked []string
	return tx.Locked().Table("stocks").Where("type = ?", codeType).Pluck("type", &locked).Error
}

// grantCode gives an account one code for a source, however often it is called. With no stock, the
// code is owed.
func (s *Service) grantCode(tx *store.Tx, accountID, source string) error {
	if err := lockStock(tx, VPNCode); err != nil {
		return err
	}
	grant := store.CodeGrant{Source: source, AccountID: accountID, Type: VPNCode, Created: s.Now().Unix()}
	if err := tx.Clauses(clause.OnConflict{DoNothing: true}).Create(&grant).Error; err != nil {
		return err
	}
	_, err := s.deliverOwed(tx, VPNCode)
	return err
}

// deliverOwed serves the longest wait first, from a stock that is locked.
func (s *Service) deliverOwed(tx *store.Tx, codeType string) (int, error) {
	var owed []OwedCode
	if err := tx.Raw(owedQuery+" AND type = ? ORDER BY code_grants.created, source", codeType).Scan(&owed).Error; err != nil || len(owed) == 0 {
		return 0, err
	}
	var codes []store.StockCode
	if err := tx.Where("type = ? AND consumed = 0", codeType).Order("created").Limit(len(owed)).Find(&codes).Error; err != nil {
		return 0, err
	}
	for i, code := range codes {
		if err := s.deliver(tx, owed[i], code); err != nil {
			return 0, err
		}
	}
	return len(codes), nil
}

func (s *Service) deliver(tx *store.Tx, owed OwedCode, code store.StockCode) error {
	plain, err := s.Keys.Open(code.Sealed)
	if err != nil {
		return err
	}
	if err := tx.Model(&code).Update("consumed", s.Now().Unix()).Error; err != nil {
		return err
	}
	if err := tx.Model(&store.CodeGrant{Source: owed.Source}).Update("code_digest", code.Digest).Error; err != nil {
		return err
	}
	return s.Mail.Send(tx, s.codeMail(owed.Email, string(plain)))
}

// OwedCode is a code that was paid for or claimed while there was no stock.
type OwedCode struct {
	Source    string
	AccountID string
	Email     string
	Type      string
	Created   int64
}

const owedQuery = `SELECT source, account_id, email, type, code_grants.created
	FROM code_grants JOIN accounts ON accounts.id = account_id WHERE code_digest IS NULL`

// OwedCodes returns the codes that wait for stock, oldest first.
func (s *Service) OwedCodes(ctx context.Context) ([]OwedCode, error) {
	var owed []OwedCode
	err := s.DB.Read(ctx).Raw(owedQuery + " ORDER BY code_grants.created, source").Scan(&owed).Error
	return owed, err
}
