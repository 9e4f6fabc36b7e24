package api

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"strings"

	"github.com/grundy/grundy"
)

const maxCells = 10_000

// A tableJSON has one of two shapes. With one or two axes, the cells fill a line or a grid, row by row.
// With none, they are a list of cases.
type tableJSON struct {
	basis
	Of      grundy.Quantity `json:"of"`              // or "term" for what was pasted, whose entries may be words
	Leads   bool            `json:"leads,omitempty"` // the values are the first player's leads
	Loss    string          `json:"loss,omitempty"`  // the pasted entry that stands for a loss, if that is known
	Ranges  string          `json:"ranges"`
	Coords  []string        `json:"coords,omitempty"` // the names of a position's coordinates
	Axes    []axis          `json:"axes"`             // the coordinates that vary; empty, but not nil, for cases
	Cells   []cell          `json:"cells"`
	Groups  []group         `json:"groups,omitempty"`  // of the cases, in order; they may also have none
	Total   int             `json:"total,omitempty"`   // how many cells there would be, if the view is cut
	Stopped *problem        `json:"stopped,omitempty"` // why the cells end early
}

type axis struct {
	Name  string `json:"name"`
	First string `json:"first"`
	Count int64  `json:"count"`
}

// A group is a run of cases under one heading, such as "Length 3".
type group struct {
	Heading string `json:"heading"`
	Count   int    `json:"count"`
}

type cell struct {
	Position string `json:"position"`
	Entry    string `json:"entry"` // "" outside the domain, or at a hole in a pasted grid
}

func table(ctx context.Context, g *grundy.Game, q request) (any, error) {
	if strings.TrimSpace(q.Ranges) == "" {
		q.Ranges = defaultRanges(len(g.Coords()))
	}
	ranges, axes, err := parseBox(q.Ranges, g.Coords())
	if err != nil {
		return nil, err
	}
	t, err := g.Table(ctx, q.Of, ranges...)
	if err != nil && (t == nil || t.Len() == 0) {
		return nil, err
	}
	result := tableJSON{
		basis: newBasis(t.Evidence(), g.Coords(), t.CheckedTo()),
		Of:    t.Of(), Coords: g.Coords(), Ranges: q.Ranges, Axes: axes, Cells: make([]cell, t.Len()), Stopped: newProblem(err),
		Leads: g.Scored() && t.Of() == grundy.Value,
	}
	for i := range result.Cells {
		result.Cells[i].Position = t.Position(i).String()
		if entry, ok := t.Entry(i); ok {
			result.Cells[i].Entry = entry.String()
		}
	}
	return result, nil
}

func defaultRanges(coords int) string {
	if coords < 2 {
		return "0..119"
	}
	return "0..18 0..18" + strings.Repeat(" 1", coords-2)
}

// parseBox reads one range for each coordinate, and refuses a box that the page cannot show.
func parseBox(text string, names []string) (ranges []grundy.Range, axes []axis, err error) {
	var last axis
	cells := big.NewInt(1)
	for i, field := range strings.Fields(text) {
		r, err := grundy.ParseRange(field)
		if err != nil {
			return nil, nil, err
		}
		count := new(big.Int).Sub(r.Last(), r.First())
		count.Add(count, big.NewInt(1))
		if cells.Mul(cells, count).Cmp(big.NewInt(maxCells)) > 0 {
			return nil, nil, fmt.Errorf(`the workbench shows at most %d positions; narrow the range, or use "grundy table"`, maxCells)
		}
		last = axis{fmt.Sprint("coordinate ", i+1), r.First().String(), count.Int64()}
		if i < len(names) {
			last.Name = names[i]
		}
		if ranges = append(ranges, r); last.Count > 1 {
			axes = append(axes, last)
		}
	}
	switch {
	case len(axes) > 2:
		return nil, nil, errors.New("at most two coordinates can vary; give one number for each of the others")
	case len(axes) == 0:
		axes = []axis{last}
	}
	return ranges, axes, nil
}
