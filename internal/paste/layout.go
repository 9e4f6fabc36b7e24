package paste

import (
	"cmp"
	"slices"
	"strings"
)

// A layout is the cells that are terms, and where their indices start.
type layout struct {
	terms   []cell
	first   int64
	indexed bool
	how     string
}

// layout picks the one layout for which the rows give evidence.
func (d *document) layout() (layout, error) {
	if places, terms := d.spans(); places != nil {
		return d.ranged(places, terms)
	}
	d.dropName()
	d.raiseIndices()
	switch {
	case d.isHorizontal():
		return d.horizontal()
	case d.isPaired():
		return d.paired()
	case isLabelled(d.rows):
		return d.labelled(d.rows, 0)
	case d.hasColumnHeader():
		d.note("the first row numbers the columns")
		return d.labelled(d.rows[1:], d.rows[0].cells[0].value)
	}
	if index, ok := d.indexColumn(); ok {
		return d.vertical(index)
	}
	return d.flat()
}

// follows checks that c is the index step places after previous.
func (d *document) follows(previous, c cell, step int) error {
	want := previous.value + int64(step)
	switch {
	case c.kind != number:
		return d.errorAt(c, "%q stands where an index should be", d.spelling(c))
	case c.value == previous.value && step > 0:
		return d.errorAt(c, "index %d repeats", c.value)
	case c.value < previous.value:
		return d.errorAt(c, "the indices descend from %d to %d; give each index once, or put plain terms on one line",
			previous.value, c.value)
	case c.value != want:
		return d.errorAt(c, "the indices skip: after %d comes %d, not %d", previous.value, c.value, want)
	}
	return nil
}

// consecutive checks that indices count up by one.
func (d *document) consecutive(indices []cell) error {
	for i, c := range indices {
		if err := d.follows(indices[max(i-1, 0)], c, min(i, 1)); err != nil {
			return err
		}
	}
	return nil
}

// counts reports whether cells are consecutive numbers, in any order.
func counts(cells []cell) bool {
	if len(cells) == 0 {
		return false
	}
	least := slices.MinFunc(cells, byValue).value
	seen := make([]bool, len(cells))
	for _, c := range cells {
		place := uint64(c.value - least)
		if c.kind != number || place >= uint64(len(cells)) || seen[place] {
			return false
		}
		seen[place] = true
	}
	return true
}

func byValue(a, b cell) int { return cmp.Compare(a.value, b.value) }

// indexed puts terms in the order of their indices, which must leave no gap.
func (d *document) indexed(indices, terms []cell, how string) (layout, error) {
	err := d.consecutive(indices)
	if err == nil {
		return layout{terms, indices[0].value, true, how}, nil
	}
	if len(indices) < minRecords || !counts(indices) {
		if steps(indices, -1) {
			err = d.consecutive(slices.SortedStableFunc(slices.Values(indices), byValue))
		}
		return layout{}, err
	}
	first := slices.MinFunc(indices, byValue).value
	sorted := make([]cell, len(terms))
	for i, c := range indices {
		sorted[c.value-first] = terms[i]
	}
	d.note("sorted by index")
	return layout{sorted, first, true, how}, nil
}

// minRun is the length from which an unnamed row that counts is no chance.
const minRun = 8

// raiseIndices puts the row of indices first, if it is the second of two.
func (d *document) raiseIndices() {
	if len(d.rows) == 2 && d.isIndexRow(d.rows[1], d.rows[0]) {
		d.rows[0], d.rows[1] = d.rows[1], d.rows[0]
	}
}

// isIndexRow reports whether r counts, in any order if it has a name, and other does not.
func (d *document) isIndexRow(r, other row) bool {
	if len(r.cells) != len(other.cells) || !counts(r.cells) || steps(other.cells, 1) || steps(other.cells, -1) {
		return false
	}
	named := r.head != "" && r.head != other.head
	return named && !counts(other.cells) || len(r.cells) >= minRun && (steps(r.cells, 1) || steps(r.cells, -1))
}

// steps reports whether at least two thirds of cells are numbers that exceed
// the one before by step. The slack lets broken indices be seen as indices.
func steps(cells []cell, step int64) bool {
	n := 0
	for i := 1; i < len(cells); i++ {
		if cells[i].kind == number && cells[i-1].kind == number && cells[i].value-cells[i-1].value == step {
			n++
		}
	}
	return n > 0 && 3*n >= 2*(len(cells)-1)
}

