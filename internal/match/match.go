// Package match plays games: it keeps the positions, the score and the history
// of a match, reads and describes moves, and chooses the engine's replies.
package match

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/limit"
	"github.com/grundy/grundy/internal/notation"
	"github.com/grundy/grundy/internal/num"
	"github.com/grundy/grundy/internal/plan"
)

const (
	// mostParts is the most parts with which a match begins, unless each was typed. Every turn shows them all.
	mostParts = 10_000
	// mostOptions is the most moves that one call of Options returns. Nobody reads more.
	mostOptions = 1 << 16
	// drawingRepeats is how often a position must come back to draw an endless game.
	// It then stands for the third time, as in chess.
	drawingRepeats = 2
)

var errOver = errors.New("the game is over: no move is left")

// A Match is a sum of games being played, by two players in turn. It is for one goroutine.
type Match struct {
	state
	history []state
	info    game.Info      // of the first game; the games of a sum agree on how it ends
	visits  map[digest]int // in an endless game, how often each state is in the history
}

// A state is what a move changes.
type state struct {
	parts []Part // none after a move that ends the game
	// lead is that of the player to move. Without scores it is 0 until a move ends
	// the game, and then that player's Outcome.
	lead   num.Int
	digest digest
}

// A digest stands for a position and the player to move, since a position may hold a whole graph.
type digest [sha256.Size]byte

// New starts play from the parts of so many typed positions, the first of which belongs to the game of info.
func New(sum []Part, typed int, info game.Info) (*Match, error) {
	if total := count(sum); num.Of(max(mostParts, typed)).Less(total) {
		return nil, fmt.Errorf("play would begin with %s parts, and a match can hold %d: choose a smaller position",
			num.Shorten(total.String()), mostParts)
	}
	m := &Match{info: info, visits: map[digest]int{}}
	for _, p := range sum {
		extra, _ := p.Extra.Int64()
		p.Extra = num.Int{}
		for range extra + 1 {
			m.parts = append(m.parts, p)
		}
	}
	m.identify()
	return m, nil
}

// identify sets the digest of the current state.
func (m *Match) identify() {
	if m.info.Endless && len(m.parts) > 0 {
		m.digest = sha256.Sum256(fmt.Appendf(nil, "%d %v", len(m.history)%2, m.parts[0].Position))
	}
}

// Parts returns the current positions, which the caller must not change.
func (m *Match) Parts() []Part { return m.parts }

// Repeats returns how often the position has stood before, with the same player to move.
func (m *Match) Repeats() int { return m.visits[m.digest] }

func (m *Match) checkComponent(i int) error {
	if i < 0 || i >= len(m.parts) {
		return fmt.Errorf("there is no part %d: the sum has %d", i+1, len(m.parts))
	}
	return nil
}

func (m *Match) newMove(component int, choice game.Choice) Move {
	move := newMove(m.parts, component, choice)
	move.lead = m.lead
	return move
}

// onlyEnds reports whether the first options of a position, of which at least two
// were asked for, leave nothing to decide: the rules have just said how the game ends.
func (m *Match) onlyEnds(legal plan.Legal) bool {
	return m.info.General() && legal.Complete && len(legal.Choices) == 1 && len(legal.Choices[0].To) == 0
}

// Options returns the first legal moves in a component, at most most of them, and whether there may be more.
func (m *Match) Options(ctx context.Context, component, most int) (moves []Move, more bool, err error) {
	if err := m.checkComponent(component); err != nil {
		return nil, false, err
	}
	if most < 0 {
		return nil, false, fmt.Errorf("cannot list %d moves", most)
	}
	most = min(most, mostOptions)
	legal, err := m.parts[component].Options(ctx, notation.Pattern{}, max(most+1, 2))
	if err != nil || m.onlyEnds(legal) || m.Repeats() >= drawingRepeats {
		return nil, false, err
	}
	for _, choice := range legal.Choices[:min(most, len(legal.Choices))] {
		moves = append(moves, m.newMove(component, choice))
	}
	nameByTake(ctx, moves)
	return moves, len(legal.Choices) > most || !legal.Complete, nil
}

