package check

import (
	"context"

	"github.com/grundy/grundy/internal/expr"
	"github.com/grundy/grundy/internal/ir"
	"github.com/grundy/grundy/internal/limit"
)

// A Sketch is the form that an induction takes. It says nothing of whether the law is true.
type Sketch struct {
	Rank         *expr.Expr
	Closed       bool // every move leads to a position that the law of play covers
	StartsInside bool // and so does every typed position of the claim
}

// Outline returns the form of an induction on a witness, for another prover to carry out. It
// takes the first of some ranks that every move lowers; in endless play, the first as it is.
func Outline(ctx context.Context, p *ir.Program, w Witness, ranks []*expr.Expr, transitions int64) (Sketch, error) {
	if len(p.Coords) > firstBound || len(p.Typed) > firstBound {
		return Sketch{}, limit.Errorf("a position has more than %d coordinates", firstBound)
	}
	in, err := newInduction(p, w.Play, w.System, transitions)
	if err != nil {
		return Sketch{}, err
	}
	if err := in.checkRules(ctx); err != nil {
		return Sketch{}, err
	}
	_, inside, err := in.start(ctx, newGeneric(w.Law, len(p.Typed)))
	if err != nil {
		return Sketch{}, err
	}
	for _, rank := range ranks {
		falls := p.Endless
		if !falls {
			falls, err = in.lowers(ctx, rank)
		}
		if falls || err != nil {
			return Sketch{rank, in.closed, inside}, err
		}
	}
	return Sketch{}, limit.Errorf("no quantity was found that every move lowers")
}
