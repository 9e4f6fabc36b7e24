package grundy

import (
	"context"
	"errors"
	"strings"

	"github.com/grundy/grundy/internal/certificate"
	"github.com/grundy/grundy/internal/check"
	"github.com/grundy/grundy/internal/guess"
	"github.com/grundy/grundy/internal/ir"
	"github.com/grundy/grundy/internal/limit"
	"github.com/grundy/grundy/internal/prose"
)

// ErrRejected matches the error of [Game.Verify] for a certificate that has
// been altered, is for other rules, or does not prove what it says.
var ErrRejected = certificate.ErrRejected

// Unproved returns why a checked law is not proved, or "" for a proved one.
func (l *Law) Unproved() string {
	switch {
	case l.Evidence() == Proved:
		return ""
	case l.result.Unproved != "":
		return l.result.Unproved
	case l.game == nil:
		return "a pasted table or a sequence has no rules to prove a law from"
	}
	return "no proof was found"
}

// Explain returns the argument for a law, in lines of plain text: the claim and
// each step of its proof, or else how far it was checked and why it is not proved.
func (l *Law) Explain() string { return l.Argument(false) }

// Argument is [Law.Explain]. If verbose, it adds the size of each step's automaton.
func (l *Law) Argument(verbose bool) string {
	claim := "Claim. " + l.statement + "\n"
	switch r := l.result; {
	case r.Theorem != nil:
		return claim + prose.Proof(r.Theorem, r.Program, guess.Shorten, verbose)
	case r.Textbook:
		return claim + "This is a textbook theorem about a built-in game. It is quoted, and not proved here.\n"
	}
	return claim + "Checked. It agrees with every position computed" + l.result.Reach() +
		", but it could fail beyond them.\nNot proved: " + strings.TrimSuffix(l.Unproved(), ".") + ".\n"
}

// A Strategy says how to win a game, in lines of plain text.
type Strategy struct {
	Rule     string   // the winning move by cases, or "" if no short rule was found
	Evidence Evidence // for the Rule: [Proved] or [Checked]
	// Lesson is the rule with its evidence, why no move leads from a loss to a
	// loss, and an example game. It is written to follow [Law.Explain].
	Lesson string
}

// Strategy seeks the winning move that goes with a law of a game, and its proof.
// That takes a few seconds at most.
func (l *Law) Strategy(ctx context.Context) (Strategy, error) {
	if l.game == nil {
		return Strategy{}, errors.New("a pasted table or a sequence has no moves, and so no strategy")
	}
	found, err := l.game.planner.Lesson(ctx, l.result)
	if err != nil {
		return Strategy{}, err
	}
	rule := prose.Strategy(found, guess.Shorten)
	return Strategy{rule, evidenceOf(found.Evidence), prose.Teach(found, guess.Shorten)}, nil
}

// Certificate returns the proofs of some laws of one game as JSON, which
// [Game.Verify] checks again. Checked laws and quoted theorems (see
// [LawOptions]) have no proof and are left out. If none remains, the error
// matches [ErrUnknown] and says why.
func Certificate(laws ...*Law) ([]byte, error) {
	var program *ir.Program
	var digest string
	var theorems []*check.Theorem
	var sentences []string
	for _, l := range laws {
		if l == nil {
			return nil, errors.New("a law for the certificate is nil")
		}
		r := l.result
		if r.Theorem == nil {
			continue
		}
		if digest != "" && digest != certificate.DigestOf(r.Theorem, r.Program) {
			return nil, errors.New("a certificate holds the laws of one game only")
		}
		program, digest = r.Program, certificate.DigestOf(r.Theorem, r.Program)
		theorems = append(theorems, r.Theorem)
		sentences = append(sentences, l.statement)
	}
	switch {
	case len(theorems) > 0:
		return certificate.Write(program, theorems, sentences)
	case len(laws) == 0:
		return nil, limit.Errorf("there is no certificate without a law")
	case laws[0].Unproved() == "":
		return nil, limit.Errorf("there is no certificate, because the law is a textbook theorem that is quoted and not proved here")
	}
	return nil, limit.Errorf("there is no certificate, because no law is proved: %s", laws[0].Unproved())
}

// Verify proves the laws of a [Certificate] again from the game's rules, with
// no search for a law or a method, and returns them. Their sentences are written
// afresh from what was proved, and not taken from the certificate.
//
// The error matches [ErrRejected] if any law fails, and [ErrUnknown] if time or
// memory ran out. It matches neither if data is not a certificate at all.
func (g *Game) Verify(ctx context.Context, data []byte) ([]*Law, error) {
	if err := g.check(""); err != nil {
		return nil, err
	}
	results, err := g.planner.Verify(ctx, data)
	if err != nil {
		return nil, err
	}
	laws := make([]*Law, len(results))
	for i, r := range results {
		laws[i] = &Law{result: r, statement: prose.Statement(r.Law, g.info, nil), game: g}
	}
	return laws, nil
}
