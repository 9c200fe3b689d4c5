// Package setup serves the page on the home network that shows a router's activation code.
package setup

import (
	_ "embed"
	"html"
	"io"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"time"

	"porchlight/server/internal/agent"
)

// codePatience is how long a visit waits for the server's code before the page says to hold on.
const codePatience = 2 * time.Second

// The page is filled by replacement because html/template would add a megabyte to the binary.
//
//go:embed page.html
var page string

// view is one state of the page.
type view struct {
	tone, title, text, code string
	// reloadSeconds is how soon the browser looks again.
	reloadSeconds string
}

// Page shows the activation code, and keeps it live.
func Page(router *agent.Agent) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		router.RequestCode()
		for deadline := time.Now().Add(codePatience); awaitsCode(router) && time.Now().Before(deadline) && r.Context().Err() == nil; {
			time.Sleep(20 * time.Millisecond)
		}
		shown := viewOf(router)
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		w.Header().Set("Cache-Control", "no-store")
		w.Header().Set("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'")
		w.Header().Set("Refresh", shown.reloadSeconds)
		_, _ = io.WriteString(w, strings.NewReplacer(
			"{tone}", shown.tone, "{title}", shown.title, "{text}", shown.text, "{code}", html.EscapeString(shown.code),
		).Replace(page))
	}
}

func awaitsCode(router *agent.Agent) bool {
	return router.Connected() && !router.Claimed() && router.ActivationCode() == ""
}

func viewOf(router *agent.Agent) view {
	switch code := router.ActivationCode(); {
	case !router.Connected():
		return view{
			tone: "waiting", title: "Waiting for the internet", reloadSeconds: "5",
			text: "This router can’t reach Porchlight yet. Check the cable from your modem. This page will update by itself.",
		}
	case router.Claimed():
		return view{
			tone: "done", title: "This router is all set", reloadSeconds: "300",
			text: "It’s connected and belongs to an account. Open the Porchlight app to manage your home.",
		}
	case code == "":
		return view{tone: "waiting", title: "Getting your code", text: "This takes a few seconds.", reloadSeconds: "2"}
	default:
		return view{
			tone: "ready", title: "Your activation code", code: code, reloadSeconds: "60",
			text: "Enter it in the Porchlight app. It works once, for the next 30 minutes.",
		}
	}
}

// LANOnly refuses callers outside the home network. It also refuses public host names, under which
// a web page could have a visitor's browser fetch the code for it.
func LANOnly(system agent.System, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		caller, err := netip.ParseAddrPort(r.RemoteAddr)
		if err != nil || !system.OnLAN(caller.Addr().Unmap()) || !isLocalName(r.Host) {
			http.Error(w, "Open this page from your home network, at the router's IP address.", http.StatusForbidden)
			return
		}
		next.ServeHTTP(w, r)
	})
}

func isLocalName(host string) bool {
	if name, _, err := net.SplitHostPort(host); err == nil {
		host = name
	}
	if _, err := netip.ParseAddr(strings.Trim(host, "[]")); err == nil {
		return true
	}
	host = strings.ToLower(host)
	return !strings.Contains(host, ".") || slices.ContainsFunc([]string{".lan", ".local", ".home.arpa", ".internal"},
		func(suffix string) bool { return strings.HasSuffix(host, suffix) })
}