// isHorizontal reports whether rows of indices alternate with rows of terms.
func (d *document) isHorizontal() bool {
	if len(d.rows) < 2 {
		return false
	}
	top, below := d.rows[0], d.rows[1]
	if len(d.rows) == 2 && d.isIndexRow(top, below) {
		return true
	}
	if len(top.cells) < 3 || !steps(top.cells, 1) {
		return false
	}
	if top.head != "" && below.head != "" && top.head != below.head {
		return true
	}
	if len(top.cells) < 4 || len(top.cells) != len(below.cells) {
		return false
	}
	next := top.cells[len(top.cells)-1].value + 1
	if below.cells[0].kind == number && below.cells[0].value == next && steps(below.cells, 1) {
		return false
	}
	if len(d.rows) == 2 {
		return next-top.cells[0].value >= int64(len(top.cells))
	}
	third := d.rows[2].cells
	return third[0].value >= next && (steps(third, 1) || len(third) == 1 && len(d.rows) == 4)
}

func (d *document) horizontal() (layout, error) {
	var indices, terms []cell
	for block := range slices.Chunk(d.rows, 2) {
		top := block[0]
		if len(block) == 1 {
			return layout{}, d.errorAt(top.cells[0], "this row has no partner; keep one row of terms below each row of indices")
		}
		below := block[1]
		if len(top.cells) != len(below.cells) {
			return layout{}, d.errorAt(below.cells[0], "%s below %d indices", count(len(below.cells), "term"), len(top.cells))
		}
		indices, terms = append(indices, top.cells...), append(terms, below.cells...)
	}
	return d.indexed(indices, terms, "a row of indices above each row of terms")
}

// isPaired reports whether the punctuation groups cells in twos, as in
// "0: 0, 1: 1", other than by putting two on each line.
func (d *document) isPaired() bool {
	var c []cell
	for _, r := range d.rows[:min(4, len(d.rows))] {
		c = append(c, r.cells[:min(4, len(r.cells))]...)
	}
	width := len(d.rows[0].cells)
	return len(c) >= 4 && (width == 1 && len(d.rows[1].cells) == 1 || width >= 4) && c[0].kind == number && c[2].kind == number &&
		c[1].before == c[3].before && c[1].before != c[2].before && (c[0].value != c[2].value || c[1].value != c[3].value)
}

func (d *document) paired() (layout, error) {
	cells := d.cells()
	indices, terms := make([]cell, 0, len(cells)/2), make([]cell, 0, len(cells)/2)
	for pair := range slices.Chunk(cells, 2) {
		if len(pair) == 1 || pair[1].before != cells[1].before {
			return layout{}, d.errorAt(pair[0], "%q starts no index and term pair like the first; if these are plain terms, use one separator and none for thousands", d.spelling(pair[0]))
		}
		indices, terms = append(indices, pair[0]), append(terms, pair[1])
	}
	if !steps(indices, 1) && len(terms) > minRecords && d.consecutive(terms) == nil {
		return d.indexed(terms, indices, "in pairs of a term and an index")
	}
	return d.indexed(indices, terms, "in pairs of an index and a term")
}

// isLabelled reports whether each row starts with the index of its first term.
// Either punctuation sets that index apart, or the rows' lengths bear it out.
func isLabelled(rows []row) bool {
	fits, wide, marked := 0, 0, 0
	for i, r := range rows {
		c := r.cells
		if len(c) < 3 || c[0].kind != number {
			continue
		}
		wide++
		if c[1].before != c[2].before && c[2].before == c[len(c)-1].before && (len(c) > 3 || c[2].before == 0) {
			marked++
		}
		if i+1 < len(rows) && rows[i+1].cells[0].value-c[0].value == int64(len(c)-1) {
			fits++
		}
	}
	if 2*wide < len(rows) || rows[0].cells[0].kind != number || isColumnHeader(rows) {
		return false
	}
	return marked == wide && (fits > 0 || len(rows) == 1 || len(rows[0].cells) > 4) || fits >= 2 && 4*fits >= 3*(wide-1)
}

func isColumnHeader(rows []row) bool {
	top := rows[0].cells
	return len(rows) > 1 && len(top) > 1 && len(top) == len(rows[1].cells)-1 &&
		(top[0].value == 0 || top[0].value == 1) && steps(top, 1) && top[len(top)-1].value == top[0].value+int64(len(top)-1)
}

func (d *document) hasColumnHeader() bool {
	return isColumnHeader(d.rows) && (isLabelled(d.rows[1:]) || d.rows[0].head != "" ||
		len(d.rows) > 2 && d.rows[2].cells[0].value-d.rows[1].cells[0].value == int64(len(d.rows[0].cells)))
}

