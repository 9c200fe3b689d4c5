package update

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/google/renameio/v2"

	"porchlight/server/internal/wire"
)

// retrialAfter gives a failed release another chance, since the fault may have been the network's.
const retrialAfter = 24 * time.Hour

// failure is the last release that failed its trial.
type failure struct {
	Version string `json:"version"`
	At      int64  `json:"at"`
	Reason  string `json:"reason"`
}

func (s *System) failurePath() string { return filepath.Join(s.host.StateDir, "failed-update.json") }

// lastFailure is zero if there is none on record.
func (s *System) lastFailure() (last failure) {
	if text, err := os.ReadFile(s.failurePath()); err == nil {
		_ = json.Unmarshal(text, &last)
	}
	return last
}

func (s *System) recordFailure(last failure) {
	text, _ := json.Marshal(last)
	if err := renameio.WriteFile(s.failurePath(), text, 0o600, renameio.WithTempDir(s.host.StateDir)); err != nil {
		s.host.Log.Error("could not record the failed update", "error", err)
	}
}

func (f failure) holdsBack(release *wire.Release, now time.Time) bool {
	return f.Version == release.Version && now.Sub(time.Unix(f.At, 0)) < retrialAfter
}

// explain is the notice for the owner, or empty once the router has moved past the failure.
func (f failure) explain(running string) string {
	if wire.CompareVersions(f.Version, running) <= 0 {
		return ""
	}
	return fmt.Sprintf("The router tried version %s and went back to %s, because %s.", f.Version, running, f.Reason)
}
