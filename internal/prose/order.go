package prose

import (
	"github.com/grundy/grundy/internal/expr"
)

// middleName names a formula that picks a middle one of three or four coordinates.
func (w *Writer) middleName(e *expr.Expr) (string, bool) {
	if w.vars != nil || e.Op != expr.Sub && e.Op != expr.Min && e.Op != expr.Max {
		return "", false
	}
	var heaps []*expr.Expr
	var names []string
	for i, name := range w.names {
		if e.Uses(i) {
			heaps, names = append(heaps, expr.V(i)), append(names, name)
		}
	}
	middles := map[int][]string{3: {"median"}, 4: {"second_least", "second_greatest"}}
	for i, name := range middles[len(heaps)] {
		if e.Equal(expr.InOrder(heaps)[i+1]) {
			return w.applied(w.notation.Function(name), names...), true
		}
	}
	return "", false
}
