package walnut

import (
	"fmt"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/automata"
	"github.com/grundy/grundy/internal/expr"
	"github.com/grundy/grundy/internal/ir"
	"github.com/grundy/grundy/internal/num"
	"github.com/grundy/grundy/internal/numeration"
)

// This file has the functions that read digits. Each is a regular expression in
// columns of digits, most significant first, with any number of leading zeros.

// function applies f to the values of its arguments.
func (s *script) function(f expr.Func, x []sum, then sequel) *formula {
	onNaturals := func(body func(x []sum) *formula) *formula { return inTurn(x, s.natural, body) }
	switch f := f.(type) {
	case *expr.Periodic:
		return s.periodic(f, x[0], then)
	case *expr.Beatty:
		return s.beatty(f, x[0], then)
	case *expr.Digital:
		return onNaturals(func(x []sum) *formula { return s.measure(f, x[0], then) })
	case *expr.Automaton:
		return onNaturals(func(x []sum) *formula { return s.automaton(f.Machine, x, then) })
	case *expr.Columns:
		return onNaturals(func(x []sum) *formula { return s.columnSums(f, x, then) })
	case *expr.Recursion:
		if system := f.Shifts(); system != nil && system.Equal(s.system) {
			return onNaturals(func(x []sum) *formula { return s.shift(x[0], then) })
		}
		return s.refuse("it has a recurrence")
	case *expr.Opaque:
		return s.refuse("%s can only be run, and not read as a formula", f.Name)
	case expr.Prime, *expr.PrimeFold:
		return s.refuse("no automaton recognises primes")
	case expr.Schwenk:
		return s.refuse("its numeration depends on a parameter")
	}
	return s.refuse("it has a function that no automaton computes")
}

func (s *script) refuseSystem() *formula {
	return s.refuse("it reads digits in two numerations, and a formula of Walnut has only one")
}

// pattern adds a predicate that is a regular expression.
func (s *script) pattern(name, comment string, params []string, pattern string) *command {
	return s.add(command{verb: reg, name: name, comment: comment, params: params, pattern: pattern})
}

// maxColumns bounds the columns of digits that a regular expression may choose from.
const maxColumns = 1 << 10

// columns returns the pattern for one column of so many digits that passes a test.
func (s *script) columns(tracks int, test func(digits []int) bool) string {
	radix, count := s.system.Radices(), 1
	for range tracks {
		count *= radix
		if count > maxColumns {
			s.refuse("it reads too many digits at once")
			return ""
		}
	}
	var choices []string
	for letter := range count {
		if digits := digitsOf(letter, radix, tracks); test(digits) {
			choices = append(choices, column(digits...))
		}
	}
	if len(choices) == 1 {
		return choices[0]
	}
	return "(" + strings.Join(choices, "|") + ")"
}

// digitsOf returns the column that a letter of an automata.Machine stands for.
func digitsOf(letter, radix, tracks int) []int {
	digits := make([]int, tracks)
	for i := range digits {
		digits[i] = letter % radix
		letter /= radix
	}
	return digits
}

func column(digits ...int) string {
	if len(digits) == 1 && digits[0] < 10 {
		return fmt.Sprint(digits[0])
	}
	return strings.ReplaceAll(fmt.Sprint(digits), " ", ",")
}

// constant gives a number. One that is too large for Walnut to read is spelled in digits.
func (s *script) constant(n num.Int, then sequel) *formula {
	if !isLarge(n) {
		return then(sum{constant: n})
	}
	digits := "0*"
	for _, digit := range s.system.Digits(n.Abs()) {
		digits += column(digit)
	}
	is := s.pattern("constant", "x is "+n.Abs().String()+".", []string{"x"}, digits)
	return s.one("c", func(c sum) *formula { return and(is.of(c), then(c.times(num.Of(n.Sign())))) })
}

