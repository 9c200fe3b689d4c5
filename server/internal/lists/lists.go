// Package lists downloads the operator's block lists and serves them, compiled, to routers.
//
// One node downloads, into the database. Every node merges from there, and holds the result in memory.
package lists

import (
	"context"
	"log/slog"
	"slices"
	"sync"
	"time"

	"porchlight/server/internal/blocklist"
	"porchlight/server/internal/fault"
	"porchlight/server/internal/store"
	"porchlight/server/internal/wire"
)

// Service keeps the block lists.
type Service struct {
	DB      *store.DB
	Sources []Source
	Now     func() time.Time
	Log     *slog.Logger

	mu     sync.Mutex
	merged map[wire.ListKind]*Compiled
}

// Compiled is all the sources of one kind, as routers fetch them.
type Compiled struct {
	File     []byte
	Checksum string
	// parts are the checksums of the sources that it was merged from.
	parts []string
}

// Compiled returns a list, or nil if the operator has set none of that kind.
func (s *Service) Compiled(ctx context.Context, kind wire.ListKind) (*Compiled, error) {
	if !slices.Contains(wire.ListKinds, kind) {
		return nil, fault.NoSuchList
	}
	var ids, parts []string
	for _, source := range s.Sources {
		if source.Kind == kind {
			ids = append(ids, source.id())
		}
	}
	if len(ids) == 0 {
		return nil, nil
	}
	if err := s.DB.Read(ctx).Model(&store.ListSource{}).Where("id IN ?", ids).Order("id").Pluck("checksum", &parts).Error; err != nil {
		return nil, err
	}
	if len(parts) == 0 {
		return nil, fault.ListNotReady
	}

	s.mu.Lock()
	defer s.mu.Unlock()
	if held := s.merged[kind]; held != nil && slices.Equal(held.parts, parts) {
		return held, nil
	}
	compiled, err := s.merge(ctx, ids)
	if err != nil {
		return nil, err
	}
	if s.merged == nil {
		s.merged = map[wire.ListKind]*Compiled{}
	}
	s.merged[kind] = compiled
	return compiled, nil
}

func (s *Service) merge(ctx context.Context, ids []string) (*Compiled, error) {
	var contents []store.ListContent
	if err := s.DB.Read(ctx).Where("id IN ?", ids).Order("id").Find(&contents).Error; err != nil {
		return nil, err
	}
	var sources []blocklist.List
	var parts []string
	for _, content := range contents {
		list, err := blocklist.Open(content.Compiled)
		if err != nil {
			return nil, err
		}
		sources, parts = append(sources, list), append(parts, list.Checksum())
	}
	file, err := blocklist.Merge(sources)
	if err != nil {
		return nil, err
	}
	whole, err := blocklist.Open(file)
	return &Compiled{File: file, Checksum: whole.Checksum(), parts: parts}, err
}
