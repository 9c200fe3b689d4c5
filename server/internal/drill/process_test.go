//go:build drill

package drill

import (
	"fmt"
	"math/rand/v2"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"sync"
	"syscall"
	"testing"
	"time"

	"porchlight/server/internal/node"
)

const (
	binary       = "../../../bin/porchlight"
	secretKey    = "a secret key that only the drills use"
	enrolmentKey = "drill"
	patience     = 2 * time.Minute
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func eventually(t testing.TB, what string, condition func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !condition(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

var portsGiven sync.Map

// freeAddress is below the ephemeral range, so that no client takes it while its server restarts.
func freeAddress() string {
	for {
		address := fmt.Sprintf("127.0.0.1:%d", 20000+rand.IntN(10000))
		if _, given := portsGiven.LoadOrStore(address, true); given {
			continue
		}
		if listener, err := net.Listen("tcp", address); err == nil {
			_ = listener.Close()
			return address
		}
	}
}

// installation is a database, and the bus that its nodes share.
type installation struct {
	t        testing.TB
	storage  node.Storage
	postgres *postgres
	natsURL  string
}

func onSQLite(t testing.TB) *installation {
	return &installation{t: t, storage: node.Storage{Data: t.TempDir(), SecretKey: secretKey}}
}

func onPostgres(t testing.TB) *installation {
	in := onSQLite(t)
	in.postgres = startPostgres(t)
	in.storage.DatabaseURL = in.postgres.url("postgres")
	return in
}

var engines = []struct {
	name string
	open func(testing.TB) *installation
}{{"SQLite", onSQLite}, {"PostgreSQL", onPostgres}}

func onEachEngine(t *testing.T, test func(*testing.T, *installation)) {
	for _, engine := range engines {
		t.Run(engine.name, func(t *testing.T) {
			t.Parallel()
			test(t, engine.open(t))
		})
	}
}

func (in *installation) command(args ...string) *exec.Cmd {
	command := exec.Command(binary, args...)
	command.Env = []string{
		"PATH=" + postgresPath(), "PORCHLIGHT_BLOCK_LISTS=off", "PORCHLIGHT_ENROLMENT_KEY=" + enrolmentKey,
		"PORCHLIGHT_DATA=" + in.storage.Data, "PORCHLIGHT_DATABASE_URL=" + in.storage.DatabaseURL,
		"PORCHLIGHT_SECRET_KEY=" + in.storage.SecretKey, "PORCHLIGHT_NATS_URL=" + in.natsURL,
	}
	command.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	return command
}

// server is one node's process.
type server struct {
	*installation
	address, private, logFile string
	process                   *exec.Cmd
}

func (in *installation) startServer() *server {
	s := &server{installation: in, address: freeAddress(), private: freeAddress(), logFile: filepath.Join(in.t.TempDir(), "log")}
	in.t.Cleanup(func() {
		s.kill()
		if text, _ := os.ReadFile(s.logFile); in.t.Failed() {
			in.t.Logf("the end of the server's log:\n%s", text[max(0, len(text)-4000):])
		}
	})
	s.start()
	return s
}

func (s *server) start() {
	s.t.Helper()
	log := must(os.OpenFile(s.logFile, os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600))
	defer log.Close()
	s.process = s.command("serve", "--listen", s.address, "--metrics-listen", s.private, "--trusted-proxy", "127.0.0.1")
	s.process.Stderr = log
	check(s.t, s.process.Start())
	eventually(s.t, "the server", s.ready)
}

func (s *server) ready() bool { return s.as("").get("/readyz").status == http.StatusOK }

func (s *server) kill() { _ = s.signal(syscall.SIGKILL) }

func (s *server) signal(signal syscall.Signal) error {
	if s.process == nil || s.process.ProcessState != nil {
		return nil
	}
	_ = s.process.Process.Signal(signal)
	return s.process.Wait()
}

func (s *server) privately(path string) []byte {
	return client{address: s.private}.get(path).body
}

func (s *server) metric(name string) float64 {
	return numberAfter(s.privately("/metrics"), name)
}

// memory returns a field of the process's status, such as VmRSS, in bytes.
func (s *server) memory(field string) float64 {
	return 1024 * numberAfter(must(os.ReadFile(fmt.Sprintf("/proc/%d/status", s.process.Process.Pid))), field+":")
}

func numberAfter(text []byte, label string) float64 {
	return must(strconv.ParseFloat(string(regexp.MustCompile(`(?m)^` + regexp.QuoteMeta(label) + `\s+(\S+)`).FindSubmatch(text)[1]), 64))
}
