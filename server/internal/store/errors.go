package store

import (
	"database/sql/driver"
	"errors"
	"io"
	"net"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"
	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"
)

func sqliteCode(err error) int {
	if failure, ok := errors.AsType[*sqlite.Error](err); ok {
		return failure.Code()
	}
	return codes.SQLITE_OK
}

// postgresState reports whether err has a SQLSTATE that begins with one of the prefixes.
func postgresState(err error, prefixes ...string) bool {
	failure, ok := errors.AsType[*pgconn.PgError](err)
	return ok && slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(failure.Code, prefix) })
}

// IsDuplicate reports whether err is a breach of a unique constraint.
func IsDuplicate(err error) bool {
	const uniqueViolation = "23505"
	code := sqliteCode(err)
	return code == codes.SQLITE_CONSTRAINT_UNIQUE || code == codes.SQLITE_CONSTRAINT_PRIMARYKEY || postgresState(err, uniqueViolation)
}

// IsBadText reports whether err comes of text that the database cannot hold, such as a NUL byte.
func IsBadText(err error) bool {
	const notInRepertoire = "22021"
	return postgresState(err, notInRepertoire)
}

// IsOutage reports whether err says that the database is away, full or too busy, so that the same
// request may work later.
func IsOutage(err error) bool {
	const connectionLost, deadlock, outOfResources, shuttingDown = "08", "40", "53", "57"
	switch sqliteCode(err) & 0xff {
	case codes.SQLITE_FULL, codes.SQLITE_IOERR, codes.SQLITE_BUSY:
		return true
	}
	_, refused := errors.AsType[*pgconn.ConnectError](err)
	_, cut := errors.AsType[*net.OpError](err)
	return refused || cut || errors.Is(err, driver.ErrBadConn) || errors.Is(err, io.ErrUnexpectedEOF) ||
		postgresState(err, connectionLost, deadlock, outOfResources, shuttingDown)
}
