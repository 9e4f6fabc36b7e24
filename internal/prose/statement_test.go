package prose

import (
	"testing"

	"github.com/grundy/grundy/internal/automata"
	"github.com/grundy/grundy/internal/expr"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/law"
	"github.com/grundy/grundy/internal/numeration"
	"github.com/grundy/grundy/internal/period"
)

func TestStatement(t *testing.T) {
	n, k := expr.V(0), expr.V(1)
	of := func(q game.Quantity) func(*expr.Expr) law.Law {
		return func(e *expr.Expr) law.Law { return law.Law{Of: q, Names: []string{"n", "k"}, Formula: e} }
	}
	value, loss, take := of(game.OfValue), of(game.OfOutcome), of(game.OfTake)
	repeating := func(p expr.Periodic) *expr.Expr { return expr.Apply(&p, n) }
	digital := func(s *numeration.System, m expr.Measure) *expr.Expr {
		return expr.Apply(&expr.Digital{System: s, Measure: m}, n)
	}
	cycleOf := func(length int, entry func(i int) int) *expr.Expr {
		cycle := make([]int64, length)
		for i := range cycle {
			cycle[i] = int64(entry(i))
		}
		return repeating(expr.Periodic{Cycle: cycle})
	}
	scoped := value(expr.New(expr.Mod, n, k))
	scoped.Pins, scoped.Floor = law.Pins{nil, expr.Int(3)}, []int64{1, 1}
	parity := &automata.Machine{
		System: numeration.Binary, Radix: 2, Tracks: 1, Next: []int32{0, 1, 1, 0}, Output: []int64{0, 2},
	}
	halving := expr.New(expr.If, n, (&expr.Expr{Op: expr.Self, Args: []*expr.Expr{expr.New(expr.Div, n, expr.Int(2))}}).Plus(1), n)

	for _, c := range []struct {
		law  law.Law
		want string
	}{
		{value(expr.New(expr.Xor, n, k)), "The value is n ^ k."},
		{scoped, "For n >= 1 and k = 3, the value is n % k."},
		{loss(expr.Int(0)), "The first player always wins."},
		{loss(expr.New(expr.Eq, expr.New(expr.Mod, n, expr.Int(2)), expr.Int(1))), "The first player loses exactly when n is odd."},
		{take(expr.New(expr.If, expr.New(expr.Eq, n, k), expr.Int(-1), k)),
			"Where the first player wins, the least winning take from the first coordinate is k."},
		{value(repeating(expr.Periodic{Prefix: []int64{5}, Cycle: []int64{0, 2, 1}})),
			"The value has period 3 from n = 1: by n % 3 it is 1, 0, 2, except that it is 5 at n = 0."},
		{loss(repeating(expr.Periodic{Prefix: []int64{1}, Cycle: []int64{1, 0, 0}})),
			"The first player loses exactly when n % 3 == 1, or n is 0."},
		{value(repeating(expr.Periodic{Cycle: []int64{0, 2}, Saltus: []int64{3, 3}})),
			"The value is 3 * (n // 2) if n is even, and otherwise 3 * (n // 2) + 2."},
		{value(cycleOf(100, func(i int) int { return i })), "The value has period 100: it is n % 100."},
		{value(cycleOf(53, func(i int) int { return i / 3 % 2 })),
			"The value has period 53: by n % 53 it is (0, 0, 0, 1, 1, 1) 8 times, (0) 3 times, 1, 1."},
		{loss(cycleOf(1001, func(i int) int { return (i + 1 + i/1000) % 2 })),
			"The first player loses exactly when n % 1001 is one of 0, 2, ..., 998."},
		{value(cycleOf(53, func(i int) int { return i * i % 53 % 10 })),
			"The value has period 53: by n % 53 it is 0, 1, 4, 9, 6, 5, 6, 9, 1, 8, 7, 5, 8, 0, 7, 3, 4, 4, 6, 3, " +
				"... (53 in all)."},
		{value(nil).WithCycle(period.Cycle{Preperiod: 7, Period: law.MaxSpelled}, nil), "The value has period 1048576 from n = 7."},
		{value(digital(numeration.Binary, expr.Zeros)),
			"The value is 0 if n == 0, and otherwise the number of times that 2 divides n."},
		{loss(digital(numeration.Fibonacci, expr.IsPlace)), "The first player loses exactly when n is a Fibonacci number."},
		{value(expr.Apply(expr.Omega, n)), "The value is the number of prime factors of n (with multiplicity)."},
		{loss(expr.New(expr.Eq, k, expr.Apply(&expr.Beatty{P: 1, Q: 1, D: 5, R: 2}, n))),
			"The first player loses exactly when k == floor(n * phi), where phi is the golden ratio."},
		{value(expr.Apply(&expr.Recursion{Body: halving}, n)),
			"The value is f(n), where f(x) is f(x // 2) + 1 if x != 0, and otherwise 0."},
		{value(expr.Apply(&expr.Automaton{Machine: parity}, n)),
			"The value is machine(n), where machine(x) is the output of the machine below on the binary digits of x, " +
				"most significant first.\n" +
				"  machine starts in state 0. Each state has its output, then the next state for each column of digits:\n" +
				"    0 [0]  1 -> 1, else 0\n" +
				"    1 [2]  1 -> 0, else 1"},
		{law.Law{Sentence: "The value is the xor of the heaps."}, "The value is the xor of the heaps."},
	} {
		if got := Statement(c.law, game.Info{}, nil); got != c.want {
			t.Errorf("got  %s\nwant %s", got, c.want)
		}
	}
}

