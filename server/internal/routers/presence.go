package routers

import (
	"context"
	"errors"
	"time"

	"porchlight/server/internal/hub"
	"porchlight/server/internal/store"
)

const (
	patrolEvery = 10 * time.Second
	// A node that has been silent this long is taken for dead, and its routers for offline.
	nodeSilenceLimit = 45 * time.Second
)

// Disconnected records that a link has ended, unless the router has a newer one.
func (s *Service) Disconnected(ctx context.Context, link hub.Link) error {
	err := s.DB.Write(ctx, func(tx *store.Tx) error {
		router, err := lockLinked(tx, link)
		if err != nil {
			return err
		}
		return s.setPresence(tx, router, hub.Link{})
	})
	if errors.Is(err, hub.ErrSuperseded) {
		return nil
	}
	return err
}

func (s *Service) setPresence(tx *store.Tx, router *store.Router, link hub.Link) error {
	router.NodeID, router.ConnectionID, router.PresenceSince = link.NodeID, link.ConnectionID, s.Now().Unix()
	if err := tx.Select("node_id", "connection_id", "presence_since").Updates(router).Error; err != nil {
		return err
	}
	return announce(s.On.Presence, tx, router)
}

// Join announces this node before it accepts routers. A node that is alone knows that every
// connection on record died with the process before it.
func (s *Service) Join(ctx context.Context, alone bool) error {
	if alone {
		if err := s.DB.Exec(ctx, "DELETE FROM nodes"); err != nil {
			return err
		}
	}
	return s.patrolOnce(ctx)
}

// Patrol keeps presence true and makes up for lost bus messages, until ctx ends.
func (s *Service) Patrol(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(patrolEvery):
		}
		if err := s.patrolOnce(ctx); err != nil && ctx.Err() == nil {
			s.Log.Error("could not check the routers' presence", "error", err)
		}
	}
}

// Nodes are judged by the real clock, whatever time the demo pretends it is.
func (s *Service) patrolOnce(ctx context.Context) error {
	err := s.DB.Exec(ctx, "INSERT INTO nodes (id, seen) VALUES (?, ?) ON CONFLICT (id) DO UPDATE SET seen = excluded.seen",
		s.Hub.NodeID, time.Now().Unix())
	if err != nil {
		return err
	}
	if err := s.DB.Exec(ctx, "DELETE FROM nodes WHERE seen < ?", time.Now().Add(-nodeSilenceLimit).Unix()); err != nil {
		return err
	}
	var links []struct {
		hub.Link
		Behind bool
	}
	err = s.DB.Read(ctx).Raw(`SELECT id AS router_id, node_id, connection_id, behind FROM routers
		WHERE node_id = ? OR (node_id <> '' AND node_id NOT IN (SELECT id FROM nodes))`, s.Hub.NodeID).Scan(&links).Error
	for _, link := range links {
		switch {
		case !s.Hub.Holds(link.ConnectionID):
			// If its node was only cut off, hanging up makes the router connect and be counted again.
			err = errors.Join(err, s.Disconnected(ctx, link.Link))
			s.Hub.HangUp(link.Link)
		case link.Behind:
			s.Hub.Refresh(link.Link)
		}
	}
	return err
}
