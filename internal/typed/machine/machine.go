// Package machine runs typed programs, so that rules over lists and strings list
// their moves without the interpreter.
//
// Each statement and expression becomes a closure (Feeley and Lapalme's closure
// generation). Every value is one word, and what it points to lies in arenas that
// are emptied for each position, so listing moves allocates nothing.
//
// The interpreter is the plain twin, and the fallback. At an overflow, an error or
// a position of another type, the machine gives up and the interpreter lists
// that position. So the meaning and the messages are always the interpreter's.
package machine

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/limit"
	"github.com/grundy/grundy/internal/typed"
)

// maxShapes is how many programs are made for positions of different types. Few games need two.
const maxShapes = 8

// Rules are a game whose moves are compiled when a position shows their types.
type Rules struct {
	game.Rules // the interpreter
	source     typed.Rules

	mu      sync.Mutex
	idle    []*mover // not a sync.Pool, which would drop them at random and so change the work counted
	known   bool     // whether refusal has been set
	refusal error
}

// Compile returns the game of source. The fallback must be the same game.
func Compile(source typed.Rules, fallback game.Rules) *Rules {
	return &Rules{Rules: fallback, source: source}
}

// Refusal returns why the latest type of position runs on the interpreter, or nil
// if it is compiled. Before the first position it goes by likely types.
func (r *Rules) Refusal() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !r.known {
		_, r.refusal = typed.Guess(r.source)
		r.known = true
	}
	return r.refusal
}

// Interpreter implements game.Compiled.
func (r *Rules) Interpreter() game.Mover { return r.Rules }

// Moves implements game.Rules.
func (r *Rules) Moves(ctx context.Context, state game.State, out *game.Options) error {
	u := r.acquire()
	defer r.release(u)
	return u.Moves(ctx, state, out)
}

func (r *Rules) acquire() *mover {
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(r.idle) == 0 {
		return r.newMover()
	}
	u := r.idle[len(r.idle)-1]
	r.idle = r.idle[:len(r.idle)-1]
	return u
}

