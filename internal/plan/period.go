package plan

import (
	"context"
	"fmt"

	"github.com/grundy/grundy/internal/check"
	"github.com/grundy/grundy/internal/checkpoint"
	"github.com/grundy/grundy/internal/discover"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/law"
	"github.com/grundy/grundy/internal/limit"
	"github.com/grundy/grundy/internal/num"
	"github.com/grundy/grundy/internal/octal"
	"github.com/grundy/grundy/internal/prove"
)

// hasOctalCode reports whether the game is an octal game that splits heaps. Its
// only possible law is then a period, which may need millions of heaps.
func (g *Game) hasOctalCode() bool {
	mayBe := g.builtin.Code != nil || g.kind == compiledFile && splits(g.program)
	if len(g.info.Coords) != 1 || !mayBe {
		return false
	}
	row, err := g.newRow(game.TypedInts(num.Int{}), false)
	if err != nil || row.octal() == nil {
		return false
	}
	code := row.octal().Code()
	return code.MostParts() == 2 && !code.Unequal()
}

// byPeriod extends the table of an octal game until it proves a period.
type byPeriod struct{}

func (byPeriod) try(ctx context.Context, q query) (ruling, error) {
	g := q.Game
	if g.period == nil {
		laws, err := g.periodLaws(ctx, checkpoint.Schedule{}, game.OfValue)
		if err != nil {
			return ruling{}, err
		}
		laws[0].Law = laws[0].Spelled(1)
		g.period = laws[0].WithMoves()
	}
	return q.ruleBy(ctx, g.period)
}

// periodLaws returns the periods of the value or the outcome of a game that has an octal code.
func (g *Game) periodLaws(ctx context.Context, keep checkpoint.Schedule, quantities ...game.Quantity) ([]*discover.Finding, error) {
	table, err := g.periodicTable(ctx, keep)
	if limit.Is(err) {
		return nil, fmt.Errorf("no law was found: an octal game's can only be a period, and its values prove none so far; %w", err)
	} else if err != nil {
		return nil, err
	}
	finder, err := g.lawFinder(ctx)
	if err != nil {
		return nil, err
	}
	var laws []*discover.Finding
	for _, of := range quantities {
		if of == game.OfTake {
			continue
		}
		finding, err := finder.Restate(ctx, of, law.Periodic, nil, nil)
		if err != nil {
			return nil, err
		}
		finding.Theorem, err = check.New(finder.Program, prove.Transitions).Period(ctx, finding.Law, table)
		if err != nil {
			return nil, err
		}
		finding.Law = finding.Theorem.Law()
		laws = append(laws, finding)
	}
	return laws, nil
}

// periodicTable returns a table that proves its period. It is never extended again.
func (g *Game) periodicTable(ctx context.Context, keep checkpoint.Schedule) (*octal.Table, error) {
	if g.periodic != nil && keep.Path == "" {
		return g.periodic, nil
	}
	if g.row == nil || keep.Path != "" { // a checkpoint fills an empty row
		row, err := g.newRow(game.TypedInts(num.Int{}), false)
		if err != nil {
			return nil, err
		}
		g.row = row
	}
	table := g.row.octal()
	err := keep.RunIfLong(ctx, g.row.identity(), checkpoint.Row(table), func(ctx context.Context) error {
		_, err := table.FindPeriod(ctx)
		return err
	})
	if err != nil {
		return nil, err
	}
	g.periodic, g.row = table, nil
	return table, nil
}
