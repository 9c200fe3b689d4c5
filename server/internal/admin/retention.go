package admin

import (
	"context"
	"errors"
)

const yearsKept = 2

// Prune deletes the audit entries and the mailings that are past their time.
func (s *Service) Prune(ctx context.Context) error {
	before := s.Now().AddDate(-yearsKept, 0, 0).Unix()
	return errors.Join(
		s.DB.Exec(ctx, "DELETE FROM audit_entries WHERE at < ?", before),
		s.DB.Exec(ctx, "DELETE FROM mailings WHERE created < ?", before),
	)
}
