package discover

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/fold"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/limit"
)

// A listGame is what a little play shows about a game whose positions hold lists or strings.
type listGame struct {
	f      *Finder
	info   game.Info
	names  []string
	shapes []fold.Shape
	floor  []int64 // for each coordinate, the least number that was seen to work in it
	params []bool  // for each, whether it is an integer that no move was seen to change

	tooShort int // lists up to this length seem to lie outside the domain; nearly always 0

	constants   []int64 // those of the rules that an item can pass, rising
	letters     []int64 // all that work, the most telling first
	fewLetters  []int64 // the first of those, which stand for the rest in a table
	needsValues bool    // see shape

	inquiries map[inquiryKey]*listInquiry
}

const (
	// largestItem is the most that contests allow, and the most that is tried.
	largestItem = 1_000_000_000_000_000_000
	// listTrialWork is for the short search that shows whether the rules work from a position.
	listTrialWork = 1 << 15
	// slowFaultWork lets a compiled loop run until it is suspected of being endless.
	slowFaultWork = 256 * game.LongLoop
	// maxShapeTrials bounds the combinations of shapes that are tried.
	maxShapeTrials = 256
	// surveyLengths is how many lengths of list are tried with each, the shortest first.
	surveyLengths = 8
)

var errNoShapes = limit.Errorf("no small position of integers, lists or strings is in the domain and has a move, " +
	"so there is no table to find a law in")

// surveyAny learns the shape of a game of integers or of lists. It remembers a
// failure too, unless ctx caused it.
func (f *Finder) surveyAny(ctx context.Context) error {
	if f.lists != nil || f.listsErr != nil {
		return f.listsErr
	}
	var asIntegers error
	if !f.declaresLists() {
		_, asIntegers = f.survey(ctx)
		allKnown := len(f.Shapes) > 0 && !slices.Contains(f.Shapes, "")
		if asIntegers == nil || limit.Is(asIntegers) || allKnown {
			return asIntegers
		}
	}
	var found *listGame
	_, err := within(ctx, surveyWork, func(ctx context.Context) (err error) {
		found, err = f.surveyLists(ctx)
		return cmp.Or(limit.Err(ctx), err)
	})
	switch {
	case ctx.Err() != nil:
		return limit.Err(ctx)
	case err != nil && asIntegers != nil && (limit.Is(err) || f.domainTakesIntegers(ctx)):
		f.listsErr = asIntegers
	case err != nil:
		f.listsErr = err
	default:
		f.lists = found
	}
	return f.listsErr
}

// domainTakesIntegers tells whose fault to report, if the rules fail both on integers and on lists.
func (f *Finder) domainTakesIntegers(ctx context.Context) bool {
	_, err := f.Rules.InDomain(ctx, typedAt(slices.Repeat([]int64{1}, len(f.Rules.Info().Coords))))
	return err == nil
}

func (f *Finder) declaresLists() bool {
	info := f.Rules.Info()
	isList := func(s fold.Shape) bool { return s != "" && s != fold.Integer }
	return info.Boards || info.Coords == nil || slices.ContainsFunc(f.Shapes, isList)
}

// surveyLists takes the first shapes with which the rules work.
func (f *Finder) surveyLists(ctx context.Context) (*listGame, error) {
	info := f.Rules.Info()
	names := info.Coords
	if names == nil {
		names = []string{"heaps"}
	}
	if len(names) == 0 || len(names) > maxCoords {
		return nil, limit.Errorf("laws are sought only for positions of one to %d coordinates", maxCoords)
	}
	var constants []int64
	for _, c := range f.Constants {
		if word, small := c.Int64(); small && word >= 0 && word < largestItem/2 {
			constants = append(constants, word)
		}
	}
	slices.Sort(constants)
	constants = slices.Compact(constants)

	var fault error
	for _, tooShort := range lengthsToSkip(constants) {
		for _, shapes := range f.shapesToTry(len(names)) {
			g := &listGame{f: f, info: info, names: names, shapes: shapes, constants: constants, tooShort: tooShort}
			err := g.try(ctx)
			if err == nil || ctx.Err() != nil {
				return g, err
			}
			if fault == nil && !errors.Is(err, errNoShapes) {
				fault = err
			}
		}
		if fault != nil {
			return nil, fault
		}
	}
	return nil, errNoShapes
}

