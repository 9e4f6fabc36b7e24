package grundy

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/grundy/grundy/internal/catalog"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/plan"
	"github.com/grundy/grundy/internal/rules"
)

// A Game is a set of rules, with everything that has been computed about them.
// It must come from [Builtin], [Parse], [Inline] or [Define].
type Game struct {
	planner *plan.Game
	info    game.Info
}

func newGame(planner *plan.Game) *Game { return &Game{planner, planner.Info()} }

var errNoRules = errors.New("the game has no rules: make it with Builtin, Parse, Inline or Define")

// check returns an error if the game cannot be asked for the quantity, which may be "".
func (g *Game) check(of Quantity) error {
	switch {
	case g == nil || g.planner == nil:
		return errNoRules
	case of != "" && of != Value && of != Outcome && of != Take:
		return fmt.Errorf("there is no quantity %q: choose value, outcome or take", of)
	case of == Value && !g.info.HasValues():
		return fmt.Errorf("%s is %s, so its positions have no value: ask for the outcome", g.info.Name, g.info.Nature())
	}
	return nil
}

// orUsual returns the quantity, or for "" the most telling one that the game has.
func (g *Game) orUsual(of Quantity) Quantity {
	switch {
	case of != "":
		return of
	case !g.info.HasValues():
		return Outcome
	}
	return Value
}

// ErrNoSuchGame matches the error of [Builtin] for a name that is not in the catalogue.
var ErrNoSuchGame = catalog.ErrNoSuchGame

// Builtin returns a game of the catalogue, such as "nim", "subtraction:1,3,4"
// or the octal code "0.137". See [Builtins].
func Builtin(name string) (*Game, error) {
	found, err := catalog.Lookup(name)
	if err != nil {
		return nil, err
	}
	return newGame(plan.FromCatalog(found)), nil
}

// A Listing describes a built-in game, or a family of them.
type Listing struct {
	Name     string // for a family, one of its members
	Rules    string
	Position string // what a position is
	Theorem  string
	Example  string
}

// Builtins lists the catalogue.
func Builtins() []Listing {
	var list []Listing
	for _, entry := range catalog.List() {
		list = append(list, Listing(entry))
	}
	return list
}

// Parse loads a rule file, which reads as Python and defines moves, and perhaps
// start, domain and misere. The name appears in error messages. Rule files can
// reach no file, network or clock, and ctx limits the statements that run on loading.
func Parse(ctx context.Context, name string, source []byte) (*Game, error) {
	file, err := rules.Load(ctx, name, source)
	if err != nil {
		return nil, err
	}
	return fromFile(ctx, file, "file "+string(source))
}

// Inline loads a one-heap game from the list of the options of a heap n, such
// as "[n-1, n-3, n-4]". Negative heaps are dropped from the list.
func Inline(ctx context.Context, options string) (*Game, error) {
	file, err := rules.Inline(ctx, options)
	if err != nil {
		return nil, err
	}
	return fromFile(ctx, file, "inline "+options)
}

func fromFile(ctx context.Context, file *rules.File, identity string) (*Game, error) {
	planner, err := plan.FromFile(ctx, file, identity)
	if err != nil {
		return nil, err
	}
	return newGame(planner), nil
}

// Name returns the name that the game was given.
func (g *Game) Name() string { return g.info.Name }

// Misere reports whether the player who cannot move wins.
func (g *Game) Misere() bool { return g.info.Misere }

// Scored reports whether the game is played for points. Its [Value] is then the first player's lead.
func (g *Game) Scored() bool { return g.info.Scored }

// HasSides reports whether the rules tell the two players apart.
func (g *Game) HasSides() bool { return g.info.Sides }

// HasValues reports whether positions have a [Value]: a Grundy value or a lead.
func (g *Game) HasValues() bool { return g.info.HasValues() }

// Coords returns the names of a position's coordinates, or nil if their number varies.
func (g *Game) Coords() []string { return slices.Clone(g.info.Coords) }

// Engine says how the game's rules are run, and what prevents a faster way.
func (g *Game) Engine() string {
	if g.planner == nil {
		return ""
	}
	return g.planner.Engine()
}
