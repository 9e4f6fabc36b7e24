package plan

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/check"
	"github.com/grundy/grundy/internal/checkpoint"
	"github.com/grundy/grundy/internal/discover"
	"github.com/grundy/grundy/internal/expr"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/ir"
	"github.com/grundy/grundy/internal/law"
	"github.com/grundy/grundy/internal/limit"
	"github.com/grundy/grundy/internal/prose"
)

// A Result is a law and the reason to believe it. It never changes.
type Result struct {
	law.Law
	Theorem   *check.Theorem // set if the checker has proved it from Program
	Program   *ir.Program
	Textbook  bool     // it is quoted from the catalogue
	Unproved  string   // why it is only checked
	CheckedTo []int64  // the far corner of the table that it agrees with
	Compared  []string // in place of that for a law of lists: see discover.Finding
}

// Evidence returns Proved or Checked.
func (r Result) Evidence() game.Evidence {
	if r.Theorem != nil || r.Textbook {
		return game.Proved
	}
	return game.Checked
}

// Reach says how far the law was compared with brute force, as words to follow "checked".
func (r Result) Reach() string {
	switch {
	case len(r.Compared) > 0:
		return " (" + strings.Join(r.Compared, "; ") + ")"
	case len(r.CheckedTo) > 0:
		return " up to " + prose.Corner(r.Names, r.CheckedTo)
	}
	return ""
}

// A LawQuery says which laws to seek.
type LawQuery struct {
	Of         game.Quantity    // "" for all that the game has
	Set        map[string]int64 // parameters to fix, by name
	Prove      bool             // work out a built-in game's laws from its rules, where that can be done
	Brief      bool             // spend only briefSearch
	Checkpoint checkpoint.Schedule
}

// briefSearch is for a caller that can do without a law. It finds nearly all
// that are ever found, in a second or two.
const briefSearch = 150 * million

// Laws returns the laws that can be found, or an error that says what was tried.
func (g *Game) Laws(ctx context.Context, q LawQuery) ([]Result, error) {
	return inTurn(ctx, g, func() ([]Result, error) { return g.laws(ctx, q) })
}

func (g *Game) laws(ctx context.Context, q LawQuery) ([]Result, error) {
	if q.Brief {
		q.Brief = false
		return within(ctx, briefSearch, func(ctx context.Context) ([]Result, error) { return g.laws(ctx, q) })
	}
	quoted := g.textbookLaws(q.Of)
	if len(quoted) == 0 || len(q.Set) > 0 {
		return g.lawsFromRules(ctx, q)
	}
	if !q.Prove || g.builtin.Source == "" {
		return quoted, nil
	}
	q.Checkpoint = checkpoint.Schedule{} // these are several searches, and all short
	for i := range quoted {
		q.Of = quoted[i].Of
		found, _ := g.lawsFromRules(ctx, q)
		if len(found) > 0 && found[0].Theorem != nil {
			quoted[i] = found[0]
		} else if ctx.Err() != nil && i > 0 { // more time might have worded the rest otherwise
			return quoted[:i], nil
		} else if ctx.Err() != nil {
			return nil, limit.Err(ctx)
		}
	}
	return quoted, nil
}

// textbookLaws returns a built-in game's theorems of one quantity, or of all.
func (g *Game) textbookLaws(of game.Quantity) (laws []Result) {
	for _, l := range g.builtin.Laws {
		if of == "" || of == l.Of {
			laws = append(laws, Result{Law: l, Textbook: true})
		}
	}
	return laws
}

func (g *Game) lawsFromRules(ctx context.Context, q LawQuery) ([]Result, error) {
	if q.Checkpoint.Path != "" && !g.isOctal {
		g.forget() // a checkpoint tells of a search from its beginning
	}
	pins, err := g.pinsFor(ctx, q.Set)
	if err != nil {
		return nil, err
	}
	quantities := []game.Quantity{game.OfValue, game.OfOutcome, game.OfTake}
	if q.Of != "" {
		quantities = []game.Quantity{q.Of}
	} else if !g.info.HasValues() {
		quantities = quantities[1:]
	}
	var found []*discover.Finding
	switch {
	case q.Of == game.OfTake && !g.finder.HasTake():
		err = g.noTakeError()
	case g.isOctal:
		found, err = g.periodLaws(ctx, q.Checkpoint, quantities...)
	default:
		found, err = g.findKept(ctx, q, pins, quantities)
		if limit.Is(err) && len(q.Set) == 0 {
			err = g.suggestPinning(ctx, err)
		}
	}
	var results []Result
	for _, f := range found {
		results = append(results, g.resultOf(f))
	}
	return results, err
}

