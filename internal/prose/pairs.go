package prose

import (
	"github.com/grundy/grundy/internal/expr"
	"github.com/grundy/grundy/internal/fold"
)

// paired words the last steps of a view if they pair off the items of a list:
// neighbours, items half the length apart, or items equally far from the ends.
// A fold does that by sorting on the places, and taking every other window of two.
func (s *summary) paired(q sequence, steps []fold.Step) (sequence, bool) {
	if len(steps) < 2 || len(steps) > 3 || len(q.items()) != 1 || q.anyWidth {
		return q, false
	}
	i, n := fold.Index(), fold.Count()
	windows, filter := steps[len(steps)-2], steps[len(steps)-1]
	if windows.Op != fold.Windows || windows.N != 2 || filter.Op != fold.Filter {
		return q, false
	}
	if parityOf(filter.Terms[0], i) != "even" || s.Term.Uses(i.Index) || s.Term.Uses(n.Index) {
		return q, false
	}
	sortsBy := func(key *expr.Expr) bool {
		return steps[0].Op == fold.Sort && len(steps[0].Terms) == 1 && steps[0].Terms[0].Equal(key)
	}
	half := expr.New(expr.Div, n.Plus(1), expr.Int(2))
	halves, ends := expr.New(expr.Mod, i, half), expr.New(expr.Min, i, expr.New(expr.Sub, n.Plus(-1), i))
	if len(steps) == 3 && !sortsBy(halves) && !sortsBy(ends) {
		return q, false
	}
	q = s.named(q)
	w, place := s.w, s.place()
	length := w.symbols("len(%s)", q.name)
	first, second := place, w.symbols("%s - 1 - %s", length, place)
	if len(steps) == 2 {
		first, second = w.symbols("2 * %s", place), w.symbols("2 * %s + 1", place)
	} else if sortsBy(halves) {
		second = w.symbols("%s + %s", place, w.quotient(w.symbols("(%s + 1)", length), 2))
	}
	pairs := sequence{last: fold.Windows}
	for _, at := range []string{first, second} {
		item := variable{name: w.symbols("%s[%s]", q.name, at), letter: q.fields[0].letter}
		pairs.fields = append(pairs.fields, item)
	}
	pairs.bare = "place<s> " + w.symbols("0 <= %s < %s", place, w.quotient(length, 2))
	pairs.bound = pairs.bare
	return pairs, true
}
