package check

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/grundy/grundy/internal/expr"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/ir"
	"github.com/grundy/grundy/internal/law"
	"github.com/grundy/grundy/internal/limit"
	"github.com/grundy/grundy/internal/logic"
	"github.com/grundy/grundy/internal/num"
	"github.com/grundy/grundy/internal/numeration"
)

// An induction checks the obligations of one law of play. Each is a formula that
// describes a counterexample, and is met when that has no solution.
type induction struct {
	translator
	play   law.Law
	system *numeration.System
	rank   *expr.Expr // nil until the induction has succeeded
	solver *logic.Solver
	steps  []Step
	begun  int // how many of the steps hold for any rank

	generic // any position of play
	moves   *relation
	splits  bool
	closed  bool // no move leaves the domain
	scale   scale
	methods

	algebraWork limit.Work // what package algebra may still use
	transitions int64      // the budget of a new solver
}

// methods says what the obligation in hand has needed.
type methods struct {
	polygons  int  // of package plane
	automatic bool // automata
	relaxed   bool // package lemma
	algebraic bool // package algebra
}

// A generic position stands for every position of a claim.
type generic struct {
	coords []*expr.Expr // a variable for each free coordinate, numbered from 0, and the pins
	free   int
	inside *logic.Formula
}

// algebraPerTransition sets the budget of package algebra by that of the automata.
const algebraPerTransition = 5

// firstBound is the number of the first variable that a quantifier binds.
const firstBound = 16

func newGeneric(c law.Law, coords int) (g generic) {
	for i := range coords {
		if i < len(c.Pins) && c.Pins[i] != nil {
			g.coords = append(g.coords, c.Pins[i])
		} else {
			g.coords, g.free = append(g.coords, expr.V(g.free)), g.free+1
		}
	}
	g.inside = logic.Holds(c.Covering(g.coords))
	return g
}

func newInduction(p *ir.Program, play law.Law, system *numeration.System, budget int64) (*induction, error) {
	in := &induction{
		translator: translator{p, firstBound},
		play:       play,
		system:     system,
		solver:     logic.NewSolver(system, budget),
		generic:    newGeneric(play, len(p.Coords)),

		algebraWork: algebraPerTransition * budget,
		transitions: budget,
	}
	var err error
	if in.moves, err = in.movesFrom(in.coords); err != nil {
		return nil, err
	}
	if p.General() {
		in.inside = logic.Holds(in.covers(in.coords))
		return in, in.suitsNegamax()
	}
	for _, w := range in.moves.ways {
		in.splits = in.splits || len(w.parts) != 1 || w.repeats
		if in.splits && (play.Of != game.OfValue || p.Misere) {
			return nil, in.beyond(w.line, "a split can be judged only by a law of the values")
		}
	}
	if play.Of == game.OfValue && !in.splits {
		in.scale = scaleOf(play.Formula)
	}
	return in, nil
}

// covers returns the test that the law of play speaks of a position.
func (in *induction) covers(position []*expr.Expr) *expr.Expr {
	covers := in.play.Covering(position)
	if in.program.Sides { // there are only two players, whatever the law's domain says
		covers = expr.All(expr.New(expr.Le, position[len(position)-1], expr.Int(1)), covers)
	}
	return covers
}

// somePart lifts a test of one position to the parts of an option.
func somePart(test func(part []*expr.Expr) *logic.Formula) partsTest {
	return func(parts [][]*expr.Expr) *logic.Formula {
		var each []*logic.Formula
		for _, part := range parts {
			each = append(each, test(part))
		}
		return logic.Or(each...)
	}
}

// strays says that the law does not cover a position, and that play has not ended there either.
func (in *induction) strays(position []*expr.Expr) *logic.Formula {
	covers := in.covers(position)
	moves, err := in.movesFrom(position)
	if err != nil {
		return logic.Not(logic.Holds(covers))
	}
	goesOn := some(slices.Concat(moves.ways, moves.faults), anyAtAll)
	return logic.And(logic.Not(logic.Holds(covers)), logic.Or(logic.Not(logic.Defined(covers)), goesOn))
}

