package plane

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/grundy/grundy/internal/expr"
)

type maker struct{ *rand.Rand }

func (m maker) between(low, high int) *expr.Expr { return expr.Int(low + m.IntN(high-low+1)) }

func (m maker) form() *expr.Expr {
	x, y := expr.New(expr.Mul, m.between(-4, 4), expr.V(0)), expr.New(expr.Mul, expr.V(1), m.between(-4, 4))
	return expr.New(expr.Add, x, y, m.between(-25, 25))
}

func (m maker) test(depth int) *expr.Expr {
	if depth > 0 {
		if m.IntN(4) == 0 {
			return expr.New(expr.If, m.test(0), m.test(depth-1), expr.New(expr.Not, m.test(depth-1)))
		}
		return expr.New([]expr.Op{expr.And, expr.And, expr.And, expr.Or}[m.IntN(4)], m.test(depth-1), m.test(depth-1))
	}
	switch m.IntN(6) {
	case 0:
		return expr.Member(m.form(), []int64{-3, 4, 5})
	case 1:
		return expr.New(expr.Eq, expr.New(expr.Mod, m.form(), m.between(2, 7)), expr.Int(1))
	case 2:
		quotient := expr.New(expr.Div, m.form(), m.between(2, 4))
		return expr.At([]int64{0, 1, 0}, expr.New(expr.Mod, quotient, expr.Int(3)))
	}
	return expr.New([]expr.Op{expr.Lt, expr.Le, expr.Eq, expr.Ne}[m.IntN(4)], m.form(), m.between(-2, 2))
}

// leastPlain tries the points in order, up to a sum.
func leastPlain(t *testing.T, test *expr.Expr, lastSum int64) []int64 {
	ev, point := expr.NewEvaluator(test), make([]int64, 2)
	for sum := range lastSum + 1 {
		for x := range sum + 1 {
			point[0], point[1] = x, sum-x
			if value, _ := ev.EvalWords(t.Context(), point); !value.IsZero() {
				return point
			}
		}
	}
	return nil
}

func TestLeastAgreesWithTryingEveryPoint(t *testing.T) {
	m := maker{rand.New(rand.NewPCG(1, 2))}
	empty, far := 0, 0
	for range 1500 {
		test := m.test(1 + m.IntN(3))
		got, _, err := Least(t.Context(), test)
		lastSum := int64(150)
		if got == nil {
			empty++
		} else if lastSum = got[0] + got[1]; lastSum > 15 {
			far++
		}
		if want := leastPlain(t, test, lastSum); err != nil || !slices.Equal(got, want) {
			t.Fatalf("%v: got %v, %v; want %v", test, got, err, want)
		}
	}
	if empty < 50 || far < 50 {
		t.Errorf("only %d tests had no solution, and %d a far one", empty, far)
	}
}

func TestUndecided(t *testing.T) {
	x, y := expr.V(0), expr.V(1)
	for name, test := range map[string]*expr.Expr{
		"a product":        expr.New(expr.Eq, expr.New(expr.Mul, x, y), expr.Int(1<<20)),
		"a xor":            expr.New(expr.Eq, expr.New(expr.Xor, x, y), expr.Int(1<<20)),
		"a far line":       expr.New(expr.Eq, x, expr.Int(1<<40)),
		"a third variable": expr.New(expr.Lt, x, expr.V(2)),
		"no value":         expr.At([]int64{0, 0}, expr.New(expr.Mod, x, expr.Int(3))),
	} {
		if got, _, err := Least(t.Context(), test); !errors.Is(err, ErrUndecided) {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
}
