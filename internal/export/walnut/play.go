package walnut

import (
	"fmt"
	"slices"

	"github.com/grundy/grundy/internal/expr"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/ir"
	"github.com/grundy/grundy/internal/law"
)

// This file defines the positions of play and their moves, and obliges play to stay among them and to end.

// A space is the positions of which a law speaks. Its predicates take only the coordinates that are not pinned.
type space struct {
	law.Law
	names  []string   // of the free coordinates, as Walnut may spell them
	covers *expr.Expr // the test of all the coordinates
	has    *command   // that test, as a predicate
}

func (s *script) newSpace(name, comment string, l law.Law, coords []string, sides bool) space {
	vars := expr.Vars(len(coords))
	sp := space{Law: l, covers: l.Covering(vars)}
	if sides {
		sp.covers = expr.All(sp.covers, expr.New(expr.Le, vars[len(vars)-1], expr.Int(1)))
	}
	for i, coord := range coords {
		if pin := l.Pins.At(i); pin != nil {
			comment += fmt.Sprintf("\nHere %s is fixed at %v.", coord, pin.Value)
		} else {
			sp.names = append(sp.names, variableName(coord))
		}
	}
	sp.has = s.define(name, comment, sp.names, func(x []sum) *formula { return s.holds(sp.covers, sp.all(x)) })
	return sp
}

// all returns all the coordinates of a position, given the free ones.
func (sp space) all(free []sum) []sum {
	all := slices.Clone(free)
	for i, pin := range sp.Pins {
		if pin != nil {
			all = slices.Insert(all, i, sum{constant: pin.Value})
		}
	}
	return all
}

// free is the reverse of all.
func (sp space) free(all []sum) (free []sum) {
	for i, coord := range all {
		if sp.Pins.At(i) == nil {
			free = append(free, coord)
		}
	}
	return free
}

// pinned returns e with the pins in place of their coordinates.
func (sp space) pinned(e *expr.Expr) *expr.Expr { return e.Subst(sp.Pins...) }

// A play is the positions of play and their moves.
type play struct {
	*script
	space
	program *ir.Program
	clauses []ir.Clause // with the pins put in
	outline outline

	// moves[k] relates a position to the k parts of an option, and then in a game with points
	// to those, as a signed number. It is nil if there is no such option.
	moves []*command
}

// maxParts bounds the parts of an option, each of which is more numbers for an automaton to read.
const maxParts = 3

var moveNames = [maxParts + 1]struct{ name, comment string }{
	{"finish", "The position has a move that ends play."},
	{"move", "There is a move from the first position to the second."},
	{"split", "There is a move from the first position to the sum of the other two."},
	{"split3", "There is a move from the first position to the sum of the other three."},
}

func (s *script) newPlay(p *ir.Program, l law.Law, o outline) *play {
	pl := &play{script: s, program: p, outline: o}
	pl.space = s.newSpace("position", "The positions of play that the induction covers.", l, p.Coords, p.Sides)
	for _, clause := range p.Clauses {
		if len(clause.Parts) > maxParts {
			s.refuse("line %d splits a position into more than %d parts", clause.Line, maxParts)
		}
		pl.clauses = append(pl.clauses, clause.Map(pl.pinned))
	}
	for parts := range maxParts + 1 {
		pl.moves = append(pl.moves, pl.defineMoves(parts))
	}
	return pl
}

// hasPoints reports whether options of so many parts come with a score or a result.
func (pl *play) hasPoints(parts int) bool {
	return pl.program.Scored || pl.program.Endings && parts == 0
}

// optionNames returns names for the variables of an option of so many parts.
func (pl *play) optionNames(parts int) []string {
	names := slices.Repeat(pl.names, parts)
	if pl.hasPoints(parts) {
		return append(names, signedNames...)
	}
	return names
}

// signedNames are for a number that may be negative. It is the first less the second, and one of them is 0.
var signedNames = []string{"plus", "minus"}

func difference(signed []sum) sum { return signed[0].minus(signed[1]) }

// isSigned says that a pair of natural numbers stands for x.
func isSigned(signed []sum, x sum) *formula {
	return and(equal(difference(signed), x), or(equal(signed[0], sum{}), equal(signed[1], sum{})))
}

func (pl *play) defineMoves(parts int) *command {
	size := len(pl.names)
	relation := func(args []sum) *formula {
		return search{script: pl.script, test: func(o option) *formula {
			return pl.keeping(o, func(kept option) *formula {
				if len(kept.parts) != parts {
					return falsehood
				}
				var coords []sum
				for _, part := range kept.parts {
					coords = append(coords, pl.free(part)...)
				}
				same := allEqual(args[size:size+len(coords)], coords)
				if pl.hasPoints(parts) {
					return and(same, isSigned(args[size+len(coords):], kept.points))
				}
				return same
			})
		}}.from(pl.clauses, pl.all(args[:size]))
	}
	params := slices.Concat(pl.names, pl.optionNames(parts))
	if _, f := pl.bind(params, relation); f == falsehood {
		return nil
	}
	comment := moveNames[parts].comment
	if !pl.outline.closed {
		comment += "\nA position that is not covered has no move, and is left out of its option."
	}
	if pl.program.Scored {
		comment += "\nThe mover scores plus - minus."
	} else if pl.hasPoints(parts) {
		comment += "\nplus - minus is 1 if the mover wins, 0 for a draw, and -1 if the mover loses."
	}
	return pl.define(moveNames[parts].name, comment, params, relation)
}

