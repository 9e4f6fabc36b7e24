package walnut

import (
	"slices"

	"github.com/grundy/grundy/internal/expr"
	"github.com/grundy/grundy/internal/ir"
	"github.com/grundy/grundy/internal/num"
)

// This file turns expressions, which may be negative or have no value, into formulas.

// A sequel says something of a value. It may be asked once for each case of an expression.
type sequel = func(value sum) *formula

// maxSize bounds the expressions that one law may translate. Cases multiply, and
// a file of that size is past anyone's reading.
const maxSize = 100_000

// maxShift bounds the bits of a shift, which becomes a factor.
const maxShift = 31

// value says that e has a value, of which the sequel holds. Variable i of e is vars[i].
func (s *script) value(e *expr.Expr, vars []sum, then sequel) *formula {
	s.size++
	if s.size > maxSize || s.err != nil {
		return s.refuse("its formulas would have too many cases")
	}
	switch e.Op {
	case expr.Const:
		return s.constant(e.Value, then)
	case expr.Var:
		return then(vars[e.Index])
	case expr.Eq, expr.Ne, expr.Lt, expr.Le, expr.And, expr.Or, expr.Not, expr.In:
		return or(and(s.holds(e, vars), then(number(1))), and(s.fails(e, vars), then(number(0))))
	case expr.If:
		return or(
			and(s.holds(e.Args[0], vars), s.value(e.Args[1], vars, then)),
			and(s.fails(e.Args[0], vars), s.value(e.Args[2], vars, then)))
	case expr.Mod:
		if e.Args[1].Op == expr.Const && slices.ContainsFunc(ir.Collect(e.Args[0]).Terms, isCount) {
			return s.countModulo(e, vars, then)
		}
	}
	return s.values(e.Args, vars, func(x []sum) *formula { return s.operation(e, x, then) })
}

// values is value for a list.
func (s *script) values(list []*expr.Expr, vars []sum, then func([]sum) *formula) *formula {
	return inTurn(list, func(e *expr.Expr, then sequel) *formula { return s.value(e, vars, then) }, then)
}

// inTurn nests the formulas that give each item of a list a value.
func inTurn[T any](list []T, value func(T, sequel) *formula, then func([]sum) *formula) *formula {
	if len(list) == 0 {
		return then(nil)
	}
	return value(list[0], func(first sum) *formula {
		return inTurn(list[1:], value, func(rest []sum) *formula { return then(append([]sum{first}, rest...)) })
	})
}

// operation applies the top node of e to the values of its arguments.
func (s *script) operation(e *expr.Expr, x []sum, then sequel) *formula {
	switch e.Op {
	case expr.Add:
		return then(x[0].plus(x[1]))
	case expr.Sub:
		return then(x[0].minus(x[1]))
	case expr.Mul:
		if x[0].isConstant() {
			return then(x[1].times(x[0].constant))
		}
		if x[1].isConstant() {
			return then(x[0].times(x[1].constant))
		}
		return s.refuse("it multiplies two numbers that vary")
	case expr.Div, expr.Mod:
		return s.divide(e.Op, x[0], x[1], then)
	case expr.Shl, expr.Shr:
		bits, ok := x[1].constant.Index(maxShift)
		if !ok || !x[1].isConstant() {
			return s.refuse("it shifts by a number that varies or is large")
		}
		if e.Op == expr.Shl {
			return then(x[0].times(num.Of(1 << bits)))
		}
		return s.quotient(x[0], num.Of(1<<bits), then)
	case expr.Min:
		return either(atMost(x[0], x[1]), then(x[0]), then(x[1]))
	case expr.Max:
		return either(atMost(x[0], x[1]), then(x[1]), then(x[0]))
	case expr.Abs:
		if x[0].isNatural() {
			return then(x[0])
		}
		return either(atMost(x[0], sum{}), then(x[0].negated()), then(x[0]))
	case expr.Xor, expr.BitAnd, expr.BitOr:
		return s.bitwise(e.Op, x[0], x[1], then)
	case expr.Lookup:
		return s.lookUp(x[0], 0, e.Table, then)
	case expr.Call:
		return s.function(e.Func, x, then)
	}
	return s.refuse("it has a power, a root or a gcd")
}

// natural says that x is not negative, and gives the sequel a sum with no minus sign.
func (s *script) natural(x sum, then sequel) *formula {
	if x.isNatural() {
		return then(x)
	}
	return s.one("d", func(d sum) *formula {
		same := equal(d, x)
		if same == falsehood {
			return falsehood
		}
		return and(same, then(d))
	})
}

// divide is Python's a // b or a % b.
func (s *script) divide(op expr.Op, a, b sum, then sequel) *formula {
	switch {
	case !b.isConstant():
		return s.refuse("it divides by a number that varies")
	case b.constant.IsZero():
		return falsehood
	case b.constant.Sign() < 0 && op == expr.Div:
		return s.quotient(a.negated(), b.constant.Neg(), then)
	case b.constant.Sign() < 0:
		return s.remainder(a.negated(), b.constant.Neg(), func(r sum) *formula { return then(r.negated()) })
	case op == expr.Div:
		return s.quotient(a, b.constant, then)
	}
	return s.remainder(a, b.constant, then)
}

