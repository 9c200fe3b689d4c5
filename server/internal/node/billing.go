package node

import (
	"context"

	"porchlight/server/internal/billing"
)

func (n *Node) buildBilling(context.Context) error {
	n.Billing = &billing.Service{
		DB: n.DB, Keys: n.Keys, Limits: n.Routers.Limits, Log: n.Logs.API.Logger, Mail: n.Mail, Now: n.Now, Queue: n.Queue,
		Routers: n.Routers, PublicURL: n.Config.PublicURL, Config: n.Config.Billing,
	}
	n.Billing.Attach()
	n.Client.Billing = n.Config.Billing.On()
	n.Privacy.OnErase = append(n.Privacy.OnErase, n.Billing.CloseAccount)
	n.Privacy.Sections["billing"] = n.Billing.Export
	return nil
}
