package prose

import (
	"fmt"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/expr"
	"github.com/grundy/grundy/internal/fold"
	"github.com/grundy/grundy/internal/tidy"
)

// listCondition words the tests of summaries and of letters for which there is an idiom.
func (w *Writer) listCondition(e *expr.Expr) (string, bool) {
	if w.vars == nil {
		return "", false
	}
	if letter, predicate, ok := w.letterTest(e); ok {
		return letter + " is " + predicate, true
	}
	switch e.Op {
	case expr.Eq, expr.Ne, expr.Lt, expr.Le:
		return w.summaryComparison(e)
	}
	if !e.IsTest() {
		return w.Condition(asTest(e)), true
	}
	return "", false
}

func (w *Writer) summaryComparison(e *expr.Expr) (string, bool) {
	for _, side := range e.Args {
		s := w.summaryOf(side)
		other, relation := relationTo(e, side)
		if s == nil || other == nil || s.isNumber() {
			continue
		}
		if text, ok := s.compared(relation, other, w.vars[side.Index].repeated); ok {
			return text, true
		}
	}
	if a, b := w.spelledOut(e.Args[0]), w.spelledOut(e.Args[1]); a != nil && b != nil {
		if text, ok := oftener(e.Op, a, b); ok {
			return text, true
		}
		if e.Op == expr.Lt || e.Op == expr.Le {
			return b.phrase() + relations[e.Op][1] + a.phrase(), true
		}
		return a.phrase() + map[expr.Op]string{expr.Eq: " equals ", expr.Ne: " differs from "}[e.Op] + b.phrase(), true
	}
	for _, side := range e.Args {
		if side.Op != expr.Mod || w.spelledOut(side.Args[0]) == nil {
			continue
		}
		if text, ok := w.complement(e, side.Args[0]); ok {
			return w.noun(side.Args[0]) + " is " + text, true
		}
	}
	return "", false
}

// compared words a comparison of the summary with a constant as a claim about its items.
// A count that is repeated in the statement has a name, which is shorter.
func (s *summary) compared(relation string, other *expr.Expr, repeated bool) (string, bool) {
	if other.Op != expr.Const {
		return "", false
	}
	isZero := slices.Contains([]string{"0", "at most 0", "less than 1"}, relation+other.String())
	isPositive := slices.Contains([]string{"not 0", "at least 1", "more than 0"}, relation+other.String())
	counts := s.Combine == fold.Sum && isBit(s.Term) || s.Combine == fold.Max && isBit(s.Term)
	switch {
	case s.Combine == fold.Columns && (isZero || isPositive):
		q, term := s.terms()
		return s.columns(q, term, isZero), true
	case counts && (isZero || isPositive) && (!repeated || s.Term.Is(1)):
		return s.existence(isPositive), true
	case s.Combine == fold.Max && s.ofItems() && s.shapes[s.Coord] == fold.Integers && other.Value.Sign() > 0:
		// The greatest of no items is 0, which is below such a bound.
		switch list := s.names[s.Coord]; relation {
		case "at most ", "less than ":
			return "every item of " + list + " is " + relation + other.String(), true
		case "at least ", "more than ":
			return "some item of " + list + " is " + relation + other.String(), true
		}
	}
	return "", false
}

// existence says that some item passes the test that the summary counts, or that none does.
func (s *summary) existence(some bool) string {
	q, terms := s.within(s.view(), s.Term)
	test := asTest(terms[0])
	if word, text := q.filtered(test).word(); word != "" {
		if some {
			return s.w.notation.Letters(word) + " occurs in " + text
		}
		return s.w.notation.Letters(word) + " does not occur in " + text
	}
	quantifier := map[bool]string{true: "some ", false: "no "}[some]
	switch {
	case test.Is(1) && q.name != "" && q.test == nil:
		return q.name + map[bool]string{true: " is not empty", false: " is empty"}[some]
	case test.Is(1) && q.test != nil:
		test, q.test = q.test, nil
	}
	isParity := slices.ContainsFunc(fieldsOf(q), func(f *expr.Expr) bool { return parityOf(test, f) != "" })
	if !some && (isParity || negations(tidy.Opposite(test)) < negations(test)) {
		quantifier, test = "every ", tidy.Opposite(test)
	}
	if predicate, ok := s.predicate(q, test); ok && !strings.Contains(s.members(q), " for which ") {
		return quantifier + singular(s.members(q)+" "+predicate)
	}
	if test.Is(1) {
		return "there is " + quantifier + singular(s.members(q))
	}
	if quantifier == "no " {
		quantifier, test = "every ", tidy.Opposite(test)
	}
	return s.writer(q).Condition(test) + " for " + quantifier + singular(s.members(q, test))
}

