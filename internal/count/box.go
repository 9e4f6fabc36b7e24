package count

import (
	"slices"

	"github.com/grundy/grundy/internal/expr"
	"github.com/grundy/grundy/internal/num"
)

// A Box is one interval for each variable.
type Box []num.Interval

// Size returns how many points b holds.
func (b Box) Size() num.Int {
	size := num.Of(1)
	for _, s := range b {
		size = size.Mul(s.Size())
	}
	return size
}

// Within reports whether b holds at most n points.
func (b Box) Within(n int64) bool { return !num.Of(n).Less(b.Size()) }

// With returns a copy of b with another span on one axis.
func (b Box) With(axis int, s num.Interval) Box {
	b = slices.Clone(b)
	b[axis] = s
	return b
}

// corners returns the first and the last point of b.
func (b Box) corners() (low, high []num.Int) {
	for _, span := range b {
		low, high = append(low, span.First), append(high, span.Last)
	}
	return low, high
}

// Advance steps to the next point of b, as an odometer does: the last variable changes fastest.
func (b Box) Advance(point []num.Int) {
	for i := len(point) - 1; i >= 0; i-- {
		if point[i].Less(b[i].Last) {
			point[i] = point[i].Plus(1)
			return
		}
		point[i] = b[i].First
	}
}

// Narrow moves the linear bounds that a test puts on single variables into the
// box. The points of b that pass the test are those of the result that pass the rest.
func (b Box) Narrow(test *expr.Expr) (narrowed Box, rest *expr.Expr) {
	if test.Op == expr.And {
		b, left := b.Narrow(test.Args[0])
		b, right := b.Narrow(test.Args[1])
		return b, expr.All(left, right)
	}
	if test.Op == expr.Not {
		test = expr.New(expr.Eq, test.Args[0], expr.Int(0))
	}
	if test.Op != expr.Le && test.Op != expr.Lt && test.Op != expr.Eq {
		return b, test
	}
	for axis := range b {
		slack, ok := expr.LineOf(&expr.Expr{Op: expr.Sub, Args: []*expr.Expr{test.Args[1], test.Args[0]}}, axis)
		if !ok {
			continue
		}
		s := b[axis]
		switch test.Op {
		case expr.Lt:
			slack.Base = slack.Base.Plus(-1)
		case expr.Eq:
			s = slack.Times(num.Of(-1)).NaturalIn(s)
		}
		return b.With(axis, slack.NaturalIn(s)), expr.Int(1)
	}
	return b, test
}

// Axis returns the coordinate that varies, or 0 if none does. It fails if several do.
func (b Box) Axis() (axis int, ok bool) {
	varying := 0
	for i, span := range b {
		if !span.Size().Is(1) {
			axis = i
			varying++
		}
	}
	return axis, varying <= 1
}
