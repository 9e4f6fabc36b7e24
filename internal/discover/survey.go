package discover

import (
	"context"
	"fmt"
	"slices"

	"github.com/grundy/grundy/internal/expr"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/guess/sample"
	"github.com/grundy/grundy/internal/limit"
	"github.com/grundy/grundy/internal/num"
)

const (
	// maxCoords is the most coordinates for which laws are sought, besides those that are pinned.
	maxCoords = 6
	// surveyWork stops a survey of rules that are costly even at the smallest positions.
	surveyWork = 500 << 20
	// trialWork is for the short search that shows whether the rules work from a position.
	trialWork = 1 << 11
	// surveyOptions is about how many options the walk through play looks at.
	surveyOptions = 20_000
	// optionsPerPosition is what a position itself adds to that count.
	optionsPerPosition = 4
)

// A shape is what a little play shows about a game. It only steers the search:
// a mistake in it can cost a law, but cannot let a false one through.
type shape struct {
	names   []string // of the typed coordinates
	floor   []int64  // for each, 1 if the rules fail at 0, and otherwise 0
	paramOf []int    // for each, the coordinate of play that keeps it for ever, or -1
	params  []bool   // for each coordinate of play, whether no move changes it
	hasTake bool
	// needsValues says that the outcomes of the options do not settle that of a
	// position, because moves split it or score points.
	needsValues bool

	// If play starts elsewhere than the typed position or leaves the domain, it
	// needs a law of its own, on the positions that pass playDomain.
	ownPlay    bool
	listPlay   bool       // play is not on a few integers, so it can have no such law
	playDomain *expr.Expr // nil if play needs no law of its own, or goes below zero
	caps       []int      // for each coordinate of play, how many values it has if it is a flag or the like, or 0
}

// moving returns how many typed coordinates are not parameters.
func (s *shape) moving() (count int) {
	for _, param := range s.paramOf {
		if param < 0 {
			count++
		}
	}
	return count
}

// typedLawsArePlayLaws reports whether a typed law of a quantity judges every option, and so can be its own induction.
func (s *shape) typedLawsArePlayLaws(of game.Quantity) bool {
	return !s.ownPlay && (of == game.OfValue || !s.needsValues)
}

var (
	errNoTuples = limit.Errorf("laws are sought only for positions that are tuples of one to %d integers", maxCoords)
	errNoStarts = limit.Errorf("no small position is in the domain, so there is no table to find a law in")
)

// survey returns the game's shape. It remembers a failure too, unless ctx caused it.
func (f *Finder) survey(ctx context.Context) (*shape, error) {
	if f.shape != nil || f.shapeErr != nil {
		return f.shape, f.shapeErr
	}
	f.interpreted = callsInterpreter(f.Program)
	var found *shape
	_, err := within(ctx, surveyWork, func(ctx context.Context) (err error) {
		found, err = f.findShape(ctx)
		if ctx.Err() != nil { // some of its probes were cut short
			found, err = nil, limit.Err(ctx)
		}
		return err
	})
	if ctx.Err() != nil {
		return nil, limit.Err(ctx)
	}
	f.shape, f.shapeErr = found, err
	return found, err
}

func (f *Finder) findShape(ctx context.Context) (*shape, error) {
	info := f.Rules.Info()
	names := info.Coords
	if info.Boards {
		return nil, limit.Errorf("this needs positions of a few integers, and these hold a list or a string")
	}
	if len(names) == 0 || len(names) > maxWithParams {
		return nil, errNoTuples
	}
	floor := make([]int64, len(names))
	for {
		s := surveyor{f: f, shape: shape{names: names, floor: floor}, seen: map[string]bool{}}
		s.hasTake, s.needsValues = !info.MayDraw(), info.Scored
		failed, err := s.findStarts(ctx)
		if err == nil {
			if err := s.walk(ctx); err != nil {
				return nil, err
			}
			if s.moving() > maxCoords {
				return nil, errNoTuples
			}
			return &s.shape, nil
		}
		if limit.Is(err) {
			return nil, err
		}
		// People often leave out that a coordinate such as a divisor is at least 1.
		axis := f.axisThatFailsAtZero(ctx, failed)
		if axis < 0 {
			return nil, err
		}
		floor[axis] = 1
	}
}

