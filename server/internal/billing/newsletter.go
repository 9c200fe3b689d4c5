package billing

import "context"

// ReadsNewsletter reports whether an account has asked for the newsletter.
func (s *Service) ReadsNewsletter(ctx context.Context, accountID string) (bool, error) {
	var count int64
	err := s.DB.Read(ctx).Table("newsletter_readers").Where("account_id = ?", accountID).Count(&count).Error
	return count > 0, err
}

// SetNewsletter records an account's choice, and when it first said yes.
func (s *Service) SetNewsletter(ctx context.Context, accountID string, subscribed bool) error {
	if !subscribed {
		return s.DB.Exec(ctx, "DELETE FROM newsletter_readers WHERE account_id = ?", accountID)
	}
	return s.DB.Exec(ctx, "INSERT INTO newsletter_readers (account_id, since) VALUES (?, ?) ON CONFLICT DO NOTHING", accountID, s.Now().Unix())
}
