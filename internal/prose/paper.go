package prose

import (
	"slices"

	"github.com/grundy/grundy/internal/expr"
	"github.com/grundy/grundy/internal/fold"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/law"
	"github.com/grundy/grundy/internal/lesson"
)

// A Paper is a Notation that can also set things apart from the running text.
// Statements for one speak of the Grundy function and of P-positions. All
// strings are words, written symbols, or a mixture.
type Paper interface {
	Notation
	// Grundy writes the name of the Grundy function, and Class the letter of "P-position" or "N-position".
	Grundy() string
	Class(letter string) string
	// Over writes the sum or the xor of a term, at the places that meet some conditions.
	Over(combine fold.Combine, conditions []string, term string) string

	// Equation says what the subject is. Cases does so by rows of a value and its condition.
	Equation(subject, value string) string
	Cases(subject string, rows [][2]string) string
	// Sequence shows the subject's values at index = 0, 1, 2 and so on.
	Sequence(index, subject string, values []int64) string
	// Table shows rows of one length. The first row and the first column are headings.
	Table(rows [][]string) string
	// Steps numbers some sentences.
	Steps(sentences []string) string
}

// NewFor returns a Writer for a paper. The shortener may be nil.
func NewFor(paper Paper, names []string, shorten Shortener) *Writer {
	w := &Writer{glossary: &glossary{notation: paper, paper: paper}, Shorten: shorten, whole: true}
	w.names = w.written(names)
	return w
}

// maxTypeset is the most entries, preperiod and period together, that a paper is given: a few pages.
const maxTypeset = 2000

// PaperStatement is Statement for a paper. IsCut tells whether it leaves numbers out.
func PaperStatement(paper Paper, l law.Law, info game.Info, shorten Shortener) string {
	w := NewFor(paper, l.Names, shorten)
	if period, ok := l.Period(); ok {
		w.whole = period.Preperiod+period.Length <= maxTypeset
	}
	l.Sentence = "" // it is plain text
	return w.statement(l, info)
}

// PaperPlayStatement is PlayStatement for a paper.
func PaperPlayStatement(paper Paper, play law.Law, info game.Info, coords []string, shorten Shortener) string {
	return NewFor(paper, coords, shorten).playStatement(play, info)
}

// PaperStrategy is Strategy for a paper. It stands by itself, and so names any fixed parameters.
func PaperStrategy(paper Paper, l *lesson.Lesson, shorten Shortener) string {
	rule := strategy(l, func(names []string) *Writer { return NewFor(paper, names, shorten) })
	pinned := law.Law{Pins: l.Law.Pins}
	if scope := NewFor(paper, l.Law.Names, shorten).scopeOf(pinned); scope != "" && rule != "" {
		return "Let " + scope + ". " + rule
	}
	return rule
}

// Fresh writes a name like one of those given that the statement does not have, and makes it the next variable.
func (w *Writer) Fresh(names ...string) string {
	name := w.unused(names...)
	w.names = append(w.names, name)
	return name
}

// useClasses makes a paper speak of P- and N-positions, in a game that has only those.
func (w *Writer) useClasses(info game.Info) { w.classes = w.paper != nil && !info.General() }

// value names the Grundy value of the position.
func (w *Writer) value() string {
	if w.paper == nil {
		return "the value"
	}
	return w.applied(w.paper.Grundy(), w.names...)
}

// aLoss names a position that the player to move loses, and aWin one that they win.
func (w *Writer) aLoss() string {
	if w.classes {
		return "a " + w.paper.Class("P") + "-position"
	}
	return "a loss"
}

func (w *Writer) aWin() string {
	if w.classes {
		return "an " + w.paper.Class("N") + "-position"
	}
	return "a win"
}

// result says that a player "wins" or "loses" at the position. The adverb is "" or "always ".
func (w *Writer) result(player, adverb, verb string) string {
	switch {
	case !w.classes:
		return player + " " + adverb + verb
	case verb == "wins":
		return "the position " + w.Tuple(w.names) + " is " + adverb + w.aWin()
	}
	return "the position " + w.Tuple(w.names) + " is " + adverb + w.aLoss()
}

// displayed is Is for a paper.
func (w *Writer) displayed(subject string, e *expr.Expr) string {
	if !hasCases(e) {
		return w.paper.Equation(subject, w.noun(e))
	}
	cases, rest := branches(e)
	cases = merged(cases)
	var rows [][2]string
	for i, c := range cases {
		when := "if "
		if slices.ContainsFunc(cases[:i], func(earlier branch) bool { return !w.excludes(earlier.test, c.test) }) {
			when = "else if "
		}
		rows = append(rows, [2]string{w.noun(c.value), when + w.Condition(c.test)})
	}
	return w.paper.Cases(subject, append(rows, [2]string{w.noun(rest), "otherwise"}))
}

// lookupName names a list in which a formula looks a number up, and defines it at the first use.
func (w *Writer) lookupName(table []int64) string {
	if i := slices.IndexFunc(w.lookups, func(f namedFunc) bool { return slices.Equal(f.call.Table, table) }); i >= 0 {
		return w.lookups[i].name
	}
	name := w.claim("A", "B", "F", "J", "K", "Z")
	w.lookups = append(w.lookups, namedFunc{&expr.Expr{Table: table}, name})
	w.define(w.symbols("%s(0)", name) + " to " + w.symbols("%s(%d)", name, len(table)-1) + " are " + expr.Numbers(table))
	return name
}

// bigOperator writes a sum or an xor over a list of numbers with its sign, if the statement is for a paper.
func (s *summary) bigOperator(q sequence, term *expr.Expr) (string, bool) {
	isOfNumbers := q.name != "" && len(q.fields) == 1 && !q.fields[0].letter && s.shapes[s.Coord] != fold.Integer
	if s.w.paper == nil || !isOfNumbers || s.Combine != fold.Sum && s.Combine != fold.Xor || term.Is(1) {
		return "", false
	}
	q.fields = []variable{{name: s.w.symbols("%s[%s]", q.name, s.place())}}
	w := s.writer(q)
	conditions := []string{w.symbols("0 <= %s < len(%s)", s.place(), q.name)}
	if q.test != nil {
		conditions = append(conditions, w.Relation(q.test))
	}
	return w.paper.Over(s.Combine, conditions, w.piece(term)), true
}

// Scope returns a writer for the same statement, whose fresh variables are its own.
func (w *Writer) Scope() *Writer { return w.inner(slices.Clone(w.names)...) }
