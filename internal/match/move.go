package match

import (
	"context"
	"fmt"
	"strings"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/notation"
	"github.com/grundy/grundy/internal/num"
	"github.com/grundy/grundy/internal/plan"
)

// A Part is a position of play in a sum.
type Part struct {
	plan.Part
	Origin int // the typed position that it comes from; one whose start splits has several parts
}

// Visible returns the position as people see it, and who is to move if the game has sides.
func (p Part) Visible() (_ game.Position, player int) { return p.info().Visible(p.Position) }

// info describes the game, of which the zero Part has none.
func (p Part) info() game.Info {
	if p.Game == nil {
		return game.Info{}
	}
	return p.Game.Info()
}

// A Move replaces one part of a sum. Its positions do not say who is to move.
type Move struct {
	game.Choice
	Component int
	From      Part

	// InStart says that From is one of several parts into which a typed position has
	// split. Before and After are then the others.
	InStart       bool
	Before, After []game.Position

	lead   num.Int // of the mover, before the move
	inSum  bool    // there are other components
	byTake bool    // no other move has the same take
}

func newMove(sum []Part, index int, choice game.Choice) Move {
	from := sum[index]
	choice.To = from.Game.VisibleOption(choice.To)
	return Move{Choice: choice, Component: index, From: from, inSum: len(sum) > 1}
}

// Ends reports whether the move ends the game by itself, and with what outcome for the mover.
func (m Move) Ends() (_ game.Outcome, ends bool) {
	if len(m.To) > 0 || !m.From.info().General() {
		return game.Draw, false
	}
	return game.Outcome(m.lead.Plus(m.Points).Sign()), true
}

// Player returns who is to move after the move, if the game has sides.
func (m Move) Player() int {
	if !m.From.info().Sides {
		return 0
	}
	_, mover := m.From.Visible()
	return 1 - mover
}

// String describes the move in words, such as "take 3, leaving 97".
func (m Move) String() string { return m.describe(m.To) }

// Brief is String with "…" for long data that the move leaves as it is, such as a graph.
func (m Move) Brief() string {
	from, _ := m.From.Visible()
	return m.describe(notation.Elide(from, m.To))
}

// describe words the move, with what it leaves shown as given.
func (m Move) describe(shown game.Option) string {
	words := m.action(shown)
	switch {
	case m.InStart:
		return fmt.Sprintf("in a part %v, %s", m.From.Position, words)
	case m.From.info().Scored && m.Points != 0:
		return fmt.Sprintf("%s, scoring %d", words, m.Points)
	}
	return words
}

func (m Move) action(shown game.Option) string {
	g, info := m.From.Game, m.From.info()
	from, _ := m.From.Visible()
	if g != nil && g.Builtin().Describe != nil {
		return g.Builtin().Describe(from, m.To)
	}
	if outcome, ends := m.Ends(); ends {
		if info.Scored {
			return "end the game"
		}
		return "end the game with a " + [...]string{"loss", "draw", "win"}[outcome-game.Loss]
	}
	if take, ok := m.To.Take(from); ok && take.Sign() > 0 && len(info.Coords) == 1 {
		left := m.To[0]
		if len(left) > 1 {
			return fmt.Sprintf("take %v, leaving %v (position %v)", take, left[0], shown[0])
		}
		return fmt.Sprintf("take %v, leaving %v", take, left)
	}
	if words, isBrief := describeEdits(from, m.To); isBrief {
		return words
	}
	if len(m.To) == 1 {
		return "move to " + notation.Option(shown)
	}
	return "leave " + notation.Option(shown)
}

const (
	longList = 100 // items, among which a reader would not spot a change
	fewEdits = 3
)

// describeEdits names the items that a move changes in a long list, if they are few.
func describeEdits(from game.Position, to game.Option) (_ string, isBrief bool) {
	before := from.Unwrap()
	if len(to) != 1 || len(before) < longList || len(to[0].Unwrap()) != len(before) {
		return "", false
	}
	var edits []string
	for i, after := 0, to[0].Unwrap(); i < len(before) && len(edits) <= fewEdits; i++ {
		if before[i:i+1].Compare(after[i:i+1]) != 0 {
			edits = append(edits, fmt.Sprintf("item %d from %v to %v", i+1, before[i], after[i]))
		}
	}
	return "change " + strings.Join(edits, ", and "), len(edits) > 0 && len(edits) <= fewEdits
}

// Text returns the move in a form that [Match.Parse] reads.
func (m Move) Text() string {
	from, _ := m.From.Visible()
	text := "to " + notation.Option(m.To)
	take, hasTake := m.To.Take(from)
	if _, ends := m.Ends(); ends {
		text = notation.Ending(m.Points, m.From.info().Scored)
	} else if hasTake && take.Sign() > 0 && (m.byTake || len(from) == 1 && len(m.To[0]) == 1) {
		text = "take " + take.String()
	}
	if m.From.info().Scored {
		text += notation.Points(m.Points)
	}
	if m.inSum || m.Component > 0 {
		return fmt.Sprintf("%d: %s", m.Component+1, text)
	}
	return text
}

// mostNamed is how many moves of a list are named by their takes, at a search each.
const mostNamed = 32

// nameByTake lets Text give only the take, in a game that is typed as one heap
// but has more coordinates in play.
func nameByTake(ctx context.Context, moves []Move) {
	for i, m := range moves[:min(len(moves), mostNamed)] {
		from, _ := m.From.Visible()
		take, ok := m.To.Take(from)
		if ok && len(from) > 1 && len(m.From.info().Coords) == 1 {
			same, err := m.From.Options(ctx, notation.Pattern{Take: take, HasTake: true}, 2)
			moves[i].byTake = err == nil && same.Complete && len(same.Choices) == 1
		}
	}
}
