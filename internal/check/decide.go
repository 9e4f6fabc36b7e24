package check

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/grundy/grundy/internal/expr"
	"github.com/grundy/grundy/internal/limit"
	"github.com/grundy/grundy/internal/logic"
	"github.com/grundy/grundy/internal/logic/algebra"
	"github.com/grundy/grundy/internal/logic/plane"
	"github.com/grundy/grundy/internal/num"
)

// least returns the least position of g at which a formula is true, or nil. For
// a formula that no automaton decides, it can at best show that there is none.
func (in *induction) least(ctx context.Context, g generic, f *logic.Formula) ([]num.Int, error) {
	f = logic.And(g.inside, f)
	position, err := in.byPolygons(ctx, g, f)
	if !errors.Is(err, plane.ErrUndecided) {
		return position, err
	}
	in.automatic = true
	position, err = in.byAutomata(ctx, g, f)
	if err == nil || CutShort(ctx, err) {
		return position, err
	}
	verdict := logic.Refute(ctx, f, g.free, &in.algebraWork)
	switch {
	case ctx.Err() != nil:
		return nil, limit.Err(ctx)
	case verdict == algebra.Refuted:
		in.algebraic = true
		if !errors.Is(err, errNotAutomatic) { // the automata used up their budget, which later obligations need
			in.solver = logic.NewSolver(in.system, in.transitions)
		}
		return nil, nil
	case verdict == algebra.Plausible && errors.Is(err, errNotAutomatic):
		return nil, &limit.Error{Reason: err.Error(), Cause: errNotRuledOut}
	}
	return nil, err
}

func (in *induction) byAutomata(ctx context.Context, g generic, f *logic.Formula) ([]num.Int, error) {
	solution, err := in.solver.Least(ctx, f, g.free)
	if unsupported := new(logic.Unsupported); errors.As(err, &unsupported) {
		return nil, in.byLemmas(ctx, f, g.free, unsupported)
	} else if solution == nil || err != nil {
		return nil, err
	}
	return g.at(ctx, solution)
}

// at returns the position that has the given free coordinates.
func (g generic) at(ctx context.Context, free []num.Int) (position []num.Int, err error) {
	position = make([]num.Int, len(g.coords))
	for i, coord := range g.coords {
		if position[i], err = coord.Eval(ctx, free); err != nil {
			return nil, err
		}
	}
	return position, nil
}

var (
	errNotAutomatic = errors.New("not automatic")
	errNotRuledOut  = fmt.Errorf("%w, and not ruled out", errNotAutomatic)
)

// byLemmas returns nil if f is false by the basic lemmas, or else by those about prime factors.
func (in *induction) byLemmas(ctx context.Context, f *logic.Formula, free int, why *logic.Unsupported) error {
	basic := in.ruleOut(ctx, logic.Relax(f, free), why)
	if !errors.Is(basic, errNotAutomatic) {
		return basic
	}
	err := in.ruleOut(ctx, logic.RelaxByFactors(f, free), why)
	if err == nil || CutShort(ctx, err) || errors.Is(err, errNotRuledOut) {
		return err
	}
	return basic
}

// ruleOut returns nil if a relaxed formula, which may be nil, is false.
func (in *induction) ruleOut(ctx context.Context, relaxed *logic.Formula, why *logic.Unsupported) error {
	if relaxed != nil {
		solution, err := in.solver.Least(ctx, relaxed, 0)
		if solution != nil {
			reason := "what is known of " + describe(why.Expr) + " does not settle it"
			return &limit.Error{Reason: reason, Cause: errNotRuledOut}
		} else if !errors.As(err, &why) {
			in.relaxed = true
			return err
		}
	}
	return &limit.Error{Reason: "no automaton computes " + describe(why.Expr), Cause: errNotAutomatic}
}

// never turns the result of least into whether there is sure to be no such position.
func never(position []num.Int, err error) (bool, error) {
	if errors.Is(err, errNotRuledOut) {
		return false, nil
	}
	return position == nil && err == nil, err
}

// describe names a term that has no automaton, for an error.
func describe(e *expr.Expr) string {
	if e == nil {
		return "addition in the law's numeration within the budget"
	}
	switch f := e.Func.(type) {
	case *expr.Opaque:
		if strings.TrimRight(f.Name, "0123456789") == "line" {
			return "an expression on line " + strings.TrimPrefix(f.Name, "line")
		}
		return f.Name
	case expr.Prime:
		return "a function of primes"
	}
	switch e.Op {
	case expr.Mul:
		return "a product of two variables"
	case expr.Div:
		return "a quotient of two variables"
	case expr.Mod:
		return "a remainder by a variable"
	case expr.Gcd:
		return "gcd"
	case expr.Isqrt:
		return "isqrt"
	case expr.Pow:
		return "a power"
	case expr.Shl, expr.Shr:
		return "a shift by a variable"
	}
	return "a function of digits or prime factors in this numeration"
}

// leastWay is least for a formula about each way in turn, so that an error can name its line.
func (in *induction) leastWay(ctx context.Context, g generic, ways []way, test partsTest) ([]num.Int, error) {
	for _, w := range ways {
		position, err := in.least(ctx, g, w.with(test(w.parts)))
		if errors.Is(err, errNotAutomatic) {
			err = in.blame(w.line, err)
		}
		if position != nil || err != nil {
			return position, err
		}
	}
	return nil, nil
}

// settled records an obligation that has just been met.
func (in *induction) settled(obligation string) {
	how := fmt.Sprintf("The automaton for a counterexample accepts nothing (the largest on the way had %d states).",
		max(in.solver.Largest(), 1))
	if in.relaxed {
		how += " For a term that no automaton computes, " +
			"it tries every value that the basic laws of division and primes allow."
	}
	if in.algebraic {
		how = "In each case of a counterexample, its inequalities between polynomials contradict each other."
	}
	step := Step{obligation, how}
	if in.polygons > 0 && !in.automatic {
		step = in.polygonStep(obligation)
	}
	in.steps = append(in.steps, step)
	in.methods = methods{}
}
