package alerts

import (
	"cmp"
	"context"
	"regexp"
	"strings"

	"porchlight/server/internal/account"
	"porchlight/server/internal/fault"
	"porchlight/server/internal/store"
)

const maxPhonesPerAccount = 20

var tokenPattern = regexp.MustCompile(`^[!-~]{1,1000}$`)

// Register has pushes go to a phone for as long as the caller's session lives. A phone belongs to
// whoever signed in on it last. Past the limit, the phone that has been silent longest is dropped.
func (s *Service) Register(ctx context.Context, caller account.Caller, token string, kind store.PhoneKind) error {
	if token = strings.TrimSpace(token); !tokenPattern.MatchString(token) {
		return fault.Field("token", "The token must be 1 to 1,000 printable ASCII characters with no spaces")
	}
	now := s.Now().Unix()
	return s.DB.Write(ctx, func(tx *store.Tx) error {
		if _, err := store.One[store.Session](tx.Locked().Where("id = ?", caller.SessionID), fault.SessionEnded); err != nil {
			return err
		}
		if err := tx.Where("session_id = ?", caller.SessionID).Delete(&store.Phone{}).Error; err != nil {
			return err
		}
		err := tx.Exec(`INSERT INTO phones (session_id, token, kind, registered) VALUES (?, ?, ?, ?) ON CONFLICT (token)
			DO UPDATE SET session_id = excluded.session_id, kind = excluded.kind, registered = excluded.registered`,
			caller.SessionID, token, cmp.Or(kind, store.RegistrationToken), now).Error
		if err != nil {
			return err
		}
		var others []string
		err = tx.Scopes(store.PhonesOf(caller.AccountID, now)).Where("token <> ?", token).Order("registered DESC").Pluck("token", &others).Error
		if err != nil || len(others) < maxPhonesPerAccount {
			return err
		}
		return tx.Where("token IN ?", others[maxPhonesPerAccount-1:]).Delete(&store.Phone{}).Error
	})
}
