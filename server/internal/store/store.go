// Package store is the database: SQLite or PostgreSQL, its migrations and its rows.
//
// SQL in this project runs unchanged on both engines. Times are epoch seconds.
package store

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"strings"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"
)

// DB is an open, migrated database.
type DB struct {
	reader, writer *gorm.DB
	// Postgres is false for SQLite.
	Postgres bool
	// Pool is the pool that writes go through, for libraries that bring their own SQL.
	Pool    *sql.DB
	closers []func() error
	digests digestQueue
}

// Tx is a write transaction.
type Tx struct {
	*gorm.DB
	afterCommit []func()
}

// Read returns a handle for queries. It does not see the writes of an open transaction.
func (db *DB) Read(ctx context.Context) *gorm.DB { return db.reader.WithContext(ctx) }

// Snapshot runs several queries against one moment of the database.
func (db *DB) Snapshot(ctx context.Context, read func(*gorm.DB) error) error {
	options := &sql.TxOptions{ReadOnly: true}
	if db.Postgres {
		options.Isolation = sql.LevelRepeatableRead
	}
	return db.Read(ctx).Transaction(read, options)
}

// Write runs change in a transaction. SQLite has one writer, so change must not call Write again,
// nor wait on the network.
func (db *DB) Write(ctx context.Context, change func(*Tx) error) error {
	tx := &Tx{}
	err := db.writer.WithContext(ctx).Transaction(func(handle *gorm.DB) error {
		tx.DB = handle
		return change(tx)
	})
	if err != nil {
		return err
	}
	for _, then := range tx.afterCommit {
		then()
	}
	return nil
}

// Exec runs one statement that writes.
func (db *DB) Exec(ctx context.Context, statement string, args ...any) error {
	return db.writer.WithContext(ctx).Exec(statement, args...).Error
}

// Close releases the connections.
func (db *DB) Close() error {
	var err error
	for _, release := range db.closers {
		err = errors.Join(err, release())
	}
	return err
}

// AfterCommit runs then once the transaction has committed, and never if it rolls back.
func (tx *Tx) AfterCommit(then func()) { tx.afterCommit = append(tx.afterCommit, then) }

// Locked makes a query hold its rows until the transaction ends. Use it to read what you will write.
func (tx *Tx) Locked() *gorm.DB {
	return tx.Clauses(clause.Locking{Strength: clause.LockingStrengthUpdate})
}

// One returns the row that a query finds, or missing if there is none.
func One[Row any](query *gorm.DB, missing error) (*Row, error) {
	var row Row
	err := query.Take(&row).Error
	if errors.Is(err, gorm.ErrRecordNotFound) {
		return nil, missing
	}
	if err != nil {
		return nil, err
	}
	return &row, nil
}

// NewID returns a random id, unique across every kind of row.
func NewID() string { return strings.ToLower(rand.Text()[:20]) }
