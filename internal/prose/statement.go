package prose

import (
	"fmt"
	"strings"

	"github.com/grundy/grundy/internal/expr"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/law"
	"github.com/grundy/grundy/internal/tidy"
)

// A Shortener may offer a formula in variable 0 for a long list of values.
type Shortener func(values []int64, test bool) *expr.Expr

// Statement returns a law of the typed positions of a game as a sentence. The shortener may be nil.
// A list of more than a few dozen numbers is cut short, unless it has a pattern.
func Statement(l law.Law, info game.Info, shorten Shortener) string {
	w := New(l.Names)
	w.Shorten = shorten
	return w.statement(l, info)
}

// maxWhole is the longest period that WholeStatement lists: some 50 MB of text.
const maxWhole = 1 << 24

// WholeStatement is Statement with no list cut short.
func WholeStatement(l law.Law, info game.Info, shorten Shortener) string {
	w := New(l.Names)
	w.Shorten, w.whole = shorten, true
	if l.Long != nil && l.Long.Preperiod+l.Long.Period <= maxWhole {
		l, w.Shorten = l.Spelled(1), nil
	}
	return w.statement(l, info)
}

func (w *Writer) statement(l law.Law, info game.Info) string {
	w.useClasses(info)
	switch {
	case l.Sentence != "":
		return l.Sentence
	case l.Long != nil:
		from := w.symbols("%s = %d", w.names[0], l.Long.Preperiod)
		return fmt.Sprintf("The %s has period %d from %s.", l.Of, l.Long.Period, from)
	}
	scope := w.scopeOf(l)
	if l.Shapes != nil {
		scope = w.useFolds(l)
	} else {
		w.confine(tidy.Naturals(len(l.Names)), l.Domain)
	}
	var text string
	switch {
	case l.Of == game.OfValue && info.Scored:
		text = w.Is("the first player's lead", w.plain(l.Formula))
	case l.Of == game.OfValue:
		text = w.Is(w.value(), w.plain(l.Formula))
	case l.Of == game.OfTake:
		text = w.take(l.Formula, len(l.Names))
	default:
		text = w.outcome("the first player", l, info)
	}
	if scope != "" {
		text = "for " + scope + ", " + text
	}
	return w.Sentence(capitalised(text))
}

// take words a law of the take. Its formula is -1 at a loss, of which nothing need be said.
// Where a position has several coordinates, it says which of them a take counts.
func (w *Writer) take(e *expr.Expr, coords int) string {
	const wins = "where the first player wins, "
	subject := "the least winning take"
	if coords > 1 {
		subject += " from the first coordinate"
	}
	if e.Op == expr.If && e.Args[1].Is(-1) {
		w.box = w.box.Assume(tidy.Opposite(e.Args[0]))
		return wins + w.Is(subject, w.plain(e.Args[2]))
	}
	if p, ok := e.Func.(*expr.Periodic); ok {
		if cases := byCases(p, e.Args[0], true); cases != nil {
			return wins + w.Is(subject, cases)
		}
		if filled := withoutLosses(p); filled != nil {
			return wins + w.periodicClaim(subject, filled, e.Args[0])
		}
	}
	return w.Is(subject+" (-1 at a loss)", w.plain(e))
}

// scopeOf names the pins and floors of a law, which the game's domain does not imply.
func (w *Writer) scopeOf(l law.Law) string {
	var conditions []string
	for i, name := range w.names {
		if pin := l.Pins.At(i); pin != nil {
			conditions = append(conditions, w.symbols("%s = %v", name, pin.Value))
		} else if i < len(l.Floor) && l.Floor[i] > 0 {
			conditions = append(conditions, w.symbols("%s >= %d", name, l.Floor[i]))
		}
	}
	return join(conditions, " and ", ", ")
}

// PlayStatement returns a law of the positions of play, which have the given coordinates, as a sentence.
func PlayStatement(play law.Law, info game.Info, coords []string, shorten Shortener) string {
	w := New(coords)
	w.Shorten = shorten
	return w.playStatement(play, info)
}

func (w *Writer) playStatement(play law.Law, info game.Info) string {
	w.useClasses(info)
	w.confine(tidy.Naturals(len(w.names)), play.Domain)
	player := len(w.names) - 1
	isPlayer := func(e *expr.Expr) bool { return e.Op == expr.Var && e.Index == player }
	if !info.Sides || !play.Formula.Any(isPlayer) && (play.Draws == nil || !play.Draws.Any(isPlayer)) {
		return w.Sentence(capitalised(w.ofPlay(play, info)))
	}
	var cases []string
	for _, side := range []int{0, 1} {
		values := append(expr.Vars(player), expr.Int(side))
		own := law.Law{Of: play.Of, Formula: play.Formula.Subst(values...)}
		if play.Draws != nil {
			own.Draws = play.Draws.Subst(values...)
		}
		cases = append(cases, "With "+w.symbols("%s = %d", w.names[player], side)+", "+w.ofPlay(own, info))
	}
	return w.Sentence(strings.Join(cases, ". "))
}

// ofPlay words a law for the player to move.
func (w *Writer) ofPlay(play law.Law, info game.Info) string {
	switch {
	case play.Of == game.OfOutcome:
		return w.outcome("the player to move", play, info)
	case info.Scored:
		return w.Is("the lead of the player to move", w.plain(play.Formula))
	}
	return w.Is(w.value(), w.plain(play.Formula))
}
