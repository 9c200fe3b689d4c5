package node

import (
	"context"
	"time"

	"porchlight/server/internal/admin"
)

func (n *Node) buildAdmin(context.Context) error {
	n.Admin = &admin.Service{
		Accounts: n.Accounts, Billing: n.Billing, Bus: n.Bus, DB: n.DB, Family: n.Family, Keys: n.Keys, Logs: n.Logs, Mail: n.Mail,
		Now: n.Now, Protection: n.Protection, PublicURL: n.Config.PublicURL, Queue: n.Queue, Routers: n.Routers,
	}
	n.Admin.Attach()
	n.Privacy.OnErase = append(n.Privacy.OnErase, admin.Forget)
	n.loops = append(n.loops, n.Admin.FollowLogLevels)
	n.Queue.Every("prune-admin", 24*time.Hour, n.Admin.Prune)
	return nil
}
