package plan

// This file tells which positions hold lists, and of what shape and size.

import (
	"cmp"
	"context"
	"slices"

	"github.com/grundy/grundy/internal/fold"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/law"
	"github.com/grundy/grundy/internal/limit"
	"github.com/grundy/grundy/internal/num"
	"github.com/grundy/grundy/internal/table"
)

// Shaped returns a typed position as the rules receive it, if they accept it. So
// digits become a string, and bare items a list, where the rules want one.
func (g *Game) Shaped(typed game.Typed) game.Typed {
	if g.file == nil {
		return typed
	}
	shaped, err := g.file.Shaped(typed)
	if err != nil {
		return typed
	}
	return shaped
}

// asLists returns a typed position as laws of lists see it, and whether it is one for them.
func (g *Game) asLists(typed game.Typed) (game.Typed, bool) {
	isList := func(c game.Coord) bool { return c.Kind != game.Integer }
	switch {
	case g.kind == builtIn || g.kind == compiledFile && g.info.Coords != nil:
		return nil, false
	case g.file == nil:
		coords := game.Position(typed).Unwrap()
		return typed, g.info.Coords == nil || len(coords) != len(g.info.Coords) || slices.ContainsFunc(coords, isList)
	}
	shaped := g.Shaped(typed)
	return shaped, g.info.Coords == nil || slices.ContainsFunc(shaped, isList)
}

// shapesOf returns the shapes that a position shows. Those that it leaves in doubt are empty.
func (g *Game) shapesOf(typed game.Typed) []fold.Shape {
	if g.info.Coords == nil || len(g.info.Coords) == 1 && len(typed) != 1 {
		return []fold.Shape{shapeOf(game.Coord{Kind: game.Tuple, Items: typed})}
	}
	var shapes []fold.Shape
	for _, c := range typed {
		shapes = append(shapes, shapeOf(c))
	}
	return shapes
}

func shapeOf(c game.Coord) fold.Shape {
	if c.Kind == game.Tuple && len(c.Items) == 0 {
		return ""
	}
	for _, shape := range []fold.Shape{fold.Integer, fold.Text, fold.Integers, fold.Pairs, fold.Grid, fold.Texts} {
		if shape.Holds(c) {
			return shape
		}
	}
	return ""
}

// A listSize measures a position.
type listSize struct {
	items int // its numbers and letters
	bits  int // of its longest number
}

func sizeOf(p game.Position) (size listSize) {
	for i := range p {
		switch c := &p[i]; c.Kind {
		case game.Integer:
			size.items++
			size.bits = max(size.bits, c.Int.BitLen())
		case game.Text:
			size.items += len(c.Text)
		default:
			inner := sizeOf(c.Items)
			size.items += inner.items
			size.bits = max(size.bits, inner.bits)
		}
	}
	return size
}

// isShort reports whether brute force has a fair chance.
func (s listSize) isShort() bool { return s.items <= shortList && s.bits <= nearBits }

// listEntry returns what a law of lists says of a typed position, as a table would hold it.
func (g *Game) listEntry(ctx context.Context, l law.Law, typed game.Typed) (num.Int, error) {
	shown := func() string { return num.Shorten(typed.String()) }
	inside, err := inTurn(ctx, g, func() (bool, error) { return g.rules.InDomain(ctx, typed) })
	if err != nil {
		return num.Int{}, err
	}
	summaries, err := l.Variables(ctx, g.Shaped(typed))
	if inside && err == nil {
		var covered num.Int
		covered, err = l.Domain.Eval(ctx, summaries)
		inside = !covered.IsZero()
	}
	if !inside || err != nil {
		return num.Int{}, cmp.Or(limit.Err(ctx), limit.Errorf("the law does not cover %s", shown()))
	}
	n, err := table.EntryBy(ctx, l, summaries)
	if err != nil {
		return num.Int{}, limit.Errorf("the law gives nothing at %s: %v", shown(), err)
	}
	return n, nil
}
