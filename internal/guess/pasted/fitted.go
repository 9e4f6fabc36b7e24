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

// fittings are the searches for polynomials by cases. The last is only for a table with a short axis.
var fittings = []struct {
	percent int  // of the rows, from which the law is learned
	capped  bool // the short axes are learned whole, so the law is not tested beyond them
}{{50, false}, {80, false}, {80, true}}

// maxFittedRows is the most rows from which they are learned.
const maxFittedRows = 1 << 14

// plausibleSize is the most nodes that a formula with tricks may have and not be suspect.
const plausibleSize = 28

// isPatchwork reports whether a law is so long and obscure that it may only imitate a plain one.
func (s *study) isPatchwork(l law.Law) bool {
	return len(s.shapes) > 1 && l.Kind == law.Formula && l.Formula.Size() > plausibleSize &&
		new(sample.Table).Obscurity(l.Formula) >= 2*sample.TrickBits
}

// byFitting gives a guess a law of at most maxBits whose cases are
// polynomials, as the periods of a family of games have.
func (s *study) byFitting(ctx context.Context, g *Guess, maxBits int) bool {
	if s.isLists {
		return false
	}
	tried := 0
	for _, fitting := range fittings {
		cut := s.cut(min(len(s.rows)*fitting.percent/100, maxFittedRows))
		rows := s.rows[:cut]
		if !fitting.capped {
			rows = s.withoutShortEnds(rows)
		}
		if len(rows) == 0 || len(rows) == tried || !isVaried(s.rows[cut:]) {
			continue
		}
		tried = len(rows)
		c, found := cases.FindFitted(ctx, boxOf(rows, boundsOf(rows), sample.Nimbers), maxBits)
		if found && s.confirms(ctx, sample.ListCandidate{Candidate: c}, s.rows) {
			g.Kind, g.Formula, g.Predicted = c.Kind, c.Law, g.Entries-len(rows)
			s.capped = fitting.capped
			return true
		}
	}
	return false
}

// withoutShortEnds holds back the last values of each short axis, so that they test the law too.
func (s *study) withoutShortEnds(rows []sample.Row) []sample.Row {
	const heldShare, minHeld = 4, 2 // one value in four, and at least an odd and an even one
	for axis, r := range s.ranges {
		if s.isShort(r) && r.count() > fewValues {
			last := r.most - max(minHeld, r.count()/heldShare)
			isHeld := func(row sample.Row) bool { return word(row.Position[axis].Int) > last }
			rows = slices.DeleteFunc(slices.Clone(rows), isHeld)
		}
	}
	return rows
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
