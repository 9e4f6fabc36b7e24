package discover

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/grundy/grundy/internal/check"
	"github.com/grundy/grundy/internal/expr"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/guess/sample"
	"github.com/grundy/grundy/internal/law"
	"github.com/grundy/grundy/internal/limit"
	"github.com/grundy/grundy/internal/num"
)

// A Judgement is what Check finds out about a formula: either it holds, with
// some evidence, or it has a counterexample.
type Judgement struct {
	Evidence  game.Evidence
	CheckedTo []int64
	Compared  []string // in place of that for lists: see Finding

	Counterexample []num.Int  // the least by sum of coordinates, and then lexicographically
	Lists          game.Typed // in place of that for lists: see CheckLists
	Actual         *num.Int   // the quantity there, if known; for an outcome, whether it is a loss
	Claimed        *num.Int   // what the formula says there, or nil if it has no value
	Drawn          bool       // for an outcome: the game there is a draw
}

// A claim is a user's formula while it is being checked.
type claim struct {
	*space
	formula   *expr.Expr
	tested    results
	falseNear []num.Int // where the prover has refuted it
}

// Check tests a formula for the value or the outcome, in the typed coordinates.
func (f *Finder) Check(ctx context.Context, of game.Quantity, pins law.Pins, formula *expr.Expr) (*Judgement, error) {
	if _, err := f.survey(ctx); err != nil {
		return nil, err
	}
	if err := f.checkFree(pins); err != nil {
		return nil, err
	}
	if of == game.OfOutcome {
		formula = formula.Truth()
	}
	s := typedSpace(f, of, pins)
	s.draws = false // a claim says only where the first player loses
	c := &claim{space: s, formula: formula.Subst(s.pins...)}
	constants := append(s.constants(), constantsOf(c.formula)...)
	var doubt string
	for depth := Glance; depth <= Exhaustive; depth++ {
		if judgement, err := c.compareWithTable(ctx, s.budgetPast(constants, depth)); judgement != nil || err != nil {
			return judgement, err
		}
		if s.table == nil {
			continue
		}
		if judgement, err := c.askProver(ctx, depth); judgement != nil || err != nil {
			return judgement, err
		}
		if depth < Look || c.falseNear != nil {
			continue
		}
		var err error
		if doubt, err = c.testFar(ctx); err != nil {
			return nil, err
		} else if doubt == "" {
			return &Judgement{Evidence: game.Checked, CheckedTo: s.reach()}, nil
		}
	}
	switch {
	case s.table == nil:
		return nil, limit.Errorf("even the smallest positions are too costly to compute")
	case c.falseNear != nil:
		return nil, limit.Errorf("the formula is false: it is wrong at %v or one move from there, "+
			"but its least counterexample is out of reach", game.Ints(c.falseNear...))
	}
	return nil, limit.Errorf("the formula holds up to %s, but %s", s.describeReach(), doubt)
}

// compareWithTable grows the table, and returns nil if the formula agrees with all of it.
func (c *claim) compareWithTable(ctx context.Context, b budget) (*Judgement, error) {
	stopped := c.grow(ctx, b)
	if c.table == nil || stopped != nil && (!limit.Is(stopped) || errors.Is(stopped, context.Canceled)) {
		return nil, stopped
	}
	if wrong := c.table.Mismatch(context.WithoutCancel(ctx), c.narrow(c.formula)); wrong != nil {
		return c.leastCounterexample(ctx, wrong)
	}
	if stopped != nil {
		return nil, fmt.Errorf("the formula holds up to %s, but then %w", c.describeReach(), stopped)
	}
	return nil, nil
}

// askProver gives the formula to the prover: at a glance by itself, and at a look
// by way of the law that the finder can prove. It returns nil if that settles nothing.
func (c *claim) askProver(ctx context.Context, depth Depth) (*Judgement, error) {
	if c.f.Program == nil || depth > Look {
		return nil, nil
	}
	l := &Finding{Law: c.lawOf("", c.formula), f: c.f}
	if depth == Glance && c.ignoresDraws() {
		return nil, nil
	}
	if depth == Glance && !c.f.shape.ownPlay {
		l.play = newPlayLaw(c.f, l.Law)
	}
	if depth == Look {
		l.basis, _ = c.f.Find(ctx, c.quantityThatAddsUp(), c.pins, Study)
		if l.basis == nil || l.basis.Theorem == nil {
			return nil, limit.Err(ctx)
		}
		if !l.basis.byInduction() {
			l.play = l.basis.play
		}
		if c.ignoresDraws() { // with the true draws, the law is wrong exactly where the claim is
			_, l.Draws = c.f.outcomeTests(l.basis.Law)
		}
	}
	refuted, err := l.prove(ctx)
	switch {
	case l.Theorem != nil:
		return &Judgement{Evidence: game.Proved}, nil
	case refuted == nil:
		return nil, err
	case !refuted.Wrong:
		c.falseNear = refuted.Position
		return nil, nil
	}
	return c.explain(ctx, refuted), nil
}

// ignoresDraws reports whether the claim is less than a whole law of the outcome.
func (c *claim) ignoresDraws() bool { return c.of == game.OfOutcome && c.f.Rules.Info().MayDraw() }

