package pasted

// A law may say anything where a table has no entry. A table of a <= b says nothing
// of a > b, and one of lists of three items says nothing of longer ones. So a guess
// keeps to the plain conditions that every row meets.

import (
	"fmt"
	"slices"

	"github.com/grundy/grundy/internal/expr"
	"github.com/grundy/grundy/internal/fold"
	"github.com/grundy/grundy/internal/guess/sample"
)

// confine gives a guess its domain, and says how far it was compared. It returns
// the conditions that go beyond a least value for each number.
func (s *study) confine(g *Guess) (scope *expr.Expr) {
	var floors, others []*expr.Expr
	numbers := make([]*expr.Expr, len(s.shapes)) // the variable of each integer coordinate
	for i, shape := range s.shapes {
		r, lengths := s.ranges[i], s.lengths[i]
		if shape == fold.Integer {
			numbers[i] = expr.V(i)
			if s.isLists {
				numbers[i] = g.AddFolds(fold.Number(i))[0]
			}
			floors = append(floors, expr.New(expr.Le, expr.Int(r.least), numbers[i]))
			others = append(others, s.spacing(i, numbers[i])...)
			if s.capped && s.isShort(r) && r.count() > fewValues {
				others = append(others, expr.New(expr.Le, numbers[i], expr.Int(r.most)))
			}
		}
		if shape != fold.Integer && lengths.count() == 1 && (shape == fold.Integers || shape == fold.Text) {
			count := g.AddFolds(fold.Length(fold.View{Coord: i}))[0]
			others = append(others, expr.New(expr.Eq, count, expr.Int(lengths.least)))
		}
		if shape == fold.Integers && r.least > 0 && r != noNumbers && lengths.least > 0 {
			least := g.AddFolds(fold.Fold{View: fold.View{Coord: i}, Term: fold.Field(0), Combine: fold.Min})[0]
			floors = append(floors, expr.New(expr.Le, expr.Int(1), least))
		}
		if s.isLists {
			g.Compared = append(g.Compared, s.extent(i))
		} else {
			g.CheckedTo = append(g.CheckedTo, r.most)
		}
	}
	others = append(others, s.orderings(numbers)...)
	g.Domain = expr.All(append(floors, others...)...)
	return expr.All(others...)
}

// spacing returns the condition on an integer coordinate that has one or two values, or evenly spaced ones.
func (s *study) spacing(coord int, variable *expr.Expr) []*expr.Expr {
	r := s.ranges[coord]
	var step int64
	for _, row := range s.rows {
		for rest := word(row.Position[coord].Int) - r.least; rest != 0; {
			step, rest = rest, step%rest
		}
	}
	switch {
	case step == 0:
		return []*expr.Expr{expr.New(expr.Eq, variable, expr.Int(r.least))}
	case step == r.most-r.least:
		return []*expr.Expr{expr.Member(variable, []int64{r.least, r.most})}
	case step > 1:
		residue := expr.Int((r.least%step + step) % step)
		return []*expr.Expr{expr.New(expr.Eq, expr.New(expr.Mod, variable, expr.Int(step)), residue)}
	}
	return nil
}

// orderings returns each a < b or a <= b that holds in every row, although the ranges of a and b overlap.
func (s *study) orderings(numbers []*expr.Expr) (conditions []*expr.Expr) {
	for i, a := range numbers {
		for j, b := range numbers {
			if i == j || a == nil || b == nil || s.ranges[i].most <= s.ranges[j].least {
				continue
			}
			occurs := func(sign int) bool {
				return slices.ContainsFunc(s.rows, func(row sample.Row) bool {
					return row.Position[i].Int.Cmp(row.Position[j].Int) == sign
				})
			}
			switch {
			case !occurs(1) && occurs(0):
				conditions = append(conditions, expr.New(expr.Le, a, b))
			case !occurs(1):
				conditions = append(conditions, expr.New(expr.Lt, a, b))
			}
		}
	}
	return conditions
}

// extent says what a coordinate of a table of lists ranges over.
func (s *study) extent(coord int) string {
	r, lengths := s.ranges[coord], s.lengths[coord]
	switch {
	case s.shapes[coord] == fold.Integer:
		return fmt.Sprintf("%d..%d", r.least, r.most)
	case r == noNumbers:
		return fmt.Sprintf("length %d..%d", lengths.least, lengths.most)
	}
	return fmt.Sprintf("length %d..%d, items %d..%d", lengths.least, lengths.most, r.least, r.most)
}
