package checkpoint

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"os"
	"time"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/limit"
)

// Work is what a search has found so far.
type Work interface {
	Runs() iter.Seq[Run]
	Restore(ctx context.Context, run Run) error
	// Done grows as the search goes on.
	Done() int
}

// Choosy is Work that cannot always be kept.
type Choosy interface {
	// Savable returns nil, or the reason why not.
	Savable() error
}

// A Schedule says where and how often work is saved. The zero Schedule saves nothing.
type Schedule struct {
	Path  string
	Every time.Duration // 0 for usualInterval
}

// usualInterval loses little work in a crash, and makes saving a small part of the time.
const usualInterval = 30 * time.Second

const (
	// worthSaving is how long a search must have lasted for RunIfLong to save it when it ends by itself.
	worthSaving = time.Second
	// maxPacked is the most work that RunIfLong compresses. More would delay a Ctrl-C by seconds.
	maxPacked = 1 << 25
)

// Run restores work from the file and runs search, which must go on from where it
// last stopped. It interrupts the search to save at about the schedule's interval,
// and saves again however the search ends. The identity describes the search.
func (s Schedule) Run(ctx context.Context, identity string, work Work, search func(context.Context) error) error {
	return keeper{Schedule: s, identity: identity, work: work}.run(ctx, search)
}

// RunIfLong is Run for a search that may be one of thousands, most of them short. It
// writes nothing unless the search lasts or is cut short, and compresses what it writes.
func (s Schedule) RunIfLong(ctx context.Context, identity string, work Work, search func(context.Context) error) error {
	return keeper{Schedule: s, identity: identity, work: work, sparing: true}.run(ctx, search)
}

// A keeper saves the work of one search.
type keeper struct {
	Schedule
	identity string
	work     Work
	sparing  bool // see RunIfLong
}

func (k keeper) file() File {
	return File{Path: k.Path, Search: k.identity, Packed: k.sparing && k.work.Done() <= maxPacked}
}

var errPause = limit.Errorf("the search has paused for a checkpoint")

func (k keeper) run(ctx context.Context, search func(context.Context) error) error {
	if k.Path == "" {
		return search(ctx)
	}
	if err := k.open(ctx); err != nil {
		return err
	}
	every := k.Every
	if every <= 0 {
		every = usualInterval
	}
	began := time.Now()
	for {
		saved := k.work.Done()
		slice, stop := context.WithTimeoutCause(ctx, every, errPause)
		err := search(slice)
		paused := err != nil && slice.Err() != nil && ctx.Err() == nil
		cutShort := err != nil && slice.Err() != nil || errors.Is(err, limit.ErrMemory)
		stop()
		if k.sparing && !cutShort && time.Since(began) < min(worthSaving, every) {
			return err
		}
		if k.work.Done() > saved {
			saving := time.Now()
			if err := k.file().Save(k.work.Runs()); err != nil {
				return err
			}
			every = max(every, 10*time.Since(saving))
		} else {
			every *= 2 // one step takes longer than that
		}
		switch {
		case paused:
		case limit.Is(err) && (!k.sparing || cutShort && k.exists()):
			return fmt.Errorf("%w; the same command goes on from %s", err, k.Path)
		default:
			return err
		}
	}
}

// open restores the work, and finds a bad path before any is done.
func (k keeper) open(ctx context.Context) error {
	if choosy, ok := k.work.(Choosy); ok && choosy.Savable() != nil {
		return choosy.Savable()
	}
	if err := k.file().Load(func(run Run) error { return k.work.Restore(ctx, run) }); err != nil {
		return err
	}
	if k.sparing {
		return k.file().tryPath()
	}
	return k.file().Save(k.work.Runs())
}

func (k keeper) exists() bool {
	_, err := os.Stat(k.Path)
	return err == nil
}

// Row returns the Work of a row.
func Row(row game.Row) Work { return rowWork{row} }

type rowWork struct{ game.Row }

func (r rowWork) Done() int { return r.Len() }

func (r rowWork) Runs() iter.Seq[Run] {
	return func(yield func(Run) bool) {
		values := make([]uint32, MaxRun)
		for first := 0; first < r.Len(); first += MaxRun {
			values = values[:min(MaxRun, r.Len()-first)]
			for i := range values {
				values[i] = r.Value(first + i)
			}
			if !yield(Run{[]int64{int64(first)}, values}) {
				return
			}
		}
	}
}

func (r rowWork) Restore(ctx context.Context, run Run) error {
	if len(run.First) != 1 || run.First[0] != int64(r.Len()) {
		return errors.New("the checkpoint is damaged: its heaps are out of order")
	}
	return r.Append(ctx, run.Values)
}
