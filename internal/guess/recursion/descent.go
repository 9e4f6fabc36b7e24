package recursion

import (
	"slices"

	"github.com/grundy/grundy/internal/expr"
	"github.com/grundy/grundy/internal/guess/sample"
)

// A descent is a step that shrinks a position by a factor, so that few are ever
// needed. Its features are what an entry may depend on besides the entry a step on.
type descent struct {
	next     []*expr.Expr
	features []*expr.Expr
	// ends is the test for a position with no step. If it is nil, the features
	// must settle those positions by themselves.
	ends *expr.Expr
}

// descents returns the steps to try on so many coordinates.
func descents(coords int) (list []descent) {
	const maxCoords = 4 // with more, a table is too narrow to be halved
	vars, two := expr.Vars(coords), expr.Int(2)
	if coords < 2 || coords > maxCoords {
		return nil
	}
	if coords == 2 { // Euclid's step
		low, high := expr.New(expr.Min, vars...), expr.New(expr.Max, vars...)
		next, quotient := []*expr.Expr{expr.New(expr.Mod, high, low), low}, expr.New(expr.Div, high, low)
		ends := expr.New(expr.Eq, low, expr.Int(0))
		list = append(list, descent{next, []*expr.Expr{quotient}, ends}, descent{next, []*expr.Expr{quotient, low}, ends})
	}
	var halves, parities, coprime []*expr.Expr
	for _, v := range vars {
		halves = append(halves, expr.New(expr.Div, v, two))
		parities = append(parities, expr.New(expr.Mod, v, two))
	}
	for _, half := range halves {
		coprime = append(coprime, expr.New(expr.Div, half, expr.New(expr.Gcd, halves...)))
	}
	// Halve all, as in the binary algorithm for the gcd, and cancel what they then share.
	features := []*expr.Expr{expr.New(expr.Add, parities...), expr.New(expr.Min, vars...)}
	return append(list, descent{next: coprime, features: features})
}

// A link is an entry with its features, and the entry a step on, which may be a hole.
type link struct {
	features    []int64
	entry, next int64
}

// byDescent handles a table whose entries follow from a few features and the entry a step on.
func (f *finder) byDescent() {
	for _, d := range descents(f.table.Coords()) {
		links := f.links(d)
		switch {
		case links == nil:
		case f.table.Test && f.offerTests(d, links):
			return
		case !f.table.Test && d.ends != nil && f.offerValues(d, links):
			return
		}
	}
}

// words evaluates several formulas at a position, and returns nil if one has no value.
func (f *finder) words(formulas []*expr.Evaluator, position []int64) (list []int64) {
	for _, formula := range formulas {
		f.counter.Add(2 * lookSteps)
		value, err := formula.EvalWords(f.ctx, position)
		word, fits := value.Int64()
		if err != nil || !fits {
			return nil
		}
		list = append(list, word)
	}
	return list
}

func evaluators(formulas []*expr.Expr) (list []*expr.Evaluator) {
	for _, formula := range formulas {
		list = append(list, expr.NewEvaluator(formula))
	}
	return list
}

// links returns the links of a descent if the features and the entry a step on
// decide every entry, and the features alone do not.
func (f *finder) links(d descent) (links []link) {
	const mixer = 1_000_003 // a collision can only cost a guess
	type key struct{ features, next int64 }
	step, features := evaluators(d.next), evaluators(d.features)
	withNext, alone := map[key]int64{}, map[int64]int64{}
	needed := 0
	for position, entry := range f.table.All() {
		l := link{f.words(features, position), entry, sample.Hole}
		if l.features == nil {
			continue
		}
		if next := f.words(step, position); next != nil {
			l.next = f.table.At(next...)
		}
		links = append(links, l)
		if l.next == sample.Hole {
			continue
		}
		k := key{next: l.next}
		for _, feature := range l.features {
			k.features = k.features*mixer + feature
		}
		if earlier, seen := withNext[k]; seen && earlier != entry || f.ctx.Err() != nil {
			return nil
		}
		if earlier, seen := alone[k.features]; seen && earlier != entry {
			needed++
		}
		withNext[k], alone[k.features] = entry, entry
	}
	if needed < minSteps {
		return nil
	}
	return links
}

