package checkpoint

import (
	"bufio"
	"compress/flate"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
)

// Save replaces the file in one step, so that a crash leaves the old one or the new.
// If several processes save at once, the file is the whole work of one of them.
func (f File) Save(runs iter.Seq[Run]) error {
	f.removeDrafts()
	draft, err := f.newDraft()
	if err != nil {
		return err
	}
	err = errors.Join(f.write(draft, runs), draft.Sync(), draft.Close())
	if err == nil {
		err = os.Rename(draft.Name(), f.Path)
	}
	if errors.Is(err, fs.ErrNotExist) && isFolder(filepath.Dir(f.Path)) {
		return nil // a later save has removed this draft, and takes its place
	}
	if err != nil {
		return fmt.Errorf("cannot save the checkpoint: %w", errors.Join(err, os.Remove(draft.Name())))
	}
	return nil
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// tryPath returns the error that Save would meet at once, and leaves no file.
func (f File) tryPath() error {
	draft, err := f.newDraft()
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	return draft.Close()
}

// draftPrefix starts the names under which the file is written. Digits follow it.
func (f File) draftPrefix() string { return "." + filepath.Base(f.Path) + ".saving" }

// newDraft creates a file beside the checkpoint that no other process writes to.
// Unlike one from os.CreateTemp, it can be read by those who share the folder.
func (f File) newDraft() (*os.File, error) {
	name := filepath.Join(filepath.Dir(f.Path), fmt.Sprint(f.draftPrefix(), rand.Uint64()))
	draft, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return nil, fmt.Errorf("cannot save the checkpoint: %w", err)
	}
	return draft, nil
}

// removeDrafts removes what earlier saves have not finished, so that kills leave at most
// one draft behind. One that cannot be removed does no harm.
func (f File) removeDrafts() {
	entries, _ := os.ReadDir(filepath.Dir(f.Path))
	prefix := f.draftPrefix()
	for _, entry := range entries {
		digits, found := strings.CutPrefix(entry.Name(), prefix)
		if found && strings.Trim(digits, "0123456789") == "" {
			_ = os.Remove(filepath.Join(filepath.Dir(f.Path), entry.Name()))
		}
	}
}

// write writes the whole checkpoint.
func (f File) write(out io.Writer, runs iter.Seq[Run]) error {
	sum := newChecksum()
	w := bufio.NewWriterSize(io.MultiWriter(out, sum), 1<<16) // it keeps its first error for Flush
	if f.Packed {
		w.Write(f.header(packedVersion))
		packer, _ := flate.NewWriter(w, flate.BestSpeed) // only a wrong level fails
		writeRuns(packer, runs)
		packer.Close()
	} else {
		w.Write(f.header(plainVersion))
		writeRuns(w, runs)
	}
	if err := w.Flush(); err != nil {
		return err
	}
	return binary.Write(out, binary.LittleEndian, sum.Sum32())
}

func writeRuns(w io.Writer, runs iter.Seq[Run]) {
	var record []byte
	for run := range runs {
		record = binary.AppendUvarint(record[:0], uint64(len(run.First)))
		for _, n := range run.First {
			record = binary.AppendVarint(record, n)
		}
		record = binary.AppendUvarint(record, uint64(len(run.Values)))
		for _, value := range run.Values {
			record = binary.AppendUvarint(record, uint64(value))
		}
		w.Write(record)
	}
}
