package discover

// This file measures branch coverage, by the interpreter. A branch of the rules that
// ran neither in the table nor in a far test is a part of the game that was never
// seen. This works even where the rules cannot be read symbolically.

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/guess/sample"
	"github.com/grundy/grundy/internal/limit"
	"github.com/grundy/grundy/internal/num"
)

const (
	coverageWork = 8 << 20 // for tracing the table, and as much again for the far tests
	traceWork    = 1 << 20 // for tracing one position
	// smallCoord bounds the positions at which rules have their base cases. A
	// branch that runs at one of those need not run anywhere else.
	smallCoord = 16
)

// A coverage counts the positions at which each test in the rules gave each result.
type coverage struct {
	f         *Finder
	tracer    game.Tracer
	constants []num.Int
	pinned    uint64   // a bit for each coordinate that is the same at every position
	side      int      // of the table that was traced
	counts    [][2]int // for each test, how often it was false and how often true
	distances []uint64 // for each, the least difference of two integers that it compared
	options   game.Options
}

// theTracer returns the game's tracer, or nil if it has none or ctx ends.
func (f *Finder) theTracer(ctx context.Context) game.Tracer {
	if f.tracer == nil && f.Trace != nil {
		if tracer, err := f.Trace(ctx); err == nil {
			f.tracer = tracer
		}
	}
	return f.tracer
}

// uncoveredLine returns the line of a test in the rules that has a result which
// too few of the known positions give, or 0.
func (t *tester) uncoveredLine(ctx context.Context, sight sight) int {
	if t.f.theTracer(ctx) == nil {
		return 0
	}
	c := t.tableCoverage(ctx, sight).clone()
	if sight == oneMove {
		c.traceUntilCovered(ctx, t.decided)
	}
	for i, test := range c.tracer.Tests() {
		if !c.covers(i) && !t.isRedundant(c, i, test.Line) {
			return test.Line
		}
	}
	return 0
}

// uncoveredLineOfStart is uncoveredLine for start. One that has been read in
// full needs none of it, since its tests have been studied symbolically.
func (t *tester) uncoveredLineOfStart(ctx context.Context) int {
	isRead := t.f.Program != nil && !anyNode(t.f.Program.Start, isOpaque)
	if isRead || t.f.theTracer(ctx) == nil {
		return 0
	}
	tracer := t.f.tracer.OfStart()
	if tracer == nil || len(tracer.Tests()) == 0 {
		return 0
	}
	c := t.newCoverage(tracer)
	c.traceEdges(ctx, len(t.words))
	var positions [][]num.Int
	for _, free := range t.sampleOfTable(newRandom()) {
		positions = append(positions, ints(t.full(free)))
	}
	c.traceUntilCovered(ctx, positions)
	c.traceUntilCovered(ctx, t.decided)
	if i := c.firstUncovered(); i >= 0 {
		return tracer.Tests()[i].Line
	}
	return 0
}

func (s *space) newCoverage(tracer game.Tracer) *coverage {
	tests := len(tracer.Tests())
	return &coverage{
		tracer:    tracer,
		f:         s.f,
		constants: s.constants(),
		side:      s.side,
		counts:    make([][2]int, tests),
		distances: slices.Repeat([]uint64{game.NoDistance}, tests),
	}
}

func (c *coverage) traceUntilCovered(ctx context.Context, positions [][]num.Int) {
	_, _ = within(ctx, coverageWork, func(ctx context.Context) error { // running out only leaves more uncovered
		for _, position := range positions {
			if c.firstUncovered() < 0 || ctx.Err() != nil {
				break
			}
			c.trace(ctx, position, c.weightOf(position))
		}
		return nil
	})
}

// isRedundant reports whether a test that has always had one result probably
// cannot have the other, like k <= n in a loop that ends at n.
//
// Only compiled rules are given this benefit of the doubt, since their tests
// of the position itself have been studied symbolically.
func (t *tester) isRedundant(c *coverage, test, line int) bool {
	const tight = 1                                         // such a bound is reached, or missed by one
	if t.f.interpreted || c.tracer.Tests()[test].IsAmount { // an amount is no test to the symbolic rules
		return false
	}
	ruledOut := func(rare *rareTest) bool { return rare.Line == line && !rare.possible }
	return c.distances[test] <= tight || t.rare != nil && slices.ContainsFunc(t.rare.tests, ruledOut)
}

// tableCoverage traces a sample of the table. The result is incomplete if ctx ends.
func (s *space) tableCoverage(ctx context.Context, sight sight) *coverage {
	if s.covered != nil && s.covered.side >= s.side {
		return s.covered
	}
	c := s.newCoverage(s.f.tracer)
	c.pinned = s.pinnedInPlay()
	_, _ = within(ctx, coverageWork, func(ctx context.Context) error { // running out only leaves more uncovered
		c.traceEdges(ctx, len(s.f.shape.params))
		random := newRandom()
		for _, free := range s.sampleOfTable(random) {
			if c.firstUncovered() < 0 || ctx.Err() != nil {
				break
			}
			if position := ints(s.full(free)); sight == oneMove {
				c.trace(ctx, position, c.weightOf(position))
			} else {
				c.tracePlay(ctx, position, random)
			}
		}
		return nil
	})
	if ctx.Err() == nil {
		s.covered = c
	}
	return c
}

