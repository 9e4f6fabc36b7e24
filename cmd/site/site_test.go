package main

import (
	"bytes"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// siteWith assembles a site around a stand-in for the engine. The real one is tested in e2e.
func siteWith(t *testing.T, module string) fileSet {
	t.Helper()
	site, err := assemble(engine{module: []byte(module), runner: []byte("// runs it")})
	if err != nil {
		t.Fatal(err)
	}
	return site
}

func TestEveryReferenceIsRelativeAndPresent(t *testing.T) {
	references := map[string]*regexp.Regexp{
		".html": regexp.MustCompile(`<(?:link|script|img)\b[^>]*(?:href|src)="([^"]+)"`),
		".js":   regexp.MustCompile(`(?m)^(?:import|\}) (?:.*from )?"([^"]+)";`),
	}
	site := siteWith(t, "one")
	seen := 0
	for name, data := range site {
		pattern, ok := references[path.Ext(name)]
		if !ok {
			continue
		}
		for _, match := range pattern.FindAllStringSubmatch(string(data), -1) {
			seen++
			if path.IsAbs(match[1]) || site[path.Join(path.Dir(name), match[1])] == nil {
				t.Errorf("%s refers to %s, which is not in the site", name, match[1])
			}
		}
	}
	if seen == 0 {
		t.Error("found no references")
	}
}

func TestPolicyComesBeforeAllThatThePageLoads(t *testing.T) {
	head, _, _ := strings.Cut(string(siteWith(t, "one")[indexFile]), "<link")
	for _, want := range []string{"default-src 'none'", "connect-src 'self'", "script-src 'self' 'wasm-unsafe-eval';"} {
		if !strings.Contains(head, want) {
			t.Errorf("the page does not open with the policy %s:\n%s", want, head)
		}
	}
}

func TestReleasesShareNoFilesButTheEntries(t *testing.T) {
	one, two := siteWith(t, "one"), siteWith(t, "two")
	if !maps.EqualFunc(one, siteWith(t, "one"), bytes.Equal) {
		t.Error("two builds of one source differ")
	}
	for name := range one {
		isEntry := name == indexFile || name == examplesFile || name == serviceWorkerFile
		if _, shared := two[name]; shared != isEntry {
			t.Errorf("%s is in both releases: %t", name, shared)
		}
		if !isEntry && !bytes.Contains(one[serviceWorkerFile], []byte(name)) {
			t.Errorf("%s is not kept for use offline", name)
		}
	}
}

// read returns the files under dir, apart from the manifest.
func read(t *testing.T, dir string) fileSet {
	t.Helper()
	found := fileSet{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && name != manifestFile {
			found[name], err = os.ReadFile(filepath.Join(dir, name))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func TestWriteReplacesOnlyAnEarlierBuild(t *testing.T) {
	dir := t.TempDir()
	if err := (fileSet{"index.html": []byte("old"), "old/a.js": nil, "api/examples": nil}).write(dir); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(dir, "api", "notes"), []byte("mine"), 0o666); err != nil {
		t.Fatal(err)
	}
	if err := (fileSet{"index.html": []byte("new"), "new/a.js": nil}).write(dir); err != nil {
		t.Fatal(err)
	}
	want := fileSet{"index.html": []byte("new"), "new/a.js": nil, "api/notes": []byte("mine")}
	if got := read(t, dir); !maps.EqualFunc(got, want, bytes.Equal) {
		t.Errorf("got %q, want %q", got, want)
	}
	if _, err := os.Stat(filepath.Join(dir, "old")); err == nil {
		t.Error("the folder of the old release is still there")
	}
}

func TestWriteRefusesToReplaceAnotherFile(t *testing.T) {
	for _, name := range []string{"index.html", "api"} {
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, name), []byte("mine"), 0o666); err != nil {
			t.Fatal(err)
		}
		err := fileSet{"a.js": nil, "api/examples": nil, "index.html": nil}.write(dir)
		if err == nil || !strings.Contains(err.Error(), "in the way") {
			t.Errorf("over %s, got the error %v", name, err)
		}
		if got := read(t, dir); len(got) != 1 || string(got[name]) != "mine" {
			t.Errorf("over %s, the folder now holds %q", name, got)
		}
	}
}
