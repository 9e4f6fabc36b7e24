package table

import (
	"errors"
	"fmt"
	"testing"

	"github.com/grundy/grundy/internal/count"
	"github.com/grundy/grundy/internal/game"
)

func TestGrowthFillsAPage(t *testing.T) {
	for name, c := range map[string]struct {
		domain func(a, b, c int64) bool
		want   string // the far corner
	}{
		"everything":            {func(a, b, c int64) bool { return true }, "8,7,7"},
		"an axis that is fixed": {func(a, b, c int64) bool { return a == 0 }, "0,12,12"},
		"only even numbers":     {func(a, b, c int64) bool { return a%2 == 0 && b+c == 0 }, "24,0,0"},
		"axes that are tied":    {func(a, b, c int64) bool { return a == b && b == c && a < 5 }, "4,4,4"},
		"nothing":               {func(a, b, c int64) bool { return false }, "0,0,0"},
	} {
		inDomain := func(p game.Typed) (bool, error) {
			x, _ := p[0].Int.Int64()
			y, _ := p[1].Int.Int64()
			z, _ := p[2].Int.Int64()
			return c.domain(x, y, z), nil
		}
		boxes := Space{NewGrid, inDomain}.Grow(make(count.Box, 3))
		last := boxes[len(boxes)-1]
		if got := fmt.Sprintf("%v,%v,%v", last[0].Last, last[1].Last, last[2].Last); got != c.want {
			t.Errorf("with a domain of %s the box grows to %s, want %s", name, got, c.want)
		}
	}
}

func TestGrowthEndsWhereTheDomainFails(t *testing.T) {
	inDomain := func(p game.Typed) (bool, error) {
		if p[0].Int.Is(3) {
			return false, errors.New("broken")
		}
		return true, nil
	}
	if boxes := (Space{NewGrid, inDomain}).Grow(make(count.Box, 1)); len(boxes) != 3 {
		t.Errorf("the boxes are %v, want those that end at 0, 1 and 2", boxes)
	}
}
