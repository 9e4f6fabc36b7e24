package cases

import (
	"cmp"
	"context"
	"slices"

	"github.com/grundy/grundy/internal/expr"
	"github.com/grundy/grundy/internal/guess/sample"
)

const (
	maxCases      = 7
	maxClauses    = 4 // of one condition
	maxExceptions = 8 // of a law
	maxLeaks      = 2 // exceptions that one case may cause

	// How many choices the search follows up.
	generalRules   = 4
	resultsPerCase = 3
	beamWidth      = 5 // conditions that are not yet narrow enough
	casesPerStep   = 3

	// A case must settle one in minShare of the points that are left, and minCovered
	// of them, or it is likely to fit by chance.
	minShare   = 8
	minCovered = 3

	wordSteps = 3 // to intersect two words of sets, and count the result
)

// A search looks for the shortest law of some points, by branch and bound.
type search struct {
	ctx    context.Context
	table  *sample.Table
	points []point
	all    set
	early  set // the points that may be exceptions

	clauses, results []piece
	baseBits         int // what it takes to define the numbers in those

	stepsLeft int
	best      *draft
	maxBits   int // of a law that is still of interest
}

// A draft is a law in the making.
type draft struct {
	general piece
	cases   []rule
	bits    int
	open    set // the points that no case has taken
	leaks   set // the points at which a case is wrong
}

// A rule is a case: where all its clauses hold, the law is its result.
type rule struct {
	clauses []piece
	result  piece
	bits    int
	points  set // the open points at which the clauses hold
	covered int // how many of them it gets right, and the general rule does not
	wrong   int // how many of them it gets wrong
}

// with returns a draft with one more case.
func (d draft) with(r rule) draft {
	d.cases, d.bits = append(slices.Clone(d.cases), r), d.bits+r.bits
	d.open, d.leaks = d.open.without(r.points), d.leaks.or(r.points.without(r.result.points))
	return d
}

func newSearch(ctx context.Context, t *sample.Table, points []point, heaps []int) *search {
	s := blankSearch(ctx, t, points)
	v := s.vocabulary(heaps)
	s.clauses, s.results = s.listClauses(v), s.listResults(v)
	return s
}

// blankSearch returns a search that has no clauses or results yet.
func blankSearch(ctx context.Context, t *sample.Table, points []point) *search {
	s := &search{ctx: ctx, table: t, points: points, all: newSet(len(points)), early: newSet(len(points))}
	for i, p := range points {
		s.all.add(i)
		if isEarly(t, p.at) {
			s.early.add(i)
		}
	}
	return s
}

func (s *search) spend(steps int) {
	s.stepsLeft -= steps
	sample.Spend(s.ctx, steps)
}

// run returns the shortest law that it finds in so many steps and its length, or nil.
func (s *search) run(steps, maxBits int) (*expr.Expr, int) {
	s.stepsLeft, s.maxBits = 0, maxBits
	generals := s.likelyResults(s.all, generalRules)
	for _, general := range generals {
		s.stepsLeft += steps / len(generals)
		s.extend(draft{general: general, bits: general.bits, open: s.all, leaks: newSet(len(s.points))})
	}
	if s.best == nil {
		return nil, 0
	}
	return s.write(*s.best), s.best.bits
}

// likelyResults returns the few results that are right at the most of some points, for their length.
func (s *search) likelyResults(points set, most int) []piece {
	s.spend(len(s.results) * len(points) * wordSteps)
	var likely ranking[piece]
	for _, result := range s.results {
		if right := result.points.shared(points); right > 0 {
			likely.offer(result, worth(right, result.bits), most)
		}
	}
	return likely.items
}

// worth scores a piece of a law that settles some points. The rest of the law is
// taken to be some twenty nodes, so length counts for less than reach.
func worth(points, bits int) int { return points << 16 / (bits + 20*node) }

