package pasted

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/guess/sample"
	"github.com/grundy/grundy/internal/law"
	"github.com/grundy/grundy/internal/limit"
	"github.com/grundy/grundy/internal/paste"
)

// leastPeriod returns the eventual period of the outcomes of a subtraction game, by brute force.
// The outcomes of the last few heaps decide all later ones, so it waits for those to come back.
func leastPeriod(moves ...int64) int64 {
	reach := int(slices.Max(moves))
	wins := slices.Repeat([]byte{1}, reach) // no move leads below 0
	seenAt := map[string]int{}
	for {
		window := string(wins[len(wins)-reach:])
		if earlier, seen := seenAt[window]; seen {
			return int64(len(wins) - earlier)
		}
		seenAt[window] = len(wins)
		leavesLoss := func(move int64) bool { return wins[len(wins)-int(move)] == 0 }
		wins = append(wins, byte(oneIf(slices.ContainsFunc(moves, leavesLoss))))
	}
}

// pairsTable returns the table of a function of 1 <= a < b <= most.
func pairsTable(most int, entry func(a, b int64) int64) *paste.Table {
	return boxTable(most, most+1, func(a, b int64) int64 {
		if a < 1 || a >= b {
			return sample.Hole
		}
		return entry(a, b)
	})
}

// fitted runs only the last step of OfTable, to save the time of the others.
func fitted(ctx context.Context, table *paste.Table) (*Guess, bool) {
	g := &Guess{Entries: len(table.Entries), Law: law.Law{Of: game.OfValue, Names: Names(table)}}
	s, err := newStudy(table)
	if err != nil || !s.byFitting(ctx, g, math.MaxInt) {
		return nil, false
	}
	scope := s.confine(g)
	g.Statement = func(whole bool) string { return fittedStatement(g.Law, scope, whole) }
	return g, true
}

func additivePeriod(a, b int64) int64 { return leastPeriod(a, b, a+b) }

func TestPeriodsOfFamilies(t *testing.T) {
	for _, test := range []struct {
		name   string
		most   int
		period func(a, b int64) int64
		says   string
	}{
		{"a, b, a + b", 20, additivePeriod, "a * (2 * b + b % a) // gcd(a, b) if b // a is even"},
		{"a, 2a, b", 30, func(a, b int64) int64 { return leastPeriod(a, 2*a, b) }, "b % (3 * a)"},
		{"1, a, b", 30, func(a, b int64) int64 { return leastPeriod(1, a, b) },
			"Here q = b // (a + 1) and r = b % (a + 1)."},
	} {
		t.Run(test.name, func(t *testing.T) {
			g, found := fitted(t.Context(), pairsTable(test.most, test.period))
			if !found {
				t.Fatal("no law")
			}
			if !strings.Contains(g.Statement(false), test.says) || g.Predicted < g.Entries/5 {
				t.Errorf("predicted %d of %d by: %s", g.Predicted, g.Entries, g.Statement(false))
			}
			const beyond = 101
			for a := int64(1); a < beyond; a++ {
				got, err := g.Entry(t.Context(), game.Typed(game.FromWords([]int64{a, beyond})))
				if want := test.period(a, beyond); err != nil || !got.Is(want) {
					t.Errorf("at %d,%d: got %v, %v; want %d", a, beyond, got, err, want)
				}
			}
		})
	}
}

func TestPeriodsInEitherOrder(t *testing.T) {
	table := boxTable(17, 17, func(a, b int64) int64 {
		if min(a, b) == 0 {
			return sample.Hole
		}
		return additivePeriod(a, b)
	})
	g, found := fitted(t.Context(), table)
	if !found {
		t.Fatal("no law")
	}
	got, err := g.Entry(t.Context(), game.Typed(game.FromWords([]int64{100, 7})))
	if err != nil || !got.Is(additivePeriod(100, 7)) || !strings.Contains(g.Statement(false), "s = min(a, b)") {
		t.Errorf("got %v, %v by: %s", got, err, g.Statement(false))
	}
}

func TestFittedLawReplacesPatchwork(t *testing.T) {
	g, err := OfTable(t.Context(), boxTable(4, 41, func(a, b int64) int64 {
		if a < 1 || a >= b {
			return sample.Hole
		}
		return additivePeriod(a, b)
	}))
	if err != nil {
		t.Fatal(err)
	}
	if got := g.Statement(false); strings.Contains(got, "prime") {
		t.Error(got)
	}
	// Three values of a cannot both fix a law and test it.
	if got, err := g.Entry(t.Context(), game.Typed(game.FromWords([]int64{4, 10}))); !limit.Is(err) {
		t.Errorf("beyond the short axis: got %v, %v", got, err)
	}
}

func TestHoleBeforePeriodIsNoException(t *testing.T) {
	table := &paste.Table{}
	for k := int64(1); k <= 100; k++ {
		if k != 3 {
			table.Positions = append(table.Positions, game.Typed(game.FromWords([]int64{k})))
			table.Entries = append(table.Entries, leastPeriod(1, 4, k))
		}
	}
	g, err := OfTable(t.Context(), table)
	if err != nil {
		t.Fatal(err)
	}
	got, err := g.Entry(t.Context(), game.Typed(game.FromWords([]int64{3})))
	if err != nil || !got.Is(leastPeriod(1, 4, 3)) {
		t.Errorf("got %v, %v by: %s", got, err, g.Statement(false))
	}
}

func TestSumInBoxFromOne(t *testing.T) {
	g, err := OfTable(t.Context(), boxTable(10, 10, func(a, b int64) int64 { return onlyIf(a*b > 0, a+b) }))
	if err != nil {
		t.Fatal(err)
	}
	if got := g.Statement(false); got != "The entry is a + b." {
		t.Error(got)
	}
}

func TestFittingKnowsWhenItDoesNotKnow(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	shuffled := pairsTable(20, additivePeriod)
	random.Shuffle(len(shuffled.Entries), func(i, j int) {
		shuffled.Entries[i], shuffled.Entries[j] = shuffled.Entries[j], shuffled.Entries[i]
	})
	for name, table := range map[string]*paste.Table{
		"shuffled":        shuffled,
		"cases at random": pairsTable(16, func(a, b int64) int64 { return b + a*random.Int64N(2) }),
		"a late surprise": pairsTable(20, func(a, b int64) int64 {
			return additivePeriod(a, b) + oneIf(a == 7 && b == 20)
		}),
		"huge entries": pairsTable(20, func(a, b int64) int64 { return additivePeriod(a, b) << 50 }),
	} {
		if g, found := fitted(t.Context(), table); found {
			t.Errorf("%s: got %s", name, g.Statement(false))
		}
	}
}
