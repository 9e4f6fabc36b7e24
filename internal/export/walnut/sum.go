package walnut

import (
	"slices"

	"github.com/grundy/grundy/internal/num"
)

// A sum is a constant plus multiples of variables. The variables are natural
// numbers, but the sum may be negative. It never changes.
type sum struct {
	constant num.Int
	terms    []term
}

// A term is a multiple, not 0, of a variable.
type term struct {
	times    num.Int
	variable string
}

func number[T ~int | ~int64](n T) sum { return sum{constant: num.Of(n)} }

func variable(name string) sum { return sum{terms: []term{{num.Of(1), name}}} }

func (s sum) plus(other sum) sum {
	total := sum{s.constant.Add(other.constant), slices.Clone(s.terms)}
	for _, t := range other.terms {
		if i := total.find(t.variable); i >= 0 {
			total.terms[i].times = total.terms[i].times.Add(t.times)
		} else {
			total.terms = append(total.terms, t)
		}
	}
	total.terms = slices.DeleteFunc(total.terms, func(t term) bool { return t.times.IsZero() })
	return total
}

func (s sum) minus(other sum) sum { return s.plus(other.negated()) }

func (s sum) negated() sum { return s.times(num.Of(-1)) }

// flipped returns -s - 1, which has the opposite bits in two's complement.
func (s sum) flipped() sum { return number(-1).minus(s) }

func (s sum) times(factor num.Int) sum {
	return s.mapNumbers(func(n num.Int) num.Int { return n.Mul(factor) })
}

// positivePart returns the constant and the terms that are positive.
func (s sum) positivePart() sum {
	return s.mapNumbers(func(n num.Int) num.Int { return num.Max(n, num.Int{}) })
}

// mapNumbers changes the constant and every coefficient.
func (s sum) mapNumbers(change func(num.Int) num.Int) sum {
	changed := sum{constant: change(s.constant)}
	for _, t := range s.terms {
		if times := change(t.times); !times.IsZero() {
			changed.terms = append(changed.terms, term{times, t.variable})
		}
	}
	return changed
}

func (s sum) find(name string) int {
	return slices.IndexFunc(s.terms, func(t term) bool { return t.variable == name })
}

// replace puts a value in place of a variable.
func (s sum) replace(name string, value sum) sum {
	i := s.find(name)
	if i < 0 {
		return s
	}
	return s.plus(value.minus(variable(name)).times(s.terms[i].times))
}

func same(a, b sum) bool {
	difference := a.minus(b)
	return difference.isConstant() && difference.constant.IsZero()
}

func (s sum) isConstant() bool { return len(s.terms) == 0 }

func (s sum) isVariable() bool {
	return s.constant.IsZero() && len(s.terms) == 1 && s.terms[0].times.Is(1)
}

// isNatural reports whether s is never negative.
func (s sum) isNatural() bool {
	return s.constant.Sign() >= 0 && !slices.ContainsFunc(s.terms, func(t term) bool { return t.times.Sign() < 0 })
}

// isPositive reports whether s is always at least 1.
func (s sum) isPositive() bool { return s.isNatural() && !s.constant.IsZero() }
