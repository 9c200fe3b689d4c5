package billing

import (
	"context"
	"crypto/rand"
	"strings"

	"porchlight/server/internal/fault"
	"porchlight/server/internal/store"
)

// codeAlphabet leaves out 0, 1, I and O, which are mistaken for each other. Its 32 signs divide a
// byte evenly.
const codeAlphabet = "23456789ABCDEFGHJKLMNPQRSTUVWXYZ"

// CreateRedemptionCodes makes codes and returns them. They cannot be read again.
func (s *Service) CreateRedemptionCodes(tx *store.Tx, codeType string, quantity int) ([]string, error) {
	if codeType != PremiumCode {
		return nil, fault.Field("type", "The type of a redemption code is %s", PremiumCode)
	}
	if quantity < 1 || quantity > MaxCodesAtOnce {
		return nil, fault.Field("quantity", "Create 1 to %d codes at a time", MaxCodesAtOnce)
	}
	codes, rows := make([]string, quantity), make([]store.RedemptionCode, quantity)
	for i := range codes {
		codes[i] = newRedemptionCode()
		rows[i] = store.RedemptionCode{Digest: s.digest(codes[i]), Type: codeType, Created: s.Now().Unix()}
	}
	return codes, tx.CreateInBatches(rows, insertBatch).Error
}

// newRedemptionCode returns 80 random bits, as four groups of four.
func newRedemptionCode() string {
	var random [16]byte
	_, _ = rand.Read(random[:]) // It never fails.
	var code strings.Builder
	for i, b := range random {
		if i > 0 && i%4 == 0 {
			code.WriteByte('-')
		}
		code.WriteByte(codeAlphabet[int(b)%len(codeAlphabet)])
	}
	return code.String()
}

// CodeCount is one row of the code report.
type CodeCount struct {
	Type string
	// Consumed is counted within the report's dates. Remaining and Owed are as of now.
	Consumed  int64
	Remaining int64
	Owed      int64
}

// CodeReport counts the codes of each type that were consumed from start up to, but not at, end.
func (s *Service) CodeReport(ctx context.Context, start, end int64) ([]CodeCount, error) {
	if end < start {
		return nil, fault.Field("end", "The end cannot be before the start")
	}
	report := []CodeCount{{Type: VPNCode}, {Type: PremiumCode}}
	for i, table := range []string{"stock_codes", "redemption_codes"} {
		err := s.DB.Read(ctx).Table(table).Where("type = ?", report[i].Type).Select(`
			COUNT(CASE WHEN consumed > 0 AND consumed >= ? AND consumed < ? THEN 1 END),
			COUNT(CASE WHEN consumed = 0 THEN 1 END),
			(SELECT COUNT(*) FROM code_grants WHERE type = ? AND code_digest IS NULL)`, start, end, report[i].Type).
			Row().Scan(&report[i].Consumed, &report[i].Remaining, &report[i].Owed)
		if err != nil {
			return nil, err
		}
	}
	return report, nil
}
