package table

// This file chooses the small cases of a game, for a user who has not said which positions to show.

import (
	"slices"

	"github.com/grundy/grundy/internal/count"
	"github.com/grundy/grundy/internal/game"
)

const (
	// mostCases is about as many as a reader will scroll through. It allows for the
	// binary strings up to length 8, or three integers up to 7.
	mostCases = 600
	// Fewer than fewCases show no pattern, so the next step may go further: from boards of 2×2 to 3×3.
	fewCases     = 100
	mostAfterFew = 1500
	// mostRounds keeps one range from taking all the room when the others cannot grow.
	mostRounds = 12
	// mostTried bounds the positions of one grid, since a domain such as the trees leaves out nearly all.
	mostTried = 20_000
	// mostTriedInAll keeps the whole search to a fraction of a second.
	mostTriedInAll = 60_000
	// longestStride lets a range pass over numbers that add no case, such as odd lengths.
	longestStride = 3
)

// A Space has a grid for each box. A range of the box is for a coordinate, for items, or for lengths.
type Space struct {
	Grid     func(count.Box) (Grid, error)
	InDomain func(game.Typed) (bool, error)
}

// Grow returns ever larger boxes, the first of which is the seed. Each of the others holds more
// positions of the domain than the one before, but no more than fit a page.
// It widens the ranges in turn, and then together those that add no case alone.
// If the domain fails, the boxes so far are returned.
func (s Space) Grow(seed count.Box) []count.Box {
	g := growth{Space: s, boxes: []count.Box{seed}}
	g.cases, _ = g.count(seed, mostCases)
	for range mostRounds {
		before := len(g.boxes)
		var idle []int
		for axis := range seed {
			if !g.widen(axis) {
				idle = append(idle, axis)
			}
		}
		if len(idle) > 1 {
			g.widen(idle...)
		}
		if len(g.boxes) == before {
			break
		}
	}
	return g.boxes
}

// A growth is the state of Grow.
type growth struct {
	Space
	boxes []count.Box
	cases int   // in the last box
	tried int   // positions, in all boxes
	err   error // once it is set, no box fits
}

// widen adds a box that reaches further on some axes, if there is one with more cases that still fits.
func (g *growth) widen(axes ...int) bool {
	room := mostCases
	if g.cases < fewCases {
		room = mostAfterFew
	}
	box := g.boxes[len(g.boxes)-1]
	for range longestStride {
		box = slices.Clone(box)
		for _, axis := range axes {
			box[axis].Last = box[axis].Last.Plus(1)
		}
		cases, fits := g.count(box, room)
		if !fits {
			return false
		}
		if cases > g.cases {
			g.boxes, g.cases = append(g.boxes, box), cases
			return true
		}
	}
	return false
}

// count returns how many positions of a box are in the domain, unless there is no room for them.
func (g *growth) count(box count.Box, room int) (cases int, fits bool) {
	grid, err := g.Grid(box) // which fails only by its size
	if err != nil || grid.Size > min(mostTried, mostTriedInAll-g.tried) {
		return 0, false
	}
	for i := 0; i < grid.Size && cases <= room && g.err == nil; i++ {
		var inside bool
		inside, g.err = g.InDomain(grid.At(i))
		g.tried++
		if inside {
			cases++
		}
	}
	return cases, cases <= room && g.err == nil
}
