// Package servertest runs the whole system in one process for tests: the real server on a real
// database, real agents on simulated routers, and an SMTP server for its mail.
package servertest

import (
	"bytes"
	"database/sql"
	"log/slog"
	"net/url"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"porchlight/server/internal/node"
	"porchlight/server/internal/store"
)

// PostgresVariable names a PostgreSQL server on which each test gets a schema. Without it, tests
// use SQLite.
const PostgresVariable = "PORCHLIGHT_TEST_DATABASE_URL"

// Patience is how long a test waits for something that should happen. It is generous because it
// measures nothing.
const Patience = 30 * time.Second

// Server is a running server.
type Server struct {
	*node.Node
	URL     string
	Mailbox *Mailbox

	t       testing.TB
	offset  atomic.Int64
	callers atomic.Int64
	log     logBuffer
}

// Start runs a server until the test ends. It trusts loopback as a proxy, so that each Client can
// have an address of its own. The test fails if the server logs an error.
func Start(t testing.TB, configure ...func(*node.Config)) *Server {
	t.Helper()
	s := &Server{t: t, Mailbox: startMailbox(t)}
	config := node.Config{
		Listen: "127.0.0.1:0", Storage: node.Storage{Data: t.TempDir(), DatabaseURL: postgresSchema(t)},
		TrustedProxy: []string{"127.0.0.1"},
		SMTPURL:      s.Mailbox.URL, Log: slog.NewTextHandler(&s.log, nil),
		Now: func() time.Time { return time.Now().Add(time.Duration(s.offset.Load())) },
	}
	for _, change := range configure {
		change(&config)
	}
	s.start(config)
	t.Cleanup(func() {
		// River logs an error if it is stopped in mid-query, so only what came before counts.
		logged := s.Log()
		s.Stop()
		if strings.Contains(logged, "level=ERROR") && !s.log.errorsAllowed.Load() {
			t.Error("the server logged an error")
		}
		if t.Failed() {
			t.Log("the server's log:\n" + s.Log())
		}
	})
	return s
}

func (s *Server) start(config node.Config) {
	s.t.Helper()
	started, err := node.Start(s.t.Context(), config)
	if err != nil {
		s.t.Fatal(err)
	}
	s.Node, s.URL = started, "http://"+started.Address.String()
}

// Stop shuts the server down. Its routers keep running.
func (s *Server) Stop() {
	// A connection that was opened and never used would hold up a graceful stop.
	httpClient.CloseIdleConnections()
	if err := s.Close(); err != nil {
		s.t.Error(err)
	}
}

// Restart stops the server if it is running, and starts it on the same address and data.
func (s *Server) Restart() {
	s.t.Helper()
	s.AllowErrors()
	s.Stop()
	config := s.Config
	config.Listen = s.Address.String()
	s.start(config)
}

// Advance moves the clock of the server and its routers. A token lasts an hour; a Client renews it.
func (s *Server) Advance(by time.Duration) { s.offset.Add(int64(by)) }

// SetClock moves that clock to an instant, from which it runs on.
func (s *Server) SetClock(to time.Time) { s.offset.Store(int64(time.Until(to))) }

// Log returns what the server has logged.
func (s *Server) Log() string { return s.log.String() }

// AllowErrors is for a test that makes the server log errors on purpose.
func (s *Server) AllowErrors() { s.log.errorsAllowed.Store(true) }

// CountQueries returns how many SQL statements were run for HTTP requests during work.
func (s *Server) CountQueries(work func()) int {
	before := len(s.Log())
	s.Logs.Database.Level.Set(slog.LevelDebug)
	work()
	s.Logs.Database.Level.Set(s.Logs.Default)
	count := 0
	for line := range strings.Lines(s.Log()[before:]) {
		if strings.Contains(line, "msg=query") && strings.Contains(line, " request=") {
			count++
		}
	}
	return count
}

// Eventually fails the test unless a condition comes true.
func Eventually(t testing.TB, what string, condition func() bool) {
	t.Helper()
	for deadline := time.Now().Add(Patience); !condition(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

func postgresSchema(t testing.TB) string {
	t.Helper()
	server := os.Getenv(PostgresVariable)
	if server == "" {
		return ""
	}
	address, err := url.Parse(server)
	if err != nil {
		t.Fatal(err)
	}
	execute := func(statement string) {
		db, err := sql.Open("pgx", server)
		if err == nil {
			defer db.Close()
			_, err = db.Exec(statement)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	schema := "test_" + store.NewID()
	execute("CREATE SCHEMA " + schema)
	t.Cleanup(func() { execute("DROP SCHEMA " + schema + " CASCADE") })
	query := address.Query()
	query.Set("search_path", schema)
	address.RawQuery = query.Encode()
	return address.String()
}

type logBuffer struct {
	mu            sync.Mutex
	text          bytes.Buffer
	errorsAllowed atomic.Bool
}

func (b *logBuffer) Write(line []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.Write(line)
}

func (b *logBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.String()
}