// extend adds cases to a draft until it is a law.
func (s *search) extend(d draft) {
	unsettled := d.open.without(d.general.points)
	s.finish(d, unsettled)
	needed := unsettled.count()
	if needed < minCovered || len(d.cases) == maxCases || s.stepsLeft <= 0 || s.ctx.Err() != nil {
		return
	}
	var next ranking[rule]
	for _, result := range s.likelyResults(unsettled, resultsPerCase) {
		s.findCases(d, unsettled, result, &next)
	}
	for _, r := range next.items {
		if d.bits+r.bits <= s.maxBits {
			s.extend(d.with(r))
		}
	}
}

// finish keeps a draft as the best law, if the points that are left can be listed as exceptions.
func (s *search) finish(d draft, unsettled set) {
	d.bits += unsettled.count() * s.exceptionBits()
	d.leaks = d.leaks.or(unsettled)
	if s.mayBeExceptions(d.leaks) && d.bits <= s.maxBits {
		s.best, s.maxBits = &d, d.bits-1
	}
}

func (s *search) exceptionBits() int { return (s.table.Coords() + 2) * node }

// findCases offers cases that have a given result, by a beam search over their conditions.
func (s *search) findCases(d draft, unsettled set, result piece, found *ranking[rule]) {
	enough := max(unsettled.count()/minShare, minCovered)
	start := rule{result: result, points: d.open}
	if !s.table.Test {
		start.bits = result.bits
	}
	beam := []rule{start}
	for range maxClauses {
		var wider ranking[rule]
		for _, r := range beam {
			s.spend(2 * len(s.clauses) * len(unsettled) * wordSteps)
			good, bad := r.points.and(unsettled).and(result.points), r.points.without(result.points)
			wrongBefore, joint := bad.count(), node
			if s.table.Test && result.formula.Is(0) && len(r.clauses) > 0 {
				joint += node // "or" within "and" is harder to read than the other way round
			}
			for _, clause := range s.clauses {
				next := r
				next.bits += joint + clause.bits
				next.covered = good.shared(clause.points)
				if next.covered < enough || d.bits+next.bits > s.maxBits {
					continue
				}
				next.wrong = bad.shared(clause.points)
				if next.wrong > 0 && next.wrong < wrongBefore {
					// Clauses are chosen by the product of precision and recall.
					promise := worth(next.covered, next.bits) * next.covered / (next.covered + next.wrong)
					next.offerTo(&wider, clause, promise, beamWidth)
				}
				if next.wrong == 0 || next.wrong <= maxLeaks && bad.and(clause.points).shared(s.early) == next.wrong {
					next.bits += next.wrong * s.exceptionBits()
					next.offerTo(found, clause, worth(next.covered, next.bits), casesPerStep)
				}
			}
		}
		beam = wider.items
	}
}

// offerTo offers a rule with one more clause, unless as good a one settles the same points.
func (r rule) offerTo(rules *ranking[rule], clause piece, score, most int) {
	if !rules.admits(score, most) {
		return
	}
	r.clauses, r.points = append(slices.Clone(r.clauses), clause), r.points.and(clause.points)
	for i, other := range rules.items {
		if other.covered == r.covered && other.wrong == r.wrong && slices.Equal(other.points, r.points) {
			if rules.scores[i] >= score {
				return
			}
			rules.remove(i)
			break
		}
	}
	rules.offer(r, score, most)
}

// A ranking keeps the few items with the highest scores, in order. Of equals, the first stays ahead.
type ranking[T any] struct {
	items  []T
	scores []int
}

func (r *ranking[T]) admits(score, most int) bool {
	return len(r.items) < most || score > r.scores[most-1]
}

func (r *ranking[T]) offer(item T, score, most int) {
	if !r.admits(score, most) {
		return
	}
	i, _ := slices.BinarySearchFunc(r.scores, score-1, func(a, b int) int { return cmp.Compare(b, a) })
	r.items, r.scores = slices.Insert(r.items, i, item), slices.Insert(r.scores, i, score)
	if len(r.items) > most {
		r.remove(most)
	}
}

func (r *ranking[T]) remove(i int) {
	r.items, r.scores = slices.Delete(r.items, i, i+1), slices.Delete(r.scores, i, i+1)
}
