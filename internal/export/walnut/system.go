package walnut

import (
	"fmt"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/automata"
	"github.com/grundy/grundy/internal/check"
	"github.com/grundy/grundy/internal/expr"
	"github.com/grundy/grundy/internal/ir"
	"github.com/grundy/grundy/internal/logic"
	"github.com/grundy/grundy/internal/num"
	"github.com/grundy/grundy/internal/numeration"
)

// maxRadix bounds the digits of a numeration. Walnut allows 2^16 columns, and a move on two heaps has four digits.
const maxRadix = 16

var tribonacci = numeration.New([]int64{1, 2, 4}, []int64{1, 1, 1})

// An origin says how Walnut comes to know a numeration.
type origin uint8

const (
	builtIn   origin = iota
	ostrowski        // by its command ost
	custom           // from files
)

// systemName returns what Walnut is to call a numeration.
func systemName(system *numeration.System) (string, origin) {
	first, weights := system.Definition()
	switch {
	case system.Radix() != 0:
		return fmt.Sprint("msd_", system.Radix()), builtIn
	case system.Equal(numeration.Fibonacci):
		return "msd_fib", builtIn
	case system.Equal(numeration.Pell):
		return "msd_pell", builtIn
	case system.Equal(tribonacci):
		return "msd_trib", builtIn
	case len(first) == 2 && len(weights) == 2 && weights[0] >= 1 && weights[1] == 1:
		return fmt.Sprintf("msd_ostrowski_%d_%d", first[1], weights[0]), ostrowski
	}
	spelling := strings.NewReplacer(" ", "_", "-", "minus", "[", "", "]", "")
	return spelling.Replace(fmt.Sprintf("msd_from %v by %v", first, weights)), custom
}

func firstPlaces(system *numeration.System) []num.Int { return places(system, 5) }

// use makes a numeration that of the next commands.
func (s *script) use(system *numeration.System) {
	s.system = system
	name, origin := systemName(system)
	switch {
	case system.Radices() > maxRadix:
		s.refuse("its numeration has more than %d different digits", maxRadix)
	case origin == ostrowski:
		comment := fmt.Sprintf("The numeration whose place values start %v.\n"+
			"On a later run Walnut may say that it already exists, which does no harm.", firstPlaces(system))
		s.add(command{verb: ost, name: "numeration", comment: comment})
	case origin == custom:
		s.defineSystem(name)
	}
}

// machine adds an automaton with outputs.
func (s *script) machine(name, comment string, m *automata.Machine) *command {
	return s.add(command{verb: word, name: name, comment: comment, machine: m})
}

// systemsFor returns the numerations in which a claim may be automatic, the likeliest first.
func systemsFor(p *ir.Program, c Claim) []*numeration.System {
	var systems []*numeration.System
	note := func(system *numeration.System) {
		if system != nil && !slices.ContainsFunc(systems, system.Equal) {
			systems = append(systems, system)
		}
	}
	noteAll := func(e *expr.Expr) *expr.Expr {
		note(logic.SystemFor(e, nil))
		e.Any(func(node *expr.Expr) bool {
			if digital, ok := node.Func.(*expr.Digital); ok {
				note(digital.System)
			}
			return false
		})
		return e
	}
	noteAll(c.Play.Formula)
	noteAll(c.Law.Formula)
	for _, clause := range p.Clauses {
		clause.Map(noteAll)
		for _, step := range clause.Steps {
			if loop, ok := step.(ir.Loop); ok && check.Ratio(loop) != 0 {
				note(numeration.Base(check.Ratio(loop)))
			}
		}
	}
	note(numeration.Binary)
	return systems
}
