package api

import (
	"cmp"
	"context"
	"strings"

	"github.com/grundy/grundy"
)

const (
	maxCells = 10_000  // that a page draws without a pause
	maxTried = 100_000 // for a list of cases, which shows only those in the domain
)

// A tableJSON has one of two shapes. With one or two axes, the cells fill a line or a grid, row by row.
// With none, they are a list of cases.
type tableJSON struct {
	basis
	Of      grundy.Quantity `json:"of"`               // or "term" for what was pasted, whose entries may be words
	Leads   bool            `json:"leads,omitempty"`  // the values are the first player's leads
	Loss    string          `json:"loss,omitempty"`   // the pasted entry that stands for a loss, if that is known
	Coords  []string        `json:"coords,omitempty"` // the names of a position's coordinates
	Axes    []axis          `json:"axes"`             // the coordinates that vary; empty, but not nil, for cases
	Cells   []cell          `json:"cells"`
	Groups  []group         `json:"groups,omitempty"`  // of the cases, in order; they may also have none
	Total   int             `json:"total,omitempty"`   // how many cells there would be, if the view is cut
	Stopped *problem        `json:"stopped,omitempty"` // why the cells end early

	// These fill the controls. What was pasted has none.
	Ranges     string            `json:"ranges"`
	Length     string            `json:"length,omitempty"`     // if the game has lists or strings
	Meanings   []string          `json:"meanings,omitempty"`   // what each range is for
	Quantities []grundy.Quantity `json:"quantities,omitempty"` // that the game has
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
	outline, noLists := g.Outline(ctx)
	view, err := newView(g, outline, q)
	if noLists != nil && len(view.ranges) == 0 { // a box that is typed needs no outline
		return nil, adviseOnLists(noLists)
	}
	if err != nil {
		return nil, err
	}
	t, err := g.TableWith(ctx, grundy.TableOptions{Of: q.Of, Length: view.length, Most: maxTried}, view.ranges...)
	if err != nil && (t == nil || t.Len() == 0) {
		return nil, err
	}
	result := tableJSON{
		basis:      newBasis(t.Evidence(), g.Coords(), t.CheckedTo()),
		Of:         t.Of(),
		Leads:      g.Scored() && t.Of() == grundy.Value,
		Quantities: quantitiesOf(g, outline),
		Meanings:   outline.Meanings,
		Ranges:     cmp.Or(strings.TrimSpace(q.Ranges), rangesText(view.ranges)),
		Coords:     g.Coords(),
		Axes:       view.axes(),
		Cells:      []cell{},
		Stopped:    newProblem(err),
	}
	if outline.Length != nil {
		result.Length = cmp.Or(view.length, outline.Length).String()
	}
	if len(result.Axes) > 0 {
		result.fillGrid(t)
	} else {
		result.listCases(t, view)
	}
	return result, nil
}

func quantitiesOf(g *grundy.Game, outline grundy.Outline) []grundy.Quantity {
	quantities := []grundy.Quantity{grundy.Outcome}
	if g.HasValues() {
		quantities = []grundy.Quantity{grundy.Value, grundy.Outcome}
	}
	if outline.HasTake {
		quantities = append(quantities, grundy.Take)
	}
	return quantities
}

func cellAt(t *grundy.Table, i int) cell {
	c := cell{Position: t.Position(i).String()}
	if entry, ok := t.Entry(i); ok {
		c.Entry = entry.String()
	}
	return c
}

func (r *tableJSON) fillGrid(t *grundy.Table) {
	for i := range t.Len() {
		r.Cells = append(r.Cells, cellAt(t, i))
	}
}

// listCases adds the positions that are in the domain, as many as the page can show.
func (r *tableJSON) listCases(t *grundy.Table, v view) {
	for i := range t.Len() {
		if _, ok := t.Entry(i); !ok {
			continue
		}
		r.Total++
		if len(r.Cells) == maxCells {
			continue
		}
		heading := v.heading(t, i)
		if len(r.Groups) == 0 || r.Groups[len(r.Groups)-1].Heading != heading {
			r.Groups = append(r.Groups, group{Heading: heading})
		}
		r.Groups[len(r.Groups)-1].Count++
		r.Cells = append(r.Cells, cellAt(t, i))
	}
}