func (r *Rules) release(u *mover) {
	for _, m := range u.machines {
		m.ctx, m.out = nil, nil
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.idle = append(r.idle, u)
}

// Unshared returns the same moves for one goroutine.
func (r *Rules) Unshared() game.Mover { return r.newMover() }

func (r *Rules) newMover() *mover { return &mover{rules: r, sides: r.Info().Sides} }

// A mover has a machine for each type of position that it has met.
type mover struct {
	rules    *Rules
	sides    bool
	machines []*machine
	shapes   []string // the types of each, as text
}

func (u *mover) Info() game.Info { return u.rules.Info() }

func (u *mover) Moves(ctx context.Context, state game.State, out *game.Options) error {
	coords, player := state, int64(0)
	if u.sides {
		coords, player = state[:len(state)-1], state[len(state)-1]&1
	}
	for i := 0; i < len(u.machines) || u.learn(coords, &out.Atoms); i++ {
		u.machines[i].interpreter, u.machines[i].state = u.rules.Rules, state
		switch result, err := u.machines[i].run(ctx, coords, player, out); result {
		case listed:
			if line := u.machines[i].whileLine; line != 0 {
				return game.BlameLoop(err, u.rules.source.Source.Name, line)
			}
			return err
		case failed:
			return u.rules.Rules.Moves(ctx, state, out)
		}
	}
	return u.rules.Rules.Moves(ctx, state, out)
}

// learn adds a machine for the types of some coordinates, and reports whether it has.
func (u *mover) learn(coords game.State, atoms *game.Atoms) bool {
	if len(u.machines) == maxShapes {
		return false
	}
	types := make([]*typed.Type, len(coords))
	for i, word := range coords {
		types[i] = typed.TypeOf(atoms.Coord(word))
	}
	shape := fmt.Sprint(types)
	if slices.Contains(u.shapes, shape) { // a number is too large
		return false
	}
	program, err := typed.Read(u.rules.source, types)
	u.rules.mu.Lock()
	u.rules.known, u.rules.refusal = true, err
	u.rules.mu.Unlock()
	u.machines, u.shapes = append(u.machines, newMachine(program, types, u.sides, nil)), append(u.shapes, shape)
	return true
}

// A machine is one program as closures, for one goroutine.
type machine struct {
	memory
	params []param
	args   []*value // the variables of moves for params, and perhaps for the player
	body   step     // nil if the rules have no program for these types
	sides  bool

	steering *steering // nil if it lists every option

	interpreter game.Mover // nil under steering, whose positions are too large for it
	state       game.State // whose moves are being listed

	vars     map[*typed.Var]*value
	globals  map[*typed.Global]value
	bodies   map[*typed.Func]*step
	boxKinds []boxKind

	constants, lasting mark // where the constants end, and the kept coordinates after them
	table              *any // stands for the atoms of which those are

	out       *game.Options
	player    value
	result    value   // of the last helper that returned
	depth     int     // of calls
	parts     int     // written so far
	borrowed  []value // the lists that iterators have locked
	whileLine int     // of the innermost while loop that is running, or 0
	misfit    bool    // the position has other types
}

// A mark is a length of each arena.
type mark struct{ text, words int }

func (m *memory) mark() mark { return mark{len(m.text), len(m.words)} }

// newMachine returns a machine for positions of the given types. With no program, it only recognises them.
func newMachine(program *typed.Program, types []*typed.Type, sides bool, steering *steering) *machine {
	m := &machine{
		sides: sides, steering: steering, params: make([]param, len(types)),
		vars: map[*typed.Var]*value{}, globals: map[*typed.Global]value{}, bodies: map[*typed.Func]*step{},
	}
	m.ctx = context.Background()
	for c := range byte(letters) {
		m.text = append(m.text, c)
	}
	for i, t := range types {
		if program != nil {
			t = program.Coords[i]
		}
		m.params[i] = param{typ: t, decode: m.decoder(t)}
	}
	if program != nil {
		m.build(program)
	}
	m.constants, m.lasting, m.ticks = m.mark(), m.mark(), 0
	return m
}

// build leaves no body if the constants do not fit.
func (m *machine) build(program *typed.Program) {
	defer func() { asHalt(recover()) }()
	m.args = m.variables(program.Moves.Params)
	m.body = m.block(program.Moves.Body)
}

// asHalt returns what has been recovered, if anything, and passes on any other panic.
func asHalt(recovered any) (_ halt, halted bool) {
	h, halted := recovered.(halt)
	if recovered != nil && !halted {
		panic(recovered)
	}
	return h, halted
}

// diagnose halts the machine if the interpreter finds a fault, such as that a loop never ends.
func (m *machine) diagnose(turns uint64) {
	if m.interpreter == nil {
		return
	}
	if err := game.DiagnoseLoop(m.ctx, m.interpreter, m.out.Atoms.Position(m.state), turns); err != nil {
		panic(halt{err})
	}
}

// An attempt is how a machine has fared with a position.
type attempt uint8

const (
	listed attempt = iota // or stopped by a limit, or by a loop that never ends
	failed
	unfit
)

func (m *machine) run(ctx context.Context, coords game.State, player value, out *game.Options) (_ attempt, err error) {
	if len(coords) != len(m.params) {
		return unfit, nil
	}
	m.ctx, m.meter, m.out, m.player = ctx, limit.MeterOf(ctx), out, player
	m.whileLine = 0
	before := out.Len()
	result, err := m.list(coords)
	out.Resolve()
	if result != listed || err != nil {
		out.Truncate(before)
	}
	m.pay()
	return result, err
}

func (m *machine) list(coords game.State) (result attempt, err error) {
	defer func() {
		if h, halted := asHalt(recover()); halted && h.err == nil {
			result = failed
		} else if halted {
			result, err = listed, h.err
		}
	}()
	if !m.load(coords) {
		return unfit, nil
	} else if m.body == nil {
		return failed, nil
	}
	for i := range m.params {
		*m.args[i] = m.params[i].value
	}
	if len(m.args) > len(m.params) {
		*m.args[len(m.params)] = m.player
	}
	m.ticks += callTicks
	m.body()
	return listed, nil
}
