package node

import (
	"context"

	"porchlight/server/internal/privacy"
)

func (n *Node) buildPrivacy(context.Context) error {
	n.Privacy = &privacy.Service{
		DB: n.DB, Accounts: n.Accounts, Routers: n.Routers, Mail: n.Mail, Now: n.Now,
		Sections: map[string]func(context.Context, string) (any, error){},
	}
	return nil
}
