package export

import (
	"os"
	"path/filepath"
	"testing"
)

func TestSaveReplacesOnlyExports(t *testing.T) {
	folder := t.TempDir()
	first := File{Name: "a/law.txt", Text: "# " + Mark + "\none"}
	second := File{Name: "a/law.txt", Text: "# " + Mark + "\ntwo"}
	table := File{Name: "table.txt", Text: "no comments here"}
	for _, files := range [][]File{{first, table}, {second, table}} {
		if err := Save(folder, files); err != nil {
			t.Fatal(err)
		}
	}
	if err := Save(folder, []File{first, {Name: "table.txt", Text: "another"}}); err == nil {
		t.Error("a file without the mark was replaced")
	}
	for _, f := range []File{second, table} {
		if text, _ := os.ReadFile(filepath.Join(folder, f.Name)); string(text) != f.Text {
			t.Errorf("%s holds %q, want %q", f.Name, text, f.Text)
		}
	}
}
