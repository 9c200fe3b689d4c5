package admin

import (
	"context"
	"encoding/base64"
	"slices"

	"porchlight/server/internal/fault"
	"porchlight/server/internal/notify"
	"porchlight/server/internal/store"
)

// UnsubscribePath is the call that mail programs post to. Mail that was sent names it for good.
const UnsubscribePath = "/v1/mail/unsubscribe"

const (
	unsubscribePage    = "/unsubscribe"
	unsubscribePurpose = "unsubscribe"
	addressesPerQuery  = 500
)

// The token never expires: an old mail's link must still work.
func (s *Service) unsubscribeLinks(email string) notify.Unsubscribe {
	query := "?token=" + s.Keys.Sign(unsubscribePurpose, base64.RawURLEncoding.EncodeToString([]byte(email)))
	return notify.Unsubscribe{Page: s.PublicURL + unsubscribePage + query, OneClick: s.PublicURL + UnsubscribePath + query}
}

// Unsubscribe stops the newsletter and all other bulk mail to the address that a token was made for.
func (s *Service) Unsubscribe(ctx context.Context, token string) error {
	encoded, signed := s.Keys.Verify(unsubscribePurpose, token)
	email, err := base64.RawURLEncoding.DecodeString(encoded)
	if !signed || err != nil {
		return fault.BadUnsubscribeLink
	}
	return s.DB.Write(ctx, func(tx *store.Tx) error {
		err := tx.Exec("INSERT INTO mail_opt_outs (email, created) VALUES (?, ?) ON CONFLICT DO NOTHING", string(email), s.Now().Unix()).Error
		if err != nil {
			return err
		}
		return tx.Exec("DELETE FROM newsletter_readers WHERE account_id IN (SELECT id FROM accounts WHERE email = ?)", string(email)).Error
	})
}

// optedOut returns those of the addresses that have unsubscribed. Taking the newsletter again undoes that.
func (s *Service) optedOut(ctx context.Context, emails []string) (map[string]bool, error) {
	optedOut := map[string]bool{}
	for batch := range slices.Chunk(emails, addressesPerQuery) {
		var found []string
		err := s.DB.Read(ctx).Table("mail_opt_outs").Where("email IN ? AND NOT EXISTS (?)", batch,
			s.subscribers(ctx).Select("1").Where("accounts.email = mail_opt_outs.email")).Pluck("email", &found).Error
		if err != nil {
			return nil, err
		}
		for _, email := range found {
			optedOut[email] = true
		}
	}
	return optedOut, nil
}

// wantsMail is asked just before each mail, since a long mailing outlasts a change of mind.
func (s *Service) wantsMail(ctx context.Context, email string, newsletter bool) (bool, error) {
	if newsletter {
		var count int64
		err := s.subscribers(ctx).Where("email = ?", email).Count(&count).Error
		return count > 0, err
	}
	optedOut, err := s.optedOut(ctx, []string{email})
	return !optedOut[email], err
}
