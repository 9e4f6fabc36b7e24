// Package guessing takes a paste that may be a sequence or a table to its guess, by the
// same steps for the command line and the workbench. Like them, it uses only the public library.
package guessing

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/big"
	"strings"

	"github.com/grundy/grundy"
)

// TableHint is the advice for a text that may be a table, but was read as a sequence.
const TableHint = "if it is a table, give --coords N, --grid or --lists"

// A Paste is a text as it was understood. Either Sequence or Table is nil.
type Paste struct {
	Sequence *grundy.Sequence
	Table    *grundy.PastedTable
	text     []byte
}

// Read returns a table of the given form. With no form, a text that is not plainly a table is a sequence.
func Read(text []byte, form grundy.TableForm) (Paste, error) {
	p := Paste{text: text}
	var err error
	p.Table, err = grundy.ParseTable(text, form)
	if !errors.Is(err, grundy.ErrNoTable) {
		return p, err
	}
	p.Sequence, err = grundy.ParseSequence(text)
	if err != nil {
		return p, p.withTableHint(err)
	}
	return p, nil
}

// withTableHint adds TableHint if a text that failed as a sequence has several rows
// and columns. Without headings, nothing tells a grid from terms that were wrapped.
func (p Paste) withTableHint(failure error) error {
	const several = 3
	rows := bytes.Count(bytes.TrimSpace(p.text), []byte("\n")) + 1
	if rows < several || strings.Contains(failure.Error(), "--grid") {
		return failure
	}
	grid, err := grundy.ParseTable(p.text, grundy.TableForm{Grid: true})
	if err != nil || grid.Len() < several*rows {
		return failure
	}
	return fmt.Errorf("%w; %s", failure, TableHint)
}

// Coords returns the names of a position's coordinates.
func (p Paste) Coords() []string {
	if p.Table != nil {
		return p.Table.Coords()
	}
	return []string{"n"}
}

// Reading says how the text was understood.
func (p Paste) Reading() string {
	if p.Table != nil {
		return p.Table.Reading()
	}
	return p.Sequence.Reading()
}

// Guess returns a law that fits the paste, or an error that matches grundy.ErrUnknown.
func (p Paste) Guess(ctx context.Context) (*grundy.Guess, error) {
	if p.Table != nil {
		return p.Table.Guess(ctx)
	}
	guess, err := p.Sequence.Guess(ctx)
	if err != nil && ctx.Err() == nil {
		return nil, p.withTableHint(err)
	}
	return guess, err
}

// ParsePosition reads a position like those of the table, or an index of the sequence.
func (p Paste) ParsePosition(text string) (grundy.Position, error) {
	if p.Table != nil {
		return p.Table.ParsePosition(text)
	}
	at, err := grundy.ParsePosition(text)
	if err == nil && len(at.Ints()) != 1 {
		err = fmt.Errorf("%q is not a number", text)
	}
	if err != nil {
		return at, fmt.Errorf("%w, and the input was read as a sequence; %s", err, TableHint)
	}
	index := at.Ints()[0]
	if index.Cmp(big.NewInt(p.Sequence.First())) < 0 {
		return at, fmt.Errorf("%v is before the first index, %d", index, p.Sequence.First())
	}
	return grundy.AtBig(index), nil
}

// Next returns the terms that follow a sequence by its guess. With an error, it returns those before it.
func Next(ctx context.Context, s *grundy.Sequence, guess *grundy.Guess, count int) ([]string, error) {
	terms := make([]string, 0, count)
	for i := range count {
		term, err := guess.Term(ctx, new(big.Int).Add(big.NewInt(s.First()), big.NewInt(int64(s.Len()+i))))
		if err != nil {
			return terms, err
		}
		terms = append(terms, term)
	}
	return terms, nil
}
