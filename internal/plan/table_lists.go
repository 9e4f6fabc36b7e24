package plan

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/discover"
	"github.com/grundy/grundy/internal/fold"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/num"
	"github.com/grundy/grundy/internal/table"
)

// longestListed is the greatest length of a list in a table. Only one kind of item can get so far.
const longestListed = 1000

// form says what the coordinates hold.
func (g *Game) form(ctx context.Context) (discover.Form, error) {
	finder, err := g.lawFinder(ctx)
	if err != nil {
		return discover.Form{}, err
	}
	return finder.Form(ctx)
}

// gridFor returns the positions of a table.
func (g *Game) gridFor(ctx context.Context, q TableQuery) (table.Grid, error) {
	if q.Lengths == nil && !g.info.Boards {
		return table.NewGrid(q.Box)
	}
	form, err := inTurn(ctx, g, func() (discover.Form, error) { return g.form(ctx) })
	mayBeOneList := len(g.info.Coords) == 1 && (err != nil || slices.Contains(form.Shapes, fold.Integers))
	switch {
	case mayBeOneList && q.Lengths == nil && len(q.Box) > 1: // a range for each item
		return table.NewGrid(q.Box)
	case err != nil:
		return table.Grid{}, err
	case form.Shapes == nil:
		return table.Grid{}, fmt.Errorf("a position of %s holds no list or string; leave out --length", g.info.Name)
	case q.Of == game.OfTake:
		return table.Grid{}, errors.New("a table of lists has values or outcomes, but no takes")
	}
	meanings, _ := rangesFor(form)
	example := fmt.Sprintf("grundy table %s --length 1..3%s", g.info.Name, strings.Repeat(" 1..4", len(meanings)))
	wanted := "no range, since the letters come from the rules"
	if len(meanings) > 0 {
		wanted = "a range for " + strings.Join(meanings, ", then one for ")
	}
	switch {
	case q.Lengths == nil:
		return table.Grid{}, fmt.Errorf("a position of %s holds a list or a string, so its table needs --length and %s: %s",
			g.info.Name, wanted, example)
	case len(q.Box) != len(meanings):
		return table.Grid{}, fmt.Errorf("this table needs %s: %s", wanted, example)
	}
	return gridOf(form, q)
}

// gridOf returns the positions of a table whose ranges suit the form.
func gridOf(form discover.Form, q TableQuery) (table.Grid, error) {
	if q.Lengths == nil {
		return table.NewGrid(q.Box)
	}
	least, leastFits := q.Lengths.First.Index(longestListed + 1)
	most, mostFits := q.Lengths.Last.Index(longestListed + 1)
	if !leastFits || !mostFits || most < least {
		return table.Grid{}, fmt.Errorf("lengths must rise, from at least 0 to at most %d", longestListed)
	}
	layouts, err := table.Layouts(form.Shapes, least, most)
	if err != nil {
		return table.Grid{}, err
	}
	intervals := make([]num.Interval, len(form.Shapes))
	_, ranges := rangesFor(form)
	for coord, i := range ranges {
		intervals[coord] = q.Box[i]
	}
	return table.NewListGrid(layouts, intervals, form.Usual)
}

// rangesFor says what each range of a table is for, and which range each coordinate takes.
// The items of all lists share the first.
func rangesFor(f discover.Form) (meanings []string, ofCoord map[int]int) {
	hasItems := func(s fold.Shape) bool { return s == fold.Integers || s == fold.Pairs || s == fold.Grid }
	if slices.ContainsFunc(f.Shapes, hasItems) {
		meanings = []string{"the items"}
	}
	ofCoord = map[int]int{}
	for coord, shape := range f.Shapes {
		if hasItems(shape) {
			ofCoord[coord] = 0
		} else if shape == fold.Integer {
			ofCoord[coord] = len(meanings)
			meanings = append(meanings, f.Names[coord])
		}
	}
	return meanings, ofCoord
}
