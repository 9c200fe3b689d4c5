package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// Dump copies one moment of a database, which may be in use, to a new file. It migrates nothing, so
// a newer release can back up before it upgrades.
func Dump(ctx context.Context, options Options, file string) error {
	if options.URL != "" {
		return runPostgresTool(ctx, "pg_dump", options.URL, "--format=custom", "--compress=0", "--file="+file)
	}
	path, err := filepath.Abs(filepath.Join(options.Dir, FileName))
	if err != nil {
		return err
	}
	if _, err := os.Stat(path); err != nil {
		return fmt.Errorf("there is no database to back up: %w", err)
	}
	db, err := sql.Open("sqlite", sqliteSource(path))
	if err != nil {
		return err
	}
	_, err = db.ExecContext(ctx, "VACUUM INTO ?", file)
	return errors.Join(err, db.Close())
}

// RequireEmpty refuses a database that holds anything.
func RequireEmpty(ctx context.Context, options Options) error {
	if options.URL == "" {
		for _, name := range []string{FileName, FileName + "-wal"} {
			path := filepath.Join(options.Dir, name)
			if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) {
				return fmt.Errorf("%s exists: restore into an empty data directory", path)
			}
		}
		return nil
	}
	db, err := sql.Open("pgx", options.URL)
	if err != nil {
		return err
	}
	defer db.Close()
	var tables int
	err = db.QueryRowContext(ctx, "SELECT COUNT(*) FROM pg_tables WHERE schemaname = current_schema()").Scan(&tables)
	if err == nil && tables > 0 {
		err = errors.New("the database has tables: restore into an empty one")
	}
	return err
}

// Load fills an empty database from what Dump wrote, wholly or not at all. For SQLite the file is
// moved, so it must be on the data directory's file system.
func Load(ctx context.Context, options Options, file string) error {
	if options.URL != "" {
		return runPostgresTool(ctx, "pg_restore", options.URL, "--single-transaction", "--no-owner", "--no-acl", file)
	}
	return os.Rename(file, filepath.Join(options.Dir, FileName))
}

func runPostgresTool(ctx context.Context, tool, database string, args ...string) error {
	address, err := url.Parse(database)
	if err != nil {
		return errors.New("the database URL is not a URL")
	}
	environment := os.Environ()
	// Other users of the machine can read a command's arguments.
	if password, given := address.User.Password(); given {
		address.User, environment = url.User(address.User.Username()), append(environment, "PGPASSWORD="+password)
	}
	command := exec.CommandContext(ctx, tool, append([]string{"--no-password", "--dbname=" + address.String()}, args...)...)
	command.Env = environment
	if output, err := command.CombinedOutput(); err != nil {
		return fmt.Errorf("%s, from PostgreSQL's client programs, failed: %w\n%s", tool, err, strings.TrimSpace(string(output)))
	}
	return nil
}
