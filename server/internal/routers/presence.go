package routers

import (
	"context"
	"errors"
	"slices"
	"time"

	"gorm.io/gorm"

	"porchlight/server/internal/hub"
	"porchlight/server/internal/store"
)

const (
	patrolEvery = 10 * time.Second
	// A node that has been silent this long is taken for dead, and its routers for offline.
	nodeSilenceLimit = 45 * time.Second
	// Most routers of a dead node reconnect within a minute, so the patrol does not race them.
	linksPerPatrol = 1000
	linksPerWrite  = 25
)

// Disconnected records that a link has ended, unless the router has a newer one.
func (s *Service) Disconnected(ctx context.Context, link hub.Link) error {
	return s.DB.Write(ctx, func(tx *store.Tx) error { return s.endLink(tx, link) })
}

func (s *Service) endLink(tx *store.Tx, link hub.Link) error {
	router, err := lockLinked(tx, link)
	if errors.Is(err, hub.ErrSuperseded) {
		return nil
	}
	if err != nil {
		return err
	}
	return s.setPresence(tx, router, hub.Link{})
}

func (s *Service) setPresence(tx *store.Tx, router *store.Router, link hub.Link, alsoSave ...string) error {
	router.NodeID, router.ConnectionID, router.PresenceSince = link.NodeID, link.ConnectionID, s.Now().Unix()
	if err := tx.Select(append(alsoSave, "node_id", "connection_id", "presence_since")).Updates(router).Error; err != nil {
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
	behind, err := s.links(s.DB.Read(ctx).Where("node_id = ? AND behind", s.Hub.NodeID))
	for _, link := range behind {
		s.Hub.Refresh(link)
	}
	return errors.Join(err, s.endDeadLinks(ctx))
}

// endDeadLinks finds the connections of dead nodes, and those of this one whose end went unrecorded.
func (s *Service) endDeadLinks(ctx context.Context) error {
	var nodes []struct {
		NodeID  string
		Routers int
		Alive   bool
	}
	err := s.DB.Read(ctx).Raw(`SELECT node_id, COUNT(*) AS routers, node_id IN (SELECT id FROM nodes) AS alive
		FROM routers WHERE node_id > '' GROUP BY node_id`).Scan(&nodes).Error
	if err != nil {
		return err
	}
	for _, node := range nodes {
		if node.Alive && (node.NodeID != s.Hub.NodeID || node.Routers <= s.Hub.Count()) {
			continue
		}
		links, err := s.links(s.DB.Read(ctx).Where("node_id = ?", node.NodeID))
		if err != nil {
			return err
		}
		links = slices.DeleteFunc(links, func(link hub.Link) bool { return s.Hub.Holds(link.ConnectionID) })
		if err := s.endLinks(ctx, links[:min(len(links), linksPerPatrol)]); err != nil {
			return err
		}
	}
	return nil
}

func (s *Service) endLinks(ctx context.Context, links []hub.Link) error {
	for some := range slices.Chunk(links, linksPerWrite) {
		err := s.DB.Write(ctx, func(tx *store.Tx) error {
			return runHooks(some, func(link hub.Link) error {
				// If its node was only cut off, hanging up makes the router connect and be counted again.
				tx.AfterCommit(func() { s.Hub.HangUp(link) })
				return s.endLink(tx, link)
			})
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// The order is that in which every node locks them.
func (s *Service) links(routers *gorm.DB) (links []hub.Link, err error) {
	err = routers.Table("routers").Select("id AS router_id, node_id, connection_id").Order("id").Scan(&links).Error
	return links, err
}
