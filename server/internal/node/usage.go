package node

import (
	"context"
	"time"

	"porchlight/server/internal/usage"
)

func (n *Node) buildUsage(context.Context) error {
	n.Usage = &usage.Service{DB: n.DB, Routers: n.Routers, Now: n.Now}
	n.Usage.Attach()
	n.Queue.Every("prune-usage", time.Hour, n.Usage.Prune)
	return nil
}
