// Package plane decides a test of two natural numbers that is made of linear
// inequalities, remainders by constants and tables. An automaton for such a test
// has states for the product of its moduli and slopes. This needs only the points
// of one period of each of its regions.
//
// Theorem. Let a polygon be the sums of a point between its finite corners and of
// multiples of its rays, which have no negative coordinate. Let a test keep its
// value when a point moves by t(r), an integer vector along the ray r. If the test is
// true at an integer point of the polygon, then the least such point is within
// the greatest coordinates of the corners plus the sum of all the t(r).
//
// Proof. Write the point as q + the sum of m(r) t(r), with q between the corners. If
// some m(r) is 1 or more, then taking t(r) away leaves a lesser point of the
// polygon at which the test is true.
//
// The quarter plane is cut along the test's inequalities (cut.go) into polygons
// (polygon.go), until the test repeats along the rays of each (drift.go). Then the
// points that the theorem leaves are tried.
package plane

import (
	"context"
	"errors"

	"github.com/grundy/grundy/internal/expr"
	"github.com/grundy/grundy/internal/limit"
	"github.com/grundy/grundy/internal/num"
)

// ErrUndecided says that a test is of another kind, has no value somewhere, or needs too many points.
var ErrUndecided = errors.New("the test is not decided by polygons")

const (
	// budget bounds one decision to a few seconds. Most laws of regions need under a hundredth of it.
	budget = 200 << 20
	// maxSide bounds the coordinates that are tried. Automata do better with large constants.
	maxSide = 1 << 14

	cutWork      = 8 // for each node of a test, to settle it on a polygon and to find its drift
	columnWork   = 4 // for each side of a polygon, to find where a column meets it
	nodesPerWork = 6 // of a test at one point, where most are skipped
)

// Least returns the least x and y at which a test of variables 0 and 1 is true, by their
// sum and then by x, or nil if there are none. It also returns the number of polygons.
// An error is ErrUndecided or comes from ctx.
//
// Twin: trying every point of a box, in the tests.
func Least(ctx context.Context, test *expr.Expr) (point []int64, polygons int, err error) {
	if test.Any(isForeign) {
		return nil, 0, ErrUndecided
	}
	s := &search{ctx: ctx, left: budget}
	if err := s.visit(quarterPlane(), test); err != nil {
		return nil, 0, err
	}
	return s.least, s.polygons, nil
}

// isForeign reports whether a node has no place in a test of this package.
func isForeign(e *expr.Expr) bool {
	switch e.Op {
	case expr.Call, expr.Self, expr.Pow, expr.Shl:
		return true
	}
	return e.Op == expr.Var && e.Index > 1
}

// A search is one call of Least.
type search struct {
	ctx      context.Context
	left     limit.Work
	least    []int64 // of the points so far at which the test is true
	polygons int
}

func (s *search) spend(work limit.Work) error {
	if work > s.left {
		return ErrUndecided
	}
	s.left -= work
	return limit.Spend(s.ctx, work)
}

// visit looks for points of a polygon at which a test is true.
func (s *search) visit(p *polygon, test *expr.Expr) error {
	if p.isEmpty() {
		return nil
	}
	if err := s.spend(cutWork * limit.Work(test.Size())); err != nil {
		return err
	}
	c := cutter{polygon: p}
	test = c.settle(test)
	if test.Is(0) {
		s.polygons++
		return nil
	}
	if c.cut == nil {
		s.polygons++
		return s.tryPeriod(p, test)
	}
	if err := s.visit(p.clip(*c.cut), test); err != nil {
		return err
	}
	return s.visit(p.clip(c.cut.opposite()), test)
}

// tryPeriod applies the package's theorem to a polygon that needs no more cuts.
func (s *search) tryPeriod(p *polygon, test *expr.Expr) error {
	rays := p.rays()
	if len(rays) > 1 && s.isFalseEverywhere(test) {
		return nil
	}
	far := p.farCorner()
	for _, ray := range rays {
		steps, repeats := periodAlong(test, ray)
		if !repeats {
			return ErrUndecided
		}
		far = vector{far.x.Add(steps.Mul(ray.x)), far.y.Add(steps.Mul(ray.y))}
	}
	return s.tryPoints(p, far, test)
}

// isFalseEverywhere reports whether a test repeats along both axes and is false in one tile.
// That is far smaller than a period along two slanting rays.
func (s *search) isFalseEverywhere(test *expr.Expr) bool {
	width, repeatsInX := periodAlong(test, vector{x: num.Of(1)})
	height, repeatsInY := periodAlong(test, vector{y: num.Of(1)})
	if !repeatsInX || !repeatsInY {
		return false
	}
	tile := search{ctx: s.ctx, left: s.left}
	err := tile.tryPoints(quarterPlane(), vector{width.Plus(-1), height.Plus(-1)}, test)
	s.left = tile.left
	return err == nil && tile.least == nil
}

// tryPoints evaluates a test at the points of a polygon that are not beyond far.
func (s *search) tryPoints(p *polygon, far vector, test *expr.Expr) error {
	lastX, isNarrow := far.x.Index(maxSide)
	lastY, isLow := far.y.Index(maxSide)
	if !isNarrow || !isLow {
		return ErrUndecided
	}
	columns, points := p.columns(int64(lastX), int64(lastY))
	work := int64(lastX*len(p.sides))*columnWork + points*int64(1+test.Size()/nodesPerWork)
	if err := s.spend(work); err != nil {
		return err
	}
	ev, point := expr.NewEvaluator(test), make([]int64, 2)
	for _, c := range columns {
		for y := c.low; y <= c.high && s.isLess(c.x, y); y++ {
			point[0], point[1] = c.x, y
			value, err := ev.EvalWords(s.ctx, point)
			if err != nil {
				return ErrUndecided
			}
			if !value.IsZero() {
				s.least = []int64{c.x, y}
			}
		}
	}
	return nil
}

// isLess reports whether a point comes before the least that has been found.
func (s *search) isLess(x, y int64) bool {
	if s.least == nil {
		return true
	}
	sum := s.least[0] + s.least[1]
	return x+y < sum || x+y == sum && x < s.least[0]
}
