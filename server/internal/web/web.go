// Package web serves the two web builds from inside the binary, on one origin: the site for sign-in
// and admins, and the owner's app.
package web

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"mime"
	"net/http"
	"path"
	"slices"
	"strings"
	"sync"
	"time"
)

//go:embed all:dist
var builds embed.FS

const (
	siteDir = "dist/site"
	appDir  = "dist/app"
)

var (
	// sitePages are the first path segments that the site answers. The app answers the rest.
	sitePages = []string{"", "login", "passwordRecovery", "passwordReset", "unsubscribe", "admin"}
	// hashedDirs hold files whose names change with their content.
	hashedDirs   = []string{"site-assets", "_expo", "assets"}
	compressible = []string{".html", ".js", ".css", ".json", ".svg", ".ico", ".ttf"}
)

// Handler serves the builds.
type Handler struct {
	files  fs.FS
	policy string
	loaded sync.Map
}

// New returns a handler for the builds that were embedded.
func New(outside Outside) *Handler { return &Handler{files: builds, policy: contentPolicy(outside)} }

func (h *Handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.Method != http.MethodGet && r.Method != http.MethodHead {
		w.Header().Set("Allow", "GET, HEAD")
		http.Error(w, "Method not allowed", http.StatusMethodNotAllowed)
		return
	}
	w.Header().Set("Content-Security-Policy", h.policy)
	name := path.Clean("/" + r.URL.Path)
	first, _, _ := strings.Cut(name[1:], "/")
	hashed := slices.Contains(hashedDirs, first)
	candidates := []string{siteDir + name, appDir + name}
	switch {
	case slices.Contains(sitePages, first):
		candidates = []string{siteDir + "/index.html"}
	case !hashed:
		candidates = append(candidates, appDir+"/index.html")
	}
	for _, candidate := range candidates {
		if found := h.load(candidate); found != nil {
			found.serve(w, r, hashed)
			return
		}
	}
	if hashed {
		http.NotFound(w, r)
		return
	}
	http.Error(w, "This binary was built without its web apps. Build it with: make build", http.StatusNotFound)
}

type file struct {
	name, tag      string
	plain, gzipped []byte
}

// load compresses each file once, on its first request.
func (h *Handler) load(name string) *file {
	if known, ok := h.loaded.Load(name); ok {
		return known.(*file)
	}
	plain, err := fs.ReadFile(h.files, name)
	if err != nil {
		return nil
	}
	loaded := &file{name: name, plain: plain, tag: fmt.Sprintf(`W/"%.12x"`, sha256.Sum256(plain))}
	if slices.Contains(compressible, path.Ext(name)) {
		var packed bytes.Buffer
		// The level is valid and a buffer takes every write, so nothing here can fail.
		writer, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression)
		_, _ = writer.Write(plain)
		_ = writer.Close()
		loaded.gzipped = packed.Bytes()
	}
	h.loaded.Store(name, loaded)
	return loaded
}

func (f *file) serve(w http.ResponseWriter, r *http.Request, immutable bool) {
	header := w.Header()
	header.Set("ETag", f.tag)
	header.Set("Vary", "Accept-Encoding")
	header.Set("Cache-Control", "no-cache")
	if immutable {
		header.Set("Cache-Control", "public, max-age=31536000, immutable")
	}
	content := f.plain
	if f.gzipped != nil && strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
		content = f.gzipped
		header.Set("Content-Encoding", "gzip")
		header.Set("Content-Type", mime.TypeByExtension(path.Ext(f.name)))
	}
	http.ServeContent(w, r, f.name, time.Time{}, bytes.NewReader(content))
}
