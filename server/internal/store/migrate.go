package store

import (
	"context"
	"embed"
	"io/fs"

	"github.com/pressly/goose/v3"

	"porchlight/server/internal/fault"
)

// A released migration is never edited: add another.
//
//go:embed migrations/*.sql
var migrations embed.FS

func (db *DB) migrate(ctx context.Context) error {
	files, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return err
	}
	dialect := goose.DialectSQLite3
	if db.Postgres {
		dialect = goose.DialectPostgres
	}
	provider, err := goose.NewProvider(dialect, db.Pool, files)
	if err != nil {
		return err
	}
	current, newest, err := provider.GetVersions(ctx)
	if err != nil {
		return err
	}
	if current > newest {
		return fault.DatabaseVersion.Because(
			"the database is at version %d, from a newer Porchlight; this one knows up to %d", current, newest)
	}
	_, err = provider.Up(ctx)
	return err
}

// Exclusively runs a change of schema while other nodes that are starting wait their turn.
func (db *DB) Exclusively(ctx context.Context, change func() error) error {
	if !db.Postgres {
		return change()
	}
	return db.Write(ctx, func(tx *Tx) error {
		if err := tx.Exec("SELECT pg_advisory_xact_lock(hashtext('porchlight schema'))").Error; err != nil {
			return err
		}
		return change()
	})
}
