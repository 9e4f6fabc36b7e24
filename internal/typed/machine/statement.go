package machine

import (
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/limit"
	"github.com/grundy/grundy/internal/typed"
)

// A step is a statement as a closure. Its result says what runs next.
type step func() flow

type flow uint8

const (
	onward flow = iota
	continued
	broken
	returned
)

// maxDepth is how deep calls may nest. The interpreter, which has its own bound, deals with more.
const maxDepth = 10_000

func (m *machine) block(body []*typed.Stmt) step {
	switch len(body) {
	case 0:
		return func() flow { return onward }
	case 1:
		return m.statement(body[0])
	}
	steps := make([]step, len(body))
	for i, s := range body {
		steps[i] = m.statement(s)
	}
	return func() flow {
		for _, s := range steps {
			if next := s(); next != onward {
				return next
			}
		}
		return onward
	}
}

func (m *machine) statement(s *typed.Stmt) step {
	switch s.Verb {
	case typed.Break:
		return func() flow { return broken }
	case typed.Continue:
		return func() flow { return continued }
	case typed.For:
		return m.loop(s.Target, s.Value, m.block(s.Body), ticksOf(s.Body))
	case typed.If:
		return m.branch(s)
	case typed.Assign:
		return m.assignment(s)
	}
	x := m.expr(s.Value)
	switch s.Verb {
	case typed.While:
		body, ticks := m.block(s.Body), ticksOf(s.Body)+ticksIn(s.Value)
		return func() flow {
			outer, last := m.whileLine, onward
			m.whileLine = s.Line
			for turns := uint64(0); last < broken && x.get() != 0; turns++ {
				if game.IsSuspect(turns) {
					m.diagnose(turns)
				}
				m.tick(ticks)
				last = body()
			}
			m.whileLine = outer
			return afterLoop(last)
		}
	case typed.Return:
		return func() flow { m.result = x.get(); return returned }
	case typed.Offer:
		offer := m.offer(s.Value.Type)
		return func() flow { offer(x.get()); return returned }
	}
	return func() flow { x.get(); return onward }
}

func afterLoop(last flow) flow {
	if last == returned {
		return returned
	}
	return onward
}

// ticksOf estimates one run of some statements, apart from the turns of their loops. Half of all branches run.
func ticksOf(body []*typed.Stmt) (ticks int) {
	for _, s := range body {
		ticks += nodeTicks + ticksIn(s.Value) + ticksIn(s.Target)
		if s.Verb == typed.If {
			ticks += (ticksOf(s.Body) + ticksOf(s.Else)) / 2
		}
	}
	return ticks + nodeTicks
}

func ticksIn(e *typed.Expr) (ticks int) {
	e.Walk(func(*typed.Expr) { ticks += nodeTicks })
	return ticks
}

func (m *machine) branch(s *typed.Stmt) step {
	test, yes := m.test(s.Value), m.block(s.Body)
	if len(s.Else) == 0 {
		return guarded(test, yes)
	}
	no := m.block(s.Else)
	return func() flow {
		if test() {
			return yes()
		}
		return no()
	}
}

func guarded(test func() bool, body step) step {
	return func() flow {
		if test() {
			return body()
		}
		return onward
	}
}

func (m *machine) assignment(s *typed.Stmt) step {
	x := m.expr(s.Value)
	switch target := s.Target; {
	case target.Op == typed.Variable:
		at := m.variable(target.Var)
		return func() flow { *at = x.get(); return onward }
	case target.Op == typed.Index && target.Args[0].Type.Kind == typed.List:
		list, index := m.expr(target.Args[0]), m.expr(target.Args[1])
		return func() flow {
			item := x.get()
			m.setItem(list.get(), index.get(), item)
			return onward
		}
	}
	store := m.store(s.Target)
	return func() flow { store(x.get()); return onward }
}

func (m *memory) setItem(list, i, item value) {
	m.mayChange(list)
	items := m.words[list]
	m.words[startOf(items)+within(i, lengthOf(items))] = item
}

// store returns the assignment to any target.
func (m *machine) store(target *typed.Expr) func(value) {
	switch target.Op {
	case typed.Variable:
		at := m.variable(target.Var)
		return func(v value) { *at = v }
	case typed.Display:
		return m.unpack(target)
	case typed.Fail:
		return func(value) { giveUp() }
	}
	x, index, t := m.expr(target.Args[0]), m.expr(target.Args[1]), target.Args[0].Type
	if t.Kind == typed.List {
		return func(v value) { m.setItem(x.get(), index.get(), v) }
	}
	o := m.orderOf(t.Items())
	return func(v value) { m.put(x.get(), index.get(), v, o) }
}

func (m *machine) unpack(pattern *typed.Expr) func(value) {
	targets, isList := pattern.Args, pattern.Type.Kind == typed.List
	if !isList && len(targets) == 2 && targets[0].Op == typed.Variable && targets[1].Op == typed.Variable {
		first, second := m.variable(targets[0].Var), m.variable(targets[1].Var)
		return func(v value) {
			need(lengthOf(v) == 2)
			*first, *second = m.words[startOf(v)], m.words[startOf(v)+1]
		}
	}
	stores := make([]func(value), len(targets))
	for i, target := range targets {
		stores[i] = m.store(target)
	}
	return func(v value) {
		if isList {
			v = m.tupleOf(m.items(v)) // a target may be an item of it
		}
		need(lengthOf(v) == len(stores))
		for i, item := range m.slice(v) {
			stores[i](item)
		}
	}
}

