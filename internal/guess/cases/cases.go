// Package cases finds laws in the form that a textbook gives them: a general rule,
// a few cases that come before it, and a short list of exceptions. Like every
// guess, they fit the table and may be false beyond it.
//
// Package formula takes whatever is shortest, and that is often a trick: at
// x = y + 1 the remainder (x + y + 1) % max(x, y) happens to be 0. Here the
// vocabulary is small and plain, and a law may be longer. A clause compares a sum
// or difference of coordinates with a constant, or names its residue (clauses.go).
// A result is such a number plus a constant (results.go). Heaps that can be swapped
// are spoken of as the least, the middle and the greatest (numbers.go). The prover
// can read all of these.
//
// Each clause and result is a set of positions, one bit for each (points.go). The
// search picks a general rule, and then covers the positions at which it is wrong
// by one case after another (search.go). The condition of a case grows a clause at
// a time, until its result is right wherever it holds. This is the learning of a
// decision list by sequential covering, with a beam search for each condition, as in
// P. Clark and T. Niblett, "The CN2 Induction Algorithm", Machine Learning 3 (1989).
//
// FindFitted has another vocabulary, in which results are polynomials (fitted.go).
package cases

import (
	"context"
	"math/bits"

	"github.com/grundy/grundy/internal/expr"
	"github.com/grundy/grundy/internal/guess/sample"
	"github.com/grundy/grundy/internal/law"
)

// allowances holds the work of a search at each effort, in steps.
var allowances = [...]int{sample.Quick: 8e6, sample.Steady: 40e6, sample.Thorough: 300e6}

const (
	node = sample.NodeBits

	// MaxBits is the length of about seven cases of three clauses, which fill a paragraph.
	MaxBits = 105 * node

	maxCoords = 6
	maxRounds = 4 // how often the whole table may refute a law of the points
)

// Find returns a law of at most maxBits that agrees with every entry of t, if it
// finds one. The law may use the plain parts of t.Terms.
func Find(ctx context.Context, t *sample.Table, effort sample.Effort, maxBits int) (sample.Candidate, bool) {
	if t.Coords() == 0 || t.Coords() > maxCoords {
		return sample.Candidate{}, false
	}
	points, known := draw(ctx, t)
	if len(points) == 0 {
		return sample.Candidate{}, false
	}
	heaps := swappable(t, points)
	maxBits = min(maxBits, MaxBits, chanceBits(points))
	for range maxRounds {
		s := newSearch(ctx, t, points, heaps)
		formula, length := s.run(allowances[effort], maxBits)
		if formula == nil || ctx.Err() != nil {
			break
		}
		wrong := mistakes(ctx, t, formula)
		if len(wrong) == 0 && ctx.Err() == nil {
			learned := min(known, max(length, length*known/chanceBits(points)/2))
			return sample.Candidate{Kind: law.Formula, Law: formula, Bits: length, Learned: learned}, true
		}
		points = append(points, wrong...)
	}
	return sample.Candidate{}, false
}

// chanceBits returns the length at which a law might fit some points by chance:
// about what it takes to name those that lack the commonest entry.
func chanceBits(points []point) int {
	const freeBits = 8 * node // that even the smallest table may have
	counts, commonest := map[int64]int{}, 0
	for _, p := range points {
		counts[p.entry]++
		commonest = max(commonest, counts[p.entry])
	}
	total := freeBits - commonest*bits.Len(uint(len(points)/commonest))
	for _, count := range counts {
		total += count * bits.Len(uint(len(points)/count))
	}
	return total
}

// negation returns the opposite of a test, with no "not" around a compound or a parity.
func negation(e *expr.Expr) *expr.Expr {
	switch {
	case e.Op == expr.And:
		return expr.Some(negation(e.Args[0]), negation(e.Args[1]))
	case e.Op == expr.Or:
		return expr.All(negation(e.Args[0]), negation(e.Args[1]))
	case e.Op == expr.Eq && isParity(e.Args[0]) && e.Args[1].Is(0):
		return expr.New(expr.Eq, e.Args[0], expr.Int(1))
	case e.Op == expr.Eq && isParity(e.Args[0]) && e.Args[1].Is(1):
		return expr.New(expr.Eq, e.Args[0], expr.Int(0))
	}
	return expr.New(expr.Not, e)
}

func isParity(e *expr.Expr) bool { return e.Op == expr.Mod && e.Args[1].Is(2) }
