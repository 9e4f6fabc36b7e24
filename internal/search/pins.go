package search

import (
	"cmp"
	"slices"

	"github.com/grundy/grundy/internal/game"
)

// maxRepinned is the most positions that Pin will move to the hash table. An
// engine that knows more keeps the box that it has.
const maxRepinned = 1 << 16

// Pin hints that the positions to come have the same values as state in the
// coordinates that are marked as fixed. A box from the origin would be nearly
// empty, so they would be hashed. It changes no answer.
//
// The hint holds until release is called.
func (e *Engine) Pin(state game.State, fixed []bool) (release func()) {
	suits := len(state) <= maxDenseCoords && slices.Contains(fixed, true) && slices.Contains(fixed, false)
	if !suits || slices.Min(state) < 0 {
		return func() {}
	}
	wanted := pins{coords: len(state)}
	for i, word := range state {
		if fixed[i] {
			wanted.fixed[i], wanted.origin[i] = true, word
		}
	}
	present := e.table.pins
	present.released = false
	if present == wanted {
		e.table.pins = wanted
	} else if e.table.known <= maxRepinned {
		e.table.repin(wanted)
	}
	return func() { e.table.pins.released = e.table.pins.coords > 0 }
}

// pins are the coordinates in which all the states of a box agree. The zero value has none.
type pins struct {
	coords int // of such a state
	fixed  [maxDenseCoords]bool
	origin [maxDenseCoords]int64 // 0 where not fixed
	// released says that the box goes back to the origin when it next has to grow.
	// Often it never does, and then nothing has to be moved.
	released bool
}

// repin starts again from a box of one cell.
func (s *store) repin(at pins) {
	s.moveInto(make([]uint8, cmp.Or(at.coords, len(s.widths))), at)
	s.refitAt = s.rest.count + minRefit
}

// inForce returns the pins, or none if they have been released.
func (p *pins) inForce() pins {
	if p.released {
		return pins{}
	}
	return *p
}

// admit reports whether a state agrees with the pins.
func (p *pins) admit(state game.State) bool {
	if p.coords == 0 {
		return true
	}
	if len(state) != p.coords {
		return false
	}
	for i, word := range state {
		if p.fixed[i] && word != p.origin[i] {
			return false
		}
	}
	return true
}

// narrow appends to free the coordinates that are not fixed, of a state that the pins admit.
func (p *pins) narrow(free, state game.State) game.State {
	for i, word := range state {
		if p.coords == 0 || !p.fixed[i] {
			free = append(free, word)
		}
	}
	return free
}

// widen is the inverse of narrow, and also says where the last free coordinate went.
// It reports false if there are too few or too many.
func (p *pins) widen(free game.State) (state game.State, last int, ok bool) {
	if p.coords == 0 {
		return free, len(free) - 1, len(free) > 0
	}
	state = slices.Clone(p.origin[:p.coords])
	for i := range state {
		if p.fixed[i] {
			continue
		}
		if len(free) == 0 {
			return nil, 0, false
		}
		state[i], free, last = free[0], free[1:], i
	}
	return state, last, len(free) == 0
}
