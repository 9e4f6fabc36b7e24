package search

import (
	"context"
	"iter"
	"math/bits"
	"slices"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/limit"
)

// A mark is what the search knows of a state: nothing, that it lies on the
// current line of play, or its value plus solved.
type mark uint32

const (
	unseen mark = iota
	onPath
	solved

	// From here on a mark is the number of something else: a large lead, or an
	// undecided node of an Endless game.
	indirect    mark = 1 << 31
	maxIndirect      = 1<<31 - 1
)

var errTooMany = limit.Errorf("the search has more positions than it can number")

const (
	maxDenseCoords  = 8
	maxWaste        = 16 // a box may have this many cells for each state that is known
	maxExpectedBits = 30 // a hint gets a box of at most 2^30 cells
	minRefit        = 32
)

// A store holds marks. States inside a box at the origin live in an array, at
// four bytes each, and the rest in a hash table. Whenever the hash table has
// doubled, the box grows over as much of it as keeps the array well filled.
// States with atoms have arrays of their own.
// Twin: a Go map, in the tests.
type store struct {
	widths  []uint8 // coordinate i of the box runs from 0 to before 1<<widths[i]
	pins    pins    // except those that are pinned, which have one value and width 0
	cells   []mark
	rest    hashTable
	boards  byAtom[mark] // of the states that are one atom
	mixed   *mixed       // nil until a longer state has an atom
	known   int          // how many states have been marked
	refitAt int
	wanted  []uint8 // the widths of a box that is about to be filled, until the next add
}

// cell returns the index of state in the box, or -1 if it lies outside.
func (s *store) cell(state game.State) int {
	if len(state) != len(s.widths) || len(state) == 0 {
		return -1
	}
	index := 0
	for i, word := range state {
		width := s.widths[i] & 63
		word -= s.pins.origin[i%maxDenseCoords]
		if uint64(word)>>width != 0 {
			return -1
		}
		index = index<<width | int(word)
	}
	return index
}

func (s *store) get(state game.State) mark {
	if i := s.cell(state); i >= 0 {
		return s.cells[i]
	}
	return s.outside(state)
}

// outside is get for a state that is not in the box.
func (s *store) outside(state game.State) mark {
	if number, ok := board(state); ok {
		return s.boards.get(number)
	}
	if s.mixed != nil {
		if ranked := s.mixed.rank(state, false); ranked != nil {
			return s.mixed.ranked.get(ranked)
		}
	}
	return s.rest.get(state)
}

func (s *store) set(state game.State, m mark) {
	if i := s.cell(state); i >= 0 {
		s.cells[i] = m
	} else if number, ok := board(state); ok {
		s.boards.set(number, m)
	} else if ranked := s.mixed.rank(state, true); ranked != nil {
		s.mixed.ranked.set(ranked, m)
	} else {
		s.rest.set(state, m)
	}
}

// hashed returns the number of states in hash tables.
func (s *store) hashed() int {
	if s.mixed == nil {
		return s.rest.count
	}
	return s.rest.count + s.mixed.ranked.rest.count
}

// isHashed reports whether the place for state is in a hash table.
func (s *store) isHashed(state game.State) bool {
	if _, ok := board(state); ok || s.cell(state) >= 0 {
		return false
	}
	ranked := s.mixed.rank(state, false)
	return ranked == nil || s.mixed.ranked.isHashed(ranked)
}

// add marks a state that was unseen, and grows the box when that is due.
func (s *store) add(ctx context.Context, state game.State, m mark) error {
	if s.wanted != nil {
		s.growAsWanted(ctx, len(state))
	}
	s.known++
	if len(state) > 0 && slices.Min(state) < game.MinWord {
		if added, err := s.addWithAtoms(ctx, state, m); added {
			return err
		}
	}
	s.set(state, m)
	if s.rest.count < max(s.refitAt, minRefit) {
		return nil
	}
	if s.pins.released {
		s.repin(pins{})
	}
	if widths := s.betterBox(len(state)); widths != nil && limit.Reserve(ctx, 1<<sum(widths), 4) == nil {
		s.moveInto(widths, s.pins)
	}
	s.refitAt = 2 * s.rest.count
	return limit.Reserve(ctx, int64(s.rest.count), 32) // its slots, once it doubles again
}

