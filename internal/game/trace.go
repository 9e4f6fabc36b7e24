package game

import (
	"context"
	"math"
)

// Results are the truth values that one test in the rules has given.
type Results uint8

// A test whose Results lack one of these guards a branch that has never run.
const (
	WasFalse Results = 1 << iota
	WasTrue
)

// A Test is an expression in the rules of which the truth matters.
type Test struct {
	Line int
	// IsAmount marks the items of a loop, a quotient or a count, which is true
	// unless it is empty or zero. It hides nothing by being always true.
	IsAmount bool
	// DecidedBy, unless it is 0, has a bit for each argument of moves, or of start,
	// that the test reads. Its result then depends on nothing else.
	DecidedBy uint64
}

// A Tracer lists moves as a Mover does, and tells which way each test in the
// rules went: their branch coverage. A branch that never ran is a part of the
// game that a table has not seen.
//
// A test is a condition, an operand of "and" or "or", a comparison, or an
// amount. Only those that listing moves can reach are counted. Tests
// of constants and those that guard only a failure are left out, but others may
// still have a result that no position gives.
type Tracer interface {
	// Tests returns the tests in the rules, helpers included.
	Tests() []Test
	// OfStart returns a Tracer for start, or nil if the rules have none. Its
	// states are typed positions, and it lists no options.
	OfStart() Tracer
	// Trace is Moves, and also ORs into seen[i] the results that test i gave,
	// even if it ends in an error. The length of seen is that of Tests.
	Trace(ctx context.Context, state State, out *Options, seen []Results) error
}

// NoDistance is the distance of a test that has compared no integers.
const NoDistance = math.MaxUint64

// A DistanceTracer also tells how near each comparison of integers came to
// going the other way. Search-based testing calls this the branch distance, and
// seeks an input that takes a new branch by making it smaller.
type DistanceTracer interface {
	Tracer
	// TraceDistances is Trace, and also lowers distances[i] to the least |a - b|
	// for which test i compared integers a and b, or to NoDistance-1 if that is
	// less. The caller first fills distances with NoDistance.
	TraceDistances(ctx context.Context, state State, out *Options, seen []Results, distances []uint64) error
}
