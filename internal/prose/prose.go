// Package prose puts a law into words. It reads only the law's expression, so
// the statement that a person sees is the thing that was checked or proved.
//
// Arithmetic is written as in rule files. A function that has no symbol is
// spelled out where it is the point of the sentence, and otherwise gets a short
// name and a definition after "where". Package tidy first puts the expression in
// its plainest form, by rewritings that keep its meaning.
//
// The same words serve a typeset paper: all that is not a word goes through a
// Notation (notation.go), and paper.go has the few things that a paper says differently.
package prose

import (
	"fmt"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/expr"
	"github.com/grundy/grundy/internal/law"
	"github.com/grundy/grundy/internal/tidy"
)

// A Writer builds one statement.
type Writer struct {
	*glossary
	names []string   // written in the notation
	vars  []variable // in a law of lists, what the variables are; names then has the coordinates
	self  string     // the name of the recursion being written

	box    tidy.Box   // holds the positions that are spoken of
	domain *expr.Expr // the test for those positions; may be nil
	whole  bool       // no list is cut short

	Shorten Shortener // may be nil
}

// A glossary holds what a statement has to explain. The writers of its parts share it.
type glossary struct {
	notation Notation
	paper    Paper // the notation again, if it is one
	classes  bool  // see useClasses

	opening     []string // sentences that come first
	definitions []string // the clauses after "where"
	conventions []string // sentences that follow
	tables      []string // lines that follow those
	named       []namedFunc
	grids       []namedFunc
	lookups     []namedFunc
	taken       []string          // the names of summaries and of lists
	lists       map[string]string // the name of each list, by its description
}

type namedFunc struct {
	call *expr.Expr
	name string
}

// New returns a Writer for laws in the given variables.
func New(names []string) *Writer {
	return &Writer{glossary: &glossary{notation: plainText{}}, names: names}
}

// Sentence ends a statement whose parts came from w: it adds the definitions,
// the full stop and any state table.
func (w *Writer) Sentence(text string) string {
	if len(w.definitions) > 0 {
		text += ", where " + join(w.definitions, "; and ", "; ")
	}
	text = strings.Join(slices.Concat(w.opening, []string{text + "."}, w.conventions), " ")
	return strings.Join(append([]string{text}, w.tables...), "\n")
}

func (w *Writer) printer() expr.Printer {
	return expr.Printer{Names: w.names, Call: w.call, Atom: w.atom}
}

// atom writes the parts of a formula whose symbols would mislead or bury the reader.
func (w *Writer) atom(e *expr.Expr) (string, bool) {
	if name, ok := w.gridName(e); ok {
		return name, true
	}
	if name, ok := w.middleName(e); ok {
		return name, true
	}
	if e.Op == expr.Lookup && w.paper != nil {
		return w.applied(w.lookupName(e.Table), w.Formula(e.Args[0])), true
	}
	if e.Op == expr.And || e.Op == expr.Or {
		return "", false
	}
	// The name of an Opaque is only the outermost function of its source: "len" for len(str(n)).
	line := 0
	e.Any(func(node *expr.Expr) bool {
		if opaque, ok := node.Func.(*expr.Opaque); ok {
			line = opaque.Line
		}
		return line > 0
	})
	if line > 0 && e.IsTest() {
		return fmt.Sprintf("the condition on line %d of the rules", line), true
	}
	return w.listAtom(e)
}

// Is returns the claim that subject equals e, such as "the value is n % 3".
func (w *Writer) Is(subject string, e *expr.Expr) string {
	if p, ok := e.Func.(*expr.Periodic); ok {
		return w.periodicClaim(subject, p, e.Args[0])
	}
	if w.paper != nil {
		return w.displayed(subject, e)
	}
	return subject + " is " + w.noun(e)
}

// confine tells the writer of which positions a law of integers speaks.
func (w *Writer) confine(box tidy.Box, domain *expr.Expr) {
	w.box, w.domain = box, domain
	if domain != nil {
		w.box = box.Assume(domain)
	}
}

// plain returns the plainest form of a formula that is about to be written. It
// states any convention on which that still relies.
func (w *Writer) plain(e *expr.Expr) *expr.Expr {
	if e == nil || w.vars != nil || law.IsPeriodic(e) {
		return e
	}
	e = tidy.Formula(e, w.box)
	for _, call := range w.box.Edges(e) {
		edge, _ := tidy.Edge(call.Func)
		where := "0"
		if edge > 0 && w.box.Of(call.Args[0]).Lo < edge {
			where = "0 or 1"
		} else if edge > 0 {
			where = "1"
		}
		w.convene(capitalised(w.meaning(call.Func, []string{where})) + " counts as 0.")
	}
	return e
}

// convene adds a sentence after the statement, once.
func (w *Writer) convene(sentence string) {
	if !slices.Contains(w.conventions, sentence) {
		w.conventions = append(w.conventions, sentence)
	}
}

func capitalised(text string) string { return strings.ToUpper(text[:1]) + text[1:] }

// define adds a clause to the "where" of the sentence, once.
func (w *Writer) define(clause string) {
	if !slices.Contains(w.definitions, clause) {
		w.definitions = append(w.definitions, clause)
	}
}

// fresh writes a name like the given one that no variable or function has.
func (w *Writer) fresh(name string) string { return w.primed(w.notation.Name, name) }

// primed adds primes to a name until it is written like no other.
func (w *Writer) primed(write func(string) string, name string) string {
	for w.has(write(name)) {
		name += "'"
	}
	return write(name)
}

func (w *Writer) has(written string) bool {
	hasName := func(f namedFunc) bool { return f.name == written }
	return slices.Contains(w.names, written) || slices.Contains(w.taken, written) ||
		slices.ContainsFunc(w.named, hasName)
}

// inner returns a writer for a definition with its own variables.
func (w *Writer) inner(names ...string) *Writer {
	copied := *w
	copied.names, copied.vars, copied.box, copied.domain = names, nil, nil, nil
	return &copied
}

func join(items []string, last, separator string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:len(items)-1], separator) + last + items[len(items)-1]
}

// unused returns the first of some names that nothing in the statement has.
func (w *Writer) unused(names ...string) string {
	for _, name := range names {
		if written := w.notation.Name(name); !w.has(written) {
			return written
		}
	}
	return w.fresh(names[0])
}

// claim returns an unused name, and keeps it from further use.
func (w *Writer) claim(names ...string) string {
	name := w.unused(names...)
	w.taken = append(w.taken, name)
	return name
}
