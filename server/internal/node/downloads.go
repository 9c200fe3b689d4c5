package node

import (
	"context"

	"porchlight/server/internal/lists"
	"porchlight/server/internal/releases"
)

func (n *Node) buildDownloads(context.Context) error {
	sources, err := lists.ParseSources(n.Config.BlockLists)
	n.Lists = &lists.Service{DB: n.DB, Sources: sources, Now: n.Now, Log: n.Logs.API.Logger}
	n.Queue.Every("block-lists", lists.RefreshEvery, n.Lists.Refresh)
	n.Releases = &releases.Service{DB: n.DB, PublicURL: n.Config.PublicURL}
	return err
}