// oftener compares how often two words occur in one string.
func oftener(op expr.Op, a, b *summary) (string, bool) {
	var words, texts []string
	for _, s := range []*summary{b, a} {
		q, term := s.terms()
		word, text := q.word()
		if s.Combine != fold.Sum || !term.Is(1) || word == "" {
			return "", false
		}
		words, texts = append(words, word), append(texts, text)
	}
	how := map[expr.Op]string{
		expr.Lt: "occurs more often than", expr.Le: "occurs at least as often as",
		expr.Eq: "occurs exactly as often as", expr.Ne: "does not occur exactly as often as",
	}[op]
	shown := a.w.notation.Letters
	text := fmt.Sprintf("%s %s %s in %s%s", shown(words[0]), how, shown(words[1]), texts[0], overlaps(words...))
	return text, texts[0] == texts[1]
}

// relationTo returns what a comparison sets the subject against, or nil, and the
// words that follow "is", such as "at most ".
func relationTo(test, subject *expr.Expr) (other *expr.Expr, relation string) {
	words, ok := relations[test.Op]
	side := slices.IndexFunc(test.Args, subject.Equal)
	if !ok || side < 0 {
		return nil, ""
	}
	return test.Args[1-side], strings.TrimPrefix(words[side], " is ")
}

// parityOf returns "odd" or "even" if the test says that of the subject, and otherwise "".
func parityOf(test, subject *expr.Expr) string {
	other, relation := relationTo(asTest(test), expr.New(expr.Mod, subject, expr.Int(2)))
	if other == nil {
		return ""
	}
	return map[string]string{"0": "even", "not 1": "even", "1": "odd", "not 0": "odd"}[relation+other.String()]
}

// complement returns what follows "is" in a test of one variable, such as "a multiple of 3".
func (w *Writer) complement(test, subject *expr.Expr) (string, bool) {
	isOfItem := func(e *expr.Expr) bool {
		return e.Op == expr.Var && e.Index != fold.Count().Index && w.vars[e.Index].summary == nil
	}
	if w.isLetter(subject) {
		_, predicate, ok := w.letterTest(test)
		others := test.Any(func(e *expr.Expr) bool { return isOfItem(e) && !e.Equal(subject) })
		return predicate, ok && !others && test.Uses(subject.Index) && w.letterSubject(test).Equal(subject)
	}
	if parity := parityOf(test, subject); parity != "" {
		return parity, true
	}
	if other, relation := relationTo(test, subject); other != nil && !other.Any(isOfItem) {
		return relation + w.Formula(other), true
	}
	for _, side := range test.Args {
		if side.Op != expr.Mod || !side.Args[0].Equal(subject) || side.Args[1].Op != expr.Const {
			continue
		}
		other, relation := relationTo(test, side)
		switch modulus := side.Args[1].Value; {
		case test.Op != expr.Eq && test.Op != expr.Ne || other.Op != expr.Const:
		case other.Is(0):
			return fmt.Sprintf("%sa multiple of %v", relation, modulus), true
		case other.Value.Sign() > 0 && other.Value.Less(modulus):
			return fmt.Sprintf("%s%v mod %v", relation, other, modulus), true
		}
	}
	is := " is "
	if test.Op == expr.Not {
		is, test = " is not ", test.Args[0]
	}
	if len(test.Args) != 1 || !test.Args[0].Equal(subject) {
		return "", false
	}
	text, ok := w.membership(test, is)
	_, predicate, _ := strings.Cut(text, " is ")
	return predicate, ok && w.spelledOut(subject) == nil
}
