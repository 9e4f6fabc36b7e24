package notation

// This file shortens what a move leaves, where most of it is data that no move changes.

import (
	"slices"

	"github.com/grundy/grundy/internal/game"
)

const (
	ellipsis      = "…" // no board holds it, since boards are ASCII
	typedEllipsis = "..."
	// longestKept is the length in characters of the longest unchanged coordinate that is still written out.
	longestKept = 20
)

// Elide returns an option with an ellipsis for each long coordinate that is as it was in from.
func Elide(from game.Position, to game.Option) game.Option {
	return replaceCoords(from, to, func(before, after game.Coord) game.Coord {
		text := after.String()
		if after.Kind == game.Integer || len(text) <= longestKept || text != before.String() {
			return after
		}
		return game.Coord{Kind: game.Text, Text: ellipsis}
	})
}

// restore is the inverse of Elide. It takes three dots for an ellipsis too.
func restore(from game.Position, to game.Option) game.Option {
	return replaceCoords(from, to, func(before, after game.Coord) game.Coord {
		if after.Text == ellipsis || after.Text == typedEllipsis {
			return before
		}
		return after
	})
}

// replaceCoords returns a copy of an option, changed in the parts that have several coordinates, as many as from.
func replaceCoords(from game.Position, to game.Option, replace func(before, after game.Coord) game.Coord) game.Option {
	to = slices.Clone(to)
	for i, part := range to {
		if len(part) != len(from) || len(part) < 2 {
			continue
		}
		to[i] = make(game.Position, len(part))
		for j := range part {
			to[i][j] = replace(from[j], part[j])
		}
	}
	return to
}
