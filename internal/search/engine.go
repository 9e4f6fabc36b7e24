// Package search computes values and outcomes from the rules alone.
//
// By the Sprague-Grundy theorem, a position of a game whose play always ends
// is equivalent to a Nim heap. Its size, the position's value, is the least
// number that is not the value of an option (the mex), and the value of
// independent positions side by side is the xor of theirs. The player to move
// loses exactly at value 0. The search checks the hypothesis as it goes: a
// position that repeats is an error.
//
// Misère play has no such theorem, so its splits and sums are searched whole.
// Nor have games with sides, scores or draws, which are solved by negamax, or by
// retrograde analysis if play may be endless.
package search

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/limit"
)

// An Engine searches one game and remembers what it finds. It keeps its own
// stack, so the length of play is limited only by memory. It is not safe to
// share between goroutines.
//
// Cost: one call of the rules for each position reached, and one or two table
// look-ups for each option.
type Engine struct {
	rules    game.Mover
	info     game.Info
	general  bool       // info.General(): marks stand for worths
	mover    game.Mover // the rules, in their form for one goroutine if they have one
	compiled bool       // they have
	outcomes bool       // values are only lost, won and drawn
	whole    *wholes    // under misère play, turns splits into single states
	values   *Engine    // for the splits that an outcome search meets in normal play

	table    store
	leads    []int64      // those too large for a mark
	graph    *graph       // of an Endless game
	options  game.Options // of every position on the current line of play
	line     []frame
	waiting  []int // the parts that frames still have to solve, next one last
	tally    tally
	root     game.State                                         // scratch for direct
	shortcut func(words, deltas []int64, parts, count int) bool // countRun, bound once
	parts    []game.State                                       // scratch for partsOf
	sized    []sizedPart                                        // scratch for sortWaiting

	owed      limit.Work // done, but not yet paid to a meter
	stopped   bool       // the last search failed, so the next must look at its context at once
	busy      bool       // a call is under way, or a panic has ended it; see repair
	irregular bool       // some move has split a position or raised its first coordinate
}

// What an engine for outcomes stores in place of a value. A loss has value 0, so
// both kinds of engine can share their loops.
const (
	lost  = 0
	won   = 1
	drawn = 2

	outcomeBits = 2 // an Endless game keeps a distance above these
	outcomeMask = 1<<outcomeBits - 1
)

// A frame is a position on the current line of play.
type frame struct {
	part    int  // the position, as a part in Engine.options
	options int  // where its options start
	waiting int  // where its unsolved parts start
	relist  bool // its list of options leaves out some runs
}

// New returns an engine for values, or for outcomes if the game has none.
func New(rules game.Mover) *Engine {
	e := &Engine{rules: rules, mover: rules, info: rules.Info()}
	if fast, ok := rules.(interface{ Unshared() game.Mover }); ok {
		e.mover, e.compiled = fast.Unshared(), true
	}
	e.tally.allow(1)
	e.shortcut = e.countRun
	e.options.ValuesOnly = true
	e.general, e.outcomes = e.info.General(), !e.info.HasValues()
	switch {
	case e.info.Endless:
		e.graph = new(graph)
	case e.general:
		e.tally.allow(drawn)
	case e.info.Misere:
		e.whole = &wholes{rules: rules}
	}
	return e
}

// NewOutcomes returns an engine that finds only who wins. It visits fewer
// positions, since one losing option settles the matter. A scored game needs its
// leads all the same.
func NewOutcomes(rules game.Mover) *Engine {
	e := New(rules)
	e.outcomes = !e.info.Scored
	return e
}

// HasTake reports whether no move so far has split a position or raised its
// first coordinate.
func (e *Engine) HasTake() bool { return !e.irregular }

// Atoms returns the table that gives meaning to this engine's states.
func (e *Engine) Atoms() *game.Atoms { return &e.options.Atoms }

// Knows reports whether Judge would answer for p at once.
func (e *Engine) Knows(p game.Position) bool {
	var words [maxDenseCoords]int64
	state := words[:0]
	for _, c := range p {
		state = append(state, e.Atoms().Word(c))
	}
	return !e.unsolved(state)
}

// isResult reports whether m is the mark of a solved position.
func (e *Engine) isResult(m mark) bool { return m >= solved && (m < indirect || e.graph == nil) }

// Outcome returns who wins state, for the player to move.
func (e *Engine) Outcome(ctx context.Context, state game.State) (game.Outcome, error) {
	m, err := e.ask(ctx, state)
	switch {
	case err != nil:
		return game.Loss, err
	case e.general:
		return game.Outcome(cmp.Compare(e.worthOf(m), 0)), nil
	}
	return game.LossIf(m == solved+lost), nil
}