// sampleOfTable returns positions of the table from ever larger corners, since
// the small ones are the cheapest to trace and the most varied.
func (s *space) sampleOfTable(random *rand.Rand) [][]int64 {
	const perCorner = 512
	var positions [][]int64
	taken := map[[maxCoords]int64]bool{}
	add := func(free [maxCoords]int64) {
		if !taken[free] && s.table.At(free[:len(s.free)]...) != sample.Hole {
			taken[free] = true
			positions = append(positions, free[:len(s.free)])
		}
	}
	for side := 2; side < 2*s.longestSide(); side *= 2 {
		for draw := range perCorner {
			var free [maxCoords]int64
			for axis, size := range s.table.Size {
				free[axis] = random.Int64N(int64(min(side, size)))
			}
			if draw < len(s.f.Constants) { // visit each constant too
				if c, inCorner := s.f.Constants[draw].Index(side); inCorner {
					free[random.IntN(len(s.free))] = int64(c)
				}
			}
			add(free)
		}
	}
	return positions
}

// traceEdges traces the smallest positions, in the domain or not. A test that
// flips only there guards against bad input, as in "if n < 0".
func (c *coverage) traceEdges(ctx context.Context, coords int) {
	for _, others := range []int64{0, 1, 2} {
		for axis := range coords {
			for _, edge := range []int64{-1, 0, 1} {
				position := slices.Repeat([]int64{others}, coords)
				position[axis] = edge
				c.trace(ctx, ints(position), enoughPassed)
			}
		}
	}
}

// tracePlay traces some random moves from a typed position of the table. The
// table has searched all of that play, so to see a branch there once is enough.
func (c *coverage) tracePlay(ctx context.Context, typed []num.Int, random *rand.Rand) {
	const maxMoves = 32
	sum, err := game.Begin(ctx, c.f.Rules, game.TypedInts(typed...))
	if err != nil || len(sum) == 0 {
		return
	}
	position := sum[len(sum)-1].Position
	for range maxMoves {
		coords, areInts := position.Ints()
		if !areInts || !c.trace(ctx, coords, enoughPassed) || c.options.Len() == 0 {
			return
		}
		option := c.options.Option(random.IntN(c.options.Len()))
		if len(option) == 0 {
			return
		}
		position = option[random.IntN(len(option))]
	}
}

// weightOf returns for how many positions this one counts. Rules often single out
// a small position or a constant, and such a branch can run nowhere else.
func (c *coverage) weightOf(position []num.Int) int {
	isSmall := slices.MaxFunc(position, num.Int.Cmp).Less(num.Of(smallCoord))
	isLargeConstant := func(n num.Int) bool {
		_, found := slices.BinarySearchFunc(c.constants, n, num.Int.Cmp)
		return found && !n.Less(num.Of(smallCoord))
	}
	if isSmall || slices.ContainsFunc(position, isLargeConstant) {
		return enoughPassed
	}
	return 1
}

// trace counts the results of the tests at a position of play. It reports whether
// it could list all the options, which are then in c.options.
func (c *coverage) trace(ctx context.Context, position []num.Int, weight int) bool {
	seen := make([]game.Results, len(c.counts))
	c.options.Truncate(0)
	state := c.options.Atoms.State(game.Ints(position...))
	_, err := within(ctx, traceWork, func(ctx context.Context) error {
		limit.MeterOf(ctx).Spend(drawWork)
		if tracer, measures := c.tracer.(game.DistanceTracer); measures {
			return tracer.TraceDistances(ctx, state, &c.options, seen, c.distances)
		}
		return c.tracer.Trace(ctx, state, &c.options, seen)
	})
	isNegative := slices.MinFunc(position, num.Int.Cmp).Sign() < 0
	for test, results := range seen {
		if isNegative && c.tracer.Tests()[test].IsAmount { // -1 // 1000 is not 0, but passes no threshold
			continue
		}
		for i, result := range []game.Results{game.WasFalse, game.WasTrue} {
			if results&result != 0 {
				c.counts[test][i] += weight
			}
		}
	}
	return err == nil
}

// covers reports whether a test has given both results often enough.
func (c *coverage) covers(test int) bool {
	falses, trues := c.counts[test][0], c.counts[test][1]
	decidedBy := c.tracer.Tests()[test].DecidedBy
	switch {
	case decidedBy != 0 && decidedBy&^c.pinned == 0: // its other result belongs to another game of the family
		return true
	case falses+trues == 0: // it lies behind another test, which answers for it
		return true
	case c.tracer.Tests()[test].IsAmount:
		return trues >= enoughPassed
	}
	return min(falses, trues) >= enoughPassed
}

// firstUncovered returns the first test that is not covered, or -1.
func (c *coverage) firstUncovered() int {
	for test := range c.counts {
		if !c.covers(test) {
			return test
		}
	}
	return -1
}

func (c *coverage) clone() *coverage {
	return &coverage{
		f:         c.f,
		tracer:    c.tracer,
		constants: c.constants,
		pinned:    c.pinned,
		side:      c.side,
		counts:    slices.Clone(c.counts),
		distances: slices.Clone(c.distances),
	}
}
