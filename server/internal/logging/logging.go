// Package logging splits the server's log into three streams whose levels can change while it runs.
package logging

import (
	"context"
	"log/slog"
)

// Stream is a logger and its level.
type Stream struct {
	*slog.Logger
	Level *slog.LevelVar
}

// Logs is the server's streams.
type Logs struct {
	// API is the server's own work, HTTP its requests, and Database its statements.
	API, HTTP, Database Stream
	// Default is the level that each starts at.
	Default slog.Level
}

// New returns streams that write to a handler, whose own level is ignored.
func New(to slog.Handler, level slog.Level) Logs {
	stream := func() Stream {
		threshold := &slog.LevelVar{}
		threshold.Set(level)
		return Stream{Logger: slog.New(handler{to, threshold}), Level: threshold}
	}
	return Logs{API: stream(), HTTP: stream(), Database: stream(), Default: level}
}

type requestIDKey struct{}

// WithRequestID marks every line that is logged with the returned context.
func WithRequestID(ctx context.Context, id string) context.Context {
	return context.WithValue(ctx, requestIDKey{}, id)
}

type handler struct {
	next  slog.Handler
	level *slog.LevelVar
}

func (h handler) Enabled(_ context.Context, level slog.Level) bool { return level >= h.level.Level() }

func (h handler) Handle(ctx context.Context, record slog.Record) error {
	if id, ok := ctx.Value(requestIDKey{}).(string); ok {
		record.AddAttrs(slog.String("request", id))
	}
	return h.next.Handle(ctx, record)
}

func (h handler) WithAttrs(attrs []slog.Attr) slog.Handler {
	return handler{h.next.WithAttrs(attrs), h.level}
}

func (h handler) WithGroup(name string) slog.Handler { return handler{h.next.WithGroup(name), h.level} }
