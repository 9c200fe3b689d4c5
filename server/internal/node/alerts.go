package node

import (
	"context"

	"porchlight/server/internal/alerts"
	"porchlight/server/internal/notify"
)

func (n *Node) buildAlerts(context.Context) error {
	pusher := &notify.Pusher{DB: n.DB, Queue: n.Queue, Keys: n.Keys, Now: n.Now, Transport: n.Config.Push}
	pusher.Attach()
	n.Alerts = &alerts.Service{DB: n.DB, Routers: n.Routers, Pusher: pusher, Log: n.Logs.API.Logger, Now: n.Now, Started: n.Now()}
	if n.Config.Push != nil {
		n.Alerts.Attach(n.Family, n.Usage)
		n.loops = append(n.loops, n.Alerts.Watch)
	}
	n.Privacy.Sections["notifications"] = func(ctx context.Context, accountID string) (any, error) {
		preferences, err := n.Alerts.Preferences(ctx, accountID)
		return map[string]any{"phones": preferences.Phones, "switched_off": append([]alerts.Topic{}, preferences.Muted...)}, err
	}
	return nil
}
