package kernel

import (
	"context"
	"math"
	"slices"
	"sort"

	"github.com/grundy/grundy/internal/expr"
	"github.com/grundy/grundy/internal/ir"
	"github.com/grundy/grundy/internal/num"
)

// maxIrregular is how many small heaps may have moves that are not those of the set.
const maxIrregular = 1 << 12

// A moveSet lists the amounts that rules subtract, as far as they are needed.
//
// By the form of the clauses, each amount s is free of the heap, and is allowed
// from some heap on, its birth. Births are computed exactly. Where every birth
// is s + floor, the options of n are all the n - s that are at least floor. Any
// other birth disturbs only the heaps below it or below s + floor, and those are
// called irregular.
type moveSet struct {
	sources   []*source
	moves     []int32 // ascending and distinct, once reach has returned true
	floor     int     // the least heap that a move may leave
	left      int     // what the latest move leaves at its birth
	sorted    int     // how many of the moves were there at the last sorting
	horizon   int     // every move of the heaps below it is listed
	turns     int     // how many turns of loops the latest call of reach took
	irregular int     // heaps below it must be asked of the rules
}

// A source is a clause with at most one loop, and how far that loop has got.
type source struct {
	expr.Frame
	before, while, after []condition
	take                 expr.Compiled

	vars        []int
	first, next []expr.Compiled
	to          expr.Compiled   // the end of a range, which never falls as the heap grows
	items       []expr.Compiled // what is left of a list
	scratch     []int64

	started, done bool
	birth         int64 // of the loop's current turn

	isWhile    bool
	whileTurns int64 // so far, if it is one
}

// A condition is a test that is free of the heap n if slope is 0, and otherwise
// slope*n + value >= 0 with slope > 0.
type condition struct {
	value expr.Compiled
	slope int64
}

// readMoveSet returns nil if the program is not a subtraction game.
func readMoveSet(p *ir.Program) *moveSet {
	floor := 0
	for range 2 { // the floor is 0, or else what the move that spoiled that leaves
		set, trial := readSources(p, floor)
		if set == nil {
			break
		}
		// Rules whose early births are already irregular are better off elsewhere.
		_, _ = trial.reach(context.Background(), 4*maxIrregular, 4*maxIrregular) // other failures are for Extend to report
		if trial.irregular <= maxIrregular {
			return set
		}
		floor = min(max(trial.left, 0), maxIrregular)
	}
	return nil
}

// readSources returns the set, or nil, and a likeness of it that needs no interpreter.
func readSources(p *ir.Program, floor int) (set, trial *moveSet) {
	set, trial = &moveSet{floor: floor}, &moveSet{floor: floor}
	for _, c := range p.Clauses {
		if end, ok := lastsUntil(c); ok {
			set.irregular = max(set.irregular, end)
			continue
		}
		s := readSource(c)
		if s == nil {
			return nil, nil
		}
		set.sources = append(set.sources, s)
		// Without its slow tests a clause has more moves, which suffice to choose a kernel.
		c.Steps = slices.DeleteFunc(slices.Clone(c.Steps), func(step ir.Step) bool { return !binds(step) && opaque(step) })
		if !slices.ContainsFunc(c.Steps, opaque) && !hasOpaque(target(c)) {
			trial.sources = append(trial.sources, readSource(c))
		}
	}
	return set, trial
}

func opaque(step ir.Step) bool { return slices.ContainsFunc(ir.Exprs(step), hasOpaque) }

func hasOpaque(e *expr.Expr) bool {
	return e.Any(func(node *expr.Expr) bool { _, ok := node.Func.(*expr.Opaque); return ok })
}

// lastsUntil reports whether a clause's first guards confine it to a few small heaps, below end.
func lastsUntil(c ir.Clause) (end int, ok bool) {
	for _, step := range c.Steps {
		guard, ok := step.(ir.Guard)
		if !ok || !ir.Total(guard.Test) {
			break
		}
		for _, test := range ir.Conjuncts(guard.Test) {
			if test.Op == expr.Eq && test.Args[1].Op == expr.Const {
				test = expr.New(expr.Le, test.Args...)
			}
			if base, slope, ok := inequality(test, heapVar); ok && slope < 0 {
				if top, ok := constant(base); ok && top/-slope < maxIrregular {
					return int(top/-slope) + 1, true
				}
			}
		}
	}
	return 0, false
}

