package plan

import (
	"context"
	"errors"
	"fmt"

	"github.com/grundy/grundy/internal/checkpoint"
	"github.com/grundy/grundy/internal/count"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/limit"
	"github.com/grundy/grundy/internal/num"
	"github.com/grundy/grundy/internal/table"
)

// A TableQuery says which table to fill, and by what means.
type TableQuery struct {
	Of         game.Quantity
	Box        count.Box
	Lengths    *num.Interval // of lists and strings, if the table is of those
	Most       int           // positions, if it is not 0
	NoLaws     bool
	NoKernels  bool
	Checkpoint checkpoint.Schedule
}

// A filling is a table on its way.
type filling struct {
	*table.Table
	game   *Game
	keep   checkpoint.Schedule
	noLaws bool
	row    *heapRow    // nil if no kernel suits the table
	view   *table.View // of row
}

// An entrySource is what a ladder for tables settles on: the way to get the
// entries that are still missing, or nil if there are none.
type entrySource = func(*filling, context.Context, game.Typed) (entry, error)

// A computed table is worth a few seconds more than one from a law, since people
// ask for tables in order to see what the rules really do.
var (
	computedTable = ladder[*filling, entrySource]{{byComputing{}, shares{unlimited}}}
	nearTable     = ladder[*filling, entrySource]{
		{byComputing{}, shares{300 * million, 1200 * million, unlimited}},
		{byCornerLaw{}, shares{300 * million, unlimited}},
	}
	// In a box that starts far from zero, the first entry needs all that lies below it.
	farTable = ladder[*filling, entrySource]{
		{byComputing{}, shares{10 * million, 300 * million, unlimited}},
		{byCornerLaw{}, shares{300 * million, unlimited}},
	}
)

// Table computes a quantity over a box. If a limit ends the work, it returns the
// entries so far with the error.
func (g *Game) Table(ctx context.Context, q TableQuery) (*table.Table, error) {
	grid, err := g.gridFor(ctx, q)
	if err != nil {
		return nil, err
	}
	if q.Most > 0 && grid.Size > q.Most {
		return nil, fmt.Errorf("the table would have %d positions, and may have %d; narrow its ranges or lengths",
			grid.Size, q.Most)
	}
	q.NoKernels = q.NoKernels || q.Lengths != nil
	t := table.New(grid, q.Of)
	_, err = inTurn(ctx, g, func() (struct{}, error) { return struct{}{}, g.fill(ctx, t, q) })
	switch {
	case limit.Is(err) && t.Size == 1:
		return t, fmt.Errorf("the table stops at its only position: %w", err)
	case limit.Is(err):
		return t, fmt.Errorf("the table stops after %d of %d positions: %w", t.Len(), t.Size, err)
	case err != nil:
		return nil, err
	}
	return t, nil
}

func (g *Game) fill(ctx context.Context, t *table.Table, q TableQuery) error {
	t.Engine = g.Engine()
	f := &filling{Table: t, game: g, keep: q.Checkpoint, noLaws: q.NoLaws || q.NoKernels}
	if !q.NoKernels {
		if err := f.chooseRow(ctx); err != nil && !errors.Is(err, errNoProgram) {
			t.Engine += fmt.Sprintf(", and no kernel because %v", err)
		}
	}
	source, err := f.ladder(q).climb(ctx, f)
	if source != nil {
		f.row = nil
		return f.fillFrom(ctx, source)
	}
	if f.row != nil {
		if err := f.adoptRow(context.WithoutCancel(ctx)); err != nil {
			return err
		}
	}
	return err
}

func (f *filling) ladder(q TableQuery) ladder[*filling, entrySource] {
	bits, _ := bitLengths(game.Position(f.At(0)))
	far := bits > nearBits
	switch {
	case f.noLaws || q.Checkpoint.Path != "" || f.game.info.StartSplits:
		return computedTable
	case f.game.kind == builtIn && (f.row == nil || far):
		f.row = nil // its theorem goes straight to each entry
		return computedTable
	case far:
		return farTable
	case f.row != nil && f.row.octal() != nil && f.row.octal().Code().MostParts() <= 2:
		return computedTable // its only law is a period, which the row looks for itself
	}
	return nearTable
}

// byComputing fills the table by a row if one suits it, and otherwise by the
// general search or a built-in game's theorem.
type byComputing struct{}

func (byComputing) try(ctx context.Context, f *filling) (entrySource, error) {
	if f.row != nil {
		err := f.keep.Run(ctx, f.row.identity(), checkpoint.Row(f.row.Row), f.view.Extend)
		if err == nil || limit.Is(err) {
			return nil, err
		}
		f.row = nil // the general search follows any move, and says what is wrong with the rules
		if f.keep.Path != "" {
			return nil, err
		}
	}
	g := f.game
	engine := g.engineFor(needFor(f.Of))
	identity := fmt.Sprintf("%s\nsearch, outcomes %v", g.identity, engine == g.outcomes)
	return nil, f.keep.Run(ctx, identity, engine, func(ctx context.Context) error {
		if err := f.fillWords(ctx); err != nil {
			return err
		}
		return f.fillFrom(ctx, (*filling).computedEntry)
	})
}

// byCornerLaw leaves the rest of the table to laws, if one covers its last position.
type byCornerLaw struct{}

func (byCornerLaw) try(ctx context.Context, f *filling) (entrySource, error) {
	done, all := f.Len(), f.Size
	if f.row != nil {
		done, all = f.row.Len(), f.view.Last
	}
	if done >= all/3 { // even at quadratic cost the rest takes only eight times as long
		return nil, errPass
	}
	if _, err := f.entryByLaw(ctx, f.At(f.Size-1)); err != nil {
		return nil, err
	}
	if f.row != nil {
		f.Engine = "a law"
	} else {
		f.Engine += ", and then a law"
	}
	return (*filling).lawfulEntry, nil
}
