package ir

import (
	"context"
	"slices"
	"sync"

	"github.com/grundy/grundy/internal/expr"
	"github.com/grundy/grundy/internal/factor"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/limit"
	"github.com/grundy/grundy/internal/num"
)

// Compile returns the rules of p on machine words. Wherever words do not
// suffice, or anything fails, the answer is that of fallback, which must be the
// same game and is the plain twin.
func Compile(p *Program, fallback game.Rules) game.Rules { return compile(p, fallback) }

// CompileUnshared returns the moves of Compile, for one goroutine.
func CompileUnshared(p *Program, fallback game.Rules) game.Mover {
	return compile(p, fallback).Unshared()
}

func compile(p *Program, fallback game.Rules) *compiled {
	c := &compiled{Rules: fallback, program: p}
	c.machines.New = func() any { return newMachine(p, false) }
	return c
}

type compiled struct {
	game.Rules
	program  *Program
	machines sync.Pool // they carry nothing from call to call that changes the work counted
}

// A machine is a program as closures, for one goroutine.
type machine struct {
	expr.Frame
	out     *game.Options
	stopped error // the limit or the fault that set Failed, if one did
	ticks   int64 // since the last look at the context
	listed  int64 // options of this position that were appended in runs
	sieve   factor.Sieve
	memos   map[expr.Func]*expr.Opaque // nil if it remembers nothing

	pairsCancel bool // of equal parts in a split

	fallback   game.Mover
	state      game.State // whose moves are being listed
	inLongLoop bool       // it failed there

	clauses []func()
	start   []expr.Compiled
	domain  expr.Compiled
}

func newMachine(p *Program, remembers bool) *machine {
	m := &machine{pairsCancel: p.Info().HasNimbers()}
	m.Forgetful = !remembers
	if remembers {
		m.memos = map[expr.Func]*expr.Opaque{}
	}
	m.Vars = make([]int64, max(len(p.Coords), len(p.Typed)))
	for _, c := range p.Clauses {
		m.clauses = append(m.clauses, m.clause(c))
	}
	if m.start = m.compileAll(p.Start); p.Start == nil {
		m.start = m.compileAll(expr.Vars(len(p.Typed)))
	}
	if p.Domain != nil {
		m.domain = m.compile(p.Domain)
	}
	return m
}

func (c *compiled) acquire(ctx context.Context) *machine {
	m := c.machines.Get().(*machine)
	m.Ctx, m.Failed, m.stopped = ctx, false, nil
	return m
}

func (c *compiled) release(m *machine) {
	m.pay()
	m.Ctx, m.out, m.ticks = nil, nil, 0
	c.machines.Put(m)
}

// Moves implements game.Rules.
func (c *compiled) Moves(ctx context.Context, state game.State, out *game.Options) error {
	m := c.acquire(ctx)
	defer c.release(m)
	return (&unshared{c, m}).Moves(ctx, state, out)
}

// Unshared returns the same moves for one goroutine. They are faster, since they
// need no pool and remember what the interpreter has told them.
func (c *compiled) Unshared() game.Mover { return &unshared{rules: c} }

type unshared struct {
	rules   *compiled
	machine *machine // nil until it is needed
}

func (u *unshared) Info() game.Info { return u.rules.Info() }

func (u *unshared) Moves(ctx context.Context, state game.State, out *game.Options) error {
	if u.machine == nil {
		u.machine = newMachine(u.rules.program, true)
	}
	c, m := u.rules, u.machine
	if len(state) != len(c.program.Coords) {
		return c.Rules.Moves(ctx, state, out)
	}
	m.Ctx, m.out, m.Failed, m.stopped = ctx, out, false, nil
	m.fallback, m.state, m.inLongLoop = c.Rules, state, false
	m.listed = 0
	for i, word := range state {
		m.Vars[i], m.Failed = word, m.Failed || word < game.MinWord
	}
	before := out.Len()
	m.spend(turnTicks * int64(len(m.clauses)+1))
	for i := 0; i < len(m.clauses) && !m.Failed; i++ {
		m.clauses[i]()
		if m.inLongLoop {
			m.stopped = game.BlameLoop(m.stopped, c.program.Name, c.program.Clauses[i].Line)
		}
	}
	if !m.Failed {
		return nil
	}
	out.Truncate(before)
	if m.stopped != nil {
		return m.stopped
	}
	return c.Rules.Moves(ctx, state, out)
}

// load sets the variables to a typed position, and reports whether it fits.
func (c *compiled) load(m *machine, typed game.Typed) bool {
	if len(typed) != len(c.program.Typed) {
		return false
	}
	for i, coord := range typed {
		word, fits := coord.Int.Int64()
		if m.Vars[i] = word; !fits || coord.Kind != game.Integer {
			return false
		}
	}
	return true
}