func TestPlayStatement(t *testing.T) {
	play := law.Law{Of: game.OfOutcome, Formula: expr.New(expr.Lt, expr.V(1), expr.V(0))}
	const want = "The player to move loses exactly when limit < n."
	if got := PlayStatement(play, game.Info{}, []string{"n", "limit"}, nil); got != want {
		t.Errorf("got %s", got)
	}
}

func TestStatementsOfScoresAndDraws(t *testing.T) {
	n, never, always := expr.V(0), expr.Int(0), expr.Int(1)
	small, five := expr.New(expr.Lt, n, expr.Int(3)), expr.New(expr.Eq, n, expr.Int(5))
	for _, c := range []struct {
		loses, draws *expr.Expr
		want         string
	}{
		{never, nil, "The first player always wins."},
		{never, always, "The game is always drawn."},
		{never, five, "The game is drawn exactly when n == 5; otherwise the first player wins."},
		{small, nil, "The first player loses exactly when n < 3; otherwise the first player wins."},
		{small, always, "The first player loses exactly when n < 3; otherwise the game is drawn."},
		{small, five, "The first player loses exactly when n < 3; " +
			"failing that, the game is drawn when n == 5; otherwise the first player wins."},
	} {
		l := law.Law{Of: game.OfOutcome, Names: []string{"n"}, Formula: c.loses, Draws: c.draws}
		if got := Statement(l, game.Info{Endings: true}, nil); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
	lead := law.Law{Of: game.OfValue, Names: []string{"n"}, Formula: n}
	if got, want := Statement(lead, game.Info{Scored: true}, nil), "The first player's lead is n."; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestPlayStatementNamesEachPlayer(t *testing.T) {
	n, isFirst := expr.V(0), expr.New(expr.Eq, expr.V(1), expr.Int(0))
	loses := expr.New(expr.If, isFirst, expr.New(expr.Lt, n, expr.Int(3)), expr.Int(1))
	play := law.Law{Of: game.OfOutcome, Formula: loses}
	const want = "With player = 0, the player to move loses exactly when n < 3. " +
		"With player = 1, the player to move always loses."
	if got := PlayStatement(play, game.Info{Sides: true}, []string{"n", "player"}, nil); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
