package prose

import (
	"fmt"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/expr"
	"github.com/grundy/grundy/internal/fold"
	"github.com/grundy/grundy/internal/ir"
	"github.com/grundy/grundy/internal/tidy"
)

var combineWords = map[fold.Combine]string{
	fold.Sum: "sum", fold.Xor: "xor", fold.Min: "least", fold.Max: "greatest", fold.Gcd: "gcd",
	fold.Mex: "mex", fold.First: "first", fold.Last: "last",
}

const fromZero = " (counting from 0)"

// isBit reports whether e is sure to be 0 or 1.
func isBit(e *expr.Expr) bool {
	return e.IsTest() || e.Op == expr.Mod && e.Args[1].Is(2) || e.Op == expr.BitAnd && e.Args[1].Is(1) ||
		e.Op == expr.Sub && e.Args[0].Is(1) && isBit(e.Args[1])
}

// asTest returns the test that e is not 0, in the form that reads best.
func asTest(e *expr.Expr) *expr.Expr {
	switch {
	case e.Op == expr.Sub && isBit(e):
		return tidy.Opposite(asTest(e.Args[1]))
	case e.Op == expr.BitAnd && isBit(e):
		return expr.New(expr.Mod, e.Args[0], expr.Int(2)).Truth()
	}
	return e.Truth()
}

// terms returns the view and the term. Where terms of 0 change nothing, a test
// that the term holds as a factor becomes a filter.
func (s *summary) terms() (sequence, *expr.Expr) {
	q := s.view()
	inOrder := s.Combine == fold.First || s.Combine == fold.Last || s.Combine == fold.Automaton
	if inOrder && (q.last == fold.Counts || q.last == fold.Flatten) {
		q = s.named(q)
	}
	q, terms := s.within(q, s.Term)
	term := terms[0]
	for s.Combine == fold.Sum || s.Combine == fold.Xor {
		var test *expr.Expr
		switch {
		case term.Op == expr.Const:
		case s.Combine == fold.Sum && isBit(term):
			test, term = term, expr.Int(1)
		case term.Op == expr.Mul && isBit(term.Args[0]):
			test, term = term.Args[0], term.Args[1]
		case term.Op == expr.Mul && isBit(term.Args[1]):
			test, term = term.Args[1], term.Args[0]
		case term.Op == expr.If && term.Args[2].Is(0):
			test, term = term.Args[0], term.Args[1]
		case term.Op == expr.If && term.Args[1].Is(0):
			test, term = tidy.Opposite(asTest(term.Args[0])), term.Args[2]
		}
		if test == nil {
			break
		}
		q = q.filtered(asTest(test))
	}
	return q, term
}

// phrase spells the summary out, as in "the xor of the items of a".
func (s *summary) phrase() string {
	if s.isNumber() {
		return s.names[s.Coord]
	}
	q, term := s.terms()
	s.noteEmpty(q.nonempty)
	if text, ok := s.bigOperator(q, term); ok {
		return text
	}
	switch {
	case s.Combine == fold.Columns:
		return "0 if " + s.columns(q, term, true) + ", and otherwise 1"
	case s.Combine == fold.Automaton:
		return "the output of " + s.machine() + " on " + s.values(q, term)
	case s.Combine == fold.Sum && term.Is(1):
		if len(s.Steps) == 0 && q.test == nil && s.shapes[s.Coord] == fold.Text {
			return "the length of " + q.name
		}
		if word, text := q.word(); word != "" {
			return "the number of times that " + s.w.notation.Letters(word) + " occurs in " + text + overlaps(word)
		}
		return "the number of " + plural(s.members(q))
	case s.Combine == fold.Sum && q.isItem(term.Args...) && adds(term.Func):
		counted := s.w.meaning(term.Func, []string{"the " + plural(s.members(q))})
		return "the total " + strings.TrimPrefix(counted, "the ")
	case s.Combine == fold.Max && q.last == fold.Counts && q.test == nil && term.Equal(fold.Field(len(q.fields)-1)):
		return "the greatest number of times that one " + singular(strings.TrimPrefix(q.bare, "distinct ")) + " occurs"
	case s.picksOne() && q.isItem(term):
		return "the " + combineWords[s.Combine] + " " + singular(s.members(q))
	}
	word := "the " + combineWords[s.Combine]
	if noun, ok := s.termInWords(q, term); ok {
		return word + ", over the " + plural(s.members(q, term)) + ", of " + noun
	}
	return word + " of " + s.values(q, term)
}

