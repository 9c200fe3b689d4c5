package routers

import (
	"context"
	"encoding/hex"
	"errors"
	"net"
	"net/netip"
	"time"

	"porchlight/server/internal/fault"
	"porchlight/server/internal/hub"
	"porchlight/server/internal/limit"
	"porchlight/server/internal/secret"
	"porchlight/server/internal/store"
	"porchlight/server/internal/validate"
	"porchlight/server/internal/wire"
)

const (
	tokenPurpose = "router"
	// An unclaimed router that stays away this long is forgotten. It can enrol again.
	unclaimedLife = 30 * 24 * time.Hour
	maxLabelRunes = 64
)

var wrongEnrolmentKeys = limit.Rule{Name: "enrolment", Most: 100, Window: 15 * time.Minute}

// Connected admits a router that has proved its key, and enrols it if the key is new.
func (s *Service) Connected(ctx context.Context, link hub.Link, hello *wire.Hello, address netip.Addr) (*wire.Welcome, error) {
	publicKey := hex.EncodeToString(hello.PublicKey)
	if err := s.enrolIfNew(ctx, publicKey, hello.EnrolmentKey, address); err != nil {
		return nil, err
	}
	var router *store.Router
	err := s.DB.Write(ctx, func(tx *store.Tx) (err error) {
		if router, err = store.One[store.Router](tx.Locked().Where("public_key = ?", publicKey), hub.ErrSuperseded); err != nil {
			return err
		}
		previous := hub.LinkOf(router)
		tx.AfterCommit(func() { s.Hub.HangUp(previous) })
		router.Hardware = cleanHardware(hello.Hardware)
		router.MAC, router.Address, router.Network = router.Hardware.MAC, address.String(), limit.Network(address)
		if err := s.setPresence(tx, router, link, "hardware", "mac", "address", "network"); err != nil {
			return err
		}
		return s.recordStatus(tx, router, hello.Status)
	})
	if err != nil {
		return nil, err
	}
	return &wire.Welcome{RouterID: router.ID, Token: s.Keys.Sign(tokenPurpose, router.ID), Time: s.Now().Unix()}, nil
}

func (s *Service) enrolIfNew(ctx context.Context, publicKey, enrolmentKey string, address netip.Addr) error {
	known, err := store.One[store.Router](s.DB.Read(ctx).Select("id").Where("public_key = ?", publicKey), nil)
	if err != nil || known != nil {
		return err
	}
	guesses := wrongEnrolmentKeys.From(address)
	if err := s.Limits.Take(ctx, guesses); errors.Is(err, fault.TooManyAttempts) {
		return hub.Refusal("too many wrong enrolment keys came from this address; wait 15 minutes")
	} else if err != nil {
		return err
	}
	if !secret.Equal(validate.Trim(enrolmentKey), s.EnrolmentKey) {
		return hub.Refusal("the enrolment key is not this server's")
	}
	if err := s.Limits.Refund(ctx, guesses); err != nil {
		return err
	}
	now := s.Now().Unix()
	return s.DB.Write(ctx, func(tx *store.Tx) error {
		return tx.Create(&store.Router{
			ID: store.NewID(), PublicKey: publicKey, Sync: map[wire.Section]store.Sync{},
			Created: now, Updated: now, PresenceSince: now,
		}).Error
	})
}

func cleanHardware(hardware wire.Hardware) wire.Hardware {
	mac, _ := net.ParseMAC(hardware.MAC) // A router with no usable MAC is stored with none.
	return wire.Hardware{
		MAC:   mac.String(),
		Type:  validate.Label(hardware.Type, maxLabelRunes),
		Model: validate.Label(hardware.Model, maxLabelRunes),
		Arch:  validate.Label(hardware.Arch, maxLabelRunes),
	}
}

// ByToken returns the router whose Welcome held a token.
func (s *Service) ByToken(ctx context.Context, token string) (*store.Router, error) {
	id, genuine := s.Keys.Verify(tokenPurpose, token)
	if !genuine {
		return nil, fault.InvalidAppKey
	}
	return store.One[store.Router](s.DB.Read(ctx).Where("id = ?", id), fault.InvalidAppKey)
}

// Prune forgets the unclaimed routers that have long been away.
func (s *Service) Prune(ctx context.Context) error {
	return s.DB.Exec(ctx, "DELETE FROM routers WHERE account_id IS NULL AND node_id = '' AND presence_since < ?",
		s.Now().Add(-unclaimedLife).Unix())
}
