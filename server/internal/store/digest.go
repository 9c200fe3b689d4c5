package store

import (
	"context"
	"encoding/json"
	"hash/crc64"
	"sync"
	"time"
)

const (
	digestsPerQuery = 256
	digestWait      = 5 * time.Second
)

var digestTable = crc64.MakeTable(crc64.ECMA)

// Digest is what the app's poll needs to know of a session. It is zero for one that has ended, or
// has no routers.
type Digest struct {
	Generation, Expires int64
	// Routers changes whenever the list of its routers may have: every change of a setting, a plan, a
	// status or the set of devices shows in a router's sync.
	Routers uint64
}

// digestBatch is the polls that arrived while the last query ran.
type digestBatch struct {
	sessionIDs []string
	done       chan struct{}
	digests    map[string]Digest
	err        error
}

type digestQueue struct {
	mu      sync.Mutex
	waiting []*digestBatch
	running bool
}

// Digest reads a session's digest. Every open app asks every five seconds, so those that ask
// together share one query. That query starts after they asked, so none is given a stale answer.
func (db *DB) Digest(sessionID string) (Digest, error) {
	queue := &db.digests
	queue.mu.Lock()
	if len(queue.waiting) == 0 || len(queue.waiting[len(queue.waiting)-1].sessionIDs) == digestsPerQuery {
		queue.waiting = append(queue.waiting, &digestBatch{done: make(chan struct{})})
	}
	batch := queue.waiting[len(queue.waiting)-1]
	batch.sessionIDs = append(batch.sessionIDs, sessionID)
	if !queue.running {
		queue.running = true
		go db.drainDigests()
	}
	queue.mu.Unlock()
	<-batch.done
	return batch.digests[sessionID], batch.err
}

func (db *DB) drainDigests() {
	queue := &db.digests
	for {
		queue.mu.Lock()
		if queue.running = len(queue.waiting) > 0; !queue.running {
			queue.mu.Unlock()
			return
		}
		batch := queue.waiting[0]
		queue.waiting = queue.waiting[1:]
		queue.mu.Unlock()
		batch.digests, batch.err = db.readDigests(batch.sessionIDs)
		close(batch.done)
	}
}

func (db *DB) readDigests(sessionIDs []string) (map[string]Digest, error) {
	query := `SELECT sessions.id, generation, expires, routers.id || name || connection_id || sync
		FROM sessions JOIN routers ON ` + manages("sessions.account_id") + " WHERE sessions.id "
	var ids any = sessionIDs
	if db.Postgres {
		query += "= ANY($1)"
	} else {
		list, err := json.Marshal(sessionIDs)
		if err != nil {
			return nil, err
		}
		query, ids = query+"IN (SELECT value FROM json_each($1))", string(list)
	}
	ctx, cancel := context.WithTimeout(context.Background(), digestWait)
	defer cancel()
	rows, err := db.reader.ConnPool.QueryContext(ctx, query, ids)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	digests := make(map[string]Digest, len(sessionIDs))
	for rows.Next() {
		var id string
		var digest Digest
		var router []byte
		if err := rows.Scan(&id, &digest.Generation, &digest.Expires, &router); err != nil {
			return nil, err
		}
		digest.Routers = digests[id].Routers + crc64.Checksum(router, digestTable)
		digests[id] = digest
	}
	return digests, rows.Err()
}
