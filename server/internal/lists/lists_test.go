package lists_test

import (
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"porchlight/server/internal/blocklist"
	"porchlight/server/internal/fault"
	"porchlight/server/internal/lists"
	"porchlight/server/internal/node"
	"porchlight/server/internal/servertest"
	"porchlight/server/internal/store"
	"porchlight/server/internal/wire"
)

// publisher is a list's web site, whose behaviour a test can change.
type publisher struct {
	url     string
	handler atomic.Pointer[http.HandlerFunc]
	sent    atomic.Int32
}

func startPublisher(t *testing.T, text string) *publisher {
	p := new(publisher)
	p.publish(text)
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { (*p.handler.Load())(w, r) }))
	t.Cleanup(site.Close)
	p.url = site.URL + "/list.txt?key=secret"
	return p
}

func (p *publisher) behave(handler http.HandlerFunc) { p.handler.Store(&handler) }

func (p *publisher) publish(text string) {
	etag := fmt.Sprintf("%q", fmt.Sprint(len(text)))
	p.behave(func(w http.ResponseWriter, r *http.Request) {
		if w.Header().Set("ETag", etag); r.Header.Get("If-None-Match") == etag {
			w.WriteHeader(http.StatusNotModified)
			return
		}
		p.sent.Add(1)
		_, _ = io.WriteString(w, text)
	})
}

// nodeOn is one more node's share of the lists, on a server's database. It runs no job of its own.
func nodeOn(t *testing.T, server *servertest.Server, entries ...string) *lists.Service {
	sources, err := lists.ParseSources(entries)
	if err != nil {
		t.Fatal(err)
	}
	return &lists.Service{DB: server.DB, Sources: sources, Now: server.Now, Log: slog.New(slog.DiscardHandler)}
}

// blocked gives those of a to e, under .example, that a node's ads list blocks.
func blocked(t *testing.T, node *lists.Service) (letters string) {
	t.Helper()
	compiled, err := node.Compiled(t.Context(), wire.ListAds)
	if err != nil {
		t.Fatal(err)
	}
	list, err := blocklist.Open(compiled.File)
	if err != nil {
		t.Fatal(err)
	}
	for _, letter := range "abcde" {
		if list.Blocks([]byte(string(letter) + ".example")) {
			letters += string(letter)
		}
	}
	return letters
}

func refresh(t *testing.T, node *lists.Service) {
	t.Helper()
	if err := node.Refresh(t.Context()); err != nil {
		t.Fatal(err)
	}
}

func TestARouterFetchesWhatTheJobDownloaded(t *testing.T) {
	site := startPublisher(t, "\ufeff# title\r\n0.0.0.0 a.example\r\n")
	server := servertest.Start(t, func(config *node.Config) { config.BlockLists = []string{"ads=" + site.url} })
	router := server.Visitor().WithToken(server.Keys.Sign("router", server.StartRouter().ID))

	var reply *servertest.Reply
	servertest.Eventually(t, "the list", func() bool {
		reply = router.Get(wire.ListsPath + "ads")
		return !reply.Is(fault.ListNotReady)
	})
	list, err := blocklist.Open(reply.OK().Body)
	if err != nil || !list.Blocks([]byte("a.example")) {
		t.Fatalf("the list does not block: %v", err)
	}
	request, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, server.URL+wire.ListsPath+"ads", nil)
	request.Header = http.Header{"Authorization": {"Bearer " + router.Token}, "If-None-Match": {`"` + list.Checksum() + `"`}}
	again, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	if again.Body.Close(); again.StatusCode != http.StatusNotModified {
		t.Errorf("asking again gave %s", again.Status)
	}
	router.Get(wire.ListsPath+"sport").Fails(http.StatusNotFound, fault.NoSuchList)
}

