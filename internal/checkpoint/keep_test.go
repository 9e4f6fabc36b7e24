package checkpoint

import (
	"context"
	"errors"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/grundy/grundy/internal/limit"
)

// list is Work that keeps its values in one run.
type list struct{ values []uint32 }

func (l *list) Done() int { return len(l.values) }

func (l *list) Runs() iter.Seq[Run] { return slices.Values([]Run{{[]int64{0}, l.values}}) }

func (l *list) Restore(_ context.Context, run Run) error {
	l.values = append(l.values, run.Values...)
	return nil
}

func filesBeside(t *testing.T, path string) int {
	entries, err := os.ReadDir(filepath.Dir(path))
	if err != nil {
		t.Fatal(err)
	}
	return len(entries)
}

func TestOnlyLongWorkIsSaved(t *testing.T) {
	s := Schedule{Path: filepath.Join(t.TempDir(), "saved"), Every: time.Hour}
	addOne := func(share limit.Work) (int, error) {
		ctx, meter := limit.Share(t.Context(), share)
		defer meter.Close()
		work := new(list)
		err := s.RunIfLong(ctx, "sample", work, func(ctx context.Context) error {
			work.values = append(work.values, 7)
			return limit.Spend(ctx, 1)
		})
		return work.Done(), err
	}
	if _, err := addOne(limit.Unlimited); err != nil || filesBeside(t, s.Path) != 0 {
		t.Errorf("a short search: %v, and %d files", err, filesBeside(t, s.Path))
	}
	for want := 1; want <= 3; want++ {
		if done, err := addOne(0); done != want || !errors.Is(err, limit.ErrBudget) {
			t.Errorf("run %d has %d values: %v", want, done, err)
		}
	}
}

func TestSavesAtOnceLeaveOneWholeFile(t *testing.T) {
	const savers, saves = 3, 4
	f := File{Path: filepath.Join(t.TempDir(), "saved"), Search: "sample"}
	if err := os.WriteFile(filepath.Join(filepath.Dir(f.Path), ".saved.saving12"), []byte("killed"), 0o666); err != nil {
		t.Fatal(err)
	}
	var running sync.WaitGroup
	for saver := range uint32(savers) {
		work := list{slices.Repeat([]uint32{saver << 20}, MaxRun)} // it takes several writes
		running.Go(func() {
			for range saves {
				if err := f.Save(work.Runs()); err != nil {
					t.Error(err)
				}
				if _, err := load(f); err != nil {
					t.Error(err)
				}
			}
		})
	}
	running.Wait()
	if text, err := load(f); text == "" || err != nil || filesBeside(t, f.Path) != 1 {
		t.Errorf("%v, and %d files", err, filesBeside(t, f.Path))
	}
}
