package billing

import (
	"context"
	"slices"

	"porchlight/server/internal/fault"
	"porchlight/server/internal/store"
)

// OwnedCode is a third-party code of an account.
type OwnedCode struct {
	Type string
	// Code is empty while it is owed.
	Code    string
	Created int64
}

// Codes returns an account's third-party codes, newest first.
func (s *Service) Codes(ctx context.Context, accountID string) ([]OwnedCode, error) {
	var codes []OwnedCode
	err := s.DB.Read(ctx).Raw(`SELECT code_grants.type, COALESCE(sealed, '') AS code, code_grants.created
		FROM code_grants LEFT JOIN stock_codes ON digest = code_digest
		WHERE account_id = ? ORDER BY code_grants.created DESC, source`, accountID).Scan(&codes).Error
	for i, code := range codes {
		if code.Code == "" {
			continue
		}
		plain, err := s.Keys.Open(code.Code)
		if err != nil {
			return nil, err
		}
		codes[i].Code = string(plain)
	}
	return codes, err
}

// Rewards returns the routers of an account that can claim their code. An operator who has never
// stocked any offers none.
func (s *Service) Rewards(ctx context.Context, accountID string) ([]string, error) {
	if !s.Config.On() {
		return nil, nil
	}
	var rows []struct {
		ID           string
		ClaimedCodes []string `gorm:"serializer:json"`
	}
	err := s.DB.Read(ctx).Table("routers").Select("id, claimed_codes").Joins("LEFT JOIN mac_flags ON mac_flags.mac = routers.mac").
		Scopes(store.ManagedBy(accountID, "id")).Where("EXISTS (SELECT 1 FROM stock_codes WHERE type = ?)", VPNCode).
		Order("claimed, id").Find(&rows).Error
	var unclaimed []string
	for _, row := range rows {
		if !slices.Contains(row.ClaimedCodes, VPNCode) {
			unclaimed = append(unclaimed, row.ID)
		}
	}
	return unclaimed, err
}

// ClaimReward gives an account the one code that comes with a router's MAC.
func (s *Service) ClaimReward(ctx context.Context, accountID, routerID, codeType string) error {
	router, err := s.Routers.Managed(ctx, accountID, routerID)
	if err != nil {
		return err
	}
	offered, err := s.Rewards(ctx, accountID)
	if err != nil {
		return err
	}
	if codeType != VPNCode || !slices.Contains(offered, routerID) {
		return fault.NothingToClaim
	}
	return s.DB.Write(ctx, func(tx *store.Tx) error {
		_, err := s.changeFlags(tx, router.MAC, func(flags *store.MACFlags) error {
			if slices.Contains(flags.ClaimedCodes, VPNCode) {
				return fault.NothingToClaim
			}
			flags.ClaimedCodes = append(flags.ClaimedCodes, VPNCode)
			return nil
		})
		if err != nil {
			return err
		}
		// The flag is what makes it once, so that an admin who clears it lets the owner claim again.
		return s.grantCode(tx, accountID, "reward:"+store.NewID())
	})
}
