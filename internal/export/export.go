// Package export holds what the formats of "grundy law --export" share. Each
// format is a package below this one.
package export

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// A File is one file of an export.
type File struct {
	Name string // relative to the export's folder, with slashes
	Text string

	Notes []string // what the user should be told, such as which laws are left out
}

// Mark is in the first line of each file whose format has comments. It lets a
// later export replace the file.
const Mark = "Written by grundy"

// Save writes files into a folder, which it makes if need be. If one of them
// would replace a file that no export wrote, it writes nothing.
func Save(folder string, files []File) error {
	if info, err := os.Stat(folder); err == nil && !info.IsDir() {
		return fmt.Errorf("%s is a file, and an export needs a folder", folder)
	}
	for _, f := range files {
		if err := f.checkFree(folder); err != nil {
			return err
		}
	}
	for _, f := range files {
		if err := os.MkdirAll(filepath.Dir(f.path(folder)), 0o777); err != nil {
			return err
		}
		if err := os.WriteFile(f.path(folder), []byte(f.Text), 0o666); err != nil {
			return err
		}
	}
	return nil
}

func (f File) path(folder string) string { return filepath.Join(folder, filepath.FromSlash(f.Name)) }

// checkFree returns an error if writing the file would destroy someone's work.
func (f File) checkFree(folder string) error {
	path := f.path(folder)
	info, err := os.Lstat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	if info.Mode().IsRegular() {
		old, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		firstLine, _, _ := strings.Cut(string(old), "\n")
		if string(old) == f.Text || strings.Contains(firstLine, Mark) {
			return nil
		}
	}
	return fmt.Errorf("%s is in the way, and no export wrote it; move it, or choose another folder", path)
}
