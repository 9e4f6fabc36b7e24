// Package setting decides whether a game's domain allows a setting of its parameters.
//
// The domain is a test of all the coordinates, such as "1 <= a < b and n >= 1000*a". A setting
// of a and b is allowed if some natural numbers for the other, free, coordinates pass it. Three
// steps decide that, the cheapest first:
//
//  1. The conditions on the parameters alone are evaluated. Most settings that fail, fail here.
//  2. The domain is tried at some probes, small and large. Most settings that pass, pass here.
//  3. Package logic decides the rest, if they are in its arithmetic. If not, the probes have decided.
package setting

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/grundy/grundy/internal/expr"
	"github.com/grundy/grundy/internal/limit"
	"github.com/grundy/grundy/internal/logic"
	"github.com/grundy/grundy/internal/numeration"
)

const (
	// There are probesPerSize probes for each size of number, from 1 bit to probeBits. A domain that
	// only the interpreter can run pays for all of them at each setting that it refuses.
	probesPerSize = 3
	probeBits     = 32
	// probeWork, about 10 ms, stops the probes of a domain that loops over the heap.
	probeWork = 1_000_000
	// enoughProbes reach the hundreds. A domain that runs out of work sooner has not refused the setting.
	enoughProbes = 8 * probesPerSize
	// solverBudget is in transitions, of which a few linear conditions need some thousands.
	solverBudget = 1 << 20
)

// A Test tells the settings that a domain allows. It is for one goroutine.
type Test struct {
	fixed, free  []int      // the places of the parameters and of the other coordinates
	rest         *expr.Expr // the conditions that mention a free coordinate
	onParameters *expr.Evaluator
	mayLoop      bool // onParameters calls a function
	onRest       *expr.Evaluator
	probes       [][]int64 // values of the free coordinates, the smallest first
	position     []int64
}

// NewTest returns the test of a domain with so many coordinates, of which those at the fixed places are set.
func NewTest(domain *expr.Expr, coords int, fixed []int) *Test {
	t := &Test{fixed: fixed, position: make([]int64, coords)}
	for i := range coords {
		if !slices.Contains(fixed, i) {
			t.free = append(t.free, i)
		}
	}
	conditions := []*expr.Expr{domain}
	if domain.Op == expr.And {
		conditions = expr.Flatten(domain)
	}
	var alone, rest []*expr.Expr
	for _, condition := range conditions {
		if slices.ContainsFunc(t.free, condition.Uses) {
			rest = append(rest, condition)
		} else {
			alone = append(alone, condition)
		}
	}
	t.rest = expr.All(rest...)
	t.onParameters = expr.NewEvaluator(expr.All(alone...))
	t.mayLoop = expr.All(alone...).Any(func(e *expr.Expr) bool { return e.Op == expr.Call })
	t.onRest = expr.NewEvaluator(t.rest)
	t.probes = newProbes(len(t.free))
	return t
}

// newProbes returns the same positions on every run. Each size has one with equal coordinates.
func newProbes(coords int) [][]int64 {
	random := rand.New(rand.NewPCG(1, 1))
	probes := [][]int64{make([]int64, coords)}
	for bits := range probeBits {
		probes = append(probes, slices.Repeat([]int64{1 << bits}, coords))
		for range probesPerSize - 1 {
			probe := make([]int64, coords)
			for i := range probe {
				probe[i] = random.Int64N(4 << bits)
			}
			probes = append(probes, probe)
		}
	}
	return probes
}

// Allows reports whether some position of the domain has these values at the fixed places.
// A setting at which the domain fails or hangs is allowed, so that whoever studies it
// finds that out. The answer means nothing if ctx has ended.
func (t *Test) Allows(ctx context.Context, values []int64) bool {
	return t.MayAllow(ctx, values) && (t.passesAtProbe(ctx) || t.hasSolution(ctx))
}

// MayAllow is the first step of Allows alone, for a game whose free coordinates are not all numbers.
func (t *Test) MayAllow(ctx context.Context, values []int64) bool {
	for i, place := range t.fixed {
		t.position[place] = values[i]
	}
	if t.mayLoop {
		share, meter := limit.Share(ctx, probeWork)
		defer meter.Close()
		ctx = share
	}
	passes, err := t.onParameters.EvalWords(ctx, t.position)
	return err != nil || !passes.IsZero()
}

func (t *Test) passesAtProbe(ctx context.Context) bool {
	ctx, meter := limit.Share(ctx, probeWork)
	defer meter.Close()
	for tried, probe := range t.probes {
		for i, place := range t.free {
			t.position[place] = probe[i]
		}
		passes, err := t.onRest.EvalWords(ctx, t.position)
		if limit.Is(err) {
			return tried < enoughProbes
		}
		if err != nil || !passes.IsZero() {
			return true
		}
	}
	return false
}

// hasSolution reports whether the solver finds a position that the probes have missed.
func (t *Test) hasSolution(ctx context.Context) bool {
	values := make([]*expr.Expr, len(t.position))
	for _, place := range t.fixed {
		values[place] = expr.Int(t.position[place])
	}
	for i, place := range t.free {
		values[place] = expr.V(i)
	}
	rest := t.rest.Subst(values...)
	if rest.Is(0) {
		return false
	}
	solver := logic.NewSolver(numeration.Binary, solverBudget)
	solution, err := solver.Least(ctx, logic.Holds(rest), len(t.free))
	return solution != nil || limit.Is(err) // a game too many is better than one too few
}
