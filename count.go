package grundy

import (
	"context"
	"errors"
	"fmt"
	"math/big"

	"github.com/grundy/grundy/internal/count"
	"github.com/grundy/grundy/internal/limit"
	"github.com/grundy/grundy/internal/num"
	"github.com/grundy/grundy/internal/plan"
)

// CountOptions adjust [Game.Count]. At most one of Histogram, Heaps and Total may be
// set. [Game.NthLoss] reads only Proved.
type CountOptions struct {
	Proved    bool     // refuse a law that is only [Checked]
	Histogram bool     // count the positions of each value
	Heaps     *big.Int // count the ordered tuples of so many positions that lose as a sum
	Total     string   // add up the "coordinates" of the losses, or the least winning "take" of the wins
	Mod       *big.Int // reduce every count and total modulo this
}

// A Count describes the positions of a box that are in a game's domain.
// What the options did not ask for is nil.
type Count struct {
	Losses    *big.Int // how many positions, or tuples of them, the first player loses
	Xor       *big.Int // of all their values, or nil if that is not known
	Histogram []Bin    // in rising order of value
	Total     *big.Int
	Evidence  Evidence
	CheckedTo Position // if Checked, the far corner of the box in which the law was compared
}

// A Bin says how many positions have one value.
type Bin struct{ Value, Positions *big.Int }

// Count counts the losses in a box, or what else the options ask for. The box has
// one range for each coordinate.
//
// A small box is computed. A large one is counted from the game's laws, in time
// polynomial in the number of digits if they are periodic or automatic, and
// otherwise position by position.
func (g *Game) Count(ctx context.Context, options CountOptions, ranges ...Range) (*Count, error) {
	box, err := g.countedBox(ranges)
	if err != nil {
		return nil, err
	}
	t, err := g.planner.Count(ctx, box, plan.CountQuery(options))
	if err != nil {
		return nil, err
	}
	result := &Count{Losses: t.Losses, Xor: t.Xor, Total: t.Total}
	result.Evidence, result.CheckedTo = evidenceOf(t.Evidence), At(t.CheckedTo...)
	for _, bin := range t.Histogram {
		result.Histogram = append(result.Histogram, Bin{bin.Value.Big(), bin.Count.Big()})
	}
	return result, nil
}

// A Loss is the result of [Game.NthLoss].
type Loss struct {
	Heap      *big.Int // the coordinate that varies, or nil if the range has too few losses
	Losses    *big.Int // if it has too few, how many
	Evidence  Evidence
	CheckedTo Position // as in a Count
}

// farthestBits bounds the search for a loss when no range does.
const farthestBits = 1 << 10

// NthLoss returns loss number k, counting from 1, in a box in which one
// coordinate varies. A game of one heap needs no range, and then the search
// runs from 0 to 2^1024. Cost: two counts for each bit of the answer.
func (g *Game) NthLoss(ctx context.Context, options CountOptions, k *big.Int, ranges ...Range) (*Loss, error) {
	if k == nil || k.Sign() < 1 {
		return nil, errors.New("losses are numbered from 1")
	}
	endless := len(ranges) == 0 && g != nil && len(g.info.Coords) == 1
	if endless {
		ranges = []Range{{last: num.Of(1).Lsh(farthestBits)}}
	}
	box, err := g.countedBox(ranges)
	if err != nil {
		return nil, err
	}
	axis, ok := box.Axis()
	if !ok {
		return nil, errors.New("losses are numbered along one coordinate; give one number for each of the others")
	}
	heap, t, err := g.planner.NthLoss(ctx, box, axis, num.FromBig(k), options.Proved)
	if err != nil {
		return nil, err
	}
	loss := &Loss{Evidence: evidenceOf(t.Evidence), CheckedTo: At(t.CheckedTo...)}
	switch {
	case heap != nil:
		loss.Heap = heap.Big()
	case endless:
		return nil, limit.Errorf("there are fewer losses than that up to 2^%d, only %v (%s); give a range to look further",
			farthestBits, num.Shorten(t.Losses.String()), loss.Evidence)
	default:
		loss.Losses = t.Losses.Big()
	}
	return loss, nil
}

// countedBox also refuses several ranges for a built-in game of one heap, which
// would count nothing although they look like a sum.
func (g *Game) countedBox(ranges []Range) (count.Box, error) {
	if err := g.check(""); err != nil {
		return nil, err
	}
	if g.planner.Builtin().Rules != nil && len(g.info.Coords) == 1 && len(ranges) > 1 {
		return nil, fmt.Errorf("%s has one heap, so it needs one range; for Nim with several heaps use moore:1", g.info.Name)
	}
	return g.boxOf(ranges)
}
