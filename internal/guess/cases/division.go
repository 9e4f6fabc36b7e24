package cases

import (
	"cmp"
	"slices"

	"github.com/grundy/grundy/internal/expr"
)

const (
	maxMultiple = 4 // of a coordinate, in a modulus

	// A division is of no use unless its quotient is positive at one point in minDivided.
	minDivided = 4
)

// A division holds the numbers of which a fitted law may speak.
type division struct {
	bits    int      // to say what is divided by what
	coords  []number // of the table; those that can be swapped are put in order
	commons []number // the gcd of each two of them
	reduced []number // each of those two divided by it
	modulus []number // none or one
	parts   []number // the remainder and the quotient, if there is a modulus
	gcds    []number // the commons, and the gcds of the modulus and numbers next to the dividend
}

// numbers returns the coordinates, the remainder and the quotient.
func (d division) numbers() []number { return slices.Concat(d.coords, d.parts) }

// divisions lists the divisions of a coordinate by a small linear form in the
// others, the plainest first. The very first divides nothing.
func (s *search) divisions() []division {
	none := s.undivided()
	list := []division{none}
	for i, dividend := range slices.Backward(none.coords) {
		for _, modulus := range smallForms(dividend, slices.Delete(slices.Clone(none.coords), i, i+1)) {
			if d, useful := s.divide(none, dividend, modulus); useful {
				list = append(list, d)
			}
		}
	}
	slices.SortStableFunc(list, func(a, b division) int { return cmp.Compare(a.bits, b.bits) })
	return list
}

// undivided returns the numbers that need no division.
func (s *search) undivided() (d division) {
	heaps := swappable(s.table, s.points)
	for _, n := range s.vocabulary(heaps).coords {
		n.bits = node
		for _, earlier := range d.coords {
			pair := []*expr.Expr{earlier.formula, n.formula}
			if len(heaps) == 2 && earlier.formula.Op == expr.Min {
				pair = earlier.formula.Args // a gcd does not mind the order
			}
			known := len(d.commons)
			d.commons = s.withGcd(d.commons, pair[0], pair[1])
			for _, gcd := range d.commons[known:] {
				d.reduced = append(d.reduced, s.over(earlier, gcd), s.over(n, gcd))
			}
		}
		d.coords = append(d.coords, n)
	}
	d.gcds = d.commons
	return d
}

// over returns n // divisor.
func (s *search) over(n, divisor number) number {
	quotient, _ := s.evaluate(expr.New(expr.Div, n.formula, divisor.formula), n.bits+node+divisor.bits)
	return quotient
}

// smallForms returns the moduli for a dividend: multiples of the other
// coordinates, their neighbours, and sums and differences.
func smallForms(dividend number, others []number) (forms []*expr.Expr) {
	for i, other := range others {
		n := other.formula
		for times := 1; times <= maxMultiple; times++ {
			multiple := expr.New(expr.Mul, expr.Int(times), n)
			forms = append(forms, multiple)
			if times < maxMultiple {
				forms = append(forms, multiple.Plus(1), multiple.Plus(-1), multiple.Plus(2))
			}
		}
		forms = append(forms, expr.New(expr.Sub, dividend.formula, n))
		for _, earlier := range others[:i] {
			sum := expr.New(expr.Add, earlier.formula, n)
			forms = append(forms, sum, sum.Plus(1),
				expr.New(expr.Sub, n, earlier.formula), expr.New(expr.Sub, earlier.formula, n))
		}
	}
	return forms
}

// divide adds a quotient and a remainder to the numbers of d. It reports false
// if the modulus is ever less than 1, or is nearly always more than the dividend.
func (s *search) divide(d division, dividend number, form *expr.Expr) (division, bool) {
	d.bits = form.Size() * node
	modulus, defined := s.evaluate(form, d.bits)
	if !defined || slices.Min(modulus.values) < 1 {
		return d, false
	}
	// Once the division has been named, each part is only a little dearer than a coordinate.
	remainder, _ := s.evaluate(expr.New(expr.Mod, dividend.formula, form), node+1)
	quotient, _ := s.evaluate(expr.New(expr.Div, dividend.formula, form), node+1)
	divided := s.where(func(i int) bool { return quotient.values[i] > 0 })
	d.modulus, d.parts = []number{modulus}, []number{remainder, quotient}
	for _, shift := range []int64{0, 1, -1} {
		d.gcds = s.withGcd(d.gcds, form, dividend.formula.Plus(shift))
	}
	return d, divided.count()*minDivided >= len(s.points)
}

// withGcd returns a list with gcd(a, b) added, unless that is there already, or is constant or ever 0.
func (s *search) withGcd(list []number, a, b *expr.Expr) []number {
	formula := expr.New(expr.Gcd, a, b)
	gcd, defined := s.evaluate(formula, formula.Size()*node)
	isSame := func(n number) bool { return slices.Equal(n.values, gcd.values) }
	if !defined || slices.Min(gcd.values) == 0 || slices.Min(gcd.values) == slices.Max(gcd.values) ||
		slices.ContainsFunc(list, isSame) {
		return list
	}
	return append(slices.Clone(list), gcd)
}

// where returns the points whose indices pass a test.
func (s *search) where(test func(i int) bool) set {
	const testSteps = 4
	s.spend(len(s.points) * testSteps)
	points := newSet(len(s.points))
	for i := range s.points {
		if test(i) {
			points.add(i)
		}
	}
	return points
}
