package prose

import (
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/expr"
	"github.com/grundy/grundy/internal/tidy"
)

// Condition returns the test e as a clause, such as "n is a Fibonacci number".
func (w *Writer) Condition(e *expr.Expr) string {
	if text, ok := w.listCondition(e); ok {
		return text
	}
	if text, ok := w.innerOutcome(e); ok {
		return text
	}
	if text, ok := w.namedSet(e); ok {
		return text
	}
	switch e.Op {
	case expr.And:
		return w.conjunction(e)
	case expr.Or:
		return w.disjunction(e)
	case expr.If:
		return w.Condition(expr.Some(alternatives(e)...))
	case expr.Not:
		return w.denial(e.Args[0])
	case expr.Eq, expr.Ne, expr.Lt, expr.Le:
		return w.comparison(e)
	}
	if p, ok := e.Func.(*expr.Periodic); ok {
		return w.periodicCondition(p, e.Args[0])
	}
	if name, ok := w.gridName(e); ok {
		return name + " is 1"
	}
	if text, ok := w.membership(e, " is "); ok {
		return text
	}
	if e.Op != expr.Const && e.IsTest() {
		return w.symbols("%s == 1", w.Formula(e))
	}
	if e.Op == expr.Mod && e.Args[1].Is(2) {
		return w.comparison(e.Truth())
	}
	return w.symbols("%s != 0", w.Formula(e))
}

// denial says that a test fails.
func (w *Writer) denial(test *expr.Expr) string {
	if test.Op == expr.And || test.Op == expr.Or || test.Op == expr.If {
		return w.Condition(tidy.Opposite(test))
	}
	if name, ok := w.gridName(test); ok {
		return name + " is 0"
	}
	if text, ok := w.membership(test, " is not "); ok {
		return text
	}
	if _, isPeriodic := test.Func.(*expr.Periodic); test.Op == expr.Call && !isPeriodic {
		return w.symbols("%s == 0", w.Formula(test))
	}
	return "not (" + w.Condition(test) + ")"
}

// clause writes a test that is one part of a chain of "and" or of "or".
func (w *Writer) clause(test *expr.Expr, chain expr.Op) string {
	text := w.Condition(test)
	isSet := test.Op == expr.In || test.Op == expr.Not && test.Args[0].Op == expr.In
	if chain == expr.And && !isSet && strings.Contains(text, " or ") {
		return "(" + text + ")"
	}
	return text
}

// conjunction writes a chain of "and". What it rules out by name comes last.
func (w *Writer) conjunction(e *expr.Expr) string {
	if point := w.point(e); point != "" {
		return w.Tuple(w.names) + " is " + point
	}
	points, fails := w.splitPoints(operands(expr.Or, tidy.Opposite(e)))
	var tests, excluded []*expr.Expr
	for _, fail := range fails {
		if fail.Op == expr.In && fail.Args[0].Op == expr.Var && w.vars == nil {
			excluded = append(excluded, tidy.Opposite(fail))
		} else {
			tests = append(tests, tidy.Opposite(fail))
		}
	}
	if !slices.ContainsFunc(tests, func(test *expr.Expr) bool { return test.Op != expr.In }) {
		slices.SortStableFunc(tests, func(a, b *expr.Expr) int { return firstVariable(a) - firstVariable(b) })
	}
	clauses := w.conjuncts(append(tests, excluded...))
	if len(points) > 0 {
		clauses = append(clauses, w.Tuple(w.names)+" is not "+join(points, " or ", ", "))
	}
	for _, clause := range clauses[:len(clauses)-1] {
		if strings.Contains(clause, " or ") && !strings.HasSuffix(clause, ")") {
			return strings.Join(clauses, ", and ")
		}
	}
	return strings.Join(clauses, " and ")
}

// firstVariable returns the number of the first variable that e mentions.
func firstVariable(e *expr.Expr) (v int) {
	e.Any(func(node *expr.Expr) bool {
		v = node.Index
		return node.Op == expr.Var
	})
	return v
}

// conjuncts writes tests that all hold, with one clause for those that go together.
func (w *Writer) conjuncts(tests []*expr.Expr) (clauses []string) {
	for len(tests) > 0 {
		clause, count := w.together(tests)
		clauses, tests = append(clauses, clause), tests[count:]
	}
	return clauses
}

// together writes the first of some tests, and with it any next ones that share its subject or its predicate.
func (w *Writer) together(tests []*expr.Expr) (clause string, count int) {
	first := tests[0]
	if w.vars != nil || len(tests) == 1 {
		return w.clause(first, expr.And), 1
	}
	for _, pair := range [][2]*expr.Expr{{first, tests[1]}, {tests[1], first}} {
		if text, ok := w.twoTests(pair[0], pair[1]); ok {
			return text, 2
		}
	}
	_, parity := parityTest(first)
	var subjects []string
	for _, test := range tests {
		subject, same := parityTest(test)
		if parity == "" || same != parity || subject.Op != expr.Var {
			break
		}
		subjects = append(subjects, w.Formula(subject))
	}
	if len(subjects) > 1 {
		slices.SortFunc(subjects, func(a, b string) int { return slices.Index(w.names, a) - slices.Index(w.names, b) })
		return join(subjects, " and ", ", ") + " are " + parity, len(subjects)
	}
	return w.clause(first, expr.And), 1
}