// begin meets the obligations that need no rank.
func (in *induction) begin(ctx context.Context) error {
	err := in.checkRules(ctx)
	if err == nil && in.program.Endless {
		err = in.checkLaw(ctx, false)
	}
	in.begun = len(in.steps)
	return err
}

// checkRules shows that the rules give a list of options at every position of
// the domain, and that play stays in the domain until it ends.
func (in *induction) checkRules(ctx context.Context) error {
	if position, err := in.leastWay(ctx, in.generic, in.moves.faults, anyAtAll); err != nil {
		return err
	} else if position != nil {
		return limit.Errorf("the rules fail at %v", game.Ints(position...))
	}
	closed, err := never(in.leastWay(ctx, in.generic, in.moves.ways, somePart(func(part []*expr.Expr) *logic.Formula {
		return logic.Not(logic.Holds(in.covers(part)))
	})))
	var position []num.Int
	in.closed = closed
	if !closed && err == nil {
		position, err = in.leastWay(ctx, in.generic, in.moves.ways, somePart(in.strays))
	}
	if err != nil {
		return err
	} else if position != nil {
		return limit.Errorf("play from %v leaves the positions that the law covers", game.Ints(position...))
	}
	in.settled("The rules never fail, and every move leads to a position that the law covers or that has no move.")
	in.aimAtTargets()
	return nil
}

// finish meets the obligations that are left after begin.
func (in *induction) finish(ctx context.Context, rank *expr.Expr) error {
	if in.rank != nil && in.rank.Equal(rank) {
		return nil
	}
	in.rank, in.steps = nil, in.steps[:in.begun]
	in.methods = methods{}
	finish := in.finishFinite
	if in.program.Endless {
		finish = in.finishEndless
	}
	if err := finish(ctx, rank); err != nil {
		return err
	}
	in.rank = rank
	return nil
}

// finishFinite shows that play ends by a rank, and then makes the induction step.
func (in *induction) finishFinite(ctx context.Context, rank *expr.Expr) error {
	falls, err := in.lowers(ctx, rank)
	if err != nil {
		return err
	}
	if !falls {
		return ErrRank
	}
	text := expr.Printer{Names: in.program.Coords}.Text(rank)
	in.settled("Play ends, because every move lowers " + text + ", which is never negative.")
	sum := expr.New(expr.Add, expr.Vars(len(in.coords))...)
	return in.checkLaw(ctx, in.program.Start == nil && rank.Equal(sum))
}

// lowers reports whether a rank is never negative and falls with every move, so that play ends.
func (in *induction) lowers(ctx context.Context, rank *expr.Expr) (bool, error) {
	here := rank.Subst(in.coords...)
	position, err := in.least(ctx, in.generic, logic.Not(logic.Holds(expr.New(expr.Le, expr.Int(0), here))))
	if position == nil && err == nil {
		position, err = in.leastWay(ctx, in.generic, in.moves.ways, somePart(func(part []*expr.Expr) *logic.Formula {
			falls := compares(expr.Lt, rank.Subst(part...), here)
			return logic.And(logic.Holds(in.covers(part)), logic.Not(falls))
		}))
	}
	return never(position, err)
}

// law returns the law of play at a position. If the law may not cover it, play has ended there.
func (in *induction) law(position []*expr.Expr, covered bool) *expr.Expr {
	law, ended := in.scale.code(in.play.Formula), in.scale.zero()
	if in.play.Of == game.OfOutcome {
		law, ended = law.Truth(), expr.Num(num.OfBool(!in.program.Misere))
	}
	law = law.Subst(position...)
	if covered {
		return law
	}
	return expr.New(expr.If, in.covers(position), law, ended)
}

// option returns the law's value for an option.
func (in *induction) option(parts [][]*expr.Expr) *expr.Expr {
	total := expr.Int(0)
	for _, part := range parts {
		total = expr.New(expr.Xor, total, in.law(part, in.closed))
	}
	return total
}

// loses turns what the law of play says into the test for a loss.
func (in *induction) loses(said *expr.Expr) *expr.Expr {
	if in.play.Of == game.OfValue {
		return expr.New(expr.Eq, said, in.scale.zero())
	}
	return said
}

