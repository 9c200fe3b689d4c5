package billing

import (
	"context"
	"regexp"
	"strings"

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

var (
	stockCodePattern = regexp.MustCompile(`^[^\p{C}\p{Z},;"\x{FFFD}]{4,128}$`)
	headerPattern    = regexp.MustCompile(`(?i)^([a-z]+[ _-])*(codes?|keys?|vouchers?|coupons?|licen[cs]es?)$`)
)

// Restock is what came of adding codes.
type Restock struct {
	Added int
	// Duplicates were in the list twice, or had been added before.
	Duplicates int
	// Delivered went at once to owners who were owed one.
	Delivered int
}

// AddStock adds third-party codes, one a line, and mails those that are owed.
func (s *Service) AddStock(tx *store.Tx, codeType string, lines []string) (Restock, error) {
	if codeType != VPNCode {
		return Restock{}, fault.Field("type", "The type of a third-party code is %s", VPNCode)
	}
	codes, err := parseStock(lines)
	if err != nil {
		return Restock{}, err
	}
	rows := make([]store.StockCode, len(codes))
	for i, code := range codes {
		rows[i] = store.StockCode{Digest: s.digest(code), Type: codeType, Sealed: s.Keys.Seal([]byte(code)), Created: s.Now().Unix()}
	}
	if err := lockStock(tx, codeType); err != nil {
		return Restock{}, err
	}
	inserted := tx.Clauses(clause.OnConflict{DoNothing: true}).CreateInBatches(rows, insertBatch)
	if inserted.Error != nil {
		return Restock{}, inserted.Error
	}
	delivered, err := s.deliverOwed(tx, codeType)
	return Restock{Added: int(inserted.RowsAffected), Duplicates: len(rows) - int(inserted.RowsAffected), Delivered: delivered}, err
}

// parseStock reads a list as it is pasted, or saved from one column of a spreadsheet. The codes
// keep their case and dashes, which may matter to the third party.
func parseStock(lines []string) ([]string, error) {
	var codes []string
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.Join(lines, "\n"))
	for i, line := range strings.Split(text, "\n") {
		code := validate.Trim(strings.Trim(strings.TrimRight(validate.Trim(line), ",; \t"), `"`))
		switch {
		case code == "" || len(codes) == 0 && headerPattern.MatchString(code):
		case !stockCodePattern.MatchString(code):
			return nil, fault.Field("codes", "Line %d is not one code of 4 to 128 characters, with no space or comma. Nothing was added.", i+1)
		case len(codes) == MaxCodesAtOnce:
			return nil, fault.Field("codes", "Add at most %d codes at a time", MaxCodesAtOnce)
		default:
			codes = append(codes, code)
		}
	}
	if len(codes) == 0 {
		return nil, fault.Field("codes", "Enter at least one code")
	}
	return codes, nil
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
