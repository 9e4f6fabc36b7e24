package pasted

import (
	"context"
	"fmt"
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

// minNamed is how often a law uses the parts of one division before they are worth names.
const minNamed = 4

// fittedStatement puts a law of polynomials by cases into words. A quotient
// and a remainder that it keeps coming back to are called q and r.
func fittedStatement(l law.Law, scope *expr.Expr, whole bool) string {
	var definitions []string
	if uses := divisionsIn(l.Formula); len(uses) >= minNamed {
		for _, op := range []expr.Op{expr.Div, expr.Mod} {
			part := expr.New(op, uses[0].Args...)
			if !l.Formula.Any(part.Equal) {
				continue
			}
			name := map[expr.Op]string{expr.Div: "q", expr.Mod: "r"}[op]
			for slices.Contains(l.Names, name) {
				name += "'"
			}
			definitions = append(definitions, fmt.Sprintf("%s = %s", name, prose.New(l.Names).Formula(part)))
			l.Formula = replaced(l.Formula, part, expr.V(len(l.Names)))
			l.Names = append(slices.Clone(l.Names), name)
		}
	}
	sentence := prose.EntryStatement(l, scope, nil, whole, guess.Shorten)
	if definitions == nil {
		return sentence
	}
	return sentence + " Here " + strings.Join(definitions, " and ") + "."
}

// divisionsIn returns each quotient or remainder of a coordinate by a linear form in the coordinates.
func divisionsIn(e *expr.Expr) (uses []*expr.Expr) {
	isGcd := func(e *expr.Expr) bool { return e.Op == expr.Gcd }
	e.Any(func(part *expr.Expr) bool {
		divides := part.Op == expr.Div || part.Op == expr.Mod
		if divides && part.Args[0].Op == expr.Var && part.Args[1].Op != expr.Const && !part.Args[1].Any(isGcd) {
			uses = append(uses, part)
		}
		return false
	})
	return uses
}

func replaced(e, part, by *expr.Expr) *expr.Expr {
	if e.Equal(part) {
		return by
	}
	return e.Map(func(arg *expr.Expr) *expr.Expr { return replaced(arg, part, by) })
}