// Start implements game.Rules. Negative positions, which some rules refuse, go to the fallback.
func (c *compiled) Start(ctx context.Context, typed game.Typed) (game.Position, error) {
	m := c.acquire(ctx)
	defer c.release(m)
	if c.load(m, typed) && slices.Min(m.Vars[:len(typed)]) >= 0 {
		first := make(game.Position, len(m.start))
		for i, coord := range m.start {
			first[i].Int = num.Of(coord(&m.Frame))
		}
		if !m.Failed {
			return first, nil
		}
	}
	return c.Rules.Start(ctx, typed)
}

// InDomain implements game.Rules.
func (c *compiled) InDomain(ctx context.Context, typed game.Typed) (bool, error) {
	m := c.acquire(ctx)
	defer c.release(m)
	if m.domain != nil && c.load(m, typed) {
		if inside := m.domain(&m.Frame) != 0; !m.Failed {
			return inside, nil
		}
	}
	return c.Rules.InDomain(ctx, typed)
}

// The machine counts its work in ticks of about a nanosecond. Whoever reads the
// options pays for those, so these are the costs of finding them.
const (
	ticksPerWork = 10
	turnTicks    = 8  // one turn of a loop
	batchTicks   = 5  // one value in a batch
	gcdTicks     = 20 // more for it, if a guard takes a greatest common divisor

	pollTicks = 1 << 13 // between looks at the context
	maxRun    = 1 << 12 // the most options that are appended at once

	// Nested ranges append a huge list in short runs. Past this many options, more
	// than a position of any table has, those are paid for as they come.
	manyOptions = 1 << 18
)

// spend counts work, and reports whether the machine may go on.
func (m *machine) spend(ticks int64) bool {
	m.ticks += ticks
	if m.ticks >= pollTicks {
		m.poll()
	}
	return !m.Failed
}

// pay charges the meter for the ticks so far.
func (m *machine) pay() {
	if m.ticks >= ticksPerWork {
		limit.MeterOf(m.Ctx).Spend(m.ticks / ticksPerWork)
		m.ticks %= ticksPerWork
	}
}

// poll looks at the context, and makes sure that the options have room to grow.
func (m *machine) poll() {
	const (
		longList     = 1 << 20 // words; a shorter list may grow unannounced
		nearlyFull   = 16 * maxRun
		bytesPerWord = 32 // with the ends of parts and options, and the copy as it grows
	)
	m.pay()
	m.stop(limit.Err(m.Ctx))
	words := len(m.out.Words)
	if words > longList && cap(m.out.Words)-words < nearlyFull {
		m.stop(limit.Reserve(m.Ctx, int64(words), bytesPerWord))
	}
}

func (m *machine) stop(err error) {
	if err != nil && !m.Failed {
		m.stopped, m.Failed = err, true
	}
}

func (m *machine) compile(e *expr.Expr) expr.Compiled { return m.memoise(e).Compile() }

func (m *machine) compileAll(list []*expr.Expr) []expr.Compiled {
	compiled := make([]expr.Compiled, len(list))
	for i, e := range list {
		compiled[i] = m.compile(e)
	}
	return compiled
}

// memoise returns e with each Opaque, and each call that factors, replaced by one that remembers its results.
func (m *machine) memoise(e *expr.Expr) *expr.Expr {
	if m.memos == nil {
		return e
	}
	e = e.Map(m.memoise)
	slow, ok := e.Func.(*expr.Opaque)
	if _, isFold := e.Func.(*expr.PrimeFold); isFold || e.Func == expr.LeastPrime || e.Func == expr.GreatestPrime {
		slow, ok = &expr.Opaque{Name: "factors", Run: e.Func.Call}, true
	}
	if !ok {
		return e
	}
	if m.memos[e.Func] == nil {
		m.memos[e.Func] = &expr.Opaque{Name: slow.Name, Line: slow.Line, Run: remember(slow)}
	}
	return expr.Apply(m.memos[e.Func], e.Args...)
}

func remember(slow *expr.Opaque) func(context.Context, []num.Int) (num.Int, error) {
	const most = 1 << 18
	known := map[[4]int64]num.Int{}
	return func(ctx context.Context, args []num.Int) (num.Int, error) {
		var key [4]int64
		if len(args) > len(key) {
			return slow.Run(ctx, args)
		}
		for i, arg := range args {
			key[i], _ = arg.Int64() // compiled calls pass words
		}
		if result, ok := known[key]; ok {
			return result, nil
		}
		result, err := slow.Run(ctx, args)
		if err == nil && len(known) < most {
			known[key] = result
		}
		return result, err
	}
}
