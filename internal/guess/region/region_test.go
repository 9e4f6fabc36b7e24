package region

import (
	"math/rand/v2"
	"testing"

	"github.com/grundy/grundy/internal/guess/sample"
)

// jumping returns the values or the losses of a piece with some jumps towards the origin.
func jumping(jumps []vector, test bool, side int) *sample.Table {
	t := sample.Tabulate([]int64{0, 0}, []int{side, side}, func([]int64) int64 { return 0 })
	for i := range t.Cells {
		seen := 0
		for _, jump := range jumps {
			if value := t.At(int64(i/side-jump.x), int64(i%side-jump.y)); value != sample.Hole {
				seen |= 1 << value
			}
		}
		for seen>>t.Cells[i]&1 == 1 {
			t.Cells[i]++
		}
	}
	if !test {
		return t
	}
	return t.Map(true, func(_ []int64, value int64) int64 { return truth(value == 0) })
}

func TestLawsOfJumpsPredict(t *testing.T) {
	for _, jumps := range [][]vector{
		{{2, 1}, {2, 3}, {3, 1}},
		{{0, 2}, {2, 2}, {3, 0}},
		{{1, 1}, {3, 0}, {3, 3}},
		{{1, 2}, {2, 1}},
		{{0, 3}, {3, 2}, {3, 3}}, // a tile 36 wide, and a boundary that other slopes nearly fit
		{{0, 3}, {1, 3}, {3, 0}}, // a tile that no one linear form numbers
	} {
		for _, test := range []bool{true, false} {
			table := jumping(jumps, test, 300)
			found := Find(t.Context(), table.Corner([]int{192, 192}))
			if len(found) == 0 {
				t.Errorf("%v, test %v: no law", jumps, test)
			} else if wrong := table.Mismatch(t.Context(), found[0].Law); wrong != nil {
				t.Errorf("%v, test %v: the law is wrong at %v", jumps, test, wrong)
			}
		}
	}
}

func TestThinCone(t *testing.T) {
	table := jumping([]vector{{1, 2}, {2, 3}, {3, 1}}, true, 500)
	found := Find(t.Context(), table.Corner([]int{256, 256}))
	if len(found) == 0 || table.Mismatch(t.Context(), found[0].Law) != nil {
		t.Errorf("no law of the three cones predicts the larger table: %v", found)
	}
}

func TestNoiseHasNoLaw(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	table := sample.Tabulate([]int64{0, 0}, []int{128, 128}, func([]int64) int64 { return truth(random.IntN(50) == 0) })
	table.Test = true
	if found := Find(t.Context(), table); len(found) > 0 {
		t.Errorf("found %v", found[0].Law)
	}
}
