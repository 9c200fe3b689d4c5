//go:build drill

package drill

import (
	"net"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	natsserver "github.com/nats-io/nats-server/v2/server"
)

// Debian keeps PostgreSQL's server programs off the PATH.
func postgresPath() string {
	return strings.Join(append(must(filepath.Glob("/usr/lib/postgresql/*/bin")), os.Getenv("PATH")), ":")
}

func TestMain(m *testing.M) {
	if address := os.Getenv(bareEchoVariable); address != "" {
		serveBareEcho(address)
	}
	_ = os.Setenv("PATH", postgresPath())
	m.Run()
}

// postgres is a PostgreSQL of one test's own, with its default durability, on a Unix socket.
type postgres struct {
	t    testing.TB
	dir  string
	user *syscall.Credential
}

func startPostgres(t testing.TB) *postgres {
	p := &postgres{t: t, dir: must(os.MkdirTemp("", "drill"))}
	if os.Getuid() == 0 {
		id := must(strconv.Atoi(must(user.Lookup("postgres")).Uid))
		p.user = &syscall.Credential{Uid: uint32(id), Gid: uint32(id)}
		check(t, os.Chown(p.dir, id, id))
	}
	t.Cleanup(func() {
		_ = p.tool("pg_ctl", "-m", "immediate", "stop").Run()
		_ = os.RemoveAll(p.dir)
	})
	check(t, p.tool("initdb", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync").Run())
	p.start()
	return p
}

func (p *postgres) tool(name string, args ...string) *exec.Cmd {
	command := exec.Command(name, append([]string{"-D", filepath.Join(p.dir, "data")}, args...)...)
	command.Dir, command.SysProcAttr = p.dir, &syscall.SysProcAttr{Credential: p.user}
	return command
}

func (p *postgres) start() {
	check(p.t, p.tool("pg_ctl", "-w", "-l", filepath.Join(p.dir, "log"), "-o", "-c listen_addresses= -k "+p.dir, "start").Run())
}

// crash stops it with no checkpoint, so that it must recover from its log.
func (p *postgres) crash() { check(p.t, p.tool("pg_ctl", "-w", "-m", "immediate", "stop").Run()) }

func (p *postgres) url(database string) string {
	return "postgres://postgres@/" + database + "?host=" + p.dir
}

// natsCluster is three NATS servers.
type natsCluster struct {
	t               testing.TB
	clients, routes [3]string
	servers         []*natsserver.Server
}

func startNATS(t testing.TB) *natsCluster {
	c := &natsCluster{t: t}
	for i := range c.clients {
		c.clients[i], c.routes[i] = freeAddress(), freeAddress()
	}
	t.Cleanup(c.stop)
	c.start()
	return c
}

func (c *natsCluster) start() {
	port := func(address string) int { return must(net.ResolveTCPAddr("tcp", address)).Port }
	for i := range c.clients {
		member := must(natsserver.NewServer(&natsserver.Options{
			Host: "127.0.0.1", Port: port(c.clients[i]), NoSigs: true, NoLog: true,
			Cluster: natsserver.ClusterOpts{Name: "drill", Host: "127.0.0.1", Port: port(c.routes[i]), PoolSize: -1, NoAdvertise: true},
			Routes:  natsserver.RoutesFromStr("nats://" + strings.Join(c.routes[:], ",nats://")),
		}))
		member.Start()
		c.servers = append(c.servers, member)
	}
	for _, member := range c.servers {
		eventually(c.t, "the NATS cluster", func() bool { return member.ReadyForConnections(patience) && member.NumRemotes() == 2 })
	}
}

func (c *natsCluster) stop() {
	for _, member := range c.servers {
		member.Shutdown()
		member.WaitForShutdown()
	}
	c.servers = nil
}