// axisThatFailsAtZero returns a coordinate that is 0 in a position where the rules
// fail, and at which they fail whatever the others are, or -1.
func (f *Finder) axisThatFailsAtZero(ctx context.Context, failed []int64) int {
	const ordinary = 3 // a value of which rules seldom make a special case
	for axis, n := range slices.Backward(failed) {
		if n != 0 {
			continue
		}
		probe := slices.Repeat([]int64{ordinary}, len(failed))
		probe[axis] = 0
		if _, err := f.tryStart(ctx, probe); err != nil && !limit.Is(err) {
			return axis
		}
	}
	return -1
}

// tryStart checks briefly that the rules work from a typed position, and returns
// the first position of play, or nil outside the domain. Of a sum it returns one
// part, which has no coordinates if the sum is empty.
func (f *Finder) tryStart(ctx context.Context, typed []int64) (game.Position, error) {
	if in, err := f.Rules.InDomain(ctx, typedAt(typed)); err != nil || !in {
		return nil, err
	}
	sum, err := game.Begin(ctx, f.Rules, typedAt(typed))
	if err != nil || len(sum) == 0 {
		return game.Position{}, err
	}
	start := sum[0].Position
	_, err = within(ctx, f.allow(trialWork), func(ctx context.Context) error {
		_, err := f.Outcomes.Judge(ctx, start)
		return err
	})
	if err != nil && !limit.Is(err) {
		return nil, err
	}
	return start, limit.Err(ctx)
}

func typedAt(words []int64) game.Typed { return game.TypedInts(ints(words)...) }

func ints(words []int64) []num.Int {
	list := make([]num.Int, len(words))
	for i, word := range words {
		list[i] = num.Of(word)
	}
	return list
}

// A surveyor walks the positions that play reaches from a few small ones.
type surveyor struct {
	f *Finder
	shape
	typed   [][]int64    // some small positions of the domain
	starts  []game.State // where play begins from each
	seen    map[string]bool
	reached []game.State // in the order in which play reaches them
	live    []game.State // those that are known to have a move
	options game.Options
}

// firstSides gives, by the number of coordinates, a box of some dozens or hundreds of positions.
var firstSides = [maxCoords + 1]int{1: 24, 2: 8, 3: 5, 4: 4, 5: 3, 6: 3}

// findStarts collects small typed positions. With an error, it returns the one that led to it, if one did.
func (s *surveyor) findStarts(ctx context.Context) (failed []int64, err error) {
	const enoughStarts, maxStarts = 8, 1 << 10
	const largeBox = 1 << 12 // a narrow domain is sought in no box after one of this many cells
	if s.f.Setting != nil {
		return s.startsAtSetting(ctx)
	}
	if len(s.names) > maxCoords {
		return s.drawStarts(ctx)
	}
	cells := 0
	for side := firstSides[len(s.names)]; len(s.starts) < enoughStarts && cells < largeBox; side *= 2 {
		s.typed, s.starts = nil, nil
		box := sample.Tabulate(s.floor, slices.Repeat([]int{side}, len(s.names)), func([]int64) int64 { return 0 })
		cells = len(box.Cells)
		for words := range box.All() {
			start, err := s.f.tryStart(ctx, words)
			if err != nil {
				return words, err
			}
			if start != nil && len(s.starts) < maxStarts {
				s.typed = append(s.typed, slices.Clone(words))
				s.starts = append(s.starts, s.options.Atoms.State(start))
			}
		}
	}
	if len(s.starts) == 0 {
		return nil, errNoStarts
	}
	return nil, nil
}

