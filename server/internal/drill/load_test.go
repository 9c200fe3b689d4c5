//go:build drill

package drill

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"log"
	"math/rand/v2"
	"net"
	"net/http"
	"os"
	"os/exec"
	"strconv"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/labstack/echo/v5"
)

const (
	bareEchoVariable = "DRILL_BARE_ECHO"
	loadConnections  = 64
)

// serveBareEcho is the baseline: this test binary, run again as a server that does nothing.
func serveBareEcho(address string) {
	bare := echo.New()
	bare.GET("/", func(c *echo.Context) error { return c.JSON(http.StatusOK, map[string]string{"result": "ok"}) })
	log.Fatal(http.ListenAndServe(address, bare))
}

func startBareEcho(t testing.TB) string {
	address := freeAddress()
	process := exec.Command(os.Args[0])
	process.Env, process.SysProcAttr = []string{bareEchoVariable + "=" + address}, &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	check(t, process.Start())
	t.Cleanup(func() { _, _ = process.Process.Kill(), process.Wait() })
	eventually(t, "bare Echo", func() bool { return client{address: address}.get("/").status == http.StatusOK })
	return address
}

// caller is one app. Like the real one, it sends back the last ETag that it was given.
type caller struct {
	path, token string
	tag         atomic.Pointer[string]
}

func callers(homes []*home, path func(*home) string) []*caller {
	list := make([]*caller, len(homes))
	for i, h := range homes {
		list[i] = &caller{path: path(h), token: h.token}
	}
	return list
}

func pollPath(*home) string { return "/v2/adapter/list" }

// line is a keep-alive connection. It costs far less than net/http's client, which would take most
// of the machine from the server that is being measured.
type line struct {
	net.Conn
	replies *bufio.Reader
}

func dial(address string) line {
	conn := must(net.Dial("tcp", address))
	return line{conn, bufio.NewReaderSize(conn, 16<<10)}
}

func (l line) ask(c *caller) {
	request := "GET " + c.path + " HTTP/1.1\r\nHost: drill\r\nAuthorization: Bearer " + c.token + "\r\n"
	if tag := c.tag.Load(); tag != nil {
		request += "If-None-Match: " + *tag + "\r\n"
	}
	must(l.Write([]byte(request + "\r\n")))
	next := func() []byte { return bytes.TrimSpace(must(l.replies.ReadSlice('\n'))) }
	if status := next(); !bytes.HasPrefix(status[9:], []byte("200")) && !bytes.HasPrefix(status[9:], []byte("304")) {
		panic(fmt.Sprintf("%s answered %s", c.path, status))
	}
	length, chunked := 0, false
	for header := next(); len(header) > 0; header = next() {
		switch name, value, _ := bytes.Cut(header, []byte(": ")); string(name) {
		case "Content-Length":
			length = must(strconv.Atoi(string(value)))
		case "Transfer-Encoding":
			chunked = true
		case "Etag":
			c.tag.Store(new(string(value)))
		}
	}
	must(l.replies.Discard(length))
	for chunked {
		size := must(strconv.ParseInt(string(next()), 16, 32))
		must(l.replies.Discard(int(size) + len("\r\n")))
		chunked = size > 0
	}
}

// warm has every caller ask once, so that each holds its ETag.
func warm(address string, list []*caller) {
	l := dial(address)
	defer l.Close()
	for _, c := range list {
		l.ask(c)
	}
}

// generate has random callers ask until ctx ends, at a rate per second or, for 0, as fast as the
// server answers. It returns the rate that it reached.
func generate(ctx context.Context, address string, list []*caller, rate int) float64 {
	var asked, due atomic.Int64
	var running sync.WaitGroup
	began := time.Now()
	for range loadConnections {
		running.Go(func() {
			l := dial(address)
			defer l.Close()
			for ctx.Err() == nil {
				if rate > 0 {
					time.Sleep(time.Until(began.Add(time.Duration(due.Add(1)) * time.Second / time.Duration(rate))))
				}
				l.ask(list[rand.IntN(len(list))])
				asked.Add(1)
			}
		})
	}
	running.Wait()
	return float64(asked.Load()) / time.Since(began).Seconds()
}
