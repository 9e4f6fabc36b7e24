package prose

import (
	"fmt"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/expr"
	"github.com/grundy/grundy/internal/tidy"
)

// minRun is the fewest numbers in a row that are written by their ends, as in "3 to 7".
const minRun = 5

// numbers writes a rising list, with the given word before its last item.
func numbers(list []int64, last string) string {
	var items []string
	for len(list) > 0 {
		run := 1
		for run < len(list) && list[run] == list[run-1]+1 {
			run++
		}
		if run >= minRun {
			items, list = append(items, fmt.Sprintf("%d to %d", list[0], list[run-1])), list[run:]
		} else {
			items, list = append(items, fmt.Sprint(list[0])), list[1:]
		}
	}
	return join(items, last, ", ")
}

// oneOf returns what follows "n is" if n is in a rising list.
func (w *Writer) oneOf(list []int64) string {
	text := numbers(list, " or ")
	if strings.Count(text, ",") >= maxListed {
		return "one of " + w.listed(list)
	}
	return text
}

// noneOf returns what follows "n is" if n is not in a rising list.
func (w *Writer) noneOf(list []int64) string {
	text := w.oneOf(list)
	if strings.HasPrefix(text, "one of ") {
		return "n" + text
	}
	return "not " + text
}

// membership writes a test that puts one number in a set.
func (w *Writer) membership(e *expr.Expr, is string) (string, bool) {
	isCongruence := w.paper != nil && e.Op == expr.In && e.Args[0].Op == expr.Mod && len(e.Table) <= maxListed
	switch {
	case isCongruence && is == " is not ":
		return w.Relation(expr.New(expr.Not, e)), true
	case isCongruence:
		return w.Relation(e), true
	case e.Op == expr.In && is == " is not ":
		return w.operand(e.Args[0]) + " is " + w.noneOf(e.Table), true
	case e.Op == expr.In:
		return w.operand(e.Args[0]) + is + w.oneOf(e.Table), true
	case e.Func == expr.SchwenkIsTerm:
		sequence := w.schwenkSequence(w.piece(e.Args[1]), w.piece(e.Args[2]))
		return w.Formula(e.Args[0]) + is + "a term of " + sequence, true
	case e.Op == expr.Call && len(e.Args) == 1:
		if set := w.set(e.Func); set != "" {
			return w.Formula(e.Args[0]) + is + set, true
		}
	}
	return "", false
}

// point returns the one position of several coordinates that passes a test, or "".
func (w *Writer) point(test *expr.Expr) string {
	if points := w.points(test); len(points) == 1 {
		return points[0]
	}
	return ""
}

// maxProduct is the most positions into which a test such as "a is 1 or 2, and b is 3" is spelled out.
const maxProduct = 4

// points returns the positions that pass a test which gives each of several coordinates a few values, or nil.
func (w *Writer) points(test *expr.Expr) []string {
	if w.vars != nil || test.Op != expr.And || len(expr.Flatten(test)) != len(w.names) {
		return nil
	}
	values := make([][]int64, len(w.names))
	for _, part := range expr.Flatten(test) {
		subject, members := tidy.Set(part)
		if subject == nil || subject.Op != expr.Var || subject.Index >= len(values) || values[subject.Index] != nil {
			return nil
		}
		values[subject.Index] = members
	}
	positions := [][]int64{nil}
	for _, members := range values {
		if len(positions)*len(members) > maxProduct {
			return nil
		}
		var longer [][]int64
		for _, position := range positions {
			for _, n := range members {
				longer = append(longer, append(slices.Clip(position), n))
			}
		}
		positions = longer
	}
	var points []string
	for _, position := range positions {
		points = append(points, w.symbols("(%s)", expr.Numbers(position)))
	}
	return points
}

// splitPoints parts the positions that some tests name from the other tests.
func (w *Writer) splitPoints(tests []*expr.Expr) (points []string, rest []*expr.Expr) {
	for _, test := range tests {
		if named := w.points(test); named != nil {
			points = append(points, named...)
		} else {
			rest = append(rest, test)
		}
	}
	return points, rest
}

// namedSet words an equation that says a number is in a set with a name, such as the squares.
func (w *Writer) namedSet(e *expr.Expr) (string, bool) {
	if e.Op != expr.Eq && e.Op != expr.Ne || w.vars != nil {
		return "", false
	}
	is := relations[e.Op][0]
	for side, x := range e.Args {
		if e.Args[1-side].Equal(expr.New(expr.Pow, expr.New(expr.Isqrt, x), expr.Int(2))) {
			return w.Formula(x) + is + "a perfect square", true
		}
	}
	x, y := e.Args[0], e.Args[1]
	fold, _ := x.Func.(*expr.PrimeFold)
	columns, _ := x.Func.(*expr.Columns)
	switch {
	case x.Func == expr.Omega && y.Is(2):
		return w.Formula(x.Args[0]) + is + "the product of two primes (which may be equal)", true
	case fold != nil && fold.Combine == expr.Add && fold.Term.Is(1) && y.Is(1):
		return w.Formula(x.Args[0]) + is + "a prime power above 1", true
	case x.Op == expr.Div && y.Is(2) && x.Args[1].Equal(expr.Apply(expr.GreatestPrime, x.Args[0])):
		return w.Formula(x.Args[0]) + is + "twice a prime", true
	case columns != nil && columns.Base == 2 && y.Is(0) && e.Op == expr.Eq:
		var args []string
		for _, arg := range x.Args {
			args = append(args, w.Formula(arg))
		}
		const balanced = "every binary column of %s has a multiple of %d ones"
		return fmt.Sprintf(balanced, join(args, " and ", ", "), columns.Modulus), true
	case e.Op == expr.Eq:
		return w.growingRuns(x, y)
	}
	return "", false
}

// growingRuns words the test that the count of the terms up to a number has some
// remainder, where each lap of the terms is a multiple of the lap before.
func (w *Writer) growingRuns(remainder, wanted *expr.Expr) (string, bool) {
	if remainder.Op != expr.Mod || wanted.Op != expr.Const {
		return "", false
	}
	d, ok := remainder.Args[0].Func.(*expr.Digital)
	if !ok || d.Measure != expr.Length {
		return "", false
	}
	first, weights := d.System.Definition()
	lap := len(weights)
	r, isResidue := wanted.Value.Index(lap)
	isGeometric := !slices.ContainsFunc(weights[:lap-1], func(weight int64) bool { return weight != 0 })
	if !isResidue || !isGeometric || len(first) != lap || !remainder.Args[1].Is(int64(lap)) || lap < 2 {
		return "", false
	}
	run, x, k := (r+lap-1)%lap, remainder.Args[0].Args[0], w.unused("k", "j", "i")
	scaled := func(place int) string {
		power := w.power(fmt.Sprint(weights[lap-1]), k)
		if d.System.Place(place).Is(1) {
			return power
		}
		return w.symbols("%v * %s", d.System.Place(place), power)
	}
	text := w.symbols("%s <= %s < %s", scaled(run), w.Formula(x), scaled(run+1)) + " for some " + w.symbols("%s >= 0", k)
	if r == 0 && w.box.Of(x).Lo < 1 {
		text = w.Condition(tidy.Formula(expr.New(expr.Eq, x, expr.Int(0)), w.box)) + ", or " + text
	}
	return text, true
}
