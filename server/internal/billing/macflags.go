package billing

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"gorm.io/gorm/clause"

	"porchlight/server/internal/fault"
	"porchlight/server/internal/store"
	"porchlight/server/internal/validate"
)

const (
	defaultBrand    = "Porchlight"
	maxBrand        = 15
	maxClaimedCodes = 50
	maxClaimedCode  = 64
)

var wordCharacter = regexp.MustCompile(`\w`)

// MACEdit changes the flags that are not nil.
type MACEdit struct {
	ClaimedCodes  *[]string `json:"claimed_codes,omitempty"`
	TrialConsumed *bool     `json:"trial_consumed,omitempty"`
	ReturnCount   *int64    `json:"return_count,omitempty"`
	Brand         *string   `json:"brand,omitempty"`
}

// MACFlags returns the flags of a MAC in any usual notation. Created is 0 if none were ever set.
func (s *Service) MACFlags(ctx context.Context, mac string) (*store.MACFlags, error) {
	mac, err := validate.MAC("mac", mac)
	if err != nil {
		return nil, err
	}
	flags := blankFlags(mac)
	return flags, s.DB.Read(ctx).Find(flags).Error
}

// SetMACFlags changes a MAC's flags, and returns them all.
func (s *Service) SetMACFlags(tx *store.Tx, mac string, edit MACEdit) (*store.MACFlags, error) {
	mac, err := validate.MAC("mac", mac)
	if err != nil {
		return nil, err
	}
	return s.changeFlags(tx, mac, edit.apply)
}

func (s *Service) changeFlags(tx *store.Tx, mac string, change func(*store.MACFlags) error) (*store.MACFlags, error) {
	flags := blankFlags(mac)
	flags.Created = s.Now().Unix()
	if err := tx.Clauses(clause.OnConflict{DoNothing: true}).Create(flags).Error; err != nil {
		return nil, err
	}
	// The key is spelt out, because GORM would drop an empty one and take another router's row.
	// Routers that report no MAC share one.
	if err := tx.Locked().Where("mac = ?", mac).Take(flags).Error; err != nil {
		return nil, err
	}
	if err := change(flags); err != nil {
		return nil, err
	}
	return flags, tx.Clauses(clause.OnConflict{UpdateAll: true}).Create(flags).Error
}

func blankFlags(mac string) *store.MACFlags {
	return &store.MACFlags{MAC: mac, ClaimedCodes: []string{}, Brand: defaultBrand}
}

func (e MACEdit) apply(flags *store.MACFlags) error {
	if e.ClaimedCodes != nil {
		if len(*e.ClaimedCodes) > maxClaimedCodes {
			return fault.Field("claimed_codes", "List at most %d codes", maxClaimedCodes)
		}
		flags.ClaimedCodes = []string{}
		for _, entry := range *e.ClaimedCodes {
			entry = strings.ToLower(validate.Trim(entry))
			if !wordCharacter.MatchString(entry) || len(entry) > maxClaimedCode || strings.Contains(entry, ",") {
				return fault.Field("claimed_codes", "Each entry needs a letter or a digit, no comma, and at most %d characters", maxClaimedCode)
			}
			if !slices.Contains(flags.ClaimedCodes, entry) {
				flags.ClaimedCodes = append(flags.ClaimedCodes, entry)
			}
		}
	}
	if e.TrialConsumed != nil {
		flags.TrialConsumed = *e.TrialConsumed
	}
	if e.ReturnCount != nil {
		if flags.ReturnCount = *e.ReturnCount; flags.ReturnCount < 0 {
			return fault.Field("return_count", "The return count cannot be negative")
		}
	}
	if e.Brand != nil {
		flags.Brand = validate.Trim(*e.Brand)
		if flags.Brand == "" || utf8.RuneCountInString(flags.Brand) > maxBrand || strings.ContainsFunc(flags.Brand, unicode.IsControl) {
			return fault.Field("brand", "The brand has 1 to %d characters", maxBrand)
		}
	}
	return nil
}
