package walnut

import (
	"slices"

	"github.com/grundy/grundy/internal/expr"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/ir"
)

// This file links the law of play to the law that is claimed, which is about positions as they are typed.

// A link leads from a typed position to the first position of play.
type link struct {
	*play
	typed space
	start *command // nil if they are the same
	ended *command // of typed positions whose start is not covered and has no move; nil if there are none
}

// claim adds all the commands that decide a claim.
func (s *script) claim(g Game, c Claim, o outline) {
	p := g.Program
	pl := s.newPlay(p, c.Play, o)
	isClaim := p.Start == nil && c.Law.Same(c.Play)
	prefix := "play_"
	if p.Start == nil {
		prefix = ""
	}
	inPlay := s.read(prefix, pl.space, p.Scored)
	pl.induce(inPlay)
	if isClaim {
		return
	}
	l := pl.newLink(c)
	if c.Law.Of == game.OfTake {
		l.requireTakes(inPlay)
	} else {
		l.requireAgreement(s.read("", l.typed, p.Scored), inPlay)
	}
}

func (pl *play) newLink(c Claim) link {
	p, l := pl.program, link{play: pl}
	l.typed = pl.newSpace("domain", "The typed positions of which the law speaks.", c.Law, p.Typed, false)
	start := p.Start
	if start == nil {
		start = expr.Vars(len(p.Coords))
	}
	started := func(x []sum, then func(all []sum) *formula) *formula { return pl.values(start, l.typed.all(x), then) }
	if p.Start != nil || !slices.EqualFunc(l.typed.all(variables(l.typed.names)), pl.all(variables(pl.names)), same) {
		const comment = "Play from the typed position, which comes first, starts at the second."
		l.start = pl.define("start", comment, slices.Concat(l.typed.names, pl.names), func(args []sum) *formula {
			x, y := args[:len(l.typed.names)], args[len(l.typed.names):]
			return started(x, func(all []sum) *formula { return allEqual(pl.all(y), all) })
		})
	}
	comment := "Play starts at a covered position."
	if !pl.outline.startsInside {
		comment = "Play starts at a covered position, or is over at once."
		l.ended = pl.define("over", "The first position of play is not covered, and has no move.", l.typed.names,
			func(x []sum) *formula { return started(x, pl.hasEnded) })
	}
	l.everyTyped("starts", comment, nil, func(x, _ []sum) *formula {
		return l.atStart(x, truth, func([]sum) *formula { return truth })
	})
	return l
}

func variables(names []string) (list []sum) {
	for _, name := range names {
		list = append(list, variable(name))
	}
	return list
}

// atStart says something of the first position of play, or another thing if play is over at once.
func (l link) atStart(x []sum, ifOver *formula, body func(y []sum) *formula) *formula {
	var inside *formula
	if l.start == nil {
		inside = and(l.has.of(x...), body(x))
	} else {
		inside = l.some(l.names, func(y []sum) *formula {
			return and(l.start.of(with(x, y...)...), l.has.of(y...), body(y))
		})
	}
	if l.ended == nil {
		return inside
	}
	return or(inside, and(l.ended.of(x...), ifOver))
}

// everyTyped adds an obligation about every typed position.
func (l link) everyTyped(name, comment string, more []string, body func(x, more []sum) *formula) {
	l.require(name, comment, slices.Concat(l.typed.names, more), func(args []sum) *formula {
		x := args[:len(l.typed.names)]
		return implies(l.typed.has.of(x...), body(x, args[len(x):]))
	})
}