// adds reports whether a function counts things of which several numbers have a plain total.
func adds(f expr.Func) bool {
	if d, ok := f.(*expr.Digital); ok {
		return d.Measure == expr.DigitSum && d.System.Radix() == 2
	}
	return f != nil && shortName(f) == "Omega"
}

// isItem reports whether there is one formula, and it is the item, a number.
func (q sequence) isItem(formulas ...*expr.Expr) bool {
	return len(formulas) == 1 && formulas[0].Equal(fold.Field(0)) && q.hasSubject() && !q.fields[0].letter
}

// hasSubject reports whether the noun of the sequence is its first field.
func (q sequence) hasSubject() bool {
	return q.name != "" && len(q.fields) == 1 || q.last == fold.Flatten || q.last == fold.Counts && len(q.fields) == 2
}

// termInWords spells out a term that reads better so than as a formula.
func (s *summary) termInWords(q sequence, term *expr.Expr) (string, bool) {
	w := s.writer(q)
	if term.Op == expr.If {
		return "(" + w.noun(term) + ")", true
	}
	return w.phrase(term)
}

// values names all the terms, as in "x % 3 over the items x of a".
func (s *summary) values(q sequence, term *expr.Expr) string {
	switch {
	case q.isItem(term):
		return "the " + plural(s.members(q))
	case term.Equal(fold.Index()) && q.name != "" && !strings.Contains(s.members(q), " for which "):
		return "the places" + fromZero + " of the " + plural(s.members(q))
	case q.last == fold.Runs && term.Equal(fold.Field(len(q.fields)-1)):
		return "the lengths of the " + plural(s.members(q))
	}
	return s.writer(q).Formula(term) + " over the " + plural(s.members(q, term))
}

// members names the items that count, so that the given formulas can speak of them.
func (s *summary) members(q sequence, formulas ...*expr.Expr) string {
	if q.test != nil && len(formulas) == 0 {
		if text, ok := s.qualified(q); ok {
			return text
		}
	}
	if q.last == fold.Runs && len(formulas) > 0 && q.onlyLengthIn(formulas) {
		if runs := s.members(q); !strings.Contains(runs, " for which ") {
			return "length<s> " + q.fields[len(q.fields)-1].name + " of the " + plural(runs)
		}
	}
	if q.test == nil {
		return s.binding(q, formulas...)
	}
	return s.binding(q, append(formulas, q.test)...) + " for which " + s.writer(q).Condition(q.test)
}

// onlyLengthIn reports whether some formulas about a run use nothing of it but its length.
func (q sequence) onlyLengthIn(formulas []*expr.Expr) bool {
	isOther := func(e *expr.Expr) bool { return e.Op == expr.Var && e.Index < fold.Field(len(q.fields)-1).Index }
	return !slices.ContainsFunc(formulas, func(e *expr.Expr) bool { return e.Any(isOther) })
}

// binding names all the items, and the variables that some formulas use.
func (s *summary) binding(q sequence, formulas ...*expr.Expr) string {
	uses := func(v *expr.Expr) bool {
		return slices.ContainsFunc(formulas, func(e *expr.Expr) bool { return e.Uses(v.Index) })
	}
	text := q.bare
	switch {
	case q.last == fold.Flatten && (uses(fold.Field(1)) || uses(fold.Field(2))):
		text = q.bound + fromZero
	case q.last == fold.Flatten && uses(fold.Field(0)):
		text = strings.Replace(q.bare, " ", " "+q.fields[0].name+" ", 1)
	case slices.ContainsFunc(fieldsOf(q), uses):
		text = q.bound
	}
	switch {
	case uses(fold.Index()) && q.last == fold.Zip:
		text += " (counting " + s.place() + " from 0)"
	case uses(fold.Index()):
		text += " at place<s> " + s.place() + fromZero
	}
	return text
}

