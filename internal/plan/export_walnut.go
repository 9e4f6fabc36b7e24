package plan

import (
	"context"

	"github.com/grundy/grundy/internal/check"
	"github.com/grundy/grundy/internal/export"
	"github.com/grundy/grundy/internal/export/walnut"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/ir"
	"github.com/grundy/grundy/internal/law"
	"github.com/grundy/grundy/internal/lesson"
	"github.com/grundy/grundy/internal/limit"
	"github.com/grundy/grundy/internal/prose"
)

func (g *Game) exportWalnut(ctx context.Context, laws []Result) ([]export.File, error) {
	return inTurn(ctx, g, func() ([]export.File, error) {
		finder, err := g.lawFinder(ctx)
		switch {
		case err != nil:
			return nil, err
		case finder.Program == nil && laws[0].Shapes != nil:
			return nil, limit.Errorf("a law of lists or strings cannot be exported, for Walnut has only numbers")
		case finder.Program == nil && finder.Unread != nil:
			return nil, limit.Errorf("the rules cannot be exported as formulas: %v", finder.Unread)
		case finder.Program == nil:
			return nil, limit.Errorf("the rules cannot be exported as formulas; write them in a rule file")
		}
		rules := walnut.Game{Program: finder.Program, Source: g.builtin.Source}
		if g.file != nil {
			rules.Source = g.file.Text()
		}
		var claims []walnut.Claim
		for _, r := range laws {
			claim := walnut.Claim{Law: r.Law, Statement: prose.Statement(r.Law, g.info, nil), Proved: r.Theorem != nil}
			if r.Theorem != nil && r.Theorem.Witness().Method == check.Induction {
				claim.Play, claim.Rank = r.Theorem.Witness().Play, r.Theorem.Witness().Rank
			} else {
				claim.Play = g.lawOfPlay(ctx, finder.Program, r)
			}
			claims = append(claims, claim)
		}
		return walnut.Write(ctx, rules, claims)
	})
}

// lawOfPlay returns a law of the positions of play from which a result may follow, if one can be found.
func (g *Game) lawOfPlay(ctx context.Context, p *ir.Program, r Result) law.Law {
	of := r.Of
	if lesson.Splits(p) || p.Scored {
		of = game.OfValue
	} else if of == game.OfTake {
		of = game.OfOutcome
	}
	if of != r.Of {
		set := map[string]int64{}
		for i, pin := range r.Pins {
			if pin != nil {
				set[p.Typed[i]], _ = pin.Value.Int64()
			}
		}
		others, _ := g.laws(ctx, LawQuery{Of: of, Set: set, Prove: true, Brief: true})
		if len(others) == 0 {
			return law.Law{}
		}
		r = others[0]
	}
	if r.Theorem != nil && r.Theorem.Witness().Method == check.Induction {
		return r.Theorem.Witness().Play
	}
	if g.finder.Surveyed() {
		// Where it covers the same positions, the stated law is the easier to read.
		play, ok := g.finder.Found(of, r.Pins).Play()
		if ok && (p.Start != nil || !play.Domain.Equal(r.Domain)) {
			return play
		}
	}
	if p.Start != nil {
		return law.Law{}
	}
	return r.Law
}
