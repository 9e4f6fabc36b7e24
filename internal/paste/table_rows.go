package paste

import (
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/game"
)

var entryName = lazyPattern(`(?i)^(?:sg|g|grundy.*|nim.?(?:ber|value)|val(?:ue)?|score|lead|take|outcome|res(?:ult)?|ans(?:wer)?|win.*|dp|entry)$`)

// shape returns the order of the numbers and phrases of l, such as "nnw", or "" if it has no number.
func shape(l line) string {
	var s []byte
	for _, f := range l.fields {
		switch {
		case !isWord(f):
			s = append(s, 'n')
		case !isBlank(f) && (len(s) == 0 || s[len(s)-1] != 'w'):
			s = append(s, 'w')
		}
	}
	if !slices.Contains(s, 'n') {
		return ""
	}
	return string(s)
}

// body returns the lines that fit, and the lines above them. Between lines that
// fit there may be only holes, and lines without numbers such as a repeated header.
func (d *draft) body(lines []line, fits func(line) bool) (rows, titles []line) {
	top, end := len(lines), 0
	for i, l := range lines {
		if fits(l) {
			top, end = min(top, i), i+1
			rows = append(rows, l)
		}
	}
	if rows == nil {
		return nil, nil
	}
	for _, l := range lines[top:end] {
		if !fits(l) && shape(l) != "" {
			d.fail(l.number, "%.40q is no row like %.40q; correct it or remove it", l.text, rows[0].text)
		}
	}
	d.skip(lines[:top], "title")
	d.skip(lines[end:], "footer")
	return rows, lines[:top]
}

// A column is the numbers at one place of each row.
type column struct {
	values   []int64
	name     string
	bracket  bool
	distinct int
}

func (c column) span() float64 { return float64(uint64(slices.Max(c.values)-slices.Min(c.values))) + 1 }

func (c column) countsUp() bool {
	return c.distinct == len(c.values) && c.span() == float64(c.distinct) && slices.IsSorted(c.values)
}

// volume returns the size of the least box that holds the rows, roughly if it is huge.
func volume(columns []column) float64 {
	v := 1.0
	for _, c := range columns {
		v *= c.span()
	}
	return v
}

// readRows reads one position and its entry a line. The position has n
// coordinates, or if n is 0 as many as the rows leave.
func readRows(lines []line, n int) *draft {
	d := &draft{}
	d.note("one a row")
	usual := commonest(lines, shape)
	width := strings.Count(usual, "n")
	if width == 0 {
		return d
	}
	if width > MaxCoords+2 || n == 0 && width < 2 {
		d.fail(lines[0].number, "the rows have %s; for a grid give --grid", count(width, "number"))
		return d
	}
	isStray := func(l line) bool { return shape(l) != usual && l.lacksEntry(usual) }
	lines = slices.DeleteFunc(slices.Clone(lines), isStray)
	rows, titles := d.body(lines, func(l line) bool { return shape(l) == usual })
	columns := d.columns(rows, titles, width)
	phrases := make([]field, len(rows))
	worded := false
	for i, l := range rows {
		phrases[i] = phraseOf(l.fields)
		worded = worded || !strings.EqualFold(phrases[i].text, phrases[0].text)
	}
	heading := phrases[0].text
	for _, l := range titles {
		heading += " " + l.text
	}
	namesLosses := saysOnlyLoss(heading) || heading == "L" || heading == "P"
	lossesOnly := !worded && namesLosses
	last := columns[width-1]
	arePairs := width == 2 && last.distinct > 2 && !columns[0].countsUp()
	lossesOnly = lossesOnly && (n == width || n == 0 && (last.bracket || arePairs))

	var values *column
	if !lossesOnly && (!worded && (n != width || phrases[0].text == "") || n != width && areOutcomesOf(last, phrases)) {
		j := d.entryColumn(columns)
		values = new(columns[j])
		columns = slices.Delete(columns, j, j+1)
	}
	columns = d.dropLabels(columns, n)
	if n > 0 && len(columns) != n || len(columns) == 0 {
		d.fail(rows[0].number, "%.40q has %s beside its entry, not %d; for a grid give --grid, for lists --lists, "+
			"and above a list of losses write \"Losing positions\"", rows[0].text, count(len(columns), "number"), n)
		return d
	}
	for _, c := range columns {
		d.names = append(d.names, c.name)
	}
	for i, l := range rows {
		position := make(game.Typed, len(columns))
		for j, c := range columns {
			position[j] = integer(c.values[i])
		}
		if values != nil {
			phrases[i] = newField(integer(values.values[i]).Int.String())
		}
		d.add(position, phrases[i], l.number)
	}
	if lossesOnly {
		d.plain = len(columns) > 1
		d.addWins(columns)
		return d
	}
	d.dropSharedWords()
	d.plain = d.arePlain(columns, strings.Contains(usual, "w") || last.name != "" || columns[0].bracket)
	return d
}

