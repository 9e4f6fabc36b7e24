package plane

import (
	"slices"

	"github.com/grundy/grundy/internal/expr"
	"github.com/grundy/grundy/internal/num"
)

// A cutter simplifies a test for one polygon, and finds where that must be cut next.
type cutter struct {
	*polygon
	cut *form // the first line that crosses the polygon's rays and changes the test, or nil
}

// settle returns a formula that is the same as e at the integer points of the polygon, and has no value
// at just the same ones. It does not use expr.New, which may drop a term that has no value.
func (c *cutter) settle(e *expr.Expr) *expr.Expr {
	if len(e.Args) == 0 {
		return e
	}
	if test, ok := asLinearTest(e); ok {
		return c.settleTest(e, test)
	}
	first := c.settle(e.Args[0])
	if first.Op == expr.Const {
		switch {
		case e.Op == expr.If && first.Is(0):
			return c.settle(e.Args[2])
		case e.Op == expr.If:
			return c.settle(e.Args[1])
		case e.Op == expr.And && first.Is(0), e.Op == expr.Or && !first.Is(0):
			return first.Truth()
		case e.Op == expr.And, e.Op == expr.Or:
			return c.settle(e.Args[1]).Truth()
		case e.Op == expr.Not:
			return expr.New(expr.Not, first)
		}
	}
	args := []*expr.Expr{first}
	for _, arg := range e.Args[1:] {
		args = append(args, c.settle(arg))
	}
	if slices.Equal(args, e.Args) {
		return e
	}
	return &expr.Expr{Op: e.Op, Args: args, Table: e.Table}
}

// settleTest returns the value of a linear test, if it has only one on the polygon, and otherwise the test.
func (c *cutter) settleTest(e *expr.Expr, test linearTest) *expr.Expr {
	sample := test.steps[0].Plus(-1) // a value of the form that is between the same steps as the polygon
	for _, step := range test.steps {
		reached := test.form.minus(form{c: step})
		if c.misses(reached) {
			break
		}
		if !c.misses(reached.opposite()) {
			if c.cut == nil && !c.runsAlong(reached) {
				c.cut = &form{reached.a, reached.b, reached.c}
			}
			return e
		}
		sample = step
	}
	if e.Op == expr.In {
		return expr.Member(expr.Num(sample), e.Table)
	}
	return expr.New(e.Op, expr.Num(sample), expr.Int(0))
}

// A linearTest depends only on a form, and changes only where that rises to one of some steps.
type linearTest struct {
	form  form
	steps []num.Int // they never fall
}

// The steps of the comparisons of a form with 0.
var comparisonSteps = map[expr.Op][]num.Int{
	expr.Lt: {num.Of(0)},
	expr.Le: {num.Of(1)},
	expr.Eq: {num.Of(0), num.Of(1)},
	expr.Ne: {num.Of(0), num.Of(1)},
}

func asLinearTest(e *expr.Expr) (test linearTest, ok bool) {
	switch e.Op {
	case expr.Lt, expr.Le, expr.Eq, expr.Ne:
		left, right, ok := asForms(e)
		return linearTest{left.minus(right), comparisonSteps[e.Op]}, ok
	case expr.In:
		test.form, ok = asForm(e.Args[0])
		if !ok || len(e.Table) == 0 {
			return test, false
		}
		for _, member := range e.Table {
			test.steps = append(test.steps, num.Of(member), num.Of(member).Plus(1))
		}
	}
	return test, ok
}

func asForm(e *expr.Expr) (form, bool) {
	switch {
	case e.Op == expr.Const:
		return form{c: e.Value}, true
	case e.Op == expr.Var && e.Index == 0:
		return form{a: num.Of(1)}, true
	case e.Op == expr.Var:
		return form{b: num.Of(1)}, true
	case e.Op != expr.Add && e.Op != expr.Sub && e.Op != expr.Mul:
		return form{}, false
	}
	left, right, ok := asForms(e)
	switch {
	case e.Op == expr.Add:
		return left.plus(right), ok
	case e.Op == expr.Sub:
		return left.minus(right), ok
	case e.Args[0].Op == expr.Const:
		return right.times(left.c), ok
	}
	return left.times(right.c), ok && e.Args[1].Op == expr.Const
}

// asForms returns the forms of the two arguments of e.
func asForms(e *expr.Expr) (left, right form, ok bool) {
	left, ok = asForm(e.Args[0])
	if ok {
		right, ok = asForm(e.Args[1])
	}
	return left, right, ok
}
