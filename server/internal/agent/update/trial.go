package update

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"runtime"
	"runtime/debug"
	"syscall"
	"time"
)

// An old agent starts a new one with its own arguments, and its own version in trialVariable. The
// new one sends it passedSignal when it has proved itself, and is then stopped with SIGTERM.
const (
	trialVariable = "PORCHLIGHT_AGENT_ON_TRIAL"
	passedSignal  = syscall.SIGUSR1
	stopLimit     = 10 * time.Second
)

func (s *System) proveSelf(ctx context.Context) {
	if s.host.AwaitServer(ctx) != nil {
		return
	}
	select {
	case <-ctx.Done():
	case <-time.After(s.options.Settle):
		if parent := os.Getppid(); parent > 1 && s.host.AwaitServer(ctx) == nil {
			_ = syscall.Kill(parent, passedSignal)
		}
	}
}

// TryStaged puts a downloaded release on trial, if there is one, and installs it if it passes. Call it
// when the agent has stopped for a restart and freed its ports, and then start the installed program.
func (s *System) TryStaged(ctx context.Context, arguments []string) {
	if s.staged == nil {
		return
	}
	defer os.Remove(s.stagedPath())
	debug.FreeOSMemory() // The two agents share a small router for a while.
	err := s.runTrial(ctx, arguments)
	if err == nil {
		err = os.Rename(s.stagedPath(), s.options.Program)
		syscall.Sync()
	}
	if err == nil {
		s.host.Log.Info("installed a new version of the agent", "version", s.staged.Version)
	} else if ctx.Err() == nil {
		s.host.Log.Error("going back to the last good version", "failed", s.staged.Version, "error", err)
		s.recordFailure(failure{Version: s.staged.Version, At: s.host.Now().Unix(), Reason: err.Error()})
	}
}

func (s *System) runTrial(ctx context.Context, arguments []string) error {
	// The handler stays: a late signal must not end this process.
	passed := make(chan os.Signal, 1)
	signal.Notify(passed, passedSignal)
	// The kernel ties the child's life to the thread that started it.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()

	ctx, stop := context.WithTimeout(ctx, s.options.TrialLimit)
	defer stop()
	child := exec.CommandContext(ctx, s.stagedPath(), arguments...)
	child.Env = append(os.Environ(), trialVariable+"="+s.host.Version)
	child.Stdout, child.Stderr = os.Stdout, os.Stderr
	child.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	child.Cancel, child.WaitDelay = func() error { return child.Process.Signal(syscall.SIGTERM) }, stopLimit
	if err := child.Start(); err != nil {
		return fmt.Errorf("it did not start: %w", err)
	}
	ended := make(chan struct{})
	go func() {
		_ = child.Wait()
		close(ended)
	}()

	select {
	case <-passed:
		stop()
		<-ended
		return nil
	case <-ended:
		if ctx.Err() != nil {
			return errors.New("it did not connect to the server")
		}
		return fmt.Errorf("it stopped (%s)", child.ProcessState)
	}
}