// A condition is an obligation, and the formula for its failure.
type condition struct {
	obligation string
	failure    *logic.Formula
}

// conditions returns the hypotheses of the package's theorem.
func (in *induction) conditions() []condition {
	if in.program.General() {
		return in.negamax()
	}
	here := in.law(in.coords, true)
	equals := func(value *expr.Expr) partsTest {
		return func(parts [][]*expr.Expr) *logic.Formula {
			return logic.Holds(expr.New(expr.Eq, in.option(parts), value))
		}
	}
	if in.play.Of == game.OfValue {
		v, value := in.fresh()
		keeps, reaches := some(in.moves.ways, equals(here)), some(in.moves.ways, equals(value))
		if staged := in.breaks(v); staged != nil {
			keeps = logic.Exists([]int{v}, logic.And(compares(expr.Eq, value, here), staged))
			reaches = staged
		}
		missing := logic.And(logic.Holds(expr.New(expr.Lt, value, here)), in.scale.has(value), logic.Not(reaches))
		skips := logic.Exists([]int{v}, missing)
		if in.isPlanar() { // with k moves, the least value that has no option is at most k
			skips = logic.ExistsBelow(v, len(in.moves.ways)+1, missing)
		}
		return []condition{
			{"The law gives every position one value, which is not negative.", fails(expr.New(expr.Le, expr.Int(0), here))},
			{"No move keeps the value.", keeps},
			{"Every smaller value can be reached in one move.", skips},
		}
	}
	toLoss := some(in.moves.ways, func(parts [][]*expr.Expr) *logic.Formula { return logic.Holds(in.option(parts)) })
	wins, canMove := logic.Holds(expr.New(expr.Not, here)), some(in.moves.ways, anyAtAll)
	list := []condition{
		{"The law calls every position either a loss or a win.", logic.Not(logic.Defined(here))},
		{"No move leads from a loss to a loss.", logic.And(logic.Holds(here), toLoss)},
	}
	if !in.program.Misere {
		return append(list, condition{"Every win has a move to a loss.", logic.And(wins, logic.Not(toLoss))})
	}
	return append(list,
		condition{"A position with no move is a win, since this is misère play.",
			logic.And(logic.Holds(here), logic.Not(canMove))},
		condition{"Every other win has a move to a loss.", logic.And(wins, canMove, logic.Not(toLoss))})
}

// meet checks conditions at every position of g. If any fails it returns a
// *Refutation with the least failure of all, which is Wrong if all were decided.
func (in *induction) meet(ctx context.Context, g generic, conditions []condition) error {
	var found *Refutation
	for _, c := range conditions {
		position, err := in.least(ctx, g, c.failure)
		switch {
		case CutShort(ctx, err):
			return err
		case err != nil && found != nil:
			found.Wrong = false
			return found
		case errors.Is(err, errNotAutomatic):
			return fmt.Errorf("the law is beyond the prover: %w", err)
		case err != nil:
			return err
		case position == nil:
			in.settled(c.obligation)
		case found == nil || precedes(position, found.Position):
			found = &Refutation{Position: position, Wrong: true}
		}
	}
	if found != nil {
		return found
	}
	return nil
}

func precedes(a, b []num.Int) bool {
	var difference num.Int
	for i := range a {
		difference = difference.Add(a[i]).Sub(b[i])
	}
	return difference.Sign() < 0 || difference.IsZero() && slices.CompareFunc(a, b, num.Int.Cmp) < 0
}

// checkLaw is the induction step. It is told whether positions of play are typed
// ones, the sum of whose coordinates falls with every move.
func (in *induction) checkLaw(ctx context.Context, sumFalls bool) error {
	if proved, err := in.slides(ctx); proved || err != nil {
		return err
	}
	err := in.meet(ctx, in.generic, in.conditions())
	if refuted := new(Refutation); errors.As(err, &refuted) {
		// The law is right at all the options of the least failure if their sums are smaller.
		refuted.InPlay = true
		refuted.Wrong = refuted.Wrong && sumFalls
	}
	return err
}