func (g *Game) resultOf(f *discover.Finding) Result {
	return Result{
		Law: f.Law, Theorem: f.Theorem, Program: g.finder.Program,
		Unproved: f.Unproved, CheckedTo: f.CheckedTo, Compared: f.Compared,
	}
}

func (g *Game) suggestPinning(ctx context.Context, err error) error {
	params, _ := g.finder.Params(ctx)
	if i := slices.Index(params, true); i >= 0 {
		return fmt.Errorf("%w; there may be a law for each value of the parameter %s", err, g.info.Coords[i])
	}
	return err
}

// findKept is findAll, with the query's checkpoint if it has one.
func (g *Game) findKept(
	ctx context.Context, q LawQuery, pins law.Pins, quantities []game.Quantity,
) (found []*discover.Finding, err error) {
	release := g.finder.Pin(pins)
	defer release()
	if q.Checkpoint.Path == "" {
		return g.findAll(ctx, pins, quantities)
	}
	work, stop := g.finder.StartJournal(pins)
	defer stop()
	identity := fmt.Sprintf("%s\nlaws of %v, set %v, kind %d", g.identity, quantities, q.Set, g.kind)
	err = q.Checkpoint.RunIfLong(ctx, identity, work, func(ctx context.Context) (err error) {
		found, err = g.findAll(ctx, pins, quantities)
		if err == nil && len(found) < len(quantities) { // if ctx has ended, the search for the others goes on
			return limit.Err(ctx)
		}
		return err
	})
	if len(found) > 0 && limit.Is(err) {
		return found, nil
	}
	return found, err
}

// findAll seeks laws of several quantities, a depth at a time. Once it has one,
// it goes no deeper than Look for the others.
func (g *Game) findAll(ctx context.Context, pins law.Pins, quantities []game.Quantity) ([]*discover.Finding, error) {
	inHand := func() (laws []*discover.Finding) {
		for _, of := range quantities {
			if found := g.finder.Found(of, pins); found != nil {
				laws = append(laws, found)
			}
		}
		return laws
	}
	var err error
	for depth := discover.Glance; depth <= discover.Exhaustive && err == nil; depth++ {
		for _, of := range quantities {
			if err == nil && (depth <= discover.Look || len(inHand()) == 0) {
				err = g.deepen(ctx, of, pins, depth)
			}
		}
	}
	if err != nil && (!limit.Is(err) || errors.Is(err, context.Canceled)) {
		return nil, err
	}
	laws := inHand()
	if ctx.Err() != nil { // the rest of the search might have overturned a checked law
		laws = slices.DeleteFunc(laws, func(f *discover.Finding) bool { return f.Theorem == nil })
	}
	if len(laws) == 0 {
		return nil, g.finder.NoLaw(pins, err, quantities...)
	}
	return laws, nil
}

func (g *Game) deepen(ctx context.Context, of game.Quantity, pins law.Pins, depth discover.Depth) error {
	if of == game.OfOutcome && g.finder.Splits() && !g.info.Misere { // only values can test it far away
		if _, err := g.finder.Find(ctx, game.OfValue, pins, depth); err != nil {
			return err
		}
	}
	_, err := g.finder.Find(ctx, of, pins, depth)
	return err
}

// pinsFor returns the pins for named parameters. The game's finder is then ready for use.
func (g *Game) pinsFor(ctx context.Context, set map[string]int64) (law.Pins, error) {
	finder, err := g.finderAt(ctx, set)
	if err != nil {
		return nil, err
	}
	params, err := finder.Params(ctx)
	if err != nil {
		return nil, err
	}
	name, coords := g.info.Name, g.info.Coords
	pins := make(law.Pins, len(params))
	for _, param := range slices.Sorted(maps.Keys(set)) {
		i := slices.Index(coords, param)
		switch {
		case i < 0:
			return nil, fmt.Errorf("%s has no coordinate %q; it has %s", name, param, strings.Join(coords, ", "))
		case !params[i]:
			return nil, fmt.Errorf("%s is not a parameter of %s, because moves change it", param, name)
		case set[param] < 0:
			return nil, fmt.Errorf("laws are sought only where %s is at least 0", param)
		}
		pins[i] = expr.Int(set[param])
	}
	if !slices.Contains(pins, nil) {
		return nil, fmt.Errorf("every coordinate of %s is fixed, which leaves one position and no law", name)
	}
	if len(set) > 0 && finder.Program != nil && finder.Program.Domain.Subst(pins...).Is(0) {
		return nil, fmt.Errorf("with these parameters no position is in the domain of %s", name)
	}
	return pins, nil
}
