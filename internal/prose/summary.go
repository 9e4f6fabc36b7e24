package prose

import (
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/expr"
	"github.com/grundy/grundy/internal/fold"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/ir"
	"github.com/grundy/grundy/internal/law"
)

// A variable of a law of lists is a summary, or something about one item, such as its place.
type variable struct {
	name     string
	letter   bool     // its number is the code of a letter
	summary  *summary // if not nil, this gives the name
	brief    bool     // the summary goes by its name, and is not spelled out
	repeated bool     // the statement has it more than once
}

// A frame is the coordinates that some folds read: those of a law, or one row of a grid.
type frame struct {
	w        *Writer
	names    []string
	shapes   []fold.Shape
	nonempty []bool
	suffix   string // follows every name that is defined here, as in "S(row)"
	mayOpen  bool   // a sentence of its own may come before the statement
}

// A summary is a fold on its way into words.
type summary struct {
	fold.Fold
	frame
	earlier []variable
	name    string // once it has been defined
}

// FoldName returns fold i of a law of lists as a noun phrase, such as "the xor of the items of a".
func FoldName(l law.Law, i int) string {
	w := New(l.Names)
	w.vars = w.summaries(l, false)
	return w.aside(w.vars[i].summary.phrase())
}

// aside returns a phrase followed, in brackets, by what it needs to have explained.
func (w *Writer) aside(phrase string) string {
	notes := slices.Clone(w.definitions)
	for _, sentence := range w.conventions {
		notes = append(notes, strings.ToLower(sentence[:1])+strings.TrimSuffix(sentence[1:], "."))
	}
	if len(notes) > 0 {
		phrase += " (" + strings.Join(notes, "; ") + ")"
	}
	return strings.Join(append([]string{phrase}, w.tables...), "\n")
}

// useFolds makes the folds of a law the writer's variables. It returns the
// positions to which the law is confined, beyond the domain of the rules, or "".
func (w *Writer) useFolds(l law.Law) (scope string) {
	w.vars = w.summaries(l, true)
	draws := l.Draws
	if leadOf(l) != nil {
		draws = nil // the lead is written once
	}
	for i := range w.vars {
		v := &w.vars[i]
		v.repeated = occurrences(l.Formula, i)+occurrences(draws, i) > 1
		v.brief = v.repeated || l.Of == game.OfOutcome && leadOf(l) == nil && endsInClause(l, i)
	}
	if l.Domain == nil || l.Domain.Is(1) {
		return ""
	}
	return w.Relation(l.Domain)
}

// endsInClause reports whether the words of a fold would run into those that follow it, as in "x is odd is 0".
func endsInClause(l law.Law, i int) bool {
	phrase := New(l.Names).summaries(l, false)[i].summary.phrase()
	return strings.Contains(phrase, " for which ") || strings.Contains(phrase, ", over the ")
}

func occurrences(e *expr.Expr, v int) int {
	switch {
	case e == nil:
		return 0
	case e.Op == expr.Var && e.Index == v:
		return 1
	}
	count := 0
	for _, arg := range e.Args {
		count += occurrences(arg, v)
	}
	return count
}

func (w *Writer) summaries(l law.Law, mayOpen bool) []variable {
	f := frame{w: w, names: w.written(l.Names), shapes: l.Shapes, mayOpen: mayOpen}
	f.nonempty = make([]bool, len(l.Shapes))
	for len(f.names) < len(f.shapes) {
		f.names = append(slices.Clip(f.names), w.claim("a", "b", "c"))
	}
	for i, floor := range l.Floor {
		f.nonempty[i] = floor > 0
	}
	if l.Domain != nil {
		for _, test := range ir.Conjuncts(l.Domain) {
			if v, ok := positive(test); ok && len(l.Folds[v].Steps) == 0 && isLength(l.Folds[v]) {
				f.nonempty[l.Folds[v].Coord] = true
			}
		}
	}
	return f.variables(l.Folds)
}

// positive returns the variable that a test such as v >= 2 keeps above 0.
func positive(test *expr.Expr) (int, bool) {
	if test.Op != expr.Le && test.Op != expr.Lt || test.Args[0].Op != expr.Const || test.Args[1].Op != expr.Var {
		return 0, false
	}
	sign := test.Args[0].Value.Sign()
	return test.Args[1].Index, sign > 0 || sign == 0 && test.Op == expr.Lt
}

func isLength(f fold.Fold) bool { return f.Combine == fold.Sum && f.Term.Is(1) }

