package prose

import (
	"strings"
	"testing"

	"github.com/grundy/grundy/internal/expr"
	"github.com/grundy/grundy/internal/fold"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/law"
	"github.com/grundy/grundy/internal/numeration"
)

// Each formula is one that the finder has given for some game.
func TestTextbookWording(t *testing.T) {
	op, a, b, one := expr.New, expr.V(0), expr.V(1), expr.Int(1)
	atLeast := func(e *expr.Expr, n int) *expr.Expr { return op(expr.Le, expr.Int(n), e) }
	atMost := func(e *expr.Expr, n int) *expr.Expr { return op(expr.Le, e, expr.Int(n)) }
	of := func(q game.Quantity) func(*expr.Expr, ...*expr.Expr) law.Law {
		return func(e *expr.Expr, domain ...*expr.Expr) law.Law {
			return law.Law{Of: q, Names: []string{"a", "b"}, Formula: e, Domain: expr.All(domain...)}
		}
	}
	value, loss, take := of(game.OfValue), of(game.OfOutcome), of(game.OfTake)
	binary := func(m expr.Measure, e *expr.Expr) *expr.Expr {
		return expr.Apply(&expr.Digital{System: numeration.Binary, Measure: m}, e)
	}
	repeating := func(p expr.Periodic) *expr.Expr { return expr.Apply(&p, a) }
	clamp := func(e *expr.Expr, prefix ...int64) *expr.Expr {
		return expr.Apply(&expr.Periodic{Prefix: prefix, Cycle: []int64{int64(len(prefix))}}, e)
	}
	cell := func(row *expr.Expr, width int, column *expr.Expr) *expr.Expr {
		return op(expr.Add, op(expr.Mul, row, expr.Int(width)), column)
	}
	at := func(x, y int) *expr.Expr { return expr.All(is(a, x), is(b, y)) }
	not := func(e *expr.Expr) *expr.Expr { return op(expr.Not, e) }
	rank := expr.Apply(expr.PrimeCount, expr.Apply(expr.LeastPrime, a))
	runs := &expr.Digital{System: numeration.New([]int64{1, 2, 4, 6}, []int64{0, 0, 0, 12})}
	runs.Measure = expr.Length
	xor := op(expr.Xor, a, b)
	const loses = "The first player loses exactly when "
	const wins = "Where the first player wins, the least winning take from the first coordinate is "

	for _, c := range []struct {
		law  law.Law
		want string
	}{
		{value(op(expr.Min, mod(a.Plus(1), 2), a)), "The value is 1 if a is even and positive, and otherwise 0."},
		{loss(is(binary(expr.Zeros, a), 0)), loses + "a == 0 or a is odd."},
		{value(binary(expr.Zeros, a)), "The value is 0 if a == 0, and otherwise the number of times that 2 divides a."},
		{value(binary(expr.Zeros, xor)),
			"The value is the number of times that 2 divides (a ^ b). " +
				"The number of times that 2 divides 0 counts as 0."},
		{value(op(expr.If, is(a, 1), one, op(expr.If, is(rank, 1), expr.Int(0), rank))),
			"The value is 1 if a == 1, 0 if a is even, and otherwise the index of the least prime factor of a " +
				"(2 is prime number 1)."},
		{loss(op(expr.Le, binary(expr.Least, a), mod(b, 2)), atLeast(a, 1)), loses + "a and b are odd."},
		{loss(expr.Member(cell(clamp(a, 0, 1, 2, 3, 4, 5, 6), 3, clamp(b, 0, 1)), []int64{0, 19}), atMost(b, 1)),
			loses + "(a, b) is (0, 0) or (6, 1)."},
		{loss(is(op(expr.Add, a, b), 0)), loses + "(a, b) is (0, 0)."},
		{loss(expr.Some(expr.Member(a, []int64{1, 16}), is(a, 34),
			expr.All(not(is(a, 2)), expr.Apply(expr.IsPrime, a), not(is(a, 17))))),
			loses + "a is prime but not 2 or 17, or a is 1, 16 or 34."},
		{loss(expr.Some(at(0, 1), expr.All(not(expr.Some(at(0, 0), at(1, 1))), op(expr.Eq, a, b)))),
			loses + "a == b, except that the first player loses at (a, b) = (0, 1), and wins at (0, 0) and (1, 1)."},
		{loss(op(expr.If, atMost(op(expr.Max, a, b), 1), is(xor, 1), is(xor, 0))),
			"If max(a, b) <= 1, the first player loses exactly when (a ^ b) == 1; otherwise, exactly when a == b."},
		{loss(expr.Member(a, []int64{0, 3, 4, 5, 6, 7, 9})), loses + "a is 0, 3 to 7 or 9."},
		{loss(is(mod(expr.Apply(runs, a), 4), 0)),
			loses + "a == 0, or 6 * 12 ** k <= a < 12 * 12 ** k for some k >= 0."},
		{loss(op(expr.Eq, a, op(expr.Mul, op(expr.Isqrt, a), op(expr.Isqrt, a)))), loses + "a is a perfect square."},
		{value(op(expr.If, op(expr.Lt, a, expr.Int(3)), expr.At([]int64{0, 2, 1}, a), b)),
			"The value is 0, 2, 1 for a = 0 to 2, and otherwise b."},
		{value(op(expr.Xor, a, one)), "The value is a + 1 if a is even, and otherwise a - 1."},
		{value(repeating(expr.Periodic{Prefix: []int64{0}, Cycle: []int64{1, 2, 4, 3}, Saltus: []int64{4, 4, 4, 4}})),
			"The value is 0 if a == 0, else a - 1 if a % 4 == 0, a + 1 if a % 4 == 3, and otherwise a."},
		{value(repeating(expr.Periodic{Cycle: []int64{0, 1, 0, 1}, Saltus: []int64{2, 2, 2, 2}})),
			"The value is 2 * (a // 4) + a % 2."},
		{value(repeating(expr.Periodic{Cycle: []int64{0, 2, 1}, Saltus: []int64{4, 4, 4}})),
			"The value is 4 * (a // 3) plus, by a % 3, 0, 2, 1."},
		{loss(op(expr.Lt, binary(expr.DigitSum, a), mod(a, 3)), atLeast(a, 1)),
			loses + "a % 3 == 2 and a is a power of 2."},
		{take(repeating(expr.Periodic{Cycle: []int64{-1, 1, 2, 3}})), wins + "a % 4."},
		{take(repeating(expr.Periodic{Cycle: []int64{-1, 1, -1, 1, 4}})), wins + "4 if a % 5 == 4, and otherwise 1."},
		{value(expr.At([]int64{-1, -1, -1, -1, 0, 1, -1, 2, 0}, cell(clamp(a, 0, 1), 3, clamp(b, 0, 1))),
			atLeast(a, 1), atLeast(b, 1), atMost(b, 2)),
			"The value is T(a, b), where T is the table below.\n" +
				"  T  a \\ b | 1 2\n" +
				"         1 | 0 1\n" +
				"        2+ | 2 0"},
	} {
		if got := Statement(c.law, game.Info{}, nil); got != c.want {
			t.Errorf("got  %s\nwant %s", got, c.want)
		}
	}
}

