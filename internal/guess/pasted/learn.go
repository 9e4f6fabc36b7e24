package pasted

import (
	"context"
	"slices"

	"github.com/grundy/grundy/internal/expr"
	"github.com/grundy/grundy/internal/fold"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/guess"
	"github.com/grundy/grundy/internal/guess/lists"
	"github.com/grundy/grundy/internal/guess/sample"
	"github.com/grundy/grundy/internal/guess/sequence"
)

const (
	minLearned   = 12      // the fewest rows that the methods read
	minPredicted = 4       // the fewest that can confirm a law
	maxBox       = 1 << 20 // the most cells, holes included, that the methods are given

	// shortBits is the length of a law too short to be a list of exceptions.
	shortBits = 12 * sample.NodeBits
)

// An attempt is one search for a law, in the first rows.
type attempt struct {
	percent int // of the rows
	most    int // rows, however large the table
	effort  sample.Effort
	params  bool // each coordinate is tried as a parameter, which no move changes
}

// attempts go from cheap to dear. Even the last leaves a fifth of the rows to be predicted.
var attempts = []attempt{
	{50, 1 << 12, sample.Quick, true},
	{80, 1 << 14, sample.Quick, false},
	{80, 1 << 16, sample.Steady, true},
	{80, 1 << 18, sample.Thorough, false},
}

// learn returns a law that the first rows fix and all the others confirm. Its Learned counts the first.
func (s *study) learn(ctx context.Context, rows []sample.Row, result sample.Result) (sample.ListCandidate, bool) {
	isHole := func(row sample.Row) bool { return row.Entry == sample.Hole }
	if !s.isLists && len(s.shapes) == 1 && !s.hasHoles() && !slices.ContainsFunc(rows, isHole) {
		c, found := guess.Guess(ctx, boxOf(rows, s.ranges, result))
		return sample.ListCandidate{Candidate: c}, found
	}
	for _, a := range attempts {
		learned := s.cut(min(len(rows)*a.percent/100, a.most))
		if learned < minLearned || len(rows)-learned < minPredicted {
			continue
		}
		for _, propose := range s.proposers(rows[:learned], result, a) {
			for _, c := range propose(ctx) {
				if (c.Bits <= shortBits || isVaried(rows[learned:])) && s.confirms(ctx, c, rows) {
					c.Law, c.Learned = withoutMadeUpEntries(c.Law, rows), learned
					return c, true
				}
			}
			if ctx.Err() != nil {
				return sample.ListCandidate{}, false
			}
		}
	}
	return sample.ListCandidate{}, false
}

// cut returns how many of the first rows to learn from: at most so many, and for integers a whole box.
func (s *study) cut(most int) int {
	for !s.isLists && most > 0 {
		most, _ = slices.BinarySearch(s.sizes, s.sizes[most])
		if most == 0 || fitsIn(boundsOf(s.rows[:most]), maxBox) {
			break
		}
		most /= 2
	}
	return most
}

// isVaried reports whether some rows can tell a law from one that only lists the exceptions before them.
func isVaried(rows []sample.Row) bool {
	counts, known, commonest := map[int64]int{}, 0, 0
	for _, row := range rows {
		if row.Entry != sample.Hole {
			counts[row.Entry]++
			known, commonest = known+1, max(commonest, counts[row.Entry])
		}
	}
	return known-commonest >= minPredicted
}

// confirms reports whether a law is right at every row. It tries the last first, since those are new to it.
func (s *study) confirms(ctx context.Context, c sample.ListCandidate, rows []sample.Row) bool {
	const foldSteps = 500 // for a short list
	evaluator, steps := expr.NewEvaluator(c.Law), sample.EvalSteps(c.Law)+len(c.Folds)*foldSteps
	counter := sample.NewCounter(ctx)
	defer counter.Flush()
	for _, row := range slices.Backward(rows) {
		if row.Entry == sample.Hole {
			continue
		}
		variables, _ := row.Position.Ints()
		var err error
		if s.isLists {
			variables, err = fold.Eval(ctx, c.Folds, row.Position)
		}
		if err != nil {
			return false
		}
		entry, err := evaluator.Eval(ctx, variables)
		if err != nil || !entry.Is(row.Entry) || !counter.Add(steps) {
			return false
		}
	}
	return true
}