// maxPartCells bounds the table of a descent. It has a coordinate more than the one that
// it comes from, so it could take gigabytes, and seconds in which nothing stops it.
const maxPartCells = 1 << 22

// tabulate returns the entries of some links at places with so many coordinates.
// It leaves out those that have no place, or one beyond the table's longest side.
// It returns nil if the table would have more than maxPartCells.
func (f *finder) tabulate(links []link, coords int, place func(link) []int64) *sample.Table {
	side := slices.Max(f.table.Size)
	size := slices.Repeat([]int{1}, coords)
	links = slices.DeleteFunc(slices.Clone(links), func(l link) bool {
		at := place(l)
		return at == nil || slices.Min(at) < 0 || slices.Max(at) >= int64(side)
	})
	for _, l := range links {
		for axis, n := range place(l) {
			size[axis] = max(size[axis], int(n)+1)
		}
	}
	cells := 1
	for _, length := range size {
		cells *= length
		if cells > maxPartCells {
			return nil
		}
	}
	t := sample.Tabulate(make([]int64, coords), size, func([]int64) int64 { return sample.Hole })
	t.Test, t.Constants = f.table.Test, f.table.Constants
	t.SpendPasses(f.ctx, 1)
	for _, l := range links {
		index := 0
		for axis, n := range place(l) {
			index = index*size[axis] + int(n)
		}
		t.Cells[index] = l.entry
	}
	return t
}

// lawOf returns the law of a table whose coordinates stand for the given formulas.
func (f *finder) lawOf(t *sample.Table, coords []*expr.Expr) (sample.Candidate, bool) {
	if t == nil {
		return sample.Candidate{}, false
	}
	entries := slices.DeleteFunc(slices.Clone(t.Cells), func(entry int64) bool { return entry == sample.Hole })
	if len(slices.Compact(entries)) == 1 {
		return sample.Candidate{Law: expr.Int(entries[0]), Bits: sample.NodeBits}, true
	}
	c, ok := f.solve(f.ctx, t)
	if ok {
		c.Law = c.Law.Subst(coords...)
	}
	return c, ok
}

// offerTests seeks one test for where the entry a step on is true, and one for where it is false.
func (f *finder) offerTests(d descent, links []link) bool {
	var tests [2]sample.Candidate
	for next := range tests {
		part := f.tabulate(links, len(d.features), func(l link) []int64 {
			if l.next == int64(next) || l.next == sample.Hole && d.ends == nil {
				return l.features
			}
			return nil
		})
		var ok bool
		if tests[next], ok = f.lawOf(part, d.features); !ok {
			return false
		}
	}
	ifFalse, ifTrue, inner := tests[0].Law, tests[1].Law, self(d.next...)
	is := func(n int) *expr.Expr { return expr.New(expr.Eq, inner, expr.Int(n)) }
	return f.offerDescent(d, expr.Some(ifTrue, expr.All(ifFalse, is(0))), tests[:]...) ||
		f.offerDescent(d, expr.Some(ifFalse, expr.All(ifTrue, is(1))), tests[:]...) ||
		f.offerDescent(d, expr.New(expr.If, is(1), ifTrue, ifFalse), tests[:]...)
}

// offerValues seeks a formula in the features and the entry a step on.
func (f *finder) offerValues(d descent, links []link) bool {
	coords := append(slices.Clone(d.features), self(d.next...))
	part := f.tabulate(links, len(coords), func(l link) []int64 { return append(slices.Clone(l.features), l.next) })
	c, ok := f.lawOf(part, coords)
	return ok && f.offerDescent(d, c.Law, c)
}

// offerDescent adds the base case to a body. The table may have no entry there.
func (f *finder) offerDescent(d descent, body *expr.Expr, parts ...sample.Candidate) bool {
	if d.ends == nil {
		return f.offer(body, parts...)
	}
	return f.offer(expr.New(expr.If, d.ends, expr.Int(0), body), parts...) ||
		f.offer(expr.New(expr.If, d.ends, expr.Int(1), body), parts...)
}
