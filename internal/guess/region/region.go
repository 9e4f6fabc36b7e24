// Package region proposes laws for tables of two coordinates that are periodic by regions.
//
// A piece with a few fixed jumps usually cuts the quarter plane into cones. Inside a
// cone the table repeats in two directions, like wallpaper. Between two cones, and
// along each axis, runs a band of fixed width that repeats only along its length.
// A few positions near the origin may be exceptions to all of this.
//
// The cones are found by looking for wallpaper in windows along the far edges of the
// table (cone.go). Where two wallpapers stop being right shows the slope and the width
// of the band between them (band.go). The law has only linear conditions and
// residues (words.go), so it can be proved.
package region

import (
	"context"
	"maps"
	"math/bits"
	"slices"

	"github.com/grundy/grundy/internal/expr"
	"github.com/grundy/grundy/internal/guess/sample"
	"github.com/grundy/grundy/internal/law"
)

const (
	minWindow = 10 // a smaller one shows wallpaper by chance
	maxCones  = 6  // more are a sign of a pattern of another kind
	cellSteps = 12 // to look up an entry and compare it with another
)

// A plane is a table of two coordinates, and the count of the work done on it.
type plane struct {
	*sample.Table
	side    int // of the square at the origin that is read
	counter *sample.Counter
	stopped bool // the context has ended
}

// at returns the entry of a position of the square.
func (p *plane) at(x, y int) int64 {
	if !p.counter.Add(cellSteps) {
		p.stopped = true
	}
	return p.Cells[x*p.Size[1]+y]
}

// Find returns a law that agrees with every entry of t, or nothing.
func Find(ctx context.Context, t *sample.Table) []sample.Candidate {
	if !slices.Equal(t.First, []int64{0, 0}) || slices.Contains(t.Params, true) {
		return nil
	}
	p := &plane{Table: t, side: slices.Min(t.Size), counter: sample.NewCounter(ctx)}
	defer p.counter.Flush()
	// A small window fits into a thin cone, and a large one shows a long period.
	for _, window := range []int{p.side / 16, p.side / 12, p.side / 8, p.side / 4, p.side / 2} {
		if window < minWindow || p.stopped {
			continue
		}
		if e := p.law(ctx, p.cones(window)); e != nil {
			return []sample.Candidate{{Kind: law.Formula, Law: e, Bits: length(e), Learned: len(t.Cells)}}
		}
	}
	return nil
}

// law joins cones, which are in order from the x axis to the y axis, by bands. It may return nil.
func (p *plane) law(ctx context.Context, cones []*cone) *expr.Expr {
	if len(cones) == 0 || len(cones) > maxCones {
		return nil
	}
	last := cones[len(cones)-1]
	alongY := p.bandBetween(last, nil)
	if alongY == nil {
		return nil
	}
	var cases []branch
	if alongY.low <= alongY.high {
		cases = append(cases, branch{expr.New(expr.Lt, varX, expr.Int(1-alongY.low)), alongY.formula(p.Test)})
	}
	var below *cone
	for _, above := range cones {
		b := p.bandBetween(below, above)
		if b == nil {
			return nil
		}
		if below != nil {
			cases = append(cases, branch{b.direction.below(b.low), below.formula(p.Test)})
		}
		if b.low <= b.high {
			cases = append(cases, branch{b.direction.below(b.high + 1), b.formula(p.Test)})
		}
		below = above
	}
	e := last.formula(p.Test)
	for _, c := range slices.Backward(cases) {
		e = p.choose(c.test, c.result, e)
	}
	return p.withExceptions(ctx, e)
}

// A branch is one case of a law.
type branch struct{ test, result *expr.Expr }

// choose returns a conditional. In a test it has no case that is a bare 1.
func (p *plane) choose(test, then, otherwise *expr.Expr) *expr.Expr {
	if p.Test && otherwise.Is(1) {
		return expr.Some(expr.New(expr.Not, test), then)
	}
	return expr.New(expr.If, test, then, otherwise)
}

// withExceptions mends a formula near the origin. It returns nil if it is wrong elsewhere.
func (p *plane) withExceptions(ctx context.Context, e *expr.Expr) *expr.Expr {
	const (
		alwaysListed = 24  // of more, a table may be shorter
		maxListed    = 200 // more are better given as a table
	)
	wrong := map[int64][]vector{}
	var box vector
	count := 0
	ev, steps := expr.NewEvaluator(e), sample.EvalSteps(e)/2 // only one case is worked out
	for position, entry := range p.All() {
		value, err := ev.EvalWords(ctx, position)
		if err != nil || !p.counter.Add(steps) {
			return nil
		}
		if value.Is(entry) {
			continue
		}
		at := vector{int(position[0]), int(position[1])}
		if max(at.x, at.y) > p.side/2 {
			return nil
		}
		wrong[entry] = append(wrong[entry], at)
		box = vector{max(box.x, at.x+1), max(box.y, at.y+1)}
		count++
	}
	if count <= alwaysListed {
		return p.listing(wrong, box, e)
	}
	inBox := expr.All(expr.New(expr.Lt, varX, expr.Int(box.x)), expr.New(expr.Lt, varY, expr.Int(box.y)))
	tabled := p.choose(inBox, byKeys(p.Test, key{varX, 0, box.x}, key{varY, 0, box.y}, p.at), e)
	if count > maxListed {
		return tabled
	}
	return shorter(tabled, p.listing(wrong, box, e))
}

// listing puts some exceptions, which are grouped by their entries and lie in a box, before a formula.
func (p *plane) listing(wrong map[int64][]vector, box vector, e *expr.Expr) *expr.Expr {
	for _, entry := range slices.Sorted(maps.Keys(wrong)) {
		isListed := byKeys(true, key{varX, 0, box.x + 1}, key{varY, 0, box.y + 1}, func(x, y int) int64 {
			return truth(slices.Contains(wrong[entry], vector{x, y}))
		})
		e = p.choose(isListed, expr.Int(entry), e)
	}
	return e
}

func truth(b bool) int64 {
	if b {
		return 1
	}
	return 0
}

// length returns the bits of a formula and of its tables.
func length(e *expr.Expr) int {
	total := sample.NodeBits
	for _, n := range e.Table {
		total += 1 + bits.Len64(uint64(max(n, -n)))
	}
	for _, arg := range e.Args {
		total += length(arg)
	}
	return total
}
