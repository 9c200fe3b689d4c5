package admin

import (
	"context"

	"gorm.io/gorm"

	"porchlight/server/internal/fault"
	"porchlight/server/internal/store"
)

const mailingsShown = 20

// StartMailing sends a template to a pasted list or, with no lines at all, to the newsletter.
func (s *Service) StartMailing(ctx context.Context, act *Act, templateName string, lines []string) (Intake, error) {
	template, err := s.template(ctx, act, templateName)
	if err != nil {
		return Intake{}, err
	}
	mailing := store.Mailing{ID: store.NewID(), Template: *template, Newsletter: len(lines) == 0, Created: s.Now().Unix()}
	emails, intake, err := s.audience(ctx, lines)
	if err != nil || len(emails) == 0 {
		return intake, err
	}
	intake.Added, mailing.Total = len(emails), int64(len(emails))
	act.Note("to %d addresses (newsletter: %t)", intake.Added, mailing.Newsletter)

	recipients := make([]store.MailingRecipient, len(emails))
	for i, email := range emails {
		recipients[i] = store.MailingRecipient{MailingID: mailing.ID, Email: email}
	}
	return intake, s.DB.Write(ctx, func(tx *store.Tx) error {
		if err := tx.Create(&mailing).Error; err != nil {
			return err
		}
		if err := tx.Create(recipients).Error; err != nil {
			return err
		}
		return s.Queue.Add(tx, mailingJob{MailingID: mailing.ID})
	})
}

func (s *Service) audience(ctx context.Context, lines []string) (emails []string, intake Intake, err error) {
	if len(lines) == 0 {
		if err = s.subscribers(ctx).Pluck("email", &emails).Error; err == nil && len(emails) == 0 {
			err = fault.NoSubscribers
		}
		return emails, intake, err
	}
	listed, intake, err := addressList.read(lines)
	if err != nil {
		return nil, intake, err
	}
	optedOut, err := s.optedOut(ctx, listed)
	for _, email := range listed {
		if optedOut[email] {
			intake.leaveOut(&intake.Skipped, email, "Has unsubscribed")
		} else {
			emails = append(emails, email)
		}
	}
	return emails, intake, err
}

// CountSubscribers returns how many owners take the newsletter.
func (s *Service) CountSubscribers(ctx context.Context) (count int64, err error) {
	err = s.subscribers(ctx).Count(&count).Error
	return count, err
}

func (s *Service) subscribers(ctx context.Context) *gorm.DB {
	return s.DB.Read(ctx).Table("accounts").Joins("JOIN newsletter_readers ON account_id = accounts.id")
}

// Mailings returns the latest mailings, newest first.
func (s *Service) Mailings(ctx context.Context) (mailings []store.Mailing, err error) {
	err = s.DB.Read(ctx).Order("created DESC, id").Limit(mailingsShown).Find(&mailings).Error
	return mailings, err
}

// StopMailing drops the recipients that a mailing has not reached.
func (s *Service) StopMailing(ctx context.Context, act *Act, id string) error {
	mailing, err := store.One[store.Mailing](s.DB.Read(ctx).Where("id = ?", id), fault.NoSuchID)
	if err != nil {
		return err
	}
	act.Note("%s", mailing.Template.Name)
	return s.DB.Write(ctx, func(tx *store.Tx) error {
		dropped := tx.Where("mailing_id = ?", id).Delete(&store.MailingRecipient{})
		if dropped.Error != nil {
			return dropped.Error
		}
		return tx.Exec("UPDATE mailings SET skipped = skipped + ? WHERE id = ?", dropped.RowsAffected, id).Error
	})
}
