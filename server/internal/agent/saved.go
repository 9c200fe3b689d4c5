package agent

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"reflect"
	"sync"
	"time"

	"porchlight/server/internal/wire"
)

const (
	stateFile = "state.json"
	// diskFormat rises only for a change that an older agent, after a rollback, would misread.
	diskFormat = 1
)

type stateOnDisk struct {
	Format  int        `json:"format"`
	SavedAt int64      `json:"saved_at"`
	State   wire.State `json:"state"`
}

// savedState is the last good value of every section. It holds no revisions and is written only
// when its content changes, to spare the flash.
type savedState struct {
	path string
	log  *slog.Logger

	mu   sync.Mutex
	disk stateOnDisk
}

func openSavedState(stateDir string, log *slog.Logger) *savedState {
	saved := &savedState{path: filepath.Join(stateDir, stateFile), log: log}
	var disk stateOnDisk
	switch err := readVersioned(saved.path, &disk, &disk.Format); {
	case err == nil:
		saved.disk = disk
	case !errors.Is(err, fs.ErrNotExist):
		log.Error("the saved rules cannot be used; waiting for the server's", "error", err)
	}
	return saved
}

func readVersioned(path string, into any, format *int) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(text, into); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	if *format != diskFormat {
		return fmt.Errorf("%s has format %d, and this agent reads %d", path, *format, diskFormat)
	}
	return nil
}

func writeJSON(path string, value any) error {
	text, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return writePrivateFile(path, text)
}

func (s *savedState) state() wire.State {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.disk.State
}

func (s *savedState) savedAt() time.Time {
	s.mu.Lock()
	defer s.mu.Unlock()
	return time.Unix(s.disk.SavedAt, 0)
}

// update logs a failure and carries on: a full disk must not stop a pause.
func (s *savedState) update(now time.Time, change func(*wire.State)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	next := stateOnDisk{Format: diskFormat, SavedAt: now.Unix(), State: s.disk.State}
	change(&next.State)
	if reflect.DeepEqual(next.State, s.disk.State) {
		return
	}
	s.disk = next
	if err := writeJSON(s.path, next); err != nil {
		s.log.Error("the rules are in force but could not be saved for the next boot", "error", err)
	}
}
