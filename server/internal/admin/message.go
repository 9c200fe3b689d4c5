package admin

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"porchlight/server/internal/fault"
	"porchlight/server/internal/validate"
)

const messageName = "account_message"

// MessageNames are the notices that the apps have a text for, in shared/src/accountMessages.ts.
var MessageNames = []string{
	"maintenance_planned", "service_disruption", "service_restored", "vpn_disruption", "billing_disruption", "app_update",
}

// Message is the notice that every owner sees. With no Name there is none.
type Message struct {
	Name  string `json:"name"`
	Since int64  `json:"since"`
}

// Message returns the present notice.
func (s *Service) Message(ctx context.Context) (message Message, err error) {
	err = s.loadValue(ctx, messageName, &message)
	return message, err
}

// SetMessage shows a notice to every owner. An empty name takes it down.
func (s *Service) SetMessage(ctx context.Context, act *Act, name string) error {
	name = strings.ToLower(validate.Trim(name))
	if name != "" && !slices.Contains(MessageNames, name) {
		return fault.Field("string_name", "The apps have a text only for %s", strings.Join(MessageNames, ", "))
	}
	act.Note("%s", cmp.Or(name, "none"))
	return s.saveValue(ctx, messageName, Message{Name: name, Since: s.Now().Unix()})
}
