package prose

import (
	"fmt"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/expr"
	"github.com/grundy/grundy/internal/tidy"
)

// A branch is one case of a formula. It applies where its test is true and no earlier one is.
type branch struct{ test, value *expr.Expr }

// branches returns the cases of a formula in one row, and what it is where none applies.
func branches(e *expr.Expr) (cases []branch, rest *expr.Expr) {
	for hasCases(e) {
		if e.Op != expr.If {
			return append(cases, branch{e, expr.Int(1)}), expr.Int(0)
		}
		test, then, otherwise := e.Args[0], e.Args[1], e.Args[2]
		if hasCases(then) && !hasCases(otherwise) {
			test, then, otherwise = tidy.Opposite(test), otherwise, then
		}
		inner, last := branches(then)
		for _, c := range inner {
			cases = append(cases, branch{expr.All(test, c.test), c.value})
		}
		cases, e = append(cases, branch{test, last}), otherwise
	}
	return cases, e
}

// merged joins neighbouring cases that have the same value.
func merged(cases []branch) (fewer []branch) {
	for _, c := range cases {
		if last := len(fewer) - 1; last >= 0 && fewer[last].value.Equal(c.value) {
			fewer[last].test = expr.Some(fewer[last].test, c.test)
		} else {
			fewer = append(fewer, c)
		}
	}
	return fewer
}

func hasCases(e *expr.Expr) bool { return e.Op == expr.If || e.Op != expr.Const && e.IsTest() }

// noun says what a formula is, by cases if it has any.
func (w *Writer) noun(e *expr.Expr) string {
	if !hasCases(e) {
		if phrase, ok := w.phrase(e); ok {
			return phrase
		}
		return w.Formula(e)
	}
	cases, rest := branches(e)
	cases = merged(cases)
	var clauses []string
	separator, since := ", ", 0 // an "else" governs all that follows it
	for i, c := range cases {
		clause := w.oneCase(c)
		if slices.ContainsFunc(cases[since:i], func(earlier branch) bool { return !w.excludes(earlier.test, c.test) }) {
			clause, since = "else "+clause, i
		}
		if len(cases) > 1 && strings.Contains(clause, ", ") {
			separator = "; "
		}
		clauses = append(clauses, clause)
	}
	return strings.Join(append(clauses, "and otherwise "+w.noun(rest)), separator)
}

// oneCase writes a case. The first few values of a recursion, which it looks up, are listed.
func (w *Writer) oneCase(c branch) string {
	if table := c.value.Table; c.value.Op == expr.Lookup && len(table) <= maxListed {
		if n := c.value.Args[0]; c.test.Equal(expr.New(expr.Lt, n, expr.Int(len(table)))) {
			return fmt.Sprintf("%s for %s to %d", expr.Numbers(table), w.symbols("%s = 0", w.piece(n)), len(table)-1)
		}
	}
	return w.operand(c.value) + " if " + w.Condition(c.test)
}

// excludes reports whether two tests are plainly never both true.
func (w *Writer) excludes(a, b *expr.Expr) bool {
	for _, x := range operands(expr.And, a) {
		for _, y := range operands(expr.And, b) {
			subject, these := tidy.Set(x)
			other, those := tidy.Set(y)
			if subject != nil && other != nil && subject.Equal(other) {
				if !slices.ContainsFunc(these, func(n int64) bool { return slices.Contains(those, n) }) {
					return true
				}
			} else if w.vars == nil && tidy.Formula(y, w.box.Assume(x)).Is(0) {
				return true
			}
		}
	}
	return false
}

// operand says what a formula is, in brackets if the words after it could be taken for a part of it.
func (w *Writer) operand(e *expr.Expr) string {
	if hasCases(e) || e.Op >= expr.Xor && e.Op <= expr.BitOr {
		return "(" + w.noun(e) + ")"
	}
	return w.noun(e)
}

// operands returns the parts of a chain of one operation, which may have only one.
func operands(op expr.Op, e *expr.Expr) []*expr.Expr {
	if e.Op == op {
		return expr.Flatten(e)
	}
	return []*expr.Expr{e}
}
