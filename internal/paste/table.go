package paste

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/num"
)

// A Form says how a table is laid out. At most one field is set; with none,
// ReadTable accepts only a text that is plainly a table.
type Form struct {
	Coords int  // each row is this many integers and an entry
	Grid   bool // row a, column b is the entry at (a, b)
	Lists  bool // each row is a list or a string, perhaps with integers, and an entry
}

// A Table is the entries at some positions. It may have holes.
type Table struct {
	// Positions are distinct, in the order of the text. All have the same number
	// and kinds of coordinates. A list is one coordinate, a tuple of integers.
	Positions []game.Typed
	Entries   []int64

	// Names has a distinct identifier for each coordinate, or is nil if the text gives none.
	Names []string

	// Lists says that some coordinate is a list or a string.
	Lists bool

	// Words is nil for numbers. Otherwise entry i is spelled Words[Entries[i]].
	// There are at most three.
	Words []string

	// Outcomes says what each of Words means. It is nil if they are only symbols.
	Outcomes []game.Outcome

	// Reading tells the user how the input was understood.
	Reading string
}

// Spell returns an entry as the text has it.
func (t *Table) Spell(entry int64) string {
	if t.Words != nil {
		return t.Words[entry]
	}
	return strconv.FormatInt(entry, 10)
}

// Loss returns the word that means a loss, or "".
func (t *Table) Loss() string {
	i := slices.Index(t.Outcomes, game.Loss)
	if i < 0 {
		return ""
	}
	return t.Words[i]
}

// ErrNoTable is what ReadTable returns, if it is given no form, for a text that
// is not plainly a table. Such a text is for Read.
var ErrNoTable = errors.New("the input is not plainly a table; if it is one, give --coords N, --grid or --lists")

// The limits of a table keep it within about a gigabyte.
const (
	MaxTableSize = 16 << 20 // bytes of text
	MaxEntries   = 1 << 20
	MaxCoords    = 12
)

// probeSize is how much of a long text must look like a table before all of
// it is tried as one, so that a long sequence pays little for the question.
const probeSize = 128 << 10

// ReadTable returns the table in data. With no form, call it before Read, and
// call Read if it returns ErrNoTable. An error about the text's content names
// the line and the cause. Time and memory are linear in the text and the table.
func ReadTable(data []byte, form Form) (*Table, error) {
	switch {
	case form.Coords < 0 || form.Coords > MaxCoords:
		return nil, fmt.Errorf("a table has from 1 to %d coordinates", MaxCoords)
	case form.Coords > 0 && (form.Grid || form.Lists) || form.Grid && form.Lists:
		return nil, errors.New("give only one of --coords, --grid and --lists")
	}
	text, err := decode(data[:min(len(data), MaxSize)])
	if err != nil {
		return nil, err
	}
	if form == (Form{}) && len(text) > probeSize && detect(splitLines(text[:probeSize])).err == ErrNoTable {
		return nil, ErrNoTable
	}
	if len(data) > MaxTableSize {
		return nil, fmt.Errorf("the table is longer than the limit of %d MiB", MaxTableSize>>20)
	}
	lines := splitLines(text)
	var d *draft
	switch {
	case form.Grid:
		d = readGrid(lines)
	case form.Lists:
		d = readLists(lines)
		if !strings.ContainsAny(text, "([{") {
			d.spellDigits()
		}
	case form.Coords > 0:
		d = readCoords(lines, form.Coords)
	default:
		d = detect(lines)
	}
	return d.table()
}

// minEntries is the fewest entries that show a text to be a table.
const minEntries = 8

// detect returns the reading that the text plainly has, or else one that it has but for a fault.
func detect(lines []line) *draft {
	found := &draft{err: ErrNoTable}
	inferCoords := func(lines []line) *draft { return readRows(lines, 0) }
	for _, read := range []func([]line) *draft{inferCoords, readGrid, readLists} {
		d := read(lines)
		if !d.plain || len(d.records) < max(minEntries, len(lines)/2) {
			continue
		}
		if d.err == nil {
			return d
		}
		if found.err == ErrNoTable {
			found = d
		}
	}
	return found
}

