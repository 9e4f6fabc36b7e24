package walnut

import (
	"fmt"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/num"
	"github.com/grundy/grundy/internal/numeration"
)

// A numeration that Walnut does not know takes two automata: one for greedy digits and one for sums.
// Both are built here by looking a few places ahead, and Walnut is then obliged to check them.
//
// Source: C. Frougny, "Representations of numbers and finite automata" (1992).

const (
	maxStates  = 4000 // the carries are finitely many only if the place values grow by a Pisot number
	placesSeen = 10   // by which two states for greedy digits are told apart
)

// An acceptor is a deterministic automaton that starts in state 0. Letters are as in automata.Machine.
type acceptor struct {
	radix, tracks int
	next          []map[int]int // for each state, by letter; a letter that is missing rejects
	accepts       []bool
}

// explore returns the automaton whose states are the vectors that step reaches, or nil if they
// are too many. Step returns nil to reject. Vectors with the same first so many numbers are one state.
func explore(radix, tracks int, start []num.Int, told int,
	step func(state []num.Int, digits []int) []num.Int, accepts func([]num.Int) bool) *acceptor {
	a := &acceptor{radix: radix, tracks: tracks}
	states, numbers := [][]num.Int{start}, map[string]int{fmt.Sprint(start[:told]): 0}
	for i := 0; i < len(states); i++ {
		a.next = append(a.next, map[int]int{})
		a.accepts = append(a.accepts, accepts(states[i]))
		for letter := range a.letters() {
			next := step(states[i], digitsOf(letter, radix, tracks))
			if next == nil {
				continue
			}
			if len(next) < told || len(states) > maxStates {
				return nil
			}
			key := fmt.Sprint(next[:told])
			if _, known := numbers[key]; !known {
				numbers[key] = len(states)
				states = append(states, next)
			}
			a.next[i][letter] = numbers[key]
		}
	}
	return a
}

func (a *acceptor) letters() int {
	letters := 1
	for range a.tracks {
		letters *= a.radix
	}
	return letters
}

func places(system *numeration.System, count int) (list []num.Int) {
	for i := range count {
		list = append(list, system.Place(i))
	}
	return list
}

// greedyDigits accepts the greedy digits of a number. Entry r of a state is the
// least number that r more digits may not spell.
func greedyDigits(system *numeration.System) *acceptor {
	place := places(system, 4*placesSeen) // each digit uses one up
	step := func(room []num.Int, digits []int) (next []num.Int) {
		for r, left := range room[1:] {
			left = left.Sub(place[r].Mul(num.Of(digits[0])))
			next = append(next, num.Max(num.Int{}, num.Min(place[r], left)))
		}
		if !slices.ContainsFunc(next, func(n num.Int) bool { return !n.IsZero() }) {
			return nil
		}
		return next
	}
	return explore(system.Radices(), 1, place, placesSeen, step, func(room []num.Int) bool { return !room[0].IsZero() })
}

// adder accepts greedy x, y and z if x + y = z. With r digits to come, those that
// were read give x + y - z the amount carry[0]*U(r) + carry[1]*U(r+1) + ...
func adder(system *numeration.System) *acceptor {
	first, weights := system.Definition()
	order := len(first)
	weights = slices.Concat(weights, make([]int64, order-len(weights)))
	place := places(system, 2*placesSeen+order)
	amount := func(carry []num.Int, r int) (total num.Int) {
		for i, c := range carry {
			total = total.Add(c.Mul(place[r+i]))
		}
		return total
	}
	step := func(carry []num.Int, digits []int) []num.Int {
		next := append([]num.Int{num.Of(digits[0] + digits[1] - digits[2])}, carry[:order-1]...)
		for i := range next {
			next[i] = next[i].Add(carry[order-1].Mul(num.Of(weights[order-1-i])))
		}
		for r := range 2 * placesSeen { // r greedy digits spell less than U(r)
			if owed := amount(next, r); owed.Less(place[r]) && owed.Neg().Less(place[r].Add(place[r])) {
				return next
			}
		}
		return nil
	}
	return explore(system.Radices(), 3, make([]num.Int, order), order, step, func(carry []num.Int) bool {
		return amount(carry, 0).IsZero()
	})
}

