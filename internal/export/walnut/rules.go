package walnut

import (
	"slices"

	"github.com/grundy/grundy/internal/expr"
	"github.com/grundy/grundy/internal/ir"
	"github.com/grundy/grundy/internal/numeration"
)

// This file turns the loops and tests of the rules into quantifiers and conditions.

// An option is what one way through a clause gives.
type option struct {
	parts  [][]sum // the coordinates of each
	points sum
}

// A search says that a position has an option that passes a test.
type search struct {
	*script
	test func(option) *formula
	// orFault makes it true also where the rules raise an error or never return.
	orFault bool
}

func (s search) from(clauses []ir.Clause, position []sum) *formula {
	var each []*formula
	for _, clause := range clauses {
		each = append(each, s.clause(clause, position))
	}
	return or(each...)
}

func (s search) fault(f func() *formula) *formula {
	if !s.orFault {
		return falsehood
	}
	return f()
}

// evaluating says that some expressions have no value, if that is sought, or else what follows from them.
func (s search) evaluating(list []*expr.Expr, vars []sum, sequel *formula) *formula {
	return or(s.fault(func() *formula { return s.undefined(list, vars) }), sequel)
}

func (s search) clause(c ir.Clause, vars []sum) *formula {
	if len(c.Steps) == 0 {
		return s.option(c, vars)
	}
	step := c.Steps[0]
	c.Steps = c.Steps[1:]
	if r, ok := step.(ir.Range); ok && !isLinearIn(c, r.Var) {
		if items, ok := fewItems(r); ok {
			return s.unrolled(c, r.Var, items, vars)
		}
	}
	turn := func(x sum) *formula { return s.clause(c, binding(vars, ir.Binds(step)[0], x)) }
	switch step := step.(type) {
	case ir.Guard:
		return s.evaluating(ir.Exprs(step), vars, and(s.holds(step.Test, vars), s.clause(c, vars)))
	case ir.Range:
		return s.evaluating(ir.Exprs(step), vars, s.overRange(step, vars, turn))
	case ir.Each:
		if step.List == ir.Items && !isLinearIn(c, step.Var) && !slices.ContainsFunc(step.Args, varies) {
			return s.unrolled(c, step.Var, step.Args, vars)
		}
		return s.evaluating(ir.Exprs(step), vars, s.overList(step, vars, turn))
	case ir.Loop:
		return s.evaluating(step.Init, vars, s.overLoop(step, vars, turn))
	}
	return s.refuse("line %d has an unknown kind of step", c.Line)
}

// isLinearIn reports whether a clause never uses variable v in a power, as a
// divisor, or as a factor of another variable.
func isLinearIn(c ir.Clause, v int) bool {
	isCurved := func(e *expr.Expr) bool {
		switch e.Op {
		case expr.Pow:
			return e.Uses(v)
		case expr.Mul:
			return e.Uses(v) && e.Args[0].Op != expr.Const && e.Args[1].Op != expr.Const
		case expr.Div, expr.Mod, expr.Shl, expr.Shr:
			return e.Args[1].Uses(v)
		}
		return false
	}
	linear := true
	c.Map(func(e *expr.Expr) *expr.Expr {
		linear = linear && !e.Any(isCurved)
		return e
	})
	return linear
}

func varies(e *expr.Expr) bool { return e.Op != expr.Const }

// maxUnrolled bounds a range that is written out. It allows for the powers of 2 in a machine word.
const maxUnrolled = 64

// fewItems lists a short range of constants.
func fewItems(r ir.Range) (items []*expr.Expr, ok bool) {
	if slices.ContainsFunc(ir.Exprs(r), varies) || r.Stride.Is(0) {
		return nil, false
	}
	for x := r.From.Value; r.To.Value.Cmp(x) == r.Stride.Value.Sign(); x = x.Add(r.Stride.Value) {
		if len(items) == maxUnrolled {
			return nil, false
		}
		items = append(items, expr.Num(x))
	}
	return items, true
}

// unrolled takes the rest of a clause once for each of some constants in place of variable v.
func (s search) unrolled(c ir.Clause, v int, items []*expr.Expr, vars []sum) *formula {
	var cases []*formula
	for _, item := range items {
		values := append(make([]*expr.Expr, v), item)
		cases = append(cases, s.clause(c.Map(func(e *expr.Expr) *expr.Expr { return e.Subst(values...) }), vars))
	}
	return or(cases...)
}

