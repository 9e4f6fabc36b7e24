package cases

import (
	"slices"

	"github.com/grundy/grundy/internal/expr"
	"github.com/grundy/grundy/internal/guess/sample"
)

const (
	maxThreshold = 16 // with which a coordinate is compared
	maxGap       = 3  // the constant in a comparison of two numbers
	maxModulus   = 12
	maxPaired    = 5 // the largest modulus of which a clause may name any two residues
	maxCombined  = 4 // the most coordinates of which multiples and sums are compared
)

// listClauses returns the tests of which conditions are made, each with its opposite.
func (s *search) listClauses(v vocabulary) []piece {
	var clauses stock
	add := func(p piece) { s.addClause(&clauses, p) }
	high := min(max(int64(slices.Max(s.table.Size))/4, 2), maxThreshold) // the table goes well beyond it
	simple := slices.Concat(v.coords, v.hints)
	for _, n := range slices.Concat(simple, v.sums) {
		if n.formula.Op != expr.Sub || slices.ContainsFunc(v.coords, n.is) {
			s.thresholds(n, high, add)
		}
		for _, modulus := range s.moduli() {
			s.residues(n, modulus, add)
		}
	}
	for i, a := range simple {
		for _, b := range simple[i+1:] {
			s.comparisons(a, b, add)
		}
	}
	if len(v.coords) <= maxCombined {
		s.proportions(v.coords, add)
	}
	if len(v.heaps) > 2 { // whether the greatest heap outweighs all the others
		s.comparisons(v.coords[len(v.coords)-1].times(2), v.sums[0], add)
	}
	s.allAlike(v.heaps, add)
	return clauses.pieces
}

// addClause adds a clause and its opposite, unless one of them holds everywhere.
func (s *search) addClause(clauses *stock, p piece) {
	count := p.points.count()
	if count == 0 || count == len(s.points) {
		return
	}
	clauses.add(p)
	clauses.add(piece{negation(p.formula), p.bits + 1, s.all.without(p.points)})
}

func (n number) is(other number) bool { return n.formula == other.formula }

// moduli returns 2, 3 and 4, and those that the small constants of the rules suggest.
func (s *search) moduli() []int64 {
	moduli := []int64{2, 3, 4}
	for _, c := range s.table.Constants {
		for _, modulus := range []int64{c, c + 1} {
			repeats := 2*modulus <= int64(slices.Max(s.table.Size))
			if modulus > 1 && modulus <= maxModulus && repeats && !slices.Contains(moduli, modulus) {
				moduli = append(moduli, modulus)
			}
		}
	}
	return moduli
}

// thresholds lists n == c and n <= c, for c from 0 to high.
func (s *search) thresholds(n number, high int64, add func(piece)) {
	sorted := s.spread(n.values, 0, high)
	upTo := sorted.below
	for c, equal := range sorted.at {
		upTo = upTo.or(equal)
		bits := n.bits + node + sample.NumberBits(int64(c))
		add(piece{expr.New(expr.Eq, n.formula, expr.Int(c)), bits, equal})
		add(piece{expr.New(expr.Le, n.formula, expr.Int(c)), bits, upTo})
	}
}

// residues lists the tests that n has one residue, one of two, or one of the first few.
func (s *search) residues(n number, modulus int64, add func(piece)) {
	rest := n.residue(0, modulus)
	sorted := s.spread(rest.values, 0, modulus-1)
	bits := rest.bits + node
	if modulus == 2 {
		bits -= node // it reads "n is even"
	}
	for r, equal := range sorted.at {
		add(piece{expr.New(expr.Eq, rest.formula, expr.Int(r)), bits, equal})
	}
	upTo := sorted.below
	for r, equal := range sorted.at {
		upTo = upTo.or(equal)
		add(piece{expr.New(expr.Le, rest.formula, expr.Int(r)), bits + node, upTo})
		for other := 0; other < r && modulus <= maxPaired; other++ {
			either := expr.Member(rest.formula, []int64{int64(other), int64(r)})
			add(piece{either, bits + node, equal.or(sorted.at[other])})
		}
	}
}

// comparisons lists a == b + c and a <= b + c, for small c of either sign.
func (s *search) comparisons(a, b number, add func(piece)) {
	sorted := s.spread(a.minus(b).values, -maxGap, maxGap)
	upTo := sorted.below
	for i, equal := range sorted.at {
		gap := sorted.low + int64(i)
		left, right := a.formula.Plus(max(-gap, 0)), b.formula.Plus(max(gap, 0))
		bits := a.bits + node + b.bits + shiftBits(gap)
		add(piece{expr.New(expr.Eq, left, right), bits, equal})
		add(piece{expr.New(expr.Lt, left, right), bits, upTo})
		upTo = upTo.or(equal)
		add(piece{expr.New(expr.Le, left, right), bits, upTo})
	}
}

// proportions compares each coordinate with twice or three times another, with the
// sum of two others as in the triangle inequality, and with the sum of all the others.
func (s *search) proportions(coords []number, add func(piece)) {
	for i, a := range coords {
		others := slices.Delete(slices.Clone(coords), i, i+1)
		for j, b := range others {
			s.comparisons(a, b.times(2), add)
			s.comparisons(a, b.times(3), add)
			for _, c := range others[j+1:] {
				s.comparisons(a, b.plus(c), add)
			}
		}
		if len(others) == 3 {
			s.comparisons(a, others[0].plus(others[1]).plus(others[2]), add)
		}
		if len(others) == 3 && i > 0 {
			s.comparisons(others[0].plus(a), others[1].plus(others[2]), add)
		}
	}
}

// allAlike lists the tests that all the heaps have one residue, and that they are equal.
func (s *search) allAlike(heaps []number, add func(piece)) {
	if heaps == nil {
		return
	}
	for _, modulus := range s.moduli() {
		all := slices.Repeat([]piece{{expr.Int(1), (len(heaps) + 2) * node, s.all}}, int(modulus))
		for _, heap := range heaps {
			rest := heap.residue(0, modulus)
			for r, equal := range s.spread(rest.values, 0, modulus-1).at {
				all[r].formula = expr.All(all[r].formula, expr.New(expr.Eq, rest.formula, expr.Int(r)))
				all[r].points = all[r].points.and(equal)
			}
		}
		for _, p := range all {
			add(p)
		}
	}
	equal := piece{expr.Int(1), (len(heaps) + 1) * node, s.all}
	for i, heap := range heaps[1:] {
		equal.formula = expr.All(equal.formula, expr.New(expr.Eq, heaps[i].formula, heap.formula))
		equal.points = equal.points.and(s.spread(heap.minus(heaps[i]).values, 0, 0).at[0])
	}
	add(equal)
}
