package setting

import (
	"context"
	"math/rand/v2"
	"testing"

	"github.com/grundy/grundy/internal/expr"
	"github.com/grundy/grundy/internal/limit"
	"github.com/grundy/grundy/internal/num"
)

var n, a = expr.V(0), expr.V(1)

func times(k int, e *expr.Expr) *expr.Expr { return expr.New(expr.Mul, expr.Int(k), e) }

// TestAgainstSearch draws domains whose positions, if there are any, start below 2000.
func TestAgainstSearch(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	allowed, refused := 0, 0
	for range 40 {
		domain := expr.All(
			expr.New(expr.Le, expr.Int(random.IntN(3)), a),
			expr.New(expr.Le, times(random.IntN(200), a), n),
			expr.New(expr.Lt, n, times(random.IntN(200), a).Plus(random.Int64N(9))),
			expr.New(expr.Eq, expr.New(expr.Mod, n, expr.Int(1+random.IntN(12))), a),
		)
		test, plain := NewTest(domain, 2, []int{1}), expr.NewEvaluator(domain)
		for value := range int64(8) {
			want := false
			for heap := range int64(2000) {
				in, _ := plain.EvalWords(t.Context(), []int64{heap, value})
				want = want || !in.IsZero()
			}
			if got := test.Allows(t.Context(), []int64{value}); got != want {
				t.Errorf("%v at %d: got %v", domain, value, got)
			}
			if want {
				allowed++
			} else {
				refused++
			}
		}
	}
	if min(allowed, refused) < 50 {
		t.Errorf("%d settings were allowed and %d refused", allowed, refused)
	}
}

func TestUnreadableDomain(t *testing.T) {
	const late, refused, failing, hanging = 1, 2, 3, 4
	run := func(ctx context.Context, args []num.Int) (num.Int, error) {
		value, _ := args[1].Int64()
		for value == hanging {
			if err := limit.Spend(ctx, 1000); err != nil {
				return num.Int{}, err
			}
		}
		if value == failing {
			return num.Int{}, expr.ErrUndefined
		}
		return num.OfBool(value == late && num.Of(1_000_000).Less(args[0])), nil
	}
	test := NewTest(expr.Apply(&expr.Opaque{Name: "domain", Run: run}, n, a), 2, []int{1})
	for _, value := range []int64{late, refused, failing, hanging} {
		if got := test.Allows(t.Context(), []int64{value}); got != (value != refused) {
			t.Errorf("at %d: got %v", value, got)
		}
	}
}
