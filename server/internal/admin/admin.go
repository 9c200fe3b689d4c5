// Package admin is what support staff and operators can do, and the record of their having done it.
package admin

import (
	"context"
	"encoding/json"
	"time"

	"porchlight/server/internal/account"
	"porchlight/server/internal/billing"
	"porchlight/server/internal/family"
	"porchlight/server/internal/hub"
	"porchlight/server/internal/jobs"
	"porchlight/server/internal/logging"
	"porchlight/server/internal/notify"
	"porchlight/server/internal/protection"
	"porchlight/server/internal/routers"
	"porchlight/server/internal/secret"
	"porchlight/server/internal/store"
)

// Service holds the rules of the admin panel. A method that changes anything takes the Act that
// Record gives it, and says there what it touched.
type Service struct {
	Accounts   *account.Service
	Billing    *billing.Service
	Bus        *hub.Bus
	DB         *store.DB
	Family     *family.Service
	Keys       *secret.Keyring
	Logs       logging.Logs
	Mail       *notify.Mailer
	Now        func() time.Time
	Protection *protection.Service
	PublicURL  string
	Queue      *jobs.Queue
	Routers    *routers.Service
}

// Attach gives the service its jobs.
func (s *Service) Attach() { jobs.Handle(s.Queue, s.continueMailing) }

// loadValue leaves into as it is when nothing is stored under the name.
func (s *Service) loadValue(ctx context.Context, name string, into any) error {
	row, err := store.One[store.ServerValue](s.DB.Read(ctx).Where("name = ?", name), nil)
	if row == nil {
		return err
	}
	return json.Unmarshal([]byte(row.Value), into)
}

func (s *Service) saveValue(ctx context.Context, name string, value any) error {
	text, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return s.DB.Exec(ctx, `INSERT INTO server_values (name, value) VALUES (?, ?)
		ON CONFLICT (name) DO UPDATE SET value = excluded.value`, name, string(text))
}
