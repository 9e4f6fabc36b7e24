package discover

import (
	"context"

	"github.com/grundy/grundy/internal/expr"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/guess/sample"
	"github.com/grundy/grundy/internal/law"
	"github.com/grundy/grundy/internal/limit"
)

// An inquiry looks for the law of one quantity, a depth at a time.
type inquiry struct {
	f     *Finder
	of    game.Quantity
	pins  law.Pins
	typed *space
	play  *space // nil if play stays among the typed positions, or can have no law

	depth     Depth    // the last that was finished
	stage     *stage   // the work on the next, or nil
	law       *Finding // the best so far, or nil
	lastBasis *Finding // of the last stage that was finished
	doubt     string   // why the last law that fitted the table was dropped

	conjectures []Conjecture // the typed laws that were dropped, though not known to be false
}

// A stage is the work at one depth. It outlives a call that is cut short.
type stage struct {
	depth    Depth
	basis    *Finding // see Finding.basis
	parts    *Finding // a law of the parts, if play begins as a sum, or nil
	finished int      // how many of its steps

	fits           []sample.Candidate // laws that fit the typed table
	playCandidates []*candidate
	play           *playLaw // the best of those, or nil
	candidates     []*candidate
	best           *Finding // the best of those, or nil
}

// A candidate is a law that fits the table, on its way through the prover and the defences.
type candidate struct {
	sample.Candidate
	play    *playLaw // the candidate as a law of play, or the one that goes with it, or nil
	finding *Finding // nil for a law of play

	offered  bool    // the prover has had its say
	dropped  bool    // it is false, or in doubt
	tested   results // by induction, or by another law
	searched results // by brute force
}

func newInquiry(f *Finder, of game.Quantity, pins law.Pins) *inquiry {
	q := &inquiry{f: f, of: of, pins: pins, typed: typedSpace(f, of, pins)}
	if f.shape.ownPlay && of != game.OfTake {
		q.play = playSpace(f, of, pins)
	}
	return q
}

// settled reports whether going deeper would not improve the law. A law without
// one for play cannot find moves, so one more is worth a little wait.
func (q *inquiry) settled() bool {
	return q.law != nil && (q.law.play != nil || q.play == nil || q.depth >= Look)
}

// deepen finishes the next stage.
//
// A step that returns an error is run again by the next call. Most methods end
// early and silently with their context, so a step looks at that before it
// records anything.
func (q *inquiry) deepen(ctx context.Context) error {
	depth := q.depth + 1
	basis, err := q.basis(ctx, depth)
	if err != nil {
		return err
	}
	if q.of == game.OfTake && basis == nil {
		q.depth = depth
		return nil
	}
	if q.stage == nil || q.stage.basis != basis {
		q.stage = &stage{depth: depth, basis: basis}
	}
	steps := []func(context.Context) error{
		q.growTyped,
		q.proveRegions,
		q.unlessInVain(q.typed, q.guessTyped),
		q.listWholeGame,
		q.growPlay,
		q.unlessInVain(q.play, q.guessPlay),
		q.provePlay,
		q.defendPlay,
		q.listCandidates,
		q.proveTyped,
		q.defendTyped,
	}
	for st := q.stage; st.finished < len(steps) && st.best == nil; st.finished++ {
		if err := steps[st.finished](ctx); err != nil {
			return err
		}
	}
	if err := q.reconcile(ctx); err != nil {
		return err
	}
	if q.stage.best != nil {
		q.law = q.stage.best
	}
	q.depth, q.stage, q.lastBasis = depth, nil, basis
	return nil
}

// noticeNewBasis has the last stage run again if it found no law, and one has
// since been found from which this quantity follows.
func (q *inquiry) noticeNewBasis() {
	if q.law != nil || q.stage != nil || q.of == game.OfValue {
		return
	}
	from := game.OfValue
	if q.of == game.OfTake {
		from = game.OfOutcome
	}
	if basis := q.f.searchFor(from, q.pins).law; basis != nil && basis != q.lastBasis {
		q.lastBasis = basis
		q.repeatStage()
	}
}

// basis returns the law from which this quantity follows, if there is one yet.
func (q *inquiry) basis(ctx context.Context, depth Depth) (*Finding, error) {
	switch q.of {
	case game.OfOutcome:
		return q.f.searchFor(game.OfValue, q.pins).law, nil
	case game.OfTake:
		return q.f.Find(ctx, game.OfOutcome, q.pins, depth)
	}
	return nil, nil
}

func (q *inquiry) growTyped(ctx context.Context) error {
	b := budgets[q.stage.depth]
	if q.typed.misled {
		b = q.typed.budgetPast(q.typed.constants(), q.stage.depth)
	}
	return q.typed.grow(ctx, b)
}

func (q *inquiry) growPlay(ctx context.Context) error {
	if q.play == nil || q.typed.table == nil {
		return nil
	}
	err := q.play.grow(ctx, budgets[q.stage.depth])
	if err != nil && !limit.Is(err) {
		q.play = nil // the rules need not work at positions that play never reaches
		return nil
	}
	return err
}

// reject records that a formula is false in a space, and withdraws it if it was the law.
func (q *inquiry) reject(s *space, formula *expr.Expr, why string) {
	s.rejected = append(s.rejected, formula)
	s.misled = true
	q.doubt = why
	if s == q.typed && q.law != nil && q.law.Theorem == nil && cellFormula(q.law.Law).Equal(formula) {
		q.withdraw()
	}
}

// withdraw takes back the law, and any checked law that rests on it.
func (q *inquiry) withdraw() {
	withdrawn := q.law
	q.law = nil
	for _, of := range []game.Quantity{game.OfOutcome, game.OfTake} {
		other := q.f.searchFor(of, q.pins)
		if other.law != nil && other.law.basis == withdrawn && other.law.Theorem == nil {
			other.withdraw()
			other.repeatStage()
		}
	}
}

// repeatStage has the last stage run again, for what is known has changed.
func (q *inquiry) repeatStage() {
	q.depth, q.stage = max(q.depth-1, 0), nil
}