// constant returns the value of a constant small enough to multiply by another.
func constant(e *expr.Expr) (int64, bool) {
	e = ir.Tidy(e)
	n, fits := e.Value.Int64()
	return n, e.Op == expr.Const && fits && -maxHeap <= n && n <= maxHeap
}

// linear writes e as base + slope*x, where x is variable v.
func linear(e *expr.Expr, v int) (base *expr.Expr, slope int64, ok bool) {
	base, times, ok := ir.Affine(e, v)
	if ok {
		slope, ok = constant(times)
	}
	return base, slope, ok
}

// inequality writes a test as base + slope*x >= 0, where x is variable v.
func inequality(test *expr.Expr, v int) (base *expr.Expr, slope int64, ok bool) {
	slack := ir.Slack(test)
	if slack == nil {
		return nil, 0, false
	}
	return linear(slack, v)
}

func readSource(c ir.Clause) *source {
	if target(c) == nil {
		return nil
	}
	base, slope, ok := linear(target(c), heapVar)
	if !ok || slope != 1 {
		return nil
	}
	s := &source{take: expr.New(expr.Sub, expr.Int(0), base).Compile()}
	tests := &s.before
	for _, step := range c.Steps {
		if guard, isGuard := step.(ir.Guard); isGuard {
			ok = readConditions(guard.Test, tests)
		} else {
			ok, tests = s.vars == nil && s.readLoop(step), &s.after
		}
		if !ok {
			return nil
		}
	}
	s.Vars = make([]int64, slices.Max(append([]int{heapVar}, s.vars...))+1)
	return s
}

func readConditions(test *expr.Expr, list *[]condition) bool {
	for _, test := range ir.Conjuncts(test) {
		if test.Equal(expr.New(expr.Ne, expr.V(heapVar), expr.Int(0))) {
			test = expr.New(expr.Lt, expr.Int(0), expr.V(heapVar))
		}
		if !test.Uses(heapVar) {
			*list = append(*list, condition{value: test.Compile()})
		} else if base, slope, ok := inequality(test, heapVar); ok && slope > 0 {
			*list = append(*list, condition{base.Compile(), slope})
		} else {
			return false
		}
	}
	return true
}

func (s *source) readLoop(step ir.Step) bool {
	s.vars = ir.Binds(step)
	free := true
	compile := func(list ...*expr.Expr) (compiled []expr.Compiled) {
		for _, e := range list {
			compiled, free = append(compiled, e.Compile()), free && !e.Uses(heapVar)
		}
		return compiled
	}
	switch l := step.(type) {
	case ir.Range:
		s.first, s.next = compile(l.From), compile(expr.New(expr.Add, expr.V(l.Var), l.Stride))
		s.to = l.To.Compile()
		stride, ok := constant(l.Stride)
		return free && ok && stride > 0 && rising(l.To)
	case ir.Each:
		s.items = compile(l.Args...)
		s.done = len(s.items) == 0
		return free && l.List == ir.Items
	case ir.Loop:
		s.isWhile = true
		s.first, s.next = compile(l.Init...), compile(l.Next...)
		return free && len(s.vars) > 0 && readConditions(l.While, &s.while)
	}
	return false
}

// rising reports whether, by its form, e never falls as the heap grows from 0.
func rising(e *expr.Expr) bool {
	if e.Op == expr.Var || !e.Uses(heapVar) {
		return true
	}
	positive := func(e *expr.Expr) bool { return e.Op == expr.Const && e.Value.Sign() > 0 }
	switch a, b := e.Args[0], e.Args[len(e.Args)-1]; e.Op {
	case expr.Add, expr.Min, expr.Max, expr.Isqrt:
		return rising(a) && rising(b)
	case expr.Sub:
		return rising(a) && !b.Uses(heapVar)
	case expr.Mul:
		return positive(a) && rising(b) || rising(a) && positive(b)
	case expr.Div, expr.Shr:
		return rising(a) && positive(b)
	case expr.Abs:
		return a.Op == expr.Var
	case expr.Call:
		digital, ok := e.Func.(*expr.Digital)
		return ok && digital.Measure == expr.Length && len(e.Args) == 1 && a.Op == expr.Abs && rising(a)
	}
	return false
}

