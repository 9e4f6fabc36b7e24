package discover

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/expr"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/guess/sample"
	"github.com/grundy/grundy/internal/law"
	"github.com/grundy/grundy/internal/limit"
	"github.com/grundy/grundy/internal/num"
	"github.com/grundy/grundy/internal/search"
)

// A space is the positions over which a law is sought, either typed ones or
// those of play, and the table of one quantity there. The table's coordinates
// are the free ones.
type space struct {
	f      *Finder
	of     game.Quantity
	typed  bool
	draws  bool     // it is a table of outcomes that tells draws from wins
	pins   law.Pins // one for each coordinate
	free   []int
	params []bool     // for each free coordinate
	caps   []int      // for each, how many values it has, or 0 if there is no end to them
	domain *expr.Expr // in all of the coordinates

	table   *sample.Table
	side    int                   // of the table, along a parameter or where there is none
	nextBox *sample.Table         // the next table, while it is being filled
	spent   map[budget]limit.Work // on growing the table

	// What earlier candidates have taught.
	misled    bool         // some law fitted a corner, so a late turn of the rules may hide the true one
	rejected  []*expr.Expr // laws that are false
	failures  [][]num.Int  // positions at which a test of one failed
	refutedAt []num.Int    // the size of each counterexample that the prover has given

	// What the table has shown of the rules' branches, once a law has needed that.
	rare    *rareTests
	covered *coverage

	inDomain *expr.Evaluator
	inTable  *expr.Evaluator // inDomain in the table's coordinates
	pinned   *search.Engine  // see pinnedEngine; it may be nil
	start    []*expr.Evaluator
	words    []int64
	state    game.State
}

func newSpace(f *Finder, of game.Quantity, pins law.Pins, params []bool, domain *expr.Expr) *space {
	s := &space{f: f, of: of, pins: pins, words: make([]int64, len(pins)), spent: map[budget]limit.Work{}}
	s.draws = of == game.OfOutcome && f.Rules.Info().MayDraw()
	for i, pin := range pins {
		if pin == nil {
			s.free = append(s.free, i)
			s.params = append(s.params, params[i])
		} else {
			s.words[i], _ = pin.Value.Int64()
			domain = expr.All(expr.New(expr.Eq, expr.V(i), pin), domain)
		}
	}
	s.caps = make([]int, len(s.free))
	s.domain, s.inDomain = domain, expr.NewEvaluator(domain)
	s.inTable, s.pinned = expr.NewEvaluator(s.narrow(domain)), s.pinnedEngine()
	return s
}

// typedSpace returns the space of the typed positions.
func typedSpace(f *Finder, of game.Quantity, given law.Pins) *space {
	var pins law.Pins
	var params []bool
	var tests []*expr.Expr
	for i, floor := range f.shape.floor {
		pins = append(pins, given.At(i))
		params = append(params, f.shape.paramOf[i] >= 0)
		tests = append(tests, expr.New(expr.Le, expr.Int(floor), expr.V(i)))
	}
	s := newSpace(f, of, pins, params, expr.All(append(tests, f.domainIn(len(pins)))...))
	s.typed = true
	if f.Program != nil {
		for _, coord := range f.Program.Start {
			s.start = append(s.start, expr.NewEvaluator(coord))
		}
	}
	return s
}

// domainIn returns the rules' test of a typed position, which has so many coordinates.
func (f *Finder) domainIn(coords int) *expr.Expr {
	if f.Program != nil {
		return f.Program.Domain
	}
	if f.Domain != nil {
		return f.Domain
	}
	ask := func(ctx context.Context, typed []num.Int) (num.Int, error) {
		in, err := f.Rules.InDomain(ctx, game.TypedInts(typed...))
		return num.OfBool(in), err
	}
	return expr.Apply(&expr.Opaque{Name: "domain", Run: ask}, expr.Vars(coords)...)
}

// playSpace returns the space of the positions of play, or nil if they can have no law.
func playSpace(f *Finder, of game.Quantity, given law.Pins) *space {
	if f.shape.playDomain == nil || of == game.OfOutcome && f.Rules.Info().Scored {
		return nil
	}
	pins := make(law.Pins, len(f.shape.params))
	for i, j := range f.shape.paramOf {
		if j >= 0 {
			pins[j] = given.At(i)
		}
	}
	s := newSpace(f, of, pins, f.shape.params, f.shape.playDomain)
	if len(s.free) > maxCoords {
		return nil
	}
	if slices.ContainsFunc(s.free, func(i int) bool { return f.shape.caps[i] == 0 }) {
		for axis, i := range s.free {
			s.caps[axis] = f.shape.caps[i]
		}
	}
	return s
}

