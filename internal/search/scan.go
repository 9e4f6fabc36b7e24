package search

import (
	"context"
	"math/bits"

	"github.com/grundy/grundy/internal/game"
)

// A tally collects the values of one position's options.
type tally struct {
	stamps []uint32 // stamps[v] == stamp if some option has value v; longer than any xor of known values
	stamp  uint32
	state  game.State // the position
	runs   bool       // some options were counted without being listed
}

func (t *tally) begin(state game.State) {
	if t.stamp++; t.stamp == 0 {
		clear(t.stamps)
		t.stamp = 1
	}
	t.state, t.runs = state, false
}

// allow makes room for a value that has just been found.
func (t *tally) allow(value int) {
	if bound := 1 << bits.Len(uint(value)); bound >= len(t.stamps) {
		t.stamps = make([]uint32, bound+1)
	}
}

func (t *tally) has(value int) bool { return t.stamps[value] == t.stamp }

func (t *tally) mex() (value int) {
	for t.has(value) {
		value++
	}
	return value
}

// scan lists the options of the position in f, and leaves it if they settle its
// value. Otherwise it adds the unsolved parts to the waiting list.
func (e *Engine) scan(ctx context.Context, f frame) error {
	e.options.Truncate(f.options)
	if err := e.listOrTally(ctx, e.options.State(f.part)); err != nil {
		return err
	}
	if e.general {
		return e.scanWorths(f)
	}
	if e.whole != nil && !e.tally.has(lost) {
		e.owed += joinWork * int64(e.options.Len()-firstSplit(&e.options, f.options))
		if err := e.whole.join(ctx, &e.options, f.options); err != nil {
			return err
		}
	}
	if e.outcomes {
		return e.scanOutcomes(ctx, f)
	}
	e.scanValues(f)
	return nil
}

// listOrTally lists the options of state, except the runs that it can put straight
// into a fresh tally.
func (e *Engine) listOrTally(ctx context.Context, state game.State) error {
	e.tally.begin(state)
	if !e.info.Scored {
		e.options.Shortcut = e.shortcut
	}
	err := e.list(ctx, state)
	e.options.Shortcut = nil
	return err
}

// scanValues leaves the position in f with the mex of its options, if all are solved.
func (e *Engine) scanValues(f frame) {
	e.tallyListed(f.options)
	if len(e.waiting) > f.waiting {
		e.line[len(e.line)-1].relist = e.tally.runs
		e.sortWaiting(f)
		return
	}
	e.leave(e.tally.mex())
}

// tallyListed tallies the solved options from number first on, and adds the
// unsolved parts to the waiting list. It reports whether some option is a split.
func (e *Engine) tallyListed(first int) (splits bool) {
	if len(e.table.widths) == 1 {
		first, splits = e.tally.addHeaps(e.table.cells, &e.options, first)
	}
	if e.table.boards != nil {
		first = e.addBoards(first)
	}
	words := e.options.Words
	partEnds, optionEnds := e.options.Layout()
	part, word := e.options.Start(first)
	for _, end := range optionEnds[first:] {
		value, known := mark(0), true
		splits = splits || end != part+1
		for ; part < end; part, word = part+1, partEnds[part] {
			m := e.table.get(words[word:partEnds[part]])
			if value ^= m - solved; m < solved {
				e.waiting, known = append(e.waiting, part), false
			}
		}
		if known {
			e.tally.stamps[value] = e.tally.stamp
		}
	}
	return splits
}

// addHeaps tallies options from number first on, as long as each part is one
// heap that is solved in row. It returns the number of the option at which it
// stopped, and whether it passed a split. Twin: the loop of tallyListed.
func (t *tally) addHeaps(row []mark, options *game.Options, first int) (next int, splits bool) {
	words := options.Words
	partEnds, optionEnds := options.Layout()
	part, word := options.Start(first)
	for i, end := range optionEnds[first:] {
		var value mark
		for _, partEnd := range partEnds[part:end] {
			if partEnd != word+1 || uint64(words[word]) >= uint64(len(row)) || row[words[word]] < solved {
				return first + i, splits
			}
			value, word = value^(row[words[word]]-solved), partEnd
		}
		t.stamps[value], splits, part = t.stamp, splits || end != part+1, end
	}
	return len(optionEnds), splits
}

// scanOutcomes leaves the position in f if one of its options is known to lose.
func (e *Engine) scanOutcomes(ctx context.Context, f frame) error {
	if e.tally.has(lost) || e.whole != nil && e.options.Len() == f.options && !e.tally.runs {
		e.leave(won)
		return nil
	}
	for i := f.options; i < e.options.Len(); i++ {
		part, end := e.options.Parts(i)
		loses := false
		if end == part+1 {
			m := e.table.get(e.options.State(part))
			if loses = m == solved; m < solved {
				e.waiting = append(e.waiting, part)
			}
		} else {
			value, err := e.splitValue(ctx, e.partsOf(i))
			if err != nil {
				return err
			}
			loses = value == 0
		}
		if loses {
			e.leave(won)
			return nil
		}
	}
	e.sortWaiting(f)
	return nil
}

// A lane is where one part of a run's options lies in the dense table.
type lane struct{ index, stride int }

// countRun is the game.Options shortcut that tallies a run straight from the
// dense table. It declines if a part lies outside the box or is unsolved.
// Twin: scanValues and scanOutcomes on the listed options.
func (e *Engine) countRun(words, deltas []int64, parts, count int) bool {
	var lanes [3]lane
	var last [maxDenseCoords]int64
	coords := len(e.table.widths)
	if parts > len(lanes) || len(words) != parts*coords || coords == 0 {
		return false
	}
	if e.outcomes && parts != 1 || isWhole(e.tally.state) {
		return false
	}
	for part := range parts {
		first := words[part*coords:][:coords]
		for i := range first {
			last[i] = first[i] + deltas[part*coords+i]*int64(count-1)
		}
		from, to := e.table.cell(first), e.table.cell(last[:coords])
		if from < 0 || to < 0 {
			return false
		}
		lanes[part] = lane{from, (to - from) / max(count-1, 1)} // the box is convex, and its index linear
	}
	if !e.tally.has(lost) || !e.outcomes {
		looked, ok := e.tally.addRun(e.table.cells, lanes[:parts], count, e.outcomes)
		e.owed += int64(1 + looked*parts/runDiscount)
		if !ok {
			return false
		}
	}
	e.tally.runs = true
	e.irregular = e.irregular || parts != 1 || max(words[0], last[0]) > e.tally.state[0]
	return true
}

// addRun tallies count options, or with untilLoss only up to the first of value
// 0. It returns how many it looked at, and false if it met an unsolved part.
func (t *tally) addRun(cells []mark, lanes []lane, count int, untilLoss bool) (int, bool) {
	stamps, stamp, a := t.stamps, t.stamp, lanes[0]
	if len(lanes) == 1 {
		for i := range count {
			m := cells[a.index]
			if m < solved {
				return i, false
			}
			if stamps[m-solved] = stamp; untilLoss && m == solved {
				return i, true
			}
			a.index += a.stride
		}
		return count, true
	}
	for i := range count {
		var value mark
		for _, l := range lanes {
			m := cells[l.index+i*l.stride]
			if m < solved {
				return i, false
			}
			value ^= m - solved
		}
		stamps[value] = stamp
	}
	return count, true
}
