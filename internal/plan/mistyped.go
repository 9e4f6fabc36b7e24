package plan

import (
	"context"
	"fmt"
	"strings"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/limit"
	"github.com/grundy/grundy/internal/num"
	"github.com/grundy/grundy/internal/rules/shape"
)

// trialWork is some hundreds of steps. Rules that want a number fail on a list in their first few.
const trialWork = 5 * thousand

// checkOneHeap refuses several numbers, as in 7,12,30, where the rules take one. Otherwise
// a correct line of the rules would be blamed. A shape is only a hint, so a trial decides.
func (g *Game) checkOneHeap(ctx context.Context, typed game.Typed) error {
	heaps := game.Position(typed).Unwrap()
	if len(heaps) < 2 || g.file == nil || len(g.info.Coords) != 1 {
		return nil
	}
	if shapes := g.file.TypedShapes(); len(shapes) != 1 || shapes[0].Kind != shape.Integer {
		return nil
	}
	_, err := within(ctx, trialWork, func(ctx context.Context) (Legal, error) {
		sum, err := game.Begin(ctx, g.rules, typed)
		if err != nil || len(sum) == 0 {
			return Legal{}, err
		}
		return byListing{}.try(ctx, optionQuery{Part: Part{Game: g, Position: sum[0].Position}})
	})
	if err == nil || limit.Is(err) {
		return nil
	}
	advice := ""
	if !g.info.General() {
		advice = "; a sum is typed with spaces, as in " + num.Shorten(strings.ReplaceAll(heaps.String(), ",", " "))
	}
	return fmt.Errorf("position %s has %d coordinates, but the game takes one number, %s%s",
		num.Shorten(heaps.String()), len(heaps), g.info.Coords[0], advice)
}
