package prose

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/check/edits"
	"github.com/grundy/grundy/internal/expr"
	"github.com/grundy/grundy/internal/ir"
	"github.com/grundy/grundy/internal/lesson"
	"github.com/grundy/grundy/internal/tidy"
)

// shortOption is the most letters in an option that needs no name for its amount.
const shortOption = 32

// A tutor words the moves of one lesson.
type tutor struct {
	*Writer
	*lesson.Lesson
	coords int   // of a position of play, without the player to move
	heaps  []int // the coordinates that moves change
}

// A newWriter returns a Writer for the given variables.
type newWriter func(names []string) *Writer

func plainWriter(shorten Shortener) newWriter {
	return func(names []string) *Writer {
		w := New(names)
		w.Shorten = shorten
		return w
	}
}

func newTutor(l *lesson.Lesson, writer newWriter) *tutor {
	t := &tutor{Writer: writer(slices.Clone(l.Program.Coords)), Lesson: l, coords: len(l.Program.Coords)}
	t.useClasses(l.Program.Info())
	for _, hole := range []string{"t", "u", "v", "w"} {
		t.names = append(t.names, t.fresh(hole))
	}
	if l.Program.Sides {
		t.coords--
	}
	for i, kept := range l.Program.Params()[:t.coords] {
		if !kept {
			t.heaps = append(t.heaps, i)
		}
	}
	return t
}

// Strategy returns the winning move in lines of plain text, or "" if the lesson has none.
func Strategy(l *lesson.Lesson, shorten Shortener) string { return strategy(l, plainWriter(shorten)) }

func strategy(l *lesson.Lesson, writer newWriter) string {
	if l.Pick != nil {
		return pickStrategy(l, writer)
	} else if len(l.Cases) == 0 {
		return ""
	}
	t := newTutor(l, writer)
	from := "From " + t.aWin()
	if l.Program.Scored {
		from = "For the best lead"
	} else if l.Play.Draws != nil {
		from = "From a win or a draw"
	}
	if len(l.Cases) == 1 {
		return t.Sentence(from + ", " + t.move(l.Cases[0]) + t.leaves(", which leaves "))
	}
	lines := []string{from + ", use the first line that applies:"}
	for i, c := range l.Cases {
		switch {
		case i == len(l.Cases)-1:
			lines = append(lines, "  Otherwise "+t.move(c)+".")
		case c.When == nil:
			lines = append(lines, "  "+capitalised(t.move(c))+", if that is legal and "+t.succeeds()+".")
		default:
			lines = append(lines, "  If "+t.Condition(t.tidied(c.When))+", "+t.move(c)+".")
		}
	}
	if t.paper != nil {
		lines = []string{lines[0], t.paper.Steps(lines[1:])}
	}
	if leaves := t.leaves("That leaves "); leaves != "" {
		lines = append(lines, leaves+".")
	}
	return t.block(lines)
}

// tidied returns a test of a position of play in its plainest form.
func (t *tutor) tidied(test *expr.Expr) *expr.Expr {
	return tidy.Formula(test, tidy.Naturals(len(t.Program.Coords)))
}

// block joins some lines, and then defines the functions that they have named.
func (t *tutor) block(lines []string) string {
	if notes, ok := strings.CutPrefix(t.Sentence(""), ", where "); ok {
		lines = append(lines, "Here "+notes)
	}
	return strings.Join(lines, "\n")
}

func (t *tutor) succeeds() string {
	switch {
	case t.Program.Scored:
		return "gains the lead that the law gives"
	case t.Play.Draws != nil:
		return "keeps the outcome"
	case t.Splits:
		return "leaves values whose xor is 0"
	}
	return "leaves " + t.aLoss()
}

// leaves says what a winning move leaves, after some opening words. It returns "" if there is nothing short to say.
func (t *tutor) leaves(opening string) string {
	const longest = 45
	if t.Program.General() || t.Splits {
		return ""
	}
	loses := t.tidied(t.Loses())
	if loses.Op == expr.Eq && loses.Args[1].Is(0) && len(t.heaps) == 1 {
		if rest := loses.Args[0]; rest.Op == expr.Mod && rest.Args[0].Equal(expr.V(t.heaps[0])) && !rest.Args[1].Is(2) {
			return opening + "a multiple of " + t.Formula(rest.Args[1])
		}
	}
	trial := New(t.names) // so that nothing is defined for words that go unused
	trial.Shorten = t.Shorten
	if len(trial.Condition(loses)) > longest || hasTable(loses) {
		return opening + t.aLoss()
	}
	return opening + "a position where " + t.Condition(loses)
}

func hasTable(e *expr.Expr) bool {
	return e.Any(func(node *expr.Expr) bool {
		_, isMachine := node.Func.(*expr.Automaton)
		p, isPeriodic := node.Func.(*expr.Periodic)
		return isMachine || isPeriodic && (node != e || !p.IsTest() || len(p.Prefix) > 0)
	})
}

