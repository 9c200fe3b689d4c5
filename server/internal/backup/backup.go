// Package backup writes and restores an installation as one file: a gzipped tar of its secret key
// and its database. Whoever has the file has every secret in it.
package backup

import (
	"archive/tar"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"porchlight/server/internal/secret"
	"porchlight/server/internal/store"
)

// The database's name in the archive tells which engine wrote it.
const (
	sqliteEntry   = "sqlite.db"
	postgresEntry = "postgres.dump"
)

// Installation says where a server keeps things.
type Installation struct {
	Database store.Options
	// SecretKey is set when the key is configured, and not kept in the data directory.
	SecretKey string
}

func (i Installation) databaseEntry() string {
	if i.Database.URL != "" {
		return postgresEntry
	}
	return sqliteEntry
}

// masterKey returns the configured key or the stored one.
func (i Installation) masterKey() (string, error) {
	if i.SecretKey != "" {
		return i.SecretKey, nil
	}
	key, err := os.ReadFile(filepath.Join(i.Database.Dir, secret.FileName))
	return strings.TrimSpace(string(key)), err
}

// Write backs up an installation, which may be running. The file appears whole or not at all.
func Write(ctx context.Context, from Installation, file string) error {
	key, err := from.masterKey()
	if err != nil {
		return fmt.Errorf("read the secret key (give the same --data as the server's): %w", err)
	}
	scratch, err := os.MkdirTemp(filepath.Dir(file), ".porchlight-backup-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	content, archive := filepath.Join(scratch, "content"), filepath.Join(scratch, "archive")
	if err := os.Mkdir(content, 0o700); err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(content, secret.FileName), []byte(key+"\n"), 0o600); err != nil {
		return err
	}
	if err := store.Dump(ctx, from.Database, filepath.Join(content, from.databaseEntry())); err != nil {
		return err
	}
	err = create(archive, func(out io.Writer) error {
		packed := gzip.NewWriter(out)
		entries := tar.NewWriter(packed)
		return errors.Join(entries.AddFS(os.DirFS(content)), entries.Close(), packed.Close())
	})
	if err != nil {
		return err
	}
	return os.Rename(archive, file)
}

// Restore fills an empty installation. It changes nothing unless the whole file is sound.
func Restore(ctx context.Context, into Installation, file string) error {
	if err := store.RequireEmpty(ctx, into.Database); err != nil {
		return err
	}
	if err := os.MkdirAll(into.Database.Dir, 0o700); err != nil {
		return err
	}
	scratch, err := os.MkdirTemp(into.Database.Dir, ".restore-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	if err := unpack(file, scratch); err != nil {
		return fmt.Errorf("%s is not a whole Porchlight backup: %w", file, err)
	}
	saved, err := Installation{Database: store.Options{Dir: scratch}}.masterKey()
	if err != nil {
		return fmt.Errorf("%s is not a Porchlight backup: it has no secret key", file)
	}
	database := filepath.Join(scratch, into.databaseEntry())
	if _, err := os.Stat(database); err != nil {
		return errors.New("the backup is of the other database engine: give --database-url for a PostgreSQL backup, and none for SQLite")
	}
	switch present, err := into.masterKey(); {
	case errors.Is(err, fs.ErrNotExist):
		if err := os.Rename(filepath.Join(scratch, secret.FileName), filepath.Join(into.Database.Dir, secret.FileName)); err != nil {
			return err
		}
	case err != nil:
		return err
	case present != saved:
		return errors.New("the secret key here is not the backup's: restore into an empty data directory, without --secret-key")
	}
	return store.Load(ctx, into.Database, database)
}

// unpack writes the entries that it knows by name, so that no archive can choose a path.
func unpack(file, dir string) error {
	archive, err := os.Open(file)
	if err != nil {
		return err
	}
	defer archive.Close()
	packed, err := gzip.NewReader(archive)
	if err != nil {
		return err
	}
	for entries := tar.NewReader(packed); ; {
		entry, err := entries.Next()
		if errors.Is(err, io.EOF) {
			// The checksum is at the very end.
			_, err = io.Copy(io.Discard, packed)
			return err
		}
		if err != nil {
			return err
		}
		if entry.Name != secret.FileName && entry.Name != sqliteEntry && entry.Name != postgresEntry {
			return fmt.Errorf("it holds the unknown file %q", entry.Name)
		}
		err = create(filepath.Join(dir, entry.Name), func(out io.Writer) error {
			_, err := io.Copy(out, entries)
			return err
		})
		if err != nil {
			return err
		}
	}
}

func create(path string, fill func(io.Writer) error) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	return errors.Join(fill(file), file.Sync(), file.Close())
}
