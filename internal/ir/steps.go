package ir

import (
	"fmt"
	"slices"

	"github.com/grundy/grundy/internal/expr"
	"github.com/grundy/grundy/internal/factor"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/limit"
	"github.com/grundy/grundy/internal/num"
)

func (m *machine) clause(c Clause) func() {
	var coords []*expr.Expr
	parts, regular := make([]func(), len(c.Parts)), true
	for i, part := range c.Parts {
		parts[i] = m.parts(part)
		coords, regular = append(coords, part.Coords...), regular && len(part.Steps) == 0
	}
	y := yield{parts: len(parts), one: func() {
		for _, part := range parts {
			part()
		}
		m.out.EndOption()
	}}
	if regular {
		if y.coords = coords; len(parts) == 1 {
			y.one = m.part(coords, true)
		}
	}
	if c.Points != nil {
		y = m.scoring(c.Points, y)
	}
	return m.nest(c.Steps, y)
}

// scoring returns a yield that gives the option of y its points.
func (m *machine) scoring(e *expr.Expr, y yield) yield {
	points := m.compile(e)
	return yield{parts: y.parts, one: func() {
		y.one()
		n := points(&m.Frame)
		if n > game.MaxPoints || n < -game.MaxPoints {
			m.Failed = true
		}
		m.out.Score(n)
	}}
}

// part compiles the appending of one part, which may be the last of its option.
func (m *machine) part(list []*expr.Expr, last bool) func() {
	coords := m.compileAll(list)
	return func() {
		out := m.out
		for _, coord := range coords {
			word := coord(&m.Frame)
			if out.Words = append(out.Words, word); word < game.MinWord {
				m.Failed = true
			}
		}
		if out.EndPart(); last {
			out.EndOption()
		}
	}
}

// nest compiles steps around what they yield.
func (m *machine) nest(steps []Step, y yield) func() {
	if len(steps) == 0 {
		return y.one
	}
	for _, v := range Binds(steps[0]) {
		m.Vars = append(m.Vars, make([]int64, max(0, v+1-len(m.Vars)))...)
	}
	switch s, rest := steps[0], steps[1:]; s := s.(type) {
	case Guard:
		test, inner := m.compile(s.Test), m.nest(rest, y)
		return func() {
			if test(&m.Frame) != 0 {
				inner()
			}
		}
	case Range:
		s, rest = tighten(s, rest)
		if len(rest) == 0 {
			return m.overRange(s, m.innermost(s.Var, y))
		}
		return m.overRange(s, m.sweep(s.Var, rest, y))
	case Each:
		return m.each(s, rest, y)
	case Loop:
		return m.loop(s, m.nest(rest, y))
	}
	panic(fmt.Sprintf("ir: unknown step %T", steps[0]))
}

// tighten moves the linear guards that follow a range into its bounds.
func tighten(r Range, rest []Step) (Range, []Step) {
	for ; len(rest) > 0 && r.Stride.Op == expr.Const; rest = rest[1:] {
		guard, ok := rest[0].(Guard)
		if !ok || Slack(guard.Test) == nil || !Total(guard.Test) {
			break
		}
		base, slope, ok := Affine(Slack(guard.Test), r.Var)
		if !ok || slope.Op != expr.Const || slope.Is(0) {
			break
		}
		// The guard is x <= edge if the slope is negative, and otherwise x >= -edge.
		edge := expr.New(expr.Div, Tidy(base), expr.Num(slope.Value.Abs()))
		switch upper, rising := slope.Value.Sign() < 0, r.Stride.Value.Sign() > 0; {
		case upper && rising:
			r.To = expr.New(expr.Min, r.To, edge.Plus(1))
		case !upper && !rising:
			r.To = expr.New(expr.Max, r.To, expr.New(expr.Sub, expr.Int(-1), edge))
		case r.Stride.Is(1):
			r.From = expr.New(expr.Max, r.From, expr.New(expr.Sub, expr.Int(0), edge))
		case r.Stride.Is(-1):
			r.From = expr.New(expr.Min, r.From, edge)
		default:
			return r, rest
		}
	}
	return r, rest
}

// A sweep runs what is inside a range, which has count > 0 numbers.
type sweep func(first, stride, count int64)

func (m *machine) overRange(r Range, run sweep) func() {
	from, to, by := m.compile(r.From), m.compile(r.To), m.compile(r.Stride)
	return func() {
		first, stride := from(&m.Frame), by(&m.Frame)
		span, fits := num.Sub64(to(&m.Frame), first)
		if m.Failed = m.Failed || !fits || stride == 0 || span < game.MinWord; m.Failed {
			return
		}
		if stride != 1 {
			span, _ = num.DivMod64(-span, stride)
			span = -span
		}
		if span > 0 {
			run(first, stride, span)
		}
	}
}

// sweep compiles the steps inside the range of variable v.
func (m *machine) sweep(v int, steps []Step, y yield) sweep {
	if run := m.batch(v, steps, y); run != nil {
		return m.inBatches(run, valueTicks(steps))
	}
	return m.oneByOne(v, m.nest(steps, y))
}

