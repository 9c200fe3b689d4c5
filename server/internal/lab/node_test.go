//go:build lab

package lab

import (
	"bytes"
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/vishvananda/netns"
)

// patience is how long anything may take on a busy machine.
const patience = 90 * time.Second

// node is a machine: a network namespace with no name, which goes when its last user does.
type node struct {
	t         testing.TB
	namespace netns.NsHandle
}

func newNode(t testing.TB) *node {
	t.Helper()
	n := &node{t: t}
	err := awayFromHome(func() (err error) {
		n.namespace, err = netns.New()
		return err
	})
	if err != nil {
		t.Fatalf("the lab needs root, to make network namespaces: %v", err)
	}
	t.Cleanup(func() { n.namespace.Close() })
	n.ip("link set lo up")
	n.sysctl("net/ipv6/conf/default/accept_dad", "0")
	return n
}

// awayFromHome lets do move its thread to another namespace, and moves it back.
func awayFromHome(do func() error) error {
	runtime.LockOSThread()
	home, err := netns.Get()
	if err != nil {
		return err
	}
	defer func() {
		if netns.Set(home) == nil {
			runtime.UnlockOSThread()
		}
		home.Close()
	}()
	return do()
}

// inside runs do in the namespace. The sockets and processes that it makes stay there.
func (n *node) inside(do func() error) error {
	return awayFromHome(func() error {
		if err := netns.Set(n.namespace); err != nil {
			return err
		}
		return do()
	})
}

func (n *node) must(err error) {
	n.t.Helper()
	if err != nil {
		n.t.Fatal(err)
	}
}

// run waits for a program, and returns what it printed.
func (n *node) run(input, program string, arguments ...string) string {
	n.t.Helper()
	command := exec.Command(program, arguments...)
	command.Stdin = strings.NewReader(input)
	var output []byte
	if err := n.inside(func() (err error) { output, err = command.CombinedOutput(); return err }); err != nil {
		n.t.Fatalf("%s %s: %v\n%s\n%s", program, strings.Join(arguments, " "), err, input, output)
	}
	return string(output)
}

// ip runs commands of ip(8), one a line.
func (n *node) ip(format string, values ...any) {
	n.t.Helper()
	n.run(fmt.Sprintf(format, values...)+"\n", "ip", "-batch", "-")
}

func (n *node) sysctl(name, value string) {
	n.t.Helper()
	n.must(n.inside(func() error { return os.WriteFile("/proc/sys/"+name, []byte(value), 0o644) }))
}

// cable joins two nodes, and gives the interface at each end its name.
func (n *node) cable(here string, other *node, there string) {
	n.t.Helper()
	n.ip("link add %s type veth peer name %s netns /proc/%d/fd/%d\nlink set %[1]s up", here, there, os.Getpid(), other.namespace)
	other.ip("link set %s up", there)
}

// dial takes an IP address, not a name.
func (n *node) dial(ctx context.Context, network, address string) (conn net.Conn, err error) {
	err = n.inside(func() (err error) { conn, err = new(net.Dialer).DialContext(ctx, network, address); return err })
	return conn, err
}

func (n *node) listen(address string) (listener net.Listener) {
	n.t.Helper()
	n.must(n.inside(func() (err error) { listener, err = net.Listen("tcp", address); return err }))
	n.t.Cleanup(func() { listener.Close() })
	return listener
}

func (n *node) listenUDP(address string) (conn net.PacketConn) {
	n.t.Helper()
	n.must(n.inside(func() (err error) { conn, err = net.ListenPacket("udp", address); return err }))
	n.t.Cleanup(func() { conn.Close() })
	return conn
}

// process is a program that runs until it is stopped or the test ends.
type process struct {
	command *exec.Cmd
	ended   chan struct{}

	mu     sync.Mutex
	output bytes.Buffer
}

// start shows the program's output if the test fails.
func (n *node) start(program string, arguments ...string) *process {
	n.t.Helper()
	p := &process{command: exec.Command(program, arguments...), ended: make(chan struct{})}
	p.command.Env = []string{"PATH=" + os.Getenv("PATH"), "PORCHLIGHT_BLOCK_LISTS=off"}
	p.command.Stdout, p.command.Stderr = p, p
	p.command.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	p.command.WaitDelay = time.Second
	n.must(n.inside(p.command.Start))
	go func() {
		_ = p.command.Wait()
		close(p.ended)
	}()
	n.t.Cleanup(func() {
		p.kill()
		if n.t.Failed() {
			log := p.log()
			n.t.Logf("%s said:\n%s", program, log[max(0, len(log)-4000):])
		}
	})
	return p
}

func (p *process) Write(text []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.output.Write(text)
}

func (p *process) log() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.output.String()
}

// stop ends the program in good order, and kill as a crash would.
func (p *process) stop() { p.end(syscall.SIGTERM) }
func (p *process) kill() { p.end(syscall.SIGKILL) }

func (p *process) end(signal os.Signal) {
	_ = p.command.Process.Signal(signal)
	<-p.ended
}

func eventually(t testing.TB, what string, happened func() bool) {
	t.Helper()
	deadline := time.Now().Add(patience)
	for pause := 10 * time.Millisecond; !happened(); pause = min(2*pause, 250*time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("waited in vain until %s", what)
		}
		time.Sleep(pause)
	}
}