// reach works towards listing the moves of all heaps below horizon, for at most
// so many turns of each loop, and reports whether it got there.
func (m *moveSet) reach(ctx context.Context, horizon, mostTurns int) (bool, error) {
	m.turns = 0
	if horizon <= m.horizon {
		return true, nil
	}
	for _, s := range m.sources {
		s.Ctx = ctx
		for turns := 0; !s.done; turns++ {
			if turns == mostTurns {
				return false, nil
			}
			if err := grow(ctx, &m.moves, len(m.moves)+1, 4); err != nil {
				return false, err
			}
			m.turns++
			s.Failed = false
			more := s.turn(m, int64(horizon)-1)
			if s.Failed || m.irregular > maxIrregular || s.mayBeEndless(horizon) {
				return false, failure(ctx, m.horizon)
			}
			if !more {
				break
			}
		}
	}
	if len(m.moves) > m.sorted {
		slices.Sort(m.moves)
		m.moves = slices.Compact(m.moves)
	}
	m.sorted, m.horizon = len(m.moves), horizon
	return true, nil
}

// A while loop has about one turn for each take. One that has far more is left to the
// compiled rules, which can find out whether it ends.
const (
	maxTurnsPerHeap = 64
	spareTurns      = 1 << 20
)

func (s *source) mayBeEndless(horizon int) bool {
	return s.whileTurns > spareTurns+maxTurnsPerHeap*int64(horizon)
}

// turn runs one turn of the loop if a heap up to last does, and reports whether
// it did. A turn that fails can be run again.
func (s *source) turn(m *moveSet, last int64) bool {
	if !s.started && !s.start(last) {
		return false
	}
	if len(s.items) > 0 {
		s.Vars[s.vars[0]] = s.items[0](&s.Frame)
	}
	birth := s.earliest(s.while, s.birth)
	if birth > last || !s.inRange(last) || s.Failed {
		return false
	}
	if born := s.earliest(s.after, birth); born <= maxHeap {
		take := s.take(&s.Frame)
		if born = s.enters(born, take, last); s.Failed || take < 1 || take > maxHeap {
			s.Failed = true
			return false
		}
		if m.moves, m.left = append(m.moves, int32(take)), int(born-take); m.left != m.floor {
			m.irregular = max(m.irregular, int(born), int(take)+m.floor)
		}
	}
	if s.assign(s.next); s.Failed {
		return false
	}
	if len(s.items) > 0 {
		s.items = s.items[1:]
	}
	if s.isWhile {
		s.whileTurns++
	}
	s.birth, s.done = birth, len(s.next) == 0 && len(s.items) == 0
	return true
}

// start enters the loop, if a heap up to last does.
func (s *source) start(last int64) bool {
	if s.birth = s.earliest(s.before, 0); s.birth > last {
		return false
	}
	s.assign(s.first)
	s.inRange(s.birth) // an end that has no value somewhere has none at the first heap
	s.started = !s.Failed
	return s.started
}

// assign changes all of the loop's variables at once, unless a value fails.
func (s *source) assign(values []expr.Compiled) {
	s.scratch = s.scratch[:0]
	for _, value := range values {
		s.scratch = append(s.scratch, value(&s.Frame))
	}
	for i := 0; i < len(values) && !s.Failed; i++ {
		s.Vars[s.vars[i]] = s.scratch[i]
	}
}

// earliest returns the least heap, from birth on, that passes the tests. It is
// beyond maxHeap if there is none.
func (s *source) earliest(tests []condition, birth int64) int64 {
	for i := 0; i < len(tests) && birth <= maxHeap; i++ {
		value := tests[i].value(&s.Frame)
		if slope := tests[i].slope; slope > 0 {
			quotient, _ := num.DivMod64(max(value, -math.MaxInt64), slope)
			birth = max(birth, -quotient)
		} else if value == 0 {
			return math.MaxInt64
		}
	}
	return birth
}

func (s *source) inRange(heap int64) bool {
	s.Vars[heapVar] = heap
	return s.to == nil || s.Vars[s.vars[0]] < s.to(&s.Frame)
}

// enters returns the least heap, from birth on, whose range holds the current
// turn. That of last does, and the answer is likely to be guess.
func (s *source) enters(birth, guess, last int64) int64 {
	if birth >= last || s.inRange(birth) {
		return birth
	}
	if birth < guess && guess <= last && s.inRange(guess) && !s.inRange(guess-1) {
		return guess
	}
	return birth + int64(sort.Search(int(last-birth), func(i int) bool { return s.inRange(birth + int64(i)) }))
}
