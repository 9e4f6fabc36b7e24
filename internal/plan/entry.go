package plan

import (
	"context"
	"fmt"
	"strings"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/law"
	"github.com/grundy/grundy/internal/limit"
	"github.com/grundy/grundy/internal/num"
	"github.com/grundy/grundy/internal/table"
)

// Entry returns what a law of the game says of a typed position, as a table would hold it.
func (g *Game) Entry(ctx context.Context, l law.Law, typed game.Typed) (num.Int, error) {
	if l.Shapes != nil {
		return g.listEntry(ctx, l, typed)
	}
	coords, ok := typed.Ints()
	if !ok || len(coords) == 0 || len(coords) != len(l.Names) {
		return num.Int{}, fmt.Errorf("position %v is not the integers %s", typed, strings.Join(l.Names, ","))
	}
	spelled := l.Spelled(len(coords))
	inside, err := spelled.Domain.Eval(ctx, coords)
	if err != nil || inside.IsZero() {
		return num.Int{}, limit.Errorf("the law does not cover %v", typed)
	}
	n, err := table.EntryBy(ctx, spelled, coords)
	if err != nil {
		return num.Int{}, limit.Errorf("the law gives nothing at %v: %v", typed, err)
	}
	return n, nil
}
