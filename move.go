package grundy

import (
	"slices"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/match"
)

// A Move replaces one component of a sum.
type Move struct {
	Component int
	// To holds positions of play, which Solve accepts. A split has any number, and a
	// move that ends the game has none. Where the component's start splits, Solve
	// also gives the parts that stay, or if they are very many, those that do not cancel in pairs.
	To     []Position
	Ends   Winner // how the move ends the game, if it does so by itself; the mover is First
	Points int64  // what the mover scores by it

	found *match.Move // nil in a Move that the caller has made
}

// newMoves converts the moves in a sum that began with the given components.
func newMoves(sum []Component, found ...match.Move) (moves []Move) {
	moves = slices.Grow(moves, len(found))
	parts := make([]Position, 0, len(found)) // shared, since a batch makes millions of moves
	var from *origin
	for i := range found {
		f := &found[i]
		g := sum[f.From.Origin].Game
		if i == 0 || f.From.Origin != found[i-1].From.Origin || f.InStart {
			from = &origin{g, f.From.Typed, f.Player()}
		}
		first := len(parts)
		for _, list := range [][]game.Position{f.Before, f.To, f.After} {
			for _, coords := range list {
				parts = append(parts, Position{coords: coords, origin: from})
			}
		}
		m := Move{Component: f.Component, To: slices.Clip(parts[first:]), found: f}
		if len(f.To) == 0 {
			if outcome, ends := f.Ends(); ends {
				m.Ends = winnerOf(outcome)
			}
		}
		if g.info.Scored {
			m.Points = f.Points
		}
		moves = append(moves, m)
	}
	return moves
}

// asFound returns the move as the library gave it.
func (m Move) asFound() match.Move {
	if m.found == nil {
		return match.Move{}
	}
	return *m.found
}

// current returns the move with any changes that the caller has made.
func (m Move) current() match.Move {
	move := m.asFound()
	move.Component = m.Component
	if !move.InStart {
		move.To = make(game.Option, len(m.To))
		for i, part := range m.To {
			move.To[i] = part.coords
		}
	}
	return move
}

// String describes the move in words, such as "take 3, leaving 97".
func (m Move) String() string { return m.current().String() }

// Brief is String with "…" for long data that the move leaves as it is, such as a graph.
func (m Move) Brief() string { return m.current().Brief() }

// Text returns the move in a form that [Match.ParseMove] reads, such as
// "take 3", "to 5,2", "2: to 3 + 4", "take 1 for 7" or "draw".
func (m Move) Text() string { return m.current().Text() }
