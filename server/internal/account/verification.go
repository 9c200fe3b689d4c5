package account

import (
	"context"
	"crypto/rand"
	"fmt"
	"math/big"
	"net/netip"
	"net/url"
	"time"

	"porchlight/server/internal/fault"
	"porchlight/server/internal/limit"
	"porchlight/server/internal/secret"
	"porchlight/server/internal/store"
	"porchlight/server/internal/validate"
)

const (
	linkLife     = time.Hour
	codeLife     = 15 * time.Minute
	codeDigits   = 8
	triesPerCode = 5
	appLinkBase  = "porchlight://passwordReset"
)

var (
	mailsFromAddress       = limit.Rule{Name: "mail-address", Most: 30, Window: 15 * time.Minute}
	mailsToEmail           = limit.Rule{Name: "mail-email", Most: 5, Window: 15 * time.Minute}
	codeGuessesFromAddress = limit.Rule{Name: "code-address", Most: 30, Window: 15 * time.Minute}
	codeGuessesAtEmail     = limit.Rule{Name: "code-email", Most: 25, Window: 15 * time.Minute}
)

// RequestSignIn mails a way into the account of an address, which is made if there is none. With a
// callback the mail has a link to the web's password page, and with none a code and a link into the
// app. It answers alike for every address.
func (s *Service) RequestSignIn(ctx context.Context, from netip.Addr, email, callback string) error {
	email, err := validate.Email("email", email)
	if err != nil {
		return err
	}
	if err := s.Limits.Take(ctx, mailsFromAddress.From(from), mailsToEmail.For(email)); err != nil {
		return err
	}
	return s.DB.Write(ctx, func(tx *store.Tx) error {
		existing, err := byEmail(tx.DB, email)
		switch {
		case err != nil:
			return err
		case existing != nil && existing.Admin:
			return s.Mail.Send(tx, adminResetMail(email))
		case callback == "":
			return s.mailCode(tx, email)
		}
		token, err := s.addVerification(tx, store.Verification{Email: email}, linkLife)
		if err != nil {
			return err
		}
		query := url.Values{"verify": {token}}
		if asked, err := url.Parse(callback); err == nil && asked.Query().Get("newCustomer") == "true" {
			query.Set("newCustomer", "true")
		}
		return s.Mail.Send(tx, passwordLinkMail(email, s.webLink(query), existing != nil))
	})
}

func (s *Service) mailCode(tx *store.Tx, email string) error {
	number, err := rand.Int(rand.Reader, big.NewInt(1e8))
	if err != nil {
		return err
	}
	code := fmt.Sprintf("%0*d", codeDigits, number)
	// Only the newest code counts, or asking again would multiply a guesser's chances.
	if err := tx.Where("email = ? AND code_hash <> ''", email).Delete(&store.Verification{}).Error; err != nil {
		return err
	}
	token, err := s.addVerification(tx, store.Verification{Email: email, CodeHash: s.digest(code)}, codeLife)
	if err != nil {
		return err
	}
	return s.Mail.Send(tx, codeMail(email, code, appLinkBase+"?verify="+token))
}

// Proof is what someone brings back from a mail: a link's token, or a code with its Email.
type Proof struct {
	Verify string
	Email  string
}

// CheckProof tells whether a link or a code is good, without spending it.
func (s *Service) CheckProof(ctx context.Context, from netip.Addr, proof Proof) error {
	_, err := s.findProof(ctx, from, proof)
	return err
}