// Value returns the Grundy value of state, or its lead in a scored game. An engine
// for outcomes returns 0 for a loss and 1 for anything else: see Outcome.
func (e *Engine) Value(ctx context.Context, state game.State) (int64, error) {
	m, err := e.ask(ctx, state)
	switch {
	case err != nil:
		return 0, err
	case !e.general:
		return int64(m - solved), nil
	case e.info.Scored:
		return e.worthOf(m), nil
	}
	return min(int64(m-solved)&outcomeMask, won), nil
}

// ask is solve for a call from outside.
func (e *Engine) ask(ctx context.Context, state game.State) (mark, error) {
	e.repair()
	e.busy = true
	m, err := e.solve(ctx, state)
	e.busy = false
	return m, err
}

// value is Value for a call that is under way, in a game that is not General.
func (e *Engine) value(ctx context.Context, state game.State) (int64, error) {
	m, err := e.solve(ctx, state)
	if err != nil {
		return 0, err
	}
	return int64(m - solved), nil
}

// solve returns the mark of state once it is solved. It keeps the options listed so far.
func (e *Engine) solve(ctx context.Context, state game.State) (mark, error) {
	if e.graph != nil {
		return e.retrograde(ctx, state)
	}
	var m mark
	if index := e.table.cell(state); index < 0 {
		m = e.table.outside(state)
	} else if m = e.table.cells[index]; m == unseen && e.mayGoDirect() {
		var err error
		if m, err = e.direct(ctx, state, index); err != nil {
			e.options.Shrink()
			return 0, e.abandon(ctx, err)
		}
	}
	if m >= solved {
		return m, nil
	}
	base := e.options.Len()
	e.options.Add(state...)
	root, _ := e.options.Parts(base)
	err := e.search(ctx, root)
	if err != nil {
		err = e.abandon(ctx, err)
	}
	e.options.Truncate(base)
	if err != nil {
		e.options.Shrink()
		return 0, err
	}
	return e.table.get(state), nil
}

func (e *Engine) search(ctx context.Context, root int) error {
	err := e.enter(ctx, root)
	for err == nil && len(e.line) > 0 {
		top := e.line[len(e.line)-1]
		if len(e.waiting) == top.waiting {
			err = e.finish(ctx, top)
			continue
		}
		part := e.waiting[len(e.waiting)-1]
		switch m := e.table.get(e.options.State(part)); {
		case m == unseen:
			err = e.enter(ctx, part)
		case m == onPath:
			err = e.cycleError(e.options.State(part))
		case m == solved && e.outcomes:
			e.leave(won)
		default:
			e.waiting = e.waiting[:len(e.waiting)-1]
		}
	}
	return err
}

// finish leaves a position whose parts have all been solved.
func (e *Engine) finish(ctx context.Context, f frame) error {
	switch {
	case e.outcomes && !e.general:
		e.leave(lost) // a losing option would have ended the wait
	case f.relist:
		return e.scan(ctx, f)
	case e.general:
		e.tally.begin(nil)
		return e.scanWorths(f)
	default:
		e.tally.begin(nil)
		e.scanValues(f)
	}
	return nil
}

// enter puts a position on the line of play and lists its options. It leaves
// again at once if they settle its value.
func (e *Engine) enter(ctx context.Context, part int) error {
	state := e.options.State(part)
	f := frame{part: part, options: e.options.Len(), waiting: len(e.waiting)}
	e.line = append(e.line, f)
	e.owed += enterWork
	if e.table.cell(state) < 0 {
		e.owed += newHashWork
	}
	if err := e.table.add(ctx, state, onPath); err != nil {
		return err
	}
	if err := e.checkLimits(ctx); err != nil {
		return err
	}
	return e.scan(ctx, f)
}

func (e *Engine) leave(value int) {
	e.tally.allow(value)
	e.leaveAs(mark(value) + solved)
}

func (e *Engine) leaveAs(m mark) {
	f := e.line[len(e.line)-1]
	e.table.set(e.options.State(f.part), m)
	e.options.Truncate(f.options)
	e.line, e.waiting = e.line[:len(e.line)-1], e.waiting[:f.waiting]
}

// list appends the options of state to the engine's list.
func (e *Engine) list(ctx context.Context, state game.State) error {
	before, words := e.options.Len(), len(e.options.Words)
	var err error
	if isWhole(state) {
		err = e.whole.moves(ctx, state, &e.options)
	} else if err = e.mover.Moves(ctx, state, &e.options); err == nil && !e.irregular {
		e.irregular = !lowersOnly(state, &e.options, before)
	}
	parts := int64(len(e.options.Words)-words) / int64(max(len(state), 1))
	e.owed += listWork + parts
	if e.table.hashed() > 0 && e.table.isHashed(state) { // its options are likely to lie outside too
		e.owed += parts * hashedWork
	}
	return err
}

