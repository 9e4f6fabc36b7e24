package grundy

import (
	"context"

	"github.com/grundy/grundy/internal/export"
)

// An ExportFile has a Name, which is a relative path with slashes, a Text, and Notes for the user.
type ExportFile = export.File

// Export seeks the game's laws, with their proofs, and writes them for others to read. The format is
// "walnut", for that prover, or "latex". The error matches [ErrUnknown] if no law can be written so.
func (g *Game) Export(ctx context.Context, format string, options LawOptions) ([]ExportFile, error) {
	if err := g.check(options.Of); err != nil {
		return nil, err
	}
	return g.planner.Export(ctx, format, options.query())
}
