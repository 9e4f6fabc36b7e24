package prose

import (
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/expr"
)

func (w *Writer) isLetter(e *expr.Expr) bool {
	return e.Op == expr.Var && e.Index < len(w.vars) && w.vars[e.Index].letter
}

// letterSubject returns the first letter that a test speaks of directly, or nil.
func (w *Writer) letterSubject(test *expr.Expr) *expr.Expr {
	if test.Op == expr.Not {
		test = test.Args[0]
	}
	if i := slices.IndexFunc(test.Args, w.isLetter); i >= 0 {
		return test.Args[i]
	}
	return nil
}

// letterTest words a test that compares a letter with others, as its subject and what follows "is".
func (w *Writer) letterTest(test *expr.Expr) (letter, predicate string, ok bool) {
	subject := w.letterSubject(test)
	if subject == nil {
		return "", "", false
	}
	other, relation := relationTo(test, subject)
	set := test
	if test.Op == expr.Not {
		set = test.Args[0]
	}
	switch {
	case other != nil && w.isLetter(other):
		predicate = relation + w.vars[other.Index].symbol()
	case other != nil && isPrintable(other):
		predicate = relation + w.notation.Letters(letterOf(other))
	case set.Op == expr.In:
		var letters []string
		for _, code := range set.Table {
			if !isPrintable(expr.Int(code)) {
				return "", "", false
			}
			letters = append(letters, w.notation.Letters(letterOf(expr.Int(code))))
		}
		if predicate = join(letters, " or ", ", "); set != test {
			predicate = "none of " + strings.Join(letters, ", ")
		}
	default:
		return "", "", false
	}
	return w.vars[subject.Index].symbol(), predicate, true
}

// isPrintable reports whether e is the code of a letter that can stand between quotes.
func isPrintable(e *expr.Expr) bool {
	code, small := e.Value.Index('~' + 1)
	return e.Op == expr.Const && small && code >= ' ' && code != '\''
}

func letterOf(e *expr.Expr) string {
	code, _ := e.Value.Index('~' + 1)
	return string(rune(code))
}
