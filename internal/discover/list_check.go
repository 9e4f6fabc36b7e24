package discover

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/fold"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/guess/sample"
	"github.com/grundy/grundy/internal/law"
	"github.com/grundy/grundy/internal/limit"
	"github.com/grundy/grundy/internal/num"
)

// A Form says what the coordinates of a typed position hold.
type Form struct {
	Names   []string
	Shapes  []fold.Shape // nil if all are integers
	Letters string       // a few that stand for all that the rules accept, rising

	Usual    string  // those of Letters with which to show the game
	Floor    []int64 // for each coordinate, the least number that was seen to work in it
	Shortest int     // the least length that seems worth a look
}

// Form returns what a little play shows about the coordinates.
func (f *Finder) Form(ctx context.Context) (Form, error) {
	if err := f.surveyAny(ctx); err != nil {
		return Form{}, err
	}
	if f.lists == nil {
		return Form{Names: f.Rules.Info().Coords}, nil
	}
	return f.lists.form(), nil
}

func (g *listGame) form() Form {
	letters := rowAsCoord(slices.Sorted(slices.Values(g.fewLetters)), true).Text
	words := strings.Join(g.f.Literals.Words, "")
	named := slices.DeleteFunc([]rune(letters), func(letter rune) bool { return !strings.ContainsRune(words, letter) })
	usual := letters
	if len(named) == 2 { // a board of "+" and "-" holds no other letter, though its rules may accept any
		usual = string(named)
	}
	return Form{
		Names: g.names, Shapes: g.shapes, Letters: letters,
		Usual: usual, Floor: g.floor, Shortest: g.tooShort + 1,
	}
}

// A ListFormula is a user's function of a position that has one coordinate for each name of the Form.
type ListFormula func(context.Context, game.Typed) (num.Int, error)

// A listClaim is such a function while it is being checked. It has a table of its own.
type listClaim struct {
	*listInquiry
	formula ListFormula

	compared int         // how many rows of the table
	wrong    *sample.Row // the least counterexample so far
	hasValue bool        // the formula has had one somewhere
	failure  error       // why it first had none
}

// CheckLists is Check for a game with lists, whose Form must have been asked for.
// The formula can only be run, so it is never proved.
func (f *Finder) CheckLists(ctx context.Context, of game.Quantity, pins law.Pins, formula ListFormula) (*Judgement, error) {
	c := &listClaim{listInquiry: &listInquiry{listGame: f.lists, of: of, pins: pins}, formula: formula}
	var steps []func(context.Context) error
	for _, depth := range []Depth{Glance, Look} {
		growSmall := func(ctx context.Context) error {
			c.stage = &listStage{depth: depth}
			return c.growSmall(ctx)
		}
		steps = append(steps, growSmall, c.growRandom)
	}
	for _, grow := range append(steps, c.growFar) {
		err := grow(ctx)
		if err == nil {
			err = c.compare(ctx)
		}
		switch {
		case limit.Is(err) && c.compared > 0 && c.wrong == nil:
			return nil, fmt.Errorf("the formula holds at %d small positions, but then %w", c.compared, err)
		case err != nil:
			return nil, err
		case c.wrong != nil && c.hasValue:
			return c.refutation(ctx)
		case c.wrong != nil: // the formula is not wrong but broken
			return nil, c.failure
		}
	}
	if c.compared == 0 {
		return nil, limit.Errorf("even the smallest positions are too costly to compute")
	}
	return &Judgement{Evidence: game.Checked, Compared: c.describeCompared()}, nil
}

// growFar adds the longest lists and the largest items that brute force can afford, with every letter.
func (c *listClaim) growFar(ctx context.Context) error {
	c.stage.sweep = newSweep(c.newDrawer(c.pins, c.letters), searchPlan)
	return c.growRandom(ctx)
}

// compare tests the formula on the new rows of the table.
func (c *listClaim) compare(ctx context.Context) error {
	for ; c.compared < len(c.table.rows); c.compared++ {
		if _, err := c.test(ctx, c.table.rows[c.compared]); err != nil {
			return err
		}
	}
	return nil
}

// test reports whether a row is the least counterexample so far. The only error is a limit.
func (c *listClaim) test(ctx context.Context, row sample.Row) (bool, error) {
	claimed, err := c.claimAt(ctx, row.Position)
	if err != nil || claimed != nil && claimed.Eq(c.actual(row)) || !c.precedes(row.Position) {
		return false, err
	}
	c.wrong = &row
	return true, nil
}

// claimAt returns what the formula says, or nil if it has no value. The only error is a limit.
func (c *listClaim) claimAt(ctx context.Context, p game.Position) (*num.Int, error) {
	claimed, err := c.formula(ctx, game.Typed(p))
	switch {
	case limit.Is(err):
		return nil, err
	case err != nil:
		c.failure = cmp.Or(c.failure, err)
		return nil, nil
	case c.of == game.OfOutcome:
		claimed = num.OfBool(!claimed.IsZero())
	}
	c.hasValue = true
	return &claimed, nil
}

// actual returns what the formula should give for a row.
func (c *listClaim) actual(row sample.Row) num.Int {
	if c.of == game.OfOutcome {
		return num.OfBool(row.Entry == lossCell)
	}
	return num.Of(row.Entry)
}

func (c *listClaim) refutation(ctx context.Context) (*Judgement, error) {
	if err := c.shorten(ctx); err != nil {
		return nil, fmt.Errorf("the formula is wrong at %s, but then %w", brief(c.wrong.Position), err)
	}
	claimed, err := c.claimAt(ctx, c.wrong.Position)
	return &Judgement{
		Lists: game.Typed(c.wrong.Position), Actual: new(c.actual(*c.wrong)), Claimed: claimed,
		Drawn: c.of == game.OfOutcome && c.wrong.Entry == drawCell,
	}, err
}
