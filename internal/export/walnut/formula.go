package walnut

import (
	"slices"

	"github.com/grundy/grundy/internal/num"
)

// A formula is a statement of first-order logic about natural numbers. It never changes.
type formula struct {
	kind      kind
	sums      []sum
	parts     []*formula
	variables []string
	predicate *command
	output    int64 // that a predicate's automaton must give, if it has one
}

type kind uint8

const (
	isZero      kind = iota // sums[0] = 0
	notZero                 // sums[0] != 0
	notPositive             // sums[0] <= 0
	call                    // the predicate holds of the sums, which are natural
	conjunction
	disjunction
	negation
	implication
	equivalence
	existential
	universal
)

// The functions below fold the constants away, since Walnut has no names for them.
var (
	truth     = &formula{kind: conjunction}
	falsehood = &formula{kind: disjunction}
)

func equal(a, b sum) *formula {
	difference := a.minus(b)
	switch {
	case difference.isPositive() || difference.negated().isPositive():
		return falsehood
	case difference.isConstant():
		return truth
	}
	return &formula{kind: isZero, sums: []sum{difference}}
}

func atMost(a, b sum) *formula {
	switch {
	case b.minus(a).isNatural():
		return truth
	case a.minus(b).isPositive():
		return falsehood
	}
	return &formula{kind: notPositive, sums: []sum{a.minus(b)}}
}

func less(a, b sum) *formula { return atMost(a.plus(number(1)), b) }

// allEqual says that two lists of one length are the same.
func allEqual(a, b []sum) *formula {
	var each []*formula
	for i := range a {
		each = append(each, equal(a[i], b[i]))
	}
	return and(each...)
}

// among says that x is in an ascending set. Long runs become intervals.
func among(x sum, set []int64) *formula {
	const shortestInterval = 4
	var each []*formula
	for len(set) > 0 {
		run := 1
		for run < len(set) && set[run] == set[run-1]+1 {
			run++
		}
		if run < shortestInterval {
			run = 1
			each = append(each, equal(x, number(set[0])))
		} else {
			each = append(each, and(atMost(number(set[0]), x), atMost(x, number(set[run-1]))))
		}
		set = set[run:]
	}
	return or(each...)
}

func and(parts ...*formula) *formula { return join(truth, falsehood, parts) }

func or(parts ...*formula) *formula { return join(falsehood, truth, parts) }

func join(neutral, decisive *formula, parts []*formula) *formula {
	var flat []*formula
	for _, part := range parts {
		switch {
		case part == decisive:
			return decisive
		case part.kind == neutral.kind:
			flat = append(flat, part.parts...)
		default:
			flat = append(flat, part)
		}
	}
	flat = withoutRepeats(flat)
	switch len(flat) {
	case 0:
		return neutral
	case 1:
		return flat[0]
	}
	return &formula{kind: neutral.kind, parts: flat}
}

func withoutRepeats(list []*formula) (kept []*formula) {
	const memory = 8 // repeats are near each other, and a table has thousands of parts
	for _, f := range list {
		recent := kept[max(0, len(kept)-memory):]
		if !slices.ContainsFunc(recent, func(old *formula) bool { return sameComparison(old, f) }) {
			kept = append(kept, f)
		}
	}
	return kept
}

// sameComparison reports whether f and g are one comparison.
func sameComparison(f, g *formula) bool {
	return f.kind < call && f.kind == g.kind && same(f.sums[0], g.sums[0])
}

// either is yes where a test holds and no elsewhere. Neither then repeats the test.
func either(test, yes, no *formula) *formula {
	if yes == no {
		return yes
	}
	return or(and(test, yes.assuming(test)), and(not(test), no.assuming(not(test))))
}

func (f *formula) assuming(known *formula) *formula {
	return f.mapAtoms(func(atom *formula) *formula {
		switch {
		case sameComparison(atom, known):
			return truth
		case sameComparison(atom, not(known)):
			return falsehood
		}
		return atom
	})
}

