package grundy

import (
	"errors"
	"fmt"
	"math/big"
	"strings"

	"github.com/grundy/grundy/internal/count"
	"github.com/grundy/grundy/internal/num"
)

// A Range is the integers from one number to another, both included.
type Range struct{ first, last num.Int }

// Span returns the range from first to last.
func Span(first, last int64) Range { return Range{num.Of(first), num.Of(last)} }

// ParseRange reads "A..B" or one number. Numbers may be typed as in [ParsePosition].
func ParseRange(text string) (Range, error) {
	from, to, isRange := strings.Cut(text, "..")
	if !isRange {
		to = from
	}
	first, firstErr := num.Parse(from)
	last, lastErr := num.Parse(to)
	switch {
	case firstErr != nil || lastErr != nil:
		if firstErr == nil {
			firstErr = lastErr
		}
		return Range{}, fmt.Errorf("range %q is not A..B or one number: %w", num.Shorten(text), firstErr)
	case !isRange && first.Sign() < 0 && !strings.HasPrefix(text, "-"):
		return Range{}, fmt.Errorf("range %q is the one number %v; write a range as A..B", num.Shorten(text), first)
	}
	r := Range{first, last}
	return r, r.check()
}

func (r Range) check() error {
	if r.last.Less(r.first) {
		return fmt.Errorf("range %v is empty: put the smaller number first", r)
	}
	return nil
}

// First returns the least number of r.
func (r Range) First() *big.Int { return r.first.Big() }

// Last returns the greatest number of r.
func (r Range) Last() *big.Int { return r.last.Big() }

// String returns r in the form that [ParseRange] reads.
func (r Range) String() string { return r.first.String() + ".." + r.last.String() }

// boxOf returns the box of some ranges, if they suit the game.
func (g *Game) boxOf(ranges []Range) (count.Box, error) {
	if names := g.info.Coords; len(names) > 1 && len(ranges) != len(names) {
		return nil, fmt.Errorf("%s needs one range for each of %s, but got %d",
			g.info.Name, strings.Join(names, ", "), len(ranges))
	}
	if len(ranges) == 0 {
		return nil, errors.New("a range is needed, such as 0..100")
	}
	return intervalsOf(ranges)
}

func intervalsOf(ranges []Range) (count.Box, error) {
	var box count.Box
	for _, r := range ranges {
		if err := r.check(); err != nil {
			return nil, err
		}
		box = append(box, num.Interval{First: r.first, Last: r.last})
	}
	return box, nil
}

func rangesOf(box count.Box) []Range {
	var ranges []Range
	for _, span := range box {
		ranges = append(ranges, Range{span.First, span.Last})
	}
	return ranges
}
