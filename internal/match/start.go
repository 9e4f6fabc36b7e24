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
	form := typedForm(g)
	sum, err := form.ReadSum(text)
	for _, p := range sum {
		for i := 0; len(p) == len(form) && i < len(p); i++ {
			if form[i] == notation.Number && p[i].Kind == game.Text && !p[i].Ambiguous {
				return nil, fmt.Errorf("%s must be a number, and %q is not one", g.Info().Coords[i], num.Shorten(p[i].Text))
			}
		}
	}
	return sum, err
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
	return []string{num.Shorten(typed.String()) + " is outside the game's domain, so no law speaks of it"}
}
