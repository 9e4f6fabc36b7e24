package prose

import (
	"fmt"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/expr"
)

const (
	maxCases = 5       // more cases than this read better as a list
	maxEntry = 1 << 20 // products of two numbers up to this fit in a word
)

// A rise gives the entries of a periodic sequence at one remainder: step * (n // period) + base.
type rise struct{ step, base int64 }

// rises returns the rise of each remainder, or nil if some number is huge.
func rises(p *expr.Periodic) []rise {
	isHuge := func(n int64) bool { return n > maxEntry || n < -maxEntry }
	if slices.ContainsFunc(slices.Concat(p.Cycle, p.Saltus, []int64{p.Preperiod()}), isHuge) || p.First < 0 {
		return nil
	}
	period := int64(len(p.Cycle))
	list := make([]rise, period)
	for i, entry := range p.Cycle {
		n, r := p.Preperiod()+int64(i), rise{base: entry}
		if p.Saltus != nil {
			r = rise{p.Saltus[i], entry - p.Saltus[i]*(n/period)}
		}
		list[n%period] = r
	}
	return list
}

// earlyFailures returns the arguments before the preperiod at which the rises are wrong, with the entries there.
func earlyFailures(p *expr.Periodic, list []rise) (places, values []int64) {
	period := int64(len(list))
	for i, entry := range p.Prefix {
		n := p.First + int64(i)
		if r := list[n%period]; entry != r.step*(n/period)+r.base {
			places, values = append(places, n), append(values, entry)
		}
	}
	return places, values
}

// formula returns the entries at one remainder as a formula in n.
func (r rise) formula(n *expr.Expr, remainder, period int64) *expr.Expr {
	if r.step%period == 0 {
		slope := r.step / period
		return expr.New(expr.Mul, expr.Int(slope), n).Plus(r.base - slope*remainder)
	}
	return expr.New(expr.Mul, expr.Int(r.step), expr.New(expr.Div, n, expr.Int(period))).Plus(r.base)
}

// A group is the numbers at which one formula holds.
type group struct {
	formula *expr.Expr
	members []int64
}

func grouped(groups []group, formula *expr.Expr, member int64) []group {
	i := slices.IndexFunc(groups, func(g group) bool { return g.formula.Equal(formula) })
	if i < 0 {
		return append(groups, group{formula, []int64{member}})
	}
	groups[i].members = append(groups[i].members, member)
	return groups
}

// byCases returns a periodic sequence as a few cases: its exceptions, and then its
// remainders. It returns nil if there would be too many. For a take, the
// result may be anything where the sequence is -1.
func byCases(p *expr.Periodic, n *expr.Expr, isTake bool) *expr.Expr {
	list, period := rises(p), int64(len(p.Cycle))
	if list == nil {
		return nil
	}
	remainder := expr.New(expr.Mod, n, expr.Int(period))
	var late, early []group
	isRemainder := period > 2
	for i, r := range list {
		if !isTake || r != (rise{base: -1}) {
			late = grouped(late, r.formula(n, int64(i), period), int64(i))
			isRemainder = isRemainder && r == rise{base: int64(i)}
		}
		if len(late) > maxListed {
			return nil
		}
	}
	if isRemainder && len(late) > 1 {
		late = []group{{formula: remainder}}
	}
	places, values := earlyFailures(p, list)
	for i, place := range places {
		if !isTake || values[i] != -1 {
			early = grouped(early, expr.Int(values[i]), place)
		}
	}
	if len(late) == 0 || len(late)+len(early) > maxCases || len(places) > maxListed {
		return nil
	}
	slices.SortStableFunc(late, func(a, b group) int { return len(a.members) - len(b.members) })
	if len(late) > 1 && len(late[len(late)-2].members) > maxListed {
		return nil
	}
	e := late[len(late)-1].formula
	for _, g := range slices.Backward(late[:len(late)-1]) {
		e = &expr.Expr{Op: expr.If, Args: []*expr.Expr{expr.Member(remainder, g.members), g.formula, e}}
	}
	for _, g := range slices.Backward(early) {
		e = &expr.Expr{Op: expr.If, Args: []*expr.Expr{expr.Member(n, g.members), g.formula, e}}
	}
	return e
}

// arithmeticClaim says what a sequence with a saltus is.
func (w *Writer) arithmeticClaim(subject string, p *expr.Periodic, arg *expr.Expr) string {
	n, list := w.piece(arg), rises(p)
	if list != nil && len(list) <= maxListed {
		places, values := earlyFailures(p, list)
		isEven, isWhole := slices.Min(p.Saltus) == slices.Max(p.Saltus), p.Saltus[0]%int64(len(list)) == 0
		if cases := byCases(p, arg, false); cases != nil && (isWhole || !isEven || len(list) == 2) {
			return w.Is(subject, cases)
		}
		if len(places) <= maxListed/2 {
			return w.laps(subject, list, arg) + w.except(n, places, values)
		}
	}
	saltus := w.listed(p.Saltus) + " in turn"
	if slices.Min(p.Saltus) == slices.Max(p.Saltus) {
		saltus = fmt.Sprint(p.Saltus[0])
	}
	first, from := w.symbols("%s = %d", n, p.First), w.symbols("%s = %d", n, p.Preperiod())
	return fmt.Sprintf("%s starts %s at %s, and from %s on it rises by %s when %s rises by %d",
		subject, w.listed(slices.Concat(p.Prefix, p.Cycle)), first, from, saltus, n, len(p.Cycle))
}

// laps says what a sequence with a saltus is, by the number of its laps so far.
func (w *Writer) laps(subject string, list []rise, arg *expr.Expr) string {
	n, period := w.piece(arg), int64(len(list))
	remainder := w.symbols("%s %% %d", n, period)
	if period == 1 {
		return w.Is(subject, list[0].formula(arg, 0, 1))
	}
	if slices.ContainsFunc(list, func(r rise) bool { return r.step != list[0].step }) {
		q := w.claim("q", "t")
		var entries []string
		for _, r := range list {
			entries = append(entries, w.inner(q).Formula(r.formula(expr.V(0), 0, 1)))
		}
		w.define(q + " is " + w.quotient(n, period))
		return fmt.Sprintf("%s, by %s, is %s", subject, remainder, strings.Join(entries, ", "))
	}
	var bases []int64
	for _, r := range list {
		bases = append(bases, r.base)
	}
	risen := expr.New(expr.Mul, expr.Int(list[0].step), expr.New(expr.Div, arg, expr.Int(period)))
	modulus, counts := max(slices.Max(bases)+1, 1), true
	for i, base := range bases {
		counts = counts && period%modulus == 0 && base == int64(i)%modulus
	}
	if counts {
		return w.Is(subject, expr.New(expr.Add, risen, expr.New(expr.Mod, arg, expr.Int(modulus))))
	}
	return fmt.Sprintf("%s is %s plus, by %s, %s", subject, w.Formula(risen), remainder, expr.Numbers(bases))
}

// withoutLosses returns a sequence of takes that follows its rule at the early
// losses too, or nil if there are later ones.
func withoutLosses(p *expr.Periodic) *expr.Periodic {
	list := rises(p)
	if list == nil || slices.Contains(p.Cycle, -1) {
		return nil
	}
	filled, period := *p, int64(len(list))
	filled.Prefix = slices.Clone(p.Prefix)
	for i, take := range p.Prefix {
		if n := p.First + int64(i); take == -1 {
			filled.Prefix[i] = list[n%period].step*(n/period) + list[n%period].base
		}
	}
	return &filled
}