// readCoords reads rows of n coordinates, or else a grid whose headings give as many.
func readCoords(lines []line, n int) *draft {
	if n == 1 {
		if d := readGrid(lines); d.unwrap() {
			return d
		}
	}
	d := readRows(lines, n)
	if !d.plain {
		if grid := readGrid(lines); grid.plain && len(grid.records) > 0 && len(grid.records[0].position) == n {
			return grid
		}
	}
	return d
}

// mayBeTable reports whether lines of bare terms could as well be the rows of a table.
// A sequence seldom ends just where a line does, as a rectangle or a triangle must.
func mayBeTable(text string) bool {
	const fewestRows, fewestColumns = 4, 3 // a smaller table has no law to find
	if len(text) > probeSize {
		return false
	}
	widths := readGrid(splitLines(text)).widths
	n := len(widths)
	if n < fewestRows || slices.Max(widths) < fewestColumns {
		return false
	}
	endsInShape := widths[n-1]-widths[n-2] == widths[n-2]-widths[n-3]
	return endsInShape || widths[0] != widths[1]
}

// A tableRecord is a position and its entry, as the text has them.
type tableRecord struct {
	position game.Typed
	entry    field
	line     int
}

// A draft is a reading of the text whose entries are yet to be understood.
type draft struct {
	records []tableRecord
	names   []string
	label   string   // what the text calls the entries
	notes   []string // the layout, and the choices made in reading
	widths  []int    // of the rows of a grid
	wrapped bool     // the labels of a grid count its entries, as those of a sequence do
	plain   bool     // the text could hardly be anything else
	err     error    // the first fault
}

func (d *draft) fail(line int, format string, args ...any) {
	if d.err == nil {
		d.err = fmt.Errorf("line %d: %s", line, fmt.Sprintf(format, args...))
	}
}

func (d *draft) note(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(d.notes, note) {
		d.notes = append(d.notes, note)
	}
}

func (d *draft) add(position game.Typed, entry field, line int) {
	if len(d.records) == MaxEntries {
		d.fail(line, "the table has more than the limit of %d entries", MaxEntries)
		return
	}
	d.records = append(d.records, tableRecord{position, entry, line})
}

// skip sets aside titles or footers. A line that is mostly numbers is neither.
func (d *draft) skip(lines []line, what string) {
	for _, l := range lines {
		if len(numbersIn(l.fields)) > len(wordsIn(l.fields)) && !l.isCaption() {
			d.fail(l.number, "%.40q has numbers but is no row like the others; correct it or remove it", l.text)
		}
	}
	if len(lines) > 0 {
		d.note("skipped %s, from %.30q", count(len(lines), what+" line"), strings.TrimSpace(lines[0].text))
	}
}

// table drops the holes and the repeats, and gives the entries their meaning.
func (d *draft) table() (*Table, error) {
	d.dropHoles()
	if d.err != nil {
		return nil, d.err
	}
	if len(d.records) == 0 {
		return nil, errors.New("found no entries; paste rows such as 3 5 L or [1, 2] -> 3, or a grid")
	}
	t := &Table{Lists: hasList(d.records[0].position)}
	entries := d.entries(t)
	places := make(map[string]int, len(d.records))
	for i, r := range d.records {
		key := r.position.String()
		earlier, repeated := places[key]
		if !repeated {
			places[key] = i
			t.Positions, t.Entries = append(t.Positions, r.position), append(t.Entries, entries[i])
		} else if other := d.records[earlier]; entries[earlier] != entries[i] {
			d.fail(r.line, "position %.40s has the entry %.40s, but %.40s on line %d; is a coordinate missing?",
				key, r.entry.text, other.entry.text, other.line)
		}
	}
	if d.err != nil {
		return nil, d.err
	}
	if repeats := len(d.records) - len(t.Entries); repeats > 0 {
		d.note("dropped %s", count(repeats, "repeat"))
	}
	if len(d.names) == len(t.Positions[0]) && areNames(d.names) {
		t.Names = d.names
	}
	t.Reading = count(len(t.Entries), "position") + ", " + strings.Join(d.notes, "; ")
	return t, nil
}

var identifier = lazyPattern(`^[A-Za-z][A-Za-z0-9_]{0,30}$`)

func areNames(names []string) bool {
	for i, name := range names {
		if !identifier().MatchString(name) || slices.Contains(names[:i], name) {
			return false
		}
	}
	return true
}

func integer(n int64) game.Coord { return game.Coord{Int: num.Of(n)} }
