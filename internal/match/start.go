package match

// This file reads the positions with which a match begins.

import (
	"context"
	"fmt"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/limit"
	"github.com/grundy/grundy/internal/notation"
	"github.com/grundy/grundy/internal/num"
	"github.com/grundy/grundy/internal/plan"
	"github.com/grundy/grundy/internal/rules/shape"
)

// ReadSum reads typed positions of a game, in the way that it reads what a move leaves.
func ReadSum(g *plan.Game, text string) ([]game.Position, error) {
	sum, err := typedForm(g).ReadSum(text)
	if err != nil || g.File() == nil {
		return sum, err
	}
	shapes, names := g.File().TypedShapes(), g.Info().Coords
	for _, p := range sum {
		if len(names) == 1 && len(p) > 1 {
			p = game.Position{{Kind: game.Tuple, Items: p}}
		}
		for i := range min(len(p), len(shapes), len(names)) {
			if word, found := wordForNumber(p[i], shapes[i]); found {
				return nil, fmt.Errorf("%q is not a number, as the rules need for %s", num.Shorten(word), names[i])
			}
		}
	}
	return sum, nil
}

// wordForNumber finds text where the rules want a number, on which a correct line of them would fail.
// Only an annotation speaks for all the items of a list.
func wordForNumber(c game.Coord, s shape.Shape) (word string, found bool) {
	if c.Kind == game.Text && !c.Ambiguous {
		return c.Text, s.Kind == shape.Integer || s.Declared && s.Item().Kind == shape.Integer
	}
	for _, item := range c.Items {
		if word, found := wordForNumber(item, s.Item()); found && s.Declared {
			return word, true
		}
	}
	return "", false
}

// typedForm returns what the rules say of the coordinates of a typed position.
func typedForm(g *plan.Game) notation.Form {
	names := g.Info().Coords
	if names == nil {
		return notation.Form{notation.List}
	}
	form := make(notation.Form, len(names))
	if g.File() == nil {
		return form
	}
	for i, s := range g.File().TypedShapes() {
		if i < len(form) {
			form[i] = contentOf(s)
		}
	}
	return form
}

func contentOf(s shape.Shape) notation.Content {
	hasLetters := s.Item().Kind == shape.String
	switch {
	case s.Kind == shape.Unknown:
		return notation.Anything
	case s.Kind == shape.Integer:
		return notation.Number
	case s.Kind == shape.String:
		return notation.Letters
	case s.Kind == shape.Sequence && hasLetters: // a string, or a list of strings
		return notation.Anything
	case hasLetters:
		return notation.Strings
	}
	return notation.List
}

// domainWork bounds the test of the domain, which only adds a note, to a tenth of a second.
const domainWork = 10_000_000

// DomainNotes has a note if a typed position is known to be outside its game's domain.
func DomainNotes(ctx context.Context, g *plan.Game, typed game.Typed) []string {
	ctx, meter := limit.Share(ctx, domainWork)
	defer meter.Close()
	inside, err := g.InDomain(ctx, typed)
	if inside || err != nil {
		return nil
	}
	return []string{num.Shorten(typed.String()) + " is outside the game's domain"}
}
