package cases

import "slices"

const (
	maxRelated     = 3 // the numbers in one comparison
	maxCoefficient = 2 // of a number in a comparison

	// maxSmall is the largest constant with which one number is compared. A
	// larger one is more likely the edge of the table than a part of the law.
	maxSmall = 3
)

// listRelations returns the clauses of a fitted law, each with its opposite.
func (s *search) listRelations(d division) []piece {
	var clauses stock
	add := func(p piece) { s.addClause(&clauses, p) }
	numbers := d.numbers()
	for _, n := range slices.Concat(numbers, d.gcds, d.reduced) {
		s.thresholds(n, maxSmall, add)
	}
	for _, n := range d.coords {
		for modulus := int64(2); modulus <= min(maxModulus, int64(slices.Max(s.table.Size))/3); modulus++ {
			s.residues(n, modulus, add)
		}
	}
	periodic := slices.Concat(d.parts, d.reduced)
	for i, a := range numbers {
		for _, b := range numbers[:i] {
			periodic = append(periodic, b.plus(a), a.minus(b))
		}
	}
	for _, n := range periodic {
		for _, modulus := range s.moduli() {
			s.residues(n, modulus, add)
		}
	}
	s.balances(nil, nil, numbers, add)
	for _, gcd := range d.commons { // since multiplying the moves of a game by a number multiplies its period
		s.balances(polynomial{{1, gcd}}, nil, d.coords, add)
		s.balances(nil, polynomial{{1, gcd}}, d.coords, add)
	}
	return clauses.pieces
}

// balances lists the comparisons of two sums, such as 2*q + r <= a + 1. They
// have the terms given so far, and more that are made of the other numbers.
func (s *search) balances(left, right polynomial, others []number, add func(piece)) {
	both := slices.Concat(left, right)
	if len(left) > 0 && len(right) > 0 && slices.ContainsFunc(both, func(t term) bool { return t.weight == 1 }) {
		s.comparisons(s.total(left), s.total(right), add)
	}
	if len(both) == maxRelated {
		return
	}
	for i, n := range slices.Backward(others) {
		for weight := int64(1); weight <= maxCoefficient; weight++ {
			s.balances(append(slices.Clone(left), term{weight, n}), right, others[:i], add)
			if len(left) > 0 { // or each would be listed twice
				s.balances(left, append(slices.Clone(right), term{weight, n}), others[:i], add)
			}
		}
	}
}

// total returns a polynomial as a number.
func (s *search) total(p polynomial) number {
	s.spend(len(s.points) * len(p) * weightSteps)
	n := number{p.formula(), p.bits(), make([]int64, len(s.points))}
	for i := range n.values {
		n.values[i] = p.at(i)
	}
	return n
}
