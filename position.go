package grundy

import (
	"context"
	"errors"
	"math/big"

	"github.com/grundy/grundy/internal/cases"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/match"
	"github.com/grundy/grundy/internal/num"
)

// A Position is a heap, a tuple of integers, or a board made of strings and tuples.
//
// A position is typed, so that a game's start applies to it, unless it comes
// from a [Move] or a [Match]. Then it is a position of play of that game.
type Position struct {
	coords game.Position
	origin *origin // nil for a typed position
	hasNil bool    // AtBig was given nil
}

// An origin is the typed position from which play reached a position.
type origin struct {
	game   *Game
	typed  game.Typed
	player int // who is to move, if the game has sides
}

// At returns the position with the given coordinates.
func At(coords ...int64) Position { return Position{coords: game.FromWords(coords)} }

// cornerOf returns how far a law was compared: the corner of a box, or for lists a phrase for each coordinate.
func cornerOf(corner []int64, compared []string) Position {
	p := At(corner...)
	for _, phrase := range compared {
		p.coords = append(p.coords, game.Coord{Kind: game.Text, Text: phrase})
	}
	return p
}

// AtBig returns the position with the given coordinates, of any size. If one is
// nil, asking about the position is an error.
func AtBig(coords ...*big.Int) Position {
	p := make(game.Position, len(coords))
	for i, n := range coords {
		if n == nil {
			return Position{hasNil: true}
		}
		p[i].Int = num.FromBig(n)
	}
	return Position{coords: p}
}

var errNilCoord = errors.New("a coordinate of the position is nil")

// ParsePosition reads coordinates joined by commas, such as "3,5", "10^18",
// "2^64-1,1e9", "xx.x" or "(1,2),(3,)". A board that looks like a number
// needs quotes.
func ParsePosition(text string) (Position, error) {
	p, err := game.ParsePosition(text)
	return Position{coords: p}, err
}

// ParseSum reads positions of g that are parted by "+" or by spaces, as [Match.ParseMove] reads a
// split: "7+7" or "7 12 30". Where g takes a list or several coordinates, "3 1 2" is one position.
func (g *Game) ParseSum(text string) (sum []Component, err error) {
	if err := g.check(""); err != nil {
		return nil, err
	}
	positions, err := match.ReadSum(g.planner, text)
	for _, p := range positions {
		sum = append(sum, Component{g, Position{coords: p}})
	}
	return sum, err
}

// Example returns a small position of the domain, as [Game.ParseSum] reads it, or "" if none is soon found.
func (g *Game) Example(ctx context.Context) string {
	if g.check("") != nil {
		return ""
	}
	return cases.Example(ctx, g.planner)
}

// String returns p in the form that [ParsePosition] reads.
func (p Position) String() string { return p.coords.String() }

// Coords returns the coordinates as text: integers in decimal, strings as they
// are, and tuples in brackets. A board that is one tuple gives its items.
func (p Position) Coords() []string {
	coords := p.coords.Unwrap()
	texts := make([]string, len(coords))
	for i, c := range coords {
		if texts[i] = c.Text; c.Kind != game.Text {
			texts[i] = c.String()
		}
	}
	return texts
}

// Ints returns the coordinates, or nil if they are not all integers.
func (p Position) Ints() []*big.Int {
	coords, ok := p.coords.Unwrap().Ints()
	if !ok {
		return nil
	}
	ints := make([]*big.Int, len(coords))
	for i, n := range coords {
		ints[i] = n.Big()
	}
	return ints
}
