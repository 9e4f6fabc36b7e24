package sweep

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/grundy/grundy"
)

// An axis is the values that one parameter takes.
type axis struct {
	name  string
	spans []span // ascending and disjoint
}

// A span is the numbers from first to last, of which there are at most maxSettings.
type span struct{ first, last int64 }

func (s span) size() int64 { return s.last - s.first + 1 }

// parseAxis reads a name and a list of ranges and numbers, such as "a=1..5,8".
func parseAxis(text string) (axis, error) {
	name, list, found := strings.Cut(text, "=")
	name = strings.TrimSpace(name)
	if !found || name == "" {
		return axis{}, fmt.Errorf("%q is not NAME=RANGE: write it like a=1..20, a=7 or a=1,2,5", text)
	}
	if strings.Contains(list, "=") {
		return axis{}, fmt.Errorf("separate the parameters by spaces: %s", text)
	}
	var spans []span
	for item := range strings.SplitSeq(list, ",") {
		s, err := parseSpan(strings.TrimSpace(item))
		if err != nil {
			return axis{}, fmt.Errorf("%s: %w", name, err)
		}
		spans = append(spans, s)
	}
	return axis{name, disjoint(spans)}, nil
}

func parseSpan(text string) (span, error) {
	r, err := grundy.ParseRange(text)
	if err != nil {
		return span{}, err
	}
	if !r.First().IsInt64() || !r.Last().IsInt64() {
		return span{}, fmt.Errorf("%s does not fit in 64 bits", text)
	}
	s := span{r.First().Int64(), r.Last().Int64()}
	if uint64(s.last)-uint64(s.first) >= maxSettings {
		return span{}, fmt.Errorf("the range %s is too large: it has more than %d numbers", text, maxSettings)
	}
	return s, nil
}

// disjoint sorts spans, and joins those that overlap.
func disjoint(spans []span) []span {
	slices.SortFunc(spans, func(a, b span) int { return cmp.Compare(a.first, b.first) })
	joined := spans[:1]
	for _, s := range spans[1:] {
		previous := &joined[len(joined)-1]
		if s.first <= previous.last {
			previous.last = max(previous.last, s.last)
		} else {
			joined = append(joined, s)
		}
	}
	return joined
}

func (a axis) size() (size int64) {
	for _, s := range a.spans {
		size += s.size()
	}
	return size
}

// at returns value number i, counted from 0.
func (a axis) at(i int64) int64 {
	spans := a.spans
	for i >= spans[0].size() {
		i -= spans[0].size()
		spans = spans[1:]
	}
	return spans[0].first + i
}
