package cases

import (
	"testing"

	"github.com/grundy/grundy/internal/guess/sample"
)

func TestFindFitted(t *testing.T) {
	for name, entry := range map[string]func(a, b int64) int64{
		"a quadratic with halves": func(a, b int64) int64 {
			if r := b % (a + 1); 2*r < a {
				return r*(r+1)/2 + a*b
			}
			return 3*b - a
		},
		"an exception": func(a, b int64) int64 {
			switch {
			case a == 2 && b == 5:
				return 1000
			case b/a%3 == 1:
				return a * (b + 2)
			}
			return b + b%a
		},
	} {
		table := func(size ...int) *sample.Table {
			return sample.Tabulate([]int64{1, 1}, size, func(p []int64) int64 { return entry(p[0], p[1]) })
		}
		c, found := FindFitted(t.Context(), table(12, 30), MaxBits)
		if !found {
			t.Errorf("%s: no law", name)
		} else if wrong := table(50, 150).Mismatch(t.Context(), c.Law); wrong != nil {
			t.Errorf("%s: %v is wrong at %v", name, c.Law, wrong)
		}
	}
}
