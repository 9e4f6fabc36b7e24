package region

import (
	"iter"
	"slices"

	"github.com/grundy/grundy/internal/guess/sample"
)

// A vector is a position, a period or a direction.
type vector struct{ x, y int }

// across returns how far a position is to the left of the line along v, times the length of v.
func (v vector) across(at vector) int { return v.x*at.y - v.y*at.x }

// A cone is a part of the table that has the periods (width, 0) and (shift, height).
// Any lattice of periods has such a basis, its Hermite normal form.
type cone struct {
	width, shift, height int
	tile                 []int64 // the entries below width and height, if the cone reached there
	first, last          vector  // the centres of the outermost windows that show it
}

// place returns the index into the tile of a position.
func (c *cone) place(x, y int) int {
	return modulo(x-y/c.height*c.shift, c.width)*c.height + y%c.height
}

func (c *cone) at(x, y int) int64 { return c.tile[c.place(x, y)] }

// middle returns a direction well inside the cone.
func (c *cone) middle() vector { return vector{c.first.x + c.last.x, c.first.y + c.last.y} }

func modulo(a, m int) int { return (a%m + m) % m }

// A window is a square of the table.
type window struct {
	vector // its near corner
	side   int
}

// cones slides a window along the far edges, from the x axis to the y axis, and returns the cones that it shows.
func (p *plane) cones(side int) (found []*cone) {
	const windowsPerSide = 4 // they overlap, so that one fits into a thin cone
	far, stride := p.side-side, side/windowsPerSide
	var present *cone
	for along := 0; along <= 2*far && !p.stopped && len(found) <= maxCones; along += stride {
		w := window{vector{min(far, 2*far-along), min(far, along)}, side}
		centre := vector{w.x + side/2, w.y + side/2}
		if present != nil && p.shows(w, present) {
			present.last = centre
			continue
		}
		present = p.wallpaper(w)
		if present != nil {
			present.first, present.last = centre, centre
			found = append(found, present)
		}
	}
	return found
}

// shows reports whether a window is part of a cone's wallpaper.
func (p *plane) shows(w window, c *cone) bool {
	for x := w.x; x < w.x+w.side; x++ {
		for y := w.y; y < w.y+w.side; y++ {
			if p.at(x, y) != c.at(x, y) {
				return false
			}
		}
	}
	return true
}

// repeats reports whether a window has a period, which must not point down.
func (p *plane) repeats(w window, period vector) bool {
	for x := w.x + max(0, -period.x); x < w.x+w.side-max(0, period.x); x++ {
		for y := w.y; y < w.y+w.side-period.y; y++ {
			if entry := p.at(x, y); entry == sample.Hole || entry != p.at(x+period.x, y+period.y) {
				return false
			}
		}
	}
	return true
}

// wallpaper returns the pattern of a window, if that holds at least two tiles each way, or nil.
// It seeks the two shortest periods, in any direction: (x + 6*y) % 36 has (-6, 1) and (0, 6),
// which show in a window that is far narrower than 36.
func (p *plane) wallpaper(w window) *cone {
	var first vector
	for period := range shortVectors(w.side * 2 / 5) {
		switch {
		case p.stopped:
			return nil
		case first == vector{}:
			if p.repeats(w, period) {
				first = period
			}
		case first.across(period) != 0 && p.repeats(w, period):
			return p.tiled(w, spannedBy(first, period))
		}
	}
	return nil
}

// shortVectors yields one of each two opposite vectors, none pointing down, by their longer part.
func shortVectors(longest int) iter.Seq[vector] {
	return func(yield func(vector) bool) {
		for long := 1; long <= longest; long++ {
			for short := 0; short <= long; short++ {
				ring := []vector{{long, short}, {-short, long}, {short, long}, {-long, short}}
				if short == 0 || short == long {
					ring = ring[:2]
				}
				for _, v := range ring {
					if !yield(v) {
						return
					}
				}
			}
		}
	}
}

// spannedBy returns a cone, with no tile yet, whose periods are the sums of multiples of two.
func spannedBy(u, v vector) *cone {
	area := max(u.across(v), v.across(u))
	c := &cone{height: gcd(u.y, v.y)}
	c.width = area / c.height
	isPeriod := func(w vector) bool { return u.across(w)%area == 0 && v.across(w)%area == 0 } // by Cramer's rule
	for !isPeriod(vector{c.shift, c.height}) {
		c.shift++
	}
	return c
}

// tiled reads the tile of a cone from a window. It returns nil if the window is not made of such tiles.
func (p *plane) tiled(w window, c *cone) *cone {
	c.tile = make([]int64, c.width*c.height)
	for x := w.x; x < w.x+w.side; x++ {
		for y := w.y; y < w.y+w.side; y++ {
			c.tile[c.place(x, y)] = p.at(x, y)
		}
	}
	if slices.Contains(c.tile, sample.Hole) || !p.shows(w, c) {
		return nil
	}
	return c
}
