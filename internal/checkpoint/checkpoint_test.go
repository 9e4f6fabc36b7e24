package checkpoint

import (
	"bufio"
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

var sampleRuns = []Run{{[]int64{-3, 1 << 40}, []uint32{0, 300, 1 << 30}}, {[]int64{7}, []uint32{1}}}

func load(f File) (text string, err error) {
	err = f.Load(func(run Run) error { text += fmt.Sprint(run); return nil })
	return text, err
}

func TestStoredVersions(t *testing.T) {
	for _, path := range []string{"testdata/version1", "testdata/version2"} {
		got, err := load(File{Path: path, Search: "sample"})
		if err != nil || got != fmt.Sprint(sampleRuns[0])+fmt.Sprint(sampleRuns[1]) {
			t.Errorf("%s: got %s, %v", path, got, err)
		}
	}
}

func TestDamageIsRefused(t *testing.T) {
	f := File{Path: filepath.Join(t.TempDir(), "saved"), Search: "sample"}
	if err := f.Save(slices.Values(sampleRuns)); err != nil {
		t.Fatal(err)
	}
	if _, err := load(File{Path: f.Path, Search: "another game"}); err == nil {
		t.Error("the checkpoint of another game was accepted")
	}
	whole, _ := os.ReadFile(f.Path)
	if stored, _ := os.ReadFile("testdata/version1"); !bytes.Equal(whole, stored) {
		t.Error("the format has changed")
	}
	for i := range whole {
		flipped := slices.Clone(whole)
		flipped[i] ^= 4
		for _, damaged := range [][]byte{whole[:i], flipped} {
			if err := os.WriteFile(f.Path, damaged, 0o644); err != nil {
				t.Fatal(err)
			}
			if got, err := load(f); err == nil || got != "" {
				t.Errorf("damage at byte %d: got %q, %v", i, got, err)
			}
		}
	}
}

func FuzzReadRuns(f *testing.F) {
	f.Add([]byte{1, 14, 2, 0, 1})
	f.Fuzz(func(t *testing.T, body []byte) {
		_ = File{}.readRuns(bufio.NewReader(bytes.NewReader(body)), func(run Run) error {
			if len(run.First) == 0 || len(run.Values) > min(MaxRun, len(body)) {
				t.Errorf("read %v", run)
			}
			return nil
		})
	})
}
