package main

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/web"
	"github.com/grundy/grundy/internal/web/api"
)

var (
	//go:embed page/*.js page/*.css workers/worker.js
	overlay embed.FS

	//go:embed workers/service-worker.js
	serviceWorker []byte
)

// The files outside the folder of the release.
const (
	indexFile         = "index.html"
	examplesFile      = "api/examples"
	serviceWorkerFile = "service-worker.js"
)

// A fileSet holds contents by name, with slashes between folders.
type fileSet map[string][]byte

// assemble returns the files of the site.
func assemble(e engine) (fileSet, error) {
	packed := compress(e.module) // here, because many hosts do not compress WebAssembly
	files := fileSet{
		examplesFile:      api.Examples().Body,
		serviceWorkerFile: serviceWorker,
		"engine.wasm.gz":  packed,
		"wasm_exec.js":    e.runner,
		"sizes.js":        fmt.Appendf(nil, "export const sizes = { packed: %d, plain: %d };\n", len(packed), len(e.module)),
	}
	for _, source := range []fs.FS{web.Page(), overlay} {
		if err := files.addAll(source); err != nil {
			return nil, err
		}
	}
	index, err := extendHead(files[indexFile])
	if err != nil {
		return nil, err
	}
	files[indexFile] = index
	return files.release(), nil
}

// addAll adds the files of source without their folders, in place of any with the same names.
func (s fileSet) addAll(source fs.FS) error {
	return fs.WalkDir(source, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		s[path.Base(name)], err = fs.ReadFile(source, name)
		return err
	})
}

// extendHead gives the page the policy that a server would send, and the style of the engine's status.
func extendHead(index []byte) ([]byte, error) {
	const charset = `<meta charset="utf-8">` // a policy governs only what follows it, and this comes first
	before, after, found := bytes.Cut(index, []byte(charset))
	if !found {
		return nil, fmt.Errorf("%s has no %s", indexFile, charset)
	}
	policy := strings.Replace(web.PagePolicy, "script-src 'self'", "script-src 'self' 'wasm-unsafe-eval'", 1)
	tags := charset + `
<meta http-equiv="Content-Security-Policy" content="` + policy + `">
<link rel="stylesheet" href="engine.css">`
	return slices.Concat(before, []byte(tags), after), nil
}

// release moves the files into a folder named by their hash, and tells the page and the service worker.
func (s fileSet) release() fileSet {
	folder := s.hash() + "/"
	site := fileSet{examplesFile: s[examplesFile]}
	index := string(s[indexFile])
	var moved []string
	for _, name := range s.names() {
		if name == indexFile || name == examplesFile || name == serviceWorkerFile {
			continue
		}
		site[folder+name] = s[name]
		moved = append(moved, folder+name)
		index = strings.ReplaceAll(index, `="`+name+`"`, `="`+folder+name+`"`)
	}
	site[indexFile] = []byte(index)
	release, _ := json.Marshal(map[string]any{"folder": folder, "files": moved})
	site[serviceWorkerFile] = fmt.Appendf(nil, "const release = %s;\n\n%s", release, s[serviceWorkerFile])
	return site
}

func (s fileSet) names() []string { return slices.Sorted(maps.Keys(s)) }

func (s fileSet) hash() string {
	const kept = 6 // bytes, which are plenty to tell one site's releases apart
	hash := sha256.New()
	for _, name := range s.names() {
		fmt.Fprintln(hash, name, len(s[name]))
		hash.Write(s[name])
	}
	return fmt.Sprintf("%x", hash.Sum(nil)[:kept])
}

// gzippedSize returns the bytes that a first visit downloads from a host that compresses.
func (s fileSet) gzippedSize() int {
	size := 0
	for name, data := range s {
		if path.Ext(name) != ".gz" {
			data = compress(data)
		}
		size += len(data)
	}
	return size
}

func compress(data []byte) []byte {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	w.Write(data) // a Buffer takes everything
	w.Close()
	return packed.Bytes()
}
