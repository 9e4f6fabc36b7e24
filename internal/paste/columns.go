package paste

import (
	"errors"
	"slices"
	"strings"
)

// maxColumns is the widest table that is taken for records and not for wrapped terms.
const maxColumns = 12

// column returns cell j of each row that has one.
func (d *document) column(j int) []cell {
	cells := make([]cell, 0, len(d.rows))
	for _, r := range d.rows {
		if j < len(r.cells) {
			cells = append(cells, r.cells[j])
		}
	}
	return cells
}

// width returns the number of cells in a typical row.
func (d *document) width() int {
	var rows [maxColumns + 2]int
	for _, r := range d.rows {
		rows[min(len(r.cells), maxColumns+1)]++
	}
	if len(d.rows) == 2 && len(d.rows[0].cells) > 3 { // terms that wrap once
		return len(d.rows[0].cells)
	}
	return slices.Index(rows[:], slices.Max(rows[:]))
}

// indexColumn reports whether each row is one record, and which column indexes it.
// Two columns always are: a wrap that narrow cannot be told from broken indices.
func (d *document) indexColumn() (int, bool) {
	width := d.width()
	index := slices.IndexFunc(d.rows[len(d.rows)/2].cells, func(c cell) bool { return c.kind == number })
	if len(d.rows) < 2 || width < 2 || width > maxColumns || index < 0 {
		return 0, false
	}
	cells := d.column(index)
	if width == 2 || len(cells) < 3 {
		return index, width == 2
	}
	if steps(cells, 1) {
		return index, true
	}
	for j := index + 1; j < width && (width <= 4 || width == len(d.headings)); j++ {
		if steps(d.column(j), 1) {
			return j, true
		}
	}
	step := cells[1].value - cells[0].value
	return index, width <= 4 && (width == len(d.headings) || step != 0 && steps(cells, step))
}

// vertical reads one record a line.
func (d *document) vertical(index int) (layout, error) {
	width := d.width()
	for _, r := range d.rows {
		if len(r.cells) != width || index >= width {
			return layout{}, d.errorAt(r.cells[0], "%s where other lines have %d; look for a missing term, a stray word or a comma inside a number",
				count(len(r.cells), "field"), width)
		}
	}
	indices := d.column(index)
	if width == 2 && index == 0 && d.isSwapped(indices, d.column(1)) {
		return d.indexed(d.column(1), indices, "one term and then its index a line")
	}
	mayBeIndexed := width == 2 && index == 0 && len(indices) > 3
	if mayBeIndexed && !counts(indices) && !steps(indices, 1) &&
		!steps(indices, indices[1].value-indices[0].value) {
		return layout{}, d.errorAt(indices[0], "two columns, but the first does not count up by one; give every index, or put plain terms on one line")
	}
	var columns [][]cell
	for j := range width {
		if j == index {
			continue
		}
		if cells := d.column(j); !isLabelColumn(cells) || j == width-1 && columns == nil {
			columns = append(columns, cells)
		} else if d.isTelling(cells[0], j, width) {
			return layout{}, d.errorAt(cells[0], "%q may be a term or turn the meaning of the terms; remove its column",
				d.spelling(cells[0]))
		}
	}
	if columns == nil || index == width-1 && width == 2 && isLabelColumn(d.column(0)) {
		return layout{terms: indices, how: "one labelled term a line"}, nil
	}
	if index > 0 && d.rows[0].cells[index-1].kind == number {
		return layout{}, d.errorAt(indices[0], "numbers stand before the column of indices; keep one column of indices and one of terms")
	}
	if !counts(indices) {
		return d.indexed(indices, indices, "")
	}
	if len(columns) > 1 && d.consecutive(columns[0]) == nil {
		if d.consecutive(columns[1]) == nil {
			return layout{}, d.errorAt(indices[0], "several columns count up, so these may be indices or wrapped terms; keep two columns, or put plain terms on one line")
		}
		indices, columns = columns[0], columns[1:]
		d.note("the first column only numbers the lines")
	}
	terms, err := d.agree(columns)
	if err != nil {
		return layout{}, err
	}
	return d.indexed(indices, terms, "one index and term a line")
}

