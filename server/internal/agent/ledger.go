package agent

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"porchlight/server/internal/wire"
)

const (
	usageDir = "usage"
	// saveEvery bounds what a power cut loses during an outage. A connected router writes nothing.
	saveEvery = time.Hour
	// maxBatchEntries keeps a batch within wire.MaxMessageBytes.
	maxBatchEntries = 4000
	// maxKeptEntries is about three weeks of twenty busy devices. Past it, the oldest are dropped.
	maxKeptEntries = 40_000
	// resendAfter covers a server that took a batch but could not store it.
	resendAfter = 30 * time.Second
)

type batchOnDisk struct {
	Format int `json:"format"`
	// Position orders batches across series.
	Position int64           `json:"position"`
	Batch    wire.UsageBatch `json:"batch"`
}

type keptBatch struct {
	batchOnDisk
	saved bool
}

type bucket struct {
	mac string
	at  int64
}

// ledger keeps usage until the server has stored it. Each boot is a new series, so that no counter
// needs writing to flash.
type ledger struct {
	host   *Host
	dir    string
	series string

	mu               sync.Mutex
	number, position int64
	// open is usage that is in no batch yet, and so can still be added to and re-dated.
	open    map[bucket]wire.UsageEntry
	batches []keptBatch
	sentAt  time.Time
	// restUntil is when the server wants the next batch, at the earliest.
	restUntil time.Time
	// The last collection, by the best known time and by the system's monotonic clock.
	collectedAt, collectedAtSystem time.Time
}

func openLedger(host *Host) *ledger {
	l := &ledger{
		host: host, dir: filepath.Join(host.StateDir, usageDir), series: rand.Text(),
		open: map[bucket]wire.UsageEntry{}, collectedAt: host.Now(), collectedAtSystem: host.clock.system(),
	}
	files, _ := os.ReadDir(l.dir) // There is none until the first outage.
	for _, file := range files {
		path := filepath.Join(l.dir, file.Name())
		kept := keptBatch{saved: true}
		if err := readVersioned(path, &kept.batchOnDisk, &kept.Format); err != nil {
			host.Log.Warn("discarded unreadable usage", "error", err)
			_ = os.Remove(path)
			continue
		}
		l.batches, l.position = append(l.batches, kept), kept.Position
	}
	return l
}

func (l *ledger) run(ctx context.Context) {
	collect, save := time.NewTicker(wire.UsageEvery), time.NewTicker(saveEvery)
	defer collect.Stop()
	defer save.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-collect.C:
			l.collect()
		case <-l.host.usageReady:
			l.collect()
		case <-save.C:
			if !l.host.agent.Connected() {
				l.save()
			}
		}
	}
}

func (l *ledger) collect() {
	defer l.host.Changed()
	l.mu.Lock()
	defer l.mu.Unlock()
	now := l.followClock()
	for _, entry := range l.host.agent.config.System.TakeUsage() {
		entry.At = cmp.Or(entry.At, now.Unix())
		l.add(entry)
	}
}

// followClock re-dates what was counted under a clock that has since been put right.
func (l *ledger) followClock() time.Time {
	now, system := l.host.Now(), l.host.clock.system()
	jump := now.Round(0).Sub(l.collectedAt.Round(0)) - system.Sub(l.collectedAtSystem)
	l.collectedAt, l.collectedAtSystem = now, system
	if jump.Abs() > 2*clockTolerance {
		misdated := l.open
		l.open = make(map[bucket]wire.UsageEntry, len(misdated))
		for _, entry := range misdated {
			entry.At = min(now.Unix(), entry.At+int64(jump/time.Second)+wire.UsageBucketSeconds/2)
			l.add(entry)
		}
	}
	return now
}

func (l *ledger) add(entry wire.UsageEntry) {
	entry.At -= entry.At % wire.UsageBucketSeconds
	key := bucket{entry.MAC, entry.At}
	sum := l.open[key]
	entry.Rx, entry.Tx, entry.Ads, entry.Threats = entry.Rx+sum.Rx, entry.Tx+sum.Tx, entry.Ads+sum.Ads, entry.Threats+sum.Threats
	l.open[key] = entry
}

// seal turns the open usage into batches, which never change.
func (l *ledger) seal() {
	entries := make([]wire.UsageEntry, 0, len(l.open))
	for _, entry := range l.open {
		entries = append(entries, entry)
	}
	clear(l.open)
	slices.SortFunc(entries, func(a, b wire.UsageEntry) int {
		return cmp.Or(cmp.Compare(a.At, b.At), cmp.Compare(a.MAC, b.MAC))
	})
	for chunk := range slices.Chunk(entries, maxBatchEntries) {
		l.number++
		l.position++
		batch := wire.UsageBatch{Series: l.series, Number: l.number, Entries: chunk}
		l.batches = append(l.batches, keptBatch{batchOnDisk: batchOnDisk{diskFormat, l.position, batch}})
	}
}

// save writes each batch once, to a file of its own.
func (l *ledger) save() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.seal()
	kept := 0
	for _, batch := range l.batches {
		kept += len(batch.Batch.Entries)
	}
	for kept > maxKeptEntries {
		l.host.Log.Warn("the server has been away too long; dropped the oldest usage")
		kept -= len(l.batches[0].Batch.Entries)
		l.dropFirst()
	}
	for i := range l.batches {
		if batch := &l.batches[i]; !batch.saved {
			if err := writeJSON(l.path(batch.Position), batch.batchOnDisk); err != nil {
				l.host.Log.Error("could not save usage", "error", err)
				return
			}
			batch.saved = true
		}
	}
}

func (l *ledger) path(position int64) string {
	return filepath.Join(l.dir, fmt.Sprintf("%012d.json", position))
}

func (l *ledger) dropFirst() {
	if first := l.batches[0]; first.saved {
		if err := os.Remove(l.path(first.Position)); err != nil {
			l.host.Log.Error("could not remove saved usage", "error", err)
		}
	}
	l.batches = slices.Delete(l.batches, 0, 1)
	l.sentAt = time.Time{}
}

// takeDue returns the batch to send now, if any. One is in flight at a time.
func (l *ledger) takeDue() *wire.UsageBatch {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.batches) == 0 && time.Now().After(l.restUntil) {
		l.seal()
	}
	if len(l.batches) == 0 || time.Since(l.sentAt) < resendAfter {
		return nil
	}
	l.sentAt = time.Now()
	return new(l.batches[0].Batch)
}

// hurry makes all usage due now, whatever rest the server asked for.
func (l *ledger) hurry() {
	l.collect()
	l.mu.Lock()
	defer l.mu.Unlock()
	l.restUntil = time.Time{}
}

// sendAgain forgets that a batch is in flight.
func (l *ledger) sendAgain() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.sentAt = time.Time{}
}

func (l *ledger) acknowledge(ack wire.UsageAck) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.batches) > 0 && l.batches[0].Batch.Series == ack.Series && l.batches[0].Batch.Number == ack.Number {
		l.dropFirst()
		l.restUntil = time.Now().Add(min(time.Duration(ack.RestSeconds)*time.Second, saveEvery))
	}
}
