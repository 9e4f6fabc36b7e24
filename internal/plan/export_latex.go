package plan

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/catalog"
	"github.com/grundy/grundy/internal/export"
	"github.com/grundy/grundy/internal/export/latex"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/guess"
)

// exportLatex sets some laws of the game, and the strategy that goes with them, as a paper would.
func (g *Game) exportLatex(ctx context.Context, laws []Result) ([]export.File, error) {
	s := latex.Subject{Info: g.info, Shorten: guess.Shorten}
	for _, r := range laws {
		s.Claims = append(s.Claims, latex.Claim{
			Law: r.Law, Theorem: r.Theorem, Textbook: r.Textbook,
			Unproved: r.Unproved, CheckedTo: r.CheckedTo, Compared: r.Compared,
		})
		s.Program = cmp.Or(s.Program, r.Program)
	}
	if g.file != nil {
		s.Source, s.HasDomain = g.file.Text(), g.file.HasDomain()
		s.Inline = strings.HasPrefix(g.identity, "inline ")
	} else if g.kind == builtIn {
		s.Source, s.Rules = g.builtin.Source, rulesInWords(g.info.Name)
	}
	main := max(0, slices.IndexFunc(laws, func(r Result) bool { return r.Of == game.OfOutcome }))
	if found, err := g.Lesson(ctx, laws[main]); err == nil { // the laws stand without it
		s.Lesson, s.Program = found, cmp.Or(s.Program, found.Program)
	}
	return []export.File{latex.Write(s)}, nil
}

// rulesInWords returns what the catalogue says of the moves of a built-in game, or "".
func rulesInWords(name string) string {
	family, parameter, _ := strings.Cut(name, ":")
	for _, entry := range catalog.List() {
		if entry.Name == name {
			return entry.Rules
		}
		if general, _, ok := strings.Cut(entry.Rules, ", here "); ok && strings.HasPrefix(entry.Name, family+":") {
			return general + ", here " + parameter
		}
	}
	return ""
}
