package update

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"time"

	"porchlight/server/internal/wire"
)

const (
	maxReleaseBytes = 64 << 10
	checkLimit      = time.Minute
	downloadLimit   = 30 * time.Minute
	// progressStep keeps a download to twenty status messages.
	progressStep = 5
)

func (s *System) stagedPath() string { return s.options.Program + ".new" }

func (s *System) get(ctx context.Context, path string) (*http.Response, error) {
	request, err := s.host.NewRequest(ctx, http.MethodGet, path, nil)
	if err != nil {
		return nil, err
	}
	reply, err := s.host.Client().Do(request)
	if err == nil && reply.StatusCode != http.StatusOK && reply.StatusCode != http.StatusNoContent {
		reply.Body.Close()
		return nil, fmt.Errorf("the server answered %s", reply.Status)
	}
	return reply, err
}

// findNewer returns the release to install, or nil if the agent is up to date. The server is trusted
// with nothing here: it can hold a release back, but not make one up or bring an old one back.
func (s *System) findNewer(ctx context.Context) (*wire.Release, error) {
	ctx, cancel := context.WithTimeout(ctx, checkLimit)
	defer cancel()
	s.mu.Lock()
	channel := cmp.Or(s.channel, wire.ChannelStable)
	s.mu.Unlock()
	reply, err := s.get(ctx, wire.ReleasesPath+channel+"/"+runtime.GOARCH)
	if err != nil {
		return nil, err
	}
	defer reply.Body.Close()
	if reply.StatusCode == http.StatusNoContent {
		return nil, nil
	}
	var release wire.Release
	switch err := json.NewDecoder(io.LimitReader(reply.Body, maxReleaseBytes)).Decode(&release); {
	case err != nil:
		return nil, fmt.Errorf("the server's description of the release is unreadable: %w", err)
	case !release.SignedBy(s.options.Key):
		return nil, errors.New("the update was refused, because it is not signed by this router's release key")
	case release.Arch != runtime.GOARCH || !release.Suits(channel):
		return nil, fmt.Errorf("the update was refused, because it is a %s release for %s", release.Channel, release.Arch)
	case wire.CompareVersions(release.Version, s.host.Version) <= 0:
		return nil, nil
	}
	return &release, nil
}

// stage leaves a release's program beside the installed one, verified and known to run here.
func (s *System) stage(ctx context.Context, release *wire.Release) error {
	ctx, cancel := context.WithTimeout(ctx, downloadLimit)
	defer cancel()
	s.setProgress(0)
	err := s.download(ctx, release)
	if err == nil {
		err = checkRuns(ctx, s.stagedPath(), release.Version)
	}
	if err != nil {
		_ = os.Remove(s.stagedPath())
		return err
	}
	s.host.Log.Info("trying a new version of the agent", "version", release.Version)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.staged = release
	return nil
}

func (s *System) download(ctx context.Context, release *wire.Release) error {
	reply, err := s.get(ctx, wire.ProgramsPath+release.SHA256)
	if err != nil {
		return err
	}
	defer reply.Body.Close()
	// It becomes executable only once it is verified.
	file, err := os.OpenFile(s.stagedPath(), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	defer file.Close()

	checksum := sha256.New()
	var done int64
	for percent := progressStep; percent <= 100; percent += progressStep {
		copied, err := io.CopyN(io.MultiWriter(file, checksum), reply.Body, release.Size*int64(percent)/100-done)
		if done += copied; err != nil {
			return fmt.Errorf("the download stopped after %d of %d bytes: %w", done, release.Size, err)
		}
		s.setProgress(percent)
	}
	if hex.EncodeToString(checksum.Sum(nil)) != release.SHA256 {
		return errors.New("the download is not the program that was signed")
	}
	return errors.Join(file.Chmod(0o755), file.Sync(), file.Close())
}

// checkRuns also catches a release signed under the wrong number, which would be installed for ever.
func checkRuns(ctx context.Context, program, version string) error {
	ctx, cancel := context.WithTimeout(ctx, checkLimit)
	defer cancel()
	output, err := exec.CommandContext(ctx, program, "version").Output()
	if err != nil {
		return fmt.Errorf("it does not run on this router: %w", err)
	}
	if said := strings.TrimSpace(string(output)); wire.CompareVersions(said, version) != 0 {
		return fmt.Errorf("the program says that it is version %.40q", said)
	}
	return nil
}
