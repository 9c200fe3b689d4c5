package account

import (
	"context"
	"net/url"
	"strings"

	"porchlight/server/internal/fault"
	"porchlight/server/internal/store"
	"porchlight/server/internal/validate"
)

// RequestEmailChange mails a link to a new address. Nothing changes until it is followed.
func (s *Service) RequestEmailChange(ctx context.Context, caller Caller, email, password string) error {
	email, err := validate.Email("email", email)
	if err != nil {
		return err
	}
	if email == caller.Email {
		return fault.Field("email", "This is already your email address")
	}
	if err := s.CheckPassword(ctx, caller, "pwd", password); err != nil {
		return err
	}
	if err := s.Limits.Take(ctx, mailsFromAddress.From(caller.Address), mailsToEmail.For(email)); err != nil {
		return err
	}
	return s.DB.Write(ctx, func(tx *store.Tx) error {
		other, err := byEmail(tx.DB, email)
		if err != nil {
			return err
		}
		if other != nil {
			return fault.EmailTaken
		}
		// A link that went to a mistyped address dies with the correction.
		if err := tx.Where("account_id = ?", caller.AccountID).Delete(&store.Verification{}).Error; err != nil {
			return err
		}
		token, err := s.addVerification(tx, store.Verification{Email: email, AccountID: &caller.AccountID}, linkLife)
		if err != nil {
			return err
		}
		return s.Mail.Send(tx, confirmEmailMail(email, s.webLink(url.Values{"verify": {token}, "changeEmail": {"true"}})))
	})
}

// ConfirmEmailChange spends that link, tells the old address, and returns the new one.
func (s *Service) ConfirmEmailChange(ctx context.Context, token string) (string, error) {
	found, err := s.findLink(ctx, token, "account_id IS NOT NULL")
	if err != nil {
		return "", err
	}
	err = s.DB.Write(ctx, func(tx *store.Tx) error {
		if err := spend(tx, found); err != nil {
			return err
		}
		own, err := store.One[store.Account](tx.Locked().Where("id = ?", found.AccountID), fault.InvalidLink.For("verify"))
		if err != nil {
			return err
		}
		if err := dropLinks(tx, own); err != nil {
			return err
		}
		if err := s.Mail.Send(tx, emailChangedMail(own.Email, found.Email)); err != nil {
			return err
		}
		return tx.Model(own).Updates(store.Account{Email: found.Email, Updated: s.Now().Unix()}).Error
	})
	if store.IsDuplicate(err) {
		return "", fault.EmailTaken
	}
	return found.Email, err
}

// MaskEmail keeps enough of an address for its owner to recognise it.
func MaskEmail(email string) string {
	name, domain, _ := strings.Cut(email, "@")
	return name[:min(len(name), 1)] + "•••@" + domain
}
