package walnut

import (
	"slices"

	"github.com/grundy/grundy/internal/expr"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/numeration"
)

// This file defines what a law says, and states the step of the induction.

// A reading is what a law says of the positions of a space. Each function takes the free coordinates.
type reading struct {
	loses, draws func(x []sum) *formula
	value        *command // of a position and its value, or its lead as a signed number; nil for a law of outcomes
	scale        scale
}

func never([]sum) *formula { return falsehood }

func (r reading) wins(x []sum) *formula { return and(not(r.loses(x)), not(r.draws(x))) }

// read defines the predicates of a law of the value or the outcome. Their names start with the prefix.
func (s *script) read(prefix string, sp space, scored bool) reading {
	test := func(name, comment string, e *expr.Expr) func([]sum) *formula {
		predicate := s.define(prefix+name, comment, sp.names, func(x []sum) *formula {
			return s.holds(sp.pinned(e), sp.all(x))
		})
		return func(x []sum) *formula { return predicate.of(x...) }
	}
	r := reading{draws: never}
	switch {
	case sp.Of == game.OfOutcome:
		r.loses = test("loses", "By the law, the player to move loses.", sp.Formula)
		if sp.Draws != nil {
			draws := expr.All(expr.New(expr.Not, sp.Formula), sp.Draws)
			r.draws = test("draws", "By the law, the game is drawn.", draws)
		}
	case scored:
		const comment = "By the law, the player to move leads by plus - minus."
		r.value = s.graph(prefix+"lead", comment, sp, signedNames, isSigned)
		r.loses = func(x []sum) *formula {
			return s.one("minus", func(minus sum) *formula {
				return and(r.value.of(with(x, sum{}, minus)...), less(sum{}, minus))
			})
		}
		r.draws = func(x []sum) *formula { return r.value.of(with(x, sum{}, sum{})...) }
	default:
		r.scale = scaleOf(sp.Formula)
		sp.Formula = r.scale.code(sp.Formula)
		comment := "By the law, the Grundy value is v." + r.scale.note()
		r.value = s.graph(prefix+"value", comment, sp, []string{"v"}, isJust)
		r.loses = func(x []sum) *formula { return r.value.of(with(x, r.scale.zero())...) }
	}
	return r
}

func with(x []sum, more ...sum) []sum { return slices.Concat(x, more) }

func isJust(result []sum, x sum) *formula { return equal(result[0], x) }

// graph defines the relation between a position and the number that a law gives it.
func (s *script) graph(name, comment string, sp space, result []string, is func([]sum, sum) *formula) *command {
	return s.define(name, comment, slices.Concat(sp.names, result), func(args []sum) *formula {
		x, result := args[:len(sp.names)], args[len(sp.names):]
		return s.value(sp.pinned(sp.Formula), sp.all(x), func(value sum) *formula { return is(result, value) })
	})
}

// A scale stands in for values that count digits, which no automaton can write out. It replaces
// each count by a place value, in the same order. Without splits the mex depends only on that order.
type scale struct {
	system *numeration.System // nil for the plain scale
	zeros  bool               // the count is of final zeros, and not of all digits
}

func scaleOf(formula *expr.Expr) scale {
	if d, ok := formula.Func.(*expr.Digital); ok && (d.Measure == expr.Length || d.Measure == expr.Zeros) {
		return scale{d.System, d.Measure == expr.Zeros}
	}
	return scale{}
}

func (sc scale) code(formula *expr.Expr) *expr.Expr {
	switch {
	case sc.system == nil:
		return formula
	case sc.zeros:
		least := expr.Apply(&expr.Digital{System: sc.system, Measure: expr.Least}, formula.Args[0])
		return expr.New(expr.Max, least, expr.Int(1))
	}
	return expr.Apply(&expr.Digital{System: sc.system, Measure: expr.Greatest}, formula.Args[0])
}

func (sc scale) zero() sum {
	if sc.zeros {
		return number(1)
	}
	return sum{}
}

func (sc scale) note() string {
	const counts = "\nThe values count digits, so here 0, 1, 2, ... are written as "
	switch {
	case sc.system == nil:
		return ""
	case sc.zeros:
		return counts + "the place values, in order."
	}
	return counts + "0 and then the place values, in order."
}

// induce adds the obligations under which a reading is right at every position of play.
func (pl *play) induce(r reading) {
	pl.requireClosure()
	if !pl.program.Endless {
		pl.requireEnd()
	}
	if pl.splits() && (r.value == nil || r.scale.system != nil || !pl.program.Info().HasNimbers()) {
		pl.refuse("a split can be judged only by a law of the values that is automatic")
	}
	switch {
	case pl.program.Scored && (r.value == nil || pl.program.Endless):
		pl.refuse("a scored game can be judged only by a law of the leads, and if play ends")
	case pl.program.Scored:
		pl.requireLeads(r)
	case r.value != nil:
		pl.requireMex(r)
	default:
		pl.requireOutcomes(r)
	}
}

// gives says that by a reading an option has an outcome for the player who takes it.
func (pl *play) gives(r reading, outcome game.Outcome) func(option) *formula {
	return func(o option) *formula {
		switch {
		case len(o.parts) == 0:
			return equal(o.points, number(int(outcome)))
		case outcome == game.Win:
			return r.loses(o.parts[0])
		}
		return r.draws(o.parts[0])
	}
}

