package discover

import (
	"context"
	"errors"
	"math/bits"
	"slices"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/guess/sample"
	"github.com/grundy/grundy/internal/limit"
	"github.com/grundy/grundy/internal/num"
)

// A budget bounds the growth of a table.
type budget struct {
	cells int
	work  limit.Work // with compiled rules
}

// budgets gives the table of each depth.
var budgets = [...]budget{
	Glance:     {cells: 1 << 12, work: 1 << 20},
	Look:       {cells: 1 << 16, work: 8 << 20},
	Study:      {cells: 1 << 18, work: 40 << 20},
	Exhaustive: {cells: 1 << 21, work: 200 << 20},
}

const (
	// maxRow is the longest table of one coordinate that a large constant can call for.
	maxRow = 1 << 25
	// shortRow is the length of a row below which the rules must be costly.
	shortRow = 128
	// playRoom is how many times longer than a parameter the other coordinates
	// are, since play needs room to show what a parameter does.
	playRoom = 4
	// sparseAllowance is how many times more work a row gets if its play has more
	// coordinates. Those positions are scattered, and each costs that much more.
	sparseAllowance = 3
)

// budgetPast returns the budget of a depth, for a row that should pass some
// constants. A move of c often makes a period of 2c, and three of those show it.
func (s *space) budgetPast(constants []num.Int, depth Depth) budget {
	const cellsPerConstant, workPerCell = 6, 32
	b := budgets[depth]
	if len(s.free) > 1 || depth < Study || s.of == game.OfTake {
		return b
	}
	for _, constant := range constants {
		if c, inReach := constant.Index(maxRow / 4); inReach {
			b.cells = max(b.cells, min(cellsPerConstant*c, maxRow))
			b.work = max(b.work, workPerCell*int64(b.cells))
		}
	}
	return b
}

// grow makes the table as large as a budget allows. All the calls with one
// budget share its work, so it matters little where they are cut short.
func (s *space) grow(ctx context.Context, b budget) error {
	work := s.f.allow(b.work)
	if s.typed && len(s.free) == 1 && len(s.f.shape.params) > len(s.pins) {
		work *= sparseAllowance
	}
	if err := s.regrow(ctx, b); err != nil {
		return err
	}
	defer s.noteGrowth(b, s.spent[b])
	left := work - s.spent[b]
	if left <= 0 {
		return nil
	}
	spent, err := within(ctx, left, func(ctx context.Context) error {
		if len(s.free) == 1 {
			return s.growRow(ctx, b.cells)
		}
		return s.growBox(ctx, b.cells)
	})
	s.spent[b] += spent
	if errors.Is(err, limit.ErrBudget) && ctx.Err() == nil {
		s.spent[b] = limit.Unlimited
		s.roundRow()
		return nil
	}
	return err
}

// growRow extends a table of one coordinate. A row that is cut short still serves.
func (s *space) growRow(ctx context.Context, cells int) error {
	row := s.emptyTable([]int{cells})
	if s.table != nil {
		row.Cells = s.table.Cells
	}
	if len(row.Cells) >= cells {
		return nil
	}
	err := s.fill(ctx, row)
	if len(row.Cells) > 0 {
		row.Size[0] = len(row.Cells)
		s.table, s.side = row, len(row.Cells)
	}
	return err
}

// roundRow shortens a long row to a round length, so that the laws found in it
// do not hang on the last few cells that its budget happened to pay for.
func (s *space) roundRow() {
	const keptBits = 5
	if len(s.free) > 1 || s.side <= shortRow {
		return
	}
	dropped := bits.Len(uint(s.side)) - keptBits
	s.side = s.side >> dropped << dropped
	s.table.Size[0], s.table.Cells = s.side, s.table.Cells[:s.side]
}

// growBox fills ever larger boxes, of which only a full one serves.
func (s *space) growBox(ctx context.Context, maxCells int) error {
	for {
		side := nextSide(s.side)
		size, cells := s.size(side)
		if cells > maxCells {
			return nil
		}
		if s.nextBox == nil {
			s.nextBox = s.emptyTable(size)
		}
		if err := s.fill(ctx, s.nextBox); err != nil {
			return err
		}
		s.table, s.side, s.nextBox = s.nextBox, side, nil
	}
}

func (s *space) emptyTable(size []int) *sample.Table {
	return &sample.Table{
		First:  make([]int64, len(size)),
		Size:   size,
		Test:   s.of == game.OfOutcome && !s.draws,
		Params: s.params,
		Caps:   s.caps,
	}
}

// fill appends the missing cells to a table. It copies those that the present one has.
func (s *space) fill(ctx context.Context, t *sample.Table) error {
	return s.fillTo(ctx, t, volume(t.Size))
}

// fillTo is fill for so many of the table's cells.
func (s *space) fillTo(ctx context.Context, t *sample.Table, cells int) error {
	const lump = 256 // cells between two looks at the meter
	if cap(t.Cells) < cells {
		if err := limit.Reserve(ctx, int64(cells), 8); err != nil {
			return err
		}
		t.Cells = slices.Grow(t.Cells, cells-len(t.Cells))
	}
	free := make([]int64, len(t.Size))
	for len(t.Cells) < cells {
		t.Position(len(t.Cells), free)
		entry := int64(sample.Hole)
		if s.table != nil {
			entry = s.table.At(free...)
		}
		if entry == sample.Hole {
			var err error
			if entry, err = s.entry(ctx, free); err != nil {
				return err
			}
		}
		t.Cells = append(t.Cells, entry)
		if len(t.Cells)%lump == 0 {
			if err := limit.Spend(ctx, lump*formulaWork); err != nil {
				return err
			}
		}
	}
	return nil
}

// size returns the box with the given side, and how many cells it has.
func (s *space) size(side int) (size []int, cells int) {
	size = slices.Repeat([]int{side}, len(s.free))
	hasParams := slices.Contains(s.params, true)
	for axis, isParam := range s.params {
		if s.caps[axis] > 0 {
			size[axis] = s.caps[axis]
		} else if hasParams && !isParam {
			size[axis] *= playRoom
		}
	}
	return size, volume(size)
}

func volume(size []int) int {
	cells := 1
	for _, length := range size {
		cells *= length
	}
	return cells
}

// nextSide steps through 2, 3, 4, 6, 8, 12, 16 and so on.
func nextSide(side int) int {
	if isPowerOfTwo(side) {
		return max(side/2*3, 2)
	}
	return side / 3 * 4
}

func isPowerOfTwo(n int) bool { return n&(n-1) == 0 }

// corner returns the part of the table to learn from, which leaves most of it to confirm on.
func (s *space) corner(depth Depth) *sample.Table {
	side := s.side / 2
	switch {
	case len(s.free) == 1 && depth < Study:
		side = s.side / 4
	case len(s.free) == 1 && s.side < shortRow: // the rules are costly, and this is all there is
		side = s.side / 3 * 2
	case len(s.free) > 2 && isPowerOfTwo(s.side): // these two undo nextSide
		side = s.side / 4 * 3
	case len(s.free) > 2:
		side = s.side / 3 * 2
	}
	size, _ := s.size(max(side, 1))
	corner := s.table.Corner(size).Trimmed()
	corner.Constants = s.smallConstants()
	return corner
}