func (f frame) variables(folds []fold.Fold) []variable {
	vars := make([]variable, len(folds))
	for i, one := range folds {
		s := &summary{Fold: one, frame: f, earlier: slices.Clone(vars[:i])}
		for j := range s.earlier {
			s.earlier[j].brief, s.earlier[j].repeated = true, true
		}
		vars[i] = variable{summary: s, letter: s.ofItems() && f.shapes[s.Coord] == fold.Text && s.picksOne()}
	}
	return vars
}

// ofItems reports whether the terms are the items of a coordinate, as they stand.
func (s *summary) ofItems() bool { return len(s.Steps) == 0 && s.Term.Equal(fold.Field(0)) }

// picksOne reports whether the result is one of the terms.
func (s *summary) picksOne() bool {
	return slices.Contains([]fold.Combine{fold.Min, fold.Max, fold.First, fold.Last}, s.Combine)
}

func (s *summary) isNumber() bool {
	return s.ofItems() && s.shapes[s.Coord] == fold.Integer && s.picksOne()
}

// spelledOut returns the summary that e is, if that is to be put in words.
func (w *Writer) spelledOut(e *expr.Expr) *summary {
	s := w.summaryOf(e)
	if s == nil || s.isNumber() || w.vars[e.Index].brief || w.vars[e.Index].letter {
		return nil
	}
	return s
}

// summaryOf returns the summary that e is, or nil.
func (w *Writer) summaryOf(e *expr.Expr) *summary {
	if e.Op != expr.Var || e.Index >= len(w.vars) {
		return nil
	}
	return w.vars[e.Index].summary
}

// listAtom writes the variables of a law of lists, and its tests of letters, inside a formula.
func (w *Writer) listAtom(e *expr.Expr) (string, bool) {
	if letter, predicate, ok := w.letterTest(e); ok {
		return "(1 if " + letter + " is " + predicate + " else 0)", true
	}
	if e.Op != expr.Var || e.Index >= len(w.vars) {
		return "", false
	}
	if w.vars[e.Index].letter {
		return w.symbols("ord(%s)", w.vars[e.Index].symbol()), true
	}
	return w.vars[e.Index].symbol(), true
}

func (v variable) symbol() string {
	if v.summary != nil {
		return v.summary.symbol()
	}
	return v.name
}

// familiar has the summaries of a whole list that need no definition.
var familiar = map[fold.Combine]string{
	fold.Sum: "sum(%s)", fold.Xor: "xor(%s)", fold.Min: "min(%s)", fold.Max: "max(%s)", fold.Gcd: "gcd(%s)",
	fold.Mex: "mex(%s)", fold.First: "%s[0]", fold.Last: "%s[-1]",
}

// initials has the names that the other summaries may get, in order of preference.
var initials = map[fold.Combine][]string{
	fold.Sum: {"S", "T"}, fold.Xor: {"X", "Y"}, fold.Min: {"L"}, fold.Max: {"M"}, fold.Gcd: {"G"},
}

// symbol returns a short name for the summary, and defines it at the first use.
func (s *summary) symbol() string {
	list, shape := s.names[s.Coord], s.shapes[s.Coord]
	hasSign := s.w.paper != nil && (s.Combine == fold.Sum || s.Combine == fold.Xor) // see bigOperator
	isFamiliar := s.ofItems() && familiar[s.Combine] != "" && !hasSign
	switch {
	case s.isNumber():
		return list
	case len(s.Steps) == 0 && isLength(s.Fold) && shape != fold.Integer:
		return s.w.symbols("len(%s)", list)
	case isFamiliar && (shape == fold.Integers || shape == fold.Text && s.picksOne()):
		s.noteEmpty(s.nonempty[s.Coord])
		return s.w.symbols(familiar[s.Combine], list)
	case s.name != "":
		return s.name
	}
	preferred := initials[s.Combine]
	if s.Combine == fold.Sum && isBit(s.Term) {
		preferred = []string{"C", "D", "E"}
	}
	s.name = s.w.claim(append(slices.Clip(preferred), "P", "Q", "R", "V", "W")...) + s.suffix
	place := len(s.w.definitions)
	definition := s.name + " is " + s.phrase()
	s.w.definitions = slices.Insert(s.w.definitions, place, definition)
	return s.name
}

// noteEmpty says what the summary is of no items, where a reader could not know.
func (s *summary) noteEmpty(nonempty bool) {
	if !nonempty && s.picksOne() {
		s.w.convene("The " + combineWords[s.Combine] + " of no items counts as 0.")
	}
}
