package pasted

import (
	"context"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/expr"
	"github.com/grundy/grundy/internal/guess"
	"github.com/grundy/grundy/internal/guess/cases"
	"github.com/grundy/grundy/internal/guess/sample"
	"github.com/grundy/grundy/internal/law"
	"github.com/grundy/grundy/internal/prose"
)

// fittedPercents are the shares of the rows from which polynomials by cases are learned.
var fittedPercents = []int{50, 80}

// maxFittedRows is the most rows from which they are learned.
const maxFittedRows = 1 << 14

// byFitting completes a guess with a law whose cases are polynomials, as the periods of a family of games have.
func (s *study) byFitting(ctx context.Context, g *Guess) bool {
	if s.isLists {
		return false
	}
	tried := 0
	for _, percent := range fittedPercents {
		learned := s.cut(min(len(s.rows)*percent/100, maxFittedRows))
		if learned == tried || !isVaried(s.rows[learned:]) {
			continue
		}
		tried = learned
		rows := s.rows[:learned]
		c, found := cases.FindFitted(ctx, boxOf(rows, boundsOf(rows), sample.Nimbers))
		if found && s.confirms(ctx, sample.ListCandidate{Candidate: c}, s.rows) {
			g.Kind, g.Formula, g.Predicted = c.Kind, c.Law, g.Entries-learned
			return true
		}
	}
	return false
}

// minNamed is how often a law uses a pair of terms before they are worth names.
const minNamed = 4

// namedPairs lists the operations that get names, when they are applied to the same operands again and again.
var namedPairs = [][2]struct {
	op   expr.Op
	name string
}{
	{{expr.Min, "s"}, {expr.Max, "t"}},
	{{expr.Div, "q"}, {expr.Mod, "r"}},
}

// fittedStatement puts a law of polynomials by cases into words. It gives names to the least and
// the greatest of two coordinates, and to a quotient and a remainder, if it keeps coming back to them.
func fittedStatement(l law.Law, scope *expr.Expr, whole bool) string {
	var definitions []string
	for _, pair := range namedPairs {
		operands, uses := mostUsed(l.Formula, pair[0].op, pair[1].op)
		if uses < minNamed {
			continue
		}
		for _, named := range pair {
			part, name := expr.New(named.op, operands...), named.name
			if !l.Formula.Any(part.Equal) {
				continue
			}
			for slices.Contains(l.Names, name) {
				name += "'"
			}
			definitions = append(definitions, name+" = "+prose.New(l.Names).Formula(part))
			l.Formula = replaced(l.Formula, part, expr.V(len(l.Names)))
			l.Names = append(slices.Clone(l.Names), name)
		}
	}
	sentence := prose.EntryStatement(l, scope, nil, whole, guess.Shorten)
	last := len(definitions) - 1
	switch {
	case last == 0:
		sentence += " Here " + definitions[0] + "."
	case last > 0:
		sentence += " Here " + strings.Join(definitions[:last], ", ") + " and " + definitions[last] + "."
	}
	return sentence
}

// mostUsed returns the operands, the second no constant, to which a formula most often applies some operations.
func mostUsed(e *expr.Expr, ops ...expr.Op) (operands []*expr.Expr, uses int) {
	var seen [][]*expr.Expr
	e.Any(func(part *expr.Expr) bool {
		if slices.Contains(ops, part.Op) && part.Args[1].Op != expr.Const {
			seen = append(seen, part.Args)
		}
		return false
	})
	for _, these := range seen {
		count := 0
		for _, those := range seen {
			if slices.EqualFunc(these, those, (*expr.Expr).Equal) {
				count++
			}
		}
		if count > uses {
			operands, uses = these, count
		}
	}
	return operands, uses
}

func replaced(e, part, by *expr.Expr) *expr.Expr {
	if e.Equal(part) {
		return by
	}
	return e.Map(func(arg *expr.Expr) *expr.Expr { return replaced(arg, part, by) })
}
