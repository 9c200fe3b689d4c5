package store

import (
	"context"
	"log/slog"
	"time"

	"gorm.io/gorm/logger"
)

const slowQuery = time.Second

// QueryLog is GORM's logger. It writes every statement at the debug level and slow ones as
// warnings, always without their values. Errors are logged by whoever receives them.
type QueryLog struct{ Logger *slog.Logger }

// Trace logs one statement.
func (l QueryLog) Trace(ctx context.Context, began time.Time, describe func() (string, int64), _ error) {
	took, level := time.Since(began), slog.LevelDebug
	if took > slowQuery {
		level = slog.LevelWarn
	}
	if l.Logger.Enabled(ctx, level) {
		statement, rows := describe()
		l.Logger.Log(ctx, level, "query", "sql", statement, "rows", rows, "took", took)
	}
}

// ParamsFilter keeps values, which may be secrets, out of the log.
func (QueryLog) ParamsFilter(_ context.Context, statement string, _ ...any) (string, []any) {
	return statement, nil
}

// LogMode does nothing: the slog level decides.
func (l QueryLog) LogMode(logger.LogLevel) logger.Interface { return l }

// Info logs a message from GORM itself.
func (l QueryLog) Info(ctx context.Context, message string, _ ...any) {
	l.Logger.InfoContext(ctx, message)
}

// Warn logs a message from GORM itself.
func (l QueryLog) Warn(ctx context.Context, message string, _ ...any) {
	l.Logger.WarnContext(ctx, message)
}

// Error logs a message from GORM itself.
func (l QueryLog) Error(ctx context.Context, message string, _ ...any) {
	l.Logger.ErrorContext(ctx, message)
}

// GORM's Scan logs through a recorder of its own, which has a separate filter.
func init() { logger.RecorderParamsFilter = QueryLog{}.ParamsFilter }
