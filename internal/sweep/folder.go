package sweep

import (
	"bytes"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/grundy/grundy"
)

const (
	formatName    = "grundy sweep"
	formatVersion = 1

	manifestFile = "sweep.json"
	gamesFolder  = "games"
	draftsFolder = ".drafts" // files that are being written

	// draftLife is far longer than any write takes, even by the clock of another machine.
	draftLife = 24 * time.Hour
)

// A manifest says what a folder is a sweep of. It never changes.
type manifest struct {
	Format     string          `json:"format"`
	Version    int             `json:"version"`
	Rules      string          `json:"rules"`                // "octal codes", or the digest of the rule file
	Parameters []string        `json:"parameters,omitempty"` // sorted
	Of         grundy.Quantity `json:"of"`
}

func newManifest(f *Family, of grundy.Quantity) manifest {
	m := manifest{Format: formatName, Version: formatVersion, Rules: "octal codes", Of: of}
	if f.rules != nil {
		text := bytes.TrimPrefix(f.rules.Source, []byte("\uFEFF"))
		text = bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
		m.Rules = fmt.Sprintf("sha256:%x", sha256.Sum256(text))
		m.Parameters = slices.Sorted(slices.Values(f.columns()))
	}
	return m
}

// A folder is a directory that holds, or is to hold, the sweep of a manifest.
type folder struct {
	dir      string
	manifest manifest
}

// path returns the file of a name that is relative to the folder and has slashes.
func (f folder) path(name string) string { return filepath.Join(f.dir, filepath.FromSlash(name)) }

// check returns an error unless the folder holds this sweep, or is new: absent or empty.
func (f folder) check() (isNew bool, err error) {
	// Another shard may be making the folder. It writes the manifest before
	// anything else, so the listing must come before the reading.
	entries, err := os.ReadDir(f.dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return false, fmt.Errorf("%s cannot be the folder of a sweep: %w", f.dir, err)
	}
	if !slices.ContainsFunc(entries, isContent) {
		return true, nil
	}
	data, err := os.ReadFile(f.path(manifestFile))
	if errors.Is(err, fs.ErrNotExist) {
		return false, f.refusal("is not empty, and is not the folder of a sweep")
	} else if err != nil {
		return false, err
	}
	return false, f.compare(data)
}

// isContent reports whether an entry keeps a folder from being empty. If sbatch is
// run in the folder, Slurm opens the log of a task there before the task starts.
func isContent(e fs.DirEntry) bool {
	isLog, _ := filepath.Match("grundy-sweep-*.log", e.Name())
	return e.Name() != draftsFolder && !isLog
}

// compare returns an error unless data is the folder's manifest.
func (f folder) compare(data []byte) error {
	var found manifest
	err := json.Unmarshal(data, &found)
	switch want := f.manifest; {
	case found.Format == formatName && found.Version > formatVersion:
		return f.refusal("is a sweep in version %d of the format, which needs a later grundy", found.Version)
	case err != nil || found.Format != formatName || found.Version < 1:
		return f.refusal("has a %s that is damaged, or is not that of a sweep", manifestFile)
	case found.Rules != want.Rules:
		return f.refusal("is a sweep of other rules")
	case !slices.Equal(found.Parameters, want.Parameters):
		return f.refusal("is a sweep over other parameters (%s)", strings.Join(found.Parameters, ", "))
	case found.Of != want.Of:
		return f.refusal("is a sweep of the %s, not of the %s", found.Of, want.Of)
	}
	return nil
}

func (f folder) refusal(format string, args ...any) error {
	return fmt.Errorf("%s %s; it has been left as it is, so name another folder", f.dir, fmt.Sprintf(format, args...))
}

// create writes the manifest of a new folder, unless another process is first.
func (f folder) create() error {
	data, err := json.MarshalIndent(f.manifest, "", "  ")
	if err != nil {
		return err
	}
	draft, err := f.draft(append(data, '\n'), true)
	if err != nil {
		return err
	}
	defer os.Remove(draft)
	// A link, unlike a rename, never replaces a file. Some file systems have no links.
	err = os.Link(draft, f.path(manifestFile))
	if err != nil && !errors.Is(err, fs.ErrExist) {
		err = os.Rename(draft, f.path(manifestFile))
		if err != nil {
			return err
		}
	}
	_, err = f.check()
	return err
}

// write makes a file appear whole. It does not wait for the disk, since a game
// whose files are damaged by a power cut is only done again.
func (f folder) write(name string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(f.path(name)), 0o777); err != nil {
		return err
	}
	draft, err := f.draft(data, false)
	if err != nil {
		return err
	}
	if err := os.Rename(draft, f.path(name)); err != nil {
		return errors.Join(err, os.Remove(draft))
	}
	return nil
}

// draft writes a file under a name that no other process on any machine will choose, and returns its path.
func (f folder) draft(data []byte, flush bool) (string, error) {
	if err := os.MkdirAll(f.path(draftsFolder), 0o777); err != nil {
		return "", err
	}
	path := f.path(draftsFolder + "/" + rand.Text())
	file, err := os.Create(path) // os.CreateTemp would hide it from the user's group
	if err != nil {
		return "", err
	}
	_, err = file.Write(data)
	if err == nil && flush {
		err = file.Sync()
	}
	if err := errors.Join(err, file.Close()); err != nil {
		return "", errors.Join(err, os.Remove(path))
	}
	return path, nil
}

// removeOldDrafts removes what killed processes have left. Nothing depends on its success.
func (f folder) removeOldDrafts() {
	entries, _ := os.ReadDir(f.path(draftsFolder))
	for _, entry := range entries {
		info, err := entry.Info()
		if err == nil && time.Since(info.ModTime()) > draftLife {
			_ = os.Remove(f.path(draftsFolder + "/" + entry.Name()))
		}
	}
}
