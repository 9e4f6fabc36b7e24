package api

// This file reads what was pasted, and lays it out as a table.

import (
	"context"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/grundy/grundy"
	"github.com/grundy/grundy/internal/guessing"
)

const (
	// maxSparseness is the most cells that a grid may have for each pasted entry. A triangle
	// has two, and a table that is much emptier is easier to read as a list of cases.
	maxSparseness = 4
	// squareSide is the side of a square of maxCells.
	squareSide = 100
)

type pasteJSON struct {
	Reading string    `json:"reading"`
	IsTable bool      `json:"is_table,omitempty"` // and not a sequence
	Table   tableJSON `json:"table"`
}

// paste shows what was pasted without waiting for its law.
func paste(_ context.Context, q request) (any, error) {
	pasted, err := readPaste(q)
	if err != nil {
		return nil, err
	}
	return newPasteJSON(pasted), nil
}

func readPaste(q request) (guessing.Paste, error) {
	form, err := parseForm(q.Form)
	if err != nil {
		return guessing.Paste{}, err
	}
	pasted, err := guessing.Read([]byte(q.Sequence), form)
	if err != nil || pasted.Sequence == nil || strings.TrimSpace(q.First) == "" {
		return pasted, err
	}
	first, err := grundy.ParsePosition(strings.TrimSpace(q.First))
	if err != nil || len(first.Ints()) != 1 || !first.Ints()[0].IsInt64() {
		return pasted, fmt.Errorf("the first index must be a whole number, such as 1, and not %.40q", q.First)
	}
	pasted.Sequence, err = pasted.Sequence.From(first.Ints()[0].Int64())
	return pasted, err
}

// parseForm reads "", "grid", "lists" or a number of coordinates.
func parseForm(text string) (grundy.TableForm, error) {
	if text == "" || text == "grid" || text == "lists" {
		return grundy.TableForm{Grid: text == "grid", Lists: text == "lists"}, nil
	}
	coords, err := strconv.Atoi(text)
	if err != nil {
		return grundy.TableForm{}, fmt.Errorf("there is no layout %.40q", text)
	}
	return grundy.TableForm{Coords: coords}, nil
}

func newPasteJSON(pasted guessing.Paste) pasteJSON {
	t := tableJSON{basis: basis{Evidence: "pasted"}, Of: "term", Coords: pasted.Coords()}
	if pasted.Sequence != nil {
		layOutSequence(&t, pasted.Sequence)
	} else {
		layOutTable(&t, pasted.Table)
	}
	return pasteJSON{reword(strings.TrimSpace(pasted.Reading())), pasted.Table != nil, t}
}

func layOutSequence(t *tableJSON, s *grundy.Sequence) {
	index := func(i int) string { return new(big.Int).Add(big.NewInt(s.First()), big.NewInt(int64(i))).String() }
	t.Loss = s.Loss()
	t.Cells = make([]cell, min(s.Len(), maxCells))
	for i := range t.Cells {
		t.Cells[i] = cell{Position: index(i), Entry: s.Term(i)}
	}
	t.Axes = []axis{{Name: t.Coords[0], First: index(0), Count: int64(len(t.Cells))}}
	if s.Len() > maxCells {
		t.Total = s.Len()
	}
}

// layOutTable shows a table as a line or a grid if it nearly fills one, and otherwise as a list of cases.
func layOutTable(t *tableJSON, pasted *grundy.PastedTable) {
	t.Loss = pasted.Loss()
	t.Axes = []axis{}
	if box, ok := boxAround(pasted); ok {
		layOutGrid(t, pasted, box)
		return
	}
	t.Cells = make([]cell, min(pasted.Len(), maxCells))
	for i := range t.Cells {
		position, entry := pasted.Entry(i)
		t.Cells[i] = cell{Position: position.String(), Entry: entry}
	}
	if pasted.Len() > maxCells {
		t.Total = pasted.Len()
	}
}

// A pastedBox is the least box that holds the positions of a table.
type pastedBox struct {
	corner  []*big.Int // the least value of each coordinate
	varying []int      // the one or two coordinates that have other values too
	counts  []int      // the box's side along each of those
}

// boxAround reports false if the table is not one of integers that nearly fill a line or a grid.
func boxAround(pasted *grundy.PastedTable) (box pastedBox, ok bool) {
	var far []*big.Int
	for i := range pasted.Len() {
		position, _ := pasted.Entry(i)
		coords := position.Ints()
		if coords == nil || grundy.AtBig(coords...).String() != position.String() { // as for a list
			return box, false
		}
		if i == 0 {
			box.corner, far = slices.Clone(coords), slices.Clone(coords)
		}
		for j, n := range coords {
			if n.Cmp(box.corner[j]) < 0 {
				box.corner[j] = n
			} else if n.Cmp(far[j]) > 0 {
				far[j] = n
			}
		}
	}
	cells, most := big.NewInt(1), big.NewInt(int64(maxSparseness*pasted.Len()))
	for j := range far {
		count := new(big.Int).Sub(far[j], box.corner[j])
		if count.Sign() == 0 {
			continue
		}
		count.Add(count, big.NewInt(1))
		cells.Mul(cells, count)
		if cells.Cmp(most) > 0 {
			return box, false
		}
		box.varying = append(box.varying, j)
		box.counts = append(box.counts, int(count.Int64()))
	}
	return box, len(box.varying) == 1 || len(box.varying) == 2
}

// cropped returns the sides of the part of the box that the page can show.
func (b pastedBox) cropped() []int {
	if len(b.counts) == 1 {
		return []int{min(b.counts[0], maxCells)}
	}
	columns := min(b.counts[1], max(squareSide, maxCells/b.counts[0]))
	return []int{min(b.counts[0], maxCells/columns), columns}
}

func layOutGrid(t *tableJSON, pasted *grundy.PastedTable, box pastedBox) {
	entries := make(map[string]string, pasted.Len())
	for i := range pasted.Len() {
		position, entry := pasted.Entry(i)
		entries[position.String()] = entry
	}
	counts := box.cropped()
	shown, total := 1, 1
	for k, j := range box.varying {
		t.Axes = append(t.Axes, axis{Name: t.Coords[j], First: box.corner[j].String(), Count: int64(counts[k])})
		shown *= counts[k]
		total *= box.counts[k]
	}
	if shown < total {
		t.Total = total
	}
	t.Cells = make([]cell, shown)
	for i := range t.Cells {
		coords, rest := slices.Clone(box.corner), i
		for k, j := range slices.Backward(box.varying) {
			coords[j] = new(big.Int).Add(box.corner[j], big.NewInt(int64(rest%counts[k])))
			rest /= counts[k]
		}
		position := grundy.AtBig(coords...).String()
		t.Cells[i] = cell{Position: position, Entry: entries[position]}
	}
}