// lacksEntry reports whether l is a row of the usual shape but for a blank or a dot in place of its entry.
func (l line) lacksEntry(usual string) bool {
	last := l.fields[len(l.fields)-1]
	if isHole(last) {
		l.fields = l.fields[:len(l.fields)-1]
	} else if last.after == 0 || !strings.ContainsRune(delimiters+":=", rune(last.after)) {
		return false
	}
	return shape(l) != "" && shape(l) == usual[:len(usual)-1]
}

// columns returns the numbers of the rows, named by labels as in a=3, or by a header.
func (d *draft) columns(rows, titles []line, width int) []column {
	columns := make([]column, width)
	for _, l := range rows {
		for j, f := range numbersIn(l.fields) {
			columns[j].values = append(columns[j].values, d.integer(f, l))
		}
	}
	for j, c := range columns {
		seen := map[int64]bool{}
		for _, v := range c.values {
			seen[v] = true
		}
		columns[j].distinct = len(seen)
	}
	fields := slices.DeleteFunc(slices.Clone(rows[0].fields), isBlank)
	header := headerOf(titles)
	if len(header) == len(fields)-1 && columns[0].countsUp() {
		header = slices.Insert(header, 0, "") // above the numbers of the rows
	}
	j := 0
	for i, f := range fields {
		name := ""
		if i > 0 && isWord(fields[i-1]) && strings.ContainsRune("=:\"'", rune(fields[i-1].after)) {
			name = fields[i-1].text
		} else if len(header) == len(fields) {
			name = header[i]
		}
		if isWord(f) {
			d.label += " " + name
			continue
		}
		columns[j].name, columns[j].bracket = name, f.bracket > 0
		j++
	}
	return columns
}

// headerOf returns the words of the last title, if they are names and no sentence.
func headerOf(titles []line) []string {
	if len(titles) == 0 {
		return nil
	}
	l := titles[len(titles)-1]
	words := slices.DeleteFunc(wordsIn(l.fields), func(w string) bool { return w == "#" || w == "//" })
	if shape(l) != "" || len(words) == 0 {
		return nil
	}
	if len(words[0]) > 2 && !strings.ContainsAny(l.text, delimiters) &&
		!slices.ContainsFunc(words, entryName().MatchString) {
		return nil
	}
	return words
}

// areOutcomesOf reports whether the phrases only tell whether each number is 0.
func areOutcomesOf(c column, phrases []field) bool {
	phraseIf := map[bool]string{}
	for i, p := range phrases {
		zero := c.values[i] == 0
		if known, ok := phraseIf[zero]; ok && known != p.text {
			return false
		}
		phraseIf[zero] = p.text
	}
	return !c.bracket
}