// twoTests writes two tests of one number as one clause, such as "1 <= n < 5" or "n is even and positive".
func (w *Writer) twoTests(a, b *expr.Expr) (string, bool) {
	symbols := map[expr.Op]string{expr.Lt: " < ", expr.Le: " <= "}
	if symbols[a.Op] != "" && symbols[b.Op] != "" && a.Args[1].Equal(b.Args[0]) && a.Args[1].Op != expr.Const {
		side := func(e *expr.Expr) string {
			if e.Op >= expr.Xor && e.Op <= expr.Shr || hasCases(e) {
				return w.piece(e)
			}
			return w.Formula(e)
		}
		format := "%s" + symbols[a.Op] + "%s" + symbols[b.Op] + "%s"
		return w.symbols(format, side(a.Args[0]), side(a.Args[1]), side(b.Args[1])), true
	}
	if subject, parity := parityTest(a); parity != "" && w.isPositive(b, subject) {
		return w.Condition(a) + " and positive", true
	}
	subject, members := tidy.Set(tidy.Opposite(b))
	isOfSubject := a.Op == expr.Call && subject != nil && len(a.Args) == 1 && a.Args[0].Equal(subject)
	if isOfSubject && len(members) <= maxListed {
		if set := w.set(a.Func); set != "" {
			return w.Formula(subject) + " is " + set + " but not " + numbers(members, " or "), true
		}
	}
	return "", false
}

// isPositive reports whether a test says that the subject is above 0.
func (w *Writer) isPositive(test, subject *expr.Expr) bool {
	zero := expr.Int(0)
	return test.Equal(expr.New(expr.Lt, zero, subject)) || test.Equal(expr.New(expr.Le, expr.Int(1), subject)) ||
		test.Equal(expr.New(expr.Ne, subject, zero)) && w.box.Of(subject).Lo >= 0
}

// parityTest returns what a test says to be "odd" or "even", or nil and "".
func parityTest(test *expr.Expr) (*expr.Expr, string) {
	if test.Op != expr.Eq && test.Op != expr.Ne {
		return nil, ""
	}
	for _, side := range test.Args {
		if side.Op == expr.Mod && side.Args[1].Is(2) {
			if parity := parityOf(test, side.Args[0]); parity != "" {
				return side.Args[0], parity
			}
		}
	}
	return nil, ""
}

// alternatives returns tests of which at least one is true exactly where e is.
func alternatives(e *expr.Expr) []*expr.Expr {
	switch e.Op {
	case expr.Or:
		return append(alternatives(e.Args[0]), alternatives(e.Args[1])...)
	case expr.If:
		return []*expr.Expr{expr.All(e.Args[0], e.Args[1]), expr.All(tidy.Opposite(e.Args[0]), e.Args[2])}
	}
	return []*expr.Expr{e}
}

// disjunction writes a chain of "or". The finite sets in it come last.
func (w *Writer) disjunction(e *expr.Expr) string {
	points, tests := w.splitPoints(alternatives(e))
	var clauses, sets []string
	for _, test := range tests {
		if test.Op == expr.In && test.Args[0].Op == expr.Var && w.vars == nil {
			sets = append(sets, w.Condition(test))
		} else {
			clauses = append(clauses, w.clause(test, expr.Or))
		}
	}
	clauses = append(clauses, sets...)
	if len(points) > 0 {
		clauses = append(clauses, w.Tuple(w.names)+" is "+join(points, " or ", ", "))
	}
	some := func(words ...string) bool {
		return slices.ContainsFunc(clauses, func(clause string) bool {
			return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(clause, word) })
		})
	}
	switch {
	case some(", and ", ", or "):
		return strings.Join(clauses, "; or ")
	case some(" and ", " or ", " but "):
		return strings.Join(clauses, ", or ")
	}
	return strings.Join(clauses, " or ")
}

var relations = map[expr.Op][2]string{
	expr.Eq: {" is ", " is "}, expr.Ne: {" is not ", " is not "},
	expr.Lt: {" is less than ", " is more than "}, expr.Le: {" is at most ", " is at least "},
}

func (w *Writer) comparison(e *expr.Expr) string {
	if subject, parity := parityTest(e); parity != "" {
		return w.operand(subject) + " is " + parity
	}
	for side, arg := range e.Args {
		other := e.Args[1-side]
		if _, isBeatty := arg.Func.(*expr.Beatty); !isBeatty && other.Op != expr.Call {
			if phrase, ok := w.phrase(arg); ok {
				return phrase + relations[e.Op][side] + w.Formula(other)
			}
		}
	}
	return w.Relation(e)
}
