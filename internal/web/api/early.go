package api

import (
	"context"
	"slices"

	"github.com/grundy/grundy"
	"github.com/grundy/grundy/internal/limit"
)

// earlyWork is enough for a law that is found at a glance, and little to lose where there is none.
const earlyWork = 15_000_000

// earlyLaws returns what can be proved at once of the outcome and the take, which may be nothing.
// The page shows that while the full search goes on, often for a law of the value that does not exist.
// Only proofs are given, since that search may yet refute anything less.
func earlyLaws(ctx context.Context, g *grundy.Game, _ request) (any, error) {
	ctx, meter := limit.Share(ctx, earlyWork)
	defer meter.Close()
	proved := []lawJSON{}
	for _, of := range []grundy.Quantity{grundy.Outcome, grundy.Take} {
		found, _ := g.Laws(ctx, grundy.LawOptions{Of: of}) // the full search reports any error
		i := slices.IndexFunc(found, func(l *grundy.Law) bool { return l.Evidence() == grundy.Proved })
		if i < 0 {
			break
		}
		proved = append(proved, newLawJSON(found[i], g.Coords()))
	}
	return proved, nil
}