// labelled reads rows whose first term has the index of their label plus shift.
func (d *document) labelled(rows []row, shift int64) (layout, error) {
	var terms []cell
	for i, r := range rows {
		if i > 0 {
			above := rows[i-1].cells
			if err := d.follows(above[0], r.cells[0], len(above)-1); err != nil {
				return layout{}, d.errorAt(r.cells[0], "row label %q does not continue the row above, which has %s from %d; paste one sequence, not a grid",
					d.spelling(r.cells[0]), count(len(above)-1, "term"), above[0].value)
			}
		}
		if err := d.checkSeparators(r.cells[1:]); err != nil {
			return layout{}, err
		}
		terms = append(terms, r.cells[1:]...)
	}
	label := rows[0].cells[0]
	if label.value+shift < label.value {
		return layout{}, d.errorAt(label, "the indices do not fit in 64 bits")
	}
	if len(rows) == 1 && label.value != 0 && shift == 0 {
		d.note("if the label %d is a name and not an index, remove it", label.value)
	}
	return layout{terms, label.value + shift, true, "each row labelled with its first index"}, nil
}

// flat reads every cell as a term, but for a count above them.
func (d *document) flat() (layout, error) {
	if len(d.rows) > 1 && len(d.rows[0].cells) == 1 && len(d.rows[1].cells) > 2 {
		c := d.rows[0].cells[0]
		if c.kind == number && c.value > 2 && c.value == int64(len(d.cells())-1) {
			d.rows = d.rows[1:]
			d.note("the first line counts the terms")
		} else if len(d.rows) == 2 {
			return layout{}, d.errorAt(c, "%q stands alone above the terms; remove it, or join the lines if it is a term", d.spelling(c))
		}
	}
	return d.inOrder()
}

// inOrder reads every cell as a term.
func (d *document) inOrder() (layout, error) {
	for i, r := range d.rows {
		switch {
		case r.cut && i < len(d.rows)-1:
			return layout{}, d.errorAt(r.cells[len(r.cells)-1], termsLeftOut)
		case len(r.cells) > 1 && d.isSetting(r.cells[0]):
			return layout{}, d.errorAt(r.cells[0], "the row label %s is neither a term nor an index; paste one sequence",
				d.spelling(r.cells[0]))
		case len(r.cells) > 1 && len(d.rows[0].cells) == 1 && d.mayBeThousands(r.cells[1]):
			return layout{}, d.errorAt(r.cells[0],
				"this line could be one number or several; remove thousands separators")
		case r.head != "" && r.head != d.rows[0].head:
			return layout{}, d.errorAt(r.cells[0], "%.40q is a stray word or starts a second sequence; paste one sequence", r.head)
		}
		if err := d.checkSeparators(r.cells); err != nil {
			return layout{}, err
		}
	}
	return layout{terms: d.cells(), how: "in reading order"}, nil
}

// checkSeparators checks that the terms of one row are all separated alike,
// or else stand in groups.
func (d *document) checkSeparators(cells []cell) error {
	spaced := slices.ContainsFunc(cells[min(1, len(cells)):], func(c cell) bool { return d.text[max(c.offset-1, 0)] == ' ' })
	grouped := d.isGrouped(cells)
	for i := 1; i < len(cells); i++ {
		c := cells[i]
		between := d.text[cells[i-1].offset:c.offset]
		switch {
		case c.kind == word && cells[i-1].kind == number:
			return d.errorAt(c, "%q is a stray word among numbers", d.spelling(c))
		case spaced && c.kind == number && d.text[c.offset-min(1, c.offset)] == ',' && digitsLength(d.text[c.offset:]) == 3:
			return d.errorAt(c, "%.40q could be one number or two; remove thousands separators", between+d.spelling(c))
		case c.before == gap(0).with('/') && c.kind == number && (spaced || len(cells) == 2):
			return d.errorAt(c, "%.40q is a fraction; terms are integers", between+d.spelling(c))
		case c.before != cells[1].before && !grouped:
			return d.errorAt(c, "the separator changes at %.40q; use one separator and leave no term empty", between+d.spelling(c))
		}
	}
	return nil
}

// isGrouped reports whether bars, semicolons or inner brackets cut a row into
// groups of terms. Groups in which one place counts up are records instead.
func (d *document) isGrouped(cells []cell) bool {
	var starts []int // of the groups after the first
	for i := 2; i < len(cells); i++ {
		if cells[i].before == cells[1].before {
			continue
		}
		between := d.text[cells[i-1].offset:cells[i].offset]
		if !strings.ContainsAny(between, "|;]})") || strings.ContainsAny(between, ":=>") || strings.Count(between, "|")+strings.Count(between, ";") > 1 {
			return false
		}
		starts = append(starts, i)
	}
	if starts == nil || starts[0] < 3 && len(starts) < 2 || starts[0] == len(cells)-1 {
		return false
	}
	for j := 0; j < min(starts[0], maxColumns) && len(starts) > 1; j++ {
		column := []cell{cells[j]}
		for _, start := range starts {
			column = append(column, cells[min(start+j, len(cells)-1)])
		}
		if steps(column, 1) {
			return false
		}
	}
	if note := "the groups are joined in order"; !slices.Contains(d.notes, note) {
		d.notes = append(d.notes, note)
	}
	return true
}
