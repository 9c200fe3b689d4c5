package update_test

import (
	"context"
	"crypto/ed25519"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"porchlight/server/internal/agent"
	"porchlight/server/internal/agent/sim"
	"porchlight/server/internal/agent/update"
	"porchlight/server/internal/servertest"
	"porchlight/server/internal/wire"
)

const installed = "the installed program"

var operatorKey = ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))

// offer is what the server says, which need not be honest.
type offer struct {
	wire.Release
	program string
	// halfWay, if set, holds the download until it is closed.
	halfWay chan struct{}
}

// build makes a stand-in for a new agent, which does one thing on its trial.
func build(version, onTrial string) *offer {
	program := fmt.Sprintf("#!/bin/sh\n[ \"$1\" = version ] && echo %s && exit\n%s\n", version, onTrial)
	o := &offer{program: program, Release: wire.Release{
		Version: version, Channel: wire.ChannelStable, Arch: runtime.GOARCH,
		Size: int64(len(program)), SHA256: fmt.Sprintf("%x", sha256.Sum256([]byte(program))),
	}}
	o.Sign(operatorKey)
	return o
}

const passes = `[ "$PORCHLIGHT_AGENT_ON_TRIAL $1" = "1.0.0 run" ] && kill -USR1 $PPID && exec sleep 600`

// router is an agent of version 1.0.0, behind a proxy that makes the offers.
type router struct {
	t                      *testing.T
	url, enrolmentKey, dir string
	offered                atomic.Pointer[offer]
	asked, downloads       atomic.Int32
	trialLimit             time.Duration
	updater                *update.System
	ended                  chan error
}

func newRouter(t *testing.T, server *servertest.Server) *router {
	r := &router{t: t, enrolmentKey: server.Routers.EnrolmentKey, dir: t.TempDir(), trialLimit: servertest.Patience}
	behind, _ := url.Parse(server.URL)
	routes := http.NewServeMux()
	routes.Handle("/", httputil.NewSingleHostReverseProxy(behind))
	routes.HandleFunc(wire.ReleasesPath, func(w http.ResponseWriter, _ *http.Request) {
		_ = json.NewEncoder(w).Encode(r.offered.Load().Release)
		r.asked.Add(1)
	})
	routes.HandleFunc(wire.ProgramsPath, func(w http.ResponseWriter, _ *http.Request) {
		r.downloads.Add(1)
		o := r.offered.Load()
		fmt.Fprint(w, o.program[:len(o.program)/2])
		if _ = http.NewResponseController(w).Flush(); o.halfWay != nil {
			<-o.halfWay
		}
		fmt.Fprint(w, o.program[len(o.program)/2:])
	})
	proxy := httptest.NewServer(routes)
	t.Cleanup(proxy.Close)
	r.url = proxy.URL
	if err := os.WriteFile(r.program(), []byte(installed), 0o700); err != nil {
		t.Fatal(err)
	}
	return r
}

func (r *router) program() string { return filepath.Join(r.dir, "porchlight-agent") }

// start returns once the agent has looked for an update by itself.
func (r *router) start(o *offer) {
	r.offered.Store(o)
	r.asked.Store(0)
	r.updater = update.New(update.Options{Program: r.program(), Key: wire.ReleaseKey(operatorKey[ed25519.SeedSize:]), TrialLimit: r.trialLimit})
	running, err := agent.New(agent.Config{
		ServerURL: r.url, EnrolmentKey: r.enrolmentKey, StateDir: r.dir, Version: "1.0.0", System: r.updater.Wrap(sim.New(sim.Config{})),
	})
	if err != nil {
		r.t.Fatal(err)
	}
	ended := make(chan error, 1)
	var life sync.WaitGroup
	life.Go(func() { ended <- running.Run(r.t.Context()) })
	r.t.Cleanup(life.Wait)
	r.ended = ended
	servertest.Eventually(r.t, "a check for updates", func() bool { return r.asked.Load() > 0 })
}

func (r *router) check() error {
	ctx, cancel := context.WithTimeout(r.t.Context(), servertest.Patience)
	defer cancel()
	_, err := r.updater.Do(ctx, wire.Command{Kind: wire.CommandCheckUpdate})
	return err
}

// try does what the program's main function does when the agent stops for a restart.
func (r *router) try() {
	r.t.Helper()
	select {
	case err := <-r.ended:
		if !errors.Is(err, agent.ErrRestart) {
			r.t.Fatal(err)
		}
	case <-time.After(servertest.Patience):
		r.t.Fatalf("the agent did not stop for a trial: %+v", r.updater.Status())
	}
	r.updater.TryStaged(r.t.Context(), []string{"run"})
}

