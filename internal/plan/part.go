package plan

import (
	"context"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/num"
	"github.com/grundy/grundy/internal/rules"
)

// A Part is a position of play in one game. A sum has several.
type Part struct {
	Game     *Game
	Typed    game.Typed // where play began
	Position game.Position
	Moved    bool    // Position is not the start of Typed, so a law of typed positions is silent on it
	Extra    num.Int // how many more copies of it the sum has
}

// cancels reports whether the copies of a part are even in number, so that their value is 0.
func (p Part) cancels() bool { return p.Extra.Bit(0) == 1 }

// Begin returns the parts with which play begins from a typed position. There is
// just one, unless the game's start splits.
func (g *Game) Begin(ctx context.Context, typed game.Typed) ([]Part, error) {
	if err := g.checkOneHeap(ctx, typed); err != nil {
		return nil, err
	}
	if !g.info.StartSplits {
		start, err := g.rules.Start(ctx, typed)
		return []Part{{Game: g, Typed: typed, Position: start}}, err
	}
	sum, err := game.Begin(ctx, g.rules, typed)
	parts := make([]Part, len(sum))
	for i, copies := range sum {
		parts[i] = g.Resume(ctx, typed, copies.Position)
		parts[i].Extra = copies.Count.Plus(-1)
	}
	return parts, err
}

// Resume returns a position that play has reached from a typed one.
func (g *Game) Resume(ctx context.Context, typed game.Typed, p game.Position) Part {
	if g.info.StartSplits {
		return Part{Game: g.parts, Typed: game.Typed(p), Position: p}
	}
	visible, _ := g.info.Visible(p)
	for _, origin := range []game.Typed{game.Typed(visible), typed} {
		if start, err := g.rules.Start(ctx, origin); err == nil && start.Compare(p) == 0 {
			return Part{Game: g, Typed: origin, Position: p}
		}
	}
	return Part{Game: g, Typed: typed, Position: p, Moved: true}
}

// withParts gives a game whose start splits a second game for the parts. That
// one has the same moves and no start, so it gets kernels and laws like any other.
func (g *Game) withParts(ctx context.Context) (_ *Game, err error) {
	if !g.info.StartSplits {
		return g, nil
	}
	identity := g.identity + "\nparts"
	switch parts := g.rules.(game.SumStarter).Parts().(type) {
	case *rules.File:
		g.parts, err = FromFile(ctx, parts, identity)
	default:
		g.parts = FromFunction(parts, identity)
	}
	return g, err
}
