package grundy

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/checkpoint"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/num"
	"github.com/grundy/grundy/internal/plan"
	"github.com/grundy/grundy/internal/table"
)

// A Table holds one quantity for each position of a box, in lexicographic
// order: the last coordinate changes fastest.
type Table struct{ filled table.Table }

// DrawEntry is the [Entry] for the outcome of a draw.
const DrawEntry = table.DrawEntry

// An Entry is a value, a take, or an outcome: 1 if the first player wins, 0 if
// the second does, and otherwise [DrawEntry].
type Entry struct{ n num.Int }

// Int64 returns the entry, and whether it fits.
func (e Entry) Int64() (int64, bool) { return e.n.Int64() }

// Big returns the entry.
func (e Entry) Big() *big.Int { return e.n.Big() }

// String returns the entry in decimal.
func (e Entry) String() string { return e.n.String() }

// An Engine is a way to compute a table. All give the same entries.
type Engine string

// The engines.
const (
	Auto        Engine = "auto"        // the fastest for the rules, or a law where that is out of reach
	Compiled    Engine = "compiled"    // the general search, on compiled rules where possible
	Interpreter Engine = "interpreter" // the general search, on the rule file as it is written
)

// TableOptions adjust [Game.TableWith].
type TableOptions struct {
	Of         Quantity // by default the value if the game has one, and otherwise the outcome
	Engine     Engine   // by default Auto
	Checkpoint Checkpoint
	NoLaws     bool // compute every entry, however long that takes
	// Length asks for positions whose lists and strings have these lengths, the
	// shortest first. The first range is then for the items of all lists, if there
	// are any, and the others for the integer coordinates. Letters come from the rules.
	Length *Range
	Most   int // if not 0, a table of more positions is refused
}

// An Outline says what the tables of a game take and hold, and proposes one of small cases.
type Outline struct {
	HasTake  bool     // as far as a little play shows
	Meanings []string // what each range is for: a coordinate, or "the items"
	Ranges   []Range
	Length   *Range // for [TableOptions]; nil if a position holds no list or string
}

// Outline chooses ranges and lengths whose table fits a page and is quick to compute.
func (g *Game) Outline(ctx context.Context) (Outline, error) {
	if err := g.check(""); err != nil {
		return Outline{}, err
	}
	o, err := g.planner.Outline(ctx)
	outline := Outline{HasTake: o.HasTake, Meanings: slices.Clone(o.Meanings), Ranges: rangesOf(o.First.Box)}
	if lengths := o.First.Lengths; lengths != nil {
		outline.Length = &Range{lengths.First, lengths.Last}
	}
	return outline, err
}

// Table computes a quantity over a box, given by one range for each
// coordinate. The empty Quantity is the value if the game has one, and otherwise the outcome.
//
// Where brute force is out of reach it uses a law, which may be only [Checked].
// If a limit ends the work, Table returns the entries so far with the error.
func (g *Game) Table(ctx context.Context, of Quantity, ranges ...Range) (*Table, error) {
	return g.TableWith(ctx, TableOptions{Of: of}, ranges...)
}

// TableWith is [Game.Table] with options.
func (g *Game) TableWith(ctx context.Context, options TableOptions, ranges ...Range) (*Table, error) {
	if err := g.check(options.Of); err != nil {
		return nil, err
	}
	planner := g.planner
	q := plan.TableQuery{
		Of:         game.Quantity(g.orUsual(options.Of)),
		Most:       options.Most,
		NoLaws:     options.NoLaws,
		Checkpoint: checkpoint.Schedule(options.Checkpoint),
	}
	var err error
	if options.Length != nil {
		q.Lengths = &num.Interval{First: options.Length.first, Last: options.Length.last}
	}
	if q.Lengths != nil || g.info.Boards {
		q.Box, err = intervalsOf(ranges)
	} else {
		q.Box, err = g.boxOf(ranges)
	}
	if err != nil {
		return nil, err
	}
	switch options.Engine {
	case "", Auto:
	case Compiled:
		q.NoKernels = true
	case Interpreter:
		q.NoKernels = true
		planner = planner.Interpreted()
	default:
		return nil, fmt.Errorf("there is no engine %q", options.Engine)
	}
	filled, err := planner.Table(ctx, q)
	if filled == nil {
		return nil, err
	}
	return &Table{*filled}, err
}

// Of returns the quantity that the table holds.
func (t *Table) Of() Quantity { return Quantity(t.filled.Of) }

// Ranges returns the box that was asked for. A table of lists has none.
func (t *Table) Ranges() []Range { return rangesOf(t.filled.Box) }

// Len returns the number of positions, which falls short of the box if a limit ended the work.
func (t *Table) Len() int { return t.filled.Len() }

// Position returns position i.
func (t *Table) Position(i int) Position { return Position{coords: game.Position(t.filled.At(i))} }

// Lengths returns the length of each list and string of position i: "3", or "2×3" for two rows of three.
func (t *Table) Lengths(i int) []string { return t.filled.Lengths(i) }

// Entry returns the entry of position i. There is none outside the game's domain.
func (t *Table) Entry(i int) (entry Entry, ok bool) {
	n, ok := t.filled.Entry(i)
	return Entry{n}, ok
}

// Evidence returns the weakest evidence of any entry.
func (t *Table) Evidence() Evidence { return evidenceOf(t.filled.Evidence) }

// CheckedTo returns, for a table that is [Checked], the far corner of the box in which its law was compared.
func (t *Table) CheckedTo() Position { return At(t.filled.CheckedTo...) }

// Engine says what computed the table, and what prevented a faster way.
func (t *Table) Engine() string { return t.filled.Engine }

// Largest returns the first position with the largest entry, or -1 if there is no entry.
func (t *Table) Largest() int { return t.filled.Largest() }
