package prose

import (
	"slices"

	"github.com/grundy/grundy/internal/expr"
	"github.com/grundy/grundy/internal/law"
)

// recursiveLoss returns the body of a law of the outcome that is a recursion on
// the position, or nil. Its inner calls are then compared with 0 or 1, and can be
// worded as outcomes, so the function needs no name.
func (w *Writer) recursiveLoss(l law.Law) *expr.Expr {
	e := l.Formula
	if l.Draws != nil || l.Shapes != nil || e.Op != expr.Eq || !e.Args[1].Is(1) {
		return nil
	}
	r, ok := e.Args[0].Func.(*expr.Recursion)
	if !ok || !slices.EqualFunc(e.Args[0].Args, expr.Vars(len(w.names)), (*expr.Expr).Equal) {
		return nil
	}
	body := lastCallAsTest(r.Body)
	if !body.IsTest() || hasBareCall(body) {
		return nil
	}
	return body
}

// lastCallAsTest compares with 1 an inner call that is the last case of a body.
func lastCallAsTest(e *expr.Expr) *expr.Expr {
	switch e.Op {
	case expr.Self:
		return expr.New(expr.Eq, e, expr.Int(1))
	case expr.If:
		return e.With(e.Args[0], e.Args[1], lastCallAsTest(e.Args[2]))
	}
	return e
}

func isInnerTest(e *expr.Expr) bool {
	return (e.Op == expr.Eq || e.Op == expr.Ne) && e.Args[0].Op == expr.Self && (e.Args[1].Is(0) || e.Args[1].Is(1))
}

// hasBareCall reports whether a test uses an inner call other than as one of its conditions.
func hasBareCall(e *expr.Expr) bool {
	switch {
	case isInnerTest(e):
		return slices.ContainsFunc(e.Args[0].Args, hasBareCall)
	case e.Op == expr.If || e.Op == expr.And || e.Op == expr.Or:
		return slices.ContainsFunc(e.Args, hasBareCall)
	}
	return e.Any(func(node *expr.Expr) bool { return node.Op == expr.Self })
}

// innerOutcome words a test of an inner call of a recursion without a name.
func (w *Writer) innerOutcome(e *expr.Expr) (string, bool) {
	if w.self != "" || !isInnerTest(e) {
		return "", false
	}
	var coords []string
	for _, arg := range e.Args[0].Args {
		coords = append(coords, w.Formula(arg))
	}
	if e.Args[1].Is(1) == (e.Op == expr.Eq) {
		return w.Tuple(coords) + " is " + w.aLoss(), true
	}
	return w.Tuple(coords) + " is " + w.aWin(), true
}