// binding returns vars with a value for variable i.
func binding(vars []sum, i int, value sum) []sum {
	vars = slices.Concat(vars, make([]sum, max(0, i+1-len(vars))))
	vars[i] = value
	return vars
}

func (s search) option(c ir.Clause, vars []sum) *formula {
	list := []*expr.Expr{expr.Int(0)}
	if c.Points != nil {
		list[0] = c.Points
	}
	for _, part := range c.Parts {
		if len(part.Steps) > 0 {
			return s.refuse("line %d splits a position into a number of parts that varies", c.Line)
		}
		list = append(list, part.Coords...)
	}
	return s.evaluating(list, vars, s.values(list, vars, func(x []sum) *formula {
		o := option{points: x[0]}
		if len(c.Parts) > 0 {
			o.parts = slices.Collect(slices.Chunk(x[1:], len(c.Parts[0].Coords)))
		}
		return s.test(o)
	}))
}

func (s search) overRange(r ir.Range, vars []sum, turn sequel) *formula {
	if r.Stride.Op != expr.Const || r.Stride.Is(0) {
		return s.refuse("the rules have a range whose step varies")
	}
	inside := expr.New(expr.Lt, expr.V(r.Var), r.To)
	if r.Stride.Value.Sign() < 0 {
		inside = expr.New(expr.Lt, r.To, expr.V(r.Var))
	}
	return s.value(r.From, vars, func(from sum) *formula {
		return s.one("k", func(k sum) *formula {
			x, begun := from.plus(k.times(r.Stride.Value)), truth
			if r.Stride.Is(1) && from.isNatural() {
				x, begun = k, atMost(from, k)
			}
			return and(begun, s.holds(inside, binding(vars, r.Var, x)), turn(x))
		})
	})
}

func (s search) overList(each ir.Each, vars []sum, turn sequel) *formula {
	switch each.List {
	case ir.Items:
	case ir.Digits:
		return s.refuse("the rules run through the digits of a number")
	default:
		return s.refuse("the rules run through divisors, which no automaton finds")
	}
	var cases []*formula
	for _, item := range each.Args {
		cases = append(cases, s.value(item, vars, turn))
	}
	return or(cases...)
}

// overLoop takes a while loop whose one variable counts, or is multiplied by a constant. Its
// turns have rising labels, and it reaches a turn if its test is false at none up to that one.
func (s search) overLoop(loop ir.Loop, vars []sum, turn sequel) *formula {
	const unknown = "the rules have a while loop that neither counts nor multiplies by a constant"
	base, slope, ok := ir.Affine(loop.Next[0], loop.Vars[0])
	if !ok || len(loop.Vars) != 1 || !ir.Total(loop.While) || !ir.Total(loop.Next[0]) {
		return s.refuse(unknown)
	}
	stride := ir.Tidy(base)
	ratio, small := slope.Value.Index(maxRadix + 1)
	if stride.Op != expr.Const || slope.Op != expr.Const || !small {
		return s.refuse(unknown)
	}
	return s.value(loop.Init[0], vars, func(first sum) *formula {
		isLabel := func(sum) *formula { return truth }
		at := func(label sum) sum { return first.plus(label.times(stride.Value)) }
		switch {
		case ratio >= 2 && stride.Is(0) && first.isConstant():
			isLabel = func(label sum) *formula { return s.isPlace(numeration.Base(int64(ratio)), label) }
			at = func(label sum) sum { return label.times(first.constant) }
		case !slope.Is(1):
			return s.refuse(unknown)
		}
		stops := func(where sequel) *formula {
			return s.one("j", func(j sum) *formula {
				return and(isLabel(j), where(j), s.fails(loop.While, binding(vars, loop.Vars[0], at(j))))
			})
		}
		endless := s.fault(func() *formula { return not(stops(func(sum) *formula { return truth })) })
		return or(endless, s.one("k", func(k sum) *formula {
			return and(isLabel(k), not(stops(func(j sum) *formula { return atMost(j, k) })), turn(at(k)))
		}))
	})
}