func TestWholeStatementCutsNothing(t *testing.T) {
	p := &expr.Periodic{}
	for i := range int64(97) {
		p.Prefix, p.Cycle = append(p.Prefix, 100+i*i%89), append(p.Cycle, i*i%97)
	}
	l := law.Law{Of: game.OfValue, Names: []string{"n"}, Formula: expr.Apply(p, expr.V(0))}
	whole := WholeStatement(l, game.Info{}, nil)
	if !IsCut(Statement(l, game.Info{}, nil)) || IsCut(whole) {
		t.Errorf("only the short statement should be cut; the whole one is %s", whole)
	}
	if !strings.Contains(whole, expr.Numbers(p.Cycle)) || !strings.Contains(whole, "100 at n = 0 and 89") {
		t.Errorf("the cycle or an exception is missing from %s", whole)
	}
}

func TestDomainDoesNotMisquoteTheRules(t *testing.T) {
	n := expr.V(0)
	digits := expr.Apply(&expr.Opaque{Name: "len", Line: 2}, n) // len(str(n))
	domain := expr.All(expr.New(expr.Le, expr.Int(1), n), expr.New(expr.Le, digits, expr.Int(5)))
	got := Domain(law.Law{Names: []string{"n"}, Domain: domain})
	if want := "n >= 1 and the condition on line 2 of the rules"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestPairings(t *testing.T) {
	op, x, y, i, n := expr.New, fold.Field(0), fold.Field(1), fold.Index(), fold.Count()
	inTwos := []fold.Step{{Op: fold.Windows, N: 2}, step(fold.Filter, is(mod(i, 2), 0))}
	for want, first := range map[string][]fold.Step{
		"a[2 * i] + a[2 * i + 1]":         nil,
		"a[i] + a[i + (len(a) + 1) // 2]": {step(fold.Sort, op(expr.Mod, i, op(expr.Div, n.Plus(1), expr.Int(2))))},
		"a[i] + a[len(a) - 1 - i]":        {step(fold.Sort, op(expr.Min, i, op(expr.Sub, n.Plus(-1), i)))},
	} {
		pairs := over(fold.Xor, op(expr.Add, x, y), listA, append(first, inTwos...)...)
		got := FoldName(listLaw(game.OfValue, expr.V(0), pairs), 0)
		if want = "the xor of " + want + " over the places 0 <= i < len(a) // 2"; got != want {
			t.Errorf("got  %q\nwant %q", got, want)
		}
	}
}
