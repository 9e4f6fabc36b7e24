package discover

// This file lets a search go on from a checkpoint.
//
// A search takes the same steps on every run, so the next run can simply take them
// again, given what makes the long ones short. Those are of two kinds. Growing a
// table is short once the engine knows its positions, and a note says where its
// budget ran out. Guessing is left out if a note says that it found nothing.
//
// No law is saved. Each is guessed, proved and defended afresh.

import (
	"context"
	"slices"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/limit"
)

// A journal holds the notes of the search under one setting of the parameters.
type journal struct {
	growths map[growthStep]growth
	vain    map[guessStep]bool // the steps that found nothing, and space.misled after each
	guessed int64              // how many steps of guessing this run has finished or left out
}

// A growthStep is the growth of one table under one budget.
type growthStep struct {
	table       int64 // see space.number
	cells, work int64
}

// A growth is how far such a step has got.
type growth struct {
	side, nextBoxCells int64
	spent              limit.Work
}

// A guessStep is one search for the laws of a table.
type guessStep struct {
	table, side int64
	turn        int64 // how many came before it; what they found may give it hints
}

// numberedQuantities gives each quantity its number in a checkpoint.
var numberedQuantities = []game.Quantity{game.OfValue, game.OfOutcome, game.OfTake}

// number tells a space from the others with the same pins.
func (s *space) number() int64 {
	return 2*int64(slices.Index(numberedQuantities, s.of)) + truth(s.typed)
}

func (s *space) stepOf(b budget) growthStep { return growthStep{s.number(), int64(b.cells), b.work} }

// noteGrowth records the state of the table, if work has been spent on it since before.
func (s *space) noteGrowth(b budget, before limit.Work) {
	if s.f.journal == nil || s.spent[b] == before {
		return
	}
	reached := growth{side: int64(s.side), spent: s.spent[b]}
	if s.nextBox != nil {
		reached.nextBoxCells = int64(len(s.nextBox.Cells))
	}
	s.f.journal.growths[s.stepOf(b)] = reached
}

// regrow takes the table to where an earlier run left it, at no charge to its budget.
func (s *space) regrow(ctx context.Context, b budget) error {
	if s.f.journal == nil {
		return nil
	}
	reached := s.f.journal.growths[s.stepOf(b)]
	if reached.spent <= s.spent[b] {
		return nil
	}
	var err error
	if len(s.free) == 1 {
		err = s.growRow(ctx, int(reached.side))
	} else {
		err = s.regrowBox(ctx, reached)
	}
	if err == nil {
		s.spent[b] = reached.spent
	}
	return err
}

func (s *space) regrowBox(ctx context.Context, reached growth) error {
	_, cells := s.size(int(reached.side))
	if err := s.growBox(ctx, cells); err != nil || reached.nextBoxCells == 0 {
		return err
	}
	size, cells := s.size(nextSide(s.side))
	if s.nextBox == nil {
		s.nextBox = s.emptyTable(size)
	}
	return s.fillTo(ctx, s.nextBox, min(int(reached.nextBoxCells), cells))
}

// unlessInVain returns a step that guesses the laws of a space, unless an earlier run found none there.
func (q *inquiry) unlessInVain(s *space, guess func(context.Context) error) func(context.Context) error {
	j, st := q.f.journal, q.stage
	if j == nil || s == nil {
		return guess
	}
	found := func() int { return len(st.fits) + len(st.playCandidates) }
	return func(ctx context.Context) error {
		step := guessStep{s.number(), int64(s.side), j.guessed}
		if misled, inVain := j.vain[step]; inVain {
			s.misled = misled
			j.guessed++
			return nil
		}
		before := found()
		if err := guess(ctx); err != nil {
			return err
		}
		if found() == before {
			j.vain[step] = s.misled
		}
		j.guessed++
		return nil
	}
}
