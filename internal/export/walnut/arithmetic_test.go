package walnut

import (
	"testing"

	"github.com/grundy/grundy/internal/expr"
	"github.com/grundy/grundy/internal/num"
	"github.com/grundy/grundy/internal/numeration"
	"github.com/grundy/grundy/internal/rules"
)

func parse(t *testing.T, text string, names ...string) *expr.Expr {
	t.Helper()
	e, err := rules.Formula(t.Context(), names, text)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func digital(system *numeration.System, measure expr.Measure, e *expr.Expr) *expr.Expr {
	return expr.Apply(&expr.Digital{System: system, Measure: measure}, e)
}

// The formula for an expression must hold of its value and of no neighbour, or of nothing if it has no value.
func TestFormulasAgreeWithExpressions(t *testing.T) {
	type example struct {
		system *numeration.System
		e      *expr.Expr
	}
	a, b := expr.V(0), expr.V(1)
	gap := expr.New(expr.Sub, a, b)
	binary, fibonacci, pell := numeration.Binary, numeration.Fibonacci, numeration.Pell
	modulo := func(e *expr.Expr, m int) *expr.Expr { return expr.New(expr.Mod, e.Plus(1), expr.Int(m)) }
	examples := []example{
		{binary, expr.At([]int64{3, -1, 3, 3, 3, 3, 0}, gap)},
		{binary, expr.Apply(&expr.Periodic{First: 1, Prefix: []int64{7, 7, -1, 2}, Cycle: []int64{1, 0, 1}}, a)},
		{binary, expr.Apply(&expr.Periodic{Prefix: []int64{5}, Cycle: []int64{1, 0, 4}, Saltus: []int64{2, 0, -1}}, gap)},
		{binary, digital(numeration.Base(4), expr.IsPlace, a)},
		{binary, modulo(digital(binary, expr.DigitSum, a), 3)},
		{binary, expr.Apply(&expr.Columns{Base: 2, Modulus: 3}, a, b, b).Truth()},
		{numeration.Base(3), expr.Apply(&expr.Columns{Base: 3, Modulus: 3}, a, b)},
		{numeration.Base(3), modulo(digital(numeration.Base(3), expr.Zeros, a), 2)},
		{fibonacci, modulo(digital(fibonacci, expr.Length, a), 3)},
		{fibonacci, digital(fibonacci, expr.Least, gap)},
		{fibonacci, expr.Shift(fibonacci, a)},
		{fibonacci, expr.Apply(&expr.Beatty{P: 1, Q: 1, D: 5, R: 2}, gap)},
		{fibonacci, expr.Apply(&expr.Beatty{P: 3, Q: -1, D: 5, R: 2}, a)},
		{pell, digital(pell, expr.Greatest, a)},
		{pell, expr.Apply(&expr.Beatty{Q: 1, D: 2, R: 1}, a)},
		{pell, expr.Apply(&expr.Automaton{Machine: shiftMachine(pell)}, b, a)},
	}
	for _, text := range []string{
		"(a - 2 * b) // 3", "(a - b) % 4", "a // -2 + b % -3", "abs(a - b) - min(a, 3) + max(a - 4, b)",
		"(a - 3) ^ (b - 2)", "(a - 3) & (b - 2)", "(a - 3) | (b - 2)", "(a - b) & 3", "((a - b) >> 1) + (b << 1)",
		"a if b < min(a, 4) else -b", "2 * max(a, b) > 7 or a - b in (1, 2, 3, 4, 7)", "not (a != 2 and b >= a)",
		"b == 0 or [1, 0, 1][a] == 1",
	} {
		examples = append(examples, example{binary, parse(t, text, "a", "b")})
	}
	for _, c := range examples {
		s := newScript("test")
		s.use(c.system)
		graph := s.define("graph", "", []string{"a", "b", "plus", "minus"}, func(x []sum) *formula {
			return s.value(c.e, x[:2], func(value sum) *formula { return isSigned(x[2:], value) })
		})
		if s.err != nil {
			t.Errorf("%v: %v", c.e, s.err)
			continue
		}
		e := newEvaluator(0, 24)
		for i := range int64(10 * 6) {
			x, y := i/6, i%6
			value, err := c.e.Eval(t.Context(), []num.Int{num.Of(x), num.Of(y)})
			want, _ := value.Int64()
			for v := want - 2; v <= want+2; v++ {
				if got := e.call(graph, x, y, max(v, 0), max(-v, 0)); got != (err == nil && v == want) {
					t.Fatalf("%v at %d, %d is %v (%v), but of %d the formula says %v", c.e, x, y, value, err, v, got)
				}
			}
		}
	}
}

func TestLargeConstantIsSpelled(t *testing.T) {
	const large = 5_000_000_000
	s := newScript("test")
	s.use(numeration.Fibonacci)
	s.define("small", "", []string{"n"}, func(x []sum) *formula { return s.holds(parse(t, "n < 5 * 10**9", "n"), x) })
	e := newEvaluator(0, 0)
	if s.err != nil || !e.call(s.commands[0], large) || e.call(s.commands[0], large+1) {
		t.Errorf("%s%v", s.commands[0].text(), s.err)
	}
}
