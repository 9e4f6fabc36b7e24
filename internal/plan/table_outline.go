package plan

// This file proposes a first table, for a user who has typed only the rules.

import (
	"context"
	"slices"

	"github.com/grundy/grundy/internal/count"
	"github.com/grundy/grundy/internal/discover"
	"github.com/grundy/grundy/internal/fold"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/limit"
	"github.com/grundy/grundy/internal/num"
	"github.com/grundy/grundy/internal/table"
)

// An Outline says what the tables of a game take and hold.
type Outline struct {
	Meanings []string // what each range is for
	HasTake  bool
	First    TableQuery // a table of small cases, which is quick to fill
}

// outlineWork, about half a second, is for each of three steps:
// surveying the game, choosing its small cases, and solving them.
const outlineWork = 50 * million

// The far ends of a first table of one or of two integers. The last fills a page, and
// the others are for games that are too slow for it.
var farEnds = map[int][]int{
	1: {7, 11, 15, 19, 23, 31, 47, 63, 119},
	2: {3, 5, 7, 9, 12, 15, 18},
}

// Outline returns the same outline each time, unless ctx cuts it short. It fails only if a position
// holds lists of which none can be made up. Other faults are left for the table to report.
func (g *Game) Outline(ctx context.Context) (Outline, error) {
	return inTurn(ctx, g, func() (Outline, error) {
		if g.outline != nil {
			return *g.outline, nil
		}
		outline, err := g.newOutline(limit.WithProgress(ctx, nil))
		if err == nil && ctx.Err() == nil {
			g.outline = &outline
		}
		return outline, err
	})
}

func (g *Game) newOutline(ctx context.Context) (Outline, error) {
	mayBeIntegers := !g.info.Boards && g.info.Coords != nil
	work := limit.Work(unlimited)
	if mayBeIntegers { // and then there is a table even if the survey fails
		work = outlineWork
	}
	surveying, meter := limit.Share(ctx, work)
	form, err := g.form(surveying)
	meter.Close()
	if err != nil && !mayBeIntegers {
		return Outline{}, err
	}
	outline := Outline{Meanings: g.info.Coords}
	if form.Shapes == nil {
		outline.HasTake = !g.info.StartSplits && g.hasTake() && (err != nil || g.finder.HasTake())
	} else {
		outline.Meanings, _ = rangesFor(form)
	}
	outline.First = g.largestInReach(ctx, form, g.smallTables(ctx, form))
	return outline, nil
}

// smallTables returns some tables that fit a page, the smallest first.
func (g *Game) smallTables(ctx context.Context, form discover.Form) []TableQuery {
	var tables []TableQuery
	if ends, isGrid := farEnds[len(g.info.Coords)]; isGrid && form.Shapes == nil {
		for _, end := range ends {
			tables = append(tables, TableQuery{Box: slices.Repeat(count.Box{{Last: num.Of(end)}}, len(g.info.Coords))})
		}
		return tables
	}
	ctx, meter := limit.Share(ctx, outlineWork)
	defer meter.Close()
	queryFor := func(box count.Box) TableQuery {
		if form.Shapes == nil {
			return TableQuery{Box: box}
		}
		return TableQuery{Lengths: &box[0], Box: box[1:]}
	}
	space := table.Space{
		Grid:     func(box count.Box) (table.Grid, error) { return gridOf(form, queryFor(box)) },
		InDomain: func(typed game.Typed) (bool, error) { return g.rules.InDomain(ctx, typed) },
	}
	for _, box := range space.Grow(seedOf(form, len(g.info.Coords))) {
		tables = append(tables, queryFor(box))
	}
	return tables
}

// seedOf returns the least box, with a first range for the lengths if there are lists.
func seedOf(form discover.Form, coords int) count.Box {
	if form.Shapes == nil {
		return make(count.Box, coords)
	}
	meanings, ofCoord := rangesFor(form)
	seed := make(count.Box, 1+len(meanings))
	seed[0] = num.Interval{First: num.Of(form.Shortest), Last: num.Of(form.Shortest)}
	isSet := make([]bool, len(meanings))
	for coord, shape := range form.Shapes {
		if shape == fold.Text || shape == fold.Texts {
			continue
		}
		i, floor := ofCoord[coord], num.Of(form.Floor[coord])
		if !isSet[i] || floor.Less(seed[1+i].First) { // several lists share a range
			seed[1+i], isSet[i] = num.Interval{First: floor, Last: floor}, true
		}
	}
	return seed
}

// largestInReach returns the last of some growing tables that little work can fill, or else the first.
// The engines keep what they find, so the work is not lost.
func (g *Game) largestInReach(ctx context.Context, form discover.Form, tables []TableQuery) TableQuery {
	ctx, meter := limit.Share(ctx, outlineWork)
	defer meter.Close()
	of := game.OfOutcome
	if g.info.HasValues() {
		of = game.OfValue
	}
	for i, q := range tables {
		grid, err := gridOf(form, q)
		if err == nil {
			err = g.fill(ctx, table.New(grid, of), TableQuery{NoLaws: true, NoKernels: q.Lengths != nil})
		}
		if limit.Is(err) {
			return tables[max(i-1, 0)]
		}
		if err != nil {
			break // a smaller table would hide the fault
		}
	}
	return tables[len(tables)-1]
}