func (pl *play) requireOutcomes(r reading) {
	canWin := func(x []sum) *formula { return pl.anyOption(x, pl.gives(r, game.Win)) }
	canDraw := func(x []sum) *formula { return pl.anyOption(x, pl.gives(r, game.Draw)) }
	losses, wins := "No move leads from a loss to a loss.", "Every win has a move to a loss."
	if pl.program.Info().MayDraw() {
		losses = "Every move from a loss leads to a win, or loses at once."
		wins = "Every win has a move that leads to a loss, or wins at once."
	}
	if pl.isStuck(game.Win) {
		wins += "\nOr else it has no move at all, since this is misere play."
		pl.everywhere("misere", "A position with no move is not a loss.", nil, func(x, _ []sum) *formula {
			return implies(r.loses(x), pl.canMove(x))
		})
	}
	pl.everywhere("losses", losses, nil, func(x, _ []sum) *formula {
		return implies(r.loses(x), not(or(canWin(x), canDraw(x))))
	})
	pl.everywhere("wins", wins, nil, func(x, _ []sum) *formula {
		return implies(r.wins(x), or(canWin(x), onlyIf(pl.isStuck(game.Win), not(pl.canMove(x)))))
	})
	pl.everywhere("drawn", "From a draw no move wins, and some move draws.", nil, func(x, _ []sum) *formula {
		return implies(r.draws(x), and(not(canWin(x)), canDraw(x)))
	})
	if pl.program.Endless {
		pl.requireProgress(r)
	}
}

// requireProgress obliges the winner to be able to end a game that could go on for ever.
func (pl *play) requireProgress(r reading) {
	comment := "The loser cannot raise the natural number " + pl.rankText() + "."
	pl.everywhere("held", comment, nil, func(x, _ []sum) *formula {
		raises := somePart(func(y []sum) *formula { return not(pl.lowers(x, y, 0)) })
		return implies(r.loses(x), not(pl.anyOption(x, raises)))
	})
	comment = "The winner can win at once, or lower it and keep the win."
	pl.everywhere("progress", comment, nil, func(x, _ []sum) *formula {
		stalls := somePart(func(y []sum) *formula { return not(pl.lowers(x, y, 1)) })
		advances := func(o option) *formula { return and(pl.gives(r, game.Win)(o), not(stalls(o))) }
		return implies(and(r.wins(x), pl.canMove(x)), pl.anyOption(x, advances))
	})
}

// requireFunction obliges a relation to give each position of play one result.
func (pl *play) requireFunction(relation *command, result []string) {
	pl.everywhere("function", "The law gives every position just one result.", nil, func(x, _ []sum) *formula {
		return pl.some(result, func(first []sum) *formula {
			return and(relation.of(with(x, first...)...), not(pl.some(result, func(second []sum) *formula {
				return and(relation.of(with(x, second...)...), not(allEqual(first, second)))
			})))
		})
	})
}

func (pl *play) requireMex(r reading) {
	pl.requireFunction(r.value, []string{"v"})
	comment := "By the law, the position has an option of value v."
	if pl.splits() {
		comment += " The value of a sum is the xor of those of its parts."
	}
	reaches := pl.define("reaches", comment, append(slices.Clip(pl.names), "v"), func(args []sum) *formula {
		x, v := args[:len(pl.names)], args[len(pl.names)]
		return pl.anyOption(x, func(o option) *formula { return pl.hasValue(r, o.parts, v) })
	})
	pl.everywhere("differs", "No move keeps the value.", []string{"v"}, func(x, v []sum) *formula {
		return implies(r.value.of(with(x, v...)...), not(reaches.of(with(x, v...)...)))
	})
	pl.everywhere("mex", "Every smaller value can be reached.", []string{"v", "w"}, func(x, values []sum) *formula {
		v, w := values[0], values[1]
		smaller := less(w, v)
		if r.scale.system != nil {
			smaller = and(smaller, or(equal(w, r.scale.zero()), pl.isPlace(r.scale.system, w)))
		}
		return implies(and(r.value.of(with(x, v)...), smaller), reaches.of(with(x, w)...))
	})
}

// hasValue says that by a reading the sum of some positions has the value v.
func (pl *play) hasValue(r reading, parts [][]sum, v sum) *formula {
	switch len(parts) {
	case 0:
		return equal(v, r.scale.zero())
	case 1:
		return r.value.of(with(parts[0], v)...)
	}
	return pl.some([]string{"u", "w"}, func(values []sum) *formula {
		u, w := values[0], values[1]
		adds := pl.bitwise(expr.Xor, u, w, func(xor sum) *formula { return equal(xor, v) })
		return and(pl.hasValue(r, parts[:1], u), pl.hasValue(r, parts[1:], w), adds)
	})
}

func (pl *play) requireLeads(r reading) {
	pl.requireFunction(r.value, signedNames)
	const comment = "Some move gains plus - minus: its points, less the other player's lead after it."
	gains := pl.define("gains", comment, slices.Concat(pl.names, signedNames), func(args []sum) *formula {
		x, gain := args[:len(pl.names)], args[len(pl.names):]
		return pl.anyOption(x, func(o option) *formula {
			if len(o.parts) == 0 {
				return isSigned(gain, o.points)
			}
			return pl.some(signedNames, func(lead []sum) *formula {
				return and(r.value.of(with(o.parts[0], lead...)...), isSigned(gain, o.points.minus(difference(lead))))
			})
		})
	})
	const best = "The lead is the most that a move gains, or 0 where there is no move."
	pl.everywhere("best", best, signedNames, func(x, lead []sum) *formula {
		beaten := pl.some(signedNames, func(gain []sum) *formula {
			return and(gains.of(with(x, gain...)...), less(difference(lead), difference(gain)))
		})
		met := either(pl.canMove(x), gains.of(with(x, lead...)...), equal(difference(lead), sum{}))
		return implies(r.value.of(with(x, lead...)...), and(met, not(beaten)))
	})
}
