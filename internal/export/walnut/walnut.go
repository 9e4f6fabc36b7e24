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

// A translation is the script for some claims, and what became of each.
type translation struct {
	*script
	laws  []string // a paragraph on each that is in the script
	notes []string // on those that are left out or not proved
}

// Write returns the files for those of the claims that Walnut can decide, with notes
// on the others. If there are none, the error is a *limit.Error with the reason.
func Write(ctx context.Context, g Game, claims []Claim) ([]export.File, error) {
	t, err := translate(ctx, g, claims)
	if err != nil {
		return nil, err
	}
	return t.files(g), nil
}

func translate(ctx context.Context, g Game, claims []Claim) (translation, error) {
	t := translation{script: newScript(prefixFor(g.Program.Name))}
	for _, c := range claims {
		system, o, err := prepare(ctx, g, c)
		if ctx.Err() != nil {
			return t, limit.Err(ctx)
		}
		if err != nil {
			t.notes = append(t.notes, fmt.Sprintf("the law of the %s cannot be exported: %v", c.Law.Of, err))
			continue
		}
		evidence := "Grundy has proved this."
		if !c.Proved {
			evidence = "Grundy has NOT proved this, so Walnut may find it false."
			t.notes = append(t.notes, fmt.Sprintf("the law of the %s is exported, but not proved", c.Law.Of))
		}
		paragraph := "Law: " + c.Statement + "\n" + evidence
		t.laws = append(t.laws, paragraph)
		t.use(system)
		t.add(command{verb: heading, name: "law", comment: strings.Repeat("=", lineWidth) + "\n" + paragraph})
		t.size = 0
		t.claim(g, c, o)
	}
	if len(t.laws) == 0 {
		return t, limit.Errorf("%s", strings.Join(t.notes, "\n"))
	}
	return t, t.err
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
	witness := check.Witness{Law: c.Law, Play: c.Play, System: system}
	found, err := check.Outline(ctx, p, witness, ranks, prove.Transitions)
	return outline{found.Rank, found.Closed, found.StartsInside}, err
}