// requireAgreement obliges a claim of the value or the outcome to say what the law of play says.
func (l link) requireAgreement(claimed, inPlay reading) {
	const comment = "The law says what the law of play says of the first position."
	if claimed.value == nil {
		l.everyTyped("outcome_law", comment, nil, func(x, _ []sum) *formula {
			return and(
				iff(claimed.loses(x), l.atStart(x, onlyIf(l.isStuck(game.Loss), truth), inPlay.loses)),
				iff(claimed.draws(x), l.atStart(x, onlyIf(l.isStuck(game.Draw), truth), inPlay.draws)))
		})
		return
	}
	if inPlay.value == nil || claimed.scale.note() != inPlay.scale.note() {
		l.refuse("the law of play does not give the values in the same form")
		return
	}
	result, none := []string{"v"}, []sum{inPlay.scale.zero()}
	if l.program.Scored {
		result, none = signedNames, []sum{{}, {}}
	}
	l.everyTyped("value_law", comment, result, func(x, v []sum) *formula {
		said := func(y []sum) *formula { return inPlay.value.of(with(y, v...)...) }
		return iff(claimed.value.of(with(x, v...)...), l.atStart(x, allEqual(v, none), said))
	})
}

// someTake says that a position of play has a move that passes a test, given how far
// the first coordinate falls and whether the move leads to a loss.
func (l link) someTake(y []sum, inPlay reading, test func(taken sum, wins *formula) *formula) *formula {
	first := l.all(y)[0]
	if l.outline.closed {
		return l.anyOption(y, somePart(func(z []sum) *formula {
			return test(first.minus(l.all(z)[0]), inPlay.loses(z))
		}))
	}
	// The relations leave out where a last move leads, so this reads the rules.
	return search{script: l.script, test: somePart(func(z []sum) *formula {
		loses := inTurn(l.free(z), l.natural, inPlay.loses)
		return test(first.minus(z[0]), either(l.holds(l.covers, z), loses, onlyIf(l.isStuck(game.Loss), truth)))
	})}.from(l.clauses, l.all(y))
}

// requireTakes obliges a claim to give the least winning take.
func (l link) requireTakes(inPlay reading) {
	isSum := func(c ir.Clause) bool { return len(c.Parts) != 1 }
	if l.program.Info().MayDraw() || slices.ContainsFunc(l.clauses, isSum) {
		l.refuse("a take needs every move to lead to one position, and the last move to decide")
		return
	}
	l.everywhere("takes", "No move raises the first coordinate. How far it falls is the take.", nil,
		func(y, _ []sum) *formula {
			return not(l.someTake(y, inPlay, func(taken sum, _ *formula) *formula { return less(taken, sum{}) }))
		})
	winning := l.define("winning", "A move that takes t leads to a loss.", append(slices.Clip(l.names), "t"),
		func(args []sum) *formula {
			y, t := args[:len(l.names)], args[len(l.names)]
			return l.someTake(y, inPlay, func(taken sum, wins *formula) *formula { return and(equal(t, taken), wins) })
		})
	take := l.graph("take", "By the law, the least winning take is t.", l.typed, []string{"t"}, isJust)
	noTake := l.graph("no_take", "The law gives -1 for the take.", l.typed, nil, func(_ []sum, take sum) *formula {
		return equal(take, number(-1))
	})
	l.everyTyped("no_take_law", "The law gives -1 just at the losses.", nil, func(x, _ []sum) *formula {
		return iff(noTake.of(x...), l.atStart(x, onlyIf(l.isStuck(game.Loss), truth), inPlay.loses))
	})
	comment := "Elsewhere it gives the least take that leads to a loss."
	if l.isStuck(game.Win) {
		comment += " At a win with no move it gives 0."
	}
	l.everyTyped("take_law", comment, []string{"t"}, func(x, t []sum) *formula {
		winsIdly := onlyIf(l.isStuck(game.Win), equal(t[0], sum{}))
		return iff(take.of(with(x, t...)...), l.atStart(x, winsIdly, func(y []sum) *formula {
			smaller := l.one("u", func(u sum) *formula { return and(less(u, t[0]), winning.of(with(y, u)...)) })
			return or(and(winning.of(with(y, t...)...), not(smaller)), and(winsIdly, not(l.canMove(y))))
		}))
	})
}
