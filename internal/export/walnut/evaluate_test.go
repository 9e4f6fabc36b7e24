package walnut

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/grundy/grundy/internal/automata"
	"github.com/grundy/grundy/internal/num"
)

// An evaluator is a plain stand-in for Walnut, whose quantifiers try only small numbers.
type evaluator struct {
	all, some int64 // the last number that each quantifier tries
	calls     map[string]bool
	patterns  map[*command]*regexp.Regexp
}

func newEvaluator(all, some int64) *evaluator {
	return &evaluator{all, some, map[string]bool{}, map[*command]*regexp.Regexp{}}
}

func valueOf(s sum, values map[string]int64) int64 {
	total, _ := s.constant.Int64()
	for _, t := range s.terms {
		value, ok := values[t.variable]
		if !ok {
			panic("unbound variable " + t.variable)
		}
		times, _ := t.times.Int64()
		total += times * value
	}
	return total
}

func (e *evaluator) holds(f *formula, values map[string]int64) bool {
	holds := func(part *formula) bool { return e.holds(part, values) }
	switch f.kind {
	case isZero:
		return valueOf(f.sums[0], values) == 0
	case notZero:
		return valueOf(f.sums[0], values) != 0
	case notPositive:
		return valueOf(f.sums[0], values) <= 0
	case conjunction:
		return !slices.ContainsFunc(f.parts, func(part *formula) bool { return !holds(part) })
	case disjunction:
		return slices.ContainsFunc(f.parts, holds)
	case negation:
		return !holds(f.parts[0])
	case implication:
		return !holds(f.parts[0]) || holds(f.parts[1])
	case equivalence:
		return holds(f.parts[0]) == holds(f.parts[1])
	case existential:
		return e.finds(true, f.parts[0], f.variables, e.some, maps.Clone(values))
	case universal:
		return !e.finds(false, f.parts[0], f.variables, e.all, map[string]int64{})
	}
	var args []int64
	for _, s := range f.sums {
		if !s.isNatural() {
			panic("an argument has a minus sign")
		}
		args = append(args, valueOf(s, values))
	}
	if f.predicate.verb == word {
		return f.predicate.machine.RunWords(args) == f.output
	}
	return e.call(f.predicate, args...)
}

// finds reports whether f has a truth value for some values of the variables.
func (e *evaluator) finds(want bool, f *formula, variables []string, last int64, values map[string]int64) bool {
	if len(variables) == 0 {
		return e.holds(f, values) == want
	}
	for value := range last + 1 {
		values[variables[0]] = value
		if e.finds(want, f, variables[1:], last, values) {
			return true
		}
	}
	return false
}

func (e *evaluator) call(c *command, args ...int64) bool {
	key := []byte(c.name)
	for _, arg := range args {
		key = strconv.AppendInt(append(key, ' '), arg, 10)
	}
	result, ok := e.calls[string(key)]
	if ok {
		return result
	}
	if c.verb == reg {
		result = e.matches(c, args)
	} else {
		values := map[string]int64{}
		for i, param := range c.params {
			values[param] = args[i]
		}
		result = e.holds(c.body, values)
	}
	e.calls[string(key)] = result
	return result
}

var columnSyntax = regexp.MustCompile(`\[[\d,]+\]|\d`)

// matches runs a regular expression, and insists that leading zeros do not matter.
func (e *evaluator) matches(c *command, args []int64) bool {
	if e.patterns[c] == nil {
		e.patterns[c] = regexp.MustCompile("^(" + columnSyntax.ReplaceAllStringFunc(c.pattern, func(column string) string {
			return "(" + regexp.QuoteMeta(column) + ")"
		}) + ")$")
	}
	var numbers []num.Int
	for _, arg := range args {
		numbers = append(numbers, num.Of(arg))
	}
	var text strings.Builder
	for _, letter := range automata.Word(c.system, c.system.Radices(), numbers) {
		text.WriteString(column(digitsOf(letter, c.system.Radices(), len(args))...))
	}
	zeros := column(make([]int, len(args))...)
	matches := e.patterns[c].MatchString(zeros + text.String())
	if matches != e.patterns[c].MatchString(zeros+zeros+text.String()) {
		panic(fmt.Sprint(c.pattern, " depends on the leading zeros of ", args))
	}
	return matches
}

// falseObligations returns the names of those that fail, less the prefix.
func (e *evaluator) falseObligations(s *script) (names []string) {
	for _, c := range s.commands {
		if c.verb == eval && !e.holds(c.body, map[string]int64{}) {
			names = append(names, strings.TrimPrefix(c.name, s.prefix+"_"))
		}
	}
	return names
}
