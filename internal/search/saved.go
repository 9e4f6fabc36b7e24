package search

import (
	"context"
	"errors"
	"iter"
	"slices"

	"github.com/grundy/grundy/internal/checkpoint"
	"github.com/grundy/grundy/internal/game"
)

// Done implements checkpoint.Work.
func (e *Engine) Done() int { return e.table.known }

// Savable implements checkpoint.Choosy. Distances from two searches could lead a
// winner round in circles.
func (e *Engine) Savable() error {
	if e.info.Endless {
		return errors.New("the search of a game in which play may be endless cannot be kept in a checkpoint")
	}
	return nil
}

// Runs implements checkpoint.Work. It leaves out boards, sums, integers past 2^62
// and leads past 2^30, whose words and marks mean nothing to another engine. While
// the engine is pinned, the runs have only the free coordinates, which makes them long.
func (e *Engine) Runs() iter.Seq[checkpoint.Run] {
	return func(yield func(checkpoint.Run) bool) {
		var run checkpoint.Run
		var state game.State
		pins := e.table.pins.inForce()
		for whole, m := range e.table.all() {
			if m < solved || m >= indirect || len(whole) == 0 || slices.Min(whole) < game.MinWord || !pins.admit(whole) {
				continue
			}
			state = pins.narrow(state[:0], whole)
			last := len(state) - 1
			follows := len(state) == len(run.First) && slices.Equal(state[:last], run.First[:last]) &&
				state[last]-run.First[last] == int64(len(run.Values)) && len(run.Values) < checkpoint.MaxRun
			if !follows {
				if len(run.Values) > 0 && !yield(run) {
					return
				}
				run.First, run.Values = append(run.First[:0], state...), run.Values[:0]
			}
			run.Values = append(run.Values, uint32(m-solved))
		}
		if len(run.Values) > 0 {
			yield(run)
		}
	}
}

// Restore implements checkpoint.Work.
func (e *Engine) Restore(ctx context.Context, run checkpoint.Run) error {
	e.repair()
	if err := e.Savable(); err != nil {
		return err
	}
	pins := e.table.pins.inForce()
	state, last, ok := pins.widen(run.First)
	for _, value := range run.Values {
		if !ok || slices.Min(state) < game.MinWord || value > e.greatestSaved() {
			return errors.New("the checkpoint is damaged")
		}
		if e.table.get(state) == unseen {
			if !e.general {
				e.tally.allow(int(value))
			}
			if err := e.table.add(ctx, state, mark(value)+solved); err != nil {
				return err
			}
		}
		state[last]++
	}
	return nil
}

// greatestSaved bounds the values that Runs gives.
func (e *Engine) greatestSaved() uint32 {
	switch {
	case !e.outcomes:
		return uint32(indirect-solved) - 1
	case e.info.MayDraw():
		return drawn
	}
	return won
}
