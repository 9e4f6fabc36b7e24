package discover

// This file writes a journal and the engines' tables as the runs of a checkpoint,
// in the form that docs/checkpoints.md describes.

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"iter"
	"runtime/debug"
	"slices"
	"sync"

	"github.com/grundy/grundy/internal/checkpoint"
	"github.com/grundy/grundy/internal/law"
	"github.com/grundy/grundy/internal/search"
)

// The first coordinate of a run says what it holds.
const (
	buildRun = iota
	growthRun
	vainRun
	engineRun // and one more for each further engine
)

// build tells this program from others, whose searches may take other steps.
var build = sync.OnceValue(func() int64 {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return 0
	}
	versions := fmt.Sprint(info.Main.Path, info.Main.Version)
	for _, module := range info.Deps {
		versions += fmt.Sprint(module.Path, module.Version)
	}
	return int64(crc32.ChecksumIEEE([]byte(versions)))
})

// StartJournal returns the work of the search that is about to begin, for a
// checkpoint. The finder must have made its survey and nothing more, and must seek
// laws under these pins only, until stop is called.
func (f *Finder) StartJournal(pins law.Pins) (work checkpoint.Work, stop func()) {
	f.journal = &journal{growths: map[growthStep]growth{}, vain: map[guessStep]bool{}}
	return &savedWork{journal: f.journal, engines: f.enginesToSave(pins)}, func() { f.journal = nil }
}

// enginesToSave returns the engines that fill the tables, each once.
func (f *Finder) enginesToSave(pins law.Pins) []*search.Engine {
	// The tables of a game of lists have no notes, and would grow further if their positions came free.
	if f.lists != nil || f.Values.Savable() != nil {
		return nil
	}
	engines := slices.Compact([]*search.Engine{f.Values, f.Outcomes})
	for _, of := range numberedQuantities {
		q := f.searchFor(of, pins)
		for _, s := range []*space{q.typed, q.play} {
			if s != nil && s.pinned != nil && !slices.Contains(engines, s.pinned) {
				engines = append(engines, s.pinned)
			}
		}
	}
	return engines
}

type savedWork struct {
	*journal
	engines   []*search.Engine
	sameBuild bool // the runs being restored were written by this program
}

// Done implements checkpoint.Work.
func (w *savedWork) Done() int {
	done := len(w.vain) + len(w.growths)
	for _, reached := range w.growths {
		done += int(reached.side)
	}
	for _, engine := range w.engines {
		done += engine.Done()
	}
	return done
}

// Runs implements checkpoint.Work.
func (w *savedWork) Runs() iter.Seq[checkpoint.Run] {
	notes := [][]int64{{buildRun, build()}}
	for step, g := range w.growths {
		notes = append(notes, []int64{growthRun, step.table, step.cells, step.work, g.side, g.nextBoxCells, g.spent})
	}
	for step, misled := range w.vain {
		notes = append(notes, []int64{vainRun, step.table, step.side, step.turn, truth(misled)})
	}
	slices.SortFunc(notes, slices.Compare)
	return func(yield func(checkpoint.Run) bool) {
		for _, note := range notes {
			if !yield(checkpoint.Run{First: note}) {
				return
			}
		}
		for i, engine := range w.engines {
			first := []int64{engineRun + int64(i)}
			for run := range engine.Runs() {
				first = append(first[:1], run.First...)
				if !yield(checkpoint.Run{First: first, Values: run.Values}) {
					return
				}
			}
		}
	}
}

// Restore implements checkpoint.Work. It passes over the work of another program.
func (w *savedWork) Restore(ctx context.Context, run checkpoint.Run) error {
	kind, n := run.First[0], run.First[1:]
	switch {
	case kind == buildRun && len(n) == 1:
		w.sameBuild = n[0] == build()
	case !w.sameBuild:
	case kind == growthRun && len(n) == 6 && 0 <= n[3] && n[3] <= maxRow && n[4] >= 0:
		w.growths[growthStep{table: n[0], cells: n[1], work: n[2]}] = growth{side: n[3], nextBoxCells: n[4], spent: n[5]}
	case kind == vainRun && len(n) == 4:
		w.vain[guessStep{table: n[0], side: n[1], turn: n[2]}] = n[3] != 0
	case kind >= engineRun && kind-engineRun < int64(len(w.engines)):
		return w.engines[kind-engineRun].Restore(ctx, checkpoint.Run{First: n, Values: run.Values})
	default:
		return errors.New("the checkpoint is damaged")
	}
	return nil
}
