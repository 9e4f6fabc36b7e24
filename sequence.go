package grundy

import (
	"context"
	"fmt"
	"math"
	"strconv"

	"github.com/grundy/grundy/internal/guess/pasted"
	"github.com/grundy/grundy/internal/paste"
)

// MaxSequenceSize is the most bytes that [ParseSequence] reads.
const MaxSequenceSize = paste.MaxSize

// A Sequence is numbers, or words such as W and L, at consecutive indices.
type Sequence struct{ read paste.Sequence }

// ParseSequence reads a sequence as programs, spreadsheets and blogs print it.
// If the text gives no indices, they start at 0.
func ParseSequence(text []byte) (*Sequence, error) {
	read, err := paste.Read(text)
	if err != nil {
		return nil, err
	}
	return &Sequence{*read}, nil
}

// From returns the same terms, with indices that start at first. It is an
// error if the text gave other indices.
func (s *Sequence) From(first int64) (*Sequence, error) {
	switch {
	case s.read.HasIndex && first != s.read.First:
		return nil, fmt.Errorf("the first index cannot be %d, because the input itself starts at index %d",
			first, s.read.First)
	case first > math.MaxInt64/2 || first < math.MinInt64/2:
		return nil, fmt.Errorf("the first index %d is not between -2^62 and 2^62", first)
	}
	moved := *s
	moved.read.First = first
	return &moved, nil
}

// First returns the index of the first term.
func (s *Sequence) First() int64 { return s.read.First }

// Len returns the number of terms.
func (s *Sequence) Len() int { return len(s.read.Terms) }

// Term returns term i, counting from 0, spelled as it was in the text.
func (s *Sequence) Term(i int) string {
	if s.read.Words != nil {
		return s.read.Words[s.read.Terms[i]]
	}
	return strconv.FormatInt(s.read.Terms[i], 10)
}

// Loss returns the word of the sequence that means a loss, or "" if none is known to.
func (s *Sequence) Loss() string { return s.read.Loss() }

// Reading says how the text was understood.
func (s *Sequence) Reading() string {
	if s.read.HasIndex {
		return s.read.Reading
	}
	return fmt.Sprintf("%s; counting from index %d", s.read.Reading, s.read.First)
}

// Guess returns the simplest law that predicts a good part of the sequence, or
// an error that matches [ErrUnknown].
func (s *Sequence) Guess(ctx context.Context) (*Guess, error) {
	return newGuess(pasted.OfSequence(ctx, &s.read))
}