// keeping leaves out the parts of an option that are not covered, where play has ended.
func (pl *play) keeping(o option, then func(option) *formula) *formula {
	if pl.outline.closed || len(o.parts) == 0 {
		return then(o)
	}
	first := o.parts[0]
	return pl.keeping(option{o.parts[1:], o.points}, func(rest option) *formula {
		kept := option{append([][]sum{first}, rest.parts...), rest.points}
		dropped := option{rest.parts, rest.points.minus(number(pl.program.Info().Stuck()))}
		return either(pl.holds(pl.covers, first), then(kept), then(dropped))
	})
}

// someOption says that a position has an option of so many parts that passes a test.
func (pl *play) someOption(x []sum, parts int, test func(option) *formula) *formula {
	if pl.moves[parts] == nil {
		return falsehood
	}
	return pl.some(pl.optionNames(parts), func(args []sum) *formula {
		coords := parts * len(pl.names)
		o := option{parts: slices.Collect(slices.Chunk(args[:coords], max(1, len(pl.names))))}
		if pl.hasPoints(parts) {
			o.points = difference(args[coords:])
		} else if parts == 0 {
			o.points = number(-pl.program.Info().Stuck())
		}
		passes := test(o)
		if passes == falsehood {
			return falsehood
		}
		return and(pl.moves[parts].of(slices.Concat(x, args)...), passes)
	})
}

// anyOption is someOption for any number of parts.
func (pl *play) anyOption(x []sum, test func(option) *formula) *formula {
	var each []*formula
	for parts := range pl.moves {
		each = append(each, pl.someOption(x, parts, test))
	}
	return or(each...)
}

func anyAtAll(option) *formula { return truth }

func (pl *play) canMove(x []sum) *formula { return pl.anyOption(x, anyAtAll) }

// splits reports whether some option is a sum.
func (pl *play) splits() bool {
	return slices.ContainsFunc(pl.moves[2:], func(c *command) bool { return c != nil })
}

// somePart lifts a test of a position to the parts of an option.
func somePart(test func(part []sum) *formula) func(option) *formula {
	return func(o option) *formula {
		var each []*formula
		for _, part := range o.parts {
			each = append(each, test(part))
		}
		return or(each...)
	}
}

// hasEnded says that a position, given by all its coordinates, is not covered and has no move.
func (pl *play) hasEnded(all []sum) *formula {
	moves := search{script: pl.script, test: anyAtAll, orFault: true}
	return and(pl.fails(pl.covers, all), not(moves.from(pl.program.Clauses, all)))
}

// everywhere adds an obligation about every position of play.
func (pl *play) everywhere(name, comment string, more []string, body func(x, more []sum) *formula) {
	pl.require(name, comment, slices.Concat(pl.names, more), func(args []sum) *formula {
		x := args[:len(pl.names)]
		return implies(pl.has.of(x...), body(x, args[len(x):]))
	})
}

// requireClosure obliges the move relation to leave nothing out. It reads the rules once
// more, for the relation cannot show an option with a negative coordinate.
func (pl *play) requireClosure() {
	comment := "The rules never fail, and every move leads to a covered position"
	if !pl.outline.closed {
		comment += " or to one with no move"
	}
	strays := search{script: pl.script, orFault: true, test: somePart(func(part []sum) *formula {
		if pl.outline.closed {
			return not(pl.holds(pl.covers, part))
		}
		return and(not(pl.holds(pl.covers, part)), not(pl.hasEnded(part)))
	})}
	pl.everywhere("closed", comment+".", nil, func(x, _ []sum) *formula {
		return not(strays.from(pl.clauses, pl.all(x)))
	})
}

// ranked says that the rank of a position is a natural number of which the sequel holds.
func (pl *play) ranked(x []sum, then sequel) *formula {
	return pl.value(pl.pinned(pl.outline.rank), pl.all(x), func(rank sum) *formula {
		return and(atMost(sum{}, rank), then(rank))
	})
}

// lowers says that the rank of y is less than that of x by at least so much.
func (pl *play) lowers(x, y []sum, by int) *formula {
	return pl.ranked(x, func(from sum) *formula {
		return pl.ranked(y, func(to sum) *formula { return atMost(to.plus(number(by)), from) })
	})
}

func (pl *play) rankText() string {
	return expr.Printer{Names: pl.program.Coords}.Text(pl.outline.rank)
}

// requireEnd obliges play to end.
func (pl *play) requireEnd() {
	comment := "Play ends: every move lowers the natural number " + pl.rankText() + "."
	pl.everywhere("ends", comment, nil, func(x, _ []sum) *formula {
		return not(pl.anyOption(x, somePart(func(y []sum) *formula { return not(pl.lowers(x, y, 1)) })))
	})
}

func (pl *play) isStuck(outcome game.Outcome) bool {
	return pl.program.Info().Stuck() == int64(outcome)
}
