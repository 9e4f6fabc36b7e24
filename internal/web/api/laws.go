package api

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"github.com/grundy/grundy"
	"github.com/grundy/grundy/internal/limit"
)

type lawJSON struct {
	basis
	Of          grundy.Quantity `json:"of"`
	Statement   string          `json:"statement"`
	Explanation string          `json:"explanation"`
	Period      int64           `json:"period,omitempty"`
	Preperiod   int64           `json:"preperiod"`
}

func newLawJSON(l *grundy.Law, names []string) lawJSON {
	period, _ := l.Period()
	return lawJSON{
		basis:       newBasis(l.Evidence(), names, l.CheckedTo()),
		Of:          l.Of(),
		Statement:   l.String(),
		Explanation: reword(l.Explain()),
		Period:      period.Length,
		Preperiod:   period.Preperiod,
	}
}

func laws(ctx context.Context, g *grundy.Game, _ request) (any, error) {
	found, err := g.Laws(ctx, grundy.LawOptions{})
	if err != nil {
		return nil, excuseMadeUpLists(ctx, g, err)
	}
	list := make([]lawJSON, len(found))
	for i, l := range found {
		list[i] = newLawJSON(l, g.Coords())
	}
	return list, nil
}

// excuseMadeUpLists takes the blame off a problem file that fails at a list which the search for
// laws made up, such as a graph with an edge to nowhere. Its sample input shows any real fault.
func excuseMadeUpLists(ctx context.Context, g *grundy.Game, err error) error {
	if errors.Is(err, grundy.ErrUnknown) || !g.IsProblem() {
		return err
	}
	if _, noLists := g.Outline(ctx); noLists == nil {
		return err
	}
	return limit.Errorf("no law can be sought, because the rules fail at a made-up position: %s\n"+
		"If no input has such a position, this does no harm, and the submission searches", newProblem(err).Message)
}

type strategyJSON struct {
	Rule     string          `json:"rule"`               // "" if no short one was found
	Evidence grundy.Evidence `json:"evidence,omitempty"` // of the rule, which may be weaker than that of the law
	Lesson   string          `json:"lesson"`
}

// strategy says how to win by the law of one quantity, which is at hand after a call of laws.
func strategy(ctx context.Context, g *grundy.Game, q request) (any, error) {
	found, err := g.Laws(ctx, grundy.LawOptions{Of: cmp.Or(q.Of, grundy.Outcome)})
	if err != nil {
		return nil, err
	}
	s, err := found[0].Strategy(ctx)
	if err != nil {
		return nil, err
	}
	if s.Rule == "" {
		s.Evidence = ""
	}
	return strategyJSON{s.Rule, s.Evidence, strings.TrimSpace(s.Lesson)}, nil
}

type conjectureJSON struct {
	Statement string `json:"statement"`
	FitsTo    string `json:"fits_to"`
	Doubt     string `json:"doubt"`
}

// conjectures lists what an earlier call of laws found to fit the table, but did not trust.
func conjectures(ctx context.Context, g *grundy.Game, _ request) (any, error) {
	found, err := g.Conjectures(ctx, grundy.LawOptions{})
	if err != nil {
		return nil, err
	}
	list := make([]conjectureJSON, len(found))
	for i, c := range found {
		list[i] = conjectureJSON{c.Statement, describeCorner(g.Coords(), c.FitsTo), reword(c.Doubt)}
	}
	return list, nil
}

func emit(ctx context.Context, g *grundy.Game, q request) (any, error) {
	return g.Emit(ctx, grundy.EmitOptions{Language: q.Language})
}
