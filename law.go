package grundy

import (
	"context"
	"errors"
	"math/big"

	"github.com/grundy/grundy/internal/checkpoint"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/guess"
	"github.com/grundy/grundy/internal/guess/pasted"
	"github.com/grundy/grundy/internal/num"
	"github.com/grundy/grundy/internal/plan"
	"github.com/grundy/grundy/internal/prose"
)

// A Law gives a quantity for every position of a game's domain, or every entry of a pasted sequence or table.
type Law struct {
	result    plan.Result
	statement string
	game      *Game         // nil for a guess
	guess     *pasted.Guess // nil for the law of a game
}

func (g *Game) newLaw(r plan.Result) *Law {
	return &Law{result: r, statement: prose.Statement(r.Law, g.info, guess.Shorten), game: g}
}

// Of returns the quantity that the law gives.
func (l *Law) Of() Quantity { return Quantity(l.result.Of) }

// Kind returns the law's family: "periodic", "arithmetic", "formula", "digits",
// "numeration", "prime", "recurrence", "beatty", "runs" or "list".
func (l *Law) Kind() string { return string(l.result.Kind) }

// String returns the law as a sentence. An automaton's states follow on further lines.
func (l *Law) String() string { return l.statement }

// Whole is like String, but cuts no list of numbers short. Only a period of more
// than 2^24 heaps is still left out.
func (l *Law) Whole() string {
	if l.guess != nil && prose.IsCut(l.statement) {
		return l.guess.Statement(true)
	}
	if l.result.Long == nil && !prose.IsCut(l.statement) {
		return l.statement
	}
	return prose.WholeStatement(l.result.Law, l.game.info, guess.Shorten)
}

// Evidence returns [Proved] or [Checked].
func (l *Law) Evidence() Evidence { return evidenceOf(l.result.Evidence()) }

// CheckedTo returns the far corner of the box in which the law was compared
// with computed positions. It has no coordinates if there was no such box. For a
// law of lists each coordinate is a phrase, such as "length 1..7, items 1..12".
func (l *Law) CheckedTo() Position { return cornerOf(l.result.CheckedTo, l.result.Compared) }

// A Period describes a periodic law. Both numbers are the least possible.
type Period struct {
	Length    int64
	Preperiod int64 // the first heap from which the entries repeat
	// Saltus is how much the entries rise in one period. It has one number if
	// that is the same for all, and otherwise one for each heap from Preperiod on.
	Saltus []int64
}

// Period returns the period of a law that has one.
func (l *Law) Period() (Period, bool) {
	p, ok := l.result.Period()
	return Period(p), ok
}

// At returns what the law says of a position. An outcome is as in an [Entry].
func (l *Law) At(ctx context.Context, p Position) (*big.Int, error) {
	if p.hasNil {
		return nil, errNilCoord
	}
	var n num.Int
	var err error
	switch {
	case l.guess != nil:
		n, err = l.guess.Entry(ctx, game.Typed(p.coords))
	case l.game != nil:
		n, err = l.game.planner.Entry(ctx, l.result.Law, game.Typed(p.coords))
	default:
		err = errors.New("the law comes from no game or guess")
	}
	if err != nil {
		return nil, err
	}
	return n.Big(), nil
}

// LawOptions adjust [Game.Laws] and [Game.Check].
type LawOptions struct {
	Of  Quantity         // for Laws, the one quantity to seek; by default all that the game has
	Set map[string]int64 // parameters to fix, by name: coordinates that no move changes
	// Prove makes a built-in game work out its laws and their proofs from its
	// rules where it can, instead of quoting its textbook theorem.
	Prove bool
	// Checkpoint saves the search of Laws, if it is cut short or lasts a second.
	Checkpoint Checkpoint
	// Brief gives up after a fixed amount of work, a second or two, for callers
	// that can do without a law.
	Brief bool
}

func (o LawOptions) query() plan.LawQuery {
	return plan.LawQuery{
		Of:         game.Quantity(o.Of),
		Set:        o.Set,
		Prove:      o.Prove,
		Brief:      o.Brief,
		Checkpoint: checkpoint.Schedule(o.Checkpoint),
	}
}

// Laws seeks laws of the value, the outcome and the take. It returns those that
// it finds, or if there are none an error that matches [ErrUnknown] and says
// what was tried.
func (g *Game) Laws(ctx context.Context, options LawOptions) ([]*Law, error) {
	if err := g.check(options.Of); err != nil {
		return nil, err
	}
	results, err := g.planner.Laws(ctx, options.query())
	var laws []*Law
	for _, r := range results {
		laws = append(laws, g.newLaw(r))
	}
	return laws, err
}

// Settings checks that the named coordinates are parameters, as in [LawOptions]. It returns the
// test, for one goroutine, of whether some position of the domain has given values for them.
func (g *Game) Settings(ctx context.Context, names []string) (func(context.Context, []int64) bool, error) {
	if err := g.check(""); err != nil {
		return nil, err
	}
	return g.planner.Settings(ctx, names)
}