// Expect hints that the box from the origin to last is about to be filled, so
// that the table is sized once, if memory allows. It changes no answer, and is
// ignored if the next new state has another number of coordinates.
func (e *Engine) Expect(ctx context.Context, last []int64) {
	if len(last) == 0 || len(last) > maxDenseCoords || slices.Min(last) < 0 {
		return
	}
	widths := make([]uint8, len(last))
	for i, word := range last {
		widths[i] = uint8(bits.Len64(uint64(word)))
	}
	if affordable(ctx, widths) {
		e.table.wanted = widths
	}
}

// affordable reports whether a box would leave as much memory again as it takes.
func affordable(ctx context.Context, widths []uint8) bool {
	return sum(widths) <= maxExpectedBits && limit.Reserve(ctx, 1<<sum(widths), 8) == nil
}

// growAsWanted extends the box over the wanted one, if that suits states of this length.
func (s *store) growAsWanted(ctx context.Context, coords int) {
	widths := s.wanted
	if s.wanted = nil; len(widths) != coords || s.widths != nil && len(s.widths) != coords {
		return
	}
	if s.pins.released {
		s.repin(pins{})
	}
	for i, width := range s.widths {
		widths[i] = max(widths[i], width)
	}
	if !slices.Equal(widths, s.widths) && affordable(ctx, widths) {
		s.moveInto(widths, s.pins)
	}
}

// betterBox returns the widths of a larger box that is worth its memory, or nil.
func (s *store) betterBox(coords int) []uint8 {
	if s.widths != nil {
		coords = len(s.widths)
	}
	if coords == 0 || coords > maxDenseCoords {
		return nil
	}
	least := make([]uint8, coords)
	copy(least, s.widths)
	needs := make([][64]int, coords) // how many hashed states need each width
	for state := range s.rest.all() {
		if len(state) == coords && slices.Min(state) >= 0 && s.pins.admit(state) {
			for i, word := range state {
				needs[i][bits.Len64(uint64(word-s.pins.origin[i]))]++
			}
		}
	}
	widths, left := slices.Repeat([]uint8{63}, coords), 0
	for {
		narrow := -1 // the coordinate that leaves out the fewest states when halved
		for i, width := range widths {
			if width > least[i] && (narrow < 0 || needs[i][width] < needs[narrow][widths[narrow]]) {
				narrow = i
			}
		}
		if narrow < 0 || 2*left > s.rest.count {
			return nil
		}
		lost := needs[narrow][widths[narrow]]
		if lost > 0 && sum(widths) < bits.Len(uint(maxWaste*s.known)) {
			return widths
		}
		left += lost
		widths[narrow]--
	}
}

// moveInto replaces the box.
func (s *store) moveInto(widths []uint8, at pins) {
	old := *s
	s.widths, s.pins, s.cells, s.rest = widths, at, make([]mark, 1<<sum(widths)), hashTable{}
	for state, m := range old.all() {
		s.set(state, m)
	}
}

// all yields every state without atoms that has a mark, and some with. It reuses the slice.
func (s *store) all() iter.Seq2[game.State, mark] {
	return func(yield func(game.State, mark) bool) {
		state := make(game.State, len(s.widths))
		for index, m := range s.cells {
			if m == unseen {
				continue
			}
			for i, width := range slices.Backward(s.widths) {
				state[i], index = s.pins.origin[i]+int64(index&(1<<width-1)), index>>width
			}
			if !yield(state, m) {
				return
			}
		}
		s.rest.all()(yield)
	}
}

// dropHashed forgets every state in a hash table.
func (s *store) dropHashed() {
	s.known = max(s.known-s.hashed(), 0)
	s.rest, s.refitAt = hashTable{}, 0
	if s.mixed != nil {
		s.mixed.ranked.dropHashed()
	}
}

// dropUnseen frees the entries of the hash table whose marks were taken back.
func (s *store) dropUnseen() {
	old := s.rest
	s.rest = hashTable{}
	for state, m := range old.all() {
		if m != unseen {
			s.rest.set(state, m)
		}
	}
	s.refitAt = 2 * s.rest.count
	if s.mixed != nil {
		s.mixed.ranked.dropUnseen()
	}
}

func sum(widths []uint8) (total int) {
	for _, width := range widths {
		total += int(width)
	}
	return total
}