// taken returns what an option takes from each coordinate that it changes, if that is
// the same for all of them and is plainly a take: the hole, or a positive number.
func (t *tutor) taken(s lesson.Shape) (take *expr.Expr, changed []int) {
	if len(s.Parts) != 1 {
		return nil, nil
	}
	isTake := true
	for i, coord := range s.Parts[0][:t.coords] {
		drop := ir.Tidy(expr.New(expr.Sub, expr.V(i), coord))
		if drop.Is(0) {
			continue
		}
		isPlain := drop.Op == expr.Var && drop.Index != i || drop.Op == expr.Const && drop.Value.Sign() > 0
		isTake = isTake && isPlain && (take == nil || take.Equal(drop))
		take, changed = drop, append(changed, i)
	}
	if !isTake {
		return nil, changed
	}
	return take, changed
}

// from names the coordinates that a take comes from, unless there is no choice.
func (t *tutor) from(changed []int) string {
	var names []string
	for _, i := range changed {
		names = append(names, t.names[i])
	}
	switch {
	case len(t.heaps) == 1:
		return ""
	case len(names) == 1:
		return " from " + names[0]
	}
	return " from each of " + join(names, " and ", ", ")
}

// move returns a case's move as a command, such as "take n % 4".
func (t *tutor) move(c lesson.Case) string {
	to, hole := c.To(), expr.V(c.Shape.Coords)
	take, changed := t.taken(c.Shape)
	switch {
	case len(to) == 0 && t.Program.General():
		return "end the game at once, with the best result on offer"
	case len(to) == 0:
		return "take all that is left"
	case len(changed) == 1 && to[0][changed[0]].Is(0):
		return "take all of " + t.names[changed[0]]
	case take != nil:
		take = take.Subst(append(expr.Vars(hole.Index), c.Amount)...)
		return "take " + t.amount(take) + t.from(changed)
	case len(changed) == 1 && c.Lowers:
		return "lower " + t.names[changed[0]] + " to " + t.amount(to[0][changed[0]])
	case len(changed) == 1:
		return "change " + t.names[changed[0]] + " to " + t.amount(to[0][changed[0]])
	}
	uses := 0
	for _, coord := range slices.Concat(c.Shape.Parts...) {
		uses += occurrences(coord, hole.Index)
	}
	verb, usesOnce := "move to ", uses == 1
	if len(to) > 1 {
		verb = "leave the heaps "
	}
	if c.Shape.Holes == 0 || c.Amount.Size() == 1 || usesOnce || len(to) > 1 && len(t.option(to)) < shortOption {
		return verb + t.option(to)
	}
	name := t.names[hole.Index]
	if len(to) == 1 && ir.Tidy(expr.New(expr.Sub, expr.V(0), c.Shape.Parts[0][0])).Equal(hole) {
		return "take " + t.amount(c.Amount) + " (taking " + name + " gives " + t.option(c.Shape.Parts) + ")"
	}
	return verb + t.option(c.Shape.Parts) + " with " + t.symbols("%s =", name) + " " + t.amount(c.Amount)
}

// amount writes a number in words if it is one function, and otherwise in symbols.
func (t *tutor) amount(e *expr.Expr) string {
	if phrase, ok := t.phrase(e); ok {
		return phrase
	}
	return t.Formula(e)
}

func (t *tutor) option(parts [][]*expr.Expr) string {
	var texts []string
	for _, part := range parts {
		var coords []string
		for _, coord := range part[:t.coords] {
			coords = append(coords, t.Formula(coord))
		}
		texts = append(texts, t.Tuple(coords))
	}
	return join(texts, " and ", ", ")
}

// pickStrategy says which item of a list to move.
func pickStrategy(l *lesson.Lesson, writer newWriter) string {
	names := make([]string, edits.FirstCoord, edits.ItemVars)
	w := writer(append(names, l.Law.Names...))
	w.useClasses(l.Rules.Info())
	from, hasMove := "From "+w.aWin()+", ", ". It has a move to "+w.aLoss()
	for v, name := range []string{edits.Length: "length", edits.Item: "x", edits.Index: "i"} {
		w.names[v] = w.fresh(name)
	}
	pick, item := l.Pick, "an item "+w.names[edits.Item]
	place := ""
	if cmp.Or(pick.Test, pick.Term).Uses(edits.Index) {
		place = " Here " + w.names[edits.Index] + " is the place of " + w.names[edits.Item] + ", counted from 0."
	}
	if pick.Test != nil {
		choice := "choose " + item + " for which " + w.Condition(pick.Test)
		return w.Sentence(from+choice+hasMove) + place
	}
	s, term := w.fresh("s"), w.piece(pick.Term)
	over, which, change := term+" over the items", " for which "+term, "change it so that this becomes "
	if pick.Term.Equal(expr.V(edits.Item)) {
		over, which, change = "the items", " that", "lower it to "
	}
	move := hasMove
	if pick.Cancels {
		move = ", and " + change + w.symbols("%s ^ %s", term, s) + ", which leaves the xor 0"
	}
	choice := fmt.Sprintf("let %s be the xor of %s. Choose %s%s has the highest bit of %[1]s", s, over, item, which)
	return w.Sentence(from+choice+move) + place
}