func (r *router) expectInstalled(want string) {
	r.t.Helper()
	got, _ := os.ReadFile(r.program())
	if left, _ := filepath.Glob(r.program() + ".*"); string(got) != want || len(left) > 0 {
		r.t.Errorf("installed %q, and left %v", got, left)
	}
}

func (r *router) awaitNotice(text string) {
	r.t.Helper()
	servertest.Eventually(r.t, "a notice about "+text, func() bool {
		status := r.updater.Status()
		return strings.Contains(strings.Join(status.Notices, " "), text) && !status.Firmware.OS.Updating
	})
}

func TestAGoodReleaseShowsProgressAndIsInstalled(t *testing.T) {
	r, good := newRouter(t, servertest.Start(t)), build("1.1.0", passes)
	good.halfWay = make(chan struct{})
	r.start(good)
	servertest.Eventually(t, "half the download", func() bool {
		firmware := r.updater.Status().Firmware
		return firmware.OS == wire.Image{Updating: true, Percent: 50} && firmware.Recovery.Version == "1.0.0"
	})
	close(good.halfWay)
	r.try()
	r.expectInstalled(good.program)
}

func TestReleasesThatAreNotTakenUp(t *testing.T) {
	server := servertest.Start(t)
	_, otherKey, _ := ed25519.GenerateKey(nil)
	for name, c := range map[string]struct {
		edit    func(*offer)
		refusal string
	}{
		"unsigned":          {func(o *offer) { o.Signature = nil }, "not signed"},
		"another's":         {func(o *offer) { o.Sign(otherKey) }, "not signed"},
		"old, renumbered":   {func(o *offer) { *o = *build("0.9.0", passes); o.Version = "1.1.0" }, "not signed"},
		"beta":              {func(o *offer) { o.Channel = wire.ChannelBeta; o.Sign(operatorKey) }, "beta release"},
		"another processor": {func(o *offer) { o.Arch = "mips"; o.Sign(operatorKey) }, "for mips"},
		"older":             {func(o *offer) { *o = *build("1.0.0-beta.1", passes) }, "<nil>"},
		"the same":          {func(o *offer) { *o = *build("1.0.0", passes) }, "<nil>"},
	} {
		t.Run(name, func(t *testing.T) {
			r, o := newRouter(t, server), build("1.1.0", passes)
			c.edit(o)
			r.start(o)
			if err := r.check(); !strings.Contains(fmt.Sprint(err), c.refusal) || r.downloads.Load() > 0 || r.updater.Status().Firmware.OS.Updating {
				t.Errorf("got %v after %d downloads", err, r.downloads.Load())
			}
		})
	}
}

func TestProgramsThatAreNotTried(t *testing.T) {
	server := servertest.Start(t)
	for notice, edit := range map[string]func(*offer){
		"not the program that was signed": func(o *offer) { o.program = strings.Replace(o.program, "600", "666", 1) },
		"download stopped":                func(o *offer) { o.program = o.program[:20] },
		`it is version "1.1.0"`:           func(o *offer) { o.Version = "1.2.0"; o.Sign(operatorKey) },
		"does not run on this router":     func(o *offer) { *o = *build("&& exit 3", ""); o.Version = "1.1.0"; o.Sign(operatorKey) },
	} {
		t.Run(notice, func(t *testing.T) {
			r, o := newRouter(t, server), build("1.1.0", passes)
			edit(o)
			r.start(o)
			r.awaitNotice(notice)
			r.expectInstalled(installed)
		})
	}
}

func TestAFailedTrialLeavesTheOldAgent(t *testing.T) {
	server := servertest.Start(t)
	for reason, onTrial := range map[string]string{"it stopped (exit status 2)": "exit 2", "it did not connect": "exec sleep 600"} {
		t.Run(reason, func(t *testing.T) {
			r, bad := newRouter(t, server), build("1.1.0", onTrial)
			if onTrial != "exit 2" {
				r.trialLimit = 300 * time.Millisecond
			}
			r.start(bad)
			r.try()
			r.expectInstalled(installed)

			r.trialLimit = servertest.Patience
			r.start(bad)
			r.awaitNotice("went back to 1.0.0, because " + reason)
			// Asking is answered only after the agent's own check is over.
			r.offered.Store(build("1.0.0", passes))
			if err := r.check(); err != nil || r.downloads.Load() != 1 {
				t.Errorf("the failed release was downloaded %d times: %v", r.downloads.Load(), err)
			}

			mended := build("1.1.1", passes)
			r.offered.Store(mended)
			if err := r.check(); err != nil {
				t.Fatal(err)
			}
			r.try()
			r.expectInstalled(mended.program)
		})
	}
}