// A proposer returns laws that fit some rows, the likeliest first.
type proposer func(ctx context.Context) []sample.ListCandidate

// maxParamCoords is the most coordinates among which a parameter is sought, since each costs a search.
const maxParamCoords = 3

func (s *study) proposers(rows []sample.Row, result sample.Result, a attempt) []proposer {
	if s.isLists {
		t := s.listsOf(rows, result)
		return []proposer{func(ctx context.Context) []sample.ListCandidate { return lists.Find(ctx, t, a.effort) }}
	}
	box := boxOf(rows, boundsOf(rows), result)
	if box.Test {
		box.Systems = sequence.Systems(box)
	}
	all := []proposer{inBox(box, a.effort)}
	if a.params && box.Coords() > 1 && box.Coords() <= maxParamCoords {
		for axis := box.Coords() - 1; axis >= 0; axis-- {
			hinted := *box
			hinted.Params = make([]bool, box.Coords())
			hinted.Params[axis] = true
			all = append(all, inBox(&hinted, a.effort))
		}
	}
	return all
}

func inBox(t *sample.Table, effort sample.Effort) proposer {
	return func(ctx context.Context) (found []sample.ListCandidate) {
		for _, c := range guess.Find(ctx, t, effort) {
			found = append(found, sample.ListCandidate{Candidate: c})
		}
		return found
	}
}

func boundsOf(rows []sample.Row) []interval {
	bounds := slices.Repeat([]interval{noNumbers}, len(rows[0].Position))
	for _, row := range rows {
		for i, c := range row.Position {
			bounds[i] = bounds[i].with(word(c.Int))
		}
	}
	return bounds
}

// boxOf lays rows of integers out in a box, with holes where there are none.
func boxOf(rows []sample.Row, bounds []interval, result sample.Result) *sample.Table {
	var first []int64
	var size []int
	for _, r := range bounds {
		first, size = append(first, r.least), append(size, int(r.count()))
	}
	t := sample.Tabulate(first, size, func([]int64) int64 { return sample.Hole })
	t.Test = result == sample.Truths
	for _, row := range rows {
		index := 0
		for axis, c := range row.Position {
			index = index*size[axis] + int(word(c.Int)-first[axis])
		}
		t.Cells[index] = row.Entry
	}
	return t
}

// listsOf makes a table of some rows of lists. A brute force that sorts every list
// has no use for the order of the items, so such rows are also given in reverse.
func (s *study) listsOf(rows []sample.Row, result sample.Result) *sample.Lists {
	t := &sample.Lists{Shapes: s.shapes, Result: result}
	var sorted []int
	for coord := range s.shapes {
		if s.isAlwaysSorted(coord) {
			sorted = append(sorted, coord)
		}
	}
	entries := map[string]int64{}
	add := func(row sample.Row) {
		key := row.Position.String()
		if _, seen := entries[key]; !seen && row.Entry != sample.Hole {
			entries[key], t.Rows = row.Entry, append(t.Rows, row)
		}
	}
	for _, row := range rows {
		add(row)
		for _, coord := range sorted {
			reversed := slices.Clone(row.Position)
			reversed[coord].Items = slices.Clone(reversed[coord].Items)
			slices.Reverse(reversed[coord].Items)
			add(sample.Row{Position: reversed, Entry: row.Entry})
		}
	}
	t.More = func(positions []game.Position) []int64 {
		found := slices.Repeat([]int64{sample.Hole}, len(positions))
		for i, p := range positions {
			if entry, known := entries[p.String()]; known {
				found[i] = entry
			}
		}
		return found
	}
	return t
}

// isAlwaysSorted reports whether a coordinate is a list that rises in every row, or falls in every row.
func (s *study) isAlwaysSorted(coord int) bool {
	rises, falls := true, true
	for _, row := range s.rows {
		items := row.Position[coord].Items
		rises = rises && slices.IsSortedFunc(items, func(a, b game.Coord) int { return a.Int.Cmp(b.Int) })
		falls = falls && slices.IsSortedFunc(items, func(a, b game.Coord) int { return b.Int.Cmp(a.Int) })
	}
	return s.shapes[coord] == fold.Integers && (rises || falls)
}
