package routers

import (
	"context"
	"crypto/rand"
	"errors"
	"math/big"
	"net/netip"
	"strconv"
	"time"

	"porchlight/server/internal/fault"
	"porchlight/server/internal/limit"
	"porchlight/server/internal/store"
	"porchlight/server/internal/validate"
	"porchlight/server/internal/wire"
)

const (
	codeDraws = 50
	// An address with more routers than this is a carrier's, not a home's.
	maxNearby = 20
)

// There are only 55,536 codes, so wrong guesses are limited overall too.
var (
	guessesByAccount   = limit.Rule{Name: "activation-account", Most: 10, Window: 15 * time.Minute}
	guessesFromAddress = limit.Rule{Name: "activation-address", Most: 20, Window: 15 * time.Minute}
	guessesOverall     = limit.Rule{Name: "activation", Most: 200, Window: 15 * time.Minute}.For("all")
)

// liveCode keeps an unclaimed router's code live for some seconds more, drawing one if need be.
func (s *Service) liveCode(tx *store.Tx, router *store.Router, seconds int64) (wire.Activation, error) {
	if router.AccountID != nil {
		return wire.Activation{}, nil
	}
	now := s.Now().Unix()
	if router.ActivationCode == nil || router.CodeExpires <= now {
		code, err := drawCode(tx, now)
		if err != nil || code == "" {
			return wire.Activation{}, err
		}
		router.ActivationCode = &code
	}
	router.CodeExpires = max(router.CodeExpires, now+min(seconds, int64(wire.CodeLife.Seconds())))
	err := tx.Select("activation_code", "code_expires").Updates(router).Error
	return wire.Activation{Code: *router.ActivationCode, Seconds: router.CodeExpires - now}, err
}

// drawCode returns nothing when nearly every code is live. The router can ask again later.
func drawCode(tx *store.Tx, now int64) (string, error) {
	for range codeDraws {
		number, err := rand.Int(rand.Reader, big.NewInt(validate.MaxActivationCode-validate.MinActivationCode+1))
		if err != nil {
			return "", err
		}
		code := strconv.FormatInt(validate.MinActivationCode+number.Int64(), 10)
		holder, err := store.One[store.Router](tx.Select("id", "code_expires").Where("activation_code = ?", code), nil)
		switch {
		case err != nil || holder == nil:
			return code, err
		case holder.CodeExpires <= now:
			return code, tx.Model(holder).Update("activation_code", nil).Error
		}
	}
	return "", nil
}

// Find returns the unclaimed router that shows a code, or nil, and lets the account claim it.
func (s *Service) Find(ctx context.Context, accountID string, from netip.Addr, code string) (*store.Router, error) {
	code, err := validate.ActivationCode("code", code)
	if err != nil {
		return nil, err
	}
	counters := []limit.Counter{guessesByAccount.For(accountID), guessesFromAddress.From(from)}
	if err := s.Limits.Take(ctx, counters...); err != nil {
		return nil, err
	}
	overall := s.Limits.Take(ctx, guessesOverall)
	if overall == nil {
		counters = append(counters, guessesOverall)
	} else if !errors.Is(overall, fault.TooManyAttempts) {
		return nil, overall
	}
	var router *store.Router
	err = s.DB.Write(ctx, func(tx *store.Tx) (err error) {
		query := tx.Locked().Where("activation_code = ? AND code_expires > ? AND account_id IS NULL", code, s.Now().Unix())
		// While someone guesses widely, owners at home can still activate.
		if overall != nil {
			query = query.Where("network = ?", limit.Network(from))
		}
		if router, err = store.One[store.Router](query, overall); router == nil {
			return err
		}
		return tx.Model(router).Updates(store.Router{FoundBy: accountID, FoundAt: s.Now().Unix()}).Error
	})
	if err != nil || router == nil {
		return nil, err
	}
	return router, s.Limits.Refund(ctx, counters...)
}

// Neighbour is a router that shares a caller's public address.
type Neighbour struct {
	store.Router
	// OwnerEmail is empty for an unclaimed router.
	OwnerEmail string
}

// Nearby returns the routers that share a public address, those online first.
func (s *Service) Nearby(ctx context.Context, from netip.Addr) ([]Neighbour, error) {
	var found []Neighbour
	err := s.DB.Read(ctx).Model(&store.Router{}).Select("routers.*, COALESCE(email, '') AS owner_email").
		Joins("LEFT JOIN accounts ON accounts.id = account_id").Where("network = ?", limit.Network(from)).
		Order("node_id = '', presence_since DESC").Limit(maxNearby).Find(&found).Error
	return found, err
}
