package discover

// This file tries the law that is likeliest for a few fixed moves on two heaps, before the costly searches.

import (
	"context"
	"slices"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/guess"
	"github.com/grundy/grundy/internal/ir"
	"github.com/grundy/grundy/internal/limit"
)

// proveRegions ends a stage if its table is periodic by regions and that is proved. It waits
// until a glance has found no short formula. Its law has read the whole table and so has
// predicted nothing. Without a proof it is dropped, and the later steps may propose it again.
func (q *inquiry) proveRegions(ctx context.Context) error {
	s, st := q.typed, q.stage
	if st.depth == Glance || s.table == nil || !q.suitsRegions() {
		return nil
	}
	for _, fit := range s.fitting(ctx, guess.Regions(ctx, s.table)) {
		l := &Finding{Law: s.lawOf(fit.Kind, fit.Law), f: q.f, basis: st.basis, CheckedTo: s.reach()}
		l.play = newPlayLaw(q.f, l.Law)
		if _, err := l.prove(ctx); err != nil {
			return err
		}
		if l.Theorem != nil {
			st.best = l
			return nil
		}
	}
	return limit.Err(ctx)
}

// suitsRegions reports whether play is on two free coordinates, and the rules list its moves one by one.
func (q *inquiry) suitsRegions() bool {
	f := q.f
	if f.interpreted || len(q.typed.free) != 2 || q.of == game.OfTake || f.shape.ownPlay || f.shape.needsValues {
		return false
	}
	hasLoop := func(c ir.Clause) bool { return slices.ContainsFunc(c.Steps, isLoop) }
	return !slices.ContainsFunc(f.Program.Clauses, hasLoop)
}

func isLoop(step ir.Step) bool {
	switch step := step.(type) {
	case ir.Guard:
		return false
	case ir.Each:
		return step.List != ir.Items
	}
	return true
}