// isSwapped reports whether the second of two columns is the index of the first:
// by its heading, or because it counts in order and the first does not come close.
func (d *document) isSwapped(first, second []cell) bool {
	if !counts(second) || len(second) < minRecords {
		return false
	}
	if len(d.headings) == 2 && d.isIndexName(d.headings[1]) && !d.isIndexName(d.headings[0]) {
		return true
	}
	inOrder := slices.IsSortedFunc(second, byValue) || d.isFalling(second)
	return inOrder && len(first) > minRecords && !steps(first, 1) && !steps(first, -1)
}

func (d *document) isFalling(cells []cell) bool {
	return slices.IsSortedFunc(cells, func(a, b cell) int { return byValue(b, a) })
}

func (d *document) isIndexName(c cell) bool {
	names := []string{"n", "i", "index", "heap", "size", "stones"}
	return c.kind == word && slices.Contains(names, strings.ToLower(d.spelling(c)))
}

var errEmptyColumn = errors.New("these numbers count like indices, but have no terms; fill in the empty column")

// checkFilled reports an error if the terms count up and an empty field follows them.
func (d *document) checkFilled(l layout) error {
	if len(l.terms) < minRecords || !steps(l.terms, 1) && !steps(l.terms, -1) || !counts(l.terms) {
		return nil
	}
	last := l.terms[len(l.terms)-1]
	line := d.text[strings.LastIndexByte(d.text[:last.offset], '\n')+1 : last.offset]
	rest := d.text[last.offset:]
	rest = rest[numberLength(rest):]
	tail := strings.Trim(rest[:lineLength(rest)], ` ")]`)
	var empty bool
	switch {
	case len(d.rows) == 1:
		empty = d.rows[0].head == "n" && strings.TrimSpace(rest) != tail
	case len(d.rows) != len(l.terms) || strings.HasSuffix(strings.TrimRight(rest, "; \n"), "}"):
	case strings.Count(tail, "|") > 1:
		empty = true
	case l.indexed:
		empty = tail != "" && strings.Contains(",;\t", tail[:1]) && strings.HasSuffix(line, tail[:1])
	default:
		namesIndex := len(d.headings) <= 2 && slices.ContainsFunc(d.headings, d.isIndexName)
		empty = strings.ContainsAny(tail, ",;:=>\t") || namesIndex
	}
	if empty {
		return d.errorAt(l.terms[0], "%w", errEmptyColumn)
	}
	return nil
}

// isTelling reports whether the word that fills column j is more than a label:
// it speaks of a loss, or is among the terms of the last column.
func (d *document) isTelling(label cell, j, width int) bool {
	same := func(c cell) bool { return c.kind == word && c.value == label.value }
	return sense(d.spelling(label)) < 0 || j < width-1 && slices.ContainsFunc(d.column(width-1), same)
}

// isLabelColumn reports whether cells are one word repeated.
func isLabelColumn(cells []cell) bool {
	return !slices.ContainsFunc(cells, func(c cell) bool { return c.kind != word || c.value != cells[0].value })
}

// agree returns the column of terms. Any other must repeat it, or give the
// outcome that goes with each value.
func (d *document) agree(columns [][]cell) ([]cell, error) {
	best := max(0, slices.IndexFunc(columns, func(c []cell) bool { return c[0].kind == number }))
	terms := columns[best]
	for _, other := range columns {
		wordFor := map[bool]int64{} // by whether the value is 0
		for i, c := range other {
			same := c.kind == terms[i].kind && c.value == terms[i].value
			if c.kind == word && terms[i].kind == number && isOutcome(d.words[c.value]) {
				lost := terms[i].value == 0
				if _, ok := wordFor[lost]; !ok {
					wordFor[lost] = c.value
				}
				same = wordFor[lost] == c.value
			}
			if !same {
				return nil, d.errorAt(c, "the columns of terms disagree (%s and %s); keep one, or put wrapped terms on one line", d.spelling(terms[i]), d.spelling(c))
			}
		}
	}
	if len(columns) > 1 {
		d.note("%d columns of terms agree", len(columns))
	}
	return terms, nil
}
