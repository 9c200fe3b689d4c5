// Package releases signs builds of the agent, keeps the published ones in the database, and hands
// them to routers.
package releases

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"gorm.io/gorm"

	"porchlight/server/internal/store"
	"porchlight/server/internal/wire"
)

const (
	// keptPerChannel leaves a release to fall back on when the newest is withdrawn.
	keptPerChannel = 3
	// cachedPrograms covers the newest release for every processor.
	cachedPrograms = 6
)

// Service keeps the published releases.
type Service struct {
	DB        *store.DB
	PublicURL string

	mu       sync.Mutex
	programs map[string][]byte
}

// Publish offers a program to routers. Publishing it again moves it to the channel it is now signed for.
func (s *Service) Publish(ctx context.Context, signed Signed, program []byte) error {
	key, err := wire.ParseReleaseKey(signed.Key)
	switch {
	case err != nil || !signed.SignedBy(key):
		return errors.New("the signature file is damaged or was edited; sign the program again")
	case checksum(program) != signed.SHA256:
		return errors.New("the program has changed since it was signed")
	case len(program) > wire.MaxProgramBytes:
		return fmt.Errorf("the program is larger than %d MB", wire.MaxProgramBytes>>20)
	}
	row := store.AgentRelease{
		SHA256: signed.SHA256, Version: signed.Version, Arch: signed.Arch, Channel: signed.Channel,
		Size: signed.Size, Signature: signed.Signature, ReleaseKey: key.String(),
	}
	return s.DB.Write(ctx, func(tx *store.Tx) error {
		published, err := newestFirst(tx.DB)
		if err != nil {
			return err
		}
		for _, other := range published {
			if other.Key != row.ReleaseKey {
				return fmt.Errorf("routers would refuse it: version %s was signed with another key", other.Version)
			}
			if other.Version == row.Version && other.Arch == row.Arch && other.SHA256 != row.SHA256 {
				return fmt.Errorf("another program for %s is published as %s; give this one a higher version", row.Arch, row.Version)
			}
		}
		if err := tx.Save(&row).Error; err != nil {
			return err
		}
		if err := tx.Save(&store.AgentProgram{SHA256: row.SHA256, Content: program}).Error; err != nil {
			return err
		}
		return dropSuperseded(tx, row)
	})
}

func dropSuperseded(tx *store.Tx, added store.AgentRelease) error {
	alike, err := newestFirst(tx.Where("arch = ? AND channel = ?", added.Arch, added.Channel))
	if err != nil {
		return err
	}
	for _, old := range alike[min(len(alike), keptPerChannel):] {
		if old.SHA256 == added.SHA256 {
			return fmt.Errorf("no router would take it: version %s is published already", alike[0].Version)
		}
		if err := tx.Delete(&store.AgentRelease{SHA256: old.SHA256}).Error; err != nil {
			return err
		}
	}
	return nil
}

// Withdraw stops offering a version. Routers that have it keep it.
func (s *Service) Withdraw(ctx context.Context, version string) error {
	return s.DB.Write(ctx, func(tx *store.Tx) error {
		deleted := tx.Where("version = ?", strings.TrimPrefix(version, "v")).Delete(&store.AgentRelease{})
		if deleted.Error == nil && deleted.RowsAffected == 0 {
			return fmt.Errorf("version %s is not published", version)
		}
		return deleted.Error
	})
}

// Published lists the releases, newest first.
func (s *Service) Published(ctx context.Context) ([]Signed, error) {
	return newestFirst(s.DB.Read(ctx))
}

// Newest returns what a router should run, or nil if nothing is published for it.
func (s *Service) Newest(ctx context.Context, channel, arch string) (*wire.Release, error) {
	published, err := s.Published(ctx)
	for _, signed := range published {
		if signed.Arch == arch && signed.Suits(channel) {
			return &signed.Release, nil
		}
	}
	return nil, err
}

// Program returns the executable that has a checksum, or nil. Routers that fetch it at the same time
// share one copy in memory.
func (s *Service) Program(ctx context.Context, sha256 string) ([]byte, error) {
	published, err := s.Published(ctx)
	if !slices.ContainsFunc(published, func(signed Signed) bool { return signed.SHA256 == sha256 }) {
		return nil, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if content, held := s.programs[sha256]; held {
		return content, nil
	}
	row, err := store.One[store.AgentProgram](s.DB.Read(ctx).Where("sha256 = ?", sha256), nil)
	if row == nil {
		return nil, err
	}
	if s.programs == nil || len(s.programs) >= cachedPrograms {
		s.programs = map[string][]byte{}
	}
	s.programs[sha256] = row.Content
	return row.Content, nil
}

func newestFirst(query *gorm.DB) ([]Signed, error) {
	var rows []store.AgentRelease
	if err := query.Find(&rows).Error; err != nil {
		return nil, err
	}
	published := make([]Signed, len(rows))
	for i, row := range rows {
		published[i] = Signed{wire.Release{
			Version: row.Version, Channel: row.Channel, Arch: row.Arch, Size: row.Size, SHA256: row.SHA256, Signature: row.Signature,
		}, row.ReleaseKey}
	}
	slices.SortFunc(published, func(a, b Signed) int {
		return cmp.Or(wire.CompareVersions(b.Version, a.Version), cmp.Compare(a.Arch, b.Arch))
	})
	return published, nil
}
