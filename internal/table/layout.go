package table

import (
	"fmt"
	"slices"
	"sort"
	"strconv"

	"github.com/grundy/grundy/internal/count"
	"github.com/grundy/grundy/internal/fold"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/limit"
	"github.com/grundy/grundy/internal/num"
)

// A Layout fixes the length of each list and string of a position. The position
// is then a row of cells, each of which holds a number or a letter.
type Layout struct {
	shapes []fold.Shape
	sizes  []size

	Cells []Cell // from left to right
}

type size struct{ length, width int } // the width is that of the rows of a grid

// A Cell says what one place of a layout holds.
type Cell struct {
	Coord    int
	IsLetter bool
}

// maxLayoutCells bounds the cells of all the layouts of one request, and so their memory.
const maxLayoutCells = 1 << 20

// Layouts returns the layouts in which every list and string has from least to
// most items, those with the fewest cells first. The rows of a grid are equally long.
func Layouts(shapes []fold.Shape, least, most int) ([]Layout, error) {
	layouts, cells := []Layout{{shapes: shapes}}, 0
	for coord, shape := range shapes {
		var longer []Layout
		for _, l := range layouts {
			for s := range sizesOf(shape, least, most) {
				if cells += 1 + len(l.Cells) + s.length*s.width; cells > maxLayoutCells {
					return nil, limit.Errorf("lists of length up to %d are too many to list", most)
				}
				cell := Cell{Coord: coord, IsLetter: shape == fold.Text || shape == fold.Texts}
				added := slices.Repeat([]Cell{cell}, s.length*s.width)
				longer = append(longer, Layout{shapes, append(slices.Clip(l.sizes), s), slices.Concat(l.Cells, added)})
			}
		}
		layouts = longer
	}
	slices.SortStableFunc(layouts, func(a, b Layout) int { return len(a.Cells) - len(b.Cells) })
	return layouts, nil
}

func sizesOf(shape fold.Shape, least, most int) func(yield func(size) bool) {
	return func(yield func(size) bool) {
		if shape == fold.Integer {
			yield(size{1, 1})
			return
		}
		for length := least; length <= most; length++ {
			narrowest, widest := 1, 1
			switch {
			case shape == fold.Pairs:
				narrowest, widest = 2, 2
			case length > 0 && (shape == fold.Grid || shape == fold.Texts):
				narrowest, widest = max(least, 1), most
			}
			for width := narrowest; width <= widest; width++ {
				if !yield(size{length, width}) {
					return
				}
			}
		}
	}
}

// Fill returns the position whose cells hold some numbers. That of a letter is its index in letters.
func (l Layout) Fill(cells []game.Coord, letters string) game.Typed {
	line := func(length int, isText bool) game.Coord {
		items := slices.Clone(cells[:length])
		cells = cells[length:]
		if !isText {
			return game.Coord{Kind: game.Tuple, Items: items}
		}
		text := make([]byte, length)
		for i, item := range items {
			index, _ := item.Int.Index(len(letters))
			text[i] = letters[index]
		}
		return game.Coord{Kind: game.Text, Text: string(text)}
	}
	p := make(game.Typed, len(l.shapes))
	for i, shape := range l.shapes {
		switch s := l.sizes[i]; shape {
		case fold.Integer:
			p[i] = line(1, false).Items[0]
		case fold.Integers, fold.Text:
			p[i] = line(s.length, shape == fold.Text)
		default:
			p[i].Kind = game.Tuple
			for range s.length {
				p[i].Items = append(p[i].Items, line(s.width, shape == fold.Texts))
			}
		}
	}
	return p
}

// A block is the positions of one layout within a grid of lists.
type block struct {
	layout Layout
	cells  Grid
	first  int // the number of its first position
}

// NewListGrid returns the grid of some layouts, in their order. Each cell runs
// over the letters, or else over the interval that has the number of its coordinate.
func NewListGrid(layouts []Layout, intervals []num.Interval, letters string) (Grid, error) {
	g := Grid{letters: letters}
	for _, layout := range layouts {
		var box count.Box
		for _, cell := range layout.Cells {
			interval := intervals[cell.Coord]
			if cell.IsLetter {
				interval = num.Interval{Last: num.Of(len(letters) - 1)}
			}
			box = append(box, interval)
		}
		cells, err := NewGrid(box)
		if err != nil {
			return Grid{}, err
		}
		g.blocks = append(g.blocks, block{layout, cells, g.Size})
		g.Size += cells.Size
	}
	return g, nil
}

func (g Grid) blockOf(i int) block {
	return g.blocks[sort.Search(len(g.blocks), func(j int) bool { return g.blocks[j].first > i })-1]
}

// listAt is At for a grid of lists.
func (g Grid) listAt(i int) game.Typed {
	b := g.blockOf(i)
	return b.layout.Fill(b.cells.At(i-b.first), g.letters)
}

// Lengths returns the length of each list and string of position i: "3", or "2×3" for two rows of three.
func (g Grid) Lengths(i int) []string {
	if g.blocks == nil {
		return nil
	}
	var lengths []string
	layout := g.blockOf(i).layout
	for coord, s := range layout.sizes {
		switch shape := layout.shapes[coord]; {
		case s.length > 0 && (shape == fold.Grid || shape == fold.Texts):
			lengths = append(lengths, fmt.Sprintf("%d×%d", s.length, s.width))
		case shape != fold.Integer:
			lengths = append(lengths, strconv.Itoa(s.length))
		}
	}
	return lengths
}