// quotient divides by a positive number, and rounds down.
func (s *script) quotient(x sum, divisor num.Int, then sequel) *formula {
	if x.isConstant() {
		return then(sum{constant: x.constant.Div(divisor)})
	}
	if divisor.Is(1) {
		return then(x)
	}
	is := func(q sum) *formula {
		multiple := q.times(divisor)
		fits := and(atMost(multiple, x), less(x, multiple.plus(sum{constant: divisor})))
		if fits == falsehood {
			return falsehood
		}
		return and(fits, then(q))
	}
	return or(s.one("q", is), s.one("q", func(q sum) *formula { return is(q.flipped()) }))
}

// remainder is modulo a positive number.
func (s *script) remainder(x sum, modulus num.Int, then sequel) *formula {
	x = x.mapNumbers(func(n num.Int) num.Int { return n.Mod(modulus) })
	if x.isConstant() {
		return then(x)
	}
	comment := "r is the remainder of x modulo " + modulus.String() + "."
	mod := s.define("mod"+modulus.String(), comment, []string{"x", "r"}, func(args []sum) *formula {
		x, r := args[0], args[1]
		divides := s.one("q", func(q sum) *formula { return equal(x, q.times(modulus).plus(r)) })
		return and(less(r, sum{constant: modulus}), divides)
	})
	return s.one("r", func(r sum) *formula { return and(mod.of(x, r), then(r)) })
}

// holds says that e has a value, and that it is true.
func (s *script) holds(e *expr.Expr, vars []sum) *formula { return s.test(e, vars, true) }

// fails says that e has a value, and that it is false.
func (s *script) fails(e *expr.Expr, vars []sum) *formula { return s.test(e, vars, false) }

// undefined says that one of some expressions has no value.
func (s *script) undefined(list []*expr.Expr, vars []sum) *formula {
	var each []*formula
	for _, e := range list {
		if !ir.Total(e) {
			each = append(each, not(s.value(e, vars, func(sum) *formula { return truth })))
		}
	}
	return or(each...)
}

func (s *script) test(e *expr.Expr, vars []sum, want bool) *formula {
	as := func(f *formula) *formula {
		if want {
			return f
		}
		return not(f)
	}
	switch e.Op {
	case expr.Not:
		return s.test(e.Args[0], vars, !want)
	case expr.And, expr.Or:
		first, second := s.test(e.Args[0], vars, want), s.test(e.Args[1], vars, want)
		if want == (e.Op == expr.And) {
			return and(first, second)
		}
		if ir.Total(e.Args[0]) {
			return or(first, second)
		}
		return or(first, and(s.test(e.Args[0], vars, !want), second))
	case expr.Lt, expr.Le:
		if simpler, ok := withoutExtreme(e); ok {
			return s.test(simpler, vars, want)
		}
		return s.values(e.Args, vars, func(x []sum) *formula {
			if e.Op == expr.Lt {
				return as(less(x[0], x[1]))
			}
			return as(atMost(x[0], x[1]))
		})
	case expr.Eq, expr.Ne:
		if e.Args[1].Is(0) {
			return s.test(e.Args[0], vars, want == (e.Op == expr.Ne))
		}
		return s.values(e.Args, vars, func(x []sum) *formula {
			if e.Op == expr.Ne {
				return as(not(equal(x[0], x[1])))
			}
			return as(equal(x[0], x[1]))
		})
	case expr.In:
		return s.value(e.Args[0], vars, func(x sum) *formula { return as(among(x, e.Table)) })
	}
	if columns, ok := e.Func.(*expr.Columns); ok {
		return s.values(e.Args, vars, func(x []sum) *formula {
			return inTurn(x, s.natural, func(x []sum) *formula { return as(not(s.columnsVanish(columns, x))) })
		})
	}
	return s.value(e, vars, func(x sum) *formula { return as(not(equal(x, sum{}))) })
}

// withoutExtreme rewrites an inequality with a min or a max as two: k <= min(a, b) is k <= a and k <= b.
func withoutExtreme(inequality *expr.Expr) (*expr.Expr, bool) {
	slack := ir.Collect(ir.Slack(inequality))
	i := slices.IndexFunc(slack.Terms, func(t ir.Term) bool { return t.Of.Op == expr.Min || t.Of.Op == expr.Max })
	if i < 0 || !ir.Total(inequality) {
		return nil, false
	}
	extreme := slack.Terms[i]
	var tests []*expr.Expr
	for _, arg := range extreme.Of.Args {
		slack.Terms[i].Of = arg
		tests = append(tests, expr.New(expr.Le, expr.Int(0), slack.Expr()))
	}
	if (extreme.Of.Op == expr.Min) == (extreme.Times.Sign() > 0) {
		return expr.All(tests...), true
	}
	return expr.Some(tests...), true
}
