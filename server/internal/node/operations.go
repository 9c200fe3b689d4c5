package node

import (
	"context"
	"strings"

	"porchlight/server/internal/jobs"
	"porchlight/server/internal/metrics"
	"porchlight/server/internal/web"
)

// buildOperations comes last, because the web apps' policy depends on what the areas switched on.
func (n *Node) buildOperations() {
	n.Web = web.New(web.Outside{Stripe: n.Client.Billing, VideoURL: n.Client.VideoURL})
	n.HTTPS = strings.HasPrefix(n.Config.PublicURL, "https://")
	n.Metrics = metrics.New(metrics.Sources{
		Writes:  n.DB.Pool,
		Routers: n.Hub.Count,
		Jobs:    func(ctx context.Context) (map[string]int64, error) { return jobs.Census(ctx, n.DB) },
	})
}
