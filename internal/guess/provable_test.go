package guess

import (
	"testing"

	"github.com/grundy/grundy/internal/expr"
	"github.com/grundy/grundy/internal/guess/sample"
)

func TestProvableDropsNeedlessPrimes(t *testing.T) {
	table, n := sample.Sequence(1, []int64{0, 1, 0, 1}), expr.V(0)
	hasTwo := expr.Apply(&expr.PrimeFold{Combine: expr.Add, Term: expr.New(expr.Eq, expr.V(0), expr.Int(2))}, n)
	if got, want := provable(table, hasTwo).String(), "v0 % 2 == 0"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if omega := expr.Apply(expr.Omega, n); provable(table, omega) != omega {
		t.Error("a law that needs its primes was changed")
	}
}

func TestProvableDropsANeedlessQuotient(t *testing.T) {
	table := &sample.Table{First: []int64{0, 0}, Size: []int{1, 1}}
	quotient := expr.New(expr.Div, expr.V(0), expr.V(1))
	if got, want := provable(table, expr.New(expr.Lt, expr.Int(3), quotient)).String(), "4 * v1 <= v0"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if provable(table, quotient) != quotient {
		t.Error("a law that needs its quotient was changed")
	}
}
