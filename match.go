package grundy

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/match"
	"github.com/grundy/grundy/internal/plan"
)

// A Match is a sum of games being played by two players in turn. It keeps the
// positions, the score and their history. It is for one goroutine.
type Match struct {
	play  match.Match
	start []Component
	notes []string // about starting positions outside the domain
}

// NewMatch starts play from the given positions. Either all of the games are
// misère games or none is. A start that splits gives a component for each part.
func NewMatch(ctx context.Context, sum []Component) (*Match, error) {
	notes := domainNotes(ctx, sum)
	parts, err := startSum(ctx, sum, "")
	if err != nil && len(notes) > 0 {
		return nil, fmt.Errorf("%s: %w", notes[0], err)
	}
	if err != nil {
		return nil, err
	}
	play, err := match.New(parts, len(sum), sum[0].Game.info)
	if err != nil {
		return nil, err
	}
	return &Match{*play, slices.Clone(sum), notes}, nil
}

// domainNotes are about typed positions outside their domains. Positions of play may well be.
func domainNotes(ctx context.Context, sum []Component) (notes []string) {
	for _, c := range sum {
		if c.Game.check("") == nil && c.Position.origin == nil && !c.Position.hasNil {
			notes = append(notes, match.DomainNotes(ctx, c.Game.planner, game.Typed(c.Position.coords))...)
		}
	}
	return notes
}

// Warnings are about starting positions that were probably mistyped, or are outside the domain.
func (m *Match) Warnings() []string { return append(warnings(m.start), m.notes...) }

// Live returns the indices of the components that may still have a move.
func (m *Match) Live(ctx context.Context) []int { return m.play.Live(ctx) }

// Components returns the current positions of play, which [Solve] accepts. A
// split puts its parts in the place of the component that it was made in.
func (m *Match) Components() []Component {
	sum := make([]Component, len(m.play.Parts()))
	for i, p := range m.play.Parts() {
		g := m.start[p.Origin].Game
		coords, player := p.Visible()
		sum[i] = Component{g, Position{coords: coords, origin: &origin{g, p.Typed, player}}}
	}
	return sum
}

// Options returns the first legal moves in a component, at most most of them,
// and whether there may be more. Components count from 0. The position may
// have any size; if no move is found and none is ruled out, the error matches [ErrUnknown].
func (m *Match) Options(ctx context.Context, component, most int) (moves []Move, more bool, err error) {
	found, more, err := m.play.Options(ctx, component, most)
	return newMoves(m.start, found...), more, err
}

// ParseMove reads a legal move: "take 3" or "3" lowers the first coordinate,
// "to 5,2" names the position that is left, and "3 + 4" the parts of a split.
// In a sum, "2:" in front chooses the component, counting from 1. A move that ends
// the game is "win", "lose", "draw" or "end", and "for 7" behind a move gives its points.
// The words of [Move.String] and [Move.Brief] are read too.
//
// The error explains an illegal move. It matches [ErrUnknown] if the options
// are too many to list, and a search could not tell.
func (m *Match) ParseMove(ctx context.Context, text string) (Move, error) {
	found, err := m.play.Parse(ctx, text)
	if err != nil {
		return Move{}, err
	}
	return newMoves(m.start, found)[0], nil
}

// Play makes a move, or explains why it is illegal.
func (m *Match) Play(ctx context.Context, move Move) error {
	wanted := move.current()
	wanted.Points = move.Points
	if len(m.start) > 0 && !m.start[0].Game.info.Scored {
		wanted.Points = int64(map[Winner]game.Outcome{First: game.Win, Second: game.Loss}[move.Ends])
	}
	return m.play.Play(ctx, wanted, move.asFound())
}

// Undo takes back the last move, and reports whether there was one.
func (m *Match) Undo() bool { return m.play.Undo() }

// Over reports whether the game has ended: no move is left, a move or the rules have
// ended it, or in an endless game a position stands for the third time, which is a draw.
func (m *Match) Over(ctx context.Context) (bool, error) {
	_, over, err := m.play.Standing(ctx)
	return over, err
}

// Result returns who has won, or "" if the game is not over, and in a scored game
// the lead so far. Both are for the player who moved first in the match.
func (m *Match) Result(ctx context.Context) (winner Winner, lead *big.Int, err error) {
	standing, over, err := m.play.Standing(ctx)
	if over {
		winner = winnerOf(game.Outcome(standing.Sign()))
	}
	if len(m.start) > 0 && m.start[0].Game.info.Scored {
		lead = standing.Big()
	}
	return winner, lead, err
}

// Repeats returns how often the position has stood before, with the same player to move.
func (m *Match) Repeats() int { return m.play.Repeats() }

// Hint says whether the player to move wins, and gives the best moves. In a scored game
// the value is that player's lead at the end, with the points scored so far.
func (m *Match) Hint(ctx context.Context) (*Answer, error) { return m.Best(ctx, plan.UsualMoves) }

// Best is [Match.Hint] with at most most of the best moves.
func (m *Match) Best(ctx context.Context, most int) (*Answer, error) {
	found, err := m.play.Hint(ctx, max(most, 0))
	if err != nil {
		return nil, err
	}
	return newAnswer(m.start, found, warnings(m.Components())), nil
}

// Reply chooses a move without making it: a best move if one is found
// within the limits of ctx, and otherwise a legal one. The move is blind
// if the search did not finish, so that it may give a win, a draw or points away.
func (m *Match) Reply(ctx context.Context) (move Move, blind bool, err error) {
	found, blind, err := m.play.Reply(ctx)
	if err != nil {
		return Move{}, blind, err
	}
	return newMoves(m.start, found)[0], blind, nil
}
