package sweep

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"strconv"
	"sync"
	"time"

	"github.com/grundy/grundy"
)

const (
	// A new sweep ends at once if its rules fail at each of trialGames settings, spread over the family.
	trialGames = 100
	// trialTime is long enough for a table of the first positions, where nearly all errors show.
	trialTime = 500 * time.Millisecond
)

// Options say how a sweep is run.
type Options struct {
	Limits  Limits
	Jobs    int      // how many games are studied at once; 0 for one on each CPU
	Command []string // starts a process that calls Serve
	// Progress, if not nil, is called after each game, by one goroutine at a time.
	Progress func(Tally)
}

// A Tally counts the games that have their result.
type Tally struct {
	Done    int
	Kept    int // of those, the ones that an earlier run had done
	Unknown int
	Failed  int    // of the unknown ones: see Result.Failed
	Failure Result // one of those
}

func (t *Tally) add(r Result, kept bool) {
	t.Done++
	if kept {
		t.Kept++
	}
	if r.Evidence == grundy.Unknown {
		t.Unknown++
	}
	if r.Failed {
		t.Failed++
	}
	if r.Failed && (t.Failed == 1 || r.String() < t.Failure.String()) { // the same one on every run
		t.Failure = r
	}
}

// cpus returns how many CPUs the process may use. Go knows of an affinity mask
// and of a container's quota, but Slurm need not enforce its grant by either.
func cpus() int {
	available := runtime.GOMAXPROCS(0)
	for _, name := range []string{"SLURM_CPUS_PER_TASK", "SLURM_CPUS_ON_NODE"} {
		granted, err := strconv.Atoi(os.Getenv(name))
		if err == nil && granted > 0 {
			return min(granted, available)
		}
	}
	return available
}

// Run gives each game a result: it studies those that have none, and the unknown ones that were
// tried with less time or memory. If ctx ends, the games in hand keep only their checkpoints.
func (s *Sweep) Run(ctx context.Context, o Options) (Tally, error) {
	if err := s.Try(ctx, o); err != nil {
		return Tally{}, err
	}
	if s.isNew {
		if err := s.folder.create(); err != nil {
			return Tally{}, err
		}
		s.isNew = false
	}
	s.folder.removeOldDrafts()
	tally, err := s.runPool(ctx, o)
	if err == nil && tally.Failed == len(s.family.points) {
		err = failsEverywhere(tally.Failure, tally.Failed, tally.Failed)
	}
	return tally, err
}

func (s *Sweep) runPool(parent context.Context, o Options) (Tally, error) {
	ctx, stop := context.WithCancelCause(parent)
	defer stop(nil)
	jobs := o.Jobs
	if jobs == 0 {
		jobs = cpus()
	}
	jobs = min(jobs, s.Size())

	var mu sync.Mutex
	var tally Tally
	count := func(r Result, kept bool) {
		mu.Lock()
		defer mu.Unlock()
		tally.add(r, kept)
		if o.Progress != nil {
			o.Progress(tally)
		}
	}
	queue := make(chan Member)
	var pool sync.WaitGroup
	for range jobs {
		pool.Go(func() {
			w := s.newWorker(o, max(cpus()/jobs, 1))
			defer w.stop()
			for m := range queue {
				result, kept, err := s.settle(ctx, w, m, o.Limits)
				if err != nil {
					stop(err)
					return
				}
				count(result, kept)
			}
		})
	}
	s.feed(ctx, queue)
	pool.Wait()
	if parent.Err() != nil {
		return tally, parent.Err()
	}
	return tally, context.Cause(ctx)
}

func (s *Sweep) feed(ctx context.Context, queue chan<- Member) {
	defer close(queue)
	for m := range s.members() {
		select {
		case queue <- m:
		case <-ctx.Done():
			return
		}
	}
}

// settle returns the saved result of a game if that is final, and otherwise finds and saves one.
func (s *Sweep) settle(ctx context.Context, w *worker, m Member, limits Limits) (_ Result, kept bool, _ error) {
	saved, err := s.folder.loadWhole(m)
	if err == nil && saved.isFinal(limits) {
		return saved.Result, true, nil
	}
	if err != nil && !errors.Is(err, errNoResult) {
		return Result{}, false, err
	}
	found, err := w.study(ctx, task{m, s.of, limits, s.folder.path(m.stem() + checkpointEnding)})
	if err != nil {
		return Result{}, false, err
	}
	return found.Result, false, s.folder.save(found.Result, found.Certificate)
}

// Try returns an error if the folder is new and the rules seem to fail at every setting. It
// writes nothing, so that the same folder can be used once the rules are mended.
func (s *Sweep) Try(ctx context.Context, o Options) error {
	if !s.isNew {
		return nil
	}
	w := s.newWorker(o, 1)
	defer w.stop()
	size := len(s.family.points)
	games := min(size, trialGames)
	var first Result
	for i := range games {
		m := s.family.member(i * (size - 1) / max(games-1, 1))
		found, err := w.study(ctx, task{Member: m, Of: s.of, Limits: Limits{trialTime, o.Limits.Memory}})
		if err != nil || !found.Result.Failed {
			return err
		}
		if i == 0 {
			first = found.Result
		}
	}
	return failsEverywhere(first, games, size)
}

func failsEverywhere(example Result, tried, size int) error {
	switch {
	case size == 1:
		return fmt.Errorf("%v: %s", example.Member, example.Reason)
	case tried == size:
		return fmt.Errorf("every game of the family fails, such as %v: %s", example.Member, example.Reason)
	}
	return fmt.Errorf("all %d games that were tried fail, such as %v: %s", tried, example.Member, example.Reason)
}
