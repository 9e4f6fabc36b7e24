// Package web serves the workbench over HTTP: an embedded page, and the calls of
// package api behind it.
package web

import (
	"embed"
	"io/fs"
	"mime"
	"net"
	"net/http"
	"path"
	"strings"

	"github.com/grundy/grundy/internal/web/api"
)

//go:embed static/*.html static/*.css static/*.js static/*.svg
var files embed.FS

// Page returns the files of the page, which all lie in one folder.
func Page() fs.FS {
	page, _ := fs.Sub(files, "static") // which fails only for a malformed name
	return page
}

// PagePolicy is the part of the Content-Security-Policy that a meta tag can also carry.
// It lets the page reach nothing but the place that it came from.
const PagePolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'"

const policy = PagePolicy + "; frame-ancestors 'none'"

// New returns the handler of the workbench, for a server that listens on loopback.
func New(limits api.Limits) http.Handler {
	service := api.New(limits)
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", serveStatic)
	mux.HandleFunc("GET /{name}", serveStatic)
	mux.HandleFunc("GET /api/examples", func(w http.ResponseWriter, _ *http.Request) { respond(w, api.Examples()) })
	for _, name := range service.Calls() {
		mux.Handle("POST /api/"+name, call(service, name))
	}
	return guard(mux)
}

// guard refuses what other sites can make a browser send: a request that names
// another host, as in DNS rebinding, or that comes from another origin.
func guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", policy)
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Cross-Origin-Resource-Policy", "same-origin")
		w.Header().Set("Cache-Control", "no-store")
		switch origin := r.Header.Get("Origin"); {
		case !isLoopback(r.Host):
			refuse(w, http.StatusForbidden, "the workbench answers only at 127.0.0.1 and localhost")
		case origin != "" && origin != "http://"+r.Host:
			refuse(w, http.StatusForbidden, "the workbench answers only its own page")
		default:
			next.ServeHTTP(w, r)
		}
	})
}

// isLoopback allows any port, so that a tunnel may forward the workbench.
func isLoopback(host string) bool {
	if name, _, err := net.SplitHostPort(host); err == nil {
		host = name
	}
	return host == "127.0.0.1" || host == "::1" || strings.EqualFold(host, "localhost")
}

// contentTypes overrides the system's table, which on some machines calls a script plain text.
var contentTypes = map[string]string{
	".html": "text/html; charset=utf-8",
	".css":  "text/css; charset=utf-8",
	".js":   "text/javascript; charset=utf-8",
	".svg":  "image/svg+xml",
}

func serveStatic(w http.ResponseWriter, r *http.Request) {
	name := r.PathValue("name")
	if name == "" {
		name = "index.html"
	}
	data, err := files.ReadFile("static/" + name)
	if err != nil {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", contentTypes[path.Ext(name)])
	w.Write(data)
}

// call serves the call of that name.
func call(service *api.Service, name string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if kind, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type")); kind != "application/json" {
			refuse(w, http.StatusUnsupportedMediaType, "send the request as application/json")
			return
		}
		respond(w, service.Call(r.Context(), name, r.Body))
	}
}

func refuse(w http.ResponseWriter, status int, message string) {
	respond(w, api.Refuse(status, message))
}

func respond(w http.ResponseWriter, reply api.Reply) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(reply.Status)
	w.Write(reply.Body)
}
