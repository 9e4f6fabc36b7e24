package sandbox

import (
	"context"
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/grundy/grundy/internal/game"
)

// Coverage is what the tests of an instrumented program have given. Each slice
// has a place for each test. See game.DistanceTracer.
type Coverage struct {
	Seen      []game.Results
	Distances []uint64 // nil if they are not wanted
}

// Instrumented loads p again so that the tests which entry can reach report to
// [Machine.Record]. It also returns those tests.
func (p *Program) Instrumented(ctx context.Context, entry *starlark.Function) (*Program, []game.Test, error) {
	// Resolving uses a tree up, so the tests are found in one parse and marked in another.
	resolved, err := p.source.Parse()
	if err != nil {
		return nil, nil, err
	}
	m := p.Acquire(ctx)
	found, err := m.findTests(resolved, entry)
	m.Release()
	if err != nil {
		return nil, nil, err
	}
	file, err := p.source.Parse()
	if err != nil {
		return nil, nil, err
	}
	all := nodes(file)
	tests := map[syntax.Node]int{}
	described := make([]game.Test, len(found))
	for i, test := range found {
		node := all[test.index]
		tests[node] = i
		line := p.source.Line(syntax.Start(node))
		described[i] = game.Test{Line: line, IsAmount: test.isAmount, DecidedBy: test.decidedBy}
	}
	twin, err := load(ctx, p.source, file, tests, nil)
	return twin, described, err
}

// Record makes the machine add to c until it is released.
func (m *Machine) Record(c Coverage) { m.coverage = c }

func newCoverage(tests int) Coverage {
	return Coverage{make([]game.Results, tests), slices.Repeat([]uint64{game.NoDistance}, tests)}
}

// add merges another coverage, which has distances, into c.
func (c Coverage) add(other Coverage) {
	for i := range c.Seen {
		c.Seen[i] |= other.Seen[i]
	}
	for i := range c.Distances {
		c.Distances[i] = min(c.Distances[i], other.Distances[i])
	}
}

// instrument returns e, guarded, as a call that reports to the given test.
func (r *rewriter) instrument(e syntax.Expr, test int) syntax.Expr {
	pos := syntax.Start(e)
	index := &syntax.Literal{Token: syntax.INT, TokenPos: pos, Value: int64(test)}
	if b, ok := e.(*syntax.BinaryExpr); ok && isComparison(b.Op) {
		return call("compare", b.OpPos, index, ident("$"+b.Op.String(), b.OpPos), r.expr(b.X), r.expr(b.Y))
	}
	return call("test", pos, index, r.guarded(e))
}

// recordTest takes the index of a test and its value, which it returns.
func recordTest(c invocation) (starlark.Value, error) {
	test, _ := word(c.args[0])
	c.coverage.note(test, c.args[1])
	return c.args[1], nil
}

// recordComparison takes the index of a test, the guard of a comparison and its
// two sides. It returns the result of the comparison.
func recordComparison(c invocation) (starlark.Value, error) {
	test, _ := word(c.args[0])
	result, err := c.args[1].(*starlark.Builtin).CallInternal(&c.thread, c.args[2:], nil)
	if err != nil {
		return nil, err
	}
	c.coverage.note(test, result)
	if distances := c.coverage.Distances; distances != nil {
		distances[test] = min(distances[test], distance(c.args[2], c.args[3]))
	}
	return result, nil
}

func (c Coverage) note(test int64, v starlark.Value) {
	switch {
	case c.Seen == nil: // the file is loading
	case bool(v.Truth()):
		c.Seen[test] |= game.WasTrue
	default:
		c.Seen[test] |= game.WasFalse
	}
}

func distance(x, y starlark.Value) uint64 {
	a, xNumber := Number(x)
	b, yNumber := Number(y)
	if !xNumber || !yNumber {
		return game.NoDistance
	}
	const farthest = game.NoDistance - 1
	if gap, fits := a.Sub(b).Abs().Uint64(); fits {
		return min(gap, farthest)
	}
	return farthest
}

// A tracedResult is what an instrumented program caches: a result, and what the
// tests gave on the way to it. Without that the cache would hide them.
type tracedResult struct {
	starlark.Value
	coverage Coverage
}

// callTraced calls fn and returns the result with a coverage of its own.
func (m *Machine) callTraced(fn starlark.Value, args starlark.Tuple) (tracedResult, error) {
	const testBytes = 9 // its results and its distance
	if err := m.Reserve(m.program.tests, testBytes); err != nil {
		return tracedResult{}, err
	}
	outer, own := m.coverage, newCoverage(m.program.tests)
	m.coverage = own
	result, err := m.Call(fn, args)
	m.coverage = outer
	outer.add(own)
	return tracedResult{result, own}, err
}