// valueTicks returns the cost of passing one value of a batch through steps.
func valueTicks(steps []Step) int64 {
	takesGcd := func(e *expr.Expr) bool { return e.Any(func(node *expr.Expr) bool { return node.Op == expr.Gcd }) }
	ticks := int64(batchTicks)
	for _, step := range steps {
		if slices.ContainsFunc(Exprs(step), takesGcd) {
			ticks += gcdTicks
		}
	}
	return ticks
}

func (m *machine) oneByOne(v int, body func()) sweep {
	return func(x, stride, count int64) {
		for ; count > 0 && m.spend(turnTicks); x, count = x+stride, count-1 {
			m.Vars[v] = x
			body()
		}
	}
}

// innermost returns the sweep of a range in which every turn yields.
func (m *machine) innermost(v int, y yield) sweep {
	affine := y.coords != nil && y.parts > 0
	for _, e := range y.coords {
		_, _, ok := Affine(e, v)
		affine = affine && ok
	}
	var run sweep
	words := 1
	if affine {
		run, words = m.inBulk(v, y.parts, m.compileAll(y.coords)), len(y.coords)+y.parts
	} else {
		run = m.sweep(v, nil, y)
	}
	return func(first, stride, count int64) {
		if count > maxRun {
			if err := limit.Reserve(m.Ctx, count, int64(8*(words+1))); err != nil {
				m.stop(fmt.Errorf("a position has too many options to list: %w", err))
				return
			}
		}
		run(first, stride, count)
	}
}

// inBulk appends options whose coordinates are affine in variable v. Each lies
// between its first and last value, so only those are checked for overflow.
// Twin: oneByOne.
func (m *machine) inBulk(v, parts int, coords []expr.Compiled) sweep {
	words, deltas := make([]int64, len(coords)), make([]int64, len(coords))
	return func(first, stride, count int64) {
		for i, coord := range coords {
			m.Vars[v] = first
			words[i] = coord(&m.Frame)
			last := words[i]
			if count > 1 {
				m.Vars[v] = first + stride
				deltas[i] = coord(&m.Frame) - words[i] // if this wraps, so does adding it
				m.Vars[v] = first + stride*(count-1)
				last = coord(&m.Frame)
			}
			m.Failed = m.Failed || min(words[i], last) < game.MinWord
		}
		for ; count > 0 && m.spend(turnTicks); count -= maxRun {
			run := min(count, maxRun)
			m.out.AddRun(words, deltas, parts, int(run))
			m.listed += run
			switch { // the reader cannot pay, or stop, until the list ends
			case count > maxRun:
				m.spend(run)
			case m.listed > manyOptions:
				m.spend(run * ticksPerWork)
			}
		}
	}
}

func (m *machine) each(e Each, steps []Step, y yield) func() {
	run := m.batch(e.Var, steps, y)
	if run == nil {
		run = m.itemByItem(e.Var, m.nest(steps, y))
	}
	args := m.compileAll(e.Args)
	var items []int64
	return func() {
		items = items[:0]
		for _, arg := range args {
			items = append(items, arg(&m.Frame))
		}
		if e.List != Items && !m.Failed {
			var ok bool
			items, ok = m.expand(e.List, items)
			m.Failed = !ok
		}
		if len(items) > 0 && m.spend(turnTicks*int64(len(items))) {
			run(items)
		}
	}
}

func (m *machine) itemByItem(v int, body func()) batch {
	return func(items []int64) {
		for i := 0; i < len(items) && !m.Failed; i++ {
			m.Vars[v] = items[i]
			body()
		}
	}
}

// expand returns the items of a list in place of its arguments, and whether it has any meaning.
func (m *machine) expand(list List, args []int64) (items []int64, ok bool) {
	n, base, items := args[0], args[len(args)-1], args[:0]
	switch {
	case list == Digits:
		if n < 0 || base < 2 {
			return items, false
		}
		for ; n > 0 || len(items) == 0; n /= base {
			items = append(items, n%base)
		}
		slices.Reverse(items)
	case n <= 0:
		return items, n == 0 || list != Divisors
	case !m.spend(ticksPerWork * factor.SieveWork(n)):
		return items, false
	case list == Divisors:
		items = m.sieve.AppendDivisors(items, n)
	case list == Factors:
		items = m.sieve.AppendFactors(items, n)
	default:
		items = slices.Compact(m.sieve.AppendFactors(items, n))
	}
	return items, true
}

func (m *machine) loop(l Loop, body func()) func() {
	first, while, next := m.compileAll(l.Init), m.compile(l.While), m.compileAll(l.Next)
	values := make([]int64, len(l.Vars))
	set := func(to []expr.Compiled) {
		for i, e := range to {
			values[i] = e(&m.Frame)
		}
		for i, v := range l.Vars {
			m.Vars[v] = values[i]
		}
	}
	return func() {
		var turns uint64
		for set(first); while(&m.Frame) != 0 && m.spend(turnTicks); set(next) {
			body()
			turns++
			if game.IsSuspect(turns) {
				m.stop(game.DiagnoseLoop(m.Ctx, m.fallback, game.FromWords(m.state), turns))
			}
		}
		m.inLongLoop = m.inLongLoop || m.Failed && turns >= game.LongLoop
	}
}
