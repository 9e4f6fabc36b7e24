// Package walnut writes laws, the rules and the obligations of a proof for the
// prover Walnut (H. Mousavi, "Automatic Theorem Proving in Walnut", 2016), which
// decides first-order statements about natural numbers by automata.
//
// Theorem. If Walnut finds every obligation true, each law is right at every
// position of its domain. The obligations are the hypotheses of the theorems of
// package check: play.go has that play stays among the covered positions and
// ends, induction.go has the step of the induction, and claim.go leads from the
// law of play to the one that is claimed.
//
// The formulas are translated from the rules, and share nothing with the automata
// of package logic. What the checker suggests, such as a rank, Walnut checks again.
package walnut

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/check"
	"github.com/grundy/grundy/internal/export"
	"github.com/grundy/grundy/internal/expr"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/ir"
	"github.com/grundy/grundy/internal/law"
	"github.com/grundy/grundy/internal/limit"
	"github.com/grundy/grundy/internal/numeration"
	"github.com/grundy/grundy/internal/prove"
)

// A Game is the rules that are exported.
type Game struct {
	Program *ir.Program
	Source  string // the text that Program was read from
}

// A Claim is a law to export. It need not be true.
type Claim struct {
	Law       law.Law // about typed positions
	Statement string
	Proved    bool       // by package check
	Play      law.Law    // about positions of play; its Formula is nil if there is no such law
	Rank      *expr.Expr // nil if none is known
}

// An outline selects the form of the obligations. A wrong one makes some of them false.
type outline struct {
	rank         *expr.Expr
	closed       bool // no move leaves the covered positions
	startsInside bool // nor does play start outside them
}

// Write returns the files for those of the claims that Walnut can decide, with the reasons
// for the others in their text. If there are none, the error is a *limit.Error with the reasons.
func Write(ctx context.Context, g Game, claims []Claim) ([]export.File, error) {
	s, verdicts, err := translate(ctx, g, claims)
	if err != nil {
		return nil, err
	}
	return s.files(g, verdicts), nil
}

// translate returns the script for some claims, and a paragraph on what became of each.
func translate(ctx context.Context, g Game, claims []Claim) (s *script, verdicts []string, err error) {
	s = newScript(prefixFor(g.Program.Name))
	var reasons []string
	for _, c := range claims {
		system, o, err := prepare(ctx, g, c)
		if ctx.Err() != nil {
			return nil, nil, limit.Err(ctx)
		}
		if err != nil {
			reasons = append(reasons, fmt.Sprintf("the law of the %s cannot be exported: %v", c.Law.Of, err))
			verdicts = append(verdicts, fmt.Sprintf("Left out: the law of the %s, because %v.", c.Law.Of, err))
			continue
		}
		verdict := "Law: " + c.Statement + "\nGrundy has proved this."
		if !c.Proved {
			verdict = "Law: " + c.Statement + "\nGrundy has NOT proved this, so Walnut may find it false."
		}
		verdicts = append(verdicts, verdict)
		s.use(system)
		s.add(command{verb: heading, name: "law", comment: strings.Repeat("=", lineWidth) + "\n" + verdict})
		s.size = 0
		s.claim(g, c, o)
	}
	if len(reasons) == len(claims) {
		return nil, nil, limit.Errorf("%s", strings.Join(reasons, "; "))
	}
	return s, verdicts, s.err
}

// prepare finds the numeration and the outline with which a claim can be written.
func prepare(ctx context.Context, g Game, c Claim) (*numeration.System, outline, error) {
	switch {
	case c.Law.Shapes != nil:
		return nil, outline{}, limit.Errorf("it is about lists or strings, and Walnut has only numbers")
	case c.Law.Formula == nil:
		return nil, outline{}, limit.Errorf("its period is longer than %d", maxEntries)
	case c.Play.Formula == nil || c.Play.Of == game.OfTake:
		return nil, outline{}, limit.Errorf("no law is known of the positions of play, and an induction needs one")
	}
	try := func(system *numeration.System, o outline) error {
		s := newScript("trial")
		s.use(system)
		s.claim(g, c, o)
		return s.err
	}
	var refusal error
	for _, system := range systemsFor(g.Program, c) {
		// The checker is asked only about what can be written, for it may take long over the rest.
		if err := try(system, outline{expr.Int(0), true, true}); err != nil {
			refusal = cmp.Or(refusal, err)
			continue
		}
		o, err := outlineOf(ctx, g.Program, c, system)
		if err != nil {
			return nil, o, err
		}
		return system, o, try(system, o)
	}
	return nil, outline{}, refusal
}

func outlineOf(ctx context.Context, p *ir.Program, c Claim, system *numeration.System) (outline, error) {
	ranks := []*expr.Expr{c.Rank}
	if c.Rank == nil {
		vars := expr.Vars(len(p.Coords))
		ranks = slices.Insert(vars, 0, expr.New(expr.Add, vars...))
	}
	found, err := check.Outline(ctx, p, check.Witness{Law: c.Law, Play: c.Play, System: system}, ranks, prove.Transitions)
	return outline{found.Rank, found.Closed, found.StartsInside}, err
}
