package discover

import (
	"strings"
	"testing"

	"github.com/grundy/grundy/internal/expr"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/law"
	"github.com/grundy/grundy/internal/limit"
	"github.com/grundy/grundy/internal/num"
)

func TestSettingsOfAWideFamily(t *testing.T) {
	const enoughWork = 40 << 20 // the search for a formula at the depth Look takes more
	f := finderFor(t, readGame(t, "../../examples/jumps.star"))
	for _, jumps := range [][]int64{{1, 2, 2, 3, 3, 1}, {0, 3, 3, 2, 3, 3}} {
		pins := law.Pins{nil, nil}
		for _, n := range jumps {
			pins = append(pins, expr.Int(n))
		}
		for _, of := range []game.Quantity{game.OfOutcome, game.OfValue} {
			ctx, meter := limit.Share(t.Context(), enoughWork)
			l, err := f.Find(ctx, of, pins, Look)
			meter.Close()
			if err != nil || l == nil || l.Theorem == nil || !l.Theorem.ByPolygons() {
				t.Fatalf("%v, %s: got %v, %v; want a proof by polygons", jumps, of, l, err)
			}
			for y := int64(250); y < 350; y++ { // across the cones, and beyond the table
				position := append([]int64{280, y}, jumps...)
				want, err := f.Values.Value(t.Context(), position)
				if of == game.OfOutcome {
					want, _ = num.OfBool(want == 0).Int64()
				}
				if got, _ := l.At(t.Context(), ints(position)); err != nil || !got.Is(want) {
					t.Fatalf("%s at %v: got %v, want %d, %v", of, position, got, want, err)
				}
			}
		}
	}
	_, err := f.Find(t.Context(), game.OfValue, nil, Glance)
	if !limit.Is(err) || !strings.Contains(err.Error(), "8 are free") {
		t.Errorf("with no pins: %v", err)
	}
}