func TestEveryNodeServesWhatOneDownloads(t *testing.T) {
	server, site := servertest.Start(t), startPublisher(t, "a.example\nb.example")
	own := filepath.Join(t.TempDir(), "own.txt")
	if err := os.WriteFile(own, []byte("@@||b.example^\ne.example"), 0o600); err != nil {
		t.Fatal(err)
	}
	first, second := nodeOn(t, server, "ads="+site.url, "ads="+own), nodeOn(t, server, "ads="+site.url, "ads="+own)
	if _, err := second.Compiled(t.Context(), wire.ListAds); !errors.Is(err, fault.ListNotReady) {
		t.Errorf("before any download: %v", err)
	}
	refresh(t, first)
	if got := blocked(t, second); got != "ae" {
		t.Errorf("blocks %q", got)
	}

	server.Advance(7 * time.Hour)
	refresh(t, second)
	site.publish("a.example\nb.example\nc.example")
	refresh(t, first)
	if site.sent.Load() != 1 {
		t.Errorf("an unchanged or fresh list was sent %d times", site.sent.Load())
	}
	server.Advance(7 * time.Hour)
	refresh(t, first)
	if got := blocked(t, second); got != "ace" {
		t.Errorf("after the list changed, blocks %q", got)
	}

	server.Advance(31 * 24 * time.Hour)
	refresh(t, nodeOn(t, server, "ads="+own))
	var kept int64
	if err := server.DB.Read(t.Context()).Model(&store.ListContent{}).Count(&kept).Error; err != nil || kept != 1 {
		t.Errorf("%d lists are kept after one was dropped: %v", kept, err)
	}
}

func TestABadDownloadKeepsTheOldList(t *testing.T) {
	server := servertest.Start(t)
	site, other := startPublisher(t, "a.example\nb.example\nc.example\nd.example"), startPublisher(t, "x.example")
	only := nodeOn(t, server, "ads="+site.url, "ads="+other.url)
	refresh(t, only)
	server.Advance(7 * time.Hour)
	other.publish("e.example\n")

	saying := func(text string) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, text) }
	}
	for cause, handler := range map[string]http.HandlerFunc{
		"404":              http.NotFound,
		"not a block list": saying("<html><body>Blocked by your provider</body></html>"),
		"no names":         saying(""),
		"shrank":           saying("a.example"),
		"EOF":              func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
		"unexpected EOF": func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Length", "1000")
			saying("a.example\nb.example\nc.example\nd.exa")(w, r)
		},
	} {
		site.behave(handler)
		if err := only.Refresh(t.Context()); err == nil || !strings.Contains(err.Error(), cause) || strings.Contains(err.Error(), "secret") {
			t.Errorf("got %v, want an error about %q and no secret", err, cause)
		}
		if got := blocked(t, only); got != "abcde" {
			t.Errorf("after %s, blocks %q", cause, got)
		}
	}

	site.behave(saying("a.example"))
	server.Advance(3 * 24 * time.Hour)
	if refresh(t, only); blocked(t, only) != "ae" {
		t.Errorf("a list that stayed small blocks %q", blocked(t, only))
	}
}

func TestParseSources(t *testing.T) {
	sources, err := lists.ParseSources([]string{" Default", "", "ADS = https://lists.example/a?b=c#exact "})
	want := lists.Source{Kind: wire.ListAds, Location: "https://lists.example/a?b=c", Bare: blocklist.ExactOnly}
	if err != nil || len(sources) <= len(wire.ListKinds) || sources[len(sources)-1] != want {
		t.Errorf("got %v: %v", sources, err)
	}
	if sources, err := lists.ParseSources([]string{"off"}); err != nil || len(sources) != 0 {
		t.Errorf("off gave %v: %v", sources, err)
	}
	for entries, cause := range map[string]string{
		"https://lists.example/a": `"ads="`,
		"ads=lists.example/a":     "http or https URL",
		"off,default":             "off",
	} {
		if _, err := lists.ParseSources(strings.Split(entries, ",")); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v", entries, err)
		}
	}
}
