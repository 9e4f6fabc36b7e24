package plane

import (
	"github.com/grundy/grundy/internal/expr"
	"github.com/grundy/grundy/internal/num"
)

// A drift says that a formula rises by so much whenever its point takes so many steps
// in one direction, and that it has a value after them just if it had one before.
type drift struct{ steps, rise num.Int }

// over returns the rise in a multiple of the steps.
func (d drift) over(steps num.Int) num.Int { return steps.Div(d.steps).Mul(d.rise) }

// periodAlong returns a number of steps in a direction after which a test repeats.
func periodAlong(test *expr.Expr, direction vector) (steps num.Int, repeats bool) {
	d, ok := driftOf(test, direction)
	return d.steps, ok && d.rise.IsZero()
}

// driftOf reads a drift from the form of e, or reports that it cannot.
func driftOf(e *expr.Expr, direction vector) (drift, bool) {
	steps := num.Of(1)
	switch {
	case e.Op == expr.Const:
		return drift{steps: steps}, true
	case e.Op == expr.Var && e.Index == 0:
		return drift{steps, direction.x}, true
	case e.Op == expr.Var:
		return drift{steps, direction.y}, true
	}
	var args [3]drift
	allRepeat := true
	for i, arg := range e.Args {
		d, ok := driftOf(arg, direction)
		if !ok {
			return drift{}, false
		}
		args[i], steps = d, steps.Div(steps.GCD(d.steps)).Mul(d.steps)
		allRepeat = allRepeat && d.rise.IsZero()
	}
	if allRepeat {
		return drift{steps: steps}, true
	}
	if len(e.Args) != 2 {
		return drift{}, false
	}
	return driftOfBinary(e, steps, args[0].over(steps), args[1].over(steps))
}

// driftOfBinary returns the drift of an operation whose arguments rise by left and right in so many steps.
func driftOfBinary(e *expr.Expr, steps, left, right num.Int) (drift, bool) {
	a, b := e.Args[0], e.Args[1]
	switch e.Op {
	case expr.Add:
		return drift{steps, left.Add(right)}, true
	case expr.Sub:
		return drift{steps, left.Sub(right)}, true
	case expr.Lt, expr.Le, expr.Eq, expr.Ne:
		return drift{steps: steps}, left.Eq(right)
	case expr.Mul:
		if a.Op == expr.Const {
			return drift{steps, right.Mul(a.Value)}, true
		}
		return drift{steps, left.Mul(b.Value)}, b.Op == expr.Const
	case expr.Div, expr.Mod:
		if b.Op != expr.Const || b.Value.Sign() <= 0 {
			return drift{}, false
		}
		common := left.GCD(b.Value)
		whole := drift{steps: steps.Mul(b.Value.Div(common))} // the dividend rises by a multiple of the divisor
		if e.Op == expr.Div {
			whole.rise = left.Div(common)
		}
		return whole, true
	}
	return drift{}, false
}
