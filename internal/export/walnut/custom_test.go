package walnut

import (
	"slices"
	"testing"

	"github.com/grundy/grundy/internal/automata"
	"github.com/grundy/grundy/internal/num"
	"github.com/grundy/grundy/internal/numeration"
)

func (a *acceptor) run(word []int) bool {
	state := 0
	for _, letter := range word {
		next, ok := a.next[state][letter]
		if !ok {
			return false
		}
		state = next
	}
	return a.accepts[state]
}

func TestCustomNumerations(t *testing.T) {
	for _, system := range []*numeration.System{
		numeration.New([]int64{1, 3}, []int64{2, 2}),
		numeration.New([]int64{1, 2, 3}, []int64{1, 0, 1}),
		numeration.New([]int64{1, 3, 4}, []int64{1, 1}),
	} {
		radix, digits, sums := system.Radices(), greedyDigits(system), adder(system)
		for code := range 700 {
			word := digitsOf(code, radix, 10)
			var n num.Int
			for i, digit := range word {
				n = n.Add(system.Place(len(word) - 1 - i).Mul(num.Of(digit)))
			}
			greedy := system.Digits(n)
			isGreedy := len(greedy) <= len(word) && slices.Equal(word, append(make([]int, len(word)-len(greedy)), greedy...))
			if digits.run(word) != isGreedy {
				t.Fatalf("%v: the automaton is wrong about the digits %v", firstPlaces(system), word)
			}
			x, y := code, code*code%311
			for z := max(0, x+y-2); z <= x+y+2; z++ {
				if sums.run(automata.Word(system, radix, []num.Int{num.Of(x), num.Of(y), num.Of(z)})) != (x+y == z) {
					t.Fatalf("%v: the adder is wrong about %d + %d = %d", firstPlaces(system), x, y, z)
				}
			}
		}
		s := newScript("test")
		s.use(system)
		if got := newEvaluator(4, 10).falseObligations(s); s.err != nil || got != nil {
			t.Errorf("%v: %v are false (%v)", firstPlaces(system), got, s.err)
		}
	}
}