// spentWork bounds the test that a part has no move. Such a part is small, and says so at once.
const spentWork = 100_000

// isSpent reports whether a part is known to have no move.
func isSpent(ctx context.Context, p plan.Part) bool {
	ctx, meter := limit.Share(ctx, spentWork)
	defer meter.Close()
	legal, err := p.Options(ctx, notation.Pattern{}, 1)
	return err == nil && len(legal.Choices) == 0
}

// Live returns the components that may have a move. The others stay, so that no part changes its number by them.
func (m *Match) Live(ctx context.Context) (components []int) {
	for i, p := range m.parts {
		if !isSpent(ctx, p.Part) {
			components = append(components, i)
		}
	}
	return components
}

// holds reports whether a move was found in the position that its component now has.
func (m *Match) holds(move Move) bool {
	if m.checkComponent(move.Component) != nil || m.Repeats() >= drawingRepeats {
		return false
	}
	p := m.parts[move.Component]
	return move.From.Game == p.Game && move.From.Position.Compare(p.Position) == 0
}

// Play makes a move, or explains why it is illegal. The move is checked unless it
// is still as it was found, and the position too.
func (m *Match) Play(ctx context.Context, move, found Move) (err error) {
	if !m.holds(move) || move.To.Compare(found.To) != 0 || move.Points != found.Points {
		pattern := notation.Pattern{To: move.To, HasTo: true, Points: move.Points, HasPoints: m.info.General()}
		move, err = m.find(ctx, move.Component, pattern)
		if err != nil {
			return err
		}
	}
	p := m.parts[move.Component]
	left := make([]Part, len(move.To))
	for i, coords := range move.To {
		left[i] = Part{p.Game.Resume(ctx, p.Typed, m.info.WithPlayer(coords, move.Player())), p.Origin}
	}
	if m.info.Endless {
		m.visits[m.digest]++
	}
	m.history = append(m.history, m.state)
	m.state = state{
		parts: slices.Concat(m.parts[:move.Component], left, m.parts[move.Component+1:]),
		lead:  m.lead.Plus(move.Points).Neg(),
	}
	m.identify()
	return nil
}

// Undo takes back the last move, and reports whether there was one.
func (m *Match) Undo() bool {
	last := len(m.history) - 1
	if last < 0 {
		return false
	}
	m.state, m.history = m.history[last], m.history[:last]
	if m.info.Endless {
		m.visits[m.digest]--
	}
	return true
}

// Standing returns the lead of the player who moved first, and whether the game is
// over. Without scores the lead is 0 until then, and at the end that player's Outcome.
// With an error, it is the lead from the moves so far.
func (m *Match) Standing(ctx context.Context) (lead num.Int, over bool, err error) {
	lead, over, err = m.standing(ctx)
	if len(m.history)%2 == 1 {
		lead = lead.Neg()
	}
	return lead, over, err
}

// standing is Standing for the player to move.
func (m *Match) standing(ctx context.Context) (lead num.Int, over bool, err error) {
	if !m.info.General() {
		if _, found, err := m.firstMove(ctx); found || err != nil {
			return m.lead, false, err
		}
		return num.Of(m.info.Stuck()), true, nil
	}
	if len(m.parts) == 0 || m.Repeats() >= drawingRepeats {
		return m.lead, true, nil
	}
	legal, err := m.parts[0].Options(ctx, notation.Pattern{}, 2)
	switch {
	case err != nil:
		return m.lead, false, err
	case len(legal.Choices) == 0:
		return m.lead.Plus(m.info.Stuck()), true, nil
	case m.onlyEnds(legal):
		return m.lead.Plus(legal.Choices[0].Points), true, nil
	}
	return m.lead, false, nil
}

// firstMove returns the first move of the first component that has one.
func (m *Match) firstMove(ctx context.Context) (_ Move, found bool, unknown error) {
	for i := range m.parts {
		switch moves, _, err := m.Options(ctx, i, 1); {
		case len(moves) > 0:
			return moves[0], true, nil
		case limit.OutOfReach(ctx, err):
			unknown = err
		case err != nil:
			return Move{}, false, err
		}
	}
	return Move{}, false, unknown
}
