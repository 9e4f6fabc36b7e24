package walnut

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/grundy/grundy/internal/automata"
	"github.com/grundy/grundy/internal/limit"
	"github.com/grundy/grundy/internal/num"
	"github.com/grundy/grundy/internal/numeration"
)

// A command is one step of a command file, with the comment above it.
type command struct {
	verb    verb
	name    string
	comment string
	system  *numeration.System
	params  []string          // of a def, a reg or a word
	body    *formula          // of a def or an eval
	pattern string            // of a reg
	machine *automata.Machine // of a word
}

type verb string

const (
	def     verb = "def"  // a predicate by a formula
	reg     verb = "reg"  // a predicate by a regular expression in columns of digits
	word    verb = "word" // an automaton with outputs, in a file of its own
	eval    verb = "eval" // an obligation
	ost     verb = "ost"  // an Ostrowski numeration
	heading verb = ""     // only a comment
)

// of says that a predicate holds of some natural sums.
func (c *command) of(args ...sum) *formula { return &formula{kind: call, predicate: c, sums: args} }

// gives says that an automaton has an output at some natural sums.
func (c *command) gives(output int64, args ...sum) *formula {
	return &formula{kind: call, predicate: c, sums: args, output: output}
}

// A script is a command file in the making. After the first thing that cannot be
// said in Walnut's language it has an error, and its formulas mean nothing.
type script struct {
	prefix   string             // of every name, to keep it apart from the user's other automata
	system   *numeration.System // of the next commands
	commands []*command
	known    map[string]*command  // by what they say, so that laws share their commands
	bases    map[string]*acceptor // the files of custom numerations, by name
	scope    []string             // the variables that are in use
	size     int                  // the expressions translated so far
	err      error
}

func newScript(prefix string) *script {
	return &script{prefix: prefix, known: map[string]*command{}, bases: map[string]*acceptor{}}
}

// refuse gives up. It returns a formula for the convenience of its callers.
func (s *script) refuse(format string, args ...any) *formula {
	if s.err == nil {
		s.err = limit.Errorf(format, args...)
	}
	return falsehood
}

// add appends a command under a name of its own, unless the script has one that says the same.
func (s *script) add(c command) *command {
	c.system = s.system
	if c.body != nil && !c.body.fitsWalnut() {
		s.refuse("it needs a number of more than 31 bits, which Walnut cannot read")
	}
	key := fmt.Sprint(c.text(), c.params, c.comment)
	if known, ok := s.known[key]; ok {
		return known
	}
	c.name = unusedName(s.prefix+"_"+c.name, func(name string) bool {
		return slices.ContainsFunc(s.commands, func(old *command) bool { return old.name == name })
	})
	s.known[key] = &c
	s.commands = append(s.commands, &c)
	return &c
}

// fitsWalnut reports whether every number in f fits in one of Java's integers.
func (f *formula) fitsWalnut() bool {
	for _, s := range f.sums {
		if isLarge(s.constant) || slices.ContainsFunc(s.terms, func(t term) bool { return isLarge(t.times) }) {
			return false
		}
	}
	return !slices.ContainsFunc(f.parts, func(part *formula) bool { return !part.fitsWalnut() })
}

func isLarge(n num.Int) bool { return num.Of(math.MaxInt32).Less(n.Abs()) }

// define adds a predicate. Walnut knows its parameters only by their use, so each is mentioned.
func (s *script) define(name, comment string, params []string, body func(args []sum) *formula) *command {
	outer := s.scope
	s.scope = nil
	params, f := s.bind(params, body)
	s.scope = outer
	if len(params) == 0 {
		s.refuse("every coordinate is fixed")
		return &command{}
	}
	parts := []*formula{f}
	if f == falsehood {
		parts[0] = &formula{kind: notPositive, sums: []sum{variable(params[0]).plus(number(1))}}
	}
	for _, param := range params {
		if !parts[0].uses(param) {
			parts = append(parts, &formula{kind: notPositive, sums: []sum{variable(param).negated()}})
		}
	}
	return s.add(command{verb: def, name: name, comment: comment, params: params, body: and(parts...)})
}

// require adds the obligation that a formula holds for all values of some variables.
func (s *script) require(name, comment string, variables []string, body func(args []sum) *formula) {
	variables, f := s.bind(variables, body)
	if f != truth {
		s.add(command{verb: eval, name: name, comment: comment, body: quantify(universal, variables, f)})
	}
}

// bind makes a formula in new variables, whose names are as near as can be to the given ones.
func (s *script) bind(names []string, body func(args []sum) *formula) ([]string, *formula) {
	outer := len(s.scope)
	var args []sum
	for _, name := range names {
		name = unusedName(name, func(name string) bool { return slices.Contains(s.scope, name) })
		s.scope = append(s.scope, name)
		args = append(args, variable(name))
	}
	names = slices.Clone(s.scope[outer:])
	f := body(args)
	s.scope = s.scope[:outer]
	return names, f
}

// some says that a formula holds for some values of new variables.
func (s *script) some(names []string, body func(args []sum) *formula) *formula {
	return exists(s.bind(names, body))
}

// one is some for one variable.
func (s *script) one(name string, body func(x sum) *formula) *formula {
	return s.some([]string{name}, func(args []sum) *formula { return body(args[0]) })
}

// unusedName returns name, with a number after it if it is taken.
func unusedName(name string, isTaken func(string) bool) string {
	unused := name
	for i := 2; isTaken(unused); i++ {
		unused = name + strconv.Itoa(i)
	}
	return unused
}