// Confirm spends a link or a code and signs in, making the account if it is new. A password, which
// only the app's mail can do without, replaces the old one.
func (s *Service) Confirm(ctx context.Context, from netip.Addr, proof Proof, password string) (*SignIn, error) {
	found, err := s.findProof(ctx, from, proof)
	if err != nil {
		return nil, err
	}
	var hash string
	if password != "" || found.CodeHash == "" {
		if hash, err = newPasswordHash(ctx, "pwd", password); err != nil {
			return nil, err
		}
	}
	var signIn *SignIn
	err = s.DB.Write(ctx, func(tx *store.Tx) error {
		if err := spend(tx, found); err != nil {
			return err
		}
		own, err := s.ownerOf(tx, found.Email)
		if err == nil && hash != "" {
			err = s.storePassword(tx, own, hash, "")
		}
		if err == nil {
			signIn, err = s.StartSession(tx, own, "")
		}
		return err
	})
	return signIn, err
}

func (s *Service) ownerOf(tx *store.Tx, email string) (*store.Account, error) {
	own, err := byEmail(tx.Locked(), email)
	switch {
	case err != nil:
		return nil, err
	case own == nil:
		own = s.newAccount(email)
		return own, tx.Create(own).Error
	case own.Admin:
		return nil, fault.InvalidLink.For("verify")
	}
	return own, nil
}

func (s *Service) findProof(ctx context.Context, from netip.Addr, proof Proof) (*store.Verification, error) {
	if code := validate.Code(proof.Verify); proof.Email != "" && len(code) < 2*codeDigits {
		return s.findCode(ctx, from, proof.Email, code)
	}
	return s.findLink(ctx, proof.Verify, "account_id IS NULL")
}

// A link's token is too long to guess, so it needs no limit.
func (s *Service) findLink(ctx context.Context, token, purpose string) (*store.Verification, error) {
	query := s.DB.Read(ctx).Where("link_hash = ? AND expires > ?", s.digest(validate.Code(token)), s.Now().Unix())
	return store.One[store.Verification](query.Where(purpose), fault.InvalidLink.For("verify"))
}

func (s *Service) findCode(ctx context.Context, from netip.Addr, email, code string) (*store.Verification, error) {
	email, err := validate.Email("email", email)
	if err != nil {
		return nil, err
	}
	counters := []limit.Counter{codeGuessesFromAddress.From(from), codeGuessesAtEmail.For(email)}
	if err := s.Limits.Take(ctx, counters...); err != nil {
		return nil, err
	}
	wrong := fault.InvalidCode.For("verify")
	var found *store.Verification
	var right bool
	err = s.DB.Write(ctx, func(tx *store.Tx) error {
		found, err = store.One[store.Verification](
			tx.Locked().Where("email = ? AND code_hash <> '' AND expires > ?", email, s.Now().Unix()), wrong)
		if err != nil {
			return err
		}
		if found.Tries >= triesPerCode {
			return fault.CodeUsedUp
		}
		if right = secret.Equal(found.CodeHash, s.digest(code)); right {
			return nil
		}
		return tx.Model(found).Update("tries", found.Tries+1).Error
	})
	if err != nil {
		return nil, err
	}
	if !right {
		return nil, wrong
	}
	return found, s.Limits.Refund(ctx, counters...)
}

func (s *Service) addVerification(tx *store.Tx, row store.Verification, life time.Duration) (token string, err error) {
	token = rand.Text()
	row.LinkHash, row.Expires = s.digest(token), s.Now().Add(life).Unix()
	return token, tx.Create(&row).Error
}

// The delete decides between requests that bring the same proof at once.
func spend(tx *store.Tx, row *store.Verification) error {
	result := tx.Delete(row)
	if result.Error == nil && result.RowsAffected == 0 {
		return fault.InvalidLink.For("verify")
	}
	return result.Error
}

func dropLinks(tx *store.Tx, of *store.Account) error {
	return tx.Where("(email = ? AND account_id IS NULL) OR account_id = ?", of.Email, of.ID).
		Delete(&store.Verification{}).Error
}

// Keyed, so that a copy of the database does not give up an eight-digit code.
func (s *Service) digest(proof string) string { return s.Keys.Token("verification", proof) }

func (s *Service) webLink(query url.Values) string {
	return s.PublicURL + "/passwordReset?" + query.Encode()
}
