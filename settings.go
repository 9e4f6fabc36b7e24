package grundy

import "context"

// Settings checks that the named coordinates are parameters, as in [LawOptions]. It returns the
// test, for one goroutine, of whether some position of the domain has given values for them.
func (g *Game) Settings(ctx context.Context, names []string) (func(context.Context, []int64) bool, error) {
	if err := g.check(""); err != nil {
		return nil, err
	}
	return g.planner.Settings(ctx, names)
}
