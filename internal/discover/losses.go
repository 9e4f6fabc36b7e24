package discover

// This file constructs the positions that a law calls losses. They are rare, so a
// random position is hardly ever one, and a law can admit false ones unnoticed.

import (
	"context"
	"slices"

	"github.com/grundy/grundy/internal/expr"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/limit"
	"github.com/grundy/grundy/internal/num"
)

const (
	maxBorderCells  = 1 << 17 // the largest box that is scanned for losses
	maxBorderLosses = 512     // of each box, the most that are tested
	lossScan        = 24      // how many values of one coordinate are tried, from each starting point
)

// lossFinder returns the test that the law calls a position a loss, or nil for a law of the take.
func (t *tester) lossFinder() *expr.Evaluator {
	if t.of == game.OfTake {
		return nil
	}
	loses, _ := t.f.outcomeTests(t.lawOf("", t.formula))
	return expr.NewEvaluator(expr.All(loses, t.domain))
}

// testBorderLosses tests the losses just outside a table of several coordinates, which is narrow.
func (t *tester) testBorderLosses(ctx context.Context) {
	loses := t.lossFinder()
	if len(t.free) < 2 || loses == nil {
		return
	}
	t.begin(fullTestWork)
	over := func() bool { return t.stopped(ctx) || t.work > t.f.allow(longSeriesWork) }
	for side := t.side; !over(); side = nextSide(side) {
		inner, _ := t.size(side)
		outer, cells := t.size(nextSide(side))
		if cells > maxBorderCells {
			return
		}
		losses := t.lossesBetween(ctx, loses, inner, outer)
		for _, position := range losses[:min(len(losses), maxBorderLosses)] {
			if over() {
				return
			}
			t.try(ctx, ints(position))
		}
	}
}

// lossesBetween lists, in random order, the claimed losses in the outer box but
// not the inner one. Many games treat their heaps alike, so of the positions
// with the same coordinates in some order it keeps one.
func (t *tester) lossesBetween(ctx context.Context, loses *expr.Evaluator, inner, outer []int) [][]int64 {
	if limit.Spend(ctx, int64(volume(outer))*formulaWork) != nil {
		return nil
	}
	var losses [][]int64
	free := make([]int64, len(outer))
	for cell := range volume(outer) {
		outside := false
		for axis, size := range outer {
			free[axis] = int64(cell % size)
			cell /= size
			outside = outside || free[axis] >= int64(inner[axis])
		}
		if !outside {
			continue
		}
		if lost, err := loses.EvalWords(ctx, t.full(free)); err == nil && !lost.IsZero() {
			losses = append(losses, slices.Clone(t.words))
		}
	}
	t.random.Shuffle(len(losses), func(i, j int) { losses[i], losses[j] = losses[j], losses[i] })
	seen := map[[maxWithParams]int64]bool{}
	return slices.DeleteFunc(losses, func(position []int64) bool {
		var sorted [maxWithParams]int64
		copy(sorted[:], position)
		slices.Sort(sorted[:])
		repeated := seen[sorted]
		seen[sorted] = true
		return repeated
	})
}

// testFarLosses tests losses of every size, and those at the rules' constants, each with its neighbours.
func (t *tester) testFarLosses(ctx context.Context) {
	const rounds, drawsPerConstant = 2, 8
	loses := t.lossFinder()
	if loses == nil {
		return
	}
	var anchors []num.Int
	for _, c := range slices.Backward(t.constants()) {
		if num.Of(t.side).Less(c) && len(anchors) < fewConstants*drawsPerConstant {
			anchors = append(anchors, slices.Repeat([]num.Int{c}, drawsPerConstant)...)
		}
	}
	for range rounds {
		for bits := num.Of(t.side).BitLen(); bits <= farBits; bits++ {
			anchors = append(anchors, t.number(bits))
		}
	}
	t.begin(quickTestWork)
	for _, anchor := range anchors {
		if t.seriesOver(ctx) {
			return
		}
		if !t.inReach(anchor) {
			continue
		}
		if position := t.draw(ctx, t.randomAxis(), anchor); position != nil {
			t.tryLossNear(ctx, loses, position, t.random.IntN(len(t.free)))
		}
	}
}

// tryLossNear changes one coordinate of a position to make it a loss. If that
// can be done, it tests the loss and its neighbours.
func (t *tester) tryLossNear(ctx context.Context, loses *expr.Evaluator, position []num.Int, axis int) {
	var loss []num.Int
	spent, _ := within(ctx, t.share, func(ctx context.Context) error {
		loss = lossAlong(ctx, loses, position, t.free[axis])
		return nil
	})
	t.work += spent
	if loss == nil {
		return
	}
	t.try(ctx, loss)
	for _, i := range t.free {
		for _, step := range []int64{-1, 1} {
			neighbour := slices.Clone(loss)
			neighbour[i] = loss[i].Plus(step)
			if t.contains(ctx, neighbour) {
				t.try(ctx, neighbour)
			}
		}
	}
}

// lossAlong returns a loss that differs from a position in coordinate i alone, or nil.
// It scans from where that coordinate is, and from where it would balance the others.
func lossAlong(ctx context.Context, loses *expr.Evaluator, position []num.Int, i int) []num.Int {
	origins := []num.Int{position[i]}
	if len(position) > 1 {
		var sum, xor num.Int
		for _, other := range slices.Delete(slices.Clone(position), i, i+1) {
			sum, xor = sum.Add(other), xor.Xor(other)
			origins = append(origins, other)
		}
		origins = append(origins, xor, sum, num.Of(0))
	}
	loss := slices.Clone(position)
	for _, origin := range origins {
		if limit.Spend(ctx, lossScan*formulaWork) != nil {
			return nil
		}
		for step := range int64(lossScan) {
			loss[i] = origin.Plus(step)
			if lost, err := loses.Eval(ctx, loss); err == nil && !lost.IsZero() {
				return loss
			}
		}
	}
	return nil
}