// loop returns "for target in source: body", where a turn costs so many ticks.
func (m *machine) loop(target, source *typed.Expr, body step, ticks int) step {
	at := new(value)
	if target.Op == typed.Variable {
		at = m.variable(target.Var)
	} else {
		store, rest := m.store(target), body
		body = func() flow { store(*at); return rest() }
	}
	if items := m.guidedItems(source); items != nil {
		return m.walkSome(at, items, body, ticks)
	}
	if source.Op == "range" {
		return m.count(at, source, body, ticks)
	}
	x, items, locks := m.expr(source), m.itemsOf(source.Type), source.Type.IsMutable()
	if borrows(source) {
		return m.borrowing(x, func(x code) step { return m.walk(at, x, items, locks, body, ticks) })
	}
	return m.walk(at, x, items, locks, body, ticks)
}

// borrows reports whether e is an iterator whose lists are free again once a loop has read it.
func borrows(e *typed.Expr) bool {
	borrowed, calls := false, false
	e.Walk(func(part *typed.Expr) {
		borrowed, calls = borrowed || part.Op == typed.Borrow, calls || part.Op == typed.Call
	})
	return borrowed && !calls && (e.Op == "zip" || e.Op == "enumerate" || e.Op == "reversed")
}

// borrowing returns a loop over x that then unlocks what x has borrowed.
func (m *machine) borrowing(x code, loop func(code) step) step {
	source := new(value)
	read := loop(code{at: source})
	return func() flow {
		base := len(m.borrowed)
		*source = x.get()
		top := len(m.borrowed)
		next := read()
		for _, list := range m.borrowed[base:top] {
			m.lock(list, -1)
		}
		m.borrowed = m.borrowed[:base] // what the body has borrowed stays locked
		return next
	}
}

func (m *machine) borrow(list value) value {
	m.lock(list, 1)
	m.borrowed = append(m.borrowed, list)
	return list
}

// lock counts the loops that read a list. Constants are frozen, and outlive a loop that is cut short.
func (m *machine) lock(list, change value) {
	if int(list) >= m.constants.words {
		m.words[list+locksAt] += change
	}
}

func (m *machine) walk(at *value, x code, items func(value) value, locks bool, body step, ticks int) step {
	return func() (last flow) {
		source := x.get()
		if locks {
			m.lock(source, 1)
		}
		for _, item := range m.slice(items(source)) {
			*at = item
			m.tick(ticks)
			if last = body(); last >= broken {
				break
			}
		}
		if locks {
			m.lock(source, -1)
		}
		return afterLoop(last)
	}
}

// count returns a loop over a range, which is not written out.
func (m *machine) count(at *value, source *typed.Expr, body step, ticks int) step {
	from, to, by := m.expr(source.Args[0]), m.expr(source.Args[1]), m.expr(source.Args[2])
	return func() flow {
		i, end, stride := from.get(), to.get(), by.get()
		for n := rangeLength(i, end, stride); n > 0; n-- {
			*at = i
			i += stride
			m.tick(ticks)
			if next := body(); next >= broken {
				return afterLoop(next)
			}
		}
		return onward
	}
}

func rangeLength(from, to, by value) uint64 {
	switch {
	case by == 1 && from < to:
		return uint64(to - from)
	case by > 0 && from < to:
		return uint64(to-from-1)/uint64(by) + 1
	case by < 0 && from > to:
		return uint64(from-to-1)/uint64(-by) + 1
	}
	need(by != 0)
	return 0
}

// clauses wraps body in the loops and tests of a comprehension.
func (m *machine) clauses(e *typed.Expr, body step) step {
	ticks := nodeTicks + ticksIn(e.Args[0])
	for i := len(e.Clauses) - 1; i >= 0; i-- {
		c := e.Clauses[i]
		if c.Target == nil {
			body = guarded(m.test(c.Value), body)
		} else {
			body = m.loop(c.Target, c.Value, body, ticks)
			ticks = nodeTicks
		}
		ticks += ticksIn(c.Value)
	}
	return body
}

// call returns a call of a helper. Each variable has one place, so a recursive call saves those of the last.
func (m *machine) call(e *typed.Expr) code {
	fn, body := e.Func, m.bodies[e.Func]
	if body == nil {
		body = new(step)
		m.bodies[fn] = body
		*body = m.block(fn.Body)
	}
	args, params, ticks := m.exprs(e.Args), m.variables(fn.Params), callTicks+ticksOf(fn.Body)
	var saved []*value
	if fn.Recursive {
		saved = m.variables(fn.Locals)
	}
	return run(func() value {
		base := len(m.stack)
		for _, arg := range args {
			m.push(arg.get())
		}
		for _, at := range saved {
			m.push(*at)
		}
		for i, at := range params {
			*at = m.stack[base+i]
		}
		m.depth++
		need(m.depth < maxDepth)
		limit.Descend(m.depth)
		m.tick(ticks)
		(*body)()
		m.depth--
		for i, at := range saved {
			*at = m.stack[base+len(args)+i]
		}
		m.stack = m.stack[:base]
		return m.result
	})
}