func not(f *formula) *formula {
	switch {
	case f == truth:
		return falsehood
	case f == falsehood:
		return truth
	case f.kind == negation:
		return f.parts[0]
	case f.kind == isZero:
		return &formula{kind: notZero, sums: f.sums}
	case f.kind == notZero:
		return &formula{kind: isZero, sums: f.sums}
	case f.kind == notPositive:
		return less(sum{}, f.sums[0])
	}
	return &formula{kind: negation, parts: []*formula{f}}
}

// onlyIf returns f if something is so, and otherwise falsehood.
func onlyIf(so bool, f *formula) *formula {
	if so {
		return f
	}
	return falsehood
}

func (f *formula) isConstant() bool { return f == truth || f == falsehood }

func implies(a, b *formula) *formula {
	if a.isConstant() || b.isConstant() {
		return or(not(a), b)
	}
	if b.kind == implication {
		return implies(and(a, b.parts[0]), b.parts[1])
	}
	return &formula{kind: implication, parts: []*formula{a, b}}
}

func iff(a, b *formula) *formula {
	if a.isConstant() || b.isConstant() {
		return and(implies(a, b), implies(b, a))
	}
	return &formula{kind: equivalence, parts: []*formula{a, b}}
}

// exists says that f holds for some values of the variables. It leaves out one
// that f sets equal to a number or to another variable.
func exists(variables []string, f *formula) *formula {
	for _, name := range variables {
		if value, ok := f.fixes(name); ok {
			f = f.replace(name, value)
		}
	}
	return quantify(existential, variables, f)
}

// quantify binds those of the variables that occur, for Walnut rejects the others.
func quantify(quantifier kind, variables []string, f *formula) *formula {
	variables = slices.DeleteFunc(slices.Clone(variables), func(name string) bool { return !f.uses(name) })
	if len(variables) == 0 {
		return f
	}
	return &formula{kind: quantifier, variables: variables, parts: []*formula{f}}
}

// fixes returns the natural number or the other variable that f says a variable is.
func (f *formula) fixes(name string) (sum, bool) {
	if f.kind == conjunction {
		for _, part := range f.parts {
			if value, ok := part.fixes(name); ok {
				return value, true
			}
		}
	}
	if f.kind != isZero {
		return sum{}, false
	}
	for _, sign := range []int{1, -1} {
		value := variable(name).plus(f.sums[0].times(num.Of(sign)))
		if value.find(name) < 0 && (value.isVariable() || value.isConstant() && value.isNatural()) {
			return value, true
		}
	}
	return sum{}, false
}

// uses reports whether a variable occurs. No quantifier reuses the name of a variable in scope.
func (f *formula) uses(name string) bool {
	return slices.ContainsFunc(f.sums, func(s sum) bool { return s.find(name) >= 0 }) ||
		slices.ContainsFunc(f.parts, func(part *formula) bool { return part.uses(name) })
}

// replace puts a natural value in place of a variable.
func (f *formula) replace(name string, value sum) *formula {
	return f.mapAtoms(func(atom *formula) *formula {
		var sums []sum
		for _, s := range atom.sums {
			sums = append(sums, s.replace(name, value))
		}
		switch atom.kind {
		case isZero:
			return equal(sums[0], sum{})
		case notZero:
			return not(equal(sums[0], sum{}))
		case notPositive:
			return atMost(sums[0], sum{})
		}
		return atom.predicate.gives(atom.output, sums...)
	})
}

// mapAtoms changes each comparison and call.
func (f *formula) mapAtoms(change func(*formula) *formula) *formula {
	var parts []*formula
	for _, part := range f.parts {
		parts = append(parts, part.mapAtoms(change))
	}
	switch f.kind {
	case conjunction:
		return and(parts...)
	case disjunction:
		return or(parts...)
	case negation:
		return not(parts[0])
	case implication:
		return implies(parts[0], parts[1])
	case equivalence:
		return iff(parts[0], parts[1])
	case existential, universal:
		return quantify(f.kind, f.variables, parts[0])
	}
	return change(f)
}
