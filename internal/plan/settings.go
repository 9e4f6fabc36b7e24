package plan

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/discover"
	"github.com/grundy/grundy/internal/expr"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/limit"
	"github.com/grundy/grundy/internal/num"
	"github.com/grundy/grundy/internal/setting"
)

// finderAt returns the game's finder, or if that does not serve a setting of the parameters, one that does.
func (g *Game) finderAt(ctx context.Context, set map[string]int64) (*discover.Finder, error) {
	if len(set) == 0 {
		return g.lawFinder(ctx)
	}
	if g.finder != nil && maps.Equal(g.finder.Setting, set) {
		return g.finder, nil
	}
	finder, err := g.lawFinder(ctx)
	if err != nil || finder.Serves(ctx, set) || ctx.Err() != nil {
		return finder, err
	}
	g.finder = nil
	finder, err = g.lawFinder(ctx)
	if err == nil {
		finder.Setting = maps.Clone(set)
	}
	return finder, err
}

// Settings returns the test of whether some position of the domain has given values for the named parameters.
func (g *Game) Settings(ctx context.Context, names []string) (func(context.Context, []int64) bool, error) {
	return inTurn(ctx, g, func() (func(context.Context, []int64) bool, error) {
		fixed, err := g.parameterPlaces(ctx, names)
		if err != nil {
			return nil, err
		}
		test := setting.NewTest(g.domainTest(), len(g.info.Coords), fixed)
		if g.finder.OnLists() {
			return test.MayAllow, nil
		}
		return test.Allows, nil
	})
}

// parameterPlaces returns the place of each named parameter among the coordinates.
func (g *Game) parameterPlaces(ctx context.Context, names []string) ([]int, error) {
	finder, err := g.lawFinder(ctx)
	if err != nil {
		return nil, err
	}
	// If the rules fail at some small setting, it shows only at the others which coordinates move.
	params := slices.Repeat([]bool{true}, len(g.info.Coords))
	if finder.Serves(ctx, nil) {
		params, err = finder.Params(ctx)
	}
	if err := cmp.Or(err, limit.Err(ctx)); err != nil {
		return nil, err
	}
	if g.info.Coords == nil {
		return nil, fmt.Errorf("%s has no parameters, because its coordinates have no names", g.info.Name)
	}
	var places []int
	for _, name := range names {
		i := slices.Index(g.info.Coords, name)
		switch {
		case i < 0:
			all := strings.Join(g.info.Coords, ", ")
			return nil, fmt.Errorf("%s has no coordinate %q; it has %s", g.info.Name, name, all)
		case !params[i]:
			return nil, fmt.Errorf("%s is not a parameter of %s, because moves change it", name, g.info.Name)
		case slices.Contains(places, i):
			return nil, fmt.Errorf("the parameter %s is given twice", name)
		}
		places = append(places, i)
	}
	if len(places) == len(params) {
		return nil, fmt.Errorf("every coordinate of %s is fixed, which leaves one position and no law", g.info.Name)
	}
	return places, nil
}

// domainTest returns the domain as a formula, which calls the rules if they cannot be read. It needs the finder.
func (g *Game) domainTest() *expr.Expr {
	switch {
	case g.finder.Program != nil:
		return g.finder.Program.Domain
	case g.finder.Domain != nil:
		return g.finder.Domain
	}
	ask := func(ctx context.Context, typed []num.Int) (num.Int, error) {
		return inTurn(ctx, g, func() (num.Int, error) {
			in, err := g.rules.InDomain(ctx, game.TypedInts(typed...))
			return num.OfBool(in), err
		})
	}
	return expr.Apply(&expr.Opaque{Name: "domain", Run: ask}, expr.Vars(len(g.info.Coords))...)
}