// quantityThatAddsUp returns the claim's own quantity, or the value if only that can judge the moves.
func (c *claim) quantityThatAddsUp() game.Quantity {
	if c.f.shape.needsValues && !c.f.Rules.Info().Misere {
		return game.OfValue
	}
	return c.of
}

// explain adds to the prover's counterexample what is claimed there, and what is true.
func (c *claim) explain(ctx context.Context, refuted *check.Refutation) *Judgement {
	found := &Judgement{Counterexample: refuted.Position}
	if claimed, err := c.formula.Eval(ctx, refuted.Position); err == nil {
		found.Claimed = &claimed
		if c.of == game.OfOutcome && (claimed.IsZero() || !c.ignoresDraws()) {
			found.Actual = new(num.OfBool(claimed.IsZero()))
		}
	}
	if c.ignoresDraws() { // the refutation rests on this proved law
		known := c.f.Found(c.quantityThatAddsUp(), c.pins)
		if cell, err := c.f.outcomeFormula(known.Law).Eval(ctx, refuted.Position); err == nil {
			found.Actual, found.Drawn = new(num.OfBool(cell.Is(lossCell))), cell.Is(drawCell)
		}
		return found
	}
	if known, _ := c.f.Find(ctx, c.of, c.pins, Glance); known != nil && known.Theorem != nil {
		if actual, err := known.At(ctx, refuted.Position); err == nil {
			found.Actual = &actual
		}
	}
	return found
}

// testFar tests the formula beyond the table, and says why it is in doubt, or returns "".
func (c *claim) testFar(ctx context.Context) (string, error) {
	test, sight := c.bruteForce(c.formula), wholeGame
	if !c.f.shape.ownPlay {
		sight = oneMove
	}
	if c.f.shape.typedLawsArePlayLaws(c.of) && !c.ignoresDraws() {
		test = newPlayLaw(c.f, c.lawOf("", c.formula)).induction
	} else if known := c.knownLaw(ctx); known != nil {
		test, sight = agreement(c.formula, known), onlyStart
	}
	t := newTester(c.space, c.formula, test, &c.tested)
	t.testWidely(ctx)
	t.testRareBranches(ctx, sight)
	if t.failed != nil {
		doubt := fmt.Sprintf("it seems to fail near %v, which is out of the search's reach", game.Ints(t.failed...))
		return doubt, limit.Err(ctx)
	}
	return t.gap(), limit.Err(ctx)
}

// knownLaw returns the formula of the finder's own law for the claim's quantity, or nil.
func (c *claim) knownLaw(ctx context.Context) *expr.Expr {
	for depth := Glance; depth <= Exhaustive; depth++ {
		for _, of := range []game.Quantity{c.quantityThatAddsUp(), c.of} {
			known, err := c.f.Find(ctx, of, c.pins, depth)
			switch {
			case known != nil && c.of == game.OfValue:
				return known.Formula
			case known != nil:
				loses, _ := c.f.outcomeTests(known.Law)
				return loses
			case err != nil:
				return nil
			}
		}
	}
	return nil
}

// leastCounterexample searches in order of the sum of coordinates, given one position that is wrong.
func (c *claim) leastCounterexample(ctx context.Context, wrong []int64) (*Judgement, error) {
	formula := expr.NewEvaluator(c.formula)
	free := make([]int64, len(wrong))
	const lump = 1024 // positions between two looks at the meter
	for tried := 1; ; tried++ {
		found, err := c.counterexampleAt(ctx, formula, free)
		if found == nil && err == nil && tried%lump == 0 {
			err = limit.Spend(ctx, lump*formulaWork)
		}
		if limit.Is(err) {
			return nil, fmt.Errorf(
				"the formula is wrong at %v, but the search for the least counterexample stopped: %w",
				typedAt(c.full(wrong)), err)
		}
		if found != nil || err != nil {
			return found, err
		}
		advanceBySum(free)
	}
}

// counterexampleAt returns nil if the formula is right at a position of the table.
func (c *claim) counterexampleAt(ctx context.Context, formula *expr.Evaluator, free []int64) (*Judgement, error) {
	actual, err := c.entry(ctx, free)
	if err != nil || actual == sample.Hole {
		return nil, err
	}
	claimed, err := formula.EvalWords(ctx, c.full(free))
	if err != nil && !errors.Is(err, expr.ErrUndefined) {
		return nil, err
	}
	if err == nil && claimed.Is(actual) {
		return nil, nil
	}
	found := &Judgement{Counterexample: ints(c.full(free)), Actual: new(num.Of(actual))}
	if err == nil {
		found.Claimed = &claimed
	}
	if c.ignoresDraws() {
		cell, err := typedSpace(c.f, c.of, c.pins).entry(ctx, free)
		if err != nil {
			return nil, err
		}
		found.Drawn = cell == drawCell
	}
	return found, nil
}

// advanceBySum moves to the next position: by the sum of coordinates, and then lexicographically.
func advanceBySum(position []int64) {
	last := len(position) - 1
	for i, n := range slices.Backward(position) {
		if n > 0 && i > 0 { // pass one to the left, and the rest to the end
			position[i-1]++
			position[i] = 0
			position[last] = n - 1
			return
		}
	}
	sum := position[0]
	position[0] = 0
	position[last] = sum + 1
}