// qualified names the items that pass the test without a variable, as in "odd items of a".
func (s *summary) qualified(q sequence) (string, bool) {
	var before, places string
	var clauses []string
	for _, test := range ir.Conjuncts(q.test) {
		if parity := parityOf(test, fold.Index()); parity != "" && places == "" {
			places = " at " + parity + " places" + fromZero
			continue
		}
		if parity := parityOf(test, fold.Field(0)); parity != "" && q.isItem(fold.Field(0)) && before == "" {
			before = parity + " "
			continue
		}
		clause, ok := s.predicate(q, test)
		if !ok {
			return "", false
		}
		clauses = append(clauses, clause)
	}
	text := before + q.bare + places
	if len(clauses) > 0 && q.last == fold.Runs && strings.HasPrefix(clauses[0], "<is> made of '") {
		letter := strings.TrimPrefix(clauses[0], "<is> made of ")
		text, clauses = strings.Replace(text, "equal letters", letter, 1), clauses[1:]
	}
	if len(clauses) > 0 {
		text += " that " + strings.Join(clauses, " and ")
	}
	return text, true
}

// predicate words a test as what an item does: "<is> even", or "<occurs> 2 times".
func (s *summary) predicate(q sequence, test *expr.Expr) (string, bool) {
	w := s.writer(q)
	if q.hasSubject() {
		if text, ok := w.complement(test, fold.Field(0)); ok {
			other, _ := relationTo(test, fold.Field(0))
			if test.Op == expr.Eq && other != nil && other.Op != expr.Const {
				text = "equal to " + text
			}
			return "<is> " + text, true
		}
	}
	if q.last == fold.Runs && len(q.fields) == 2 {
		if text, ok := w.complement(test, fold.Field(0)); ok {
			if q.fields[0].letter && test.Op == expr.Eq {
				return "<is> made of " + text, true
			}
			return "<is> made of what is " + text, true
		}
	}
	if q.last != fold.Counts && q.last != fold.Runs {
		return "", false
	}
	text, ok := w.complement(test, fold.Field(len(q.fields)-1))
	switch isParity := text == "odd" || text == "even"; {
	case q.last == fold.Runs && isParity:
		return "<has> " + text + " length", ok
	case q.last == fold.Runs:
		return "<has> a length that is " + text, ok
	case isParity:
		return "<occurs> an " + text + " number of times", ok
	case text == "1":
		return "<occurs> exactly once", ok
	}
	return "<occurs> a number of times that is " + text, ok
}

// word returns the letters whose occurrences in a string the sequence is, or "".
func (q sequence) word() (word, text string) {
	text = q.pattern
	if q.name != "" && len(q.fields) == 1 && q.fields[0].letter {
		text = q.name
	}
	if text == "" || q.test == nil {
		return "", ""
	}
	tests := ir.Conjuncts(q.test)
	for _, field := range fieldsOf(q) {
		for _, test := range tests {
			if other, relation := relationTo(test, field); relation == "" && other != nil && isPrintable(other) {
				word += letterOf(other)
				break
			}
		}
	}
	if len(word) != len(q.fields) || len(word) != len(tests) {
		return "", ""
	}
	return word, text
}

// overlaps returns a remark if a word can overlap itself.
func overlaps(words ...string) string {
	for _, word := range words {
		for shared := 1; shared < len(word); shared++ {
			if strings.HasSuffix(word, word[:shared]) {
				return " (overlaps included)"
			}
		}
	}
	return ""
}

// columns says that the binary columns of the terms are balanced, or that they are not.
func (s *summary) columns(q sequence, term *expr.Expr, balanced bool) string {
	if balanced {
		return fmt.Sprintf("every binary column of %s has a multiple of %d ones", s.values(q, term), s.Modulus)
	}
	return fmt.Sprintf("some binary column of %s does not have a multiple of %d ones", s.values(q, term), s.Modulus)
}