// lengthsToSkip returns 0, and then the length before each constant that may be the least length of the domain.
func lengthsToSkip(constants []int64) []int {
	const longest = 32 // brute force seldom gets further
	lengths := []int{0}
	for _, c := range constants {
		if surveyLengths < c && c <= longest {
			lengths = append(lengths, int(c)-1)
		}
	}
	return lengths
}

// shapesToTry returns the combinations of shapes that agree with what is known, the likeliest first.
func (f *Finder) shapesToTry(coords int) [][]fold.Shape {
	unknown := []fold.Shape{fold.Integer, fold.Integers, fold.Text, fold.Grid, fold.Pairs, fold.Texts}
	if len(f.Literals.Words) > 0 { // rules about letters often run on numbers too, to no purpose
		unknown = []fold.Shape{fold.Integer, fold.Text, fold.Texts, fold.Integers, fold.Grid, fold.Pairs}
	}
	combinations := [][]fold.Shape{nil}
	for i := range coords {
		choices := unknown
		switch {
		case len(f.Shapes) != coords || f.Shapes[i] == "":
		case f.Shapes[i] == fold.Grid || f.Shapes[i] == fold.Pairs: // one position does not tell these apart
			choices = []fold.Shape{fold.Grid, fold.Pairs}
		default:
			choices = f.Shapes[i : i+1]
		}
		if i < len(f.Nesting) {
			isShallow := func(s fold.Shape) bool { return nestingOf(s) < f.Nesting[i] }
			if !slices.ContainsFunc(choices, func(s fold.Shape) bool { return !isShallow(s) }) {
				choices = unknown
			}
			choices = slices.DeleteFunc(slices.Clone(choices), isShallow)
		}
		var longer [][]fold.Shape
		for _, shapes := range combinations {
			for _, shape := range choices {
				longer = append(longer, append(slices.Clip(shapes), shape))
			}
		}
		rank := func(shapes []fold.Shape) (sum int) {
			for _, shape := range shapes {
				sum += slices.Index(unknown, shape)
			}
			return sum
		}
		slices.SortStableFunc(longer, func(a, b []fold.Shape) int { return rank(a) - rank(b) })
		combinations = longer[:min(len(longer), maxShapeTrials)]
	}
	return slices.DeleteFunc(combinations, func(shapes []fold.Shape) bool {
		return !slices.ContainsFunc(shapes, func(s fold.Shape) bool { return s != fold.Integer })
	})
}

func nestingOf(s fold.Shape) int {
	switch {
	case s == fold.Integer:
		return 0
	case hasRows(s):
		return 2
	}
	return 1
}

// listCoords returns the coordinates that are not integers.
func (g *listGame) listCoords() (coords []int) {
	for i, shape := range g.shapes {
		if shape != fold.Integer {
			coords = append(coords, i)
		}
	}
	return coords
}

// typed returns a position as the rules take it.
func (g *listGame) typed(p game.Position) game.Typed {
	if g.info.Coords == nil && p[0].Kind == game.Tuple {
		return p[0].Items
	}
	return game.Typed(p)
}

// try fills in the survey, if the rules work with the game's shapes.
func (g *listGame) try(ctx context.Context) error {
	alphabets := []string{"ab"}
	if slices.ContainsFunc(g.shapes, hasLetters) {
		named := strings.Join(slices.Concat(g.f.Literals.Words, g.f.Literals.DomainWords), "")
		alphabets = []string{named, strings.Join(g.f.Literals.DomainWords, ""), "ab", "01", "AB"}
	}
	var fault error
	for _, alphabet := range slices.DeleteFunc(alphabets, func(a string) bool { return a == "" }) {
		working, err := g.findWorking(ctx, distinctLetters(alphabet))
		if err == nil {
			g.findFloors(ctx, working)
			g.findLetters(ctx, working)
			return g.watchMoves(ctx, working)
		}
		if fault == nil || errors.Is(fault, errNoShapes) {
			fault = err
		}
	}
	return fault
}

// distinctLetters returns the printable letters of a text, in the order in which they first occur.
func distinctLetters(text string) (letters []int64) {
	for _, letter := range []byte(text) {
		if ' ' <= letter && letter <= '~' && !slices.Contains(letters, int64(letter)) {
			letters = append(letters, int64(letter))
		}
	}
	return letters
}

