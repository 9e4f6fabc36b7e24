package grundy

import (
	"context"
	"math/big"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/guess/pasted"
	"github.com/grundy/grundy/internal/paste"
	"github.com/grundy/grundy/internal/plan"
	"github.com/grundy/grundy/internal/program"
)

// A TableForm says how a pasted table is laid out. Set at most one field.
type TableForm struct {
	Coords int  // each row is this many integers and an entry
	Grid   bool // row a, column b is the entry at (a, b)
	Lists  bool // each row is a list or a string, and an entry
}

// ErrNoTable is what [ParseTable] returns, given no form, for a text that is not
// plainly a table. Such a text is for [ParseSequence].
var ErrNoTable = paste.ErrNoTable

// A PastedTable is numbers or words at some positions, as a brute force printed them.
type PastedTable struct{ read *paste.Table }

// ParseTable reads a table of at most 16 MiB. It may have holes.
func ParseTable(text []byte, form TableForm) (*PastedTable, error) {
	read, err := paste.ReadTable(text, paste.Form(form))
	if err != nil {
		return nil, err
	}
	return &PastedTable{read}, nil
}

// Len returns the number of entries.
func (t *PastedTable) Len() int { return len(t.read.Entries) }

// Entry returns the position of entry i, counting from 0, and that entry as it was spelled.
func (t *PastedTable) Entry(i int) (Position, string) {
	return Position{coords: game.Position(t.read.Positions[i])}, t.read.Spell(t.read.Entries[i])
}

// Loss returns the word of the table that means a loss, or "" if none is known to.
func (t *PastedTable) Loss() string { return t.read.Loss() }

// Coords returns the names of the coordinates.
func (t *PastedTable) Coords() []string { return pasted.Names(t.read) }

// Reading says how the text was understood.
func (t *PastedTable) Reading() string { return t.read.Reading }

// ParsePosition is like the function [ParsePosition], but requires the form of the table's positions.
func (t *PastedTable) ParsePosition(text string) (Position, error) {
	p, err := game.ParsePosition(text)
	if err != nil {
		return Position{}, err
	}
	typed, err := pasted.Position(t.read, game.Typed(p))
	return Position{coords: game.Position(typed)}, err
}

// Guess returns a law that part of the table fixes and the rest confirms, or an
// error that matches [ErrUnknown].
func (t *PastedTable) Guess(ctx context.Context) (*Guess, error) {
	return newGuess(pasted.OfTable(ctx, t.read))
}

// A Guess is a law that fits a sequence or a table. With no rules to test it on, it is never more than that.
type Guess struct {
	Law *Law
	// Predicted is how many of the entries the law got right beyond those that it took to fix it.
	Predicted int
}

func newGuess(g *pasted.Guess, err error) (*Guess, error) {
	if err != nil {
		return nil, err
	}
	result := plan.Result{Law: g.Law, CheckedTo: g.CheckedTo, Compared: g.Compared}
	return &Guess{Law: &Law{result: result, statement: g.Statement(false), guess: g}, Predicted: g.Predicted}, nil
}

// At returns the entry at a position by the law, spelled as the pasted ones were. If the position
// breaks a plain condition that all of those meet, such as a <= b, the error matches [ErrUnknown].
func (g *Guess) At(ctx context.Context, p Position) (string, error) {
	if p.hasNil {
		return "", errNilCoord
	}
	return g.Law.guess.Spelled(ctx, game.Typed(p.coords))
}

// Term returns the term of a sequence at an index, as [Guess.At] does.
func (g *Guess) Term(ctx context.Context, index *big.Int) (string, error) {
	return g.At(ctx, AtBig(index))
}

// Emit returns a stand-alone program, headed as a guess, that reads positions from
// stdin and prints the entry of each. Language, NoMain and MaxBytes apply.
func (g *Guess) Emit(options EmitOptions) (string, error) {
	return program.ForGuess(g.Law.guess, options.internal())
}