// entryColumn returns the place of the entries. They come last unless the names
// or brackets say otherwise, or only the other columns fill a box.
func (d *draft) entryColumn(columns []column) int {
	last := len(columns) - 1
	rows := float64(len(columns[0].values))
	named := slices.IndexFunc(columns, func(c column) bool { return entryName().MatchString(c.name) })
	switch {
	case entryName().MatchString(columns[last].name) || last == 0:
		return last
	case named >= 0:
		d.note("the entry is the column %s", columns[named].name)
		return named
	case columns[0].bracket && !columns[last].bracket:
		return last
	case columns[last].bracket && !columns[0].bracket,
		volume(columns[1:]) == rows && volume(columns[:last]) != rows && !slices.IsSorted(columns[0].values):
		d.note("the entry comes first")
		return 0
	}
	return last
}

// dropLabels drops, while there are more than n columns, one that numbers the rows and those that never change.
func (d *draft) dropLabels(columns []column, n int) []column {
	for j := 0; j < len(columns) && len(columns) > max(n, 1); {
		switch c := columns[j]; {
		case c.distinct == 1:
			d.note("the column that is always %d is taken for a label", c.values[0])
		case j == 0 && c.countsUp() && !c.bracket && len(columns) > 2 || j == 0 && c.countsUp() && n == 1:
			d.note("the first column only numbers the rows")
		default:
			j++
			continue
		}
		columns = slices.Delete(columns, j, j+1)
	}
	return columns
}

// arePlain reports whether the columns are coordinates and not terms that wrap:
// each repeats its values, few positions repeat, and they fill much of a box.
// Rows that are bare numbers must also be many, or in order.
func (d *draft) arePlain(columns []column, marked bool) bool {
	const (
		sparsest = 24 // the sorted positions of four coordinates fill this part of their box
		many     = 30 // among so many wrapped terms, some pair would come again
	)
	rows := len(d.records)
	if len(columns) < 2 || slices.ContainsFunc(columns, func(c column) bool { return 3*c.distinct > 2*rows }) {
		return false
	}
	positions := map[string]bool{}
	for _, r := range d.records {
		positions[r.position.String()] = true
	}
	if 10*len(positions) < 9*rows {
		return false
	}
	box := volume(columns)
	return marked || box <= sparsest*float64(rows) && rows >= many && len(columns) <= 4 ||
		box <= 2*float64(rows) && slices.IsSorted(columns[0].values)
}

// addWins reads the records as losses, and adds as wins the other positions of
// the least box that holds them. If each loss is in ascending order, or each in
// descending order, nothing is known of the positions that are not.
func (d *draft) addWins(columns []column) {
	if volume(columns) > MaxEntries {
		d.fail(d.records[0].line,
			"the box around these losses has more than the limit of %d positions; paste fewer", MaxEntries)
		return
	}
	order := func(p game.Typed) (ascends, descends bool) {
		compare := func(a, b game.Coord) int { return a.Int.Cmp(b.Int) }
		reversed := func(a, b game.Coord) int { return compare(b, a) }
		return slices.IsSortedFunc(p, compare), slices.IsSortedFunc(p, reversed)
	}
	lost := map[string]bool{}
	ascending, descending := true, true
	for i, r := range d.records {
		up, down := order(r.position)
		ascending, descending = ascending && up, descending && down
		lost[r.position.String()] = true
		d.records[i].entry = newField("L")
	}
	if ascending && descending { // The diagonal shows no order.
		ascending, descending = false, false
	}
	least, spans := make([]int64, len(columns)), make([]int64, len(columns))
	for j, c := range columns {
		least[j] = slices.Min(c.values)
		spans[j] = slices.Max(c.values) - least[j] + 1
	}
	d.label = ""
	for i := range int64(volume(columns)) {
		position := make(game.Typed, len(columns))
		for j := len(columns) - 1; j >= 0; j-- {
			position[j], i = integer(least[j]+i%spans[j]), i/spans[j]
		}
		if up, down := order(position); (up || !ascending) && (down || !descending) && !lost[position.String()] {
			d.add(position, newField("W"), d.records[0].line)
		}
	}
	d.notes[0] = "of which the text lists the losses; the others in their box are taken for wins"
	if ascending || descending {
		d.notes[0] += " if their coordinates are in the same order"
	}
}