// walk goes through play breadth first, and fills in the shape.
func (s *surveyor) walk(ctx context.Context) error {
	if s.f.Rules.Info().StartSplits {
		s.params = make([]bool, len(slices.MaxFunc(s.starts, func(a, b game.State) int { return len(a) - len(b) })))
		s.describeSum()
		return nil
	}
	s.params = slices.Repeat([]bool{true}, len(s.starts[0]))
	for _, start := range s.starts {
		s.visit(start)
	}
	for i, listed := 0, 0; i < len(s.reached) && listed < surveyOptions; i++ {
		err := s.expand(ctx, s.reached[i])
		if err == errNoTuples {
			s.describeListPlay()
			return nil
		} else if err != nil {
			return err
		}
		listed += s.options.Len() + optionsPerPosition
	}
	if s.f.Program != nil {
		s.params = s.f.Program.Params()
	}
	s.hasTake = s.hasTake && !s.needsValues
	s.ownPlay = s.playLeavesTyped(ctx)
	goesNegative := slices.ContainsFunc(s.live, func(state game.State) bool { return slices.Min(state) < 0 })
	if s.ownPlay && !goesNegative {
		s.describePlay(ctx)
	}
	for i := range s.names {
		s.paramOf = append(s.paramOf, s.paramThatKeeps(i))
	}
	return nil
}

// describeListPlay fills in the shape of a game that is typed as integers and played on
// something else, as when start writes 1 to n on a board. Only a table can support its laws.
func (s *surveyor) describeListPlay() {
	s.listPlay, s.ownPlay, s.hasTake, s.params = true, true, false, nil
	s.paramOf = slices.Repeat([]int{-1}, len(s.names))
}

func (s *surveyor) visit(state game.State) {
	if key := fmt.Sprint(state); !s.seen[key] {
		s.seen[key] = true
		s.reached = append(s.reached, slices.Clone(state))
	}
}

// expand visits the options of a position, and notes what the moves to them do.
func (s *surveyor) expand(ctx context.Context, state game.State) error {
	const visitWork = 30 // to spell an option and look it up
	longest := maxCoords
	if len(s.names) > maxCoords {
		longest = maxWithParams
	}
	if len(state) != len(s.params) || len(state) == 0 || len(state) > longest || slices.Min(state) < game.MinWord {
		return errNoTuples
	}
	s.options.Truncate(0)
	if err := s.f.Rules.Moves(ctx, state, &s.options); err != nil {
		return err
	}
	if s.options.Len() > 0 {
		s.live = append(s.live, state)
	}
	for i := range s.options.Len() {
		first, end := s.options.Parts(i)
		if end != first+1 && !s.f.Rules.Info().General() { // there an option with no part ends the game
			s.needsValues = true
		}
		for part := first; part < end; part++ {
			option := s.options.State(part)
			if len(option) != len(state) {
				return errNoTuples
			}
			for axis, word := range option {
				s.params[axis] = s.params[axis] && word == state[axis]
			}
			s.hasTake = s.hasTake && option[0] <= state[0]
			s.visit(option)
		}
	}
	return limit.Spend(ctx, int64(s.options.Len())*visitWork)
}

// paramThatKeeps returns the parameter of play that always starts as a typed coordinate, or -1.
func (s *surveyor) paramThatKeeps(typed int) int {
	for j, keeps := range slices.Backward(s.params) {
		for k := 0; keeps && k < len(s.starts); k++ {
			keeps = s.starts[k][j] == s.typed[k][typed]
		}
		if keeps {
			return j
		}
	}
	return -1
}

// playLeavesTyped reports whether play starts elsewhere than the typed position, or goes on outside the domain.
func (s *surveyor) playLeavesTyped(ctx context.Context) bool {
	hasStart := s.f.Program != nil && s.f.Program.Start != nil
	if s.f.Program == nil && s.f.theTracer(ctx) != nil {
		hasStart = s.f.tracer.OfStart() != nil // it may change only large positions
	}
	if hasStart || !slices.EqualFunc(s.typed, s.starts, slices.Equal) {
		return true
	}
	return slices.ContainsFunc(s.live, func(state game.State) bool {
		in, err := s.f.Rules.InDomain(ctx, typedAt(state))
		return err != nil || !in
	})
}
