package admin

import (
	"context"
	"errors"
	"time"

	"porchlight/server/internal/jobs"
	"porchlight/server/internal/notify"
	"porchlight/server/internal/store"
	"porchlight/server/internal/validate"
)

const (
	// mailingTurn is short, so that a server that is stopping never waits long for a mailing.
	mailingTurn = 3 * time.Second
	// With the queue's longest wait between them, an address is tried for a day.
	maxDeliveryAttempts = 300
)

// A mailing has one job, and its place is kept in the recipients that remain. So it resumes after a
// restart, and at worst repeats the one mail that was leaving during a crash.
type mailingJob struct {
	MailingID string `json:"mailing"`
}

func (mailingJob) Kind() string { return "mailing" }

// The columns of a mailing that count its finished recipients.
const (
	countSent    = "sent"
	countFailed  = "failed"
	countSkipped = "skipped"
)

func (s *Service) continueMailing(ctx context.Context, job mailingJob) error {
	mailing, err := store.One[store.Mailing](s.DB.Read(ctx).Where("id = ?", job.MailingID), nil)
	if mailing == nil {
		return err
	}
	for began, progressed := time.Now(), false; time.Since(began) < mailingTurn; progressed = true {
		// An address that was put off goes to the back, and holds up no other.
		next, err := store.One[store.MailingRecipient](s.DB.Read(ctx).Where("mailing_id = ?", mailing.ID).Order("attempts, email"), nil)
		if next == nil {
			return err
		}
		if err := s.deliver(ctx, mailing, next); err != nil {
			if progressed {
				break
			}
			return err
		}
	}
	return jobs.Again()
}

// deliver returns an error when the recipient remains to be tried again.
func (s *Service) deliver(ctx context.Context, mailing *store.Mailing, to *store.MailingRecipient) error {
	wanted, err := s.wantsMail(ctx, to.Email, mailing.Newsletter)
	if err != nil {
		return err
	}
	if !wanted {
		return s.finishRecipient(ctx, to, countSkipped)
	}
	refusal := s.Mail.SendNow(ctx, s.compose(mailing.Template, to.Email))
	if refusal == nil {
		return s.finishRecipient(ctx, to, countSent)
	}
	err = s.DB.Exec(ctx, "UPDATE mailings SET last_error = ? WHERE id = ?", validate.Label(refusal.Error(), maxDetailRunes), mailing.ID)
	if notify.IsUndeliverable(refusal) || to.Attempts >= maxDeliveryAttempts {
		return errors.Join(err, s.finishRecipient(ctx, to, countFailed))
	}
	return errors.Join(refusal, err, s.DB.Exec(ctx,
		"UPDATE mailing_recipients SET attempts = attempts + 1 WHERE mailing_id = ? AND email = ?", to.MailingID, to.Email))
}

func (s *Service) finishRecipient(ctx context.Context, to *store.MailingRecipient, counter string) error {
	// A mail that has left must be noted even while the server stops.
	return s.DB.Write(context.WithoutCancel(ctx), func(tx *store.Tx) error {
		deleted := tx.Delete(to)
		if deleted.Error != nil {
			return deleted.Error
		}
		// With nothing deleted, the mailing was stopped meanwhile, and counted this address as skipped.
		alreadySkipped := 1 - deleted.RowsAffected
		if err := tx.Exec("UPDATE mailings SET skipped = skipped - ? WHERE id = ?", alreadySkipped, to.MailingID).Error; err != nil {
			return err
		}
		return tx.Exec("UPDATE mailings SET "+counter+" = "+counter+" + 1 WHERE id = ?", to.MailingID).Error
	})
}
