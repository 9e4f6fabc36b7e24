package pasted

import (
	"cmp"
	"math"
	"slices"

	"github.com/grundy/grundy/internal/fold"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/guess/sample"
	"github.com/grundy/grundy/internal/limit"
	"github.com/grundy/grundy/internal/num"
	"github.com/grundy/grundy/internal/paste"
)

// A study is a table in the order in which it is learned.
type study struct {
	shapes  []fold.Shape
	isLists bool
	rows    []sample.Row // the smaller positions first
	sizes   []float64    // of each row's position; they only order the rows, so floating point will do
	ranges  []interval   // of each coordinate, or of the items of a list
	lengths []interval   // of each list or string

	// capped says that the law is too long to be trusted beyond the end of a short axis, which no row has tested.
	capped bool
}

// An interval is the least and the greatest of some numbers.
type interval struct{ least, most int64 }

var noNumbers = interval{math.MaxInt64, math.MinInt64}

func (r interval) with(n int64) interval { return interval{min(r.least, n), max(r.most, n)} }

func (r interval) count() int64 { return r.most - r.least + 1 }

// maxNumber keeps the differences of coordinates within a word.
const maxNumber = 1 << 61

func word(n num.Int) int64 {
	small, _ := n.Int64()
	return small
}

func length(c game.Coord) int64 { return int64(len(c.Items) + len(c.Text)) }

func newStudy(t *paste.Table) (*study, error) {
	s := &study{shapes: shapesOf(t), isLists: t.Lists}
	s.ranges = slices.Repeat([]interval{noNumbers}, len(s.shapes))
	s.lengths = slices.Clone(s.ranges)
	for row, p := range t.Positions {
		for i, c := range p {
			s.lengths[i] = s.lengths[i].with(length(c))
			if !s.ranges[i].include(c) || t.Entries[row] == sample.Hole {
				return nil, limit.Errorf("the numbers at %s are too large to learn from", shown(p))
			}
		}
	}
	order, sizes := make([]int, len(t.Positions)), make([]float64, len(t.Positions))
	for row, p := range t.Positions {
		order[row], sizes[row] = row, s.size(game.Position(p))
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(sizes[a], sizes[b]) })
	for _, row := range order {
		s.rows = append(s.rows, sample.Row{Position: game.Position(t.Positions[row]), Entry: t.Entries[row]})
		s.sizes = append(s.sizes, sizes[row])
	}
	return s, nil
}

// include widens an interval to the numbers in a coordinate. It reports false if one is past maxNumber.
func (r *interval) include(c game.Coord) bool {
	if c.Kind == game.Integer {
		n, fits := c.Int.Int64()
		*r = r.with(n)
		return fits && -maxNumber < n && n < maxNumber
	}
	return !slices.ContainsFunc(c.Items, func(item game.Coord) bool { return !r.include(item) })
}

// size orders positions. Lists go by their length and then by their sum. Integers go by
// the least corner of the box that holds them, so that the first rows fill a smaller box.
func (s *study) size(p game.Position) (size float64) {
	if s.isLists {
		cells, sum := weigh(p)
		return cells + sum/(sum+1)
	}
	for i, r := range s.ranges {
		if !s.isShort(r) {
			size = max(size, float64(word(p[i].Int)-r.least+1)/float64(r.count()))
		}
	}
	return size
}

// fewValues is the most values of a coordinate that is only a choice, such as the player to move.
const fewValues = 2

// isShort reports whether an axis has few values beside the longest, as a
// player or a parameter has. The first rows hold all of them.
func (s *study) isShort(r interval) bool {
	const shortRatio = 4
	longest := slices.MaxFunc(s.ranges, func(a, b interval) int { return cmp.Compare(a.count(), b.count()) })
	return r.count() <= max(fewValues, longest.count()/shortRatio) && longest.count() > fewValues
}

// weigh returns how many numbers and letters there are in some coordinates, and their sum without signs.
func weigh(coords []game.Coord) (cells, sum float64) {
	for _, c := range coords {
		inner, innerSum := weigh(c.Items)
		cells += max(1, inner+float64(len(c.Text)))
		sum += innerSum + math.Abs(float64(word(c.Int)))
		for _, letter := range []byte(c.Text) {
			sum += float64(letter)
		}
	}
	return cells, sum
}

// hasHoles reports whether a table of integers leaves out some of its box.
func (s *study) hasHoles() bool { return !fitsIn(s.ranges, int64(len(s.rows))) }

// fitsIn reports whether a box has at most so many cells.
func fitsIn(box []interval, cells int64) bool {
	for _, r := range box {
		cells /= r.count()
	}
	return cells > 0
}