// measure gives a measure of the digits of a natural number.
func (s *script) measure(d *expr.Digital, x sum, then sequel) *formula {
	if d.Measure == expr.IsPlace {
		return either(s.isPlace(d.System, x), then(number(1)), then(number(0)))
	}
	if !d.System.Equal(s.system) {
		return s.refuseSystem()
	}
	marked := s.columns(2, func(d []int) bool { return d[0] != 0 && d[1] == 1 })
	unmarked := s.columns(2, func(d []int) bool { return d[1] == 0 })
	var graph *command
	switch d.Measure {
	case expr.Least:
		graph = s.pattern("least", "y is the place value of the last digit of x that is not 0, or both are 0.",
			[]string{"x", "y"}, "[0,0]*|"+unmarked+"*"+marked+"[0,0]*")
	case expr.Greatest:
		graph = s.pattern("greatest", "y is the place value of the first digit of x, or both are 0.",
			[]string{"x", "y"}, "[0,0]*|[0,0]*"+marked+unmarked+"*")
	default:
		return s.refuse("no automaton counts digits")
	}
	return s.one("p", func(p sum) *formula { return and(graph.of(x, p), then(p)) })
}

// isPlace says that a natural number is a place value of the script's system, or of a power of its base.
func (s *script) isPlace(system *numeration.System, x sum) *formula {
	name, what, zeros := "place", "a place value", "0"
	switch {
	case system.Radix() != 0 && s.system.Radix() != 0 && slices.Contains(s.system.Words(), system.Radix()):
		name, what = fmt.Sprint("power", system.Radix()), fmt.Sprint("a power of ", system.Radix())
		if per := slices.Index(s.system.Words(), system.Radix()); per > 1 {
			zeros = "(" + strings.Repeat("0", per) + ")"
		}
	case !system.Equal(s.system):
		return s.refuseSystem()
	case system.Equal(numeration.Fibonacci):
		name, what = "fibonacci", "a Fibonacci number"
	}
	return s.pattern(name, "x is "+what+".", []string{"x"}, "0*1"+zeros+"*").of(x)
}

// isCount reports whether a term is a multiple of a count of digits.
func isCount(t ir.Term) bool {
	d, ok := t.Of.Func.(*expr.Digital)
	return ok && (d.Measure == expr.Length || d.Measure == expr.Zeros || d.Measure == expr.DigitSum)
}

// maxCountModulus bounds the modulus of a count of digits. Each residue is a regular expression and a case.
const maxCountModulus = 8

// countModulo gives a remainder of a sum with a count of digits in it. An automaton
// cannot count, but it can count modulo a constant.
func (s *script) countModulo(e *expr.Expr, vars []sum, then sequel) *formula {
	rest := ir.Collect(e.Args[0])
	i := slices.IndexFunc(rest.Terms, isCount)
	count := rest.Terms[i].Of
	modulus, ok := e.Args[1].Value.Index(maxCountModulus + 1)
	if !ok || modulus == 0 {
		return s.refuse("no automaton counts digits")
	}
	return s.value(count.Args[0], vars, func(x sum) *formula {
		return s.natural(x, func(x sum) *formula {
			var cases []*formula
			for residue := range modulus {
				rest.Terms[i].Of = expr.Int(residue)
				remainder := s.value(expr.New(expr.Mod, rest.Expr(), e.Args[1]), vars, then)
				if remainder != falsehood {
					cases = append(cases, and(s.counts(count.Func.(*expr.Digital), x, residue, modulus), remainder))
				}
			}
			return or(cases...)
		})
	})
}

// counts says that a count of the digits of x has a residue.
func (s *script) counts(d *expr.Digital, x sum, residue, modulus int) *formula {
	if !d.System.Equal(s.system) {
		return s.refuseSystem()
	}
	repeated := func(unit string, residue int) string {
		return strings.Repeat(unit, residue) + "(" + strings.Repeat(unit, modulus) + ")*"
	}
	anyDigit := s.columns(1, func([]int) bool { return true })
	notZero := s.columns(1, func(d []int) bool { return d[0] != 0 })
	var name, what, pattern string
	switch {
	case d.Measure == expr.Length:
		name, what, pattern = "length", "digits", "0*"+notZero+repeated(anyDigit, (residue+modulus-1)%modulus)
	case d.Measure == expr.Zeros:
		name, what, pattern = "zeros", "final zeros", anyDigit+"*"+notZero+repeated("0", residue)
	case s.system.Radices() == 2:
		name, what, pattern = "ones", "ones", "0*"+repeated("10*", residue)
	default:
		return s.refuse("it has a sum of digits other than 0 and 1")
	}
	if residue == 0 {
		pattern = "0*|" + pattern
	}
	comment := fmt.Sprintf("The number of %s of x is %d modulo %d.", what, residue, modulus)
	return s.pattern(fmt.Sprintf("%s%dmod%d", name, residue, modulus), comment, []string{"x"}, pattern).of(x)
}