func (a *acceptor) text() string {
	var digits []string
	for digit := range a.radix {
		digits = append(digits, fmt.Sprint(digit))
	}
	var text strings.Builder
	text.WriteString(strings.TrimSpace(strings.Repeat("{"+strings.Join(digits, ",")+"} ", a.tracks)) + "\n")
	for state, next := range a.next {
		fmt.Fprintf(&text, "\n%d %v\n", state, num.OfBool(a.accepts[state]))
		for letter := range a.letters() {
			if to, ok := next[letter]; ok {
				text.WriteString(transition(digitsOf(letter, a.radix, a.tracks), to))
			}
		}
	}
	return text.String()
}

// defineSystem adds the files for the script's numeration, and the obligations that they are right.
func (s *script) defineSystem(name string) {
	if _, done := s.bases[name]; !done {
		digits, sums := greedyDigits(s.system), adder(s.system)
		if digits == nil || sums == nil {
			s.refuse("no automaton was found for sums in its numeration, whose place values start %v", firstPlaces(s.system))
			return
		}
		s.bases[name], s.bases[name+"_addition"] = digits, sums
	}
	s.requireSums()
	s.requirePlaces()
}

// requireSums obliges the adder to count. Walnut orders numbers by their digits, with no help from it.
func (s *script) requireSums() {
	const comment = "y comes next after x.\nThe files of this numeration are from grundy, so they are checked first."
	next := s.define("next", comment, []string{"x", "y"}, func(v []sum) *formula {
		return and(less(v[0], v[1]), not(s.one("w", func(w sum) *formula { return and(less(v[0], w), less(w, v[1])) })))
	})
	s.require("add_zero", "Adding 0 changes nothing.", []string{"x", "y", "z"}, func(v []sum) *formula {
		x, y, z := v[0], v[1], v[2]
		return implies(equal(y, sum{}), iff(equal(x.plus(y), z), equal(x, z)))
	})
	s.require("add_next", "Adding the next number gives the next sum.", []string{"x", "y", "z"}, func(v []sum) *formula {
		x, y, z := v[0], v[1], v[2]
		return iff(
			s.one("w", func(w sum) *formula { return and(next.of(y, w), equal(x.plus(w), z)) }),
			s.one("w", func(w sum) *formula { return and(equal(x.plus(y), w), next.of(w, z)) }))
	})
}

// requirePlaces obliges the place values to be those of the numeration, and each
// number to be the sum of its digits' places.
func (s *script) requirePlaces() {
	first, weights := s.system.Definition()
	follows := s.pattern("next_place", "y is the place value after x.", []string{"x", "y"},
		"[0,0]*[0,1][1,0][0,0]*")
	comment := fmt.Sprintf("The place values start %v, and go on by the weights %v.", first, weights)
	s.require("places", comment, numbered(len(first)+1), func(u []sum) *formula {
		var inOrder, start []*formula
		for i, place := range first {
			inOrder = append(inOrder, follows.of(u[i], u[i+1]))
			start = append(start, equal(u[i], number(place)))
		}
		var recurrence sum
		for back, weight := range weights {
			recurrence = recurrence.plus(u[len(first)-1-back].times(num.Of(weight)))
		}
		return implies(and(inOrder...), and(implies(start[0], and(start[1:]...)), equal(u[len(first)], recurrence)))
	})
	lowered := s.columns(3, func(d []int) bool { return d[1] == 1 && d[2] == d[0]-1 })
	copied := s.columns(3, func(d []int) bool { return d[1] == 0 && d[2] == d[0] })
	peel := s.pattern("peel", "y is the place of the first digit of x, and z is x with that digit lowered by 1.",
		[]string{"x", "y", "z"}, "[0,0,0]*"+lowered+copied+"*")
	s.require("digits", "Each digit counts its place value.", []string{"x"}, func(x []sum) *formula {
		return implies(less(sum{}, x[0]), s.some([]string{"y", "z"}, func(v []sum) *formula {
			return and(peel.of(x[0], v[0], v[1]), equal(v[0].plus(v[1]), x[0]))
		}))
	})
}
