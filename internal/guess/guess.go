// Package guess turns a table of numbers into candidate laws. It sees nothing but
// the table, and what it returns is a guess: the caller tests it further.
//
// The methods are in the packages below this one. Here they are put in order,
// and tables that none of them can read are reduced to simpler ones.
package guess

import (
	"cmp"
	"context"
	"slices"

	"github.com/grundy/grundy/internal/expr"
	"github.com/grundy/grundy/internal/guess/digits"
	"github.com/grundy/grundy/internal/guess/formula"
	"github.com/grundy/grundy/internal/guess/sample"
	"github.com/grundy/grundy/internal/guess/sequence"
	"github.com/grundy/grundy/internal/law"
	"github.com/grundy/grundy/internal/limit"
)

// Methods says, for a message, what Find tries.
const Methods = "periods, formulas, digit patterns and automata, prime factors, " +
	"recurrences and recursions, roots, regions, Beatty sequences and growing runs"

// plainBits is the length of a law so short that no other is worth seeking.
const plainBits = 12 * sample.NodeBits

// longBits is the length of a law so long that a reduction may well find a shorter one.
const longBits = 4 * plainBits

// maxSearched is the longest row on which more than the methods for sequences are tried.
const maxSearched = 1 << 21

// Find returns laws that agree with every entry of t, the most likely first.
// It spends from the meter of ctx, and returns nothing if ctx ends before it does.
func Find(ctx context.Context, t *sample.Table, effort sample.Effort) []sample.Candidate {
	found := direct(ctx, t, effort)
	if len(found) == 0 || mayHideStructure(t, found[0]) {
		found = ranked(append(found, byStructure(ctx, t, effort)...))
	}
	if len(found) == 0 || isRoundabout(found[0]) {
		found = append(found, byReduction(ctx, t, min(effort, sample.Steady))...)
	} else if found[0].Bits > plainBits && found[0].Law.Any(dividesByVariable) {
		found = append(found, insteadOfDivision(ctx, t, min(effort, sample.Steady))...)
	}
	for i, c := range found {
		plainer := spread(provable(t, c.Law))
		if !plainer.Equal(c.Law) && t.Mismatch(ctx, plainer) == nil {
			found[i].Law = plainer
		}
	}
	found = plainFirst(ctx, t, effort, ranked(found))
	if ctx.Err() != nil {
		return nil
	}
	return found
}

// isRoundabout reports whether a reduction may well find a plainer law: this one
// is long, or is a recursion, whose cases may only be another way to write a formula.
func isRoundabout(c sample.Candidate) bool {
	return c.Kind == law.Recurrence || c.Bits > longBits && !law.IsPeriodic(c.Law)
}

// spread counts the prime factors of a product one factor at a time, since the
// product itself may be too large to factor. It also says the parity of a sum plainly.
func spread(e *expr.Expr) *expr.Expr {
	e = e.Map(spread)
	if e.Func == expr.Omega && e.Args[0].Op == expr.Mul {
		left, right := e.Args[0].Args[0], e.Args[0].Args[1]
		return expr.New(expr.Add, spread(expr.Apply(expr.Omega, left)), spread(expr.Apply(expr.Omega, right)))
	}
	if e.Op == expr.Mod && e.Args[1].Is(2) {
		if c, ok := e.Args[0].Func.(*expr.Columns); ok && c.Base == 2 && c.Modulus%2 == 0 {
			return e.With(expr.New(expr.Add, e.Args[0].Args...), e.Args[1])
		}
	}
	return e
}

// direct returns the laws that the methods find in the table as it stands.
func direct(ctx context.Context, t *sample.Table, effort sample.Effort) []sample.Candidate {
	var found []sample.Candidate
	if t.Coords() == 1 {
		found = ranked(sequence.Find(ctx, t, effort))
		for _, c := range found {
			if law.IsPeriodic(c.Law) && c.Learned <= settledPeriod(len(t.Cells)) {
				return append([]sample.Candidate{c}, digits.BehindPeriod(ctx, t, c, effort)...)
			}
		}
		if len(found) > 0 && found[0].Bits <= plainBits/2 || len(t.Cells) > maxSearched {
			return found
		}
	}
	searched := gather(ctx,
		func(ctx context.Context) []sample.Candidate { return formula.Find(ctx, t, effort) },
		func(ctx context.Context) []sample.Candidate { return digits.Find(ctx, t, effort) })
	return ranked(append(found, searched...))
}

// settledPeriod returns the most entries that may go into fixing a period, if no
// other law is to be sought: about a third, so that it has repeated twice since.
func settledPeriod(cells int) int { return cells/3 + cells/16 }

// A search returns some laws. It shares nothing that changes with any other.
type search func(ctx context.Context) []sample.Candidate

// gather runs searches side by side, and returns their laws in the order of the
// searches, or none if ctx has ended.
func gather(ctx context.Context, searches ...search) []sample.Candidate {
	found := make([][]sample.Candidate, len(searches))
	tasks := make([]func(context.Context), len(searches))
	for i, run := range searches {
		tasks[i] = func(ctx context.Context) { found[i] = run(ctx) }
	}
	if limit.Parallel(ctx, tasks...) != nil {
		return nil
	}
	return slices.Concat(found...)
}

// ranked puts the shortest law first. A period is the plainest thing to say, so
// it also goes before a law that is not much shorter.
func ranked(found []sample.Candidate) []sample.Candidate {
	length := func(c sample.Candidate) int {
		if law.IsPeriodic(c.Law) {
			return c.Bits/3 - plainBits
		}
		return c.Bits
	}
	slices.SortStableFunc(found, func(a, b sample.Candidate) int { return cmp.Compare(length(a), length(b)) })
	return found
}