// findWorking returns some small positions of the domain, or the fault of the rules at one of them.
func (g *listGame) findWorking(ctx context.Context, alphabet []int64) ([]game.Position, error) {
	const draws, enough = 48, 24
	d := g.newDrawer(nil, alphabet)
	if len(alphabet) == 0 || d.domainAlwaysFails(ctx) {
		return nil, errNoShapes
	}
	floors := []int64{1, 0, 2, 1}
	if len(g.constants) > 0 {
		floors = append(floors, pick(d.random, g.constants))
	}
	var working []game.Position
	hasMove, isNarrow := false, true
	for i := 0; i < draws && (len(working) < enough || !hasMove) && ctx.Err() == nil; i++ {
		g.floor = slices.Repeat([]int64{floors[i%len(floors)]}, len(g.shapes))
		p := d.draw(ctx, listSize{length: g.tooShort + 1 + i%surveyLengths, item: 1 + int64(i%7)})
		if p == nil {
			continue
		}
		err := g.tryPlay(ctx, p)
		if err != nil && !g.isEdge(p) {
			return nil, err
		} else if err != nil {
			continue
		}
		working = append(working, p)
		hasMove = hasMove || g.hasMove(ctx, p)
		isNarrow = isNarrow && g.gridsArePairs(p)
	}
	if !hasMove {
		return nil, cmp.Or(g.slowFault(ctx, working), errNoShapes)
	}
	if isNarrow && slices.Contains(g.shapes, fold.Grid) {
		return nil, errNoShapes
	}
	return working, nil
}

// slowFault returns a fault that the short trials of some positions had no time to meet, such as an endless loop.
func (g *listGame) slowFault(ctx context.Context, tried []game.Position) error {
	_, err := within(ctx, slowFaultWork, func(ctx context.Context) error {
		for _, p := range slices.DeleteFunc(slices.Clone(tried), g.isEdge) {
			if _, err := g.entry(ctx, game.OfOutcome, p); err != nil {
				return err
			}
		}
		return nil
	})
	if limit.Is(err) {
		return nil
	}
	return err
}

// domainAlwaysFails reports whether the domain cannot even be asked about positions of these shapes.
func (d *drawer) domainAlwaysFails(ctx context.Context) bool {
	const draws = 8
	d.floor = slices.Repeat([]int64{1}, len(d.shapes))
	for i := range draws {
		p := d.follow(recipe{sameLength: true, square: true}, listSize{length: 1 + i, item: 1}).position(d.shapes)
		if _, err := d.f.Rules.InDomain(ctx, d.typed(p)); err == nil {
			return false
		}
	}
	return true
}

func (g *listGame) gridsArePairs(p game.Position) bool {
	for i, shape := range g.shapes {
		if shape == fold.Grid && !fold.Pairs.Holds(p[i]) {
			return false
		}
	}
	return true
}

// isEdge reports whether a position holds a zero or an empty list. People often
// leave out that the rules are not meant for those.
func (g *listGame) isEdge(p game.Position) bool {
	return slices.ContainsFunc(p, func(c game.Coord) bool {
		isEmpty := c.Text == "" && len(c.Items) == 0 && c.Int.IsZero()
		return isEmpty || g.isEdge(c.Items)
	})
}

// tryPlay returns the fault of the rules that a short search from a position meets, if it meets one.
func (g *listGame) tryPlay(ctx context.Context, p game.Position) error {
	_, err := within(ctx, listTrialWork, func(ctx context.Context) error {
		_, err := g.entry(ctx, game.OfOutcome, p)
		return err
	})
	if limit.Is(err) {
		return nil
	}
	return err
}

func (g *listGame) works(ctx context.Context, p game.Position) bool {
	return g.admits(ctx, p) && g.tryPlay(ctx, p) == nil
}

// firstOptions returns where play begins, and the options there. Of a sum it takes one part.
func (g *listGame) firstOptions(ctx context.Context, p game.Position) (game.Position, *game.Options) {
	var start game.Position
	options := new(game.Options)
	_, _ = within(ctx, traceWork, func(ctx context.Context) error { // a failure leaves no options
		sum, err := game.Begin(ctx, g.f.Rules, g.typed(p))
		if err != nil || len(sum) == 0 {
			return err
		}
		start = sum[len(sum)-1].Position
		return g.f.Rules.Moves(ctx, options.Atoms.State(start), options)
	})
	return start, options
}