// bitwise is Python's a ^ b, a & b or a | b. A negative number is a natural one with its bits flipped.
func (s *script) bitwise(op expr.Op, a, b sum, then sequel) *formula {
	if op == expr.BitAnd && b.isConstant() && b.isNatural() && b.constant.Plus(1).Popcount() == 1 {
		return s.remainder(a, b.constant.Plus(1), then)
	}
	if radix := s.system.Radix(); radix == 0 || radix&(radix-1) != 0 {
		return s.refuseSystem()
	}
	bySign := func(x sum, then func(x sum, sign int) *formula) *formula {
		return or(
			s.natural(x, func(x sum) *formula { return then(x, 0) }),
			s.natural(x.flipped(), func(x sum) *formula { return then(x, -1) }))
	}
	return bySign(a, func(a sum, signA int) *formula {
		return bySign(b, func(b sum, signB int) *formula {
			graph, sign := s.bitGraph(op, signA, signB)
			return s.one("z", func(z sum) *formula {
				if sign < 0 {
					return and(graph.of(a, b, z), then(z.flipped()))
				}
				return and(graph.of(a, b, z), then(z))
			})
		})
	})
}

// bitGraph returns the predicate for an operation on numbers whose bits are flipped
// if their sign is -1, and the sign of its result.
func (s *script) bitGraph(op expr.Op, signX, signY int) (*command, int) {
	name, apply := "xor", func(x, y int) int { return x ^ y }
	switch op {
	case expr.BitAnd:
		name, apply = "and", func(x, y int) int { return x & y }
	case expr.BitOr:
		name, apply = "or", func(x, y int) int { return x | y }
	}
	sign := apply(signX, signY)
	flip := map[int]string{-1: "not "}
	if op == expr.Xor { // the flips cancel
		flip = nil
	}
	comment := fmt.Sprintf("Bit by bit, %sz is %sx %s %sy.", flip[sign], flip[signX], name, flip[signY])
	pattern := s.columns(3, func(d []int) bool { return apply(d[0]^signX, d[1]^signY) == d[2]^sign })
	return s.pattern(name, comment, []string{"x", "y", "z"}, pattern+"*"), sign
}

// columnsVanish says that each column of the digits of some natural numbers adds up to a multiple of the modulus.
func (s *script) columnsVanish(c *expr.Columns, x []sum) *formula {
	if c.Base != s.system.Radix() {
		return s.refuseSystem()
	}
	comment := fmt.Sprintf("Each column of digits adds up to a multiple of %d.", c.Modulus)
	pattern := s.columns(len(x), func(d []int) bool { return total(d)%c.Modulus == 0 })
	return s.pattern("balanced", comment, numbered(len(x)), pattern+"*").of(x...)
}

// columnSums adds natural numbers with no carries.
func (s *script) columnSums(c *expr.Columns, x []sum, then sequel) *formula {
	if c.Base != s.system.Radix() || c.Modulus != c.Base {
		return s.refuseSystem()
	}
	last := len(x)
	pattern := s.columns(last+1, func(d []int) bool { return total(d[:last])%c.Modulus == int64(d[last]) })
	graph := s.pattern("columns", "The last is the sum of the others, with no carries.", numbered(last+1), pattern+"*")
	return s.one("z", func(z sum) *formula { return and(graph.of(append(slices.Clip(x), z)...), then(z)) })
}

func total(digits []int) (total int64) {
	for _, digit := range digits {
		total += int64(digit)
	}
	return total
}

func numbered(count int) (names []string) {
	for i := range count {
		names = append(names, fmt.Sprint("x", i+1))
	}
	return names
}

// automaton gives the output of a machine at some natural numbers.
func (s *script) automaton(m *automata.Machine, x []sum, then sequel) *formula {
	if !m.System.Equal(s.system) {
		return s.refuseSystem()
	}
	table := s.machine("digits", "The automaton of the law.", m)
	var cases []*formula
	for _, output := range slices.Compact(slices.Sorted(slices.Values(m.Output))) {
		if output != automata.NoOutput {
			cases = append(cases, and(table.gives(output, x...), then(number(output))))
		}
	}
	return or(cases...)
}

