package check

// This file decides the obligations of a game of a few moves on two heaps without automata.

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/logic"
	"github.com/grundy/grundy/internal/logic/plane"
	"github.com/grundy/grundy/internal/num"
)

// maxListedMoves bounds the moves of such a game, since the mex takes a test for each move and each value.
const maxListedMoves = 12

// isPlanar reports whether there are two free coordinates and a short list of moves.
// Then no obligation needs a quantifier.
func (in *induction) isPlanar() bool {
	hasLoop := func(w way) bool { return len(w.vars) > 0 }
	return in.free == 2 && len(in.moves.ways) <= maxListedMoves && !slices.ContainsFunc(in.moves.ways, hasLoop) &&
		!in.splits && in.scale.system == nil
}

// byPolygons returns the least solution of a formula, or nil. It may fail with plane.ErrUndecided.
func (in *induction) byPolygons(ctx context.Context, g generic, f *logic.Formula) ([]num.Int, error) {
	if !in.isPlanar() || g.free != 2 {
		return nil, plane.ErrUndecided
	}
	test := f.Flatten()
	if test == nil {
		return nil, plane.ErrUndecided
	}
	point, polygons, err := plane.Least(ctx, test)
	in.polygons += polygons
	if point == nil {
		return nil, err
	}
	return g.at(ctx, []num.Int{num.Of(point[0]), num.Of(point[1])})
}

// polygonStep returns the step for an obligation that needed no automaton.
func (in *induction) polygonStep(obligation string) Step {
	return Step{obligation, fmt.Sprintf("%s (%d in all), and is false in one period.", onPolygons, in.polygons)}
}

const onPolygons = "The test for a counterexample is periodic on each of its polygons"

// ByPolygons reports whether a theorem was proved without automata, by one period of each of some polygons.
func (t *Theorem) ByPolygons() bool {
	isOther := func(s Step) bool { return !strings.HasPrefix(s.How, onPolygons) }
	return t.witness.Method == Induction && !slices.ContainsFunc(t.steps, isOther)
}
