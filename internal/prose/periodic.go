package prose

import (
	"fmt"
	"maps"
	"slices"

	"github.com/grundy/grundy/internal/expr"
	"github.com/grundy/grundy/internal/tidy"
)

// Always reports whether a law is a constant, and that constant is n.
func Always(e *expr.Expr, n int64) bool {
	p, ok := e.Func.(*expr.Periodic)
	return e.Is(n) || ok && p.Saltus == nil && len(p.Prefix) == 0 && len(p.Cycle) == 1 && p.Cycle[0] == n
}

// byResidue returns the cycle of a sequence without a saltus, starting at residue 0.
func byResidue(p *expr.Periodic) []int64 {
	period := int64(len(p.Cycle))
	shift := (period - p.Preperiod()%period) % period
	return slices.Concat(p.Cycle[shift:], p.Cycle[:shift])
}

// exceptions returns the arguments before the preperiod at which the cycle is wrong.
func exceptions(p *expr.Periodic, cycle []int64) (places, values []int64) {
	period := int64(len(cycle))
	for i, value := range p.Prefix {
		if n := p.First + int64(i); value != cycle[(n%period+period)%period] {
			places, values = append(places, n), append(values, value)
		}
	}
	return places, values
}

// short returns a formula in arg for a long cycle, or nil.
func (w *Writer) short(cycle []int64, test bool, arg *expr.Expr) *expr.Expr {
	counts := len(cycle) > 1
	for i, value := range cycle {
		counts = counts && value == int64(i)
	}
	residue := expr.New(expr.Mod, arg, expr.Int(len(cycle)))
	if counts {
		return residue
	}
	if len(cycle) > maxListed && w.Shorten != nil {
		if formula := w.Shorten(cycle, test); formula != nil {
			return tidy.Formula(formula, tidy.Box{{Lo: 0, Hi: int64(len(cycle) - 1)}}).Subst(residue)
		}
	}
	return nil
}

// periodicClaim says what a periodic sequence is.
func (w *Writer) periodicClaim(subject string, p *expr.Periodic, arg *expr.Expr) string {
	if p.Saltus != nil {
		return w.arithmeticClaim(subject, p, arg)
	}
	n := w.piece(arg)
	cycle, from := byResidue(p), ""
	places, values := exceptions(p, cycle)
	if len(places) > 0 {
		from = " from " + w.symbols("%s = %d", n, p.Preperiod())
	}
	var text string
	switch formula := w.short(cycle, false, arg); {
	case len(cycle) == 1 && from == "":
		text = fmt.Sprintf("%s is always %d", subject, cycle[0])
	case len(cycle) == 1:
		text = fmt.Sprintf("%s is %d%s on", subject, cycle[0], from)
	case formula != nil:
		text = fmt.Sprintf("%s has period %d%s: it is %s", subject, len(cycle), from, w.noun(formula))
	default:
		text = fmt.Sprintf("%s has period %d%s: %s", subject, len(cycle), from, w.byRemainder(subject, n, cycle))
	}
	if len(cycle) == 1 && 2*len(places) > len(p.Prefix) && len(places) > maxCases { // the start is a table
		first := w.symbols("%s = %d", n, p.First)
		return fmt.Sprintf("%s, and for %s to %d it is %s", text, first, p.Preperiod()-1, w.listed(p.Prefix))
	}
	return text + w.except(n, places, values)
}

// byRemainder gives the subject's value at each remainder of n.
func (w *Writer) byRemainder(subject, n string, cycle []int64) string {
	remainder := w.symbols("%s %% %d", n, len(cycle))
	if w.paper != nil && len(cycle) <= maxTypeset {
		return "it is given by " + w.paper.Sequence(remainder, subject, cycle)
	}
	return "by " + remainder + " it is " + w.listed(cycle)
}

// except lists the places at which a rule fails, by their values.
func (w *Writer) except(n string, places, values []int64) string {
	switch {
	case len(places) == 0:
		return ""
	case len(places) > maxListed/2 && !w.whole:
		return fmt.Sprintf(", with %d exceptions before that", len(places))
	}
	byValue := map[int64][]int64{}
	for i, value := range values {
		byValue[value] = append(byValue[value], places[i])
	}
	var clauses []string
	for _, value := range slices.Sorted(maps.Keys(byValue)) {
		at := w.symbols("%s =", n) + " " + numbers(byValue[value], " and ")
		clauses = append(clauses, fmt.Sprintf("%d at %s", value, at))
	}
	if len(clauses) == len(places) {
		return ", except that it is " + join(clauses, " and ", ", ")
	}
	return ", except that it is " + join(clauses, "; and ", "; ")
}

func (w *Writer) periodicCondition(p *expr.Periodic, arg *expr.Expr) string {
	n, cycle := w.piece(arg), byResidue(p)
	var residues, others, also, not []int64
	for residue, value := range cycle {
		if value != 0 {
			residues = append(residues, int64(residue))
		} else {
			others = append(others, int64(residue))
		}
	}
	places, values := exceptions(p, cycle)
	for i, place := range places {
		if values[i] != 0 {
			also = append(also, place)
		} else {
			not = append(not, place)
		}
	}
	remainder := expr.New(expr.Mod, arg, expr.Int(len(cycle)))
	var text string
	switch {
	case len(residues) == 0 && len(also) == 0:
		return w.Condition(expr.Int(0))
	case len(residues) == 0:
		return n + " is " + w.oneOf(also)
	case len(others) == 0 && len(not) == 0:
		return w.Condition(expr.Int(1))
	case len(others) == 0:
		text = n + " is " + w.noneOf(not)
		not = nil
	case len(others) < len(residues)/2 && len(others) <= maxListed:
		text = w.Condition(expr.New(expr.Not, expr.Member(remainder, others)))
	case len(residues) <= maxListed:
		text = w.Condition(expr.Member(remainder, residues))
	default:
		if formula := w.short(cycle, true, arg); formula != nil {
			text = w.clause(formula, expr.And)
		} else {
			text = w.Formula(remainder) + " is " + w.oneOf(residues)
		}
	}
	if len(not) > 0 {
		text += " but " + n + " is " + w.noneOf(not)
	}
	if len(also) > 0 {
		text += ", or " + n + " is " + w.oneOf(also)
	}
	return text
}