// lawOf returns the law that a formula for the cells states in this space.
func (s *space) lawOf(kind law.Kind, formula *expr.Expr) law.Law {
	l := law.Law{Of: s.of, Kind: kind, Formula: formula, Domain: s.domain, Pins: s.pins}
	if s.draws {
		l.Formula, l.Draws = splitTests(formula)
	}
	if s.typed {
		l.Names, l.Floor = s.f.shape.names, s.f.shape.floor
	}
	return l
}

func (s *space) contains(ctx context.Context, position []num.Int) bool {
	if len(position) != len(s.pins) {
		return false
	}
	in, err := s.inDomain.Eval(ctx, position)
	return err == nil && !in.IsZero()
}

// widen turns a law in the table's coordinates into one in all of them.
func (s *space) widen(formula *expr.Expr) *expr.Expr {
	vars := make([]*expr.Expr, len(s.free))
	for axis, i := range s.free {
		vars[axis] = expr.V(i)
	}
	return substitute(s.of, formula, vars...)
}

// narrow is the inverse of widen.
func (s *space) narrow(formula *expr.Expr) *expr.Expr {
	values := slices.Clone(s.pins)
	for axis, i := range s.free {
		values[i] = expr.V(axis)
	}
	return formula.Subst(values...)
}

// full returns all the coordinates of a position of the table, until the next call.
func (s *space) full(free []int64) []int64 {
	for axis, i := range s.free {
		s.words[i] = free[axis]
	}
	return s.words
}

func (s *space) engine() *search.Engine {
	if s.of == game.OfValue || s.f.shape.needsValues {
		return s.f.Values
	}
	return s.f.Outcomes
}

// stateOf returns the position of play for a position of the space.
func (s *space) stateOf(ctx context.Context, words []int64) (game.State, error) {
	if !s.typed || s.f.Program != nil && s.start == nil {
		return words, nil
	}
	s.state = s.state[:0]
	for _, coord := range s.start {
		n, err := coord.EvalWords(ctx, words)
		if err != nil {
			break
		}
		s.state = append(s.state, s.engine().Atoms().Word(game.Coord{Int: n}))
	}
	if s.start != nil && len(s.state) == len(s.start) {
		return s.state, nil
	}
	start, err := s.f.Rules.Start(ctx, typedAt(words))
	return s.engine().Atoms().State(start), err
}

// entry computes the cell of the table at a position.
func (s *space) entry(ctx context.Context, free []int64) (int64, error) {
	if in, err := s.inTable.EvalWords(ctx, free); err != nil || in.IsZero() {
		return sample.Hole, err
	}
	if s.pinned != nil {
		entry, err := s.entryBy(ctx, s.pinned, free)
		if err == nil || limit.Is(err) {
			return entry, err
		}
		s.pinned = nil // the game's own engine has the interpreter, and names the whole position
	}
	words := s.full(free)
	if s.f.Rules.Info().StartSplits {
		return s.sumEntry(ctx, words)
	}
	state, err := s.stateOf(ctx, words)
	if err != nil {
		return 0, err
	}
	return s.entryBy(ctx, s.engine(), state)
}

func (s *space) entryBy(ctx context.Context, engine *search.Engine, state game.State) (int64, error) {
	switch s.of {
	case game.OfTake:
		return engine.LeastTake(ctx, state)
	case game.OfValue:
		return engine.Value(ctx, state)
	}
	outcome, err := engine.Outcome(ctx, state)
	if outcome == game.Draw && !s.draws {
		return winCell, err
	}
	return cellOf(outcome), err
}

// reach returns the far corner of the table, in all of the coordinates.
func (s *space) reach() []int64 {
	last := make([]int64, len(s.free))
	return slices.Clone(s.full(s.table.Position(len(s.table.Cells)-1, last)))
}

func (s *space) describeReach() string {
	var parts []string
	for i, n := range s.reach() {
		parts = append(parts, fmt.Sprintf("%s = %d", s.f.shape.names[i], n))
	}
	return strings.Join(parts, ", ")
}

// constants returns the numbers in the rules, the pins and the counterexamples, without their signs.
func (s *space) constants() []num.Int {
	list := slices.Concat(s.f.Constants, s.refutedAt)
	for _, pin := range s.pins {
		if pin != nil {
			list = append(list, pin.Value)
		}
	}
	for i, n := range list {
		list[i] = n.Abs()
	}
	slices.SortFunc(list, num.Int.Cmp)
	return slices.CompactFunc(list, num.Int.Eq)
}

// smallConstants returns the first few constants, as hints for formulas.
func (s *space) smallConstants() []int64 {
	const maxHints = 8 // each one widens the search for a formula
	var words []int64
	for _, n := range s.constants() {
		if word, fits := n.Int64(); fits && len(words) < maxHints {
			words = append(words, word)
		}
	}
	return words
}

// longestSide returns how far the table reaches along its longest coordinate.
func (s *space) longestSide() int { return slices.Max(s.table.Size) }
