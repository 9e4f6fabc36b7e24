package cases

import (
	"context"
	"iter"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/grundy/grundy/internal/expr"
	"github.com/grundy/grundy/internal/guess/sample"
)

// A point is a position and its entry.
type point struct {
	at    []int64
	entry int64
}

const (
	nearPoints  = 512 // the positions nearest the origin, where cases meet, are all taken
	farPoints   = 256 // of the rest, about so many with the entry 0, and as many with another
	maxMistakes = 32  // of one law that join the points
)

// draw returns the points on which laws are sought, and how many entries the table has.
func draw(ctx context.Context, t *sample.Table) (points []point, known int) {
	t.SpendPasses(ctx, 4)
	distance := func(position []int64) (farthest int64) {
		for axis, n := range position {
			farthest = max(farthest, n-t.First[axis])
		}
		return min(farthest, nearPoints)
	}
	class := func(entry int64) uint64 { return min(uint64(entry), 1) }
	var atDistance [nearPoints + 1]int
	var inClass [2]int
	for position, entry := range t.All() {
		atDistance[distance(position)]++
		inClass[class(entry)]++
		known++
	}
	var radius int64
	for inside := atDistance[0]; radius < nearPoints && inside <= nearPoints; inside += atDistance[radius] {
		radius++
	}
	random := rand.New(rand.NewPCG(1, 2))
	for position, entry := range t.All() {
		if distance(position) < radius || random.IntN(inClass[class(entry)]) < farPoints {
			points = append(points, point{slices.Clone(position), entry})
		}
	}
	return points, known
}

// mistakes returns some points at which a law is wrong, and none only if it is right everywhere or ctx has ended.
func mistakes(ctx context.Context, t *sample.Table, formula *expr.Expr) (wrong []point) {
	ev, steps := expr.NewEvaluator(formula), sample.EvalSteps(formula)
	counter := sample.NewCounter(ctx)
	defer counter.Flush()
	for position, entry := range t.All() {
		if value, err := ev.EvalWords(ctx, position); err != nil || !value.Is(entry) {
			wrong = append(wrong, point{slices.Clone(position), entry})
		}
		if len(wrong) == maxMistakes || !counter.Add(steps) {
			break
		}
	}
	return wrong
}

// isEarly reports whether a position is so near the origin that it may be an exception.
func isEarly(t *sample.Table, position []int64) bool {
	for axis, n := range position {
		capped := axis < len(t.Caps) && t.Caps[axis] > 0
		if !capped && n-t.First[axis] > int64(t.Size[axis]/4) {
			return false
		}
	}
	return true
}

// A set has one bit for each point.
type set []uint64

func newSet(points int) set { return make(set, (points+63)/64) }

func (s set) add(i int) { s[i/64] |= 1 << (i % 64) }

func (s set) has(i int) bool { return s[i/64]>>(i%64)&1 == 1 }

func (s set) and(other set) set { return s.combine(other, func(a, b uint64) uint64 { return a & b }) }

func (s set) or(other set) set { return s.combine(other, func(a, b uint64) uint64 { return a | b }) }

func (s set) without(other set) set {
	return s.combine(other, func(a, b uint64) uint64 { return a &^ b })
}

func (s set) combine(other set, op func(a, b uint64) uint64) set {
	result := make(set, len(s))
	for i := range s {
		result[i] = op(s[i], other[i])
	}
	return result
}

func (s set) count() int { return s.shared(s) }

// shared returns how many points are in both sets.
func (s set) shared(other set) (count int) {
	for i, word := range s {
		count += bits.OnesCount64(word & other[i])
	}
	return count
}

func (s set) hash() (h uint64) {
	for _, word := range s {
		h = (h ^ word) * 0x9e3779b97f4a7c15
		h ^= h >> 29
	}
	return h
}

func (s set) members() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(64*i + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}

// A piece is a clause with the points at which it holds, or a result with those at which it is right.
type piece struct {
	formula *expr.Expr
	bits    int
	points  set
}

// A stock holds pieces. Of those with the same points it keeps the shortest, and of those the first.
type stock struct {
	pieces []piece
	byHash map[uint64]int
}

func (s *stock) add(p piece) {
	if s.byHash == nil {
		s.byHash = map[uint64]int{}
	}
	hash := p.points.hash()
	i, seen := s.byHash[hash]
	if !seen {
		s.byHash[hash] = len(s.pieces)
		s.pieces = append(s.pieces, p)
	} else if p.bits < s.pieces[i].bits {
		s.pieces[i] = p
	}
}
