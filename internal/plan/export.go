package plan

import (
	"context"
	"fmt"

	"github.com/grundy/grundy/internal/export"
)

// exporters write some laws of a game, of which there is at least one, in each format.
var exporters = map[string]func(*Game, context.Context, []Result) ([]export.File, error){
	"latex":  (*Game).exportLatex,
	"walnut": (*Game).exportWalnut,
}

// Export seeks laws, with their proofs, and writes them in a format.
func (g *Game) Export(ctx context.Context, format string, q LawQuery) ([]export.File, error) {
	write, ok := exporters[format]
	if !ok {
		return nil, fmt.Errorf("there is no format %q to export", format)
	}
	q.Prove = true
	laws, err := g.Laws(ctx, q)
	if err != nil {
		return nil, err
	}
	return write(g, ctx, laws)
}
