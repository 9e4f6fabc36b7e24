// Package paste reads a sequence as programs, spreadsheets and blogs print it.
//
// It knows no particular language or file format. The text is cut into cells
// (numbers and words), and each cell remembers the punctuation and labels that
// stand before it. Rows of prose above and below are set aside. The layout then
// follows from two kinds of evidence: which cells count upward like indices, and
// how the punctuation repeats. Lines in free wording are read by the same rule:
// the number that counts is the index. A number that is neither an index nor a
// term is explained in the reading, and text that fits no layout is an error.
//
// Time and memory are linear in the size of the text.
package paste

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// MaxSize is the length in bytes of the longest input that Read accepts.
const MaxSize = 64 << 20

// A Sequence is a run of terms at consecutive indices.
type Sequence struct {
	First    int64 // index of Terms[0]; 0 unless HasIndex
	HasIndex bool  // the input gave indices
	Terms    []int64

	// Words is nil for numbers. Otherwise term i is spelled Words[Terms[i]],
	// as first typed; spellings that differ only in case are one word.
	Words []string

	// Outcome says that Words[0] means a win and Words[1] a loss.
	Outcome bool

	// Reading tells the user how the input was understood.
	Reading string
}

// Loss returns the word that means a loss, or "".
func (s *Sequence) Loss() string {
	if !s.Outcome || len(s.Words) < 2 {
		return ""
	}
	return s.Words[1]
}

var errNoTerms = errors.New("found no terms; paste numbers such as 0 1 2, or outcomes such as L W W")

// Read returns the sequence in data, which is UTF-8 or UTF-16 text. An error
// about the text's content names the line and the cause.
func Read(data []byte) (*Sequence, error) {
	if len(data) > MaxSize {
		return nil, fmt.Errorf("the input is longer than the limit of %d MiB", MaxSize>>20)
	}
	text, err := decode(data)
	if err != nil {
		return nil, err
	}
	s, err := readEntry(text)
	if err == nil && !s.HasIndex && mayBeTable(text) {
		s.Reading += " (if the lines are the rows of a table, give --grid, --coords N or --lists)"
	}
	return s, err
}

// readAnyForm reads d. Only if that fails are commas taken to group thousands,
// and only if that fails too are the lines taken for records in free wording.
// Records also overrule a reading that found no indices.
func (d *document) readAnyForm() (*Sequence, error) {
	text := cmp.Or(d.uncommented, d.text)
	s, err := d.read()
	// What true and false mean depends on the question, which only records keep.
	if err == nil && s.HasIndex && s.Outcome && denial().MatchString(strings.ToLower(s.Words[1])) {
		if other, _ := readRecords(text); other != nil && other.Outcome && !slices.Equal(other.Terms, s.Terms) {
			return other, nil
		}
	}
	if err == nil && s.HasIndex || errors.Is(err, errEmptyColumn) {
		return s, err
	}
	dropsNumbers := d.namesWithNumbers >= max(minRecords, len(d.rows))
	note, joined := "", text
	if err != nil || dropsNumbers {
		joined = joinThousands(text)
	}
	if joined != text {
		text, note = joined, "; thousands separators are removed"
		again := scan(text)
		// Lines such as "1,100" alone are more likely an index and a term.
		other, otherErr := again.read()
		if otherErr != nil && err != nil && strings.Contains(d.text, ",000") {
			err = otherErr // The separators are not the fault.
		}
		if otherErr == nil && (other.HasIndex || len(again.rows) < len(other.Terms) || slices.Min(other.Terms) < 1000) {
			s, err = other, nil
			s.Reading += note
			if s.HasIndex {
				return s, nil
			}
		}
	}
	other, otherErr := readRecords(text)
	switch {
	case other != nil:
		other.Reading += note
		return other, nil
	case otherErr != nil && (err != nil || s.Words != nil || dropsNumbers):
		return nil, cmp.Or(err, otherErr)
	case err == nil && dropsNumbers:
		return nil, d.errorAt(d.rows[0].cells[0], "the numbers before the terms do not count by one; give every index")
	}
	return s, err
}

// read finds the sequence in rows of cells that have a regular layout.
func (d *document) read() (*Sequence, error) {
	if d.joinPhrases() {
		l, err := d.inOrder()
		if err != nil {
			return nil, err
		}
		return d.sequence(layout{terms: l.terms, how: "one phrase a line"})
	}
	if err := d.trim(); err != nil {
		return nil, err
	}
	d.splitDigits()
	if err := d.checkCells(); err != nil {
		return nil, err
	}
	found, err := d.layout()
	if err != nil {
		return nil, err
	}
	if err := d.checkFilled(found); err != nil {
		return nil, err
	}
	return d.sequence(found)
}

// sequence turns the cells that a layout chose into terms.
func (d *document) sequence(l layout) (*Sequence, error) {
	terms := l.terms
	for len(terms) > 0 && terms[len(terms)-1].kind == dot {
		terms = terms[:len(terms)-1]
	}
	s := &Sequence{First: l.first, HasIndex: l.indexed}
	if l.indexed && l.first+int64(len(l.terms)) < l.first {
		return nil, d.errorAt(l.terms[0], "the indices do not fit in 64 bits")
	}
	for l.indexed && len(terms) > 0 && terms[0].kind == dot {
		terms = terms[1:]
		s.First++
	}
	if len(terms) == 0 {
		return nil, errNoTerms
	}
	s.Terms = make([]int64, len(terms))
	for i, c := range terms {
		switch {
		case c.kind == dot:
			return nil, d.errorAt(c, "a dot stands for a missing term; paste a stretch without gaps")
		case c.kind == malformed || c.kind == digits:
			return nil, d.errorAt(c, "%q is not an exact integer of 64 bits", d.spelling(c))
		case c.kind == number && c.padded:
			return nil, d.errorAt(c, leadingZero, d.spelling(c))
		case c.kind != terms[0].kind:
			return nil, d.errorAt(c, "%q does not belong with terms such as %q", d.spelling(c), d.spelling(terms[0]))
		}
		s.Terms[i] = c.value
	}
	if terms[0].kind == word {
		if err := d.spell(s, terms); err != nil {
			return nil, err
		}
	}
	if d.namesWithNumbers > 0 && !l.indexed {
		d.note("the numbers before the list are taken for part of its name")
	}
	s.Reading = count(len(terms), "term")
	if l.indexed {
		s.Reading += fmt.Sprintf(" from index %d, %s", s.First, l.how)
	} else {
		s.Reading += " without indices, " + l.how
	}
	s.Reading = strings.Join(append([]string{s.Reading}, d.notes...), "; ")
	return s, nil
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}
