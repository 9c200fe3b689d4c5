package store

import (
	"context"
	"database/sql/driver"
	"errors"

	"modernc.org/sqlite"
)

const statementsKept = 300

// sqliteConnector opens connections that keep their prepared statements. Parsing is most of what a
// small query costs SQLite, and database/sql would parse each anew.
type sqliteConnector string

func (sqliteConnector) Driver() driver.Driver { return &sqlite.Driver{} }

func (source sqliteConnector) Connect(context.Context) (driver.Conn, error) {
	conn, err := source.Driver().Open(string(source))
	if err != nil {
		return nil, err
	}
	return &keepingConn{sqliteConn: conn.(sqliteConn), idle: map[string]sqliteStatement{}}, nil
}

type sqliteConn interface {
	driver.Conn
	driver.ConnBeginTx
	driver.ConnPrepareContext
	driver.SessionResetter
	driver.Validator
}

type sqliteStatement interface {
	driver.Stmt
	driver.StmtExecContext
	driver.StmtQueryContext
}

type sqliteRows interface {
	driver.RowsColumnTypeDatabaseTypeName
	driver.RowsColumnTypeScanType
}

type keepingConn struct {
	sqliteConn
	// A statement leaves idle while it runs.
	idle map[string]sqliteStatement
}

func (c *keepingConn) take(ctx context.Context, query string) (sqliteStatement, error) {
	if statement, kept := c.idle[query]; kept {
		delete(c.idle, query)
		return statement, nil
	}
	statement, err := c.PrepareContext(ctx, query)
	if err != nil {
		return nil, err
	}
	return statement.(sqliteStatement), nil
}

// keep takes back a statement that ended with err, and returns err.
func (c *keepingConn) keep(query string, statement sqliteStatement, err error) error {
	if err != nil || c.idle[query] != nil {
		_ = statement.Close() // It can only repeat the error that the statement ended with.
		return err
	}
	if len(c.idle) >= statementsKept {
		err = c.closeIdle()
	}
	c.idle[query] = statement
	return err
}

func (c *keepingConn) closeIdle() (err error) {
	for _, statement := range c.idle {
		err = errors.Join(err, statement.Close())
	}
	clear(c.idle)
	return err
}

func (c *keepingConn) Close() error { return errors.Join(c.closeIdle(), c.sqliteConn.Close()) }

// Statements are short, so they run to their end: watching a context costs a goroutine each time.
func (c *keepingConn) ExecContext(ctx context.Context, query string, args []driver.NamedValue) (driver.Result, error) {
	statement, err := c.take(ctx, query)
	if err != nil {
		return nil, err
	}
	result, err := statement.ExecContext(context.Background(), args)
	return result, c.keep(query, statement, err)
}

func (c *keepingConn) QueryContext(ctx context.Context, query string, args []driver.NamedValue) (driver.Rows, error) {
	statement, err := c.take(ctx, query)
	if err != nil {
		return nil, err
	}
	rows, err := statement.QueryContext(context.Background(), args)
	if err != nil {
		return nil, c.keep(query, statement, err)
	}
	return &keptRows{sqliteRows: rows.(sqliteRows), conn: c, query: query, statement: statement}, nil
}

type keptRows struct {
	sqliteRows
	conn      *keepingConn
	query     string
	statement sqliteStatement
}

func (r *keptRows) Close() error { return r.conn.keep(r.query, r.statement, r.sqliteRows.Close()) }
