package prose

import (
	"fmt"
	"strings"

	"github.com/grundy/grundy/internal/expr"
)

// A Notation spells all of a statement that is not words. What it returns is
// "written": it may stand among words, and may be given back to it as a part of
// something larger. Users' text enters a statement only through a Notation.
type Notation interface {
	// Name writes the name of a variable, and Function that of a function.
	Name(name string) string
	Function(name string) string
	// Letters writes a piece of a board.
	Letters(word string) string
	// Symbols is fmt.Sprintf for a scrap of mathematics. The format is spelled as in
	// rule files, with no // or **. The arguments are numbers, or already written.
	Symbols(format string, args ...any) string

	// Formula writes e as a number, and Operand adds brackets unless that is one piece.
	// Relation writes the claim that e is true. The printer has the names, and the hooks for calls.
	Formula(p expr.Printer, e *expr.Expr) string
	Operand(p expr.Printer, e *expr.Expr) string
	Relation(p expr.Printer, e *expr.Expr) string
}

// plainText is the notation of rule files.
type plainText struct{}

func (plainText) Name(name string) string                      { return name }
func (plainText) Function(name string) string                  { return name }
func (plainText) Symbols(format string, args ...any) string    { return fmt.Sprintf(format, args...) }
func (plainText) Formula(p expr.Printer, e *expr.Expr) string  { return p.Text(e) }
func (plainText) Operand(p expr.Printer, e *expr.Expr) string  { return p.Operand(e) }
func (plainText) Relation(p expr.Printer, e *expr.Expr) string { return p.Text(e) }

// Letters adds quotes, except to several capitals, which cannot be mistaken.
func (plainText) Letters(word string) string {
	if len(word) > 1 && !strings.ContainsFunc(word, func(r rune) bool { return r < 'A' || r > 'Z' }) {
		return word
	}
	return "'" + word + "'"
}

// Formula returns e in symbols.
func (w *Writer) Formula(e *expr.Expr) string { return w.notation.Formula(w.printer(), e) }

// Relation returns the test e in symbols, as a claim.
func (w *Writer) Relation(e *expr.Expr) string { return w.notation.Relation(w.printer(), e) }

// piece returns e in symbols, in brackets unless it is a name, a number or a call.
func (w *Writer) piece(e *expr.Expr) string { return w.notation.Operand(w.printer(), e) }

func (w *Writer) symbols(format string, args ...any) string {
	return w.notation.Symbols(format, args...)
}

// written returns some names of variables in the writer's notation.
func (w *Writer) written(names []string) []string {
	texts := make([]string, len(names))
	for i, name := range names {
		texts[i] = w.notation.Name(name)
	}
	return texts
}

// applied writes a function at some arguments.
func (w *Writer) applied(function string, args ...string) string {
	return w.symbols("%s(%s)", function, strings.Join(args, ", "))
}

// Tuple puts written items in brackets, unless there is only one.
func (w *Writer) Tuple(items []string) string {
	if len(items) == 1 {
		return items[0]
	}
	return w.symbols("(%s)", strings.Join(items, ", "))
}

// quotient writes the floor of a written operand over a number.
func (w *Writer) quotient(operand string, divisor int64) string {
	return w.inner(operand).Formula(&expr.Expr{Op: expr.Div, Args: []*expr.Expr{expr.V(0), expr.Int(divisor)}})
}

// power writes a power of written operands.
func (w *Writer) power(base, exponent string) string {
	return w.inner(base, exponent).Formula(&expr.Expr{Op: expr.Pow, Args: expr.Vars(2)})
}
