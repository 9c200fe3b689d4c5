package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"runtime"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	"gorm.io/driver/postgres"
	gormsqlite "gorm.io/driver/sqlite"
	"gorm.io/gorm"
)

// FileName is the SQLite database's file in the data directory.
const FileName = "porchlight.db"

const postgresConnections = 20

// Options says which database to open.
type Options struct {
	// URL names a PostgreSQL database. Without it, SQLite lives in Dir.
	URL string
	Dir string
	Log QueryLog
}

// Open connects and brings the schema up to date.
func Open(ctx context.Context, options Options) (*DB, error) {
	db := &DB{Postgres: options.URL != ""}
	connect := db.connectSQLite
	if db.Postgres {
		connect = db.connectPostgres
	}
	err := connect(options)
	if err == nil {
		err = db.Exclusively(ctx, func() error { return db.migrate(ctx) })
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("open the database: %w", err), db.Close())
	}
	return db, nil
}

func (db *DB) connectPostgres(options Options) error {
	config, err := pgx.ParseConfig(options.URL)
	if err != nil {
		return err
	}
	db.Pool = db.openPool(stdlib.GetConnector(*config), postgresConnections)
	db.writer, err = openGORM(postgres.New(postgres.Config{Conn: db.Pool}), options)
	db.reader = db.writer
	return err
}

// Writes share one connection, as several would fail on each other's locks. Reads have a pool.
func (db *DB) connectSQLite(options Options) error {
	path, err := filepath.Abs(filepath.Join(options.Dir, FileName))
	if err != nil {
		return err
	}
	// SQLite would create the file readable by all.
	file, err := os.OpenFile(path, os.O_CREATE|os.O_RDONLY, 0o600)
	if err != nil {
		return err
	}
	if err := file.Close(); err != nil {
		return err
	}
	source := sqliteSource(path)
	db.Pool = db.openPool(sqliteConnector(source+"&_txlock=immediate&_pragma=journal_mode(wal)&_pragma=synchronous(full)"), 1)
	if db.writer, err = openGORM(gormsqlite.Dialector{Conn: db.Pool}, options); err != nil {
		return err
	}
	readers := db.openPool(sqliteConnector(source+"&_pragma=query_only(1)"), 4*runtime.GOMAXPROCS(0))
	db.reader, err = openGORM(gormsqlite.Dialector{Conn: readers}, options)
	return err
}

func sqliteSource(path string) string {
	return (&url.URL{Scheme: "file", Path: path}).String() +
		"?_time_format=sqlite&_timezone=UTC&_pragma=busy_timeout(10000)&_pragma=foreign_keys(1)"
}

func (db *DB) openPool(connector driver.Connector, size int) *sql.DB {
	pool := sql.OpenDB(connector)
	pool.SetMaxOpenConns(size)
	pool.SetMaxIdleConns(size)
	db.closers = append(db.closers, pool.Close)
	return pool
}

func openGORM(dialect gorm.Dialector, options Options) (*gorm.DB, error) {
	return gorm.Open(dialect, &gorm.Config{SkipDefaultTransaction: true, CreateBatchSize: 500, Logger: options.Log})
}