// shift gives a natural number with a 0 after its digits.
func (s *script) shift(x sum, then sequel) *formula {
	const comment = "y is x with a 0 after its digits."
	if !shiftsStayGreedy(s.system) {
		return s.refuse("it shifts digits in a numeration in which they may not stay greedy")
	}
	return s.one("s", func(y sum) *formula {
		if s.system.Radices() == 2 {
			graph := s.pattern("shift", comment, []string{"x", "y"}, "([0,0]|[0,1][1,1]*[1,0])*")
			return and(graph.of(x, y), then(y))
		}
		graph := s.machine("shift", "The output for x and y is 1 if "+comment, shiftMachine(s.system))
		return and(graph.gives(1, x, y), then(y))
	})
}

// shiftsStayGreedy reports whether greedy digits, up to a length at which they
// have settled into their pattern, are still greedy with a 0 after them.
func shiftsStayGreedy(system *numeration.System) bool {
	for length := 1; length <= placesSeen; length++ {
		var shifted num.Int // of the greatest number of that length
		for i, digit := range system.Digits(system.Place(length).Plus(-1)) {
			shifted = shifted.Add(system.Place(length - i).Mul(num.Of(digit)))
		}
		if !shifted.Less(system.Place(length + 1)) {
			return false
		}
	}
	return true
}

// shiftMachine tests whether its second number is the shift of its first. The
// state is the last digit of the second, which must be the next of the first.
func shiftMachine(system *numeration.System) *automata.Machine {
	radix := system.Radices()
	wrong := radix
	m := &automata.Machine{System: system, Radix: radix, Tracks: 2, Output: make([]int64, wrong+1)}
	m.Output[0] = 1
	for state := range m.Output {
		for letter := range m.Letters() {
			next := wrong
			if digits := digitsOf(letter, radix, m.Tracks); digits[0] == state {
				next = digits[1]
			}
			m.Next = append(m.Next, int32(next))
		}
	}
	return m
}

// beatty gives floor(n * (P + Q*sqrt(D)) / R). In the numeration Metallic(k), let
// a = (k + sqrt(k*k + 4)) / 2. The slope must be (p + q*a) / r for some integers.
func (s *script) beatty(b *expr.Beatty, n sum, then sequel) *formula {
	k := num.Of(s.system.Metal())
	delta := k.Mul(k).Plus(4)
	square := delta.Mul(num.Of(b.D))
	root := square.Sqrt() // sqrt(D) = root * (2a - k) / delta
	if k.IsZero() || !root.Mul(root).Eq(square) {
		return s.refuse("it has a multiple of sqrt(%d), which is not automatic in the numeration at hand", b.D)
	}
	root = root.Mul(num.Of(b.Q))
	p, q, r := delta.Mul(num.Of(b.P)).Sub(root.Mul(k)), root.Add(root), delta.Mul(num.Of(b.R))
	common := p.GCD(q).GCD(r)
	p, q, r = p.Div(common), q.Div(common), r.Div(common)

	comment := fmt.Sprintf("y is floor(x * (%v + sqrt(%v)) / 2). For x >= 1 that is %v more than the shift of x - 1.",
		k, delta, k)
	floor := s.define("floor", comment, []string{"x", "y"}, func(args []sum) *formula {
		x, y := args[0], args[1]
		return or(allEqual(args, []sum{{}, {}}), s.natural(x.minus(number(1)), func(before sum) *formula {
			return s.shift(before, func(shifted sum) *formula { return equal(y, shifted.plus(sum{constant: k})) })
		}))
	})
	finish := func(multiple sum) *formula { return s.quotient(n.times(p).plus(multiple), r, then) }
	return or(
		s.natural(n.times(q), func(m sum) *formula {
			return s.one("f", func(f sum) *formula { return and(floor.of(m, f), finish(f)) })
		}),
		s.natural(n.times(q).flipped(), func(m sum) *formula {
			return s.one("f", func(f sum) *formula { return and(floor.of(m.plus(number(1)), f), finish(f.flipped())) })
		}))
}
