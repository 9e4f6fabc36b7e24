package prose

import (
	"fmt"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/expr"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/law"
	"github.com/grundy/grundy/internal/tidy"
)

// outcome words a law of the outcome. In a game that may be drawn, it accounts for all three results.
func (w *Writer) outcome(player string, l law.Law, info game.Info) string {
	if loses := w.recursiveLoss(l); loses != nil {
		return w.winOrLoss(player, loses, info.MayDraw())
	}
	l.Formula, l.Draws = w.plain(l.Formula), w.plain(l.Draws)
	neverDrawn := l.Draws == nil || Always(l.Draws, 0)
	otherwiseDrawn := !neverDrawn && Always(l.Draws, 1)
	switch neverLost := Always(l.Formula, 0); {
	case Always(l.Formula, 1):
		return w.result(player, "always ", "loses")
	case neverLost && neverDrawn:
		return w.result(player, "always ", "wins")
	case neverLost && otherwiseDrawn:
		return "the game is always drawn"
	case neverLost:
		return "the game is drawn exactly when " + w.Condition(l.Draws) + "; otherwise " + player + " wins"
	}
	if neverDrawn {
		return w.winOrLoss(player, l.Formula, info.MayDraw())
	}
	if lead := leadOf(l); l.Shapes != nil && lead != nil {
		return w.bySign(player, lead)
	}
	loses := player + " loses exactly when " + w.Condition(l.Formula)
	if otherwiseDrawn {
		return loses + "; otherwise the game is drawn"
	}
	return loses + "; failing that, the game is drawn when " + w.Condition(l.Draws) + "; otherwise " + player + " wins"
}

// winOrLoss words a law that has no draws. One of lists goes by its wins if that is plainer.
func (w *Writer) winOrLoss(player string, loses *expr.Expr, mayDraw bool) string {
	test, result, other := loses, "loses", "wins"
	if wins := tidy.Opposite(loses); w.vars != nil && negations(wins) < negations(loses) {
		test, result, other = wins, "wins", "loses"
	}
	var text string
	lead := w.result(player, "", result) + " exactly when "
	for ; test.Op == expr.If && test.Args[1].Op != expr.Const; test = test.Args[2] {
		text += "if " + w.Condition(test.Args[0]) + ", " + lead + w.Condition(test.Args[1]) + "; otherwise, "
		lead = "exactly when "
	}
	switch {
	case test.Is(0):
		text += "never"
	case test.Op == expr.Const:
		text += "always"
	default:
		text += lead + w.withExceptions(test, player)
	}
	if mayDraw && !strings.HasPrefix(text, "if ") {
		text += "; otherwise " + player + " " + other
	} else if mayDraw {
		w.convene("The game is never drawn.")
	}
	return text
}

// leadOf returns the formula whose sign a law of the outcome states, or nil.
func leadOf(l law.Law) *expr.Expr {
	if l.Of != game.OfOutcome || l.Draws == nil || l.Formula.Op != expr.Lt || !l.Formula.Args[1].Is(0) {
		return nil
	}
	lead := l.Formula.Args[0]
	if !l.Draws.Equal(expr.New(expr.Eq, lead, expr.Int(0))) {
		return nil
	}
	return lead
}

// bySign words an outcome that is the sign of a lead.
func (w *Writer) bySign(player string, lead *expr.Expr) string {
	name := w.claim("L")
	definition := name + " is " + w.noun(lead)
	w.definitions = slices.Insert(w.definitions, 0, definition)
	return fmt.Sprintf("%s wins if %s, draws if %s and loses if %s",
		player, w.symbols("%s > 0", name), w.symbols("%s == 0", name), w.symbols("%s < 0", name))
}

// negations counts the parts of a test that read as a denial.
func negations(e *expr.Expr) int {
	switch e.Op {
	case expr.And, expr.Or:
		return negations(e.Args[0]) + negations(e.Args[1])
	case expr.If:
		return negations(e.Args[1]) + negations(e.Args[2])
	case expr.Not:
		return 1
	case expr.Ne:
		if !isBit(e.Args[0]) {
			return 1
		}
	case expr.Le:
		if e.Args[0].Op != expr.Const && e.Args[1].Op != expr.Const {
			return 1
		}
	}
	return 0
}

// withExceptions words a test for a loss. If it is a rule that fails both ways at
// some positions of several coordinates, those come last.
func (w *Writer) withExceptions(loses *expr.Expr, player string) string {
	if loses.Op != expr.Or {
		return w.Condition(loses)
	}
	losses, rest := w.splitPoints(expr.Flatten(loses))
	if len(losses) == 0 || len(rest) != 1 {
		return w.Condition(loses)
	}
	wins, fails := w.splitPoints(operands(expr.Or, tidy.Opposite(rest[0])))
	wins = slices.DeleteFunc(wins, func(point string) bool { return slices.Contains(losses, point) })
	if len(wins) == 0 || len(fails) == 0 {
		return w.Condition(loses)
	}
	losses[0] = w.symbols("%s = %s", w.Tuple(w.names), losses[0])
	rule := w.Condition(tidy.Opposite(expr.Some(fails...)))
	return fmt.Sprintf("%s, except that %s loses at %s, and wins at %s", rule,
		player, join(losses, " and ", ", "), join(wins, " and ", ", "))
}
