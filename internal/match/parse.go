package match

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/grundy/grundy/internal/limit"
	"github.com/grundy/grundy/internal/notation"
	"github.com/grundy/grundy/internal/plan"
)

// Parse reads a legal move, in the short notation or in the words that describe it,
// or explains why the text is none.
func (m *Match) Parse(ctx context.Context, text string) (Move, error) {
	typed := notation.Cut(text)
	component, err := m.componentOf(ctx, typed)
	if err != nil {
		return Move{}, err
	}
	p := m.parts[component]
	from, _ := p.Visible()
	readings, likeliest, unreadable := typed.Readings(from, p.info(), p.Game.Builtin().Allows != nil)
	for _, pattern := range readings {
		move, err := m.find(ctx, component, pattern)
		if !isRefusal(err) {
			return move, err
		}
	}
	if move, found := m.findByOwnWords(ctx, component, typed); found {
		return move, nil
	}
	if unreadable != nil {
		return Move{}, fmt.Errorf("%w; %s", unreadable, m.someMoves(ctx, component))
	}
	if move, found := m.findWithEmptyParts(ctx, component, likeliest); found {
		return move, nil
	}
	return m.find(ctx, component, likeliest)
}

// componentOf returns the part that a move is made in. It needs no number if no other part has a move.
func (m *Match) componentOf(ctx context.Context, typed notation.Move) (int, error) {
	switch {
	case len(m.parts) == 0:
		return 0, errOver
	case typed.Numbered:
		return typed.Component - 1, m.checkComponent(typed.Component - 1)
	case len(m.parts) == 1:
		return 0, nil
	}
	switch live := m.Live(ctx); len(live) {
	case 0:
		return 0, errOver
	case 1:
		return live[0], nil
	}
	return 0, fmt.Errorf("put the number of a part and a colon before the move%s", m.example(ctx))
}

// mostCompared is how many options findByOwnWords describes: more than anyone has been shown.
const mostCompared = 1000

// findByOwnWords finds a move of a built-in game that has its own way to describe them.
func (m *Match) findByOwnWords(ctx context.Context, component int, typed notation.Move) (_ Move, found bool) {
	if m.parts[component].Game.Builtin().Describe == nil {
		return Move{}, false
	}
	moves, _, _ := m.Options(ctx, component, mostCompared) // the caller meets any fault again
	for _, move := range moves {
		if typed.Is(move.String()) {
			return move, true
		}
	}
	return Move{}, false
}

// findWithEmptyParts finds a split that leaves what a pattern asks for, but for parts that are empty and have no move.
func (m *Match) findWithEmptyParts(ctx context.Context, component int, wanted notation.Pattern) (_ Move, found bool) {
	p := m.parts[component]
	empty, exists := notation.Empty(p.Position)
	if !exists || m.info.General() || !isSpent(ctx, plan.Part{Game: p.Game, Position: empty}) {
		return Move{}, false
	}
	for _, pattern := range wanted.WithEmptyParts(p.Position, empty) {
		if move, err := m.find(ctx, component, pattern); err == nil {
			return move, true
		}
	}
	return Move{}, false
}

// A refusal says that a pattern names no legal move, or several.
type refusal struct{ error }

func refuse(format string, args ...any) error { return refusal{fmt.Errorf(format, args...)} }

func isRefusal(err error) bool { return errors.As(err, new(refusal)) }

// find returns the one legal move that passes a pattern, or explains why there is none.
func (m *Match) find(ctx context.Context, component int, pattern notation.Pattern) (Move, error) {
	if m.info.General() {
		if _, over, _ := m.standing(ctx); over { // a fault in the rules is met again below
			return Move{}, errOver
		}
	}
	if err := m.checkComponent(component); err != nil {
		return Move{}, err
	}
	p := m.parts[component]
	from, _ := p.Visible()
	action := pattern.Action(from, m.info)
	legal, err := p.Options(ctx, pattern, 2)
	switch {
	case limit.OutOfReach(ctx, err):
		return Move{}, fmt.Errorf("cannot tell whether you may %s: %w", action, err)
	case err != nil:
		return Move{}, err
	case len(legal.Choices) == 0:
		return Move{}, refuse("you cannot %s: %s; %s", action, pattern.Fault(from), m.someMoves(ctx, component))
	}
	move := m.newMove(component, legal.Choices[0])
	switch {
	case len(legal.Choices) > 1 && (pattern.HasTake || m.info.General()):
		other := m.newMove(component, legal.Choices[1])
		remedy := "give the position to leave"
		if other.To.Compare(move.To) == 0 {
			remedy = "say which"
		}
		return Move{}, refuse("there are several ways to %s: %s, as in %q or %q",
			action, remedy, move.Text(), other.Text())
	case pattern.HasTake && !legal.Complete && len(from) > 1:
		return Move{}, refuse("there may be several ways to %s: give the position to leave, as in %q",
			action, move.Text())
	}
	return move, nil
}

// someMoves names a few legal moves in a component.
func (m *Match) someMoves(ctx context.Context, component int) string {
	moves, more, err := m.Options(ctx, component, 4)
	texts := make([]string, len(moves))
	for i, move := range moves {
		texts[i] = strconv.Quote(move.Text())
	}
	switch list := strings.Join(texts, ", "); {
	case err != nil:
		return "no legal move was found"
	case len(moves) == 0:
		return "no move is left there"
	case more:
		return "legal moves include " + list
	case len(moves) == 1:
		return "the only legal move is " + list
	default:
		return "the legal moves are " + list
	}
}

// example returns a phrase that shows a legal move, or "".
func (m *Match) example(ctx context.Context) string {
	if move, found, _ := m.firstMove(ctx); found {
		return fmt.Sprintf(", as in %q", move.Text())
	}
	return ""
}
