package api

// This file reads the controls Range and Length.

import (
	"errors"
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strings"

	"github.com/grundy/grundy"
)

// A view is the positions that a table shows.
type view struct {
	ranges []grundy.Range
	length *grundy.Range // nil for a box of integers
	names  []string      // of the ranges, if their number is fixed
}

// newView takes from the outline whatever the request leaves empty. It ignores a control that the
// page hides for this game, since that may hold what was typed for another.
func newView(g *grundy.Game, outline grundy.Outline, q request) (view, error) {
	if outline.Length == nil {
		q.Length = ""
	} else if len(outline.Meanings) == 0 {
		q.Ranges = ""
	}
	ranges, err := parseRanges(q.Ranges)
	if err != nil {
		return view{}, err
	}
	lengths, err := parseRanges(q.Length)
	if err != nil {
		return view{}, fmt.Errorf("in Length, %w", err)
	}
	v := view{ranges: outline.Ranges, length: outline.Length, names: outline.Meanings}
	switch {
	case len(lengths) > 1:
		return view{}, fmt.Errorf("in Length, type one range for all lists and strings, such as %v", outline.Length)
	case len(lengths) == 1:
		v.length = &lengths[0]
	case areForItems(g, outline, len(ranges)):
		v = view{ranges: ranges}
		return v, v.checkSize()
	}
	if len(ranges) == 0 {
		return v, nil
	}
	if len(ranges) != len(outline.Meanings) {
		return view{}, wrongCount(outline, len(ranges))
	}
	v.ranges = ranges
	return v, v.checkSize()
}

// areForItems reports whether so many ranges, with no length, are one for each item of the game's only list.
func areForItems(g *grundy.Game, outline grundy.Outline, ranges int) bool {
	coords := g.Coords()
	if coords == nil {
		return ranges > 0
	}
	areIntegers := slices.Equal(outline.Meanings, coords)
	return len(coords) == 1 && !areIntegers && ranges > 1
}

// dots matches what joins the ends of a range, as people type it.
var dots = regexp.MustCompile(`\s*(\.{2,3}|…)\s*`)

// parseRanges reads ranges that are parted by spaces or commas.
func parseRanges(text string) ([]grundy.Range, error) {
	var ranges []grundy.Range
	for field := range strings.FieldsSeq(strings.ReplaceAll(dots.ReplaceAllString(text, ".."), ",", " ")) {
		r, err := grundy.ParseRange(field)
		if err != nil {
			return nil, err
		}
		ranges = append(ranges, r)
	}
	return ranges, nil
}

func rangesText(ranges []grundy.Range) string {
	texts := make([]string, len(ranges))
	for i, r := range ranges {
		texts[i] = r.String()
	}
	return strings.Join(texts, " ")
}

func wrongCount(outline grundy.Outline, typed int) error {
	wanted := "one range, for "
	if len(outline.Meanings) > 1 {
		wanted = "one range for each of "
	}
	return fmt.Errorf("the table needs %s%s, as in %s, but you typed %d",
		wanted, strings.Join(outline.Meanings, ", "), rangesText(outline.Ranges), typed)
}

func sizeOf(r grundy.Range) *big.Int {
	size := new(big.Int).Sub(r.Last(), r.First())
	return size.Add(size, big.NewInt(1))
}

// checkSize refuses a box that the page cannot show. Only the library can count lists.
func (v view) checkSize() error {
	if v.length != nil {
		return nil
	}
	cells := big.NewInt(1)
	for _, r := range v.ranges {
		cells.Mul(cells, sizeOf(r))
		if cells.Cmp(big.NewInt(maxCells)) > 0 {
			return fmt.Errorf(`the workbench shows at most %d positions; narrow the range, or use "grundy table"`,
				maxCells)
		}
	}
	return nil
}

func varies(r grundy.Range) bool { return r.First().Cmp(r.Last()) != 0 }

func (v view) name(i int) string {
	if v.names == nil {
		return fmt.Sprint("coordinate ", i+1)
	}
	return v.names[i]
}

// axes returns the one or two coordinates that vary, or none if the table must be a list of cases.
func (v view) axes() []axis {
	if v.length != nil {
		return []axis{}
	}
	var axes []axis
	for i, r := range v.ranges {
		isLastChance := i == len(v.ranges)-1 && axes == nil // one position is a line too
		if varies(r) || isLastChance {
			axes = append(axes, axis{v.name(i), r.First().String(), sizeOf(r).Int64()})
		}
	}
	if len(axes) > 2 {
		return []axis{}
	}
	return axes
}

// heading names the group of case i: by its lengths, or else by the first coordinate that varies.
func (v view) heading(t *grundy.Table, i int) string {
	switch lengths := t.Lengths(i); len(lengths) {
	case 0:
		first := slices.IndexFunc(v.ranges, varies)
		return v.name(first) + " = " + t.Position(i).Coords()[first]
	case 1:
		return "Length " + lengths[0]
	default:
		return "Lengths " + strings.Join(lengths, ", ")
	}
}

// adviseOnLists says what to type after an error at lists that grundy has made up. Many
// of those are no real positions, such as a graph with an edge to nowhere.
func adviseOnLists(err error) error {
	const askInstead = "type one position under Ask and play"
	if errors.Is(err, grundy.ErrUnknown) {
		return fmt.Errorf("no small cases were found: %w; %s", err, askInstead)
	}
	return fmt.Errorf("%w\n\nIf the rules fail only at what is no position of your game, "+
		"make domain return False there, or %s", err, askInstead)
}
