package store

import (
	"context"
	"database/sql"
	"hash/crc64"
)

var digestTable = crc64.MakeTable(crc64.ECMA)

var digestQuery = `SELECT routers.id || name || node_id || presence_since || address || hardware || status || plan || sync
		|| (SELECT COUNT(*) FROM devices WHERE router_id = routers.id)
	FROM sessions JOIN routers ON ` + manages("sessions.account_id") + `
	WHERE sessions.id = $1 AND generation >= $2 AND expires > $3`

// RoutersDigest returns a number that changes whenever the list of a session's routers may have:
// every change of a setting shows in sync. It is not found for a session that has ended, has no
// routers, or has yet to record a token of that generation.
//
// Every open app asks this every five seconds, so it is one query, and does without GORM.
func (db *DB) RoutersDigest(ctx context.Context, sessionID string, generation, now int64) (digest uint64, found bool, err error) {
	if !db.Postgres {
		// SQLite never waits on a network, and a context that can end costs a goroutine.
		ctx = context.WithoutCancel(ctx)
	}
	rows, err := db.reader.ConnPool.QueryContext(ctx, digestQuery, sessionID, generation, now)
	if err != nil {
		return 0, false, err
	}
	defer rows.Close()
	for rows.Next() {
		var row sql.RawBytes
		if err := rows.Scan(&row); err != nil {
			return 0, false, err
		}
		digest, found = digest+crc64.Checksum(row, digestTable), true
	}
	return digest, found, rows.Err()
}
