package plan

import (
	"context"

	"github.com/grundy/grundy/internal/certificate"
	"github.com/grundy/grundy/internal/check"
)

// Verify proves the laws of a certificate again from the game's rules.
func (g *Game) Verify(ctx context.Context, data []byte) ([]Result, error) {
	program, err := g.Program(ctx)
	if err != nil {
		return nil, err
	}
	var theorems []*check.Theorem
	if certificate.IsOfLists(data) {
		theorems, err = certificate.VerifyLists(ctx, data, g.ListSource())
	} else {
		theorems, err = certificate.Verify(ctx, data, program)
	}
	if err != nil {
		return nil, err
	}
	results := make([]Result, len(theorems))
	for i, theorem := range theorems {
		results[i] = Result{Law: theorem.Law(), Theorem: theorem, Program: program}
	}
	return results, nil
}
