package admin

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"porchlight/server/internal/account"
	"porchlight/server/internal/fault"
	"porchlight/server/internal/store"
	"porchlight/server/internal/validate"
)

const (
	auditPageSize  = 50
	maxDetailRunes = 500
	lookedUp       = "Look up an account"
	// An open page asks again every few seconds, which is all one look.
	oneLook = 15 * time.Minute
	// commandLine stands for the admin in what an operator does on the server itself.
	commandLine = "command line"
)

// Act is one thing that an admin is doing, on its way into the audit log.
type Act struct {
	By    account.Caller
	entry store.AuditEntry
}

// Note adds to what the log says of the act. It must never be given a secret.
func (a *Act) Note(format string, args ...any) {
	if a.entry.Detail != "" {
		a.entry.Detail += ", "
	}
	a.entry.Detail = validate.Label(a.entry.Detail+fmt.Sprintf(format, args...), maxDetailRunes)
}

func (a *Act) concerns(customer *store.Account) {
	a.entry.AccountID, a.entry.AccountEmail = customer.ID, customer.Email
}

// Record does work on behalf of an admin or an impersonator. The entry is written first, so nothing
// happens unrecorded, and its outcome after.
func (s *Service) Record(ctx context.Context, by account.Caller, action string, work func(*Act) error) error {
	act := s.newAct(by, action)
	if by.ImpersonatorID != "" {
		admin, err := s.Accounts.Get(ctx, by.ImpersonatorID)
		if err != nil {
			return err
		}
		act.entry.Admin = admin.Email
		act.concerns(&store.Account{ID: by.AccountID, Email: by.Email})
		act.Note("while impersonating")
	}
	if err := s.saveEntry(ctx, act); err != nil {
		return err
	}

	err := work(act)
	act.entry.Outcome = store.AuditDone
	if err != nil {
		act.entry.Outcome, act.entry.Reason = store.AuditRefused, fault.Unexpected.Message
	}
	if known, ok := errors.AsType[*fault.Error](err); ok {
		act.entry.Reason = validate.Label(known.Message, maxDetailRunes)
	}
	// The work is done whether or not its outcome can be written, and the caller must hear so.
	if err := s.saveEntry(context.WithoutCancel(ctx), act); err != nil {
		s.Logs.API.ErrorContext(ctx, "an audit entry lacks its outcome", "entry", act.entry.ID, "error", err)
	}
	return err
}

func (s *Service) recordLook(ctx context.Context, by account.Caller, customer *store.Account) error {
	var recent int64
	err := s.DB.Read(ctx).Model(&store.AuditEntry{}).Where("account_id = ? AND at > ? AND admin = ? AND action = ?",
		customer.ID, s.Now().Add(-oneLook).Unix(), by.Email, lookedUp).Count(&recent).Error
	if err != nil || recent > 0 {
		return err
	}
	act := s.newAct(by, lookedUp)
	act.concerns(customer)
	act.entry.Outcome = store.AuditDone
	return s.saveEntry(ctx, act)
}

func (s *Service) newAct(by account.Caller, action string) *Act {
	now := s.Now()
	entry := store.AuditEntry{
		ID: fmt.Sprintf("%016d%.6s", now.UnixMicro(), store.NewID()), At: now.Unix(),
		Admin: by.Email, Action: action, Outcome: store.AuditStarted,
	}
	if by.Address.IsValid() {
		entry.Address = by.Address.String()
	}
	return &Act{By: by, entry: entry}
}

func (s *Service) saveEntry(ctx context.Context, act *Act) error {
	return s.DB.Write(ctx, func(tx *store.Tx) error { return tx.Save(&act.entry).Error })
}

var likeEscaper = strings.NewReplacer(`!`, `!!`, `%`, `!%`, `_`, `!_`)

// SearchAudit returns a page of the entries that hold every word of a search, newest first, and the
// value of before that gives the next page, if there is one.
func (s *Service) SearchAudit(ctx context.Context, search, before string) (entries []store.AuditEntry, next string, err error) {
	query := s.DB.Read(ctx).Order("id DESC").Limit(auditPageSize + 1)
	if before != "" {
		query = query.Where("id < ?", before)
	}
	for word := range strings.FieldsSeq(validate.Trim(search)) {
		query = query.Where(`LOWER(admin || ' ' || address || ' ' || action || ' ' || account_id || ' ' || account_email
			|| ' ' || detail || ' ' || outcome || ' ' || reason) LIKE LOWER(?) ESCAPE '!'`, "%"+likeEscaper.Replace(word)+"%")
	}
	if err := query.Find(&entries).Error; err != nil || len(entries) <= auditPageSize {
		return entries, "", err
	}
	return entries[:auditPageSize], entries[auditPageSize-1].ID, nil
}