func (g *listGame) hasMove(ctx context.Context, p game.Position) bool {
	_, options := g.firstOptions(ctx, p)
	return options.Len() > 0
}

// findFloors finds the least number that works in each coordinate.
func (g *listGame) findFloors(ctx context.Context, working []game.Position) {
	for i, shape := range g.shapes {
		g.floor[i] = 0
		if hasLetters(shape) {
			continue
		}
		g.floor[i] = largestItem
		for _, p := range working {
			for _, row := range draftOf(g.shapes, p)[i] {
				g.floor[i] = slices.Min(append(row, g.floor[i]))
			}
		}
		worksWithZero := func(p game.Position) bool {
			changed := draftOf(g.shapes, p)
			if len(changed[i]) == 0 || len(changed[i][0]) == 0 {
				return false
			}
			changed[i][0][0] = 0
			return g.works(ctx, changed.position(g.shapes))
		}
		if g.floor[i] > 0 && slices.ContainsFunc(working, worksWithZero) {
			g.floor[i] = 0
		}
	}
}

// findLetters finds the letters that work. A table has those that the rules
// name and one more, or a handful if they name none.
func (g *listGame) findLetters(ctx context.Context, working []game.Position) {
	const handful, bases = 5, 8
	if !slices.ContainsFunc(g.shapes, hasLetters) {
		return
	}
	var printable []byte
	for letter := byte(' '); letter <= '~'; letter++ {
		printable = append(printable, letter)
	}
	named := strings.Join(g.f.Literals.Words, "")
	listed := strings.Join(g.f.Literals.DomainWords, "")
	var known, others []int64
	for _, letter := range distinctLetters(named + "abcde01" + listed + string(printable)) {
		occurs := func(p game.Position) bool { return g.holdsLetter(p, letter) }
		fitsIn := func(p game.Position) bool { return g.works(ctx, g.withLetter(p, letter)) }
		switch {
		case !slices.ContainsFunc(working, occurs) && !slices.ContainsFunc(working[:min(bases, len(working))], fitsIn):
		case strings.ContainsRune(named, rune(letter)):
			known = append(known, letter)
		default:
			others = append(others, letter)
		}
	}
	extra := 1
	if len(known) == 0 {
		extra = handful
	}
	extra = min(extra, len(others))
	g.fewLetters = slices.Concat(known, others[:extra])
	if len(known) > handful/2 && extra > 0 { // the first few letters should not all be of one kind
		g.fewLetters = slices.Insert(slices.Clone(known), 1, others[0])
	}
	g.letters = slices.Concat(g.fewLetters, others[extra:])
}

func (g *listGame) holdsLetter(p game.Position, letter int64) bool {
	return slices.ContainsFunc(p, func(c game.Coord) bool {
		return strings.IndexByte(c.Text, byte(letter)) >= 0 || g.holdsLetter(c.Items, letter)
	})
}

// withLetter returns a position with a letter wherever the first letter of each string coordinate stood.
func (g *listGame) withLetter(p game.Position, letter int64) game.Position {
	changed := draftOf(g.shapes, p)
	for i, rows := range changed {
		if !hasLetters(g.shapes[i]) || len(rows) == 0 || len(rows[0]) == 0 {
			continue
		}
		old := rows[0][0]
		for _, row := range rows {
			for at := range row {
				if row[at] == old {
					row[at] = letter
				}
			}
		}
	}
	return changed.position(g.shapes)
}

// watchMoves notes whether moves split, and which integers they leave alone.
func (g *listGame) watchMoves(ctx context.Context, working []game.Position) error {
	g.needsValues = g.info.Scored || g.info.StartSplits
	g.params = make([]bool, len(g.shapes))
	for i, shape := range g.shapes {
		g.params[i] = shape == fold.Integer
	}
	for _, p := range working {
		_, options := g.firstOptions(ctx, p)
		for o := range options.Len() {
			option := options.Option(o)
			g.needsValues = g.needsValues || len(option) > 1
			for _, part := range option {
				for i := range g.params {
					isKept := i < len(part) && part[i:i+1].Compare(p[i:i+1]) == 0
					g.params[i] = g.params[i] && isKept
				}
			}
		}
	}
	return limit.Err(ctx)
}