// lowersOnly reports whether every option from number first on has a take.
func lowersOnly(state game.State, options *game.Options, first int) bool {
	if len(state) == 0 {
		return options.Len() == first
	}
	words, from := options.Words, state[0]
	partEnds, optionEnds := options.Layout()
	part, word := options.Start(first)
	for i := first; i < len(optionEnds); i, part, word = i+1, part+1, partEnds[part] {
		if optionEnds[i] != part+1 || partEnds[part] == word {
			return false
		}
		if to := words[word]; min(to, from) < game.MinWord {
			if _, ok := options.Option(i).Take(options.Atoms.Position(state)); !ok {
				return false
			}
		} else if to > from {
			return false
		}
	}
	return true
}

// partsOf returns the parts of option i, valid until the next call.
func (e *Engine) partsOf(i int) []game.State {
	e.parts = e.parts[:0]
	for part, end := e.options.Parts(i); part < end; part++ {
		e.parts = append(e.parts, e.options.State(part))
	}
	return e.parts
}

// splitValue returns the value of a split for an engine that keeps only outcomes.
func (e *Engine) splitValue(ctx context.Context, parts []game.State) (total int64, err error) {
	if e.values == nil {
		e.values = New(e.rules)
	}
	for _, state := range parts {
		if len(state) > 0 && slices.Min(state) < game.MinWord {
			state = e.values.Atoms().State(e.Atoms().Position(state))
		}
		value, err := e.values.Value(ctx, state)
		if err != nil {
			return 0, err
		}
		total ^= value
	}
	return total, nil
}

// sortWaiting puts the smallest unsolved part first in line. The larger ones
// then find their options solved, which keeps the line of play short: a Nim
// heap of n needs memory for n options, not n*n/2.
func (e *Engine) sortWaiting(f frame) {
	waiting := e.waiting[f.waiting:]
	if len(waiting) < 2 {
		return
	}
	e.owed += waitingWork * int64(len(waiting))
	if _, ok := board(e.options.State(waiting[0])); ok { // an atom's word says nothing of its size
		return
	}
	e.sized = e.sized[:0]
	for _, part := range waiting {
		var size uint64
		for _, word := range e.options.State(part) {
			size += uint64(min(max(word, -word), 1<<56))
		}
		e.sized = append(e.sized, sizedPart{size, part})
	}
	slices.SortFunc(e.sized, func(a, b sizedPart) int { return cmp.Compare(b.size, a.size) })
	for i := range waiting {
		waiting[i] = e.sized[i].part
	}
}

// A sizedPart is a part of an option, and the sum of its coordinates.
type sizedPart struct {
	size uint64
	part int
}

func countPositions(n int) string {
	if n == 1 {
		return "1 position"
	}
	return fmt.Sprintf("%d positions", n)
}

// abandon clears the line of play after an error, and adds to a limit's error
// how far the search got. What is solved stays, unless memory is short.
func (e *Engine) abandon(ctx context.Context, err error) error {
	if limit.Is(err) {
		err = fmt.Errorf("%w, with %s solved%s", err, countPositions(e.table.known-len(e.line)), e.longLineHint())
	}
	e.pay(ctx)
	crowded := e.crowded(ctx)
	if isMemory(err) {
		e.table, e.leads, e.values, e.line = store{}, nil, nil, nil // make room for the next search
	}
	e.clearLine()
	if crowded { // so many scattered positions are unlikely to serve again
		e.table.dropHashed()
	}
	e.stopped = true
	return err
}

func isMemory(err error) bool { return errors.Is(err, limit.ErrMemory) }

// clearLine forgets the positions on the line of play, none of which is solved.
func (e *Engine) clearLine() {
	for _, f := range e.line {
		e.table.set(e.options.State(f.part), unseen)
	}
	e.table.known -= len(e.line)
	if 2*len(e.line) > e.table.hashed() {
		e.table.dropUnseen()
	}
	e.line, e.waiting = nil, nil
}

// repair undoes what a panic in the rules has left half done. The rules are
// called only while the engine is busy, and every exported method that may
// call them starts here. So the hot path needs no defer.
func (e *Engine) repair() {
	if !e.busy {
		return
	}
	e.clearLine()
	e.options.Shortcut = nil
	e.options.Truncate(0)
	e.busy = false
}
