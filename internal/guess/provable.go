package guess

import (
	"github.com/grundy/grundy/internal/expr"
	"github.com/grundy/grundy/internal/guess/sample"
	"github.com/grundy/grundy/internal/tidy"
)

// provable returns a law without what the prover finds hard, if it only seems to need that.
// "The least prime factor is 2" is a test of parity, and x // y > 3 is an inequality. A law with
// no primes also answers for numbers too large to factor.
func provable(t *sample.Table, e *expr.Expr) *expr.Expr {
	box := tidy.Integers(t.Coords())
	for v, first := range t.First {
		box = box.Assume(expr.New(expr.Le, expr.Int(min(first, 0)), expr.V(v)))
	}
	for _, isHard := range []func(*expr.Expr) bool{needsFactors, dividesByVariable} {
		if !e.Any(isHard) {
			continue
		}
		if plain := tidy.Formula(e, box); !plain.Any(isHard) {
			return plain
		}
	}
	return e
}

func needsFactors(e *expr.Expr) bool {
	switch e.Func.(type) {
	case expr.Prime, *expr.PrimeFold:
		return true
	}
	return false
}
