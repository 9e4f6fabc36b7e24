package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// manifestFile lists the files that a build wrote, which are all that the next may replace or remove.
const manifestFile = ".grundy-site"

// write puts the site in dir, in place of an earlier build. It leaves all other files as they are.
func (s fileSet) write(dir string) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()

	manifest, err := root.ReadFile(manifestFile)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	earlier := strings.Fields(string(manifest))
	for _, name := range s.names() {
		_, err := root.Lstat(name)
		if !errors.Is(err, fs.ErrNotExist) && !slices.Contains(earlier, name) {
			return fmt.Errorf("%s is in the way, and no earlier build wrote it; move it, or choose another folder",
				filepath.Join(dir, name))
		}
	}
	for _, name := range earlier {
		if err := root.Remove(name); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		root.Remove(path.Dir(name)) // which succeeds once the folder is empty
	}

	// The manifest comes first, so that a build that is cut short can be replaced.
	if err := root.WriteFile(manifestFile, []byte(strings.Join(s.names(), "\n")+"\n"), 0o666); err != nil {
		return err
	}
	for name, data := range s {
		if err := root.MkdirAll(path.Dir(name), 0o777); err != nil {
			return err
		}
		if err := root.WriteFile(name, data, 0o666); err != nil {
			return err
		}
	}
	return nil
}
