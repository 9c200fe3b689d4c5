package admin

import (
	"context"
	"log/slog"
	"strings"
	"time"

	"github.com/nats-io/nats.go"

	"porchlight/server/internal/fault"
	"porchlight/server/internal/validate"
)

const (
	logLevelsName    = "log_levels"
	logLevelsSubject = "porchlight.log-levels"
	longestOverride  = 30 * 24 * time.Hour
	// logLevelsRecheck makes up for an announcement that a node missed.
	logLevelsRecheck = time.Minute
)

// LogLevels is the level of each stream of the log.
type LogLevels struct {
	API      slog.Level `json:"api"`
	HTTP     slog.Level `json:"http"`
	Database slog.Level `json:"database"`
	// Reverts is when each node returns to its configured level, or zero for never.
	Reverts time.Time `json:"reverts,omitzero"`
}

var levelsByName = map[string]slog.Level{
	"debug": slog.LevelDebug, "info": slog.LevelInfo, "warn": slog.LevelWarn, "warning": slog.LevelWarn, "error": slog.LevelError,
}

// ParseLevel reads the name of a log level.
func ParseLevel(field, name string) (slog.Level, error) {
	level, known := levelsByName[strings.ToLower(validate.Trim(name))]
	if !known {
		return 0, fault.Field(field, "A log level is debug, info, warn or error")
	}
	return level, nil
}

// LogLevels returns the levels that are in force.
func (s *Service) LogLevels(ctx context.Context) (LogLevels, error) {
	configured := LogLevels{API: s.Logs.Default, HTTP: s.Logs.Default, Database: s.Logs.Default}
	levels := configured
	if err := s.loadValue(ctx, logLevelsName, &levels); err != nil {
		return configured, err
	}
	if !levels.Reverts.IsZero() && !levels.Reverts.After(s.Now()) {
		return configured, nil
	}
	return levels, nil
}

// SetLogLevels changes the levels of every node for some minutes, or for 0 until they are set again.
func (s *Service) SetLogLevels(ctx context.Context, act *Act, levels LogLevels, minutes float64) error {
	act.Note("API %s, HTTP %s, database %s, %g minutes", levels.API, levels.HTTP, levels.Database, minutes)
	if minutes < 0 || minutes > longestOverride.Minutes() {
		return fault.Field("timeout", "The timeout is from 0 to %.0f minutes", longestOverride.Minutes())
	}
	if minutes > 0 {
		levels.Reverts = s.Now().Add(time.Duration(minutes * float64(time.Minute)))
	}
	if err := s.saveValue(ctx, logLevelsName, levels); err != nil {
		return err
	}
	s.applyLogLevels(levels)
	return s.Bus.Publish(logLevelsSubject, nil)
}

// FollowLogLevels keeps this node at the stored levels until ctx ends.
func (s *Service) FollowLogLevels(ctx context.Context) {
	announcements := make(chan *nats.Msg, 16)
	if subscription, err := s.Bus.ChanSubscribe(logLevelsSubject, announcements); err != nil {
		s.Logs.API.Warn("changes of log level will reach this node late", "error", err)
	} else {
		defer func() { _ = subscription.Unsubscribe() }()
	}
	for {
		wait := logLevelsRecheck
		if levels, err := s.LogLevels(ctx); err == nil {
			s.applyLogLevels(levels)
			if !levels.Reverts.IsZero() {
				wait = min(wait, levels.Reverts.Sub(s.Now()))
			}
		} else if ctx.Err() == nil {
			s.Logs.API.Warn("could not read the log levels", "error", err)
			wait = time.Second
		}
		select {
		case <-announcements:
		case <-time.After(wait):
		case <-ctx.Done():
			return
		}
	}
}

func (s *Service) applyLogLevels(levels LogLevels) {
	s.Logs.API.Level.Set(levels.API)
	s.Logs.HTTP.Level.Set(levels.HTTP)
	s.Logs.Database.Level.Set(levels.Database)
}
