package prose

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/check"
	"github.com/grundy/grundy/internal/expr"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/ir"
	"github.com/grundy/grundy/internal/law"
	"github.com/grundy/grundy/internal/lesson"
)

// Proof returns the argument for a theorem about some rules, in lines of plain text.
// If it is verbose, it also says how large the automaton for each step was.
func Proof(theorem *check.Theorem, rules *ir.Program, shorten Shortener, verbose bool) string {
	var text strings.Builder
	say := func(format string, args ...any) { fmt.Fprintf(&text, format+"\n", args...) }
	w := theorem.Witness()
	switch w.Method {
	case check.Window:
		say("Proof, by a periodicity theorem, which needs only a finite table.")
	case check.Exhaustion:
		say("Proof, by going through every position.")
	case check.Lists:
		say("Proof, by induction on the length of play, for lists of every length.")
		if w.List.SkipsEmpty || !w.List.Play.Equal(w.Law.Formula) {
			say("It follows from a law of play, which also covers the lists that play reaches outside the domain.")
		}
	default:
		say("Proof, by induction on the length of play.")
		if rules.Start != nil || w.Play.Of != w.Law.Of || !w.Play.Formula.Equal(w.Law.Formula) {
			say("It follows from this law of the positions (%s) of play. %s",
				strings.Join(rules.Coords, ", "), PlayStatement(w.Play, rules.Info(), rules.Coords, shorten))
		}
	}
	for i, step := range theorem.Steps() {
		say("%2d. %s", i+1, step.Obligation)
		how := step.How
		if !verbose && theorem.ByPolygons() {
			how = ""
		} else if !verbose {
			how = strings.TrimSpace(automatonNote.ReplaceAllString(how, ""))
		}
		if how != "" {
			say("    %s", how)
		}
	}
	if theorem.ByPolygons() {
		say("Each step is decided for all positions at once, by trying one period on each of some polygons.")
	} else if w.System != nil {
		say("Each step is decided for all positions at once, by an automaton that reads their %s digits.",
			SystemName(w.System))
	}
	say("So the claim holds at every position of the game's domain.")
	return text.String()
}

// automatonNote matches what the checker says of the automata of a step.
var automatonNote = regexp.MustCompile(`The automaton for a counterexample accepts nothing.*`)

// Teach returns the paragraphs of a lesson, each with a blank line before it.
func Teach(l *lesson.Lesson, shorten Shortener) string {
	var text string
	for _, paragraph := range []string{howToWin(l, shorten), Reasons(l, shorten), SmallCases(l), Example(l)} {
		if paragraph != "" {
			text += "\n" + paragraph + "\n"
		}
	}
	return text
}

// howToWin returns the strategy with its evidence, or else the method that any law gives.
func howToWin(l *lesson.Lesson, shorten Shortener) string {
	info := l.Rules.Info()
	var lines []string
	if l.Theorem == nil && l.Play.Formula != nil && l.Program.Start != nil {
		lines = append(lines, fmt.Sprintf("In play a position is (%s). This law of them is checked, not proved. %s",
			strings.Join(l.Program.Coords, ", "), PlayStatement(l.Play, info, l.Program.Coords, shorten)))
	}
	switch strategy := Strategy(l, shorten); {
	case strategy != "" && l.Evidence == game.Proved:
		lines = append(lines, "Strategy (proved). "+strategy)
	case strategy != "":
		lines = append(lines, fmt.Sprintf("Strategy (checked at %d positions, not proved). %s", l.Tested, strategy))
	case info.Endless:
		lines = append(lines, "No short rule for the winning move was found. Play can go round in circles, "+
			"so the winner must move to a loss that is also nearer to the end.")
	case info.Scored:
		lines = append(lines, "No short rule for the best move was found. "+
			"Choose the move whose points, less the other player's lead after it, are greatest.")
	case l.Splits:
		lines = append(lines, "No short rule for the winning move was found, but the values give one.")
	default:
		lines = append(lines, "No short rule for the winning move was found. "+
			"From a win, try the moves until one leaves a loss by the law.")
	}
	if l.Splits || l.Valued && len(l.Program.Coords) == 1 {
		lines = append(lines,
			"Several heaps are a loss exactly when the xor s of their values is 0 (Sprague and Grundy). Otherwise",
			"choose a heap whose value v has the highest bit of s, and move in it so as to leave the value v ^ s.")
	}
	return strings.Join(lines, "\n")
}

// Corner names the coordinates of a position, as in "a = 63, b = 63".
func Corner(names []string, position []int64) string {
	parts := make([]string, len(position))
	for i, n := range position {
		parts[i] = fmt.Sprintf("%s = %d", names[i], n)
	}
	return strings.Join(parts, ", ")
}

// Domain returns the conditions under which a law holds, in symbols.
func Domain(l law.Law) string {
	var tests []*expr.Expr
	all := ir.Conjuncts(l.Domain)
	for _, test := range all {
		implied := slices.ContainsFunc(all, func(other *expr.Expr) bool { return weakerBound(test, other) })
		if !implied && !slices.ContainsFunc(tests, test.Equal) {
			tests = append(tests, test)
		}
	}
	w := New(l.Names)
	if l.Shapes == nil {
		return w.Formula(expr.All(tests...))
	}
	w.vars = w.summaries(l, false)
	return w.aside(w.Formula(expr.All(tests...)))
}

// weakerBound reports whether a is to b as n >= 0 is to n >= 2.
func weakerBound(a, b *expr.Expr) bool {
	isBound := func(e *expr.Expr) bool { return e.Op == expr.Le && e.Args[0].Op == expr.Const }
	return isBound(a) && isBound(b) && a.Args[1].Equal(b.Args[1]) && a.Args[0].Value.Less(b.Args[0].Value)
}
